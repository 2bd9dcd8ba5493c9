//! Saves go on exactly, open in later releases, and are refused when damaged.

use antnest::{Catalogue, Creature, Id, Scenario, Species, State, World};
use serde_json::Value;

use crate::support::{Folder, every_scenario};

/// A save whose JSON lines have been changed, with a checksum to match.
pub fn resealed(save: &str, change: impl FnOnce(&mut Vec<Value>)) -> String {
    let lines: Vec<&str> = save.lines().collect();
    let mut json = lines[1..lines.len() - 1].iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    change(&mut json);
    let body: String =
        [format!("{}\n", lines[0])].into_iter().chain(json.iter().map(|line: &Value| format!("{line}\n"))).collect();
    format!("{body}checksum {:016x}\n", xxhash_rust::xxh3::xxh3_64(body.as_bytes()))
}

#[test]
fn seventeen_seconds_a_save_and_twenty_three_more_equal_forty() {
    let folder = Folder::new();
    for (name, scenario) in every_scenario() {
        let mut straight = scenario.build(7).unwrap();
        straight.run_for(17.0);
        straight.save(folder.path("a.save")).unwrap();
        straight.run_for(23.0);
        let resumed = folder.ok("run a.save --seconds 23 --json --save a.save");
        assert_eq!(resumed.trim_end(), serde_json::to_string_pretty(&straight.summary()).unwrap(), "{name}");
    }
}

/// These files stand for what released versions wrote. Never write them again; add new ones beside them.
#[test]
fn the_kept_save_of_every_scenario_opens_whole_and_runs_on() {
    let kept = crate::support::files_under("tests/saves", "save");
    assert!(kept.len() >= 11);
    for (path, text) in kept {
        let name = path.display();
        let mut world = World::load(&path, &Catalogue::builtin()).unwrap();
        let saved: Vec<Value> = text.lines().filter_map(|line| serde_json::from_str(line).ok()).skip(1).collect();
        assert_eq!((world.tick().count(), world.entities().count()), (150, saved.len()), "{name}");
        for (entity, saved) in world.entities().zip(saved) {
            assert_eq!(
                (world.species_of(entity), entity.brain().state()),
                (saved["species"].as_str().unwrap(), saved["state"].as_str().unwrap())
            );
            assert_eq!(entity.location(), serde_json::from_value(saved["location"].clone()).unwrap());
        }
        world.run_for(2.0);
        assert_eq!(world.summary().notices, [""; 0]);
    }
}

#[test]
fn a_save_from_before_a_constant_a_state_or_a_memory_field_was_added_opens() {
    let folder = Folder::new();
    folder.ok("run twitchy-guard --seconds 1 --save new.save");
    let older = resealed(&folder.read("new.save"), |lines| {
        let remove = |object: &mut Value, key: &str| assert!(object.as_object_mut().unwrap().remove(key).is_some());
        remove(&mut lines[0]["scenario"]["settings"], "soldier.leash");
        remove(&mut lines[0]["figures"]["soldier"]["ticks_in_state"], "dead");
        remove(&mut lines[1]["memory"], "post_facing");
    });
    folder.write("old.save", older);
    assert!(folder.json("run old.save --seconds 5")["transitions"]["soldier"]["attack->back"].as_u64().unwrap() > 0);
}

#[test]
fn a_cut_altered_or_newer_save_is_refused_with_its_cause() {
    let folder = Folder::new();
    folder.ok("run --seconds 2 --seed 1 --save good");
    let good = folder.read("good");
    folder.write("windows", good.replace('\n', "\r\n"));
    assert_eq!(folder.ok("run windows --seconds 1"), folder.ok("run good --seconds 1"));
    for (text, cause) in [
        (good[..good.len() / 2].to_owned(), "cut short"),
        (good[..good.len() - 5].to_owned(), "cut short"),
        (good[..9].to_owned(), "cut short"),
        (good.replacen("exploring", "exp1oring", 1), "altered"),
        (good.replacen("save 1", "save 2", 1), "newer"),
        (resealed(&good, |lines| lines[1]["state"] = "napping".into()), "state `napping`"),
        (resealed(&good, |lines| lines[1]["nest"] = 9.into()), "belongs to no nest"),
    ] {
        folder.write("bad", text);
        folder.run("run bad").fails_with(2, &["bad", cause]);
    }
}

#[test]
fn a_save_takes_live_settings_but_no_seed_and_nothing_that_needs_a_restart() {
    let folder = Folder::new();
    folder.ok("run twitchy-guard --seconds 1 --save a.save");
    assert_eq!(folder.json("run a.save --seconds 9 --set soldier.calm_down=2")["flapping"], Value::Array(vec![]));
    folder.run("run a.save --seed 3").fails_with(2, &["its own seed"]);
    folder.run("run a.save --set ant.count=3").fails_with(2, &["ant.count", "can't change"]);
}

#[cfg(unix)]
#[test]
fn a_kill_or_a_full_disk_during_a_save_leaves_the_old_one_whole() {
    let folder = Folder::new();
    folder.ok("run --seconds 1 --save a.save");
    let old = folder.read("a.save");
    // Past its limit on file size, a process is killed; if it ignores that signal, its write fails.
    let killed = folder.shell("ulimit -c 0 -f 4; \"$0\" run --save a.save; exit $?");
    assert!(killed.code.unwrap() > 128, "{killed:?}");
    folder.shell("trap '' XFSZ; ulimit -f 4; \"$0\" run --save a.save").fails_with(1, &["a.save", "free some space"]);
    assert_eq!(folder.read("a.save"), old);
}

/// Remembers an infinity, draws inside a search, and looks within a negative range.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Awkward(Option<f32>, Option<Id>);

