//! Scent, and small versions of the results in `docs/experiments.md`.

use antnest::testing::Lab;
use antnest::{Action, Creature, Id, Placement, Scent, Side, Species, State, Vec2, World, vec2};
use serde::{Deserialize, Serialize};

use crate::support::{run, scenario, world_of};

const NO_TRAIL: &str = "scent.food_trail=false";
const MUSK: Scent = Scent::new("musk", [200, 90, 200]).half_life(2.0);

/// Smells a point 20 ahead, and remembers it.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Nose(f32);

impl Creature for Nose {
    type Constants = ();
    const START: &'static State<Self> =
        &State::<Self>::new("smelling").think(|me| me.memory.0 = me.smell(MUSK, me.location() + me.facing() * 20.0));
}

fn nose() -> Species {
    Species::new::<Nose>("nose").side(Side::Nest).radius(1).scents(&[MUSK])
}

fn smelt(lab: &mut Lab, id: Id) -> f32 {
    lab.step();
    lab.memory::<Nose>(id).0
}

#[test]
fn scent_adds_up_and_halves_in_each_half_life() {
    let mut lab = Lab::with(nose());
    let id = lab.place("nose", [80.0, 100.0]);
    for _ in 0..2 {
        lab.apply(Action::paint("musk", vec2(100.0, 100.0), 30.0, 4.0));
    }
    for expected in [8.0, 4.0, 2.0, 1.0] {
        assert!((smelt(&mut lab, id) - expected).abs() < 0.01);
        lab.wait(59.0 / 30.0);
    }
}

#[test]
fn scent_neither_spreads_nor_is_smelt_through_a_wall() {
    let mut lab = Lab::with(nose());
    lab.apply(Action::add_wall(vec2(90.0, 0.0), vec2(90.0, 480.0), 0.5));
    let [facing_it, beyond, beside] = [80.0, 40.0, 95.0].map(|x| lab.place("nose", [x, 100.0]));
    lab.apply(Action::paint("musk", vec2(100.0, 100.0), 90.0, 4.0));
    assert_eq!([facing_it, beyond, beside].map(|id| smelt(&mut lab, id) > 0.0), [false, false, true]);
}

#[test]
fn a_colony_smells_only_its_own_scent() {
    let mut world = world_of(
        "base = 'empty'\nnests = [{ name = 'a' }, { name = 'b' }]\n\
         actions = [{ seconds = 0, do = 'paint', scent = 'alarm', nest = 'b', at = [50, 50], radius = 60, amount = 9 }]",
    );
    let ants =
        ["a", "b"].map(|nest| world.add_entity(&Placement::of("forager").at(vec2(50.0, 50.0)).nest(nest)).unwrap());
    assert_eq!(ants.map(|ant| world.explain(ant).unwrap().next().map(|way| way.to)), [None, Some("rallying")]);
}

#[test]
fn a_gate_counts_each_crossing_from_zero_on_every_tile() {
    let mut world = world_of(
        "base = 'empty'\nworld.tiles = [2, 1]\nentities = [{ species = 'beetle', at = [100, 100] }]\n\
         gates = [{ name = 'on', from = [70, 90], to = [70, 110] }, { name = 'off', from = [70, 0], to = [70, 50] }]",
    );
    assert_eq!(world.summary().counts["gate.on"], 0);
    world.run_for(3.6);
    assert_eq!((world.summary().counts["gate.on"], world.summary().counts["gate.off"]), (4, 0));
}

#[test]
fn trails_at_least_treble_the_harvest() {
    let harvest = |settings: &[&str]| {
        (1..=2).map(|seed| run("colony", settings, seed, 180.0).counts["food.delivered"]).sum::<u64>()
    };
    assert!(harvest(&[]) >= 3 * harvest(&[NO_TRAIL]));
}

/// One gate's share of the crossings from `since` to 300 s.
fn share(name: &str, settings: &[&str], seed: u64, [gate, other]: [&str; 2], since: f64) -> f64 {
    let mut world = scenario(name, settings).build(seed).unwrap();
    let crossings = |world: &World| [gate, other].map(|gate| world.summary().counts[&format!("gate.{gate}")] as f64);
    world.run_for(since);
    let before = crossings(&world);
    world.run_for(300.0 - since);
    let [one, other] = [0, 1].map(|gate| crossings(&world)[gate] - before[gate]);
    one / (one + other)
}

#[test]
fn the_colony_finds_the_short_bridge() {
    let [trail, control] = [&[][..], &[NO_TRAIL]].map(|settings| share("bridge", settings, 1, ["short", "long"], 0.0));
    assert!(trail > 0.7 && trail > control + 0.2, "{trail} against {control}");
}

#[test]
fn one_of_two_equal_bridges_wins() {
    let upper = share("equal-bridge", &[], 1, ["upper", "lower"], 150.0);
    assert!(!(0.2..=0.8).contains(&upper), "{upper}");
}

#[test]
fn a_short_bridge_that_opens_late_is_left_unused() {
    let [trail, control] =
        [&[][..], &[NO_TRAIL]].map(|settings| share("late-bridge", settings, 1, ["short", "long"], 180.0));
    assert!(trail < 0.3 && control > 0.3, "{trail} against {control}");
}

