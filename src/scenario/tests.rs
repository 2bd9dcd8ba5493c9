//! Editing a scenario: renames that reach everything, heirs, and timed actions that keep their aim.

use antnest_machine::file::{Edit, Flag, NameTable, NewValue, Place, Renamed, Renaming, WhichList};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::Scenario;
use crate::constants::ConstantValue;
use crate::files::Disk;
use crate::job::finish;
use crate::testing::Marks;
use crate::world::{Action, ActionKind, NestPlan, Plan};
use crate::{Catalogue, Id, World};

const FAMILY: &str = r#"# A parent, an heir, and a stranger that watches them.
base = "empty"
bee.count = 2
drone = { count = 2, patience = 0.3 }
owl.count = 1
nests = [{ set = { "bee.patience" = 0.25 } }]
actions = [{ seconds = 1, do = "set", key = "bee.patience", value = 0.1 }]

[species.bee]
start = 'idle'
side = "wild"
health = "vigour"
constants = { patience = { value = 0.2, range = [0, 9] }, vigour = 3 }
memory = {trips = "number", mood = "text"}
shared.total = "number"
let.is_keen = "trips < 3 or total > 40"
senses.sight = "patience * 100"

# Above idle.
[species.bee.states.idle] # Beside it.
think = ["mood = state_of(id())", "say('idle')"]
can = { name = "fidget", when = "is_keen", do = "total += 1" }
check_conditions = [
    # Above the edge.
    { to = "busy", reason = "go", when = "after(patience) and mood in [('idle'), 'flying']" },
    { to = "busy", reason = "spare", when = "is_in(id(), 'busy') and trips > 0", off = true },
]

[species.bee.states.busy]
first = "flying"
check_conditions = [{ to = "idle", reason = "go", when = "after(patience)", then = "trips += 1" }]

[species.bee.states.flying]
within = "busy"

[species.drone]
extends = "bee"
let.is_keen = "trips < 1"
states.idle.can = [{ name = "fidget", off = true }]
states.idle.check_conditions = [{ to = "busy", reason = "go", when = "after(2 * patience) and 'idle' == mood" }]

[species.owl]
start = "idle"
memory = { seen = "entity", trips = "number" }
states.idle.think = ["seen = look_for('bee', 900).nearest()", "trips += 1"]
states.idle.check_conditions = [{ to = "awake", reason = "go", when = "is_in(seen, 'busy') and is_in(id(), 'idle')" }]
states.awake.check_conditions = [{ to = "idle", reason = "calm", when = "state_of(look_for('wild', 900).oldest()) == 'idle'" }]

[[tests]]
name = "a drone goes out and comes home"
entities = [{ species = "drone", at = [9, 9], state = "idle", memory = { trips = 1 }, lucky = "go" }]
set = { drone.patience = 0.1 }
expect = [{ to = "flying", reason = "go", within = 0.3 }, { to = "idle", reason = "go", within = 1 }, { is_in = "idle" }]

[[tests]]
name = "a bee goes out, and an owl sees it"
entities = [{ species = "bee", at = [9, 9] }, { species = "owl", at = [50, 9] }]
expect = [
    { holds = "trips == 0 and is_keen and patience < vigour and total == 0 and is_in(id(), 'idle')" },
    { enters = "busy", within = 1 },
    { holds = "state_of(id()) == 'flying'" },
    { id = 2, holds = "trips > 0 and is_in(seen, 'busy')" },
]
"#;

fn scenario(text: &str) -> Scenario {
    Scenario::from_toml(text, &Catalogue::builtin()).unwrap()
}

fn state(name: &str) -> Place {
    Place::State(name.to_owned())
}

fn edge(owner: &str, reason: &str) -> Place {
    Place::Item(Some(owner.to_owned()), WhichList::Edges, reason.to_owned())
}

fn rename(place: Place, to: &str) -> Edit {
    Edit::Rename(place, to.to_owned())
}

/// Who takes which edge in each tick. Edges go by their places, which no renaming changes.
fn steps(scenario: &Scenario) -> Vec<Vec<(Id, usize)>> {
    let mut world = scenario.build(1).unwrap();
    let tick = |_| {
        world.process();
        world.fired().iter().map(|fired| (fired.id, fired.transition.index())).collect()
    };
    (0..60).map(tick).collect()
}

fn passes_its_tests(scenario: &Scenario) -> bool {
    let marks = finish(Marks::of(scenario, &Disk));
    marks.passed() == marks.marks.len() && marks.passed() > 0
}

