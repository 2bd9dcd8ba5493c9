//! Reading a file's `[species]` tables over its base's, and tracing a mistake in them to its line and column.

use std::path::Path;

use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

use super::Scenario;
use super::file::{File, Node};
use super::source::{Origin, Spot};
use crate::error::{Error, Result};
use crate::language::{Mistake, Step, overlay};
use crate::species::Catalogue;
use crate::{files, limits};

impl File {
    pub fn machines(&self, node: &Node, scenario: &mut Scenario) -> Result<()> {
        scenario.machine_sources.push(self.source.clone());
        for (name, written) in self.parse::<Table>("species", node)? {
            let blame = |scenario: &Scenario, keys: &[&str], error: Error| {
                let path = [&[&*name], keys].concat().into_iter().map(|key| Step::Key(key.to_owned())).collect();
                scenario.trace(Mistake { path, offset: None, error })
            };
            let Value::Table(mut written) = written else {
                return Err(blame(
                    scenario,
                    &[],
                    Error::input("a species is a table", format!("start it with `[species.{name}]`")),
                ));
            };
            self.read_sprite(&mut written, scenario).map_err(|error| blame(scenario, &["look", "sprite"], error))?;
            if !written.contains_key("start") {
                let mut whole = scenario.machine(&name).map_err(|error| blame(scenario, &[], error))?;
                overlay(&mut whole, &written);
                written = whole;
            }
            scenario.plan.machines.insert(name, Value::Table(written));
        }
        scenario.catalogue =
            scenario.catalogue.with_machines(&scenario.plan.machines).map_err(|it| scenario.trace(it))?;
        // A base may have set constants that the new machines lack.
        scenario.plan.forget_unknown(&scenario.catalogue, &mut Default::default());
        Ok(())
    }

    /// Puts the picture into the machine, so that a save opens without its file.
    fn read_sprite(&self, species: &mut Table, scenario: &mut Scenario) -> Result<()> {
        let Some(Value::Table(look)) = species.get_mut("look") else { return Ok(()) };
        let Some(name) = look.get("sprite").filter(|_| !look.contains_key("picture")) else { return Ok(()) };
        let name = name.as_str().ok_or_else(|| Error::input("a sprite is a file's name", "put it in quotes"))?;
        let folder = if let Origin::File(path) = &self.source.origin { path.parent() } else { None };
        let path = folder.unwrap_or(Path::new("")).join(name);
        if !path.is_file() {
            return Err(Error::input(format!("there is no file `{}`", path.display()), "put an SVG or a PNG there"));
        }
        look.insert("picture".to_owned(), hex::encode(files::read(&path, limits::SPRITE_BYTES)?).into());
        scenario.files.push(path);
        Ok(())
    }
}

impl Catalogue {
    /// The text of a scenario file that holds a species' whole machine.
    pub(crate) fn machine_file(&self, name: &str) -> Result<&'static str> {
        let heading = format!("\n[species.{name}]");
        let in_a_scenario = self.scenarios.iter().map(|&(_, text)| text).find(|text| text.contains(&heading));
        let species = match self.find_species(name) {
            Ok(species) => self.species(species),
            Err(error) => return in_a_scenario.ok_or(error),
        };
        species.file.ok_or_else(|| {
            let others = Vec::from_iter(self.species.iter().filter(|it| it.file.is_some()).map(|it| it.name));
            let others = if others.is_empty() { String::new() } else { format!(" These have files: {}", others.join(", ")) };
            Error::input(
                format!("`{name}` is written only in Rust, so its states and edges can't be changed from a file"),
                format!("change its constants, which `antnest constants` lists, or replace it with a whole machine that has a `start`.{others}"),
            )
        })
    }
}

impl Scenario {
    /// A species' whole machine, as this scenario has it.
    pub(crate) fn machine(&self, name: &str) -> Result<Table> {
        if let Some(Value::Table(machine)) = self.plan.machines.get(name) {
            return Ok(machine.clone());
        }
        if self.catalogue.find_species(name).is_err() {
            let fix =
                Error::suggestion(name, self.catalogue.species_names()).map(|guess| format!("{guess} If it is new, "));
            let fix = format!("{}add `start = \"STATE\"` under `[species.{name}]`", fix.unwrap_or_default());
            return Err(Error::input(format!("there is no species called `{name}` to change"), fix));
        }
        let file = self.catalogue.machine_file(name)?.parse::<Table>().ok();
        let machine = file.and_then(|file| file.get("species")?.get(name)?.as_table().cloned());
        Ok(machine.expect("a species' own file holds its machine"))
    }

    /// Finds the text that a mistake was written in: the one that has most of the way to it, or else the latest.
    fn trace(&self, mistake: Mistake) -> Error {
        let found = self.machine_sources.iter().filter_map(|source| {
            let (steps, offset) = follow(&source.text, &mistake)?;
            Some((steps, Spot { source: source.clone(), offset }))
        });
        match found.max_by_key(|&(steps, _)| steps) {
            Some((_, spot)) => spot.point_out(mistake.into()),
            None => mistake.into(),
        }
    }
}

/// How many steps of the way a text has, and where in it the last one ends.
fn follow(text: &str, mistake: &Mistake) -> Option<(usize, usize)> {
    let root = DeTable::parse(text).ok()?.into_inner();
    let (mut node, mut steps) = (root.get("species")?, 0);
    let mut start = node.span().start;
    for step in &mistake.path {
        let items = || node.get_ref().as_array().into_iter().flatten();
        let (key, next) = match (step, node.get_ref()) {
            (Step::Key(key), DeValue::Table(table)) => table.get_key_value(key.as_str()).unzip(),
            (Step::Item(place), _) => (None, items().nth(*place)),
            (Step::Named(key, name), _) => {
                (None, items().find(|it| it.get_ref().get(*key).and_then(|it| it.get_ref().as_str()) == Some(name)))
            }
            _ => break,
        };
        let Some(next) = next else { break };
        let is_about_the_key = next.get_ref().is_table() || mistake.error.in_a_line().starts_with("there is no key");
        start = key.filter(|_| is_about_the_key).map_or(next.span(), |key| key.span()).start;
        (node, steps) = (next, steps + 1);
    }
    match (mistake.offset, node.get_ref()) {
        (Some(offset), DeValue::String(value)) if steps == mistake.path.len() => {
            Some((steps, start + within_quotes(&text[node.span()], value, offset)))
        }
        _ => Some((steps, start)),
    }
}

/// Where a place in a string's value is in the way that it is written. After an escape, that is only near.
fn within_quotes(written: &str, value: &str, offset: usize) -> usize {
    written.floor_char_boundary(written.get(1..).and_then(|rest| rest.find(value)).unwrap_or(0) + 1 + offset)
}
