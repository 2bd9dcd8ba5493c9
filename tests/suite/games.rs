//! A game of one's own: goals, figures, a host's loop, and the level `vault`.

use std::time::Duration;

use antnest::{Action, Catalogue, Creature, Outcome, Scenario, Species, State, World, vec2};

use crate::support::{Folder, Ran, repository, scenario, world_of};

#[test]
fn reaching_the_figures_in_time_wins_and_running_out_of_time_loses() {
    for (leaves, outcome) in [(5, Outcome::Won), (500, Outcome::Lost)] {
        let mut world = world_of(&format!("goal = {{ at_least = {{ 'leaf.delivered' = {leaves} }}, within = 20 }}"));
        world.run_for(30.0);
        let summary = world.summary();
        assert_eq!(summary.outcome, Some(outcome));
        assert_eq!(summary.seconds_to_outcome == Some(20.0), outcome == Outcome::Lost);
    }
}

#[test]
fn a_misspelt_figure_in_a_goal_is_refused() {
    let error = Scenario::from_toml("goal.at_least.leaf.deliverd = 5", &Catalogue::builtin()).err().unwrap();
    assert!(error.to_string().contains("did you mean `delivered`?"), "{error}");
}

#[test]
fn a_goal_written_in_rust_decides_the_game() {
    let catalogue =
        Catalogue::builtin().with_goal("sunset", |world| (world.tick().count() == 9).then_some(Outcome::Lost));
    let mut world = Scenario::from_toml("goal.rule = 'sunset'", &catalogue).unwrap().build(1).unwrap();
    world.run_for(1.0);
    assert_eq!((world.outcome(), world.summary().seconds_to_outcome), (Some(Outcome::Lost), Some(0.3)));
}

#[test]
fn a_sweep_says_who_won_and_when() {
    let folder = Folder::new();
    folder.write("a.toml", "goal = { at_least = { 'leaf.delivered' = 5 } }");
    folder.ok("sweep a.toml --vary ant.count=0,20 --seeds 1 --seconds 20 --out a.csv");
    let table = folder.table("a.csv");
    let column = |name: &str| [1, 2].map(|row| &table[row][table[0].iter().position(|it| it == name).unwrap()]);
    assert_eq!(column("won"), ["0", "1"]);
    assert!(column("seconds_to_outcome")[0] == "20" && column("seconds_to_outcome")[1] != "20");
}

#[test]
fn any_frame_rate_gives_thirty_ticks_a_second() {
    for hertz in [24, 60, 144] {
        let mut world = world_of("");
        let ticks: u32 = (0..10 * hertz).map(|_| world.advance(Duration::from_secs_f64(1.0 / f64::from(hertz)))).sum();
        assert!((299..=300).contains(&ticks) && world.tick().count() == u64::from(ticks), "{ticks} at {hertz} Hz");
    }
}

#[test]
fn a_host_reads_the_ground() {
    let mut world = world_of("walls = [{ from = [0, 0], to = [9, 0] }]");
    world.apply(&Action::paint("food", vec2(100.0, 100.0), 30.0, 5.0)).unwrap();
    let food_at = |x: f32| world.scent_at("food", None, vec2(x, 100.0)).unwrap();
    assert!(food_at(100.0) > 3.0 && food_at(200.0) == 0.0);
    assert_eq!((world.walls()[0].to, world.nests()[0].centre), (vec2(9.0, 0.0), vec2(320.0, 240.0)));
}

