//! Trying an edit on a tape, and keeping a moment as a test.

use super::game::Entity;
use super::*;
use crate::file::{Edit, Place, WhichList};
use crate::game::tape::replay::{Difference, Edited};

const GUARD: &str = r#"
start = "calm"
memory = { target = "entity", shots = "number" }
shared.alarm = "number"
constants.limit = 3

[states.calm]
think = "bump(0.1)"
check_conditions = [{ to = "cross", reason = "it is high", when = "level(0) > limit and foe() != none", then = "target = foe()" }]

[states.cross]
entry = ["wield('rifle')", "alarm += 1"]
think = "shots += 1"
check_conditions = [{ to = "calm", reason = "it is over", when = "after(0.5)" }]
"#;

fn guard() -> Solo {
    let mut solo = Solo::new(GUARD);
    solo.arena.foe = Some(Entity(7));
    solo
}

fn with(tape: &Tape, old: &str, new: &str) -> Edited {
    assert!(GUARD.contains(old));
    tape.edited([("solo.toml".to_owned(), GUARD.replace(old, new))].into()).unwrap()
}

fn difference(tape: &Tape, edited: &Edited) -> Option<(u32, String, bool)> {
    let found = at_once(tape.try_out(edited, 0, async || {}));
    found.map(|Difference { at, text, is_certain }| (at.tick, text, is_certain))
}

#[test]
fn an_edit_is_followed_to_the_first_tick_that_a_game_could_tell_apart() {
    let tape = guard().run(800).tape();
    let cases = [
        (
            "limit = 3",
            "limit = 3.5",
            31,
            "With the edit it stays in `calm`. On the tape it goes to `cross`, by “it is high”.",
            true,
        ),
        (
            "after(0.5)",
            "after(0.25)",
            46,
            "With the edit it goes to `calm`, by “it is over”. On the tape it stays in `cross`.",
            true,
        ),
        (
            "'rifle'",
            "'knife'",
            31,
            "With the edit it calls `wield('knife')` with \"knife\". On the tape it calls `wield('rifle')` with \"rifle\".",
            true,
        ),
        (
            "\"wield('rifle')\", ",
            "",
            31,
            "With the edit it does not call `wield('rifle')` with \"rifle\". On the tape it does.",
            true,
        ),
        (
            "shots += 1",
            "shots += 2",
            31,
            "With the edit it ends the tick with `shots` as 2. On the tape it has 1.",
            true,
        ),
        (
            "alarm += 1",
            "alarm += 2",
            31,
            "With the edit it does not change the squad's `alarm` as it does on the tape.",
            true,
        ),
        ("limit = 3", "limit = 1.05", 11, "With the edit it asks `foe()`, which the game was never asked.", false),
        ("level(0)", "level(1)", 0, "With the edit it asks `level(1)` with 1, which the game was never asked.", false),
        (
            "shared.alarm",
            "shared.other = 'flag'\nshared.alarm",
            0,
            "Here the edit shares the memory `other`, whose value is not on the tape.",
            false,
        ),
    ];
    for (old, new, tick, text, is_certain) in cases {
        assert_eq!(difference(&tape, &with(&tape, old, new)), Some((tick, text.to_owned(), is_certain)));
    }
    for (old, new) in [
        ("cross", "angry"),
        ("it is over", "enough"),
        ("> limit", "> limit + 0.001"),
        ("shots = \"number\"", "shots = 'number', more = 'flag'"),
    ] {
        let edited = with(&tape, old, new);
        assert!(edited.changes_a_machine());
        assert_eq!(difference(&tape, &edited), None, "{new}");
    }
    assert!(!with(&tape, "[states.calm]", "# A note.\n[states.calm]\nat = [5, 5]").changes_a_machine());
}

#[test]
fn an_answer_from_before_an_action_does_not_serve_after_it() {
    let tape = guard().run(10).tape();
    let edited = with(&tape, "think = \"bump(0.1)\"", "think = ['bump(0.1)', 'pass if level(0) > 9']");
    assert!(difference(&tape, &edited).unwrap().1.contains("asks `level(0)` with 0, which the game was never asked"));
    let edited = with(&tape, "think = \"bump(0.1)\"", "think = ['pass if level(0) > 9', 'bump(0.1)']");
    assert_eq!(difference(&tape, &edited), None);
}

#[test]
fn a_constant_that_the_game_has_set_stays_set_whatever_the_edit_says() {
    let mut solo = guard();
    solo.machine.set_constant_of(&mut solo.brain, "limit", 2).unwrap();
    let tape = solo.run(100).tape();
    assert_eq!(difference(&tape, &with(&tape, "limit = 3", "limit = 4")), None);
    assert_eq!(tape.moment(0, 5, None).unwrap().constants, [("limit", "2, as the game has set it".to_owned())]);
}

