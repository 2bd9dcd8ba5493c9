//! Taking the brain out of a file that has been handed in. Nothing else in it is used, and no path in it is followed.

use std::path::Path;
use std::sync::Arc;

use antnest_machine::file::{Family, MachineFile};
use toml::{Table, Value};

use super::read::Sources;
use super::{COPY_OF_THE_TASK, Scenario};
use crate::document::{Document, decode, locate};
use crate::error::Result;
use crate::files::{Files, read_a_plain_file};
use crate::language::read_machine;
use crate::limits;

/// Keys that say only whose it is, what it is for, and how its author likes to watch it.
const PASSED_OVER: [&str; 7] = ["about", "answers", "against", "plays_second", "by", "task_stamp", COPY_OF_THE_TASK];

impl Document {
    pub(crate) fn handed_in(path: &Path, files: &dyn Files) -> Result<Self> {
        Self::of_file(path, &read_a_plain_file(files, path, limits::HANDED_IN_BYTES)?)
    }
}

impl Scenario {
    /// This task with a document's brains for these species. With `takes_tests`, it has the document's tests too. Also
    /// gives the keys that were not used, except those that only repeat the task's own values.
    pub(crate) fn with_brains_of(
        &self,
        document: &Document,
        species: &[String],
        takes_tests: bool,
    ) -> Result<(Self, Vec<String>)> {
        let own = self.chain().map(|it| it.document.values()).collect::<Result<_>>()?;
        let mut sieve = Sieve { task: self, own, species, left_out: Vec::new() };
        let mut kept = Table::new();
        for (key, value) in document.values()? {
            let part = match key.as_str() {
                _ if PASSED_OVER.contains(&key.as_str()) => None,
                "base" if self.chain().any(|it| value.as_str().is_some_and(|name| it.goes_by(name))) => None,
                "tests" if takes_tests => Some(value),
                "species" => Some(sieve.machines(&value).map_err(|error| locate(error.under("species"), [document]))?),
                _ => sieve.constants(&key, value)?,
            };
            kept.extend(part.map(|part| (key, part)));
        }

        let mut task = self.clone();
        task.plan.is_judged = true;
        kept.insert("answers".to_owned(), true.into());
        let scenario = Self::over(Arc::new(task), document.clone(), kept, Sources::NONE)?;
        for name in species {
            let species = scenario.catalogue.species(scenario.catalogue.find_species(name)?);
            species.check_work().map_err(|error| locate(error, [document]))?;
        }
        Ok((scenario, sieve.left_out))
    }

    /// A species' whole machine, without the body that a task fixes.
    pub(crate) fn brain_of(&self, name: &str) -> Result<MachineFile> {
        let mut machine = self.machine_with_its_values(name)?;
        self.body_of(name)?.strip(&mut machine);
        Ok(machine)
    }

    fn goes_by(&self, name: &str) -> bool {
        Path::new(name).file_stem().is_some_and(|stem| *stem == *self.document.name())
    }
}

/// Sorts a handed-in document's keys into those that are part of a brain, and those that are left out.
struct Sieve<'a> {
    task: &'a Scenario,
    /// The values of the task's own documents.
    own: Vec<Table>,
    species: &'a [String],
    left_out: Vec<String>,
}

impl Sieve<'_> {
    /// Lists a key as unused, unless the task has the same value. An old copy of a lesson repeats all of its keys.
    fn leave_out(&mut self, path: &[&str], value: &Value) {
        let says_so = |own: &Table| {
            path[1..].iter().fold(own.get(path[0]), |found, &key| found.and_then(|it| it.get(key))) == Some(value)
        };
        if !self.own.iter().any(says_so) {
            self.left_out.push(path.join("."));
        }
    }

    fn machines(&mut self, all: &Value) -> Result<Value> {
        let all: Table = decode(all)?;
        limits::MACHINES.check(all.len() as u64, "")?;
        // A machine that no brain rests on is not used, so a mistake in it does no harm.
        let mut used = Family::default();
        let mut wanted = self.species.to_vec();
        while let Some(name) = wanted.pop() {
            if let Some(written) = all.get(&name).filter(|_| !used.contains_key(&name)) {
                let machine = read_machine(written).map_err(|error| error.under(&*name))?;
                wanted.extend(machine.extends.clone());
                used.insert(name, machine);
            }
        }
        let mut kept = Table::new();
        for (name, written) in &all {
            if self.species.contains(name) {
                let brain = self.brain(name, &used).map_err(|error| error.under(&**name))?;
                kept.insert(name.clone(), brain.to_table().into());
            } else if !used.contains_key(name) {
                self.leave_out(&["species", name], written);
            }
        }
        Ok(kept.into())
    }

    /// One whole machine, on the task's body.
    fn brain(&mut self, name: &str, all: &Family) -> Result<MachineFile> {
        let written = &all[name];
        let mut known = self.task.plan.machines.clone();
        known.extend(all.iter().filter(|(_, it)| it.is_whole()).map(|(name, it)| (name.clone(), it.clone())));
        let base = match written.is_whole() {
            true => known.base_of(name, &self.task.catalogue.outside(&known))?,
            false => Some(self.task.machine_with_its_values(name)?),
        };
        let mut machine = match base {
            Some(base) => base.check_switches(written).map(|()| base.with_changes(written))?,
            None => written.clone(),
        };
        machine.extends = None;
        let body = self.task.body_of(name)?;
        self.left_out.extend(body.strip(&mut machine).iter().map(|key| format!("species.{name}.{key}")));
        body.complete(&mut machine);
        Ok(machine)
    }

    /// What a key sets of a brain's own constants, if anything.
    fn constants(&mut self, key: &str, value: Value) -> Result<Option<Value>> {
        let (section, name) = key.split_once('.').unwrap_or((key, ""));
        let body = self.species.iter().find(|it| *it == section).map(|it| self.task.body_of(it)).transpose()?;
        let is_of_the_brain = |name: &str| body.as_ref().is_some_and(|body| !body.has_the_constant(name));
        match value {
            Value::Table(mut table) if self.task.catalogue.has_section(key) => {
                for (name, value) in table.iter().filter(|(name, _)| !is_of_the_brain(name)) {
                    self.leave_out(&[key, name], value);
                }
                table.retain(|name, _| is_of_the_brain(name));
                Ok((!table.is_empty()).then(|| table.into()))
            }
            value if is_of_the_brain(name) => Ok(Some(value)),
            value => {
                self.leave_out(&[key], &value);
                Ok(None)
            }
        }
    }
}