#[test]
fn a_rename_to_any_legal_name_and_back_gives_the_first_text_and_the_same_steps_between() {
    let first = scenario(FAMILY);
    let first_steps = steps(&first);
    assert!(first_steps.concat().len() > 20 && passes_its_tests(&first));
    let words = "after state_of is_in id bee drone owl rival entrant start to reason when states name self x nest say in \
                 random flag number wild é";
    let words = Vec::from_iter(words.split_whitespace());
    let phrases = ["and", "none", "if", "True", "it's", "a \"b\"", "a\\n", "a.b", "(", "a, b", "# no", " 1 "];
    let ability = |name: &str| Place::Item(Some("idle".to_owned()), WhichList::Abilities, name.to_owned());
    let declared = |name: &str| Place::Declared(name.to_owned());
    type PlaceOf<'a> = &'a dyn Fn(&str) -> Place;
    let kinds: [(PlaceOf, &[&str]); 5] = [
        (&state, &["idle", "busy", "flying"]),
        (&|reason| edge("idle", reason), &["go", "spare"]),
        (&|reason| edge("busy", reason), &["go"]),
        (&ability, &["fidget"]),
        (&declared, &["patience", "vigour", "trips", "mood", "total", "is_keen"]),
    ];
    let dice = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    for (place, old) in kinds.iter().flat_map(|(place, names)| names.iter().map(move |name| (place, *name))) {
        for _ in 0..6 {
            let may_be_a_phrase = !matches!(place(old), Place::Declared(_)) && dice.random_bool(0.5);
            let new = if may_be_a_phrase { phrases.choose(dice) } else { words.choose(dice) }.unwrap();
            let renamed =
                first.with_edit("bee", &rename(place(old), new)).unwrap_or_else(|it| panic!("{old}, {new}: {it}"));
            let text = renamed.document.text();
            assert!(text != FAMILY && steps(&renamed) == first_steps && passes_its_tests(&renamed), "{text}");
            let back = renamed.with_edit("bee", &rename(place(new), old)).unwrap();
            assert_eq!(back.document.text(), FAMILY, "{old} to {new}");
        }
    }
}

#[test]
fn a_question_that_may_be_about_either_species_asks_about_both_names() {
    let renamed = scenario(FAMILY).with_edit("bee", &rename(state("idle"), "home")).unwrap();
    let asked = "state_of(look_for('wild', 900).oldest())";
    for kept in [&format!("({asked} == 'idle' or {asked} == 'home')"), "is_in(id(), 'idle')", "say('idle')"] {
        assert!(renamed.document.text().contains(kept), "{kept}");
    }
}

#[test]
fn a_rename_is_refused_if_an_heir_has_the_name_or_the_part_is_a_parent_s() {
    let ghosts = Scenario::builtin("ghosts").unwrap();
    let refusal = |species, edit| ghosts.with_edit(species, &edit).err().unwrap().to_string();
    assert!(refusal("ghost", rename(state("caught"), "shying")).contains("`coward` already has one called `shying`"));
    assert!(refusal("chaser", rename(state("caught"), "eaten")).contains("change it in `ghost`"));
    assert!(refusal("ghost", rename(Place::Declared("goal".into()), "not")).contains("can't be used in an expression"));
    assert!(refusal("chaser", Edit::Delete(state("caught"))).contains("switch it off here"));
}

#[test]
fn an_edit_leaves_a_species_with_only_what_it_changes_and_reaches_those_that_extend_it() {
    let ghosts = Scenario::builtin("ghosts").unwrap();
    let patient = Edit::Set(state("chasing"), NewValue::Flag(Flag::Patient, true));
    let off = Edit::Set(edge("haunting", "time to chase"), NewValue::Flag(Flag::Off, true));
    let edited = ghosts.with_edit("chaser", &Edit::Several(vec![patient, off])).unwrap();
    let expected = "extends = 'ghost'\nlet.corner = 'vec2(700, 60)'\nstates.chasing.patient = true\n\
                    states.haunting.check_conditions = [{ reason = 'time to chase', off = true }]";
    assert_eq!(edited.plan.machines["chaser"].to_table(), expected.parse().unwrap());

    let renamed = edited.with_edit("ghost", &rename(state("chasing"), "hunting")).unwrap();
    assert!(!renamed.document.text().contains("chasing"));
    assert!(renamed.machine("chaser").unwrap().flag(&state("hunting"), Flag::Patient));
}

#[test]
fn every_built_in_machine_is_written_as_it_was_read() {
    let catalogue = Catalogue::builtin();
    let shipped = catalogue.species.iter().filter_map(|species| species.file);
    let others = catalogue.scenarios.iter().chain(&super::LESSONS).chain(&super::LADDER).map(|&(_, text)| text);
    let tables =
        shipped.chain(others).chain([FAMILY]).filter_map(|text| text.parse::<toml::Table>().unwrap().remove("species"));
    for table in tables {
        assert_eq!(toml::Value::from(crate::language::read_machines(&table).unwrap().to_table()), table);
    }
}

