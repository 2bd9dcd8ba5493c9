//! Each lesson's starter fails for the reason that it teaches, a wrong try is led on, and its answer passes.

use crate::support::{Folder, files_under, world_of};

const REASONS: [(&str, &str); 9] = [
    ("first-steps", "The beetle did not reach the line in 20 s"),
    ("add-an-edge", "expected a transition to `hiding`, but walker 1 stayed in `walking`"),
    ("order-of-edges", "expected a transition to `fleeing`, but walker 1 went from `walking` to `eating`"),
    ("stuck-ant", "expected a transition to `exploring`, but worker 1 stayed in `seeking`"),
    ("calm-the-guard", "guard 1 is flapping"),
    ("write-a-test", "these have none: asleep -> walking (an ant wakes me)"),
    ("nest-and-shout", "the state `calm` is missing"),
    ("beat-the-harvest", "of 850 after 300 s"),
    ("enter-the-arena", "in store, and tracker had"),
];

fn copy_of(path: &str) -> Folder {
    let folder = Folder::new();
    for (path, text) in files_under(path, "toml") {
        folder.write(path.file_name().unwrap().to_str().unwrap(), text);
    }
    folder
}

fn has_full_marks(folder: &Folder, lesson: &str, file: &str) -> bool {
    let marks = &folder.json(&format!("mark {lesson} {file}"))["marks"][0];
    marks["points"] == marks["out_of"]
}

#[test]
fn every_starter_fails_for_its_own_reason_and_every_answer_passes() {
    let folder = Folder::new();
    let answers = copy_of("resources/lessons");
    let listed = folder.ok("lessons");
    assert_eq!(Vec::from_iter(listed.lines().map_while(|line| line.split_whitespace().nth(1))), REASONS.map(|it| it.0));
    for (name, reason) in REASONS {
        folder.ok(&format!("lesson {name}"));
        let ran = folder.run(&format!("test {name}.toml"));
        assert!(
            ran.code == Some(1) && ran.out.contains(reason) && !ran.out.contains("left out"),
            "{name}: {}{}",
            ran.out,
            ran.err
        );
        assert!(has_full_marks(&answers, name, &format!("{name}.answer.toml")), "{name}");
        let ran = answers.run(&format!("check {name}.answer.toml --seeds 1 --seconds 40"));
        assert_eq!(ran.code, Some(0), "{name}: {}", ran.out);
    }
}

#[test]
fn an_answer_whose_creature_never_moves_fails_a_check_in_every_lesson() {
    let folder = copy_of("resources/lessons");
    let fails_a_check = |name: &str, reason: &str| {
        let mut still = folder.read(&format!("{name}.answer.toml"));
        for (moving, standing) in [("* 30", "* 0"), ("* 40", "* 0"), ("walk_at(", "walk_at(0 * ")] {
            still = still.replace(moving, standing);
        }
        // With no speed it must still be able to get what it goes for, or it would fail for that alone.
        still = still.replace("is_near(leaf, 5)", "after(location().x / -100 + 2)").replace("is_near(leaf, 6)", "true");
        still = still.replace("is_in_nest()", "after(1)").replace("not is_within(40, post)", "after(1)");
        folder.write("still.toml", still);
        let mark = &folder.json(&format!("mark {name} still.toml --seeds 1"))["marks"][0];
        let texts = String::from_iter(mark["checks"].as_array().unwrap().iter().map(|it| it["text"].to_string()));
        assert!(mark["flags"] == serde_json::json!([]) && texts.contains(reason), "{name}: {mark}");
    };
    fails_a_check("first-steps", "gate.finish was 0");
    for (name, _) in &REASONS[1..7] {
        fails_a_check(name, "is_within(");
    }
    fails_a_check("beat-the-harvest", "of 850");
    fails_a_check("enter-the-arena", "it had 0 in store");
}

#[test]
fn whole_copies_from_the_last_release_open_and_are_marked() {
    let folder = copy_of("tests/saves/lessons");
    for (name, _) in &REASONS[..8] {
        assert!(!has_full_marks(&folder, name, &format!("{name}.toml")), "{name}");
        assert!(has_full_marks(&folder, name, &format!("{name}.answer.toml")), "{name}");
        folder.ok(&format!("run {name}.answer.toml --seconds 1"));
    }
}

/// Each of `tries` is put in the place of the `@` in `form`, at the end of an answer.
#[track_caller]
fn leads_on<const TRIES: usize>(lesson: u32, form: &str, tries: [(&str, &str); TRIES]) {
    let folder = Folder::new();
    for (typed, advice) in tries {
        folder.write("try.toml", format!("answers = {lesson}\n{}", form.replace('@', typed)));
        let ran = folder.run("test try.toml");
        let said = ran.out + &ran.err;
        assert!(ran.code != Some(0) && said.contains(advice), "{typed}: {said}");
    }
}

fn edge(species: &str, from: &str, to: &str, reason: &str) -> String {
    format!("species.{species}.states.{from}.check_conditions = [{{ to = '{to}', reason = '{reason}', when = \"@\" }}]")
}

