//! A test for every edge of every built-in machine.

use antnest::testing::{Lab, assert_every_edge_is_tested};
use antnest::{Action, Catalogue, Id, Message, Placement, vec2};

/// Makes a test of each function, and a last one that fails if they leave out any edge.
macro_rules! edge_tests {
    ($(fn $name:ident($lab:ident $(, $each:pat in $cases:expr)?) $body:block)*) => {
        mod cases {
            use super::*;
            $(pub fn $name() -> Vec<Lab> {
                let mut labs = Vec::new();
                $(for $each in $cases)? {
                    let mut $lab = Lab::new();
                    $body;
                    labs.push($lab);
                }
                labs
            })*
        }

        $(#[test]
        fn $name() {
            assert!(!cases::$name().is_empty());
        })*

        #[test]
        fn every_edge_of_every_built_in_machine_has_a_test() {
            let labs: Vec<Lab> = [$(cases::$name()),*].into_iter().flatten().collect();
for species in Catalogue::builtin().species_names() { assert_every_edge_is_tested(species, &labs); }
        }
    };
}

const NEST: [f32; 2] = [320.0, 240.0];
const OUTSIDE: [f32; 2] = [60.0, 60.0];
const MOVERS: [&str; 3] = ["beetle", "dragonfly", "frog"];