antnest::constants! {
    struct Weight {
        /// How heavy it is.
        weight: f32 = 1.0, 0.0..=9.0, Plain;
    }
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Rock<const HAS_WEIGHT: bool>;

impl Creature for Rock<true> {
    type Constants = Weight;
    const START: &'static State<Self> = &State::<Self>::new("lying").think(|me| me.walk_at(me.constants.weight));
}

impl Creature for Rock<false> {
    type Constants = ();
    const START: &'static State<Self> = &State::new("lying");
}

#[test]
fn a_save_opens_with_a_notice_after_a_constant_is_deleted() {
    let folder = Folder::new();
    let before = Catalogue::empty().with_species(Species::new::<Rock<true>>("rock"));
    let toml = "rock.weight = 2\nentities = [{ species = 'rock', set.rock.weight = 3 }]";
    Scenario::from_toml(toml, &before).unwrap().build(1).unwrap().save(folder.path("a.save")).unwrap();
    let after = Catalogue::empty().with_species(Species::new::<Rock<false>>("rock"));
    let summary = World::load(folder.path("a.save"), &after).unwrap().summary();
    assert!(summary.population["rock"] == 1 && summary.notices[0].contains("`rock.weight`"));
}

#[test]
fn a_mistake_in_the_constants_macro_is_named() {
    let folder = Folder::new();
    let declare = std::fs::read_to_string(repository().join("src/constants/declare.rs")).unwrap();
    for (constant, message) in [
        ("shy: bool = true;", "the constant `shy` needs a `///` comment"),
        ("/** Shy. */ pub shy: bool = true;", "remove `pub` from the constant `shy`"),
        ("/** Fast. */ speed: f32 = 1.0, 0.0..=9.0;", "write the constant `speed` as"),
    ] {
        folder.write("a.rs", format!("{declare}\nconstants! {{ struct Mine {{ {constant} }} }}"));
        Ran::of(folder.command("rustc").args(["--edition=2024", "--crate-type=lib", "a.rs"])).fails_with(1, &[message]);
    }
}

/// Plays `vault`. Each move is a way to walk and how many ticks to keep it up. With no ticks, it is a call.
fn play(moves: &[([f32; 2], u32)]) -> World {
    let mut world = scenario("vault", &[]).build(1).unwrap();
    let player = world.entities().next().unwrap().id();
    for &(way, ticks) in moves {
        let action = if ticks == 0 { Action::send(player, "call") } else { Action::steer(way.into(), None, false) };
        world.apply(&action).unwrap();
        for _ in 0..ticks {
            world.process();
        }
    }
    world
}

const UP: [f32; 2] = [0.0, -1.0];
const DOWN: [f32; 2] = [0.0, 1.0];
const LEFT: [f32; 2] = [-1.0, 0.0];
const RIGHT: [f32; 2] = [1.0, 0.0];
const STILL: [f32; 2] = [0.0, 0.0];

#[test]
fn the_vault_is_won_unseen_by_luring_the_sentry_from_the_door() {
    let lure = [(STILL, 165), (UP, 42), (RIGHT, 57), (STILL, 0)];
    let round_the_cover = [(LEFT, 42), (DOWN, 66), (RIGHT, 51), (UP, 21), (RIGHT, 32)];
    let through_the_hall = [(DOWN, 37), (RIGHT, 20), (STILL, 165), (RIGHT, 64), (UP, 62)];
    let summary = play(&[&lure[..], &round_the_cover, &through_the_hall].concat()).summary();
    assert_eq!((summary.outcome, summary.counts["sentry.alarms"]), (Some(Outcome::Won), 0));
    assert!(summary.score > Some(1000.0) && summary.transitions["sentry"]["standing->investigating"] > 0);
}

#[test]
fn a_walk_round_the_edge_of_the_vault_or_straight_at_its_door_fails() {
    let north = [(UP, 70), (RIGHT, 215), (DOWN, 130), (LEFT, 150), (UP, 60)];
    let south = [(DOWN, 70), (RIGHT, 215), (UP, 130), (LEFT, 150), (DOWN, 60)];
    let door = [(DOWN, 22), (RIGHT, 50), (UP, 22), (RIGHT, 60), (STILL, 30)];
    for moves in [north, south, door] {
        assert_eq!(play(&moves).outcome(), Some(Outcome::Lost), "{moves:?}");
    }
}