#[test]
fn wrong_first_tries_at_the_first_four_lessons_are_led_on() {
    let tries = [
        ("walk_at(50)", "try `head_for`"),
        ("walk", "try `step(facing() * 40)`"),
        ("move(10)", "try `step(facing() * 40)`"),
        ("step(facing())", "270 pixels away"),
        ("step(20)", "`facing() * 40`"),
    ];
    leads_on(1, "species.walker.states.walking.think = '@'", tries);
    let tries = [
        ("is_near('spider', 60)", "look_for('spider', 60).any()"),
        ("look_for('spider', 60)", "add `.any()`"),
        ("true", "only if one is within 60"),
        ("look_for('spider', 100).any()", "only if one is within 60"),
        ("look_for('spider', 60).any() or after(3)", "only if one is within 60"),
        ("'spider' < 60", "look_for('spider', 60).any()"),
        ("distance('spider') < 60", "try `look_for"),
        ("point.distance(location()) < 60", "put a point in its place"),
    ];
    leads_on(2, &edge("walker", "walking", "hiding", "eek"), tries);
    let tries =
        [("false", "change only their order"), ("true", "must be the first"), ("sees('spider')", "try `look_for")];
    leads_on(3, &edge("walker", "walking", "eating", "I see a leaf"), tries);
    let tries = [
        ("is_gone('leaf')", "leave out the quotes"),
        ("is_gone(entity)", "such as the memory `leaf`"),
        ("is_gone(leaf)", "checked after `I have the leaf`"),
        ("leaf is gone", "write `is_gone("),
        ("after(1)", "once its `leaf` is gone"),
        ("after(9)", "once its `leaf` is gone"),
    ];
    leads_on(4, &edge("worker", "seeking", "exploring", "gone"), tries);
}

#[test]
fn wrong_first_tries_at_the_later_lessons_are_led_on() {
    let tries = [
        ("wait(2)", "try `after(2)`"),
        ("intruders.any() or after(2)", "wait a while"),
        ("intruders.any() && after(2)", "write `and`"),
    ];
    leads_on(5, &edge("guard", "back", "attack", "I see it again"), tries);
    let never = "species.guard.states.back.check_conditions = [{ to = 'attack', reason = 'I see it again', when = '@' }, \
                 { reason = 'I am at my post', off = true }]";
    leads_on(5, never, [("false", "and then attack again")]);
    let tries = [
        ("}]\nexpect = { to = 'walking' }", "walker 1 stayed in `walking`"),
        (", state = 'asleep' }]\nexpect = { to = 'walking' }", "time in state"),
        (", state = 'sleep' }]\nexpect = { to = 'walking', within = 4 }", "did you mean `asleep`?"),
        (", start = 'asleep' }]\nexpect = { to = 'walking', within = 4 }", "`state`"),
        ("}]\nexpect = { to = 'walking', within = 10 }", "Only its next transition counts"),
    ];
    leads_on(6, "[[tests]]\nname = 'it wakes'\nentities = [{ species = 'walker' @", tries);
    let tries = [
        ("shout('danger')", "shout(who, range, message)"),
        ("say('danger')", "must shout `'danger'`"),
        ("shout('beetle', 300, 'danger')", "to `'walker'`"),
        ("shout('walker', 300, 'danger')", "a state called `calm`"),
    ];
    leads_on(7, "species.walker.states.hiding.entry = \"@\"", tries);
    let tries = [
        ("ant.sight = 190", "time that the ants waste"),
        ("ant.carry_speed = 180", "time that the ants waste"),
        ("ant.count = 50", "left out: ant.count"),
    ];
    leads_on(8, "@", tries);
    let tries = [
        ("walk_at(500)", "spends searching"),
        ("head_for('food')", "look_for('food', 60).nearest().location"),
        ("spot = pile.location", "add `spot = \"point\"`"),
        ("stop() if arrived()", "is_within(10, destination())"),
        ("spawn('entrant')", "not fair play"),
    ];
    leads_on(9, "species.entrant.states.searching.think = \"@\"", tries);
}

#[test]
fn a_lesson_is_copied_once_and_never_over_a_student_s_work() {
    let folder = Folder::new();
    folder.ok("lesson 2");
    let work = folder.read("add-an-edge.toml") + "# Mine.\n";
    folder.write("add-an-edge.toml", &work);
    folder.run("lesson 2").fails_with(0, &["is left as it is"]);
    assert_eq!(folder.read("add-an-edge.toml"), work);
    folder.run("lesson 10").fails_with(2, &["from 1 to 9"]);
}

#[test]
fn an_action_that_does_nothing_says_why_and_is_a_finding_until_it_does_something() {
    let mut world = world_of(
        "base = 'empty'\nentities = [{ species = 'm', at = [99, 99] }]\n[species.m]\nstart = 's'\n\
         states.s.think = [\"pick_up(look_for('leaf', 50).nearest())\", 'deliver() if age() > 9']",
    );
    let said = |world: &antnest::World| {
        String::from_iter(world.findings().iter().map(|it| format!("{}: {}", it.kind, it.text)))
    };
    world.run_for(4.0);
    assert_eq!(
        said(&world),
        "futile: `pick_up(look_for('leaf', 50).nearest())` has had no effect for any `m`: its target is none"
    );
    for _ in 0..2 {
        world.add_entity(&antnest::Placement::of("leaf").at([99.0, 99.0].into())).unwrap();
    }
    world.process();
    let explanation = format!("{:?}", world.explain(world.entities().next().unwrap().id()));
    assert!(
        said(&world).is_empty()
            && explanation.contains("its hands are full")
            && explanation.contains("`if` does not hold")
    );
}
