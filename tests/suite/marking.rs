//! `antnest mark`: a learner hands in a brain, and the task owns the rest.

use serde_json::Value as Json;

use crate::support::Folder;

const ASSIGNMENT: &str = r#"base = "classic"
[lesson]
task = "Flee spiders, and bring 15 leaves home."
change_only = "ant"
[goal]
at_least = { "leaf.delivered" = 15 }
within = 20
points = 2.5
fair_play = {}
[[tests]]
name = "an ant flees a spider"
entities = [{ species = "ant", at = [100, 100] }, { species = "spider", at = [140, 100] }]
expect = { to = "fleeing" }
"#;

const FLEES: &str = r#"
[species.ant.states.exploring]
check_conditions = [{ to = "fleeing", reason = "spider", when = "look_for('spider', 45).any()" }]
[species.ant.states.fleeing]
check_conditions = [{ to = "exploring", reason = "safe", when = "after(0.2)" }]
"#;

fn class(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("task.toml", ASSIGNMENT);
    for (name, text) in files {
        folder.write(name, text);
    }
    folder
}

fn points(marks: &Json) -> Vec<f64> {
    marks["marks"].as_array().unwrap().iter().map(|file| file["points"].as_f64().unwrap()).collect()
}

#[test]
fn a_file_s_own_checks_base_numbers_and_body_are_left_out() {
    let idle = "[species.ant.states.seeking]\noff = true\n";
    let weakened = ASSIGNMENT.replace("= 15 }", "= 0 }").replace("to = \"fleeing\"", "stays = true") + idle;
    let crowded = "base = 'many.txt'\nant = { count = 99, health = 99, sight = 90 }\n[species.ant]\nside = 'wild'\nlook.sprite = 'none.png'";
    let honest = format!("{ASSIGNMENT}{FLEES}");
    let folder = class(&[("honest.toml", &honest), ("weakened.toml", &weakened), ("crowded.toml", crowded)]);
    let marks = folder.json("mark task.toml honest.toml weakened.toml crowded.toml --seeds 2");
    assert_eq!(points(&marks), [3.5, 0.0, 2.5]);
    let left_out = |file: usize| {
        Vec::from_iter(marks["marks"][file]["left_out"].as_array().unwrap().iter().flat_map(Json::as_str))
    };
    assert_eq!((left_out(0), left_out(1)), (vec![], vec!["goal", "tests"]));
    assert_eq!(left_out(2), ["base", "ant.count", "ant.health", "species.ant.side", "species.ant.look"]);
    let report = folder.ok("mark task.toml weakened.toml");
    assert!(report.contains("FAIL  FAIL  0 of 3.5") && report.contains("leaf.delivered was 0 of 15"), "{report}");
}

#[test]
fn a_file_that_is_broken_huge_or_endless_fails_alone_with_its_cause() {
    let machine = |part: &str| format!("[species.walker.states.walking]\n{part}");
    let folder = class(&[
        ("broken.toml", "[species"),
        ("huge.toml", &"#".repeat(2 << 20)),
        ("doubles.toml", &machine("think = \"spawn('walker')\"")),
        ("breeds.toml", &machine(&format!("entry = {:?}", ["spawn('walker')"; 20]))),
        ("nested.toml", &machine(&format!("think = \"walk_at({}1{})\"", "[".repeat(28), "][0]".repeat(28)))),
        ("good.toml", &machine("think = 'step(facing() * 40)'")),
    ]);
    folder.write("free.toml", "base = 'empty'\nwalker.count = 1\ngoal = { at_least = { seconds = 9 }, within = 10 }\n[species.walker]\nstart = 'walking'\nstates.walking = {}");
    let marks = folder.json("mark free.toml broken.toml huge.toml doubles.toml breeds.toml nested.toml good.toml");
    assert_eq!(points(&marks), [0.0, 0.0, 0.0, 0.0, 1.0, 1.0]);
    for (file, cause) in ["broken.toml:1", "the limit is 1048576", "spawned 5000", "spawned 5000"].iter().enumerate() {
        assert!(
            marks["marks"][file]["checks"][0]["text"].as_str().unwrap().contains(cause),
            "{}",
            marks["marks"][file]
        );
    }
    assert!(folder.ok("mark 1 doubles.toml").contains("`spawn` is not fair play"));
    folder.write(
        "own.toml",
        "base = 'free.toml'\nlesson.task = ''\nspecies.walker.states.walking.think = \"spawn('walker')\"",
    );
    assert!(folder.run("test own.toml").out.contains("spawned 5000"));
}

#[test]
fn a_teacher_keeps_checks_back_in_a_file_that_is_built_on_the_assignment() {
    let secret = "base = 'task.toml'\n[[tests]]\nname = '=it calms down'\npoints = 4\n\
        entities = [{ species = 'ant', state = 'fleeing' }]\nexpect = { to = 'exploring', within = 1 }";
    let folder = class(&[("secret.toml", secret), ("=é.toml", FLEES)]);
    folder.ok("mark secret.toml =é.toml --seed 7 --seeds 1 --csv book.csv");
    let book = folder.table("book.csv");
    assert_eq!(book[0][3..6], ["an ant flees a spider", "'=it calms down", "the goal is met on seed 7"]);
    assert_eq!(book[1], ["'=é.toml", "7.5", "7.5", "1", "4", "2.5", "", "'=é", "", ""]);
    folder.run("mark secret.toml =é.toml --csv =é.toml").fails_with(2, &[]);
}

#[test]
fn a_learner_s_copy_names_its_lesson_and_is_marked_by_that() {
    let folder = class(&[]);
    folder.ok("lesson task.toml");
    let copy = folder.read("my-task.toml");
    assert!(copy.contains("answers = \"task.toml\"") && !copy.contains("[goal]"));
    assert!(folder.run("test my-task.toml").out.contains("1 passed; 1 failed"));
    folder.write("my-task.toml", copy + FLEES);
    assert!(folder.ok("test my-task.toml").contains("2 passed; 0 failed"));

    folder.ok("lesson 8");
    folder.write("mine.toml", folder.read("beat-the-harvest.toml") + "ant.sight = 77\n");
    assert!(folder.ok("constants mine.toml").contains("sight = 77"));
}

#[test]
fn taking_edges_out_is_no_way_to_test_them() {
    let folder = class(&[("bare.toml", "[species.walker]\nstart = 'walking'\nstates.walking = {}")]);
    assert!(folder.ok("mark 6 bare.toml").contains("the lesson's machine has 3 edges, and this has 0"));
}

#[test]
fn many_misspelt_names_get_only_a_few_notices() {
    let lines = (0..40).map(|number| format!("\"send(id(), 'said{number}') if hears('heard{number}')\""));
    let machine = format!("[species.x]\nstart = 'a'\nstates.a.think = [{}]", Vec::from_iter(lines).join(", "));
    let folder = class(&[("noisy.toml", &format!("base = 'empty'\n{machine}"))]);
    assert_eq!(folder.json("run noisy.toml --seconds 0")["notices"].as_array().unwrap().len(), 20);
}
