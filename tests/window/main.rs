//! The real window, with real keys and clicks. These need what `scripts/setup` installs, so they run only on request:
//!
//! `cargo test --lib --test window -- --ignored --test-threads=1`

mod desk;
mod making;
mod platforms;
#[path = "../programs/mod.rs"]
mod programs;

use std::collections::HashSet;
use std::fs;

use antnest::{Entity, Vec2, World, vec2};

use self::desk::{Desk, wait_for};

/// The middle of the world's part of the window, in points, with only the tallies open.
const MIDDLE: Vec2 = vec2(765.0, 361.0);

/// Where a point is on the screen while the whole of a field of this size is in view.
fn fitted(point: Vec2, field: Vec2) -> [f32; 2] {
    (MIDDLE + (point - field / 2.0) * (0.97 * vec2(1030.0, 640.0) / field).min_element()).into()
}

fn first<'a>(world: &'a World, species: &str) -> &'a Entity {
    world.entities().find(|entity| world.species_of(entity) == species).unwrap()
}

fn checksum_in(text: &str) -> &str {
    &text.split("checksum ").nth(1).unwrap()[..16]
}

const THREE: &str = "base = 'empty'\nentities = [\
    { species = 'leaf', at = [320, 240] }, { species = 'soldier', at = [360, 270] }, { species = 'queen', at = [280, 200] }]";

