//! What `antnest extract --rust` writes. `UPDATE_DOCS=1 cargo test extracted` writes it again.

#[test]
fn an_ant_goes_from_delivering_to_exploring_i_drop_it_in_the_nest() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let ant = lab.place("ant", [380.0, 210.0]);
    lab.enter(ant, "delivering");
    lab.force_chance_of(ant, "I drop it in the nest");
    lab.expect(ant, "exploring", "I drop it in the nest");
}

#[test]
fn an_ant_goes_from_exploring_to_hunting_i_see_an_intruder() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let ant = lab.place("ant", [290.0, 230.0]);
    lab.place("spider", [240.0, 290.0]);
    lab.expect(ant, "hunting", "I see an intruder");
}

#[test]
fn an_ant_goes_from_exploring_to_seeking_i_see_a_leaf() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let ant = lab.place("ant", [490.0, 140.0]);
    lab.place("leaf", [450.0, 170.0]);
    lab.expect(ant, "seeking", "I see a leaf");
}

#[test]
fn an_ant_goes_from_hunting_to_delivering_i_have_the_kill() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let ant = lab.place("ant", [500.0, 160.0]);
    lab.enter(ant, "hunting");
    lab.give(ant, "spider");
    lab.expect(ant, "delivering", "I have the kill");
}

#[test]
fn an_ant_goes_from_hunting_to_exploring_the_spider_is_far_from_the_nest() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let ant = lab.place("ant", [550.0, 320.0]);
    lab.place("spider", [610.0, 330.0]);
    lab.enter(ant, "hunting");
    lab.remember(ant, "target", 2);
    lab.expect(ant, "exploring", "the spider is far from the nest");
}

#[test]
fn an_ant_goes_from_hunting_to_exploring_the_spider_is_gone() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let ant = lab.place("ant", [480.0, 170.0]);
    lab.enter(ant, "hunting");
    lab.expect(ant, "exploring", "the spider is gone");
}

#[test]
fn an_ant_goes_from_seeking_to_delivering_i_have_the_leaf() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let ant = lab.place("ant", [450.0, 170.0]);
    lab.enter(ant, "seeking");
    lab.give(ant, "leaf");
    lab.expect(ant, "delivering", "I have the leaf");
}

#[test]
fn an_ant_goes_from_seeking_to_exploring_the_leaf_is_gone() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let ant = lab.place("ant", [510.0, 150.0]);
    lab.enter(ant, "seeking");
    lab.expect(ant, "exploring", "the leaf is gone");
}

#[test]
fn a_queen_goes_from_laying_to_waiting_the_egg_has_hatched() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let queen = lab.place("queen", [600.0, 420.0]);
    lab.resume(queen, "laying", 1.0);
    lab.expect(queen, "waiting", "the egg has hatched");
}

#[test]
fn a_queen_goes_from_waiting_to_laying_there_is_food_to_spare() {
    use antnest::{Catalogue, Scenario, testing::Lab};

    let ground = "base = \"empty\"\nnests = [\n    {},\n]\n\"nest.food\" = 100\n";
    let mut lab = Lab::on(&Scenario::from_toml(ground, &Catalogue::builtin()).unwrap());
    let queen = lab.place("queen", [600.0, 420.0]);
    lab.expect(queen, "laying", "there is food to spare");
}

#[test]
fn a_sentry_goes_from_attack_to_chase_it_is_out_of_range() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let sentry = lab.place("sentry", [470.0, 310.0]);
    lab.resume(sentry, "attack", 1.0);
    lab.remember(sentry, "last_seen", "{ ago = 0 }");
    lab.expect(sentry, "chase", "it is out of range");
}

#[test]
fn a_sentry_goes_from_attack_to_fleeing_i_am_badly_hurt() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let sentry = lab.place("sentry", [360.0, 290.0]);
    lab.enter(sentry, "attack");
    lab.wound(sentry, 10, [0.0, 0.0], 0.0);
    lab.expect(sentry, "fleeing", "I am badly hurt");
}

#[test]
fn a_sentry_goes_from_attack_to_reload_i_am_out_of_shots() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let sentry = lab.place("sentry", [460.0, 300.0]);
    lab.enter(sentry, "attack");
    lab.remember(sentry, "last_seen", "{ ago = 0 }");
    lab.remember(sentry, "spent", 4);
    lab.expect(sentry, "reload", "I am out of shots");
}

#[test]
fn a_sentry_goes_from_chase_to_attack_it_is_in_range() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let sentry = lab.place("sentry", [360.0, 290.0]);
    lab.place("player", [240.0, 220.0]);
    lab.enter(sentry, "chase");
    lab.remember(sentry, "last_seen", "{ ago = 0 }");
    lab.expect(sentry, "attack", "it is in range");
}

#[test]
fn a_sentry_goes_from_chase_to_investigating_i_have_lost_the_intruder() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let sentry = lab.place("sentry", [420.0, 370.0]);
    lab.resume(sentry, "investigating", 0.0);
    lab.enter(sentry, "chase");
    lab.remember(sentry, "last_seen", "{ ago = 4 }");
    lab.expect(sentry, "investigating", "I have lost the intruder");
}

#[test]
fn a_sentry_goes_from_fleeing_to_dead_no_health_left() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let sentry = lab.place("sentry", [380.0, 340.0]);
    lab.enter(sentry, "fleeing");
    lab.wound(sentry, 0, [0.0, 0.0], 0.0);
    lab.expect(sentry, "dead", "no health left");
}

