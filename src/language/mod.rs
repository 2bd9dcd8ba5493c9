//! Species from files. The language itself is `antnest_machine`'s, and this is the ant world as its host: its words,
//! its types and the names that it knows. The result is a `Table` like a Rust creature's, so nothing else in the program
//! can tell the two apart.
//!
//! Start with `words.rs`, and then `table.rs`.

mod constants;
mod dialect;
mod edit;
mod host;
mod merge;
mod recipe;
mod reference;
mod rename;
mod slots;
mod species;
mod table;
mod types;
mod words;

pub(crate) use self::edit::{Edit, List, Place};
pub(crate) use self::merge::overlay;
pub(crate) use self::reference::{Suggestion, reference_page, suggestions};
pub(crate) use self::rename::Renaming;

/// By species' name: its whole machine, as TOML.
pub(crate) type Machines = toml::Table;