#[test]
fn typing_another_name_in_a_declaration_renames_it_and_a_weight_is_written_as_a_number() {
    let line = NameTable::Constants.edit(Some("patience"), "calm = 0.5").unwrap();
    let weight = Edit::Set(edge("idle", "go"), NewValue::Weight("2".to_owned()));
    let edited = scenario(FAMILY).with_edit("bee", &line).unwrap().with_edit("bee", &weight).unwrap();
    for written in ["calm = { value = 0.5, range = [0, 9] }", "after(2 * calm)", "weight = 2 }"] {
        assert!(edited.document.text().contains(written), "{written} is not in {}", edited.document.text());
    }
    assert_eq!(NameTable::Constants.lines(&edited.machine("bee").unwrap())[0].line, "calm = 0.5");
    assert!(edited.catalogue.diagram("bee").unwrap().contains("go #40;weight 2#41;"));
}

#[test]
fn a_state_can_be_given_a_colour() {
    let colour = Edit::Set(state("flying"), NewValue::Colour([1, 2, 3]));
    let edited = scenario(FAMILY).with_edit("bee", &colour).unwrap();
    assert_eq!(
        edited.document.text(),
        FAMILY.replace("within = \"busy\"\n", "within = \"busy\"\ncolour = [1, 2, 3]\n")
    );
}

#[test]
fn an_edit_tells_what_it_renames_and_a_running_world_keeps_its_counts_and_memories() {
    let edits = [
        (rename(state("idle"), "home"), Renamed::State),
        (rename(edge("busy", "go"), "return"), Renamed::Edge(Some("busy".to_owned()))),
        (rename(Place::Declared("trips".into()), "flights"), Renamed::Declared),
        (rename(Place::Declared("total".into()), "sum"), Renamed::Declared),
    ];
    let mut level = scenario(FAMILY);
    let mut world = level.build(1).unwrap();
    world.run_for(2.0);
    let figures = |world: &World| {
        Vec::from_iter(world.census().species.iter().map(|it| (it.fired.clone(), it.ticks_in_state.clone())))
    };
    let before = figures(&world);
    let memories = ["trips", "total"].map(|name| world.recall::<u32>(Id::FIRST, name).unwrap());
    for (edit, what) in edits {
        let renaming = Renaming::by(&edit, "bee", &level.plan.machines);
        assert_eq!(renaming.as_ref().map(|it| (&it.what, &it.heirs[..])), Some((&what, &["drone".to_owned()][..])));
        level = level.with_edit("bee", &edit).unwrap();
        world.apply(&Action(ActionKind::Remodel { species: level.plan.machines.clone(), renaming })).unwrap();
        assert_eq!(figures(&world), before);
    }
    assert!(memories[0] > 0 && memories[1] > 0);
    assert_eq!(["flights", "sum"].map(|name| world.recall::<u32>(Id::FIRST, name).unwrap()), memories);
}

#[test]
fn timed_actions_keep_their_entities_when_a_count_or_the_nests_change() {
    // The ids are: a leaf; each nest's two ants and its spider; and a leaf that is added.
    let level = scenario(
        "base = 'empty'\nant.count = 2\nspider.count = 1\nentities = [{ species = 'leaf', at = [5, 5] }]\n\
         nests = [{ at = [100, 100] }, { at = [400, 100] }]\nactions = [\n\
         { seconds = 0, do = 'add', species = 'leaf', at = [9, 9] },\n{ seconds = 1, do = 'remove', id = 1 },\n\
         { seconds = 1, do = 'remove', id = 3 },\n{ seconds = 1, do = 'remove', id = 7 },\n{ seconds = 1, do = 'remove', id = 8 },\n]",
    );
    let targets = |level: &Scenario| {
        let world = level.build(1).unwrap();
        let target = |id: Id| {
            format!("{} of nest {}", world.species_of(world.get(id).unwrap()), world.get(id).unwrap().body.nest.0)
        };
        let removals = level
            .plan
            .actions
            .iter()
            .filter_map(|it| if let ActionKind::Remove { id } = it.kind { Some(id) } else { None });
        Vec::from_iter(removals.map(target)).join(", ")
    };
    let with_ants = |count: f64| level.with_constant("ant.count", &ConstantValue::Number(count)).unwrap();
    let with_nests =
        |nests: &[NestPlan]| level.with_plan(&Plan { nests: nests.to_vec(), ..level.plan.clone() }).unwrap();
    let all = "leaf of nest 0, ant of nest 0, spider of nest 1, leaf of nest 0";
    assert_eq!(targets(&level), all);
    assert_eq!(targets(&with_ants(5.0)), all);
    assert_eq!(targets(&with_ants(1.0)), "leaf of nest 0, spider of nest 1, leaf of nest 0");
    assert_eq!(targets(&with_nests(&[&level.plan.nests[..], &[NestPlan::default()]].concat())), all);
    assert_eq!(targets(&with_nests(&level.plan.nests[1..])), "leaf of nest 0, spider of nest 0, leaf of nest 0");
}
