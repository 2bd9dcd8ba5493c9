//! Renaming a part of a machine throughout a document: in the machines, in the tests, and in the keys that set a
//! constant.

use antnest_machine::file::{MachineFile, Renamed, Renaming};
use toml::{Table, Value};

use super::Scenario;
use crate::error::{KeyPath, PathStep, Result};
use crate::language::Seat;
use crate::testing::NameInATest;

impl Scenario {
    pub(super) fn with_renaming(&self, renaming: &Renaming) -> Result<Self> {
        let others = self.catalogue.species.iter().filter(|other| !renaming.is_of(other.name));
        let namesakes = others.filter(|other| other.chart.state_named(&renaming.from).is_some());
        let namesakes = Vec::from_iter(namesakes.map(|other| other.name));
        // A rival is someone else's entry, whose text is never rewritten.
        let is_a_guest =
            |machine: &MachineFile| self.rival.is_some() && Seat::of(machine).is_ok_and(|it| it == Seat::Rival);
        let mentions = |machine: &MachineFile| match is_a_guest(machine) && !renaming.is_of(crate::language::SIDES[1]) {
            true => Vec::new(),
            false => self.catalogue.mentions_in(machine),
        };

        let mut plan = self.plan.clone();
        if !plan.machines.contains_key(&renaming.species) {
            plan.machines.insert(renaming.species.clone(), self.machine(&renaming.species)?);
        }
        plan.machines.rename(renaming, &self.catalogue.outside(&self.plan.machines), &mentions, &namesakes)?;
        let mut values = self.values_for(&plan, self.base())?;
        for (number, test) in self.tests.iter().enumerate() {
            for name in test.uses_of(renaming, &self.catalogue, &KeyPath::default().key("tests").item(number)) {
                self.rename_in_a_test(&mut values, &name, renaming, &namesakes);
            }
        }
        let is_a_constant =
            |species: &&String| self.catalogue.constant(&format!("{species}.{}", renaming.from)).is_ok();
        if renaming.what == Renamed::Declared {
            for species in [&renaming.species].into_iter().chain(&renaming.heirs).filter(is_a_constant) {
                rename_settings(&mut values, species, renaming);
            }
        }
        self.saying(values)
    }

    fn rename_in_a_test(&self, values: &mut Table, name: &NameInATest, renaming: &Renaming, namesakes: &[&str]) {
        let (NameInATest::Value(path) | NameInATest::KeyOf(path) | NameInATest::Condition { path, .. }) = name;
        match (name, value_in_a_test(values, path)) {
            (NameInATest::Value(_), Some(value)) => *value = renaming.to.as_str().into(),
            (NameInATest::KeyOf(_), Some(Value::Table(table))) => rename_key(table, &renaming.from, &renaming.to),
            (NameInATest::Condition { species, .. }, Some(Value::String(text))) => {
                let mentions = self.catalogue.mentions_in_a_question(species, text);
                *text = renaming.rewritten(species, text, &mentions, namesakes);
            }
            _ => {}
        }
    }
}

fn value_in_a_test<'a>(values: &'a mut Table, path: &KeyPath) -> Option<&'a mut Value> {
    let mut value = values.get_mut("tests")?;
    for step in &path.0[1..] {
        value = match step {
            PathStep::Key(key) => value.get_mut(key)?,
            PathStep::Item(place) if value.is_array() => value.get_mut(place)?,
            // One value will do for a list of one.
            _ => value,
        };
    }
    Some(value)
}

/// Renames one species' constant in a table of settings, and in every `set` and timed action within that.
fn rename_settings(settings: &mut Table, species: &str, renaming: &Renaming) {
    let [from, to] = [&renaming.from, &renaming.to].map(|name| format!("{species}.{name}"));
    rename_key(settings, &from, &to);
    if let Some(section) = settings.get_mut(species).and_then(Value::as_table_mut) {
        rename_key(section, &renaming.from, &renaming.to);
    }
    let mut waiting = Vec::from_iter(settings.iter_mut().map(|(_, value)| value).filter(|value| value.is_array()));
    while let Some(value) = waiting.pop() {
        match value {
            Value::Array(items) => waiting.extend(items),
            Value::Table(item) => {
                for (key, value) in item.iter_mut() {
                    match (key.as_str(), value) {
                        ("set", Value::Table(set)) => rename_settings(set, species, renaming),
                        ("key", Value::String(key)) if *key == from => key.clone_from(&to),
                        (_, other) => waiting.push(other),
                    }
                }
            }
            _ => {}
        }
    }
}

fn rename_key(table: &mut Table, from: &str, to: &str) {
    let renamed = |(key, value): (String, Value)| (if key == from { to.to_owned() } else { key }, value);
    *table = std::mem::take(table).into_iter().map(renamed).collect();
}
