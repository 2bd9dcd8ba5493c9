//! Reading a scenario's `[species]` into typed machines.

use antnest_machine::file::{Family, HostKeys, MachineFile, Node};
use serde::{Deserialize, Deserializer};

use crate::error::{Error, KeyPath, Result};
use crate::limits;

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
