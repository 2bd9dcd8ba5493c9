//! A scenario and a seed fix the run, whoever looks and however many threads there are.

use antnest::{Action, Placement, vec2};
use proptest::prelude::*;

use crate::support::{Folder, every_scenario, scenario, seeded};

#[test]
fn equal_seeds_print_equal_bytes_and_other_seeds_do_not() {
    let print = |seed: u64| Folder::new().ok(&format!("run garden --json --seconds 20 --seed {seed}"));
    assert_eq!(print(3), print(3));
    assert_ne!(print(3), print(4));
}

/// Every platform must give these. A change to the rules changes them too, and the failure prints the new list.
#[test]
fn every_scenario_has_its_pinned_checksum() {
    let line = |(name, scenario): (String, antnest::Scenario)| {
        let mut world = scenario.build(1).unwrap();
        world.run_for(30.0);
        format!("{name} {}\n", world.checksum())
    };
    let found: String = every_scenario().into_iter().map(line).collect();
    assert!(found.lines().eq(include_str!("checksums.txt").lines()), "checksums.txt is not:\n{found}");
}

#[test]
fn one_thread_and_two_print_equal_bytes() {
    for world in
        ["classic --set world.tiles=[30,20]", "rivals --set world.tiles=[5,4]", "garden --set world.tiles=[14,12]"]
    {
        let print =
            |threads: u8| Folder::new().ok(&format!("run {world} --json --seconds 5 --seed 1 --threads {threads}"));
        assert_eq!(print(1), print(2), "{world}");
    }
}

#[test]
fn a_picked_seed_is_shown_is_small_and_repeats_the_run() {
    let folder = Folder::new();
    let first = folder.json("run --seconds 5");
    assert!(first["seed"].as_u64().unwrap() < 1 << 31);
    assert_eq!(folder.json(&format!("run --seconds 5 --seed {}", first["seed"])), first);
}

#[test]
fn tracing_changes_nothing_and_its_rows_add_up_to_the_transitions() {
    let folder = Folder::new();
    let summary = folder.json("run garden --seed 2 --seconds 30 --trace t.csv --csv f.csv");
    assert_eq!(summary, folder.json("run garden --seed 2 --seconds 30"));
    let rows = folder.table("t.csv");
    assert_eq!(rows[0], ["tick", "id", "species", "from", "to", "reason"]);
    let mut total = 0;
    for (species, edges) in summary["transitions"].as_object().unwrap() {
        for (edge, count) in edges.as_object().unwrap() {
            let matching =
                rows.iter().filter(|row| row[2] == *species && format!("{}->{}", row[3], row[4]) == *edge).count();
            assert_eq!(matching as u64, *count, "{species} {edge}");
            total += matching;
        }
    }
    assert!(total > 100 && total == rows.len() - 1);
}

#[test]
fn the_inspector_predicts_the_next_tick_and_changes_nothing() {
    for (name, scenario) in every_scenario() {
        let check = |(seed, seconds): (u64, u32)| {
            let mut world = scenario.build(seed).unwrap();
            world.run_for(seconds.into());
            let mut unwatched = world.clone();
            for _ in 0..40 {
                let next = |id| world.explain(id).unwrap().next().map(|way| (id, way.to, way.reason));
                let predicted: Vec<_> = world.entities().filter_map(|entity| next(entity.id())).collect();
                world.process();
                unwatched.process();
                prop_assert_eq!(predicted, world.transitions().map(|it| (it.id, it.to, it.reason)).collect::<Vec<_>>());
            }
            prop_assert_eq!(world.checksum(), unwatched.checksum());
            Ok(())
        };
        seeded(3).run(&(any::<u64>(), 0..25_u32), check).unwrap_or_else(|error| panic!("{name}: {error}"));
    }
}

#[test]
fn a_played_game_replays_exactly_from_its_serialised_actions() {
    let actions =
        [Action::steer(vec2(1.0, 0.0), None, false), Action::steer(vec2(1.0, -0.3), Some(vec2(590.0, 300.0)), true)];
    let play = |actions: &[Action]| {
        let mut world = scenario("guard", &[]).build(1).unwrap();
        for action in actions {
            world.apply(action).unwrap();
            world.run_for(3.0);
        }
        world.summary()
    };
    let stored: Vec<Action> = serde_json::from_str(&serde_json::to_string(&actions).unwrap()).unwrap();
    assert_eq!(play(&stored), play(&actions));
    assert!(play(&actions).counts["shot.spawned"] > 0);
}

#[test]
fn the_checksum_notices_every_kind_of_change() {
    let mut world = scenario("colony", &[]).build(1).unwrap();
    world.run_for(1.0);
    let id = world.entities().last().unwrap().id();
    let at = vec2(50.0, 50.0);
    for action in [
        Action::set("forager.speed", 91),
        Action::add(Placement::of("leaf")),
        Action::move_to(id, at),
        Action::remove(id),
        Action::add_wall(at, at * 2.0, 4.0),
        Action::paint("home", at, 10.0, 1.0),
        Action::steer(at, None, false),
    ] {
        let mut changed = world.clone();
        changed.apply(&action).unwrap();
        assert_ne!(changed.checksum(), world.checksum(), "{action:?}");
    }
}
