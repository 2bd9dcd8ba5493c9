//! Species from files. The language itself is `antnest_machine`'s, and this is the ant world as its host: its words,
//! its types and the names that it knows. The result is a `Table` like a Rust creature's, so nothing else in the program
//! can tell the two apart.
//!
//! Start with `words.rs`, and then `table.rs`. `catalogue/machines.rs` makes a species of the result.

mod constants;
pub(crate) mod dialect;
pub(crate) mod examples;
pub(crate) mod fair_play;
mod family;
pub(crate) mod host;
mod recipe;
pub(crate) mod seat;
pub(crate) mod table;
pub(crate) mod types;
pub(crate) mod words;

pub(crate) use antnest_machine::file::{Family as Machines, Renamed, Renaming};

pub(crate) use self::constants::literal;
pub(crate) use self::fair_play::{BODY_KEYS, BODY_KEYS_OF_A_STATE};
pub(crate) use self::family::{read_machine, read_machines, saved_machines};
pub use self::host::FileMe;
pub(crate) use self::host::FromFile;
pub(crate) use self::seat::{SIDES, Seat};
