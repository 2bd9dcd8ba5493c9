//! What becomes of a brain when its machine changes.

use super::*;

const GUARD: &str = r#"start = "alive"
memory = { post = "place", grudge = "number" }
born = ["say('born')", "post = here()", "grudge = 2"]
from_any_state = [{ to = "dead", reason = "it is shot", when = "hears('shot')" }]
[states]
alive = { first = "idle", entry = "say('wakes')", exit = "say('falls')" }
idle = { within = "alive", entry = "say('idles')", check_conditions = [{ to = "aiming", reason = "on", when = "true" }] }
aiming = { within = "alive", exit = ["say('lowers its gun')", "count(grudge)"] }
dead = { final = true, entry = "say('drops its loot')" }
"#;

fn aiming() -> Played {
    let mut played = Played::new(GUARD);
    played.tick();
    played.me.log.clear();
    played
}

fn without_aiming() -> String {
    let lines = GUARD.lines().filter(|line| !line.starts_with("aiming")).collect::<Vec<_>>().join("\n");
    lines.replace(r#"to = "aiming", reason = "on", when = "true""#, r#"to = "idle", reason = "on", when = "false""#)
}

#[test]
fn a_removed_state_runs_its_old_exit_once_and_the_brain_stays_within_its_parent() {
    let new = without_aiming().replace(", grudge = \"number\"", "").replace(", \"grudge = 2\"", "");
    for is_parsed_afresh in [false, true] {
        let mut played = aiming();
        played.machine.reload(&new).unwrap();
        assert_eq!(played.machine.changes().lost, ["the state `aiming` is gone", "the memory `grudge` is gone"]);
        if is_parsed_afresh {
            played.machine = parse(&new);
        }
        played.machine.remember(&mut played.brain, "post", Vec3::X).unwrap();
        let why = played.machine.explain(&played.brain, &played.me);
        assert_eq!((why.next().unwrap().to, &*why.deeds[1].outcome), ("idle", "is called with 2"));

        assert_eq!(played.tick().unwrap().to_string(), "aiming → idle: the machine has changed");
        assert!(played.slip().contains("lost"));
        assert_eq!((played.tick(), played.slip()), (None, ""));
        assert_eq!(played.me.log, ["lowers its gun", "2", "idles"]);
        assert_eq!(played.recall::<Vec3>("post"), Vec3::X);
    }
}

#[test]
fn a_renamed_state_is_followed_with_its_clock_and_runs_nothing() {
    let mut played = aiming();
    played.machine.reload(&GUARD.replace("aiming", "sighting").replace("alive", "living")).unwrap();
    assert_eq!((played.tick(), played.slip()), (None, ""));
    assert_eq!((played.brain.state(), played.brain.time_in_state()), ("sighting", 0.25));
    assert_eq!(played.me.log, [""; 0]);
}

#[test]
fn the_dead_stay_dead_whatever_their_state_is_now_called() {
    for is_saved in [false, true] {
        let mut played = aiming();
        played.brain.send("shot");
        played.tick();
        played.me.log.clear();
        if is_saved {
            played.save_and_load();
        }
        played.machine.reload(&GUARD.replace("dead", "fallen").replace("its loot", "a key")).unwrap();
        assert_eq!((played.tick(), played.brain.state()), (None, "fallen"));
        assert_eq!(played.me.log, [""; 0]);
    }
}

#[test]
fn a_parent_that_goes_runs_its_exit_and_one_that_comes_runs_its_entry() {
    let mut played = aiming();
    played.machine.reload(&GUARD.replace("alive", "armed").replace("wakes", "arms")).unwrap();
    assert_eq!((played.tick(), played.brain.state()), (None, "aiming"));
    assert_eq!(played.me.log, ["falls", "arms"]);
}

#[test]
fn a_new_memory_gets_what_born_gives_it_and_nothing_else_of_born_is_done() {
    let mut played = aiming();
    played.machine.remember(&mut played.brain, "grudge", 5).unwrap();
    played.me.at = Vec3::Y;
    let new = GUARD
        .replace("memory = { ", "memory = { rage = 'number', lair = 'place', told = 'number', ")
        .replace("\"grudge = 2\"", "'grudge = 2', 'rage = grudge * 10', 'lair = here()', 'told = 1'");
    played.machine.reload(&new).unwrap();
    played.machine.remember(&mut played.brain, "told", 7).unwrap();
    played.save_and_load();
    played.tick();
    assert_eq!(["grudge", "rage", "told"].map(|name| played.recall::<u32>(name)), [5, 50, 7]);
    assert_eq!(["post", "lair"].map(|name| played.recall::<Vec3>(name)), [Vec3::ZERO, Vec3::Y]);
    assert_eq!((played.slip(), played.me.log.len()), ("", 0));
}

#[test]
fn an_old_exit_that_panics_does_so_only_once() {
    let mut played = Played::new("start = 'a'\nstates.a.exit = 'crash()'");
    played.machine.reload("start = 'b'\nstates.b = {}").unwrap();
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| played.tick())).is_err());
    assert_eq!(played.tick().unwrap().to, "b");
}

