//! Where a machine comes from: the file that its species comes with, or another that it `extends`.

use toml::{Table, Value};

use super::Machines;
use super::merge::overlay;
use crate::error::{Error, Result};
use crate::limits;
use crate::species::Catalogue;

/// The species that one extends, the one that that extends, and so on. It ends even if they go round in a circle.
pub(crate) fn ancestors<'a>(machines: &'a Machines, species: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let parent = |name: &str| machines.get(name)?.get("extends")?.as_str();
    std::iter::successors(parent(species), move |name| parent(name)).take(machines.len())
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
            let others =
                if others.is_empty() { String::new() } else { format!(" These have files: {}", others.join(", ")) };
            Error::input(
                format!("`{name}` is built into the program with no file, so its states and edges can't be changed"),
                format!("change its constants, or replace it with a whole machine that has a `start`.{others}"),
            )
        })
    }

    /// The whole machine in that file.
    pub(crate) fn shipped_machine(&self, name: &str) -> Result<Table> {
        let file = self.machine_file(name)?.parse::<Table>().unwrap_or_default();
        let mut machines = file.get("species").and_then(Value::as_table).cloned().unwrap_or_default();
        let cause = || Error::input(format!("the file of `{name}` holds no whole machine"), "give yours a `start`");
        machines.retain(|_, machine| machine.get("start").or(machine.get("extends")).is_some());
        machines.get(name).ok_or_else(cause)?;
        self.whole_machine(&machines, name)
    }

    /// The same machines, with all that each takes from another written out.
    pub(super) fn written_out(&self, machines: &Machines) -> Result<Machines> {
        limits::MACHINES.check(machines.len() as u64, "species")?;
        let whole = |name: &String| {
            let machine = self.whole_machine(machines, name).map_err(|error| error.under(&**name).under("species"))?;
            Ok((name.clone(), machine.into()))
        };
        machines.keys().map(whole).collect()
    }

    pub(crate) fn whole_machine(&self, machines: &Machines, name: &str) -> Result<Table> {
        let Some(own) = machines.get(name) else { return self.shipped_machine(name) };
        let not_a_table = || Error::input("a species is a table", "start it with `[species.NAME]`");
        let mut own = own.as_table().cloned().ok_or_else(not_a_table)?;
        let Some(parent) = own.remove("extends") else { return Ok(own) };
        let blame = |error: Error| error.with_path(vec!["extends".into()]);
        let Some(parent) = parent.as_str() else {
            return Err(blame(Error::input("that is not a species", "write its name in quotes")));
        };
        if ancestors(machines, name).any(|other| other == name) {
            let fix = "to change a species, leave `extends` out; a new one needs a name of its own";
            return Err(blame(Error::input(format!("`{name}` extends itself"), fix)));
        }
        if !machines.contains_key(parent) && self.find_species(parent).is_err() && self.machine_file(parent).is_err() {
            let known = machines.keys().map(String::as_str).chain(self.species_names());
            return Err(blame(Error::unknown("species", parent, known)));
        }
        let mut whole = self.whole_machine(machines, parent).map_err(blame)?;
        overlay(&mut whole, &own);
        Ok(whole)
    }
}
