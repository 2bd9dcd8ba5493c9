//! The arena's map, its windfalls and havens, and the senses that its ants have.

use antnest::{Action, Catalogue, Entity, Id, Scenario, Vec2, World, vec2};

use crate::support::{Folder, repository, world_of};

fn piles(world: &World) -> Vec<&Entity> {
    world.entities().filter(|entity| world.species_of(entity) == "food").collect()
}

fn turned(point: Vec2) -> Vec2 {
    vec2(1000.0, 640.0) - point
}

fn id(number: u64) -> Id {
    serde_json::from_value(number.into()).unwrap()
}

/// The arena, with ants that stand still on both sides.
fn still_arena(seed: u64) -> World {
    let still = "{ start = 'still', side = 'nest', health = 5, states.still.patient = true }";
    let text = format!("base = 'arena'\nspecies.entrant = {still}\nspecies.rival = {still}");
    Scenario::from_toml(&text, &Catalogue::builtin()).unwrap().build(seed).unwrap()
}

/// A bare field under the arena's limits. Both sides stand still, and do what `think` says.
fn scene(entities: &[(&str, [u32; 2])], think: [&str; 2]) -> World {
    let entities =
        Vec::from_iter(entities.iter().map(|(species, at)| format!("{{ species = '{species}', at = {at:?} }}")));
    let [own, other] = think.map(|think| {
        format!(
            "start = 's'\nside = 'nest'\nhealth = 5\nmemory = {{ n = 'number', e = 'entity', p = 'point' }}\n\
             states.s.think = [{think}]"
        )
    });
    world_of(&format!(
        "base = 'arena'\nentities = [{}]\n[species.entrant]\n{own}\n[species.rival]\n{other}\n[goal]\nwithin = 60\n\
         fair_play = {{ sight = 50, earshot = 50, haven = 180, blows = 2 }}\n\
         contest = {{ ants = 0, comeback = 1, walls = 0, safe_piles = 0, rich_loads = 0 }}",
        entities.join(", ")
    ))
}

fn n_of(world: &World, number: u64) -> f32 {
    world.recall(id(number), "n").unwrap()
}

#[test]
fn a_map_is_the_same_when_turned_half_round_and_differs_by_seed() {
    let worlds = Vec::from_iter((0..30).map(still_arena));
    for world in &worlds {
        let has_a_twin = |from, to| world.walls().iter().any(|it| (it.from, it.to) == (turned(from), turned(to)));
        assert!(world.walls().len() == 10 && world.walls().iter().all(|wall| has_a_twin(wall.from, wall.to)));
    }
    assert_ne!(worlds[0].walls(), worlds[1].walls());
}

#[test]
fn two_opposite_piles_fall_outside_the_havens_every_fifteen_seconds_and_the_last_two_rot() {
    for seed in 0..3 {
        let mut world = still_arena(seed);
        let mut places = Vec::new();
        for falls in 0..12 {
            let [one, other] = piles(&world)[..] else { panic!("there are two piles") };
            assert_eq!((turned(one.location()), one.health(), other.health()), (other.location(), 28, 28));
            assert!(world.nests().iter().all(|nest| nest.centre.distance(one.location()) > 180.0));
            assert!(!places.contains(&one.location()));
            assert_eq!(world.figure("food.rotted").unwrap(), f64::from(2 * falls));
            places.push(one.location());
            world.run_for(15.0);
        }
    }
}

#[test]
fn a_contest_that_names_no_new_key_has_the_map_of_a_released_save() {
    let saved = World::load(repository().join("tests/saves/contests/arena.save"), &Catalogue::builtin()).unwrap();
    let own = Scenario::from_toml("base = 'arena'\ngoal = { within = 180, contest = {} }", &Catalogue::builtin());
    let lesson = Scenario::from_toml("answers = 'enter-the-arena'", &Catalogue::builtin());
    let places = |world: &World| Vec::from_iter(piles(world).iter().map(|pile| pile.location()));
    for scenario in [own, lesson] {
        let world = scenario.unwrap().build(saved.seed()).unwrap();
        assert_eq!((world.walls(), places(&world)), (saved.walls(), places(&saved)));
        assert_eq!(world.figure("population.entrant").unwrap(), 40.0);
    }
}

#[test]
fn windfalls_that_could_never_end_are_refused() {
    let folder = Folder::new();
    folder.write("a.toml", "base = 'arena'\ngoal.contest.windfalls = { every = 0, loads = 5, lasts = 9 }");
    folder.run("run a.toml").fails_with(2, &["a.toml:2:", "every", "from 1 to 3600"]);
}

