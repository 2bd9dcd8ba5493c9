//! Species from files. The language itself is `antnest_machine`'s, and this is the ant world as its host: its words,
//! its types and the names that it knows. The result is a `Table` like a Rust creature's, so nothing else in the program
//! can tell the two apart.
//!
//! Start with `words.rs`, and then `table.rs`.

mod constants;
mod dialect;
mod examples;
mod fair_play;
mod family;
mod for_game;
mod host;
mod looks;
mod own_words;
mod question;
mod recipe;
mod reference;
mod seat;
mod species;
mod table;
mod types;
mod warnings;
mod words;

pub(crate) use antnest_machine::file::{Family as Machines, Renamed, Renaming};

pub(crate) use self::constants::literal;
pub(crate) use self::fair_play::{BODY_KEYS, BODY_KEYS_OF_A_STATE};
pub(crate) use self::family::{read_machine, read_machines, saved_machines};
pub use self::host::FileMe;
pub(crate) use self::host::FromFile;
pub use self::own_words::WordFn;
pub(crate) use self::reference::{Listed, Reference, Suggestion};
pub(crate) use self::seat::{SIDES, Seat};
