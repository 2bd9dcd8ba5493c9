//! Nested states as an author meets them: in Rust tables, the inspector, diagrams, figures, saves and `Lab`.

use antnest::testing::{Lab, assert_every_edge_is_tested};
use antnest::{Action, Catalogue, Check, Condition, Creature, Id, Me, Scenario, Species, State, Vec2, World};
use serde::{Deserialize, Serialize};

use crate::support::Folder;

/// Does as the test's `cue` says, and writes down what runs.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Cook {
    cue: String,
    diary: Vec<String>,
}

fn write(me: &mut Me<Cook>, what: &str) {
    me.memory.diary.push(format!("{what} {:.1}", me.time_in_state()));
}

fn cued(me: &Me<Cook>, cue: &str) -> Check {
    me.fact(cue, me.memory.cue == cue)
}

static WORK: State<Cook> = State::<Cook>::new("work")
    .first(&CHOP)
    .remembers()
    .entry(|me| write(me, "+work"))
    .check_conditions(&[
        Condition::<Cook>::new(&DOOR, "the bell rings", |me| cued(me, "bell")).then(|me| write(me, "then")),
        Condition::after(&REST, "the shift is over", |_| 3.0),
    ])
    .exit(|me| write(me, "-work"));

static CHOP: State<Cook> = State::<Cook>::new("chop")
    .within(&WORK)
    .entry(|me| write(me, "+chop"))
    .check_conditions(&[Condition::after(&STIR, "it is chopped", |_| 1.0)]);

static STIR: State<Cook> =
    State::<Cook>::new("stir").within(&WORK).entry(|me| write(me, "+stir")).exit(|me| write(me, "-stir"));

static DOOR: State<Cook> = State::<Cook>::new("door")
    .entry(|me| me.memory.cue.clear())
    .check_conditions(&[Condition::back("nobody is there", |me| me.after(0.5))]);

static REST: State<Cook> = State::new("rest").check_conditions(&[Condition::after(&WORK, "I am rested", |_| 1.0)]);

impl Creature for Cook {
    type Constants = ();
    const START: &'static State<Self> = &WORK;
}

fn catalogue() -> Catalogue {
    Catalogue::builtin().with_species(Species::new::<Cook>("cook"))
}

/// At the door, called away after half a second of stirring.
fn interrupted() -> (Lab, Id) {
    let mut lab = Lab::of(&catalogue());
    let cook = lab.place("cook", Vec2::ZERO);
    lab.expect_within(1.1, cook, "stir", "it is chopped");
    lab.wait(14.0 / 30.0);
    lab.memory::<Cook>(cook).cue = "bell".into();
    lab.expect(cook, "door", "the bell rings");
    (lab, cook)
}

#[test]
fn exits_then_and_entries_run_in_order_each_by_its_own_clock() {
    let (mut lab, cook) = interrupted();
    lab.expect_within(0.6, cook, "stir", "nobody is there");
    let diary = lab.memory::<Cook>(cook).diary.join(", ");
    assert_eq!(diary, "+work 0.0, +chop 0.0, +stir 0.0, -stir 0.5, -work 1.5, then 1.5, +work 0.0, +stir 0.0");
    assert_eq!(lab.entity(cook).brain().path(), ["work", "stir"]);
}

#[test]
fn one_test_covers_a_parent_s_edge_and_a_parent_remembers_its_child() {
    let (mut lab, cook) = interrupted();
    lab.expect_within(0.6, cook, "stir", "nobody is there");
    lab.expect_within(3.1, cook, "rest", "the shift is over");
    assert_eq!(lab.world().explain(cook).unwrap().ways_out[0].to, "stir");
    lab.expect_within(1.1, cook, "stir", "I am rested");
    assert_every_edge_is_tested("cook", &[lab]);
}

#[test]
fn a_save_in_the_middle_of_an_interruption_goes_on_the_same() {
    let (lab, cook) = interrupted();
    let folder = Folder::new();
    let mut world = lab.world().clone();
    for seconds in [0.2, 1.0, 2.8, 2.0] {
        world.save(folder.path("a.save")).unwrap();
        let mut loaded = World::load(folder.path("a.save"), &catalogue()).unwrap();
        world.run_for(seconds);
        loaded.run_for(seconds);
        assert_eq!(loaded.checksum(), world.checksum());
    }
    assert_eq!(world.get(cook).unwrap().brain().state(), "stir");
}

