//! Walls and settings that could leave a built-in machine with no way out.

use antnest::testing::Lab;
use antnest::{Action, Creature, Placement, Species, State, Vec2, World, vec2};
use serde::{Deserialize, Serialize};

use crate::routes::maze;
use crate::support::{run, scenario, world_of};

fn delivered_in(world: &mut World, seconds: f64, load: &str) -> u64 {
    let so_far = |world: &World| world.summary().counts[&format!("{load}.delivered")];
    let before = so_far(world);
    world.run_for(seconds);
    so_far(world) - before
}

#[test]
fn no_ant_freezes_in_a_maze() {
    for seed in 1..3 {
        let settings = ["world.size=[480,480]", "nest.radius=40", "spider.per_second=0"];
        let mut world = scenario("classic", &settings).build(seed as u64).unwrap();
        for wall in maze(9, 9, 480.0 / 9.0, seed) {
            world.apply(&wall.action()).unwrap();
        }
        world.run_for(100.0);
        let places = |world: &World| -> Vec<Vec2> { world.entities().take(20).map(|ant| ant.location()).collect() };
        let before = places(&world);
        assert!(delivered_in(&mut world, 20.0, "leaf") > 5);
        assert!(before.iter().zip(places(&world)).all(|(then, now)| *then != now));
    }
}

#[test]
fn an_ant_ignores_a_leaf_that_it_sees_through_a_fence() {
    let mut lab = Lab::new();
    for post in (0..20).map(|post| vec2(100.0, 100.0) + Vec2::from_angle(post as f32 * 0.314 + 0.157) * 50.0) {
        lab.apply(Action::add_wall(post, post, 10.0));
    }
    lab.place("leaf", [100.0, 100.0]);
    let ant = lab.place("ant", [170.0, 100.0]);
    let check = lab.world().explain(ant).unwrap().ways_out[0].check.to_string();
    assert_eq!(check, "nearest leaf, distance 70 < 100 and a way to it: no");
    lab.expect_stay(ant);
}

#[test]
fn deliveries_go_on_when_the_drop_spots_would_lie_outside_the_nest() {
    for (key, value) in [("nest.radius", 20), ("nest.radius", 5), ("ant.drop_spread", 100)] {
        let mut world = scenario("classic", &[]).build(1).unwrap();
        world.run_for(20.0);
        world.apply(&Action::set(key, value)).unwrap();
        world.run_for(200.0);
        assert!(delivered_in(&mut world, 60.0, "leaf") > 100, "{key} = {value}");
    }
}

#[test]
fn a_soldier_whose_post_is_walled_over_takes_one_beside_the_wall() {
    let mut lab = Lab::new();
    let soldier = lab.put("soldier", "back", [60.0, 60.0]);
    lab.move_to(soldier, [60.0, 95.0]);
    lab.apply(Action::add_wall(vec2(50.0, 63.0), vec2(70.0, 63.0), 10.0));
    lab.expect_within(6.0, soldier, "idle", "I am at my post");
    assert!(lab.entity(soldier).location().distance(vec2(60.0, 60.0)) < 20.0);
}

#[test]
fn a_soldier_that_is_shot_in_the_back_turns_and_attacks() {
    let mut lab = Lab::new();
    lab.place("player", [200.0, 240.0]);
    let soldier = lab.place("soldier", [260.0, 240.0]);
    lab.apply(Action::steer(Vec2::ZERO, Some(vec2(260.0, 240.0)), true));
    lab.expect_within(1.2, soldier, "attack", "I see an intruder");
}

#[test]
fn a_lasting_alarm_does_not_stop_the_harvest() {
    let harvest = |settings| run("colony", settings, 1, 400.0).counts["food.delivered"];
    assert!(2 * harvest(&["scent.alarm_half_life=20"]) > harvest(&[]));
}

#[test]
fn a_mill_round_the_nest_breaks_up() {
    let mut world = world_of(
        "base = 'empty'\nnest.radius = 30\nforager.count = 100\nforager.economy = false\nnests = [{}]\n\
         entities = [{ species = 'food', at = [600, 440], set.food.amount = 5000 }]",
    );
    for spot in (0..63).map(|spot| vec2(320.0, 240.0) + Vec2::from_angle(spot as f32 / 10.0) * 120.0) {
        world.apply(&Action::paint("food", spot, 12.0, 500.0)).unwrap();
    }
    assert!(delivered_in(&mut world, 600.0, "food") >= 2500);
}

#[test]
fn the_player_and_a_fleeing_mover_stop_at_the_field_s_edge() {
    let mut lab = Lab::new();
    let walkers = [lab.place("player", [631.0, 100.0]), lab.place("beetle", [631.0, 300.0])];
    lab.apply(Action::steer(Vec2::X, None, false));
    lab.hurt(walkers[1], 1);
    lab.wait(0.5);
    for _ in 0..10 {
        lab.step();
        assert_eq!(walkers.map(|id| lab.entity(id).location().x), [640.0; 2]);
    }
}

#[test]
fn most_counts_each_field_by_itself() {
    let mut world = scenario("classic", &["world.tiles=[8,1]", "ant.count=0", "leaf.per_second=60", "leaf.most=5"])
        .build(1)
        .unwrap();
    world.run_for(5.0);
    let mut fields = [0; 8];
    let leaves = world.entities().filter(|entity| world.species_of(entity) == "leaf");
    for leaf in leaves {
        fields[leaf.location().x as usize / 640] += 1;
    }
    assert_eq!(fields, [5; 8]);
}

#[test]
fn an_invulnerable_pile_never_empties() {
    let mut lab = Lab::new();
    let pile = lab.add(Placement::of("food").at(vec2(70.0, 60.0)).invulnerable().set("food.amount", 1));
    let ant = lab.put("forager", "fetching", [60.0, 60.0]);
    lab.expect_within(0.2, ant, "carrying", "I have food");
    assert_eq!(lab.entity(pile).health(), 1);
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Misspelt;

static LOOKING: State<Misspelt> =
    State::<Misspelt>::new("looking").think(|me| _ = ["laef", "none", "frog"].map(|it| me.look_for(it, 9.0).any()));

impl Creature for Misspelt {
    type Constants = ();
    const START: &'static State<Self> = &LOOKING;
}

#[test]
fn looking_for_a_name_that_is_no_species_gets_a_notice() {
    let mut lab = Lab::with(Species::new::<Misspelt>("snail"));
    lab.place("snail", [9.0, 9.0]);
    lab.step();
    assert_eq!(
        lab.world().summary().notices,
        ["a `snail` looks in vain: there is no species called `laef`: did you mean `leaf`?"]
    );
}

#[test]
fn what_a_scenario_places_outside_its_field_gets_a_notice_but_an_arrival_does_not() {
    let notices = run("colony", &["world.size=[200,200]"], 1, 0.0).notices;
    assert!(notices.iter().any(|it| it.starts_with("the food at") && it.contains("outside the field")), "{notices:?}");
    assert_eq!(run("classic", &["spider.count=3"], 1, 5.0).notices, [""; 0]);
}

#[test]
fn a_file_with_no_about_does_not_show_its_base_s() {
    let folder = crate::support::Folder::new();
    world_of("base = 'colony'").save(folder.path("a.save")).unwrap();
    assert!(folder.read("a.save").contains(r#""about":"""#));
}
