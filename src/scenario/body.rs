//! Splitting a species' machine into its brain, which a learner writes, and its body, which the task fixes.
//!
//! The body is such things as the species' side, radius, health and look.

use std::collections::BTreeSet;

use antnest_machine::file::{Extras, MachineFile};

use super::Scenario;
use crate::brain::Numbers;
use crate::catalogue::Layers;
use crate::constants::Applies;
use crate::document::to_toml;
use crate::error::{KeyPath, PathStep, Result};
use crate::language::{BODY_KEYS, BODY_KEYS_OF_A_STATE, Seat, literal};

pub(super) struct TaskBody {
    /// The task's whole machine, or as much of one as a species in Rust has.
    machine: MachineFile,
    /// The constants and `let`s that its body is worked out from.
    names: BTreeSet<String>,
}

impl Scenario {
    pub(super) fn body_of(&self, name: &str) -> Result<TaskBody> {
        if let Ok(machine) = self.machine_with_its_values(name) {
            let is_of_the_body = |path: &KeyPath| BODY_KEYS.iter().any(|&key| path.0 == [PathStep::from(key)]);
            return Ok(TaskBody { names: machine.names_behind(is_of_the_body), machine });
        }
        let species = self.catalogue.species(self.catalogue.find_species(name)?);
        let health = Layers { catalogue: &self.catalogue, layers: &[&self.plan.settings] }.health_of(species);
        let mut machine = with_look(MachineFile::default(), name);
        machine.extras.set("radius", species.radius);
        machine.extras.set("health", health);
        machine.extras.set("leaves_remains", species.leaves_remains);
        if let Some(side) = to_toml(species.side) {
            machine.extras.set("side", side);
        }
        let at_birth = self.catalogue.constants.iter().filter(|it| it.applies == Applies::AtBirth);
        let own = at_birth.map(|it| it.section_and_name()).filter(|&(section, _)| section == name);
        Ok(TaskBody { machine, names: own.map(|(_, name)| name.to_owned()).collect() })
    }

    /// A whole machine, in which each constant is declared with the value that this scenario gives it.
    pub(crate) fn machine_with_its_values(&self, name: &str) -> Result<MachineFile> {
        let mut machine = self.machine(name)?;
        for (constant, declared) in &mut machine.constants {
            if let Some(value) = self.plan.settings.0.get(&format!("{name}.{constant}")) {
                declared.value = literal(value);
            }
        }
        Ok(machine)
    }
}

/// A machine whose creature looks like a species, or like another of the catalogue's looks.
pub(super) fn with_look(mut machine: MachineFile, like: &str) -> MachineFile {
    machine.extras.set("look", std::collections::BTreeMap::from([("like", like)]));
    machine
}

impl TaskBody {
    pub fn has_the_constant(&self, name: &str) -> bool {
        self.names.contains(name) || Numbers::NAMES.contains(&name)
    }

    /// Gives a machine whatever it lacks of this body.
    pub fn complete(&self, machine: &mut MachineFile) {
        for key in BODY_KEYS {
            machine.extras.take_from(&self.machine.extras, key);
        }
        for name in &self.names {
            if let Some(constant) = self.machine.constants.get(name) {
                machine.constants.entry(name.clone()).or_insert(constant.clone());
            }
            if let Some(expression) = self.machine.lets.get(name) {
                machine.lets.entry(name.clone()).or_insert(expression.clone());
            }
        }
        for (name, state) in &mut machine.states {
            for (own, key) in self.machine.states.get(name).into_iter().zip(BODY_KEYS_OF_A_STATE) {
                state.extras.take_from(&own.extras, key);
            }
        }
    }

    /// Leaves a machine with only its brain. Returns the keys that it had, and whose values were not this body's.
    pub fn strip(&self, machine: &mut MachineFile) -> Vec<String> {
        Seat::Entrant.give_to(machine);
        let mut changed = take_out(&mut machine.extras, &self.machine.extras, &BODY_KEYS, "");
        for name in &self.names {
            if machine.constants.shift_remove(name).is_some_and(|it| self.machine.constants.get(name) != Some(&it)) {
                changed.push(format!("constants.{name}"));
            }
            if machine.lets.shift_remove(name).is_some_and(|it| self.machine.lets.get(name) != Some(&it)) {
                changed.push(format!("let.{name}"));
            }
        }
        for (name, state) in &mut machine.states {
            let own = self.machine.states.get(name).map(|own| own.extras.clone()).unwrap_or_default();
            changed.extend(take_out(&mut state.extras, &own, &BODY_KEYS_OF_A_STATE, &format!("states.{name}.")));
        }
        changed
    }
}

/// Takes some keys out of `written`. Returns those that said something other than `own` does, each after `prefix`.
fn take_out(written: &mut Extras, own: &Extras, keys: &[&str], prefix: &str) -> Vec<String> {
    let top = KeyPath::default();
    let mut changed = Vec::new();
    for key in keys {
        // A look gains a `picture` when it is read, so looks are compared by their `sprite`.
        let [theirs, ours] =
            [&*written, own].map(|it| it.get(&top, key).map(|it| it.get("sprite").unwrap_or(it).value));
        changed.extend(theirs.filter(|_| theirs != ours).map(|_| format!("{prefix}{key}")));
        written.remove(key);
    }
    changed
}
