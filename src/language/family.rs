//! Where a machine comes from: the file that its species comes with, or another that it `extends`.

use antnest_machine::file::{Family, HostKeys, MachineFile, Node};
use serde::{Deserialize, Deserializer};

use crate::document::{Document, Origin};
use crate::error::{Error, KeyPath, Result};
use crate::limits;
use crate::species::Catalogue;

/// The keys that the ant world adds to a machine's file.
static KEYS: HostKeys = HostKeys {
    machine: &[
        "side",
        "radius",
        "health",
        "look",
        "arrival",
        "leaves_remains",
        "played",
        "counts",
        "brings",
        "senses",
        "sends",
        "hears",
        "scents",
        super::seat::KEY,
    ],
    state: &["look"],
    merged_by_name: &["scents"],
    expressions: &[
        &["health"],
        &["arrival"],
        &["senses", "sight"],
        &["senses", "cone"],
        &["senses", "rays"],
        &["senses", "target"],
        &["senses", "feelers"],
    ],
};

/// Reads one table of a document's `[species]`. An error's path starts within that table.
pub(crate) fn read_machine(table: &toml::Value) -> Result<MachineFile> {
    if !table.is_table() {
        return Err(Error::input("a species is a table", "start it with `[species.NAME]`"));
    }
    MachineFile::read(&Node::new(KeyPath::default(), table), &KEYS)
}

/// Reads all of them, each as it is written.
pub(crate) fn read_machines(all: &toml::Value) -> Result<Family> {
    let all = Node::new(KeyPath::default(), all).entries()?;
    limits::MACHINES.check(all.len() as u64, "")?;
    all.into_iter()
        .map(|(name, node)| Ok((name.to_owned(), read_machine(node.value).map_err(|it| it.under(name))?)))
        .collect()
}

/// The same for `#[serde(deserialize_with)]`.
pub(crate) fn saved_machines<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Family, D::Error> {
    read_machines(&toml::Value::deserialize(deserializer)?).map_err(|error| serde::de::Error::custom(error.in_a_line()))
}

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