#[test]
fn an_intruder_at_the_nest_dies_sooner_with_the_alarm_on() {
    let ticks_to_kill = |alarm: &str, seed: u64| {
        let mut world = scenario("colony", &["spider.per_second=0", "forager.count=80", "queen.count=0", alarm])
            .build(seed)
            .unwrap();
        world.run_for(20.0);
        let spider =
            Placement::of("spider").at(vec2(600.0, 340.0)).set("spider.crawl_speed", 0).set("spider.flee_speed", 0);
        let spider = world.add_entity(&spider).unwrap();
        (0..3000).take_while(|_| (world.process(), world.get(spider).unwrap().health() > 0).1).count()
    };
    let [on, off] = ["scent.alarm_trail=true", "scent.alarm_trail=false"]
        .map(|alarm| (1..=6).map(|seed| ticks_to_kill(alarm, seed)).sum::<usize>());
    assert!(on < off, "{on} against {off}");
}

#[test]
fn a_fed_colony_grows_levels_off_and_leaves_no_crowd_stuck() {
    let mut world = scenario("colony", &[]).build(1).unwrap();
    let [early, late] = [0, 1].map(|_| (world.run_for(450.0), world.summary()).1);
    let early_size = early.population["forager"] as f64;
    let late_size = late.population["forager"] as f64;
    assert!(early_size > 300.0 && (late_size / early_size - 1.0).abs() < 0.25, "{early_size}, then {late_size}");
    assert!(late.counts["food.emptied"] > 3 && late.counts["food.delivered"] > early.counts["food.delivered"] + 2000);

    let before = world.clone();
    world.run_for(20.0);
    let has_stayed = |entity: &&antnest::Entity| {
        before.get(entity.id()).is_some_and(|then| then.location().distance(entity.location()) < 20.0)
    };
    assert!((world.entities().filter(has_stayed).count() as f64) < 0.1 * late_size);
}

#[test]
fn foragers_keep_to_their_field() {
    let mut world = scenario("colony", &["spider.per_second=0"]).build(1).unwrap();
    world.run_for(20.0);
    assert!(
        world.entities().all(|it| antnest::Region::between(Vec2::ZERO, vec2(1280.0, 800.0)).contains(it.location()))
    );
}

#[test]
fn an_unfed_colony_dies_out() {
    let mut world = world_of("base = 'colony'\nwithout = ['entities']\nfood.per_second = 0");
    world.run_for(420.0);
    assert_eq!((world.summary().population["forager"], world.summary().counts["food.delivered"]), (0, 0));
}

#[test]
fn rivals_fight_and_neither_always_wins() {
    let runs: Vec<_> = (1..=6).map(|seed| run("rivals", &["forager.count=60"], seed, 90.0)).collect();
    let harvest = |run: &antnest::Summary, colony: &str| run.colonies[colony].counts["food.delivered"];
    assert!(runs.iter().all(|run| harvest(run, "amber") + harvest(run, "azure") == run.counts["food.delivered"]));
    assert!((1..=5).contains(&runs.iter().filter(|run| harvest(run, "amber") > harvest(run, "azure")).count()));
    assert!(runs.iter().any(|run| run.counts["forager.killed"] > 0));
}

#[test]
fn in_a_mirrored_duel_the_lower_id_has_no_edge() {
    let mut world = world_of(
        "base = 'empty'\nforager.bite_rate = 30\nforager.guard = 999\nnests = [{ name = 'a' }, { name = 'b' }]\n\
         entities = [{ species = 'forager', nest = 'a', at = [100, 100] }, { species = 'forager', nest = 'b', at = [104, 100] }]",
    );
    world.run_for(2.0);
    assert_eq!(world.summary().counts["forager.killed"], 2);
}

#[test]
fn ants_caught_on_a_painted_ring_leave_it() {
    for (state, scent) in [("searching", "food"), ("carrying", "home")] {
        let mut lab = Lab::new();
        lab.set("scent.food_half_life", 3600);
        lab.set("scent.home_half_life", 3600);
        lab.set("nest.radius", 20);
        let centre = vec2(130.0, 130.0);
        let ring: Vec<Vec2> =
            (0..90).map(|step| centre + Vec2::from_angle((step as f32 * 4.0).to_radians()) * 90.0).collect();
        for &at in &ring {
            lab.apply(Action::paint(scent, at, 12.0, 500.0));
        }
        let mut caught: Vec<Id> = ring.iter().step_by(3).map(|&at| lab.put("forager", state, at)).collect();
        let is_within =
            |lab: &Lab, id: Id, reach: f32| (lab.entity(id).location().distance(centre) - 90.0).abs() < reach;
        lab.wait(10.0);
        caught.retain(|&id| is_within(&lab, id, 20.0));
        assert!(caught.len() >= 5, "the ring caught only {} {state} ants", caught.len());
        for _ in 0..120 {
            lab.wait(1.0);
            caught.retain(|&id| is_within(&lab, id, 80.0));
        }
        assert_eq!(caught, [], "{state}");
    }
}
