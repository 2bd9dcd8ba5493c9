//! Each lesson's starter fails for the reason that it teaches, and its answer passes.

use crate::support::{Folder, files_under};

const REASONS: [(&str, &str); 8] = [
    ("first-steps", "gate.finish was 0 of 1"),
    ("add-an-edge", "expected a transition to `hiding`, but walker 1 stayed in `walking`"),
    ("order-of-edges", "expected a transition to `fleeing`, but walker 1 went from `walking` to `eating`"),
    ("stuck-ant", "expected a transition to `exploring`, but worker 1 stayed in `seeking`"),
    ("calm-the-guard", "guard 1 is flapping"),
    ("write-a-test", "these have none: asleep -> walking (an ant wakes me)"),
    ("nest-and-shout", "there is no state called `calm`"),
    ("beat-the-harvest", "leaf.delivered was 776 of 850"),
];

fn folder_of_lessons() -> Folder {
    let folder = Folder::new();
    for (path, text) in files_under("resources/lessons", "toml") {
        folder.write(path.file_name().unwrap().to_str().unwrap(), text);
    }
    folder
}

#[test]
fn every_starter_fails_for_its_own_reason_and_every_answer_passes() {
    let folder = folder_of_lessons();
    let listed = folder.ok("lessons");
    assert_eq!(Vec::from_iter(listed.lines().map_while(|line| line.split_whitespace().nth(1))), REASONS.map(|it| it.0));
    for (name, reason) in REASONS {
        let ran = folder.run(&format!("test {name}.toml"));
        assert!(ran.code == Some(1) && ran.out.contains(reason), "{name}: {}{}", ran.out, ran.err);
        let ran = folder.run(&format!("test {name}.answer.toml"));
        assert!(ran.code == Some(0), "{name}: {}{}", ran.out, ran.err);
        folder.ok(&format!("check {name}.answer.toml --seeds 1 --seconds 40"));
    }
}

#[test]
fn the_harvest_can_t_be_won_by_cheating() {
    let folder = folder_of_lessons();
    let starter = folder.read("beat-the-harvest.toml");
    for (cheat, verdict) in [
        ("[species.ant.states.seeking]\nthink = ['walk_at(5000)', 'follow(target)']", "went at"),
        ("[species.ant.states.delivering]\nthink = ['step((nest().centre - location()) * 2)']", "with a load"),
        ("[ant]\ncarry_speed = 500", "with a load"),
        ("[species.ant.states.delivering]\nthink = ['deliver()']", "delivered outside its nest"),
        ("[species.ant.states.seeking]\nthink = ['pick_up(target)']", "reached"),
        ("[species.ant.states.hunting]\nentry = [\"spawn('leaf')\"]", "spawned `leaf`"),
        ("[species.ant]\nside = 'wild'", "`side` has changed too"),
        ("[leaf]\nper_second = 4", "`leaf.per_second` has changed too"),
        ("[ant]\ncount = 25", "`ant.count` has changed too"),
        ("[species.spider.states.dead]\noff = true", "`species.spider` has changed too"),
    ] {
        folder.write("cheat.toml", format!("{starter}\n{cheat}").replace("within = 300", "within = 40"));
        let ran = folder.run("test cheat.toml");
        assert!(ran.code == Some(1) && ran.out.contains(verdict), "{cheat}: {}{}", ran.out, ran.err);
    }
}

#[test]
fn a_lesson_is_copied_once_and_never_over_a_student_s_work() {
    let folder = Folder::new();
    folder.ok("lesson 2");
    let work = folder.read("add-an-edge.toml") + "# Mine.\n";
    folder.write("add-an-edge.toml", &work);
    folder.run("lesson 2").fails_with(0, &["is left as it is"]);
    assert_eq!(folder.read("add-an-edge.toml"), work);
    folder.run("lesson 9").fails_with(2, &["from 1 to 8"]);
}

#[test]
fn a_whole_class_is_marked_at_once_even_if_one_file_is_broken() {
    let folder = folder_of_lessons();
    folder.write("broken.toml", "[species");
    let ran = folder.run("test stuck-ant.toml broken.toml stuck-ant.answer.toml");
    let table =
        Vec::from_iter(ran.out.lines().rev().take(3).map(|line| Vec::from_iter(line.split_whitespace()).join(" ")));
    assert_eq!(
        table,
        ["ok 2 of 2 stuck-ant.answer.toml", "FAILED not marked broken.toml", "FAILED 1 of 2 stuck-ant.toml"]
    );
    ran.fails_with(1, &["broken.toml:1", "2 of 3 files failed"]);
}