fn pairs<const N: usize>(states: [&'static str; N]) -> impl Iterator<Item = (&'static str, &'static str)> {
    MOVERS.into_iter().flat_map(move |species| states.map(|state| (species, state)))
}

/// A spider that stands still and can't be hurt.
pub fn dummy(lab: &mut Lab, at: [f32; 2]) -> Id {
    lab.add(Placement::of("spider").at(at.into()).invulnerable().set("spider.crawl_speed", 0))
}

fn wall_at(lab: &mut Lab, x: f32) {
    lab.apply(Action::add_wall(vec2(x, -500.0), vec2(x, 900.0), 2.0));
}

fn pen_round(lab: &mut Lab, at: [f32; 2]) {
    let corners = [[-25.0, -25.0], [25.0, -25.0], [25.0, 25.0], [-25.0, 25.0], [-25.0, -25.0]];
    let corners = corners.map(|[x, y]| vec2(at[0] + x, at[1] + y));
    for side in corners.windows(2) {
        lab.apply(Action::add_wall(side[0], side[1], 4.0));
    }
}

edge_tests! {
    fn an_explorer_seeks_a_leaf_in_sight_before_an_intruder(lab) {
        let ant = lab.place("ant", NEST);
        dummy(&mut lab, [330.0, 240.0]);
        lab.place("leaf", [419.0, 240.0]);
        lab.expect(ant, "seeking", "I see a leaf");
    }

    fn an_explorer_hunts_an_intruder_in_the_nest(lab) {
        let ant = lab.place("ant", NEST);
        dummy(&mut lab, [400.0, 240.0]);
        lab.expect(ant, "hunting", "I see an intruder");
    }

    fn a_seeker_delivers_once_it_has_the_leaf(lab) {
        lab.place("leaf", [64.0, 60.0]);
        let ant = lab.put("ant", "seeking", OUTSIDE);
        lab.expect_stay(ant);
        lab.expect(ant, "delivering", "I have the leaf");
    }

    fn an_ant_gives_up_when_its_leaf_vanishes(lab) {
        let leaf = lab.place("leaf", [150.0, 60.0]);
        let ant = lab.put("ant", "seeking", OUTSIDE);
        lab.expect_stay(ant);
        lab.remove(leaf);
        lab.expect(ant, "exploring", "the leaf is gone");
    }

    fn an_ant_gives_up_a_leaf_that_is_walled_in(lab) {
        lab.place("leaf", [150.0, 60.0]);
        let ant = lab.put("ant", "seeking", OUTSIDE);
        pen_round(&mut lab, [150.0, 60.0]);
        lab.expect(ant, "exploring", "I can't get to the leaf");
    }

    fn a_hunter_gives_up_a_spider_that_is_walled_in(lab) {
        dummy(&mut lab, [400.0, 240.0]);
        let ant = lab.put("ant", "hunting", NEST);
        pen_round(&mut lab, [400.0, 240.0]);
        lab.expect(ant, "exploring", "I can't get to the spider");
    }

    fn a_carrier_drops_its_load_in_the_nest_by_chance(lab) {
        let ant = lab.put("ant", "delivering", NEST);
        lab.give(ant, "leaf");
        lab.expect_stay(ant);
        lab.force_chance(true);
        lab.expect(ant, "exploring", "I drop it in the nest");
        assert_eq!(lab.world().summary().counts["leaf.delivered"], 1);
    }

    fn the_ant_whose_bite_kills_carries_the_spider_home(lab) {
        lab.set("spider.health", 1);
        lab.place("spider", [325.0, 240.0]);
        let ant = lab.put("ant", "hunting", NEST);
        lab.force_chance(true);
        lab.step();
        lab.expect(ant, "delivering", "I have the kill");
    }

    fn a_hunter_gives_up_when_the_spider_is_gone(lab) {
        let spider = dummy(&mut lab, [400.0, 240.0]);
        let ant = lab.put("ant", "hunting", NEST);
        lab.remove(spider);
        lab.expect(ant, "exploring", "the spider is gone");
    }

    fn a_hunter_lets_a_spider_go_beyond_three_nest_radii(lab) {
        let spider = dummy(&mut lab, [400.0, 240.0]);
        let ant = lab.put("ant", "hunting", NEST);
        lab.move_to(spider, [620.0, 240.0]);
        lab.expect_stay(ant);
        lab.move_to(spider, [621.0, 240.0]);
        lab.expect(ant, "exploring", "the spider is far from the nest");
    }

    fn a_leaf_withers_at_the_end_of_its_lifespan(lab) {
        lab.set("leaf.lifespan", 2);
        let leaf = lab.place("leaf", OUTSIDE);
        lab.wait(2.0);
        lab.expect(leaf, "withered", "I am old");
        assert!(lab.world().get(leaf).is_none());
    }

    fn a_bitten_spider_runs(lab) {
        let spider = lab.place("spider", OUTSIDE);
        lab.hurt(spider, 1);
        lab.expect(spider, "fleeing", "I am hurt");
        assert_eq!(lab.entity(spider).speed(), 140.0);
    }

    fn a_spider_escapes_two_pixels_past_the_edge(lab, state in ["crawling", "fleeing"]) {
        let spider = lab.put("spider", state, [642.0, 100.0]);
        lab.expect_stay(spider);
        lab.expect(spider, "escaped", "I am across");
    }

    fn death_comes_from_any_state(lab, (species, state) in pairs(["roaming", "fleeing", "chasing", "returning"]).chain([
        ("spider", "crawling"), ("spider", "fleeing"), ("player", "playing"),
        ("soldier", "idle"), ("soldier", "attack"), ("soldier", "back"),
    ])) {
        let victim = lab.put(species, state, OUTSIDE);
        lab.hurt(victim, 25);
        lab.expect(victim, "dead", "no health left");
        lab.expect_stay(victim);
    }

    fn an_idle_soldier_attacks_what_it_sees(lab) {
        let soldier = lab.place("soldier", OUTSIDE);
        dummy(&mut lab, [200.0, 60.0]);
        lab.expect(soldier, "attack", "I see an intruder");
    }

    fn a_soldier_backs_off_when_the_intruder_is_gone(lab) {
        let spider = dummy(&mut lab, [150.0, 60.0]);
        let soldier = lab.put("soldier", "attack", OUTSIDE);
        lab.remove(spider);
        lab.expect(soldier, "back", "the intruder is gone");
    }

    fn a_soldier_backs_off_when_the_intruder_is_far(lab) {
        let spider = dummy(&mut lab, [150.0, 60.0]);
        let soldier = lab.put("soldier", "attack", OUTSIDE);
        lab.move_to(spider, [281.0, 60.0]);
        lab.expect(soldier, "back", "the intruder is far away");
    }

    fn a_soldier_waits_two_seconds_for_one_that_hides(lab) {
        dummy(&mut lab, [150.0, 60.0]);
        let soldier = lab.put("soldier", "attack", OUTSIDE);
        wall_at(&mut lab, 110.0);
        lab.wait(2.0);
        lab.expect(soldier, "back", "the intruder hides");
    }

    fn a_soldier_stops_at_the_end_of_its_leash(lab) {
        dummy(&mut lab, [215.0, 60.0]);
        let soldier = lab.put("soldier", "attack", OUTSIDE);
        lab.expect_within(2.1, soldier, "back", "too far from my post");
    }

    fn a_backing_soldier_attacks_again_only_once_calm(lab) {
        let soldier = lab.put("soldier", "back", OUTSIDE);
        lab.move_to(soldier, [160.0, 60.0]);
        dummy(&mut lab, [220.0, 60.0]);
        lab.wait(2.0);
        lab.expect(soldier, "attack", "I see an intruder, and am calm");
    }

    fn a_backing_soldier_rests_at_its_post(lab) {
        let soldier = lab.put("soldier", "back", OUTSIDE);
        lab.move_to(soldier, [70.0, 60.0]);
        lab.expect_within(0.6, soldier, "idle", "I am at my post");
    }

    fn a_shot_hits_an_enemy_on_its_path(lab) {
        let beetle = lab.place("beetle", [85.0, 60.0]);
        let shot = lab.place("shot", OUTSIDE);
        lab.expect(shot, "hitting", "an enemy is in my way");
        assert_eq!(lab.entity(beetle).health(), 20);
    }

    fn a_shot_stops_at_a_wall(lab) {
        wall_at(&mut lab, 70.0);
        let shot = lab.place("shot", OUTSIDE);
        lab.expect(shot, "spent", "a wall is in my way");
    }

    fn a_shot_that_meets_nothing_is_spent(lab) {
        let shot = lab.place("shot", OUTSIDE);
        lab.expect_within(1.6, shot, "spent", "I have flown far enough");
    }

    fn a_hurt_mover_flees(lab, (species, state) in pairs(["roaming", "chasing", "returning"])) {
        let mover = lab.put(species, state, OUTSIDE);
        lab.hurt(mover, 5);
        lab.expect(mover, "fleeing", "I am hurt");
        assert_eq!(lab.entity(mover).brain().behaviour(), Some("flee"));
    }

    fn a_mover_returns_to_its_round_after_a_fright(lab, species in MOVERS) {
        let mover = lab.place(species, NEST);
        let round = lab.entity(mover).brain().behaviour();
        lab.hurt(mover, 5);
        lab.step();
        lab.expect_within(2.0, mover, "returning", "I feel safe");
        assert!(lab.entity(mover).location().x > 500.0, "it fled from a bite on its left");
        lab.expect_within(5.0, mover, "roaming", "I am back");
        assert_eq!(lab.entity(mover).brain().behaviour(), round);
    }

    fn a_mover_chases_its_prey_until_that_gets_away(lab, (species, state) in pairs(["roaming", "returning"])) {
        lab.set(&format!("{species}.prey"), "player");
        let mover = lab.put(species, state, OUTSIDE);
        let player = lab.place("player", [170.0, 60.0]);
        lab.expect(mover, "chasing", "I see prey");
        lab.wait(2.0);
        assert!(lab.entity(mover).location().distance(lab.entity(player).location()) < 25.0);
        lab.move_to(player, [600.0, 400.0]);
        lab.expect(mover, "returning", "the prey got away");
    }

    fn a_forager_fights_an_intruder_at_its_nest(lab, state in ["searching", "returning"]) {
        dummy(&mut lab, [460.0, 240.0]);
        let ant = lab.put("forager", state, [440.0, 240.0]);
        lab.expect(ant, "fighting", "I must fight");
    }

    fn a_forager_rallies_to_an_alarm_until_it_fades(lab) {
        let ant = lab.place("forager", OUTSIDE);
        lab.apply(Action::paint("alarm", OUTSIDE.into(), 100.0, 4.0));
        lab.expect(ant, "rallying", "I smell alarm");
        lab.expect_within(5.0, ant, "searching", "the alarm has faded");
    }

    fn a_forager_tires_of_an_alarm_with_no_enemy_and_then_heeds_none(lab) {
        lab.set("scent.alarm_half_life", 600);
        lab.apply(Action::paint("alarm", OUTSIDE.into(), 200.0, 40.0));
        let ant = lab.put("forager", "rallying", OUTSIDE);
        lab.expect_within(4.1, ant, "searching", "it is a false alarm");
        lab.expect_stay(ant);
    }

    fn a_rallying_forager_fights_until_the_enemy_is_gone(lab) {
        let spider = dummy(&mut lab, [80.0, 60.0]);
        let ant = lab.put("forager", "rallying", OUTSIDE);
        lab.expect(ant, "fighting", "I see the enemy");
        lab.remove(spider);
        lab.expect_within(0.3, ant, "searching", "the enemy is gone");
    }

    fn a_forager_fetches_food_that_it_sees(lab) {
        let pile = lab.place("food", [100.0, 60.0]);
        let ant = lab.place("forager", OUTSIDE);
        lab.expect(ant, "fetching", "I see food");
        lab.expect_within(1.0, ant, "carrying", "I have food");
        assert_eq!(lab.entity(pile).health(), 499);
    }

    fn a_forager_searches_on_when_its_pile_is_gone(lab) {
        let pile = lab.place("food", [100.0, 60.0]);
        let ant = lab.put("forager", "fetching", OUTSIDE);
        lab.remove(pile);
        lab.expect(ant, "searching", "I lost the food");
    }

    fn a_tired_forager_goes_home(lab) {
        lab.set("forager.stamina", 1);
        let ant = lab.place("forager", OUTSIDE);
        lab.expect_within(1.1, ant, "returning", "I am tired");
    }

    fn a_forager_rests_at_home_and_sets_out_again(lab, state in ["carrying", "returning"]) {
        let ant = lab.put("forager", state, NEST);
        lab.expect(ant, "resting", "I am home");
        lab.expect_within(0.4, ant, "searching", "I am rested");
    }

    fn a_forager_that_gets_nowhere_strays_and_tries_again(lab, (state, reason) in [
        ("carrying", "I try again with my load"), ("returning", "I try again"),
    ]) {
        lab.set("forager.speed", 0);
        let ant = lab.put("forager", state, OUTSIDE);
        if state == "carrying" {
            lab.give(ant, "food");
        }
        lab.expect_within(30.1, ant, "lost", "this trail leads nowhere");
        lab.expect_within(5.1, ant, state, reason);
    }

    fn a_forager_starves_in_any_state(lab, state in [
        "searching", "fetching", "carrying", "returning", "lost", "resting", "rallying", "fighting",
    ]) {
        let ant = lab.place("forager", OUTSIDE);
        lab.step();
        lab.set("forager.starve", 0);
        lab.enter(ant, state);
        lab.expect(ant, "dead", "I starve or grow old");
        assert_eq!(lab.world().summary().counts["forager.starved"], 1);
    }

    fn a_sentry_walks_its_round_and_pauses_at_each_point(lab) {
        let sentry = lab.add(Placement::of("sentry").at(OUTSIDE.into()).set("sentry.route", "[[100, 60], [100, 100]]"));
        lab.expect_within(1.0, sentry, "standing", "I am there");
        lab.expect_within(1.6, sentry, "patrolling", "time to move on");
        assert_eq!(lab.entity(sentry).destination(), vec2(100.0, 100.0));
    }

    fn a_sentry_investigates_a_noise_and_goes_back_to_what_it_was_doing(lab, state in ["patrolling", "standing"]) {
        let sentry = lab.put("sentry", state, OUTSIDE);
        lab.send(sentry, Message::new("noise").at(vec2(130.0, 60.0)));
        lab.expect(sentry, "investigating", "something is up");
        lab.expect_within(5.2, sentry, state, "it was nothing");
        assert!(lab.entity(sentry).location().x > 125.0);
    }

    fn a_sentry_that_sees_an_intruder_calls_for_help_shoots_and_reloads(lab) {
        let sentry = lab.place("sentry", OUTSIDE);
        let spider = dummy(&mut lab, [220.0, 60.0]);
        lab.expect(sentry, "chase", "I see an intruder");
        assert_eq!(lab.expect_message(sentry, "help").entity, Some(spider));
        lab.expect_within(0.2, sentry, "attack", "it is in range");
        lab.expect_within(1.5, sentry, "reload", "I am out of shots");
        lab.expect_within(1.6, sentry, "chase", "I have reloaded");
        assert_eq!(lab.world().summary().counts["shot.spawned"], 4);
    }

    fn a_sentry_chases_an_intruder_that_goes_and_then_gives_up(lab) {
        let sentry = lab.put("sentry", "standing", OUTSIDE);
        let spider = dummy(&mut lab, [160.0, 60.0]);
        lab.wait(0.1);
        lab.remove(spider);
        lab.expect_within(0.4, sentry, "chase", "it is out of range");
        lab.expect_within(3.0, sentry, "standing", "I have lost the intruder");
    }

    fn a_badly_hurt_sentry_flees_heals_and_comes_back(lab) {
        let sentry = lab.put("sentry", "reload", NEST);
        lab.hurt(sentry, 30);
        lab.expect(sentry, "fleeing", "I am badly hurt");
        lab.expect_within(2.1, sentry, "healing", "I have got away");
        lab.hurt(sentry, 1);
        lab.expect(sentry, "fleeing", "I am hit again");
        lab.wait(2.1);
        lab.force_chance(true);
        lab.expect_within(1.1, sentry, "reload", "I am well again");
        assert_eq!(lab.entity(sentry).health(), 40);
    }

    fn a_sentry_dies(lab) {
        let sentry = lab.place("sentry", OUTSIDE);
        lab.hurt(sentry, 40);
        lab.expect(sentry, "dead", "no health left");
    }

    fn the_queen_turns_spare_food_into_a_forager(lab) {
        lab.set("queen.reserve", 0);
        lab.set("queen.cost", 1);
        let queen = lab.place("queen", NEST);
        let ant = lab.place("ant", NEST);
        lab.expect_stay(queen);
        lab.enter(ant, "delivering");
        lab.give(ant, "food");
        lab.force_chance(true);
        lab.step();
        lab.expect(queen, "laying", "there is food to spare");
        lab.expect_within(1.0, queen, "waiting", "the egg has hatched");
        assert_eq!(lab.world().summary().population["forager"], 1);
    }
}
