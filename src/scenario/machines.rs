//! A document's `[species]` tables: laying them over its base's, and editing one.

use toml::{Table, Value};

use super::Scenario;
use crate::document::{Document, Origin, decode, locate};
use crate::error::{Error, Result};
use crate::language::{Edit, List, Place, Renaming, overlay};
use crate::species::Catalogue;
use crate::world::{Action, ActionKind, World};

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

impl World {
    /// Gives the running world the machines in the `[species]` tables of a scenario's text. Nothing else in the text is
    /// read, and a `look` with a sprite file stays as it was.
    ///
    /// Creatures keep their state and memory by name, and one whose state is gone starts again. If the text has a
    /// mistake, or a species or a scent that the world lacks, the world is left as it was.
    pub fn replace_machines(&mut self, text: &str) -> Result<()> {
        let document = Document::new(Origin::Text("machines".to_owned()), text);
        let Some(Value::Table(mut all)) = document.values()?.remove("species") else {
            return Err(Error::input("the text has no machine", "start one with `[species.NAME]`"));
        };
        for (name, machine) in &mut all {
            if let Some(machine) = machine.as_table_mut()
                && look_with_a_file(machine).is_some()
            {
                machine.remove("look");
                let old = self.plan().machines.get(name).and_then(|old| old.get("look"));
                machine.extend(old.map(|look| ("look".to_owned(), look.clone())));
            }
        }
        let mut scenario = Scenario::of(self);
        let no_file = |file: &str| Err(Error::input(format!("`{file}` can't be read now"), "build the world again"));
        scenario.lay_machines(&all.into(), &no_file).map_err(|error| locate(error, [&document]))?;
        self.apply(&Action(ActionKind::Remodel { species: scenario.plan.machines, renaming: None }))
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
            let fix = format!("{}add `start = \"STATE\"` under its heading", fix.unwrap_or_default());
            return Err(Error::input(
                format!("there is no species called `{}` to change", crate::text::shortened(name)),
                fix,
            ));
        }
        let file = self.catalogue.machine_file(name)?.parse::<Table>().ok();
        let machine = file.and_then(|file| file.get("species")?.get(name)?.as_table().cloned());
        Ok(machine.expect("a species' own file holds its machine"))
    }

    pub(super) fn lay_machines(&mut self, all: &Value, sprite: &dyn Fn(&str) -> Result<String>) -> Result<()> {
        for (name, written) in decode::<Table>(all).map_err(|error| error.under("species"))? {
            let machine = self.whole_machine(&name, written, sprite).map_err(|it| it.under(&*name).under("species"))?;
            self.plan.machines.insert(name, machine.into());
        }
        self.catalogue = self.catalogue.with_machines(&self.plan.machines)?;
        // A base may have set constants that the new machines lack.
        self.plan.forget_unknown(&self.catalogue, &mut Default::default());
        Ok(())
    }

    fn whole_machine(&mut self, name: &str, written: Value, sprite: &dyn Fn(&str) -> Result<String>) -> Result<Table> {
        let Value::Table(mut written) = written else {
            return Err(Error::input("a species is a table", "start it with `[species.NAME]`"));
        };
        // The picture goes into the machine, so that a save opens without its file.
        if let Some(look) = look_with_a_file(&mut written) {
            let blame = |error: Error| error.with_path(vec!["look".into(), "sprite".into()]);
            let file: String = decode(&look["sprite"]).map_err(blame)?;
            let picture = sprite(&file).map_err(blame)?;
            look.insert("picture".to_owned(), picture.as_str().into());
            self.sprites.insert(file, picture);
        }
        if written.contains_key("start") {
            return Ok(written);
        }
        let mut whole = self.machine(name)?;
        overlay(&mut whole, &written);
        Ok(whole)
    }

    /// With a change made to one machine, which its document then holds whole. Whatever names a state or an edge
    /// follows its new name.
    pub(crate) fn with_edit(&self, species: &str, edit: &Edit) -> Result<Self> {
        let scenario = self.with_shipped_text_of(species).unwrap_or_else(|| self.clone());
        let mut machine = scenario.machine(species)?;
        edit.apply(&mut machine)?;
        let mut plan = scenario.plan.clone();
        plan.machines.insert(species.to_owned(), machine.clone().into());
        if let Some(renaming) = Renaming::by(edit, species) {
            let others = self.catalogue.species.iter().filter(|other| other.name != species);
            let namesakes = others.filter(|other| other.chart.state_named(&renaming.from).is_some());
            renaming.follow_into(&mut plan.machines, &Vec::from_iter(namesakes.map(|other| other.name)));
        }

        let mut values = scenario.values_for(&plan, scenario.base())?;
        let tests = values.get_mut("tests").and_then(Value::as_array_mut).into_iter().flatten();
        match edit {
            Edit::RenameState(from, to) => {
                tests.for_each(|test| rename_in(test, species, &["state", "came_from", "to", "is_in"], from, to));
            }
            Edit::Set(Place::Item(_, List::Edges, from), key, Some(Value::String(to)))
                if key == "reason" && !List::Edges.has_anywhere(&machine, from) =>
            {
                tests.for_each(|test| rename_in(test, species, &["reason", "lucky"], from, to));
            }
            _ => {}
        }
        scenario.saying(values)
    }

    /// With the file that a species comes with added to its document, for the sake of that file's comments.
    fn with_shipped_text_of(&self, species: &str) -> Option<Self> {
        let file = self.catalogue.machine_file(species).ok().filter(|_| !self.plan.machines.contains_key(species))?;
        let machine = file[file.find("\n[species.")?..].split("\n[[tests]]").next()?;
        self.with_document(self.document.with_text(&format!("{}\n{machine}", self.document.text().trim_end()))).ok()
    }
}

/// A species' `look`, if its picture is in a file of its own.
pub(super) fn look_with_a_file(species: &mut Table) -> Option<&mut Table> {
    let look = species.get_mut("look")?.as_table_mut()?;
    (look.contains_key("sprite") && !look.contains_key("picture")).then_some(look)
}

/// Renames what stands under these keys of a test, in its entities of one species and in what it expects of them.
fn rename_in(test: &mut Value, species: &str, keys: &[&str], from: &str, to: &str) {
    let entities = test.get("entities").and_then(Value::as_array).cloned().unwrap_or_default();
    let is_of_it = |entity: &Value| entity.get("species").and_then(Value::as_str) == Some(species);
    // A test that opens a save does not say whom it is about.
    let is_about_it = |expectation: &Value| {
        let id = expectation.get("id").and_then(Value::as_integer).unwrap_or(1);
        entities.get(id as usize - 1).is_none_or(is_of_it)
    };
    for (list, applies) in [("entities", &is_of_it as &dyn Fn(&Value) -> bool), ("expect", &is_about_it)] {
        let items = match test.get_mut(list) {
            Some(Value::Array(items)) => Vec::from_iter(items),
            one => Vec::from_iter(one),
        };
        let values = items.into_iter().filter(|item| applies(item)).filter_map(Value::as_table_mut).flatten();
        values
            .filter(|(key, it)| keys.contains(&key.as_str()) && it.as_str() == Some(from))
            .for_each(|it| *it.1 = to.into());
    }
}
