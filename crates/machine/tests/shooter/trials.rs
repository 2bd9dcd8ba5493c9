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