#[test]
fn an_ant_in_its_own_haven_bites_and_is_not_bitten() {
    let bite = r#""bite(look_for('rivals', 15).nearest(), 1)""#;
    for (x, healths) in [(300, [5, 4]), (500, [4, 4]), (700, [4, 5])] {
        let mut world = scene(&[("entrant", [x, 320]), ("rival", [x, 330])], [bite; 2]);
        world.process();
        assert_eq!([1, 2].map(|number| world.get(id(number)).unwrap().health()), healths, "at {x}");
    }
    let mut world = scene(&[("entrant", [700, 320]), ("rival", [700, 330])], [bite, ""]);
    world.process();
    assert!(format!("{:?}", world.explain(id(1))).contains("safe at home"));
}

#[test]
fn no_message_carries_beyond_earshot_whether_it_is_shouted_or_sent() {
    for talk in ["shout('friends', 999, 'x')", "send(e, 'x')"] {
        for (x, is_heard) in [(449, true), (451, false)] {
            let think = format!(
                r#""e = look_for('friends', 50).nearest() if age() < 0.02", "{talk} if age() > 0.02", "n += 1 if hears('x')""#
            );
            let mut world = scene(&[("entrant", [400, 320]), ("entrant", [410, 320])], [&think, ""]);
            world.process();
            world.apply(&Action::move_to(id(2), vec2(x as f32, 320.0))).unwrap();
            world.run_for(0.2);
            assert_eq!(n_of(&world, 2) > 0.0, is_heard, "{talk} to {x}");
        }
    }
}

#[test]
fn the_weakest_and_the_centre_are_of_those_in_sight() {
    let think = r#""e = look_for('rivals', 999).weakest()", "p = look_for('rivals', 999).centre()""#;
    let rivals = [[510, 320], [530, 340], [540, 300], [560, 320]].map(|at| ("rival", at));
    let mut world = scene(&[&[("entrant", [500, 320])], &rivals[..]].concat(), [think, ""]);
    for (number, damage) in [(3, 2), (4, 2), (5, 4)] {
        world.apply(&Action::hurt(id(number), damage, Vec2::ZERO)).unwrap();
    }
    world.process();
    assert_eq!(world.recall::<Id>(id(1), "e").unwrap(), id(3));
    assert!(world.recall::<Vec2>(id(1), "p").unwrap().abs_diff_eq(vec2(1580.0 / 3.0, 320.0), 0.01));
}

#[test]
fn a_rival_is_seen_to_carry_from_when_it_takes_a_load_until_it_delivers() {
    let watch = r#""e = look_for('rivals', 50).nearest()",
        "n = look_for('rivals', 50).carrying().count() + (10 if load_of(e) == 'food' else 0) + 100 * rival_store()""#;
    let carry = r#""take_from(look_for('food', 15).nearest()) if age() < 0.02", "deliver() if age() > 0.05""#;
    let mut world = scene(&[("entrant", [850, 320]), ("rival", [860, 320]), ("food", [865, 320])], [watch, carry]);
    let seen = [(); 4].map(|()| {
        world.process();
        n_of(&world, 1)
    });
    assert_eq!(seen, [0.0, 11.0, 11.0, 100.0]);
}

#[test]
fn a_bite_is_ready_just_when_fair_play_would_allow_it() {
    let think = r#""n += 1 if can_bite()", "bite(look_for('rivals', 15).nearest(), 1)""#;
    let mut world = scene(&[("entrant", [500, 320]), ("rival", [510, 320])], [think, ""]);
    world.run_for(1.4);
    assert_eq!((n_of(&world, 1), world.figure("rival.bitten").unwrap()), (3.0, 3.0));
}

#[test]
fn an_ant_that_comes_back_has_the_number_of_the_one_that_died() {
    let ants = [("entrant", [400, 100]), ("entrant", [400, 200]), ("entrant", [400, 300]), ("rival", [600, 300])];
    let mut world = scene(&ants, [r#""n = own_number()""#; 2]);
    world.apply(&Action::hurt(id(2), 5, Vec2::ZERO)).unwrap();
    world.run_for(1.1);
    assert_eq!([1, 3, 4, 5].map(|number| n_of(&world, number)), [0.0, 2.0, 0.0, 1.0]);
}

#[test]
fn the_time_left_runs_down_to_nothing_and_a_memory_may_have_a_new_word_s_name() {
    let mut world = scene(&[("entrant", [500, 320])], [r#""n = time_left()""#, ""]);
    world.run_for(10.0);
    world.process();
    assert_eq!(n_of(&world, 1), 50.0);
    world.run_for(55.0);
    assert_eq!(n_of(&world, 1), 0.0);

    let mut world = world_of(
        "base = 'empty'\nz.count = 1\n[species.z]\nstart = 's'\nmemory = { time_left = 'number', own_number = 'flag' }\n\
         states.s.think = ['time_left = min(time_left(), 7)', 'own_number = own_number() == none']",
    );
    world.process();
    assert!(
        world.recall::<f32>(id(1), "time_left").unwrap() == 7.0 && world.recall::<bool>(id(1), "own_number").unwrap()
    );
}
