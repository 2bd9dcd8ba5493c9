//! Splitting a species' machine into its brain, which a learner writes, and its body, which the task fixes.
//!
//! The body is such things as the species' side, radius, health and look.

use std::collections::BTreeSet;

use toml::{Table, Value};

use super::Scenario;
use crate::brain::Numbers;
use crate::constants::Applies;
use crate::document::to_toml;
use crate::error::Result;
use crate::language::{BODY_KEYS, BODY_KEYS_OF_A_STATE};
use crate::species::Layers;

/// The kinds of name that a body's expression may rest on.
const NAMES: [&str; 2] = ["constants", "let"];

pub(super) struct TaskBody {
    /// The task's whole machine, or as much of one as a species in Rust has.
    machine: Table,
    /// The constants and `let`s that its body is worked out from.
    names: BTreeSet<String>,
}

impl Scenario {
    pub(super) fn body_of(&self, name: &str) -> Result<TaskBody> {
        if let Ok(machine) = self.machine_with_its_values(name) {
            return Ok(TaskBody { names: names_behind(&machine), machine });
        }
        let species = self.catalogue.species(self.catalogue.find_species(name)?);
        let health = species.health(Layers { catalogue: &self.catalogue, layers: &[&self.plan.settings] });
        let keys = [
            ("side", to_toml(species.side)),
            ("radius", to_toml(species.radius)),
            ("health", to_toml(health)),
            ("leaves_remains", to_toml(species.leaves_remains)),
            ("look", Some(Table::from_iter([("like".to_owned(), name.into())]).into())),
        ];
        let at_birth = self.catalogue.constants.iter().filter(|it| it.applies == Applies::AtBirth);
        let own = at_birth.map(|it| it.section_and_name()).filter(|&(section, _)| section == name);
        Ok(TaskBody {
            machine: keys.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect(),
            names: own.map(|(_, name)| name.to_owned()).collect(),
        })
    }

    /// A whole machine, in which each constant is declared with the value that this scenario gives it.
    pub(crate) fn machine_with_its_values(&self, name: &str) -> Result<Table> {
        let mut machine = self.machine(name)?;
        for (constant, declared) in machine.get_mut("constants").and_then(Value::as_table_mut).into_iter().flatten() {
            let Some(value) = self.plan.settings.0.get(&format!("{name}.{constant}")).and_then(to_toml) else {
                continue;
            };
            match declared.get_mut("value") {
                Some(old) => *old = value,
                None => *declared = value,
            }
        }
        Ok(machine)
    }
}

/// The constants and `let`s that a machine's body uses, directly or through one another.
fn names_behind(machine: &Table) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    let mut waiting = Vec::from_iter(BODY_KEYS.iter().filter_map(|&key| machine.get(key)));
    while let Some(expression) = waiting.pop() {
        let is_a_break = |letter: char| !letter.is_alphanumeric() && letter != '_';
        for word in expression.as_str().unwrap_or_default().split(is_a_break) {
            let declared = NAMES.iter().find_map(|&kind| machine.get(kind)?.get(word));
            waiting.extend(declared.filter(|_| names.insert(word.to_owned())));
        }
    }
    names
}

impl TaskBody {
    pub fn has_the_constant(&self, name: &str) -> bool {
        self.names.contains(name) || Numbers::NAMES.contains(&name)
    }

    /// Gives a machine whatever it lacks of this body.
    pub fn complete(&self, machine: &mut Table) {
        for (key, value) in BODY_KEYS.iter().filter_map(|&key| self.machine.get_key_value(key)) {
            machine.entry(key).or_insert(value.clone());
        }
        for (kind, name) in NAMES.into_iter().flat_map(|kind| self.names.iter().map(move |name| (kind, name))) {
            if let Some(declared) = self.machine.get(kind).and_then(|all| all.get(name))
                && let Some(own) = machine.entry(kind).or_insert(Table::new().into()).as_table_mut()
            {
                own.entry(name).or_insert(declared.clone());
            }
        }
        for (name, state) in states_of(machine) {
            for key in BODY_KEYS_OF_A_STATE {
                if let Some(value) = self.machine.get("states").and_then(|all| all.get(name)?.get(key)) {
                    state.entry(key).or_insert(value.clone());
                }
            }
        }
    }

    /// Leaves a machine with only its brain. Returns the keys that it had, and whose values were not this body's.
    pub fn strip(&self, machine: &mut Table) -> Vec<String> {
        let mut changed = Vec::new();
        let mut take = |table: &mut Table, key: &str, path: String, own: Option<&Value>| {
            if table.get(key).is_some_and(|value| !own.is_some_and(|own| is_alike(own, value))) {
                changed.push(path);
            }
            table.retain(|other, _| other != key);
        };
        for key in BODY_KEYS {
            take(machine, key, key.to_owned(), self.machine.get(key));
        }
        for (kind, name) in NAMES.into_iter().flat_map(|kind| self.names.iter().map(move |name| (kind, name))) {
            if let Some(all) = machine.get_mut(kind).and_then(Value::as_table_mut) {
                take(all, name, format!("{kind}.{name}"), self.machine.get(kind).and_then(|all| all.get(name)));
            }
        }
        for (name, state) in states_of(machine) {
            for key in BODY_KEYS_OF_A_STATE {
                let own = self.machine.get("states").and_then(|all| all.get(name)?.get(key));
                take(state, key, format!("states.{name}.{key}"), own);
            }
        }
        changed
    }
}

/// Whether two values say the same. A look gains a `picture` when it is read, so looks are compared by their `sprite`.
fn is_alike(own: &Value, written: &Value) -> bool {
    own == written || own.get("sprite").is_some_and(|sprite| written.get("sprite") == Some(sprite))
}

fn states_of(machine: &mut Table) -> impl Iterator<Item = (&String, &mut Table)> {
    let states = machine.get_mut("states").and_then(Value::as_table_mut).into_iter().flatten();
    states.filter_map(|(name, state)| Some((name, state.as_table_mut()?)))
}