#[test]
fn the_inspector_lists_each_level_s_ways_out_and_figures_go_by_innermost_states() {
    let mut world = Scenario::from_toml("base = 'empty'\ncook.count = 1", &catalogue()).unwrap().build(1).unwrap();
    let ways = world.explain(world.entities().next().unwrap().id()).unwrap().ways_out;
    let ways: Vec<_> = ways.iter().map(|way| (way.owner.unwrap(), way.to)).collect();
    assert_eq!(ways, [("work", "door"), ("work", "rest"), ("chop", "stir")]);

    world.run_for(3.5);
    let summary = world.summary();
    assert_eq!(Vec::from_iter(summary.state_share["cook"].keys()), ["chop", "door", "rest", "stir"]);
    assert_eq!(["stir->rest", "chop->rest", "door->chop"].map(|key| summary.transitions["cook"][key]), [1, 0, 0]);
}

#[test]
fn mermaid_draws_a_parent_as_a_box_and_its_edges_once() {
    let expected = "stateDiagram-v2
    state \"work (remembers)\" as work
    state work {
        [*] --> chop
        chop
        stir
    }
    state \"back to where it was\" as B3
    [*] --> work
    work --> door: the bell rings
    work --> rest: the shift is over
    chop --> stir: it is chopped
    door --> B3: nobody is there
    rest --> work: I am rested
";
    assert_eq!(catalogue().diagram("cook").unwrap(), expected);
}

#[test]
fn a_malformed_machine_is_refused_with_its_species_and_states() {
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Muddled;
    static PARENT: State<Muddled> = State::new("parent").first(&STRANGER);
    static STRANGER: State<Muddled> = State::new("stranger");
    impl Creature for Muddled {
        type Constants = ();
        const START: &'static State<Self> = &PARENT;
    }
    let catalogue = Catalogue::builtin().with_species(Species::new::<Muddled>("muddled"));
    for error in [Scenario::open("empty", &catalogue).err().unwrap(), catalogue.diagram("muddled").unwrap_err()] {
        assert!(
            ["muddled.states.parent", "`parent` is `stranger`"].iter().all(|it| error.to_string().contains(it)),
            "{error}"
        );
    }
}

#[test]
fn enter_runs_the_entry_of_the_present_state_and_put_runs_the_first_one_s_once() {
    let mut lab = Lab::of(&catalogue());
    let cook = lab.put("cook", "chop", Vec2::ZERO);
    lab.enter(cook, "chop");
    assert_eq!(lab.memory::<Cook>(cook).diary, ["+work 0.0", "+chop 0.0", "+chop 0.0"]);
}

#[test]
fn a_forced_chance_of_nothing_does_not_hold() {
    let mut lab = Lab::new();
    lab.set("ant.drop_rate", 0);
    lab.force_chance(true);
    let ant = lab.put("ant", "delivering", [320.0, 240.0]);
    lab.expect_stay(ant);
}

#[test]
fn a_spawned_entity_and_a_placed_one_take_the_same_first_step() {
    let mut lab = Lab::new();
    lab.place("player", [50.0, 50.0]);
    lab.apply(Action::steer(Vec2::ZERO, None, true));
    lab.step();
    let spawned = lab.world().entities().last().unwrap().id();
    let placed = lab.place("shot", [50.0, 50.0]);
    let flown = |id| lab.world().explain(id).unwrap().ways_out[2].check.to_string();
    assert_eq!([spawned, placed].map(flown), ["distance flown 0 ≥ 900: no"; 2]);
    assert_eq!(lab.entity(spawned).brain().entered(), lab.entity(placed).brain().entered());
}

#[test]
fn only_the_edge_that_delivers_banks_a_load() {
    let mut lab = Lab::new();
    let ant = lab.put("forager", "carrying", [60.0, 60.0]);
    lab.give(ant, "food");
    lab.enter(ant, "resting");
    assert_eq!(lab.world().load_of(lab.entity(ant)), Some("food"));
}
