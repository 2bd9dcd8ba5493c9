//! What looks like Python means what it does there, or is refused with the reason.

use antnest::{Catalogue, Error, Scenario};

/// The memory `n` after some actions, and the notices.
fn run(actions: &[&str]) -> Result<(f32, String), Error> {
    let text = format!(
        "base = 'empty'\nm.count = 1\n[species.m]\nstart = 'a'\nmemory = {{ n = 'number', e = 'entity' }}\nstates.a.entry = {actions:?}"
    );
    let world = Scenario::from_toml(&text, &Catalogue::empty())?.build(1)?;
    let id = world.entities().next().unwrap().id();
    Ok((world.recall(id, "n")?, world.findings().iter().map(|finding| &*finding.text).collect()))
}

fn holds(condition: &str) -> bool {
    run(&[&format!("n = 1 if {condition}")]).unwrap().0 == 1.0
}

/// Each line has the value that Python 3 gives a random expression, with every step rounded to an `f32`, or `none` if
/// it raises. `PYTHON_SAMPLE` may name a larger file of the same form.
#[test]
fn random_expressions_agree_with_python() {
    let larger = std::env::var_os("PYTHON_SAMPLE").map(|path| std::fs::read_to_string(path).unwrap());
    let sample = larger.as_deref().unwrap_or(include_str!("python.txt"));
    assert!(sample.lines().count() >= 200);
    for (python, text) in sample.lines().map(|line| line.split_once('\t').unwrap()) {
        match (run(&[&format!("n = {text}")]), python.parse::<f32>()) {
            (Err(error), _) => {
                assert!(["limit", "`++`"].iter().any(|it| error.to_string().contains(it)), "{text}: {error}")
            }
            (Ok((ours, _)), Ok(python)) => {
                assert!((ours - python).abs() <= 2e-7 * python.abs(), "{text}: {ours}, not {python}")
            }
            (Ok((_, notices)), Err(_)) => assert!(!notices.is_empty(), "{text} has no notice"),
        }
    }
}

#[test]
fn not_equal_is_exactly_not_equal() {
    for [a, b] in
        [["load()", "'m'"], ["e", "id()"], ["e", "e"], ["e.health", "1"], ["e.location", "location()"], ["1", "1"]]
    {
        let is_equal = holds(&format!("{a} == {b}"));
        assert_eq!(is_equal, a == b);
        assert!(["!=", "is not"].iter().all(|sign| holds(&format!("{a} {sign} {b}")) != is_equal), "{a}, {b}");
    }
}

#[test]
fn the_other_forms_mean_what_they_do_in_python() {
    assert!(holds("1000000064 % 360 == 344 and 1.09 < 3.3 % 1.1 < 1.1 and 1 % -3 == -2"));
    assert!(holds(r#"'it\'s' == "it's" and '\x41\u0042\103' == 'ABC' and '\d' == '\\d' and 'b' in 'abc'"#));
    assert_eq!(
        run(&["n = 17", "n %= 5", "pass", "n **= 3", "n //= 3", "n += 1 if true", "n += 9 if false"]).unwrap().0,
        3.0
    );
    assert_eq!(run(&["n += 1 if false else 2", "pass if true else stop()"]).unwrap().0, 2.0);
    // The middle of a chain is worked out once.
    assert_eq!(run(&["n += 1 if 0.5 < random() < 0.5"; 50]).unwrap().0, 0.0);
    for missing in ["0 ** -1", "(-8) ** 0.5"] {
        let (n, notices) = run(&["n = 5", &format!("n = {missing}")]).unwrap();
        assert!(n == 5.0 && !notices.is_empty());
    }
}

#[test]
fn a_habit_from_elsewhere_is_told_what_to_write() {
    for (action, fix) in [
        ("n = 1 if true elif false else 2", "A if C else B if D"),
        ("stop() if true AND false", "write `and`"),
        ("stop() if NOT(true)", "write `not`"),
        ("stop() if TRUE", "write `true`"),
        ("e = null", "write `none`"),
        ("n = 2 ^ 3", "`**`"),
        ("n = true ? 1 : 2", "A if CONDITION"),
        ("stop() if n => 1", "`>=`"),
        ("say(f'{n}')", "no f-strings"),
        ("n = [1, 2][0:1]", "slices"),
        ("for x in [1]: stop()", "no loops"),
        ("stop() if e == e == e", "a == b and"),
        ("n++", "+= 1"),
    ] {
        let error = run(&[action]).unwrap_err().to_string();
        assert!(error.contains(fix), "{action}: {error}");
    }
}

#[test]
fn a_missing_quote_is_blamed_on_its_own_line() {
    for line in ["think = [\"stop()]", "think = \"stop()", "can = [{ name = \"a, when = \"true\" }]"] {
        let text = format!("[species.a]\nstart = \"s\"\n[species.a.states.s]\n{line}\nentry = []\nexit = []\n");
        let error = Scenario::from_toml(&text, &Catalogue::builtin()).err().unwrap().to_string();
        assert!(error.contains("scenario:4:") && error.contains("never closed"), "{error}");
    }
}
