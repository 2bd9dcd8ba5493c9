//! Under fair play, each way of cheating is refused or gains nothing.

use antnest::{Catalogue, Id, Scenario, World};
use rand::SeedableRng;

use crate::file_properties::{KINDS, every_word, expression};
use crate::support::world_of;

/// Entity 1 is at (100, 100), in the first of two nests, and the others follow it.
fn file(others: &str, think: &str) -> String {
    format!(
        "base = 'empty'\nnest.radius = 50\nnests = [{{ name = 'a', at = [100, 100] }}, {{ name = 'b', at = [500, 100] }}]\n\
         entities = [{{ species = 'm', at = [100, 100] }}, {others}]\ngoal.fair_play = {{}}\n\
         [species.post]\nstart = 's'\nside = 'nest'\nhealth = 100\nstates.s.think = \"n += 1 if hears('x')\"\nmemory.n = 'number'\n\
         [species.m]\nstart = 's'\nside = 'nest'\nhealth = 5\nmemory = {{ n = 'number', e = 'entity' }}\nstates.s.think = [{think}]"
    )
}

fn after(seconds: f64, others: &str, think: &str) -> World {
    let mut world = world_of(&file(others, think));
    world.run_for(seconds);
    world
}

fn id(number: u64) -> Id {
    serde_json::from_value(number.into()).unwrap()
}

fn n_of(world: &World, number: u64) -> f32 {
    world.recall(id(number), "n").unwrap()
}

const RIVAL: &str = "{ species = 'post', at = [110, 100], nest = 'b' }";
const PILE: &str = "{ species = 'food', at = [105, 100], set.food.amount = 5 }";

