//! Every mistake in a machine gets its file, line and column, its cause and its fix.

use antnest::{Catalogue, Scenario};

use crate::file_machines::SNAIL;
use crate::support::Folder;

fn refusal(toml: &str) -> String {
    let error = Scenario::from_toml(toml, &Catalogue::builtin()).err().unwrap_or_else(|| panic!("accepted:\n{toml}"));
    assert!(error.is_bad_input(), "{error}");
    error.to_string()
}

/// `^` in `new` marks the place that must be pointed at.
#[track_caller]
fn check(old: &str, new: &str, words: &str) {
    let marked = SNAIL.replacen(old, new, 1);
    let before = marked.split('^').next().unwrap();
    let place = format!("scenario:{}:{}:", before.lines().count(), before.lines().last().unwrap().chars().count() + 1);
    let message = refusal(&marked.replace('^', ""));
    assert!(
        message.starts_with(&place) && message.contains(words),
        "{new}: wanted {place} and `{words}` in\n{message}"
    );
}

#[test]
fn a_mistake_in_a_condition_is_pointed_at_and_named() {
    for (condition, words) in [
        ("^aftre(3)", "did you mean `after`?"),
        ("^frihgts > 3", "did you mean `frights`?"),
        ("look_for(^'atn', 5).any()", "did you mean `ant`?"),
        ("look_for(^ant, 5).any()", "write 'ant'"),
        ("look_for('ant', 5).^anny()", "did you mean `any`?"),
        ("look_for('ant', 5).^any", "it is written `search.any()`"),
        ("^look_for('ant', 5)", "add `.any()`"),
        ("look_for('ant', 5) ^== none", "`not` and `.any()`"),
        ("^after()", "`after` takes 1 argument, and has 0"),
        ("after(^threat)", "is an entity, where a number is needed, in `after(seconds)`"),
        ("is_within(5, ^threat)", "add `.location`"),
        ("frights ^= 3", "write `==`"),
        ("after(1) and frights ^= 3", "write `==`"),
        ("^stop()", "a condition can only look"),
        ("after(1) and ^stop()", "a condition can only look"),
        ("after(1) ^&& after(2)", "write `and`"),
        ("after(1) ^|| after(2)", "write `or`"),
        ("^!after(1)", "write `not`"),
        ("^self.after(1)", "leave out `self.`"),
        ("hears(^“help”)", "curly quotes"),
        ("^is_carrying", "needs brackets"),
        ("^frights()", "leave out the brackets"),
        ("after^(1", "never closed"),
        ("load() == ^'laef'", "did you mean `leaf`?"),
        ("smell(^'fod', location()) > 1", "did you mean `food`?"),
        ("^frights", "compare it with something"),
    ] {
        check("frights > 3", condition, words);
    }
}

#[test]
fn a_mistake_in_an_action_or_a_key_is_pointed_at_and_named() {
    for (old, new, words) in [
        ("frights = frights + 1", "^shyness = 1", "not a memory"),
        ("frights = frights + 1", "^fright = 1", "did you mean `frights`?"),
        ("frights = frights + 1", "frights = ^threat", "where a number is needed"),
        ("frights = frights + 1", "^frights == 1", "where an action is needed"),
        ("frights = frights + 1", "stop()^; stop()", "one action"),
        ("frights = frights + 1", "spawn(^'snial')", "did you mean `snail`?"),
        ("to = \"hiding\"", "to = ^\"hidng\"", "did you mean `hiding`?"),
        ("start = \"crawling\"", "start = ^\"crawl\"", "did you mean `crawling`?"),
        (", then =", ", ^than =", "did you mean `then`?"),
        ("\"number\"", "^\"int\"", "number, flag, text"),
        ("value = 40", "value = ^900", "above the limit of 500"),
        ("unit = \"pixels\"", "unit = ^\"pixel\"", "did you mean `pixels`?"),
        (
            "{ to = \"crawling\", reason = \"I am used to it\"",
            "^{ to = \"crawling\", reason = \"I feel safe\"",
            "reword one",
        ),
        ("start =", "let = { a = \"b + 1\", b = \"^a\" }\nstart =", "by way of itself"),
        ("states.hiding]", "states.^hiding]\nwithin = \"hiding\"", "circle"),
    ] {
        check(old, new, words);
    }
}