#[test]
fn a_sentry_goes_from_investigating_to_chase_i_see_an_intruder() {
    use antnest::{Placement, vec2, testing::Lab};

    let mut lab = Lab::new();
    let sentry = lab.add(Placement::of("sentry").at(vec2(370.0, 290.0)).facing(-150.0));
    lab.place("player", [230.0, 220.0]);
    lab.enter(sentry, "investigating");
    lab.expect(sentry, "chase", "I see an intruder");
}

#[test]
fn a_sentry_goes_from_investigating_to_patrolling_it_was_nothing() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let sentry = lab.place("sentry", [420.0, 370.0]);
    lab.enter(sentry, "investigating");
    lab.remember(sentry, "arrived", "{ ago = 5 }");
    lab.expect(sentry, "patrolling", "it was nothing");
}

#[test]
fn a_sentry_goes_from_investigating_to_standing_it_was_nothing() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let sentry = lab.place("sentry", [290.0, 480.0]);
    lab.resume(sentry, "standing", 0.0);
    lab.enter(sentry, "investigating");
    lab.remember(sentry, "arrived", "{ ago = 5 }");
    lab.expect(sentry, "standing", "it was nothing");
}

#[test]
fn a_sentry_goes_from_patrolling_to_investigating_something_is_up() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let sentry = lab.place("sentry", [620.0, 350.0]);
    lab.send(sentry, "help");
    lab.expect(sentry, "investigating", "something is up");
}

#[test]
fn a_sentry_goes_from_patrolling_to_standing_i_am_there() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let sentry = lab.place("sentry", [390.0, 300.0]);
    lab.expect(sentry, "standing", "I am there");
}

#[test]
fn a_sentry_goes_from_reload_to_chase_i_have_reloaded() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let sentry = lab.place("sentry", [460.0, 300.0]);
    lab.resume(sentry, "reload", 2.0);
    lab.remember(sentry, "last_seen", "{ ago = 0 }");
    lab.expect(sentry, "chase", "I have reloaded");
}

#[test]
fn a_sentry_goes_from_standing_to_investigating_something_is_up() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let sentry = lab.place("sentry", [390.0, 300.0]);
    lab.enter(sentry, "standing");
    lab.send(sentry, "noise");
    lab.expect(sentry, "investigating", "something is up");
}

#[test]
fn a_sentry_goes_from_standing_to_patrolling_time_to_move_on() {
    use antnest::{Placement, vec2, testing::Lab};

    let mut lab = Lab::new();
    let sentry = lab.add(Placement::of("sentry").at(vec2(925.0, 555.0)).set("sentry.route", "[[925, 555], [560, 560], [930, 560], [930, 50], [560, 50], [930, 50]]"));
    lab.resume(sentry, "standing", 2.0);
    lab.expect(sentry, "patrolling", "time to move on");
}

#[test]
fn a_soldier_goes_from_attack_to_back_the_intruder_is_far_away() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let soldier = lab.place("soldier", [350.0, 250.0]);
    lab.place("spider", [560.0, 340.0]);
    lab.enter(soldier, "attack");
    lab.remember(soldier, "intruder", 2);
    lab.expect(soldier, "back", "the intruder is far away");
}

#[test]
fn a_soldier_goes_from_attack_to_back_the_intruder_is_gone() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let soldier = lab.place("soldier", [340.0, 370.0]);
    lab.enter(soldier, "attack");
    lab.expect(soldier, "back", "the intruder is gone");
}

#[test]
fn a_soldier_goes_from_attack_to_back_too_far_from_my_post() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let soldier = lab.place("soldier", [360.0, 270.0]);
    lab.place("spider", [470.0, 370.0]);
    lab.enter(soldier, "attack");
    lab.remember(soldier, "post", "[350, 230]");
    lab.expect(soldier, "back", "too far from my post");
}

#[test]
fn a_soldier_goes_from_attack_to_dead_no_health_left() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let soldier = lab.place("soldier", [590.0, 300.0]);
    lab.enter(soldier, "attack");
    lab.wound(soldier, 0, [0.0, 0.0], 0.0);
    lab.expect(soldier, "dead", "no health left");
}

#[test]
fn a_soldier_goes_from_back_to_attack_i_see_an_intruder_and_am_calm() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    lab.set("soldier.calm_down", 0);
    let soldier = lab.place("soldier", [160.0, 140.0]);
    lab.place("spider", [280.0, 140.0]);
    lab.enter(soldier, "back");
    lab.expect(soldier, "attack", "I see an intruder, and am calm");
}

#[test]
fn a_soldier_goes_from_back_to_idle_i_am_at_my_post() {
    use antnest::testing::Lab;

    let mut lab = Lab::new();
    let soldier = lab.place("soldier", [350.0, 370.0]);
    lab.enter(soldier, "back");
    lab.expect(soldier, "idle", "I am at my post");
}

#[test]
fn a_soldier_goes_from_idle_to_attack_i_see_an_intruder() {
    use antnest::{Placement, vec2, testing::Lab};

    let mut lab = Lab::new();
    let soldier = lab.add(Placement::of("soldier").at(vec2(350.0, 380.0)).facing(160.0));
    lab.place("spider", [200.0, 410.0]);
    lab.expect(soldier, "attack", "I see an intruder");
}
