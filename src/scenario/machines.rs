//! A document's `[species]` tables: laying them over its base's, and editing one.

use antnest_machine::file::{Edit, MachineFile, Renaming, StateFile};
use toml::{Table, Value};

use super::Scenario;
use super::body::with_look;
use super::sprites::keep_old_pictures;
use crate::catalogue::Catalogue;
use crate::document::{Document, Origin, decode, locate};
use crate::error::{Error, Result};
use crate::language::read_machine;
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
        keep_old_pictures(&mut all, self.plan().machines.to_table());
        let mut scenario = Scenario::of(self);
        let no_file = |file: &str| Err(Error::input(format!("`{file}` can't be read now"), "build the world again"));
        scenario.lay_machines(&all.into(), &no_file).map_err(|error| locate(error, [&document]))?;
        self.apply(&Action(ActionKind::Remodel { species: scenario.plan.machines, renaming: None }))
    }
}

impl Scenario {
    /// A species' whole machine, as this scenario has it.
    pub(crate) fn machine(&self, name: &str) -> Result<MachineFile> {
        self.catalogue.whole_machine(&self.plan.machines, name)
    }

    /// What a table of changes is laid over.
    fn machine_to_change(&self, name: &str) -> Result<MachineFile> {
        if let Some(machine) = self.plan.machines.get(name) {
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
        let all = decode::<Table>(all).map_err(|error| error.under("species"))?;
        let names = Vec::from_iter(all.keys().cloned());
        for (name, mut written) in all {
            let laid = self.read_sprites(&mut written, sprite).and_then(|()| self.laid(&name, read_machine(&written)?));
            let machine = laid.map_err(|error| error.under(&*name).under("species"))?;
            self.plan.machines.insert(name, machine);
        }
        self.catalogue = self.catalogue.with_machines(&self.plan.machines)?;
        // What an heir switches is known only now, as the same document may change the machine that it extends.
        for name in names {
            let base = self.plan.machines.base_of(&name, &self.catalogue.outside(&self.plan.machines))?;
            let checked = base.map_or(Ok(()), |base| base.check_switches(&self.plan.machines[&name]));
            checked.map_err(|error| error.under(&*name).under("species"))?;
        }
        // A base may have set constants that the new machines lack.
        self.plan.forget_unknown(&self.catalogue, &mut Default::default());
        Ok(())
    }

    /// The machine that a `[species]` table gives: the table itself if that is whole, or else the base's with its changes.
    fn laid(&self, name: &str, mut written: MachineFile) -> Result<MachineFile> {
        let is_a_side = self.plan.contest().is_some() && Contest::SIDES.contains(&name);
        if written.start.is_some()
            && (self.is_an_answer || is_a_side)
            && let Ok(body) = self.body_of(name)
        {
            body.complete(&mut written);
        }
        if written.is_whole() {
            return Ok(written);
        }
        let old = self.machine_to_change(name)?;
        if old.extends.is_none() {
            old.check_switches(&written)?;
        }
        Ok(old.with_changes(&written))
    }

    /// This scenario with one machine edited in its document. If a part is renamed, so is every use of its name.
    pub(crate) fn with_edit(&self, species: &str, edit: &Edit) -> Result<Self> {
        let scenario = self.with_shipped_text_of(species).unwrap_or_else(|| self.clone());
        match (edit, Renaming::by(edit, species, &scenario.plan.machines)) {
            (Edit::Several(edits), Some(_)) => edits.iter().try_fold(scenario, |it, edit| it.with_edit(species, edit)),
            (_, Some(renaming)) => scenario.with_renaming(&renaming),
            (_, None) => {
                let mut plan = scenario.plan.clone();
                plan.machines.edit(species, edit, &scenario.catalogue.outside(&scenario.plan.machines))?;
                scenario.with_plan(&plan)
            }
        }
    }

    /// This scenario with three of a new species. Its machine is a copy of another's, or else has one empty state.
    pub(crate) fn with_new_species(&self, name: &str, copy_of: Option<&str>, look: &str) -> Result<Self> {
        if self.catalogue.has_section(name) {
            return Err(Error::input(format!("the name `{name}` is taken"), "choose another"));
        }
        let machine = copy_of.map_or_else(|| Ok(idle_machine()), |other| self.machine(other))?;
        let mut plan = self.plan.clone();
        plan.machines.insert(name.to_owned(), with_look(machine, look));
        let scenario = self.with_plan(&plan)?;
        scenario.with_constant(&format!("{name}.count"), &crate::constants::ConstantValue::Number(3.0))
    }

    /// This scenario with a species' built-in machine file added to its document, so that an edit keeps the comments.
    fn with_shipped_text_of(&self, species: &str) -> Option<Self> {
        let file = self.catalogue.machine_file(species).ok().filter(|_| !self.plan.machines.contains_key(species))?;
        let file = self.document.with_text(file);
        let machine = file.text_of_machines(false)?;
        self.with_document(self.document.with_text(&format!("{}\n{machine}", self.document.text().trim_end()))).ok()
    }
}

fn idle_machine() -> MachineFile {
    let states = [("waiting".to_owned(), StateFile::default())].into();
    let mut machine = MachineFile { start: Some("waiting".to_owned()), states, ..MachineFile::default() };
    machine.extras.set("side", "wild");
    machine
}