#[test]
fn an_edit_is_checked_against_the_game_s_own_words_and_names() {
    let tape = guard().run(5).tape();
    let mistake =
        |old, new| tape.edited([("solo.toml".to_owned(), GUARD.replace(old, new))].into()).err().unwrap().to_string();
    assert!(mistake("'rifle'", "'rifel'").contains("did you mean `rifle`?"));
    assert!(mistake("foe() != none", "fo() != none").contains("solo.toml:9"));
    assert!(mistake("shots += 1", "shots = foe()").contains("`foe()` is an entity, where a number is needed"));
    assert!(mistake("target = foe()", "target = tagret").contains("did you mean `target`?"));
}

#[test]
fn a_test_of_a_mended_moment_fails_before_the_mend_and_passes_after() {
    let tape = guard().run(100).tape();
    let edited = with(&tape, "after(0.5)", "after(0.25)");
    let (tick, ..) = difference(&tape, &edited).unwrap();
    let test = tape.extract(0, tick, Some(&edited)).unwrap().text;
    let expected = r#"# From a tape: solo 1 at 0.7833 s.
# The machine has been changed since, and this expects what it does now.
[[tests]]
name = "cross goes to calm: it is over"
state = "cross"
time_in_state = 0.234
memory = { target = 7, shots = 15, alarm = 0 }
expect = [{ to = "calm", reason = "it is over", does = "bump" }]
"#;
    assert_eq!(test, expected);
    let run = |text: String| Machine::parse("solo.toml", &(text + &test), &words()).unwrap().trial().run_file_tests();
    assert!(run(GUARD.to_owned()).unwrap_err().to_string().contains("it should go to `calm`"));
    assert_eq!(run(GUARD.replace("after(0.5)", "after(0.25)")).unwrap(), 1);
}

#[test]
fn a_renaming_reaches_the_tests_that_came_from_a_tape() {
    let tape = guard().run(100).tape();
    let unedited = tape.edited(tape.texts()).unwrap();
    let tests = String::from_iter([31, 40].map(|tick| tape.extract(0, tick, Some(&unedited)).unwrap().text));
    assert!(tests.contains("holds = \"target != none and shots == 1\""), "{tests}");
    let mut texts = [("solo.toml".to_owned(), GUARD.to_owned() + &tests)].into();
    let edge = Place::Item(Some("calm".into()), WhichList::Edges, "it is high".into());
    for (place, name) in
        [(edge, "too high"), (Place::State("cross".into()), "angry"), (Place::Declared("shots".into()), "fired")]
    {
        let tables = tape.tables_after(&texts, "solo.toml", &Edit::Rename(place, name.into())).unwrap();
        texts = tables.into_iter().map(|(label, table)| (label, table.to_string())).collect();
    }
    let machine = Machine::parse("solo.toml", &texts["solo.toml"], &words()).unwrap();
    assert_eq!(machine.trial().run_file_tests().unwrap(), 2);
    assert!(texts["solo.toml"].contains("fired == 1"));
}

#[test]
fn a_test_of_a_mended_action_fails_before_the_mend_whatever_follows_that_action() {
    let tape = guard().run(100).tape();
    for (new, expected) in [
        ("wield('knife')", "wield('knife')"),
        ("mark(target)\", \"pass if level(0) > 9\", \"wield('rifle')", r#"does = "mark""#),
    ] {
        let edited = with(&tape, "wield('rifle')", new);
        let test = tape.extract(0, 31, Some(&edited)).unwrap();
        assert!(test.text.contains(expected) && !test.passes_unedited, "{}", test.text);
        let run = |text: String| {
            Machine::parse("solo.toml", &(text + &test.text), &words()).unwrap().trial().run_file_tests().is_ok()
        };
        assert_eq!([run(GUARD.to_owned()), run(GUARD.replace("wield('rifle')", new))], [false, true]);
        assert!(tape.extract(0, 5, Some(&edited)).unwrap().passes_unedited);
    }
}

#[test]
fn a_renamed_memory_keeps_its_value_and_an_unused_one_stays_out_of_tests() {
    let tape = guard().run(100).tape();
    let edited = with(&tape, "target", "quarry");
    assert_eq!(difference(&tape, &edited), None);
    assert!(tape.extract(0, 40, Some(&edited)).unwrap().text.contains("quarry = 7"));
    let edited = with(&tape, "shots = \"number\"", "shots = 'number', spare = 'entity'");
    assert!(!tape.extract(0, 40, Some(&edited)).unwrap().text.contains("spare"));
}

#[test]
fn what_has_been_found_of_an_edit_outlasts_only_a_change_that_is_for_people() {
    let tape = guard().run(5).tape();
    let first = with(&tape, "limit = 3", "limit = 4");
    let goes_on = |new| with(&tape, "limit = 3", new).going_on_from(&first).has_the_findings_of(&first);
    assert_eq!(["limit = 4 # A note.", "limit = 5"].map(goes_on), [true, false]);
}
