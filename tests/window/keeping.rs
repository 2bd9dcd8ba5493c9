//! The window and the disk: its dialogs, the working folder, and what it keeps from one start to the next.

use std::fs;

use antnest::vec2;

use crate::desk::Desk;
use crate::fitted;

/// Types a line into the field that has the focus, and accepts it.
fn enter(desk: &Desk, text: &str) {
    desk.settle();
    desk.type_in(text);
    desk.keys("Return");
    desk.settle();
}

/// Opens the File menu's row of this number, counted from 0.
fn open_the_work(desk: &Desk, row: f32) {
    desk.click([167.0, 19.0]);
    desk.click([300.0, 232.0 + 42.0 * row]);
}

fn on_field(x: f32, y: f32) -> [f32; 2] {
    fitted(vec2(x, y), vec2(640.0, 480.0))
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
    open_the_work(&desk, 0.0);
    desk.wait_for_title("antnest: maze");
    assert_eq!(desk.world().walls(), maze);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_wall_outlasts_quitting_a_closed_terminal_and_a_kill() {
    for signal in [None, Some("HUP"), Some("KILL")] {
        let mut desk = Desk::new();
        desk.open("classic");
        desk.keys("3");
        desk.drag(1, on_field(100.0, 400.0), on_field(100.0, 80.0));
        desk.settle();
        match signal {
            Some(signal) => desk.end_by(signal),
            None => desk.quit(),
        }
        desk.open("empty");
        open_the_work(&desk, 0.0);
        desk.wait_for_title("classic");
        assert_eq!(desk.world().walls().len(), 1);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_lesson_and_the_first_edit_of_a_built_in_each_make_a_file_in_the_working_folder() {
    let mut desk = Desk::new();
    desk.open("classic");
    desk.keys("m");
    desk.click([556.0, 91.0]);
    enter(&desk, "fleeing");
    assert!(fs::read_to_string(desk.path("my-classic.toml")).unwrap().contains("states.fleeing"));
    desk.click([230.0, 19.0]);
    desk.click([260.0, 46.0]);
    desk.wait_for_title("0 of 1 checks");
    assert!(fs::read_to_string(desk.path("first-steps.toml")).unwrap().contains("answers = \"first-steps\""));
}
