//! The machines that come with the program, which a user's file may change or extend.

use antnest_machine::file::{Family, MachineFile};

use super::Catalogue;
use crate::document::{Document, Origin};
use crate::error::{Error, Result};
use crate::language::read_machines;

/// The whole machines in the text of a scenario that comes with the program.
fn whole_machines_in(text: &str) -> Result<Family> {
    let values = Document::new(Origin::Text("a built-in file".to_owned()), text).values()?;
    let mut machines = values.get("species").map_or(Ok(Family::default()), read_machines)?;
    machines.retain(|_, machine| machine.is_whole());
    Ok(machines)
}

impl Catalogue {
    /// The text of a scenario file that holds a species' whole machine.
    pub(crate) fn machine_file(&self, name: &str) -> Result<&'static str> {
        let species = match self.find_species(name) {
            Ok(species) => self.species(species),
            Err(error) => {
                let has_it = |text: &&str| whole_machines_in(text).is_ok_and(|machines| machines.contains_key(name));
                return self.scenarios.iter().map(|&(_, text)| text).find(has_it).ok_or(error);
            }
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
    pub(crate) fn shipped_machine(&self, name: &str) -> Result<MachineFile> {
        let machines = whole_machines_in(self.machine_file(name)?)?;
        if !machines.contains_key(name) {
            return Err(Error::input(format!("the file of `{name}` holds no whole machine"), "give yours a `start`"));
        }
        self.whole_machine(&machines, name)
    }

    /// What some machines may extend beside each other.
    pub(crate) fn outside<'a>(&'a self, machines: &'a Family) -> impl Fn(&str) -> Result<MachineFile> + 'a {
        move |name| {
            self.shipped_machine(name).map_err(|error| match self.find_species(name) {
                Ok(_) => error,
                Err(_) => {
                    Error::unknown("species", name, machines.keys().map(String::as_str).chain(self.species_names()))
                }
            })
        }
    }

    /// One of some machines, or else a built-in one, with all that it takes from another written out.
    pub(crate) fn whole_machine(&self, machines: &Family, name: &str) -> Result<MachineFile> {
        machines.whole(name, &self.outside(machines))
    }
}
