//! Kinds of enemy that extend one machine.

use super::*;

const GUARD: &str = r#"start = "patrol"
constants.sight = { value = 10, range = [0, 50] }
let.is_wary = "sight > 5"
states.patrol.check_conditions = [{ to = "search", reason = "a noise", when = "hears('noise') and is_wary" }]
states.search = {}"#;

fn notices_of(changes: &str) -> Vec<String> {
    let text = format!("extends = 'guard'\n{changes}");
    Machine::parse_with("captain", &text, &words(), |_| Ok::<_, String>(GUARD.to_owned())).unwrap().notices().to_vec()
}

#[test]
fn a_change_that_misses_its_base_gets_a_notice() {
    for (changes, notice) in [
        ("constants.sigth = 30", "it adds `sigth`, which nothing uses: did you mean `sight`?"),
        ("let.is_wray = 'true'", "it adds `is_wray`, which nothing uses: did you mean `is_wary`?"),
        ("states.serch.entry = 'pass'", "it adds the state `serch`, which nothing leads to: did you mean `search`?"),
        (
            "states.patrol.check_conditions = [{ to = 'search', reason = 'a nosie', when = 'after(1)' }]",
            "it adds the edge `a nosie` beside `a noise`: to replace that, give the same reason",
        ),
        (
            "constants.sight = 99",
            "it gives `sight` a value that its base rules out: if that is meant, give it limits of its own",
        ),
    ] {
        assert_eq!(notices_of(changes), [notice]);
    }
}

#[test]
fn a_change_or_an_addition_that_is_meant_gets_none() {
    for changes in [
        "constants.sight = 30",
        "constants.sight = { value = 99, range = [0, 99] }",
        "constants.bounty = 5",
        "constants.light = 5\nlet.is_wary = 'light > 1'",
        "start = 'search2'\nstates.search2 = {}",
        "states.patrol.check_conditions = [{ to = 'search', reason = 'a noise', when = 'after(1)' }]",
        "states.patrol.check_conditions = [{ to = 'search', reason = 'a shadow', when = 'after(1)' }]",
    ] {
        assert_eq!(notices_of(changes), [""; 0], "{changes}");
    }
}
