//! A trial passes only what a game could do.

use super::*;

const GUARD: &str = r#"start = "idle"
memory.target = "entity"
[states.idle]
think = ["shoot(target)", "go_to(here() + here())"]
check_conditions = [
    { to = "idle", reason = "its target lives", when = "alive(target)" },
    { to = "idle", reason = "its foe lives", when = "alive(foe())" },
    { to = "idle", reason = "there is room", when = "is_clear(-here())" },
    { to = "idle", reason = "it is lucky", when = "random() == 0" },
    { to = "idle", reason = "it draws high", when = "draw(span(0, 1)) > 5" },
]"#;

#[test]
fn a_word_whose_argument_is_none_is_not_called_whatever_it_is_given() {
    let machine = parse(GUARD);
    let mut trial = machine.trial();
    trial.given("alive", true).unwrap().expect_to_stay(1.0).unwrap();
    let error = trial.expect_done("shoot").err().unwrap().to_string();
    assert!(error.contains("shoot(target): is not done, as its entity is none"), "{error}");

    trial.given("foe", PLAYER).unwrap().expect("idle", "its foe lives").unwrap();
    trial.remember("target", PLAYER).unwrap().expect("idle", "its target lives").unwrap();
    trial.expect_done("shoot").unwrap();
}

#[test]
fn a_sense_that_is_never_none_needs_no_value_to_be_an_argument() {
    let machine = parse(GUARD);
    let mut trial = machine.trial();
    trial.given("is_clear", true).unwrap().expect("idle", "there is room").unwrap().expect_done("go_to").unwrap();
}

#[test]
fn the_dice_can_be_given() {
    let machine = parse(GUARD);
    let mut trial = machine.trial();
    trial.given("random", 0).unwrap().expect("idle", "it is lucky").unwrap();
    trial.given("random", 0.5).unwrap().expect_to_stay(1.0).unwrap();
    trial.given("draw(span(0, 1))", 6).unwrap().expect("idle", "it draws high").unwrap();
}

const SLEEPER: &str = r#"
    start = "out"
    constants.nap = 5
    memory = { woke = "moment", naps = "number" }
    states.out = { first = "walking", check_conditions = [{ to = "asleep", reason = "a long day", when = "after(60)" }] }
    states.walking = { within = "out", check_conditions = [{ to = "asleep", reason = "luck", when = "chance(30)" }] }
    states.sitting = { within = "out" }
    [states.asleep]
    entry = ["remind('snore')", "naps += 1"]
    check_conditions = [
        { to = "sitting", reason = "a snore", when = "hears('snore')" },
        { back = true, reason = "rested", when = "after(nap)", then = "woke = now()" },
    ]
"#;

struct Sleeper;

impl antnest_machine::Game for Sleeper {
    type Me<'a> = Self;
}

/// What is wrong with a test that has these keys, if anything is.
fn failure_of(keys: &str) -> Option<String> {
    let text = format!("{SLEEPER}\n[[tests]]\nname = 't'\n{keys}");
    let machine =
        antnest_machine::Machine::parse("sleeper.toml", &text, &antnest_machine::Words::<Sleeper>::standard());
    machine.unwrap().trial().run_file_tests().err().map(|error| error.to_string())
}

#[test]
fn a_test_can_begin_in_the_middle_of_things() {
    for keys in [
        "state = 'asleep'\nexpect = { to = 'sitting', reason = 'a snore' }",
        "state = 'asleep'\ntime_in_state = 4.9\nexpect = [{ stays = true }, { to = 'walking', within = 0.1 }]",
        "state = 'asleep'\ntime_in_state = 5\ncame_from = { asleep = 'sitting' }\nexpect = { to = 'sitting' }",
        "state = 'asleep'\ntime_in_state = 5\ncame_from = {}\nexpect = { stays = true }",
        "state = 'asleep'\ntime_in_state = 1\nconstants = { nap = 1 }\nexpect = { to = 'walking' }",
        "state = 'asleep'\ntime_in_state = 4\nframe = 1\nexpect = { to = 'walking' }",
        "state = 'sitting'\ntime_in_state = { out = 60, sitting = 1 }\nexpect = { to = 'asleep' }",
        "age = 100\nmemory = { woke = 90 }\nexpect = { holds = 'seconds_since(woke) == 10' }",
        "dice = 1\nexpect = [{ to = 'asleep', reason = 'luck', within = 1 }, { holds = 'naps == 1' }]",
    ] {
        assert_eq!(failure_of(keys), None, "{keys}");
    }
    for (keys, words) in [
        ("expect = { holds = 'naps > 0', within = 1 }", "naps 0 > 0: no"),
        ("expect = { holds = 'napss > 0' }", "did you mean `naps`?"),
        ("time_in_state = { asleep = 1 }\nexpect = { stays = true }", "the brain is not in `asleep`"),
        ("time_in_state = { out = 1, walking = 2 }\nexpect = { stays = true }", "a number from 2 to"),
        ("time_in_state = 9\nage = 1\nexpect = { stays = true }", "a number from 9 to"),
        ("came_from = { asleep = 'siting' }\nexpect = { stays = true }", "did you mean `sitting`?"),
    ] {
        assert!(failure_of(keys).is_some_and(|failure| failure.contains(words)), "{keys}: {:?}", failure_of(keys));
    }
}
