//! The soldier, its shots, the player, and the scenarios that show them.

use antnest::testing::Lab;
use antnest::{Action, Id, Outcome, Placement, Side, Species, Vec2, vec2};

use crate::support::{Folder, every_scenario, run, scenario};
use crate::transitions::dummy;

const POST: Vec2 = vec2(200.0, 240.0);

fn at_angle(degrees: f32, distance: f32) -> [f32; 2] {
    (POST + Vec2::from_angle(degrees.to_radians()) * distance).into()
}

fn sees(lab: &Lab, soldier: Id) -> bool {
    lab.world().explain(soldier).unwrap().next().is_some()
}

#[test]
fn both_edges_of_the_cone_and_its_end_are_sharp() {
    for (degrees, distance, seen) in [
        (44.9, 100.0, true),
        (45.1, 100.0, false),
        (-44.9, 100.0, true),
        (-45.1, 100.0, false),
        (0.0, 159.9, true),
        (0.0, 160.0, false),
        (180.0, 20.0, false),
    ] {
        let mut lab = Lab::new();
        let soldier = lab.place("soldier", POST);
        dummy(&mut lab, at_angle(degrees, distance));
        assert_eq!(sees(&lab, soldier), seen, "at {degrees}° and {distance}");
    }
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Mite;

impl antnest::Creature for Mite {
    type Constants = ();
    const START: &'static antnest::State<Self> = &antnest::State::new("still");

    fn health(_: &()) -> u32 {
        1
    }
}

#[test]
fn a_small_intruder_between_two_rays_is_seen() {
    let mut lab = Lab::with(Species::new::<Mite>("mite").side(Side::Intruder).radius(1));
    let soldier = lab.place("soldier", POST);
    lab.place("mite", at_angle(90.0 / 40.0 / 2.0, 150.0));
    lab.expect(soldier, "attack", "I see an intruder");
}

#[test]
fn a_wall_blocks_sight_and_the_explanation_says_so() {
    let mut lab = Lab::new();
    let soldier = lab.place("soldier", POST);
    dummy(&mut lab, at_angle(0.0, 100.0));
    lab.apply(Action::add_wall(vec2(250.0, 230.0), vec2(250.0, 250.0), 1.0));
    let why = lab.world().explain(soldier).unwrap().ways_out[1].check.to_string();
    assert_eq!(why, "nearest intruder, distance 100 < 160 and angle 0 ≤ 45 and no wall between: no");
    lab.apply(Action::erase(vec2(250.0, 240.0), 5.0));
    assert!(sees(&lab, soldier));
}

#[test]
fn it_turns_six_degrees_a_tick_and_walks_without_overshoot() {
    let mut lab = Lab::new();
    let soldier = lab.place("soldier", POST);
    let spider = dummy(&mut lab, at_angle(40.0, 121.0));
    for expected in [6.0, 12.0, 18.0, 24.0, 30.0, 36.0, 40.0, 40.0] {
        lab.step();
        assert!((lab.entity(soldier).facing().to_angle().to_degrees() - expected).abs() < 0.01);
    }
    lab.wait(2.0);
    assert!((lab.entity(soldier).location().distance(lab.entity(spider).location()) - 110.0).abs() < 0.01);

    lab.set("soldier.at_post", 0);
    lab.remove(spider);
    lab.expect(soldier, "back", "the intruder is gone");
    lab.wait(0.3);
    assert!(
        (lab.entity(soldier).facing().to_angle().to_degrees() - 40.0).abs() < 0.01,
        "it backs away, facing as it was"
    );
    lab.wait(2.0);
    assert_eq!((lab.entity(soldier).location(), lab.entity(soldier).facing()), (POST, Vec2::X));
}

#[test]
fn it_spits_every_ninth_tick() {
    let mut lab = Lab::new();
    lab.place("soldier", POST);
    dummy(&mut lab, at_angle(0.0, 100.0));
    for tick in 0..40 {
        lab.step();
        assert_eq!(lab.world().summary().counts["shot.spawned"], 1 + tick / 9);
    }
}

#[test]
fn the_fastest_shot_stops_at_the_thinnest_wall_and_passes_its_own_side() {
    for (walled, health) in [(true, 25), (false, 20)] {
        let mut lab = Lab::new();
        lab.set("shot.speed", 30_000);
        if walled {
            lab.apply(Action::add_wall(vec2(300.0, 0.0), vec2(300.0, 480.0), 0.5));
        }
        let friend = lab.place("soldier", [250.0, 240.0]);
        let enemy = lab.place("player", [500.0, 240.0]);
        lab.add(Placement::of("shot").at(POST).side(Side::Nest));
        lab.wait(0.2);
        assert_eq!((lab.entity(friend).health(), lab.entity(enemy).health()), (25, health));
    }
}

#[test]
fn the_player_is_no_faster_on_a_diagonal_stops_at_walls_and_can_t_act_when_dead() {
    let mut lab = Lab::new();
    let player = lab.place("player", POST);
    lab.apply(Action::steer(Vec2::ONE, Some(vec2(0.0, 240.0)), false));
    lab.wait(1.0);
    assert!((lab.entity(player).location().distance(POST) - 120.0).abs() < 0.1 && lab.entity(player).facing().x < 0.0);

    lab.apply(Action::add_wall(vec2(350.0, 0.0), vec2(350.0, 480.0), 2.0));
    lab.apply(Action::steer(Vec2::X, None, false));
    lab.wait(2.0);
    let stopped = lab.entity(player).location();
    assert!((338.0..340.0).contains(&stopped.x), "{stopped}");

    lab.hurt(player, 25);
    lab.apply(Action::steer(-Vec2::X, None, true));
    lab.wait(1.0);
    assert_eq!((lab.entity(player).location(), lab.world().outcome()), (stopped, Some(Outcome::Lost)));
    assert!(!lab.world().summary().counts.contains_key("shot.spawned"));
}

#[test]
fn guard_is_won_by_reaching_the_store_or_by_being_rid_of_the_soldiers() {
    let start = scenario("guard", &[]).build(1).unwrap();
    let ids = |species: &str| {
        start.entities().filter(|it| start.species_of(it) == species).map(|it| it.id()).collect::<Vec<_>>()
    };
    let ways = [
        vec![Action::move_to(ids("player")[0], vec2(800.0, 300.0))],
        ids("soldier").into_iter().map(Action::remove).collect(),
    ];
    for actions in ways {
        let mut world = start.clone();
        world.run_for(1.0);
        assert_eq!(world.outcome(), None);
        for action in &actions {
            world.apply(action).unwrap();
        }
        world.process();
        assert_eq!(world.outcome(), Some(Outcome::Won));
    }
}

#[test]
fn the_twitchy_guard_flaps_until_it_may_calm_down() {
    let folder = Folder::new();
    let transitions = |json: &serde_json::Value| {
        json["transitions"]["soldier"].as_object().unwrap().values().map(|n| n.as_u64().unwrap()).sum::<u64>()
    };
    let twitchy = folder.json("run twitchy-guard --seconds 10");
    let calm = folder.json("run twitchy-guard --seconds 10 --set soldier.calm_down=2");
    assert!(transitions(&twitchy) > 50 && transitions(&calm) < 15);
    assert_eq!(twitchy["flapping"][0]["species"], "soldier");
    assert_eq!(
        twitchy["flapping"][0]["reasons"],
        serde_json::json!(["too far from my post", "I see an intruder, and am calm"])
    );
    assert_eq!(calm["flapping"], serde_json::json!([]));
    assert!(folder.ok("run twitchy-guard --seconds 10").contains("flapping: soldier 1"));
}

#[test]
fn flapping_starts_at_the_twentieth_transition_within_a_second() {
    let mut world = scenario("twitchy-guard", &[]).build(1).unwrap();
    let mut flips = 0;
    while flips < 25 {
        world.process();
        flips += world.transitions().filter(|it| it.species == "soldier" && it.from != "idle").count();
        assert_eq!(world.summary().flapping.is_empty(), flips < 20);
    }
}

#[test]
fn nothing_flaps_in_any_other_scenario() {
    for (name, scenario) in every_scenario() {
        let mut world = scenario.build(1).unwrap();
        world.run_for(45.0);
        assert_eq!(world.summary().flapping.is_empty(), name != "twitchy-guard", "{name}");
        assert_eq!(world.summary().notices, [""; 0], "{name}");
    }
}

#[test]
fn the_garden_shows_everything() {
    for seed in 1..=3 {
        let summary = run("garden", &[], seed, 300.0);
        assert!(
            ["idle->attack", "attack->back", "back->idle"].iter().all(|&edge| summary.transitions["soldier"][edge] > 0)
        );
        assert!(["beetle", "dragonfly", "frog"].iter().all(|&species| summary.population[species] > 0));
        assert!(summary.counts["leaf.delivered"] > 0);
    }
}
