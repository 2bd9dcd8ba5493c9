//! Checks on behaviour: `holds`, `enters` and `at_most`.

use antnest::testing::Lab;

use crate::support::Folder;

/// It waits for half a second, passes through `starting` in one tick, and then walks right at 30 and counts its steps.
const WALKER: &str = r#"base = "empty"
[species.walker]
start = "waiting"
constants = { pace = 30 }
memory = { ticks = "number" }
let.gone = "location().x - 100"
states.waiting.check_conditions = [{ to = "starting", reason = "go", when = "after(0.5)" }]
states.starting.check_conditions = [{ to = "walking", reason = "on", when = "true" }]
states.moving.first = "walking"
states.walking = { within = "moving", think = ["step(facing() * pace)", "ticks += 1", "count('steps')"] }
"#;

/// What `antnest test` says of a test with these expectations, or `None` if it passes.
fn failure(species: &str, expect: &str) -> Option<String> {
    let folder = Folder::new();
    let test = format!("[[tests]]\nname = 't'\nentities = [{{ species = '{species}', at = [100, 100] }}]");
    folder.write("a.toml", format!("{WALKER}{test}\nexpect = {expect}"));
    let ran = folder.run("test a.toml");
    (ran.code != Some(0)).then(|| ran.out + &ran.err)
}

#[track_caller]
fn fails_with(expect: &str, words: &[&str]) {
    let said = failure("walker", expect).unwrap_or_default();
    assert!(words.iter().all(|word| said.contains(word)), "{expect}: {said}");
}

#[test]
fn holds_is_asked_in_the_creature_s_own_terms_when_the_time_is_up() {
    let passing =
        "[{ holds = 'age() == 0 and ticks == 0' }, { holds = 'gone > pace and ticks > 30 and after(1)', within = 2 }]";
    assert_eq!(failure("walker", passing), None);
    assert_eq!(failure("ant", "{ holds = 'not is_within(5, vec2(100, 100))', within = 0.5 }"), None);
    fails_with("{ holds = 'ticks == 0', within = 1 }", &["at 1.0 s", "walker 1, in `walking`"]);
    fails_with("{ holds = 'gone > pace', within = 0.2 }", &["gone 0", "> pace 30", ": no"]);
}

#[test]
fn a_mistake_in_a_condition_is_told_with_its_cause() {
    fails_with("{ holds = 'ticks >' }", &["a.toml:14:"]);
    fails_with("{ holds = 'tiks > 1' }", &["did you mean `ticks`?"]);
    fails_with("{ holds = 'stop()' }", &["a condition can only look"]);
    fails_with("{ holds = 'true', enters = 'walking' }", &["write just one"]);
}

#[test]
fn enters_sees_a_state_that_lasts_one_tick_and_goes_on_from_there() {
    let passing =
        "[{ enters = 'waiting' }, { enters = 'starting', within = 9 }, { to = 'walking' }, { enters = 'moving' }]";
    assert_eq!(failure("walker", passing), None);
    assert_eq!(failure("walker", "{ enters = 'moving', within = 1 }"), None);
    fails_with("{ enters = 'walking', within = 0.3 }", &["to enter `walking` within 0.3 s", "only in `waiting`"]);
}

#[test]
fn at_most_fails_as_soon_as_a_figure_is_passed_and_not_when_it_is_reached() {
    assert_eq!(failure("walker", "{ at_most = { 'walker.steps' = 0, seconds = 0.4 }, within = 0.4 }"), None);
    fails_with("{ at_most = { 'walker.steps' = 3 }, within = 9 }", &["`walker.steps` to be at most 3, but it was 4"]);
    fails_with("{ at_most = { seconds = 'few' } }", &["`at_most` is given something that is not a number"]);
}

#[test]
fn a_lab_has_the_same_checks() {
    let lab = || {
        let mut lab = Lab::new();
        let ant = lab.place("ant", [100.0, 100.0]);
        lab.place("leaf", [130.0, 100.0]);
        (lab, ant)
    };
    let (mut passing, ant) = lab();
    passing.expect_to_enter(2.0, ant, "delivering");
    passing.expect_at_most(0.5, "leaf.delivered", 0.0);
    passing.expect_to_hold(0.0, ant, "load() == 'leaf'");

    let failing: [fn(&mut Lab, antnest::Id); 3] = [
        |lab, ant| lab.expect_to_enter(1.0, ant, "hunting"),
        |lab, _| lab.expect_at_most(1.0, "seconds", 0.5),
        |lab, ant| lab.expect_to_hold(0.0, ant, "is_carrying()"),
    ];
    for expect in failing {
        let (mut lab, ant) = lab();
        let panic = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| expect(&mut lab, ant))).unwrap_err();
        assert!(panic.downcast_ref::<String>().unwrap().starts_with("expected"));
    }
}

#[test]
fn a_state_that_a_task_asks_for_is_missing_and_a_slip_in_one_s_own_test_gets_advice() {
    let folder = Folder::new();
    let test = |name: &str, rest: &str| format!("[[tests]]\nname = '{name}'\n{rest}\n");
    let walker = "entities = [{ species = 'walker' }]\n";
    let checks = [
        test("to", &format!("{walker}expect = {{ to = 'talking' }}")),
        test("enters", &format!("{walker}expect = {{ enters = 'talking' }}")),
        test("placed", "entities = [{ species = 'walker', state = 'talking' }]\nexpect = { stays = true }"),
        test("alone", "state = 'talking'\nexpect = { stays = true }"),
    ];
    folder.write("task.toml", format!("{WALKER}[lesson]\ntask = 'Talk.'\n{}", checks.concat()));
    folder.write("mine.toml", "answers = 'task.toml'\nspecies.walker.states.waiting.think = 'stop()'\n");
    let said = folder.run("test mine.toml").out;
    assert!(said.matches("the state `talking` is missing").count() == 4 && !said.contains("did you mean"), "{said}");

    let own = test("mine", &format!("{walker}expect = {{ enters = 'wolking' }}"));
    folder.write("mine.toml", folder.read("mine.toml") + &own);
    assert!(folder.run("test mine.toml").out.contains("did you mean `walking`?"));
}