#[test]
fn a_brain_of_another_machine_is_left_alone_with_an_answer() {
    let gun = "start = 'ready'\nmemory.post = 'place'\nstates = { ready.think = \"say('bang')\", dead = {} }";
    let gun = Machine::parse("gun.toml", gun, &words()).unwrap();
    let namesake = parse("start = 'other'\nstates.other = {}");
    for (other, is_saved) in [(&gun, false), (&gun, true), (&namesake, false)] {
        let mut played = aiming();
        if is_saved {
            played.save_and_load();
        }
        let before = played.brain.clone();
        assert_eq!(other.tick(&mut played.brain, &mut played.me, 0.1), None);
        assert!(played.slip().contains("another machine"));
        assert_eq!(other.explain(&played.brain, &played.me).slip, played.brain.slip());
        let error = other.remember(&mut played.brain, "post", Vec3::X).unwrap_err();
        assert!(error.to_string().contains("of another machine, `enemy.toml`"));
        assert!(other.recall::<Vec3>(&played.brain, "post").is_err());
        assert_eq!((played.brain, played.me.log.len()), (before, 0));
    }
}

#[test]
fn a_saved_brain_goes_on_in_its_machine_at_a_new_path() {
    let mut played = aiming();
    played.save_and_load();
    played.machine = Machine::parse("elsewhere/enemy.toml", GUARD, &words()).unwrap();
    assert_eq!((played.tick(), played.slip(), played.brain.state()), (None, "", "aiming"));
}

/// A brain as the first release wrote it, in a format with no names. A reload had removed its state.
#[test]
fn a_brain_in_the_first_format_opens_whole_and_damage_is_refused() {
    let first = serde_json::json!([
        ["idle", ["alive"], 1.0, [{}, {}, {}], [["post", "place"], ["grudge", "number"]]],
        [{ "other": "[1.0,2.0,3.0]" }, { "number": 4.0 }],
        [[[2.0, ["shot", null, 1.0, 0.5]]], []],
        1.5, 0.25, 99, "hiding"
    ]);
    let mut played = aiming();
    played.brain = rmp_serde::from_slice(&rmp_serde::to_vec(&first).unwrap()).unwrap();
    assert_eq!(played.tick().unwrap().to_string(), "hiding → idle: the machine has changed");
    assert_eq!((played.recall("post"), played.recall("grudge")), (Vec3::new(1.0, 2.0, 3.0), 4));
    assert_eq!(played.tick().unwrap().to, "dead");

    let mut damaged = first;
    damaged[1] = serde_json::json!([]);
    assert!(serde_json::from_value::<Brain>(damaged).unwrap_err().to_string().contains("0 memories"));
}
