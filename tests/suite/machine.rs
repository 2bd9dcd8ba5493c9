//! The state machine, the referee, and the testing tools themselves.

use antnest::testing::{Lab, assert_every_edge_is_tested};
use antnest::{Ability, Catalogue, Condition, Creature, Id, Me, Placement, Scenario, Species, State, Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::support::Folder;

/// Writes down each part of its machine as that runs. Every condition always holds.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Diarist(Vec<String>);

fn write(me: &mut Me<Diarist>, line: &str) {
    me.memory.0.push(line.to_owned());
}

static FIRST: State<Diarist> = State::<Diarist>::new("first")
    .entry(|me| write(me, "first entry"))
    .think(|me| write(me, "first think"))
    .check_conditions(&[
        Condition::new(&SECOND, "listed first", |_| true.into()),
        Condition::new(&FIRST, "listed second", |_| true.into()),
    ])
    .exit(|me| write(me, "first exit"));

static SECOND: State<Diarist> = State::<Diarist>::new("=second, \"quoted\"")
    .entry(|me| write(me, "second entry"))
    .think(|me| write(me, "second think"))
    .can(&[Ability::new("write", |_| true.into(), |me| write(me, "second ability"))])
    .check_conditions(&[Condition::new(&FIRST, "a: b --> c; <d>\n%%", |_| true.into())]);

impl Creature for Diarist {
    type Constants = ();
    const START: &'static State<Self> = &FIRST;

    fn born(me: &mut Me<Self>) {
        write(me, "born");
    }
}

fn diarist() -> Species {
    Species::new::<Diarist>("diarist")
}

#[test]
fn the_first_entry_runs_at_spawn() {
    let mut lab = Lab::with(diarist());
    let id = lab.place("diarist", Vec2::ZERO);
    assert_eq!(lab.memory::<Diarist>(id).0, ["born", "first entry"]);
}

#[test]
fn a_tick_takes_only_the_first_way_out_then_runs_exit_entry_and_think() {
    let mut lab = Lab::with(diarist());
    let id = lab.place("diarist", Vec2::ZERO);
    lab.expect(id, "=second, \"quoted\"", "listed first");
    assert_eq!(lab.memory::<Diarist>(id).0[2..], ["first exit", "second entry", "second think", "second ability"]);
}

#[test]
fn no_entry_runs_on_load() {
    let catalogue = Catalogue::builtin().with_species(diarist());
    let folder = Folder::new();
    let world = Scenario::from_toml("base = 'empty'\ndiarist.count = 1", &catalogue).unwrap().build(1).unwrap();
    world.save(folder.path("a.save")).unwrap();
    let loaded = antnest::World::load(folder.path("a.save"), &catalogue).unwrap();
    assert_eq!(loaded.entities().next().unwrap().brain().memory::<Diarist>().unwrap().0, ["born", "first entry"]);
    folder.run("run a.save").fails_with(2, &["a.save", "species `diarist`", "does not know"]);
}

#[test]
fn odd_names_stay_text_in_mermaid() {
    let diagram = Catalogue::builtin().with_species(diarist()).diagram("diarist").unwrap();
    assert!(diagram.contains("    state \"#61;second, #34;quoted#34;\" as S1\n"), "{diagram}");
    assert!(diagram.ends_with("    S1 --> first: a#58; b --#62; c#59; #60;d#62;#10;#37;#37;\n"), "{diagram}");
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Wordy;

static CLASSDEF: State<Wordy> =
    State::new("classdef").check_conditions(&[Condition::after(&ACCTITLE, "a new Direction", |_| 1.0)]);
static ACCTITLE: State<Wordy> = State::new("acctitle").check_conditions(&[Condition::after(&ACCDESCR, "on", |_| 1.0)]);
static ACCDESCR: State<Wordy> = State::new("accdescr").check_conditions(&[Condition::after(&DIAGRAM, "on", |_| 1.0)]);
static DIAGRAM: State<Wordy> = State::new("statediagram");

impl Creature for Wordy {
    type Constants = ();
    const START: &'static State<Self> = &CLASSDEF;
}

#[test]
fn mermaid_s_own_words_are_kept_out_of_ids_and_reasons() {
    let diagram = Catalogue::builtin().with_species(Species::new::<Wordy>("wordy")).diagram("wordy").unwrap();
    assert!(diagram.ends_with("S0 --> S1: a new #68;irection\n    S1 --> S2: on\n    S2 --> S3: on\n"), "{diagram}");
}

#[test]
fn the_oldest_ant_wins_a_contested_leaf() {
    let mut lab = Lab::new();
    lab.place("leaf", [100.0, 100.0]);
    let older = lab.put("ant", "seeking", [104.0, 100.0]);
    let closer = lab.put("ant", "seeking", [100.0, 100.0]);
    lab.step();
    let load = |id: Id| lab.world().load_of(lab.entity(id));
    assert_eq!((load(older), load(closer)), (Some("leaf"), None));
    lab.expect(closer, "exploring", "the leaf is gone");
}

#[test]
fn a_spider_killed_as_it_escapes_is_counted_once_as_killed() {
    let mut lab = Lab::new();
    lab.set("spider.health", 1);
    lab.set("nest.radius", 400);
    let spider = lab.place("spider", [643.0, 240.0]);
    lab.put("ant", "hunting", [640.0, 240.0]);
    lab.force_chance(true);
    lab.expect(spider, "escaped", "I am across");
    let counts = lab.world().summary().counts;
    assert_eq!((counts["spider.killed"], counts["spider.escaped"]), (1, 0));
}

#[test]
fn oldest_and_nearest_pick_different_leaves_and_intruders() {
    for (picks, species, state, expected) in [
        ("oldest", "leaf", "seeking", 0),
        ("nearest", "leaf", "seeking", 1),
        ("oldest", "spider", "hunting", 0),
        ("nearest", "spider", "hunting", 1),
    ] {
        let mut lab = Lab::new();
        lab.set("ant.picks", picks);
        let places = [vec2(400.0, 240.0), vec2(290.0, 240.0)];
        for &at in &places {
            lab.place(species, at);
        }
        let ant = lab.put("ant", state, [320.0, 240.0]);
        lab.step();
        assert_eq!(lab.entity(ant).destination(), places[expected], "{picks} {species}");
    }
}

#[test]
fn get_close_entity_gives_the_oldest_strictly_within_range_and_ids_are_not_reused() {
    let mut world = Scenario::builtin("empty").unwrap().build(1).unwrap();
    let [edge, far, near] =
        [50.0, 40.0, 5.0].map(|x| world.add_entity(&Placement::of("leaf").at(vec2(x, 0.0))).unwrap());
    let closest = |world: &antnest::World| world.get_close_entity("leaf", Vec2::ZERO, 50.0).map(|it| it.id());
    assert_eq!(closest(&world), Some(far));
    assert!(world.remove_entity(far).is_some() && world.remove_entity(far).is_none() && world.get(far).is_none());
    assert_eq!(closest(&world), Some(near));
    assert!(edge < near && near < world.add_entity(&Placement::of("leaf")).unwrap());
}

#[test]
#[should_panic(expected = "but ant 1 stayed in `exploring`. Its conditions, in order:\n  \
    to `seeking` (I see a leaf): nearest leaf, distance 112 < 100: no\n  \
    to `hunting` (I see an intruder): a spider in the nest: no")]
fn a_failing_test_prints_every_condition_with_its_value_and_limit() {
    let mut lab = Lab::new();
    let ant = lab.place("ant", [100.0, 100.0]);
    lab.place("leaf", [212.0, 100.0]);
    lab.expect(ant, "seeking", "I see a leaf");
}

#[test]
#[should_panic(expected = "these edges of `leaf` have no test:\n  lying -> withered (I am old)")]
fn an_edge_with_no_test_is_reported() {
    assert_every_edge_is_tested("leaf", &[Lab::new()]);
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Careless;

static BLUNDERING: State<Careless> =
    State::<Careless>::new("blundering").entry(|me| me.spawn("careless")).think(|me| {
        me.head_for(Vec2::NAN);
        me.spawn("unicorn");
        me.swap_behaviour("moonwalk");
    });

impl Creature for Careless {
    type Constants = ();
    const START: &'static State<Self> = &BLUNDERING;
}

#[test]
fn a_creature_s_mistakes_are_told_and_the_world_carries_on() {
    let mut lab = Lab::with(Species::new::<Careless>("careless"));
    let id = lab.place("careless", [9.0, 9.0]);
    lab.step();
    let notices = lab.world().summary().notices.join("\n");
    for word in ["NaN", "`unicorn`", "with_behaviour", "without end"] {
        assert!(notices.contains(word), "{notices}");
    }
    assert_eq!(lab.entity(id).location(), vec2(9.0, 9.0));
}

#[test]
fn a_badly_made_catalogue_is_refused_by_name() {
    for (species, words) in [
        (Species::new::<Careless>("Two Words"), "can't be part of a key"),
        (Species::new::<Careless>("patrol"), "is taken"),
        (Species::new::<Careless>("careless").brings(&["shott"]), "did you mean `shot`?"),
        (Species::new::<Careless>("careless").with_default("count", -1), "is negative"),
    ] {
        let error = Scenario::open("empty", &Catalogue::builtin().with_species(species)).err().unwrap();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn an_entity_that_only_waits_still_heeds_a_changed_constant() {
    let mut lab = Lab::new();
    let leaf = lab.place("leaf", [9.0, 9.0]);
    lab.wait(5.0);
    lab.set("leaf.lifespan", 5);
    lab.expect(leaf, "withered", "I am old");
}
