//! Machines from files. Their text is parsed, checked and turned into closures once, at loading. The result is a `Table`
//! like a Rust creature's, so nothing else in the program can tell the two apart.
//!
//! Start with `words.rs`, and then `machine.rs`.

mod arguments;
mod checker;
mod comparison;
mod declarations;
mod edit;
mod machine;
mod memory;
mod merge;
mod node;
mod recipe;
mod reference;
mod rename;
mod species;
mod syntax;
mod term;
mod types;
mod word;
mod words;

pub(crate) use self::edit::{Edit, List, Place};
pub(crate) use self::merge::overlay;
pub(crate) use self::reference::{Suggestion, reference_page, suggestions};
pub(crate) use self::rename::Renaming;

/// By species' name: its whole machine, as TOML.
pub(crate) type Machines = toml::Table;