#[test]
#[ignore = "needs Xvfb"]
fn the_bare_binary_draws_the_world_and_reaches_the_headless_checksum() {
    let desk = Desk::new();
    let headless = desk.output_of("run --seed 4 --seconds 3");
    assert_eq!(checksum_in(&desk.output_of("--seed 4 --seconds 3")), checksum_in(&headless));
    assert_eq!(checksum_in(&desk.output_of("--seed 4 --seconds 3 --screenshot a.png")), checksum_in(&headless));

    let picture = image::open(desk.path("a.png")).unwrap().into_rgb8();
    let brightness =
        |place: Vec2| picture.get_pixel(place.x as u32, place.y as u32).0.map(u32::from).iter().sum::<u32>();
    assert_eq!(picture.dimensions(), (1280, 720));
    assert!(brightness(MIDDLE) < 150 && brightness(MIDDLE - 45.0) > 350, "a dark entrance in a pale mound");
    assert!(picture.pixels().collect::<HashSet<_>>().len() > 2000);
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_graphics_driver_it_names_what_to_install() {
    let desk = Desk::new();
    for arguments in ["", "--screenshot a.png"] {
        let output = desk.antnest(arguments).env("VK_ICD_FILENAMES", desk.path("none.json")).output().unwrap();
        assert!(
            output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("mesa-vulkan-drivers")
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_pause_step_rewind_and_restart() {
    let mut desk = Desk::new();
    desk.open("--seed 4");
    desk.keys("period period period comma t c k h Escape");
    desk.wait_for_title("paused at tick 2");
    assert_eq!(desk.world().checksum(), checksum_in(&desk.output_of("run --seed 4 --seconds 0.0667")));
    desk.keys("n Home");
    desk.wait_for_title("paused at tick 0");
    assert_ne!(desk.world().seed(), 4);
    desk.quit();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_text_field_takes_the_letters_and_leaves_the_function_keys_and_quitting() {
    let mut desk = Desk::new();
    desk.open("--seed 4");
    desk.keys("k");
    desk.settle();
    desk.click([100.0, 90.0]);
    desk.settle();
    desk.keys("n period");
    let world = desk.world();
    assert_eq!((world.seed(), world.tick().count()), (4, 0));
    desk.quit();
}

#[test]
#[ignore = "needs Xvfb"]
fn it_survives_any_size_an_empty_world_and_a_stall() {
    let mut desk = Desk::new();
    desk.open("empty");
    desk.keys("c t h space");
    for (width, height) in [(1, 1), (3, 700), (700, 2), (641, 301), (9000, 40), (40, 9000), (1280, 720)] {
        desk.resize(width, height);
    }

    desk.keys("r");
    desk.settle();
    let before = desk.world().tick().count();
    desk.signal("STOP");
    desk.keys("space");
    std::thread::sleep(std::time::Duration::from_secs(10));
    desk.signal("CONT");
    desk.wait_for_title("paused");
    assert!(desk.world().tick().count() < before + 150, "the 300 ticks of the stall were made up");
    desk.quit();
}

/// The pauses vary, so that a size too large to draw arrives in every part of a frame.
#[test]
#[ignore = "needs Xvfb"]
fn it_survives_a_size_that_changes_in_the_middle_of_a_frame() {
    let mut desk = Desk::new();
    desk.open("classic");
    let there_and_back = |turn: u32| {
        let there = ["9000 40", "40 9000"][turn as usize % 2];
        let back = turn * 7 % 60;
        format!("windowsize WINDOW {there} sleep 0.{:03} windowsize WINDOW 320 200 sleep 0.{back:03}", turn % 11)
    };
    desk.xdotool(&(0..300).map(there_and_back).collect::<Vec<_>>().join(" "));
    desk.resize(1280, 720);
    desk.keys("period");
    desk.wait_for_title("paused at tick 1");
    desk.quit();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_player_who_walks_into_a_cone_is_seen_and_shoots_back() {
    let mut desk = Desk::new();
    desk.open("guard --seed 1 --set player.health=1000");
    desk.keys("space");
    desk.point_at(fitted(vec2(900.0, 300.0), vec2(960.0, 600.0)));
    desk.xdotool("keydown d");
    wait_for("the soldier to attack", || {
        (desk.world().summary().transitions["soldier"]["idle->attack"] > 0).then_some(())
    });
    desk.xdotool("keyup d mousedown 1");
    wait_for("a soldier to be hit", || (desk.world().summary().counts["soldier.struck"] > 0).then_some(()));
    desk.xdotool("mouseup 1");
    assert!(!desk.title().contains("soldier"), "a shot selects nobody");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_twitchy_guard_is_found_rewound_and_cured() {
    let mut desk = Desk::new();
    desk.open("twitchy-guard --seed 1");
    desk.keys("space");
    desk.wait_for_title("flapping");
    desk.click([765.0, 70.0]);
    desk.wait_for_title("soldier 1");
    let fights = |world: World| world.explain(first(&world, "soldier").id()).unwrap().next().unwrap().reason;
    let mut reasons = [fights(desk.world()), (desk.keys("period"), fights(desk.world())).1];
    reasons.sort_unstable();
    assert_eq!(reasons, ["I see an intruder, and am calm", "too far from my post"]);

    desk.click([332.0, 701.0]);
    wait_for("the rewind", || (!desk.title().contains("flapping")).then_some(()));
    desk.keys("k");
    desk.click([100.0, 90.0]);
    desk.keys("c a l m underscore Return");
    std::thread::sleep(std::time::Duration::from_secs(1));
    desk.drag(1, [100.0, 176.0], [62.0, 176.0]);
    desk.keys("equal equal space");
    let cured = wait_for("ten seconds", || Some(desk.world()).filter(|world| world.tick().seconds() > 10.0)).summary();
    assert!(cured.flapping.is_empty() && cured.transitions["soldier"]["attack->back"] > 0);

    desk.click([292.0, 90.0]);
    let exported: toml::Table = fs::read_to_string(desk.written(".toml")).unwrap().parse().unwrap();
    assert!(exported["soldier"]["calm_down"].to_string().parse::<f32>().unwrap() > 1.0, "{exported}");
}

#[test]
#[ignore = "needs Xvfb"]
fn clicks_hit_the_right_creature_at_any_scale_zoomed_and_panned() {
    for scale in [1.0, 1.5, 2.0] {
        let mut desk = Desk::new();
        desk.scale = scale;
        fs::write(desk.path("three.toml"), THREE).unwrap();
        desk.open("three.toml");
        desk.click(fitted(vec2(360.0, 270.0), vec2(640.0, 480.0)));
        desk.wait_for_title("soldier 2");
        desk.keys("Escape Prior Prior");
        desk.drag(3, [1000.0, 500.0], [1100.0, 560.0]);
        let zoom = 0.97 * 640.0 / 480.0 * 1.4 * 1.4;
        desk.click((MIDDLE + vec2(100.0, 60.0) + vec2(-40.0, -40.0) * zoom).into());
        desk.wait_for_title("queen 3");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_tools_change_the_world_but_never_through_a_panel() {
    let mut desk = Desk::new();
    fs::write(desk.path("three.toml"), THREE).unwrap();
    desk.open("three.toml");
    let field = vec2(640.0, 480.0);
    desk.drag(1, fitted(vec2(360.0, 270.0), field), fitted(vec2(500.0, 100.0), field));
    assert!(first(&desk.world(), "soldier").location().distance(vec2(500.0, 100.0)) < 3.0);

    desk.keys("2");
    for place in [[120.0, 600.0], [1272.0, 20.0], [500.0, 500.0]] {
        desk.click(place);
    }
    desk.settle();
    assert_eq!(desk.world().summary().population["leaf"], 2);

    let bare = desk.world().checksum();
    desk.keys("3");
    desk.drag(1, [900.0, 500.0], [1100.0, 500.0]);
    assert_ne!(desk.world().checksum(), bare);
    desk.keys("5");
    desk.click([1000.0, 500.0]);
    desk.settle();
    assert_eq!(desk.world().walls().len(), 2, "the eraser cuts a door");
    desk.xdotool("keydown shift");
    for place in [[920.0, 500.0], [1080.0, 500.0]] {
        desk.click(place);
    }
    desk.settle();
    desk.xdotool("keyup shift");
    assert_eq!(desk.world().checksum(), bare);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_breakpoint_pauses_on_a_death_and_the_dead_stay_selected() {
    let mut desk = Desk::new();
    fs::write(desk.path("three.toml"), format!("leaf.lifespan = 60\n{THREE}")).unwrap();
    desk.open("three.toml");
    desk.click(MIDDLE.into());
    desk.wait_for_title("leaf 1 lying");
    desk.click([939.0, 298.0]);
    desk.settle();
    desk.keys("Escape equal equal equal equal equal space");
    desk.wait_for_title("paused at tick 1801, leaf 1 gone");
    desk.keys("comma");
    desk.wait_for_title("paused at tick 1800, leaf 1 lying");
}

#[test]
#[ignore = "needs Xvfb"]
fn saving_the_file_reloads_it_and_a_broken_edit_keeps_the_world() {
    let mut desk = Desk::new();
    fs::write(desk.path("mine.toml"), "").unwrap();
    desk.open("mine.toml --seed 1");
    desk.keys("period");
    let save_by_renaming = |text: &str| {
        fs::write(desk.path("draft"), text)
            .and_then(|()| fs::rename(desk.path("draft"), desk.path("mine.toml")))
            .unwrap()
    };
    save_by_renaming("ant.sight = ");
    desk.wait_for_title("paused at tick 1, error");
    save_by_renaming("ant.sight = 7");
    wait_for("the error to go", || (!desk.title().contains("error")).then_some(()));
    assert_eq!(desk.world().tick().count(), 1);
    assert!(fs::read_to_string(desk.path("kept.save")).unwrap().contains(r#""changed":{"ant.sight":7.0}"#));
    save_by_renaming("ant.count = 3");
    wait_for("the restart", || (desk.world().summary().population["ant"] == 3).then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_flag_and_a_key_each_record_a_gif() {
    let frames = |path| {
        let mut gif = gif::DecodeOptions::new().read_info(fs::File::open(path).unwrap()).unwrap();
        std::iter::from_fn(|| gif.read_next_frame().unwrap().map(|_| ())).count()
    };
    let mut desk = Desk::new();
    desk.output_of("--seconds 4 --record a.gif");
    assert!(frames(desk.path("a.gif")) > 3);
    desk.open("");
    desk.keys("space g");
    desk.settle();
    desk.keys("g");
    assert!(frames(desk.written(".gif")) > 0);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_branch_lets_go_of_a_selection_from_the_old_future() {
    let mut desk = Desk::new();
    let late = "base = 'empty'\nactions = [{ seconds = 0.1, do = 'add', species = 'leaf', at = [320, 240] }]";
    fs::write(desk.path("late.toml"), late).unwrap();
    desk.open("late.toml");
    desk.keys("period period period");
    desk.click(MIDDLE.into());
    desk.wait_for_title("leaf 1 lying");
    desk.keys("Home 2");
    desk.click([400.0, 400.0]);
    desk.settle();
    assert_eq!(desk.title().trim_end(), "antnest: late, paused at tick 0");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_panic_in_a_state_pauses_just_before_its_tick_with_the_creature_selected() {
    for part in ["1", "4"] {
        let mut desk = Desk::with("2560x1800", &programs::built("clumsy"));
        desk.open(&format!("--seed 7 --set clumsy.trips={part}"));
        desk.keys("space");
        desk.wait_for_title("paused at tick 30, clumsy 1 walking, error");
        desk.keys("period comma");
        desk.wait_for_title("paused at tick 29");
        desk.quit();
    }
}
