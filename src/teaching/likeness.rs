//! Telling whether two brains are the same, apart from comments and layout.
//!
//! An answer's `task_stamp` stores some of this, so all that is hashed is JSON, which no release writes differently.

use std::collections::BTreeSet;

use antnest_machine::error::PathStep;
use antnest_machine::file::MachineFile;
use serde_json::{Value as Json, json};
use toml::{Table, Value};
use xxhash_rust::xxh3::xxh3_128;

use crate::Scenario;
use crate::language::read_machine;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Likeness(u128);

impl Likeness {
    /// That of some species' machines and constants. One in Rust has only the constants.
    pub fn of_brains(level: &Scenario, species: &[String]) -> Self {
        let machines = species.iter().filter_map(|name| level.machine(name).ok());
        let constants =
            level.catalogue.constants.iter().filter(|it| species.iter().any(|of| of == it.section_and_name().0));
        let values = BTreeSet::from_iter(constants.map(|it| format!("{} {}", it.key, level.value(&it.key))));
        Self::of(json!([Vec::from_iter(machines.map(|machine| facts_of(&machine))), values]))
    }

    /// That of all that an answer's own file says of some species, and of its tests if those are asked for.
    pub fn as_written(answer: &Table, species: &[String], with_tests: bool) -> Self {
        let machines = species.iter().filter_map(|name| read_machine(answer.get("species")?.get(name)?).ok());
        let facts = machines.map(|machine| (facts_of(&machine), machine.to_table().remove("constants")));
        let settings = answer.iter().filter(|(key, _)| species.iter().any(|name| key.split('.').next() == Some(name)));
        let tests = answer.get("tests").and_then(Value::as_array).filter(|_| with_tests).map_or(&[][..], Vec::as_slice);
        Self::of(json!([Vec::from_iter(facts), Vec::from_iter(settings)])).with_tests(tests)
    }

    pub fn with_tests(self, tests: &[Value]) -> Self {
        Self::of(json!([self.0.to_string(), BTreeSet::from_iter(tests.iter().map(facts_of_a_test))]))
    }

    pub fn in_short(self) -> u32 {
        self.0 as u32 | 1
    }

    fn of(facts: Json) -> Self {
        Self(xxh3_128(facts.to_string().as_bytes()))
    }
}

/// All that bears on what a machine does, in no order but that of its own lists. Notes, colours and places do not.
fn facts_of(machine: &MachineFile) -> BTreeSet<String> {
    let mut facts = BTreeSet::from([format!("start {}", json!(machine.start))]);
    facts.extend(
        machine
            .expressions()
            .into_iter()
            .map(|(path, text)| format!("{} {}", String::from_iter(path.0.iter().map(step_of)), squeezed(&text))),
    );
    facts.extend(machine.memory.iter().map(|(name, kind)| format!("memory {name} {kind}")));
    facts.extend(machine.shared.iter().map(|(name, kind)| format!("shared {name} {kind}")));
    facts.extend(
        machine.extras.get(&Default::default(), "scents").map(|scents| format!("scents {}", json!(scents.value))),
    );
    for (name, state) in &machine.states {
        let flags = [state.remembers, state.is_final, state.patient, state.off].map(Option::unwrap_or_default);
        let abilities = Vec::from_iter(state.can.iter().map(|it| (&it.name, it.off.unwrap_or_default())));
        let all = (&state.within, &state.first, flags, state.at_most, &state.defers[..], abilities);
        facts.insert(format!("state {name} {}", json!(all)));
    }
    for owner in machine.owners() {
        let edges = machine.edges(owner).iter().map(|it| (&it.reason, &it.to, it.off.unwrap_or_default()));
        facts.insert(format!("edges {}", json!([owner, Vec::from_iter(edges)])));
    }
    facts
}

fn step_of(step: &PathStep) -> String {
    match step {
        PathStep::Key(name) | PathStep::Named(_, name) => format!("/{name}"),
        PathStep::Item(place) => format!("/{place}"),
        PathStep::AnyOf(names) => format!("/{}", names.join(",")),
    }
}

/// A test's scene and what it expects, without what it is worth or what it says when it fails.
pub(super) fn facts_of_a_test(test: &Value) -> String {
    let keys =
        test.as_table().into_iter().flatten().filter(|(key, _)| !["points", "otherwise"].contains(&key.as_str()));
    String::from_iter(BTreeSet::from_iter(keys.map(|(key, value)| squeezed(&format!("{key}={};", json!(value))))))
}

/// With no spaces, and one kind of quote.
fn squeezed(text: &str) -> String {
    String::from_iter(text.split_whitespace()).replace('"', "'")
}
