//! Species from files. The language itself is `antnest_machine`'s, and this is the ant world as its host: its words,
//! its types and the names that it knows. The result is a `Table` like a Rust creature's, so nothing else in the program
//! can tell the two apart.
//!
//! Start with `words.rs`, and then `table.rs`.

mod constants;
mod dialect;
mod edit;
mod examples;
mod fair_play;
mod family;
mod host;
mod looks;
mod merge;
mod own_words;
mod recipe;
mod reference;
mod rename;
mod species;
mod table;
mod types;
mod words;

pub(crate) use self::edit::{Edit, List, Place};
pub(crate) use self::fair_play::{BODY_KEYS, BODY_KEYS_OF_A_STATE};
pub(crate) use self::family::ancestors;
pub use self::host::FileMe;
pub(crate) use self::merge::{difference, overlay};
pub use self::own_words::WordFn;
pub(crate) use self::reference::{Listed, Suggestion, suggestions};
pub(crate) use self::rename::Renaming;

/// By species' name: its machine, as TOML. One that `extends` another holds only what it changes.
pub(crate) type Machines = toml::Table;
