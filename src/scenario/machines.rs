//! A document's `[species]` tables: laying them over its base's, and editing one.

use toml::{Table, Value};

use super::Scenario;
use crate::document::{Document, Origin, decode, locate};
use crate::error::{Error, Result};
use crate::language::{Edit, List, Machines, Place, Renaming, ancestors, difference, overlay};
use crate::species::Catalogue;
use crate::world::{Action, ActionKind, Contest, World};

impl Catalogue {
    /// A species' machine as a Mermaid `stateDiagram-v2`. The species may be one from the file of any of its scenarios.
    pub fn diagram(&self, species: &str) -> Result<String> {
        self.validate()?;
        let diagram = |catalogue: &Self| Ok(catalogue.species(catalogue.find_species(species)?).chart.mermaid());
        let in_a_file =
            || self.scenario_names().find_map(|name| diagram(&Scenario::open(name, self).ok()?.catalogue).ok());
        diagram(self).or_else(|error| in_a_file().ok_or(error))
    }
}

impl World {
    /// Gives the running world the machines in the `[species]` tables of a scenario's text. Nothing else in the text is
    /// read, and a sprite's file is not read again.
    ///
    /// Creatures keep their state and memory by name, and one whose state is gone starts again. If the text has a
    /// mistake, or a species or a scent that the world lacks, the world is left as it was.
    pub fn replace_machines(&mut self, text: &str) -> Result<()> {
        let document = Document::new(Origin::Text("machines".to_owned()), text);
        let Some(Value::Table(mut all)) = document.values()?.remove("species") else {
            return Err(Error::input("the text has no machine", "start one with `[species.NAME]`"));
        };
        let mut old = self.plan().machines.clone();
        let old_looks = Vec::from_iter(all_looks(&mut old).map(|look| look.clone()));
        for look in looks_with_files(&mut all) {
            let same = old_looks.iter().find(|old| old.get("sprite") == look.get("sprite"));
            match same.and_then(|old| old.get("picture")) {
                Some(picture) => _ = look.insert("picture".to_owned(), picture.clone()),
                None => look.retain(|key, _| key != "sprite" && key != "poses"),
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
        self.catalogue.whole_machine(&self.plan.machines, name)
    }

    /// What a table of changes is laid over.
    fn machine_to_change(&self, name: &str) -> Result<Table> {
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
        self.catalogue.shipped_machine(name)
    }

    pub(super) fn lay_machines(&mut self, all: &Value, sprite: &dyn Fn(&str) -> Result<String>) -> Result<()> {
        for (name, written) in decode::<Table>(all).map_err(|error| error.under("species"))? {
            let machine = self.read_machine(&name, written, sprite).map_err(|it| it.under(&*name).under("species"))?;
            self.plan.machines.insert(name, machine.into());
        }
        self.catalogue = self.catalogue.with_machines(&self.plan.machines)?;
        // A base may have set constants that the new machines lack.
        self.plan.forget_unknown(&self.catalogue, &mut Default::default());
        Ok(())
    }

    fn read_machine(&mut self, name: &str, written: Value, sprite: &dyn Fn(&str) -> Result<String>) -> Result<Table> {
        let Value::Table(mut written) = written else {
            return Err(Error::input("a species is a table", "start it with `[species.NAME]`"));
        };
        // The picture goes into the machine, so that a save opens without its file.
        for (path, look) in looks_of(&mut written).filter(|(_, look)| is_in_a_file(look)) {
            let blame = |error: Error| error.with_path(vec![path.as_str().into(), "sprite".into()]);
            let file: String = decode(&look["sprite"]).map_err(blame)?;
            let picture = sprite(&file).map_err(blame)?;
            look.insert("picture".to_owned(), picture.as_str().into());
            self.sprites.insert(file, picture);
        }
        let is_a_side = self.plan.contest().is_some() && Contest::SIDES.contains(&name);
        if written.contains_key("start")
            && (self.is_an_answer || is_a_side)
            && let Ok(body) = self.body_of(name)
        {
            body.complete(&mut written);
        }
        if written.contains_key("start") || written.contains_key("extends") {
            return Ok(written);
        }
        let mut whole = self.machine_to_change(name)?;
        overlay(&mut whole, &written);
        Ok(whole)
    }

    /// This scenario with one machine edited in its document. If a state or an edge is renamed, so is every use of its
    /// name, in other machines and in tests.
    pub(crate) fn with_edit(&self, species: &str, edit: &Edit) -> Result<Self> {
        let scenario = self.with_shipped_text_of(species).unwrap_or_else(|| self.clone());
        let mut machine = scenario.machine(species)?;
        edit.apply(&mut machine)?;
        let mut plan = scenario.plan.clone();
        plan.machines.insert(species.to_owned(), scenario.as_written(species, &machine)?.into());
        let renaming = Renaming::by(edit, species, &plan.machines);
        if let Some(renaming) = &renaming {
            let others = self.catalogue.species.iter().filter(|other| !renaming.is_of(other.name));
            let namesakes = others.filter(|other| other.chart.state_named(&renaming.from).is_some());
            renaming.follow_into(&mut plan.machines, &Vec::from_iter(namesakes.map(|other| other.name)));
        }

        let mut values = scenario.values_for(&plan, scenario.base())?;
        let tests = values.get_mut("tests").and_then(Value::as_array_mut).into_iter().flatten();
        match edit {
            Edit::RenameState(from, to) => {
                let is_renamed = |name: &str| renaming.as_ref().is_some_and(|renaming| renaming.is_of(name));
                for test in tests {
                    rename_in(test, is_renamed, &["state", "came_from", "to", "is_in"], from, to);
                }
            }
            Edit::Set(Place::Item(_, List::Edges, from), key, Some(Value::String(to)))
                if key == "reason" && !List::Edges.has_anywhere(&machine, from) =>
            {
                for test in tests {
                    rename_in(test, |name| name == species, &["reason", "lucky"], from, to);
                }
            }
            _ => {}
        }
        scenario.saying(values)
    }

    /// This scenario with three of a new species. Its machine is a copy of another's, or else has one empty state.
    pub(crate) fn with_new_species(&self, name: &str, copy_of: Option<&str>, look: &str) -> Result<Self> {
        if self.catalogue.has_section(name) {
            return Err(Error::input(format!("the name `{name}` is taken"), "choose another"));
        }
        let blank = || toml::toml! { start = "waiting" side = "wild" [states.waiting] };
        let mut machine = copy_of.map_or_else(|| Ok(blank()), |other| self.machine(other))?;
        machine.insert("look".to_owned(), toml::toml! { like = look }.into());
        let mut plan = self.plan.clone();
        plan.machines.insert(name.to_owned(), machine.into());
        let scenario = self.with_plan(&plan)?;
        scenario.with_constant(&format!("{name}.count"), &crate::constants::Value::Number(3.0))
    }

    /// A whole machine, or else only what it changes of the one that it extends.
    fn as_written(&self, species: &str, whole: &Table) -> Result<Table> {
        let Some(parent) = ancestors(&self.plan.machines, species).next() else { return Ok(whole.clone()) };
        difference(&self.machine(parent)?, whole, self.plan.machines.get(species)).ok_or_else(|| {
            let cause = format!("`{species}` has that part from `{parent}`, which it extends");
            Error::input(cause, format!("change it in `{parent}`, or switch it off here"))
        })
    }

    /// This scenario with a species' built-in machine file added to its document, so that an edit keeps the comments.
    fn with_shipped_text_of(&self, species: &str) -> Option<Self> {
        let file = self.catalogue.machine_file(species).ok().filter(|_| !self.plan.machines.contains_key(species))?;
        let machine = file[file.find("\n[species.")?..].split("\n[[tests]]").next()?;
        self.with_document(self.document.with_text(&format!("{}\n{machine}", self.document.text().trim_end()))).ok()
    }
}

/// A machine's `look` and those of its states, each with the way to it.
fn looks_of(machine: &mut Table) -> impl Iterator<Item = (String, &mut Table)> {
    let looks = machine.iter_mut().flat_map(|(key, value)| match (key.as_str(), value) {
        ("look", look) => vec![(key.clone(), look)],
        ("states", Value::Table(states)) => states
            .iter_mut()
            .filter_map(|(name, it)| Some((format!("states.{name}.look"), it.get_mut("look")?)))
            .collect(),
        _ => Vec::new(),
    });
    looks.filter_map(|(path, look)| Some((path, look.as_table_mut()?)))
}

fn is_in_a_file(look: &Table) -> bool {
    look.contains_key("sprite") && !look.contains_key("picture")
}

pub(super) fn all_looks(machines: &mut Machines) -> impl Iterator<Item = &mut Table> {
    machines.iter_mut().filter_map(|(_, machine)| machine.as_table_mut()).flat_map(looks_of).map(|(_, look)| look)
}

/// The looks whose pictures are in files of their own.
pub(super) fn looks_with_files(machines: &mut Machines) -> impl Iterator<Item = &mut Table> {
    all_looks(machines).filter(|look| is_in_a_file(look))
}

/// Renames what stands under these keys of a test, in its entities of one species and in what it expects of them.
fn rename_in(test: &mut Value, is_renamed: impl Fn(&str) -> bool, keys: &[&str], from: &str, to: &str) {
    let entities = test.get("entities").and_then(Value::as_array).cloned().unwrap_or_default();
    let is_of_it = |entity: &Value| entity.get("species").and_then(Value::as_str).is_some_and(&is_renamed);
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
        for (key, value) in values {
            if keys.contains(&key.as_str()) && value.as_str() == Some(from) {
                *value = to.into();
            }
        }
    }
}

#[test]
fn an_edit_leaves_a_species_with_only_what_it_changes_and_reaches_those_that_extend_it() {
    let ghosts = Scenario::builtin("ghosts").unwrap();
    let state = |name: &str| Place::State(name.to_owned());
    let edited = ghosts.with_edit("chaser", &Edit::Set(state("chasing"), "patient".into(), Some(true.into()))).unwrap();
    let expected = "extends = 'ghost'\nlet.corner = 'vec2(700, 60)'\nstates.chasing.patient = true";
    assert_eq!(edited.plan.machines["chaser"].as_table(), expected.parse().ok().as_ref());

    let renamed = edited.with_edit("ghost", &Edit::RenameState("chasing".into(), "hunting".into())).unwrap();
    assert!(!renamed.document.text().contains("chasing"));
    assert_eq!(renamed.machine("chaser").unwrap()["states"]["hunting"]["patient"].as_bool(), Some(true));
    let refusal = ghosts.with_edit("chaser", &Edit::Delete(state("caught"))).err().unwrap();
    assert!(refusal.to_string().contains("switch it off here"));
}
