//! Making things with only the mouse and the keys: machines, tests, levels and the answers to lessons.

use std::fs;

use antnest::vec2;

use crate::desk::{Desk, wait_for};
use crate::{THREE, fitted};

const THINK_FIELD: [f32; 2] = [660.0, 256.0];
const ADD_A_STATE: [f32; 2] = [556.0, 91.0];

/// Types a line into the field that has the focus, and accepts it.
fn enter(desk: &Desk, text: &str) {
    desk.settle();
    desk.type_in(text);
    desk.keys("Return");
    desk.settle();
}

fn draw_edge(desk: &Desk, [from, to]: [[f32; 2]; 2], reason: &str, condition: &str) {
    desk.drag(1, from, to);
    enter(desk, reason);
    enter(desk, condition);
}

fn on_field(x: f32, y: f32) -> [f32; 2] {
    fitted(vec2(x, y), vec2(640.0, 480.0))
}

#[test]
#[ignore = "needs Xvfb"]
fn the_classic_ants_are_taught_to_flee_and_the_file_runs_headless() {
    let mut desk = Desk::new();
    desk.open("classic --seed 1");
    desk.keys("m");
    desk.click(ADD_A_STATE);
    enter(&desk, "fleeing");
    desk.click(THINK_FIELD);
    enter(&desk, "run_from(look_for('spider', 200).nearest().location)");
    draw_edge(&desk, [[293.0, 170.0], [295.0, 636.0]], "I see a spider", "look_for('spider', 60).any()");
    draw_edge(&desk, [[311.0, 621.0], [309.0, 173.0]], "I am safe", "after(1)");

    desk.keys("equal equal equal space");
    wait_for("an ant to flee", || (desk.world().summary().transitions["ant"]["fleeing->exploring"] > 0).then_some(()));
    desk.quit();
    let run = desk.output_of("run my-classic.toml --seed 1 --seconds 60 --json");
    let run: serde_json::Value = serde_json::from_str(&run).unwrap();
    assert!(run["transitions"]["ant"]["exploring->fleeing"].as_u64().unwrap() > 0);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_first_three_lessons_can_be_finished_in_the_window() {
    let mut desk = Desk::new();
    let choose = |desk: &Desk, number: f32| {
        desk.click([1012.0, 19.0]);
        desk.click([880.0, 25.0 + 21.0 * number]);
    };
    desk.open("");
    choose(&desk, 1.0);
    desk.wait_for_title("0 of 1 checks");
    desk.click([238.0, 505.0]);
    desk.click(THINK_FIELD);
    enter(&desk, "step(facing() * 40)");
    desk.wait_for_title("1 of 1 checks");

    choose(&desk, 2.0);
    desk.wait_for_title("1 of 2 checks");
    draw_edge(&desk, [[238.0, 461.0], [238.0, 613.0]], "I see a spider", "look_for('spider', 60).any()");
    desk.wait_for_title("2 of 2 checks");

    choose(&desk, 3.0);
    desk.wait_for_title("1 of 2 checks");
    desk.click([233.0, 461.0]);
    desk.click([488.0, 362.0]);
    desk.wait_for_title("2 of 2 checks");
    desk.output_of("test first-steps.toml add-an-edge.toml order-of-edges.toml");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_state_of_a_new_species_is_moved_and_is_in_its_place_at_the_next_start() {
    let mut desk = Desk::new();
    desk.open("empty");
    desk.keys("m");
    desk.click([163.0, 58.0]);
    enter(&desk, "snail");
    desk.click(ADD_A_STATE);
    enter(&desk, "resting");
    desk.drag(1, [272.0, 469.0], [430.0, 330.0]);
    desk.quit();

    desk.open("my-empty.toml");
    desk.keys("m");
    desk.click([352.0, 399.0]);
    desk.click(THINK_FIELD);
    enter(&desk, "stop()");
    let file: toml::Value = toml::from_str(&fs::read_to_string(desk.path("my-empty.toml")).unwrap()).unwrap();
    assert_eq!(file["species"]["snail"]["states"]["resting"]["think"][0].as_str(), Some("stop()"));
}

const WAITER: &str = r#"
base = "empty"
entities = [{ species = "waiter", at = [200, 200] }]
[species.waiter]
start = "walking"
states.walking.check_conditions = [{ to = "waiting", reason = "I am tired", when = "after(1)" }]
states.waiting.check_conditions = [{ to = "walking", reason = "I see a leaf", when = "look_for('leaf', 50).any()" }]
"#;

#[test]
#[ignore = "needs Xvfb"]
fn two_clicks_lead_from_a_stuck_warning_to_a_test() {
    let mut desk = Desk::new();
    fs::write(desk.path("waiter.toml"), WAITER).unwrap();
    desk.open("waiter.toml");
    desk.keys("equal equal equal equal equal space");
    desk.wait_for_title("stuck");
    desk.click([765.0, 70.0]);
    desk.wait_for_title("waiter 1 waiting");
    desk.click([1037.0, 108.0]);
    let test = fs::read_to_string(desk.written(".test.toml")).unwrap();
    assert!(test.contains("waiting"), "{test}");
    assert!(desk.output_of("test kept.test.toml").contains("1 passed"));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_command_that_check_prints_opens_on_the_culprit() {
    let mut desk = Desk::new();
    fs::write(desk.path("waiter.toml"), WAITER).unwrap();
    let report = desk.antnest("check waiter.toml --seeds 1 --seconds 40").output().unwrap().stdout;
    let report = String::from_utf8(report).unwrap();
    let command = report.lines().find(|line| line.contains("--pause-at")).unwrap();
    desk.launch(&command[command.find("waiter.toml").unwrap()..]);
    desk.wait_for_title("waiter 1 waiting, stuck");
    assert!(desk.title().contains("paused"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_drawn_maze_survives_a_restart_saving_quitting_and_reopening() {
    let mut desk = Desk::new();
    desk.open("classic --seed 1");
    desk.keys("3");
    let corners = [(100.0, 400.0), (100.0, 80.0), (300.0, 80.0), (300.0, 120.0)].map(|(x, y)| on_field(x, y));
    for ends in corners.windows(2) {
        desk.drag(1, ends[0], ends[1]);
    }
    let maze = desk.world().walls().to_vec();
    assert_eq!(maze.len(), 3);
    desk.keys("r");
    assert_eq!(desk.world().walls(), maze);
    desk.keys("ctrl+s");
    enter(&desk, "maze");
    desk.wait_for_title("antnest: maze");
    assert_eq!(desk.world().walls(), maze);
    desk.quit();

    desk.open("colony");
    desk.click([167.0, 19.0]);
    desk.click([200.0, 197.0]);
    desk.wait_for_title("antnest: maze");
    assert_eq!(desk.world().walls(), maze);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_level_that_is_left_unsaved_is_there_at_the_next_start() {
    let mut desk = Desk::new();
    desk.open("classic");
    desk.keys("3");
    desk.drag(1, on_field(100.0, 400.0), on_field(100.0, 80.0));
    desk.quit();
    desk.open("classic");
    desk.click([167.0, 19.0]);
    desk.click([200.0, 197.0]);
    wait_for("the wall", || (desk.world().walls().len() == 1).then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn each_kind_of_edit_is_undone_and_redone() {
    let mut desk = Desk::new();
    fs::write(desk.path("three.toml"), THREE).unwrap();
    desk.open("three.toml --seed 1");
    let state = || {
        let world = desk.world();
        let is_tuned = fs::read_to_string(desk.path("kept.save")).unwrap().contains(r#""changed":{""#);
        (world.checksum(), world.seed(), is_tuned)
    };
    let drag = |keys: &str, from: (f32, f32), to: (f32, f32)| {
        desk.keys(keys);
        desk.drag(1, on_field(from.0, from.1), on_field(to.0, to.1));
    };
    let press = |keys: &str| {
        desk.keys(keys);
        desk.settle();
    };
    let edits: [(&str, &dyn Fn()); 10] = [
        ("moving a creature", &|| drag("1", (360.0, 270.0), (500.0, 100.0))),
        ("dropping a leaf", &|| drag("Escape 2", (200.0, 400.0), (200.0, 400.0))),
        ("drawing a wall", &|| drag("3", (100.0, 100.0), (100.0, 300.0))),
        ("moving its end", &|| drag("1", (100.0, 300.0), (100.0, 400.0))),
        ("cutting a door", &|| drag("5", (100.0, 200.0), (100.0, 200.0))),
        ("painting scent", &|| drag("4", (400.0, 400.0), (500.0, 400.0))),
        ("changing a constant", &|| {
            press("1 k");
            desk.drag(1, [72.0, 176.0], [120.0, 176.0]);
            press("k");
        }),
        ("a restart on a new seed", &|| press("n Home")),
        ("placing a nest", &|| {
            drag("7", (550.0, 380.0), (550.0, 380.0));
            press("Home");
        }),
        ("opening a lesson", &|| {
            desk.keys("1");
            desk.click([1012.0, 19.0]);
            desk.click([880.0, 46.0]);
            desk.wait_for_title("first-steps");
            press("Home");
        }),
    ];
    for (what, edit) in edits {
        let before = state();
        edit();
        let after = state();
        assert_ne!(after, before, "{what} changed nothing");
        press("ctrl+z");
        assert_eq!(state(), before, "{what} was not undone");
        press("ctrl+shift+z Home");
        assert_eq!(state(), after, "{what} was not redone");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn after_a_change_of_sight_and_a_restart_the_plot_has_both_curves() {
    let mut desk = Desk::new();
    let run_past = |desk: &Desk, seconds: f64| {
        wait_for("the run", || (desk.world().tick().seconds() > seconds).then_some(()));
    };
    desk.open("classic --seed 1");
    desk.keys("equal equal equal space");
    run_past(&desk, 30.0);
    desk.keys("k");
    desk.drag(1, [72.0, 176.0], [38.0, 176.0]);
    desk.keys("r c");
    desk.settle();
    run_past(&desk, 20.0);
    desk.click([338.0, 122.0]);

    let mut plot = csv::Reader::from_path(desk.written(".csv")).unwrap();
    let names = plot.headers().unwrap().clone();
    let row = plot.records().nth(20).unwrap().unwrap();
    let leaves = |column: &str| -> f64 { row[names.iter().position(|name| name == column).unwrap()].parse().unwrap() };
    let now = leaves("leaf delivered");
    let before = leaves("leaf delivered (last run)");
    assert!(0.0 < now && now < before, "{names:?} {row:?}");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_field_that_was_only_clicked_in_does_not_write_its_old_line_over_an_outside_edit() {
    let mut desk = Desk::new();
    let snail = |words: &str, count: u32| {
        let machine = format!("[species.snail]\nstart = 'a'\nstates.a.think = [\"say('{words}')\"]\n");
        format!("base = 'empty'\nsnail.count = 1\nsnail.per_second = {count}\n{machine}")
    };
    fs::write(desk.path("snail.toml"), snail("old", 0)).unwrap();
    desk.open("snail.toml");
    desk.keys("m");
    desk.click([258.0, 427.0]);
    desk.click(THINK_FIELD);
    fs::write(desk.path("snail.toml"), snail("new", 1)).unwrap();
    wait_for("the reload", || {
        desk.world();
        fs::read_to_string(desk.path("kept.save")).unwrap().contains("say('new')").then_some(())
    });
    desk.click([1100.0, 600.0]);
    desk.settle();
    assert_eq!(fs::read_to_string(desk.path("snail.toml")).unwrap(), snail("new", 1));

    // That was the field: typing in it does change the line.
    desk.click(THINK_FIELD);
    enter(&desk, " if true");
    assert!(fs::read_to_string(desk.path("snail.toml")).unwrap().contains("say('new') if true"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_wall_outlasts_a_closed_terminal_and_a_kill() {
    for signal in ["HUP", "KILL"] {
        let mut desk = Desk::new();
        let kept = desk.path("data/antnest/unsaved/classic.toml");
        desk.open("classic");
        desk.keys("3");
        desk.drag(1, on_field(100.0, 400.0), on_field(100.0, 80.0));
        if signal == "KILL" {
            wait_for("the level to be kept", || kept.exists().then_some(()));
        }
        desk.signal(signal);
        wait_for("the wall", || fs::read_to_string(&kept).ok().filter(|text| text.contains("from = [100, 400]")));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_test_is_typed_into_the_text_and_run_and_a_check_leads_to_its_finding() {
    let mut desk = Desk::new();
    fs::write(desk.path("waiter.toml"), WAITER).unwrap();
    desk.open("waiter.toml");
    desk.keys("x");
    desk.click([400.0, 600.0]);
    enter(&desk, "[[tests]]");
    desk.wait_for_title("a mistake in the text");
    enter(&desk, "name = 'a'");
    enter(&desk, "expect.no_findings = true");
    wait_for("the file", || fs::read_to_string(desk.path("waiter.toml")).ok().filter(|text| text.contains("= true")));
    desk.keys("Escape");
    desk.settle();
    desk.keys("u");
    desk.wait_for_title("1 of 1 checks");

    desk.keys("l");
    desk.click([60.0, 115.0]);
    desk.wait_for_title("1 finding");
    desk.click([200.0, 170.0]);
    desk.wait_for_title("waiter 1 waiting, stuck");
}