impl Creature for Awkward {
    type Constants = ();
    const START: &'static State<Self> = &State::<Self>::new("fussing").think(|me| {
        let lucky = me.look_for("leaf", 300.0).that(|_| me.random() < 0.3).oldest();
        assert!(me.look_for("leaf", -300.0).oldest().is_none());
        *me.memory = Self(me.memory.0.map(|_| me.random()).or(Some(me.time_since_hurt())), lucky.map(|leaf| leaf.id));
    });
}

#[test]
fn an_awkward_creature_goes_on_exactly_too() {
    let folder = Folder::new();
    let catalogue = Catalogue::builtin().with_species(Species::new::<Awkward>("awkward"));
    for seconds in [1.0 / 30.0, 20.0] {
        let mut straight = Scenario::from_toml("awkward.count = 5", &catalogue).unwrap().build(1).unwrap();
        straight.run_for(seconds);
        straight.save(folder.path("a.save")).unwrap();
        let mut resumed = World::load(folder.path("a.save"), &catalogue).unwrap();
        straight.process();
        resumed.process();
        assert_eq!(resumed.checksum(), straight.checksum());
    }
}

#[test]
fn a_save_keeps_its_starting_constants_apart_from_later_ones() {
    let folder = Folder::new();
    folder.write("a.toml", "actions = [{ seconds = 1, do = 'set', key = 'ant.sight', value = 20 }]");
    folder.ok("run a.toml --seed 1 --seconds 2 --save a.save");
    folder.write("b.toml", folder.ok("constants a.save"));
    let straight = folder.json("run a.toml --seed 1 --seconds 4");
    assert_eq!(folder.json("run a.save --seconds 2"), straight);
    assert_eq!(folder.json("run b.toml --seed 1 --seconds 4"), straight);
}

/// The same goes for these: machines, tests and lessons as a released version wrote them.
#[test]
fn every_kept_file_of_machines_passes_its_own_tests() {
    let kept = crate::support::files_under("tests/saves/machines", "toml");
    assert!(kept.len() >= 6);
    for (path, text) in kept {
        let mut world = Scenario::open(&path, &Catalogue::builtin()).unwrap().build(1).unwrap();
        world.run_for(5.0);
        assert_eq!(world.summary().notices, [""; 0], "{}", path.display());
        if text.contains("[[tests]]") {
            let folder = Folder::new();
            folder.write("kept.toml", text);
            folder.ok("test kept.toml");
        }
    }
}

#[test]
fn a_kept_save_still_has_its_way_back_and_its_messages_on_their_way() {
    let path = crate::support::repository().join("tests/saves/machines/interrupted.save");
    let mut lab = antnest::testing::Lab::open(path, &Catalogue::builtin());
    let cook = lab.world().entities().next().unwrap().id();
    assert_eq!(lab.entity(cook).brain().path(), ["on the phone"]);
    lab.expect_within(3.0, cook, "stirring", "the call is over");
    lab.expect(cook, "serving", "the timer has rung");
}

#[test]
fn a_kept_entry_plays_and_a_kept_answer_passes() {
    let folder = Folder::new();
    folder.write("entry.toml", include_str!("../saves/contests/entry.toml"));
    folder.write("answer.toml", include_str!("../saves/contests/answer.toml"));
    assert_eq!(folder.json("match entry.toml wanderer --seeds 1")["standings"][0]["name"], "entry");
    assert!(folder.ok("test answer.toml").contains("0 failed"));
}

#[test]
fn kept_answers_are_known_by_their_stamps_after_their_task_is_renamed_and_mended() {
    let folder = Folder::new();
    let task = include_str!("../saves/works/homework.toml");
    folder.write(
        "mended.toml",
        task.replace("Get going", "Go").replace("Make it", "Let it").replace("\"false\"", "\"1 > 2\""),
    );
    folder.write("a.toml", include_str!("../saves/works/handed-in.toml"));
    folder.write("b.toml", include_str!("../saves/works/untouched.toml"));
    let marks = &folder.json("mark mended.toml a.toml b.toml")["marks"];
    assert_eq!((&marks[0]["points"], &marks[1]["flags"][0]), (&2.into(), &"unchanged".into()), "{marks}");
}

#[test]
fn a_save_remembers_which_actions_have_had_an_effect() {
    let folder = Folder::new();
    let think = r#"["walk_at(5)", "e = id() if age() < 1 else none", "follow(e)", "pick_up(none)"]"#;
    folder.write(
        "a.toml",
        format!("base = 'empty'\nz.count = 1\n[species.z]\nstart = 'a'\nmemory.e = 'entity'\nstates.a.think = {think}"),
    );
    let whole = folder.json("run a.toml --seed 1 --seconds 8")["findings"].clone();
    folder.ok("run a.toml --seed 1 --seconds 2 --save a.save");
    assert_eq!(folder.json("run a.save --seconds 6")["findings"], whole);
    assert!(whole.as_array().unwrap().len() == 1 && whole.to_string().contains("pick_up(none)"), "{whole}");
}

#[test]
fn a_test_that_opens_a_save_runs_on_its_file_s_machines_and_not_the_save_s() {
    let folder = Folder::new();
    let file = |when: &str| {
        format!(
            "base = 'empty'\nz.count = 1\n[species.z]\nstart = 'a'\nstates.b = {{}}\n\
             states.a.check_conditions = [{{ to = 'b', reason = 'go', when = '{when}' }}]\n\
             [[tests]]\nname = 'it goes'\nsave = 'a.save'\nexpect.to = 'b'"
        )
    };
    folder.write("a.toml", file("false"));
    folder.ok("run a.toml --seed 1 --seconds 1 --save a.save");
    folder.run("test a.toml").fails_with(1, &["a test failed"]);
    folder.write("a.toml", file("true"));
    folder.ok("test a.toml");
}