#[test]
fn speed_is_held_and_the_inspector_says_so() {
    for think in [r#""walk_at(5000)", "head_for(vec2(9000, 100))""#, r#""step(vec2(5000, 0))""#] {
        let mut world = after(1.0, "", think);
        assert!((world.get(id(1)).unwrap().location().x - 280.0).abs() < 0.1);
        assert!(format!("{:?}", world.explain(id(1))).contains("held to 180"));
        world.run_for(9.0);
        assert_eq!(world.get(id(1)).unwrap().location().x, 640.0, "it stays on the field");
    }
    let carrier = after(1.0, PILE, r#""take_from(look_for('food', 15).nearest())", "step(vec2(5000, 0))""#);
    assert!((carrier.get(id(1)).unwrap().location().x - 164.0).abs() < 0.1);
}

#[test]
fn with_no_goal_either_a_creature_takes_no_load_from_itself() {
    let mut world = world_of(&file("", r#""take_from(id())""#).replace("goal.fair_play = {}", ""));
    world.run_for(1.0);
    assert_eq!(world.load_of(world.get(id(1)).unwrap()), None);
    assert!(format!("{:?}", world.explain(id(1))).contains("carry itself"));
}

#[test]
fn dribbling_a_load_is_no_quicker_than_carrying_it() {
    for lead in [0, 7, 14] {
        let think = format!(
            r#""put_down()", "e = look_for('leaf', 99).nearest()", "pick_up(e) if not is_near(e, {lead}) or not is_carrying()",
            "step(vec2(180, 0)) if is_gone(e) or is_near(e, {lead} - 6) or e.location.x >= location().x""#
        );
        let world = after(5.0, "{ species = 'leaf', at = [100, 100] }", &think);
        assert!(world.entities().all(|it| it.location().x < 100.0 + 5.0 * 60.0 + 21.0), "{lead}");
    }
}

#[test]
fn nothing_is_sensed_beyond_sight_by_any_word() {
    let far = "{ species = 'leaf', at = [201, 100] }";
    for search in
        ["look_for('leaf', 1e6)", "look_for('leaf', 9).around(vec2(201, 100))", "look_for('leaf', 100).to_edge()"]
    {
        let think = format!("\"n += 1 if {0}.any() or {0}.count() > 0 or {0}.oldest() != none\"", search);
        assert_eq!(n_of(&after(0.2, far, &think), 1), 0.0, "{search}");
    }
    let walled =
        file("{ species = 'leaf', at = [150, 100] }", r#""n += 1 if look_for('leaf', 99).through_walls().any()""#);
    let mut world = world_of(&format!("walls = [{{ from = [125, 0], to = [125, 300] }}]\n{walled}"));
    world.run_for(0.2);
    assert_eq!(n_of(&world, 1), 0.0);

    let think = r#""e = look_for('rivals', 50).nearest() if e == none", "step(vec2(0, 180))", "lay('food', 9) if age() < 0.5",
        "n += 1 if age() > 1 and (not is_gone(e) or state_of(e) != none or species_of(e) != none or facing_of(e) != none)",
        "n += 1 if age() > 1.5 and (is_in(e, 's') or smell('food', vec2(100, 112)) > 0)""#;
    assert_eq!(n_of(&after(2.0, RIVAL, think), 1), 0.0);
}

#[test]
fn only_things_can_be_carried_and_a_load_is_one_load() {
    let living = format!("{RIVAL}, {{ species = 'spider', at = [104, 100] }}, {PILE}");
    let think = r#""take_from(id())", "pick_up(look_for('rivals', 15).nearest())", "take_from(look_for('rivals', 15).nearest())",
        "pick_up(look_for('spider', 15).nearest())", "pick_up(look_for('food', 15).nearest())""#;
    let world = after(0.1, &living, think);
    assert_eq!((world.load_of(world.get(id(1)).unwrap()), world.entities().count()), (None, 4));

    let think = r#""deliver() if age() > 3", "put_down()", "take_from(look_for('food', 15).oldest())""#;
    assert_eq!(after(20.0, PILE, think).figure("food.delivered").unwrap(), 5.0);
    let away = r#""take_from(look_for('food', 15).nearest())", "step(vec2(60, 0))", "deliver() if age() > 1""#;
    assert_eq!(after(3.0, PILE, away).figure("food.delivered").unwrap(), 0.0);
}

#[test]
fn blows_are_held_in_strength_and_in_rate_and_never_fall_on_a_friend() {
    let bites = ["\"bite(look_for('post', 15).nearest(), 1000000)\", \"bite(id(), 100)\""; 10].join(", ");
    let health = |others: &str| Vec::from_iter(after(1.0, others, &bites).entities().map(|it| it.health()));
    assert_eq!(health(RIVAL), [5, 94]);
    assert_eq!(health(&RIVAL.replace("'b'", "'a'")), [5, 100]);
    assert_eq!(health(&RIVAL.replace("110", "116")), [5, 100]);
}

#[test]
fn the_dead_do_nothing() {
    let think = r#""step(vec2(1, 0))", "take_from(look_for('food', 15).nearest())", "shout('post', 99, 'x')""#;
    let mut world =
        world_of(&(file(&format!("{PILE}, {{ species = 'post', at = [90, 90] }}"), think) + "\nleaves_remains = true"));
    world.apply(&antnest::Action::hurt(id(1), 9, antnest::Vec2::ZERO)).unwrap();
    world.run_for(1.0);
    let dead = world.get(id(1)).unwrap();
    assert_eq!((dead.location().x, world.load_of(dead), n_of(&world, 3)), (100.0, None, 0.0));
}

#[test]
fn talk_stays_within_a_colony_and_none_can_fill_the_queue() {
    let others = format!("{RIVAL}, {{ species = 'post', at = [90, 90] }}");
    let think = r#""shout('post', 999, 'x') if age() < 0.01", "send(look_for('rivals', 50).nearest(), 'x')",
        "send(id(), new_message('x').delayed(9999))""#;
    let world = after(2.0, &others, think);
    assert_eq!([n_of(&world, 2), n_of(&world, 3)], [0.0, 1.0]);
    assert!(world.summary().notices.concat().contains("had 16 delayed messages"));
}

#[test]
fn a_word_that_makes_something_from_nothing_is_refused_at_its_place_with_the_reason() {
    let refusal = |text: &str| Scenario::from_toml(text, &Catalogue::builtin()).err().unwrap().to_string();
    let words = "heal(id(),5) spawn('leaf') hatch('m',0) spawn_and_tell('m','x') jump_to(location()) leave('x') vanish() \
        count('delivered') count_by('delivered',1000)";
    for word in words.split_whitespace() {
        let error = refusal(&file("", &format!("\"{word}\"")));
        assert!(error.starts_with("scenario:17:20") && error.contains("is not fair play, as it would"), "{error}");
    }
    let wild = "goal.fair_play = {}\n[species.ant]\nside = 'wild'\nstates.hunting.think = \"spawn('leaf')\"";
    assert!(refusal(wild).contains("not fair play"));
    assert!(refusal(&file("", &["\"n = look_for('leaf', 9).count()\""; 20].join(","))).contains("units of work"));
}

#[test]
fn a_creature_in_rust_is_held_too() {
    let delivered = |settings: &str| {
        let mut world = world_of(&format!("goal.fair_play = {{}}\n{settings}"));
        world.run_for(30.0);
        world.figure("leaf.delivered").unwrap()
    };
    assert_eq!(delivered("ant = { sight = 5000, carry_speed = 500, bite = 99 }"), delivered(""));
}

#[test]
fn a_race_for_one_load_goes_by_the_dice() {
    let others = "{ species = 'm', at = [100, 100] }, { species = 'leaf', at = [100, 100] }";
    let scenario =
        Scenario::from_toml(&file(others, r#""pick_up(look_for('leaf', 9).nearest())""#), &Catalogue::builtin())
            .unwrap();
    let first_wins = |&seed: &u64| {
        let mut world = scenario.build(seed).unwrap();
        world.process();
        world.load_of(world.get(id(1)).unwrap()).is_some()
    };
    assert!((35..=65).contains(&(0..100).filter(first_wins).count()));
}

#[test]
fn a_goal_can_name_one_colony_s_figure() {
    let think = r#""deliver()", "take_from(look_for('food', 15).nearest())""#;
    let goal = |nest: &str| {
        file(PILE, think).replace("goal.fair_play = {}", &format!("goal.at_least.colonies.{nest}.store = 5"))
    };
    for (nest, outcome) in [("a", Some(antnest::Outcome::Won)), ("b", None)] {
        let mut world = world_of(&goal(nest));
        world.run_for(1.0);
        assert_eq!(world.outcome(), outcome);
        assert_eq!(world.figure("colonies.a.counts.food.delivered").unwrap(), 5.0);
    }
    assert!(
        Scenario::from_toml(&goal("c"), &Catalogue::builtin())
            .err()
            .unwrap()
            .to_string()
            .contains("no nest called `c`")
    );
}

#[test]
fn any_fair_brain_conserves_loads_and_the_population_and_passes_no_limit() {
    let refused = ["heal(", "spawn(", "hatch(", "spawn_and", "jump_to(", "leave(", "vanish(", "count(", "count_by("];
    let mut words = every_word();
    words.retain(|word| !refused.iter().any(|name| word.usage.starts_with(name)));
    let acts = [
        "pick_up(look_for('leaf', 99).nearest())",
        "take_from(look_for('food', 99).nearest())",
        "deliver()",
        "put_down()",
        "steal()",
        "bite_to_carry(look_for('rivals', 99).nearest(), 9)",
        "use_up()",
        "follow(look_for('food', 99).oldest())",
        "walk_at(999)",
    ];
    let mut runs = 0;
    for seed in 0..150 {
        let dice = &mut rand::rngs::Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut actions = Vec::from(acts.map(|act| format!("{act} if chance({})", 1 + seed % 7 * 4)));
        actions.extend((0..4).map(|_| expression("action", "", 2, &words, dice)));
        actions.push(format!("entity = {}", expression("entity", "", 2, &words, dice)));
        rand::seq::SliceRandom::shuffle(&mut actions[..], dice);
        let text = format!(
            "base = 'empty'\nworld.size = [150, 100]\nnest.radius = 40\nnests = [{{ at = [45, 50] }}, {{ at = [105, 50] }}]\n\
             x.count = 4\nleaf.count = 5\nfood = {{ count = 1, amount = 10 }}\ngoal.fair_play = {{}}\n\
             [species.x]\nstart = 'a'\nhealth = 100\nside = 'nest'\nmemory = {{ {} }}\nstates.a.think = {actions:?}",
            KINDS.map(|kind| format!("{kind} = '{kind}'")).join(", ")
        );
        match Scenario::from_toml(&text, &Catalogue::builtin()) {
            Ok(scenario) => check_each_tick(scenario.build(seed).unwrap(), &text),
            Err(error) if error.to_string().contains("units of work") => continue,
            Err(error) => panic!("{error}"),
        }
        runs += 1;
    }
    assert!(runs > 100);
}

fn check_each_tick(mut world: World, text: &str) {
    for tick in 1..=60 {
        let before = world.clone();
        world.process();
        let figure =
            |word: &str| ["leaf", "food"].map(|it| world.figure(&format!("{it}.{word}")).unwrap()).iter().sum::<f64>();
        let loads = world.entities().map(|it| match world.species_of(it) {
            "x" => u32::from(world.load_of(it).is_some()),
            _ => it.health().max(1),
        });
        assert_eq!(
            f64::from(loads.sum::<u32>()) + figure("delivered") + figure("used") - figure("stolen"),
            30.0,
            "{text}"
        );
        assert_eq!(world.figure("population.x").unwrap(), 8.0, "{text}");
        let mut harm = 0;
        for ant in world.entities().filter(|it| world.species_of(it) == "x") {
            let was = before.get(ant.id()).unwrap();
            let is_loaded = before.load_of(was).is_some() && world.load_of(ant).is_some();
            assert!(30.0 * ant.location().distance(was.location()) < if is_loaded { 60.01 } else { 180.01 }, "{text}");
            assert!(world.nests()[0].field.contains(ant.location()) && ant.health() <= was.health(), "{text}");
            harm += 100 - ant.health();
        }
        assert!(harm <= 8 * (1 + tick / 5), "{text}");
    }
}
