//! What only the real window can show: its keys and clicks, its pictures and its files. The workbench's own tests need no
//! window.
//!
//! These need what `scripts/setup` installs, so they run only on request:
//!
//! `cargo test --lib --test window -- --ignored --test-threads=1`

mod desk;
mod keeping;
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
    desk.keys("x");
    desk.settle();
    desk.click([400.0, 600.0]);
    desk.settle();
    desk.keys("n period");
    desk.wait_for_title("a mistake in the text");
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