#[test]
fn a_mistake_is_traced_to_the_file_that_made_it() {
    let folder = Folder::new();
    folder.write("base.toml", SNAIL);
    folder.write("top.toml", "base = 'base.toml'\n[species.snail.states.hiding]\nexit = ['stopp()']");
    folder.run("run top.toml").fails_with(2, &["top.toml:3:10", "did you mean `stop`?"]);
    folder.write("top.toml", "base = 'base.toml'\n[species.snail]\nmemory.frights = 'flag'");
    folder.run("run top.toml").fails_with(2, &["base.toml:17:", "is a flag"]);
    assert!(refusal("[species.atn.states.a]").contains("did you mean `ant`?"));
    assert!(refusal("[species.ant\n").contains("close it with `]`"));
    assert!(refusal("[species.ant]\narrival = point(1)").contains("put double quotes round it"));
    assert!(refusal("actions = [{ seconds = 1, do = 'remove', id = 0 }]").contains("count from 1"));
    assert!(refusal("[species.forager.states.a]").contains("with no file"));
    assert!(refusal("[species.Snail]\nstart = 'a'\nstates.a = {}").contains("lower-case"));
}

#[test]
fn what_is_too_long_or_too_deep_is_refused() {
    let doubling: String = (0..40).map(|level| format!("let.n{} = 'n{level} + n{level}'\n", level + 1)).collect();
    assert!(
        refusal(&SNAIL.replace("start =", &format!("let.n0 = '1'\n{doubling}start ="))).contains("the limit is 2000")
    );
    for (condition, limit) in [
        ("1+".repeat(600), 1000),
        (format!("{}1", "(".repeat(500)), 32),
        (format!("{}1 > 0", "-".repeat(900)), 64),
        (format!("{}1 > 0", "1+".repeat(400)), 64),
    ] {
        assert!(refusal(&SNAIL.replace("frights > 3", &condition)).contains(&format!("the limit is {limit}")));
    }
    let unfinished = format!("{}?{}", "1 or 1 and 1 + 1 * (".repeat(30), ")".repeat(30));
    assert!(refusal(&SNAIL.replace("frights > 3", &unfinished)).contains("`?` is not used here"));
}

#[test]
fn a_file_with_no_tests_does_not_pass_and_a_mistyped_state_is_named() {
    let folder = Folder::new();
    folder.write("bare.toml", "[species.ant.states.explorin]");
    folder.run("test bare.toml bare.toml").fails_with(1, &["2 of 2 files failed"]);
    folder.run("test bare.toml").fails_with(1, &["it has no tests"]);
    let notices = folder.json("run bare.toml --seconds 0")["notices"].to_string();
    assert!(notices.contains("did you mean `exploring`?"), "{notices}");
}

#[test]
fn reversed_frames_and_a_quoted_figure_are_refused() {
    let posed = SNAIL.replace("start = ", "look.poses.walk = [1, 0]\nstart = ");
    assert!(refusal(&posed).contains("the first no later than the last"));
    let test = "[[tests]]\nname = 'a'\nexpect = { at_least = { 'leaf.delivered' = '500' } }";
    assert!(refusal(test).contains("write the number with no quotes"));
}

#[test]
fn a_switch_for_a_part_that_a_built_in_machine_lacks_is_refused_at_its_line() {
    let message = refusal("\n[species.ant.states.huntng]\noff = true");
    assert!(message.starts_with("scenario:2:21:") && message.contains("did you mean `hunting`?"), "{message}");
}

#[test]
fn many_heirs_of_a_large_machine_are_refused_before_any_is_checked() {
    let action = format!("\"say('{}')\",", "a".repeat(900));
    let heirs = String::from_iter((0..60).map(|number| format!("species.heir{number}.extends = 'big'\n")));
    // The mistake would be found first, if anything were checked.
    let big = format!("species.big = {{ start = 'a', states.a.think = [{} 'mistake()'] }}\n", action.repeat(300));
    assert!(refusal(&(big + &heirs)).contains("with each `extends` written out, and the limit is 4194304"));
}
