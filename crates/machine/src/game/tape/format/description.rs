//! One version of a machine, with its words and types as data. It is stored as JSON.

use serde::{Deserialize, Serialize};

use crate::language::Datum;

#[derive(Serialize, Deserialize)]
pub struct Description {
    /// The label and the text of its own file, and then of every other that was read for it.
    pub files: Vec<(String, String)>,
    pub types: Vec<TypeEntry>,
    /// An answer goes by its word's place in this list.
    pub words: Vec<WordEntry>,
    /// The values that its file gives its constants, as the game's own types write them.
    pub constants: Vec<Datum>,
    pub folded: Vec<Folded>,
}

#[derive(Serialize, Deserialize)]
pub struct TypeEntry {
    pub name: String,
    /// A standard type is known by its name alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own: Option<OwnType>,
}

#[derive(Serialize, Deserialize)]
pub struct OwnType {
    pub about: String,
    /// What a memory holds at first, if there can be one.
    pub blank: Option<Datum>,
    /// If it is a list: the place of its items' type.
    pub item: Option<usize>,
    /// Whether a name in quotes may stand for one.
    pub is_named: bool,
    /// The names that are known to, with their values.
    pub names: Vec<(String, Datum)>,
    pub is_an_enum: bool,
}

#[derive(Serialize, Deserialize)]
pub struct WordEntry {
    pub usage: String,
    /// The places of its arguments' types.
    pub takes: Vec<usize>,
    /// A standard word is known by those two alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own: Option<OwnWord>,
}

#[derive(Serialize, Deserialize)]
pub struct OwnWord {
    pub about: String,
    pub section: String,
    /// The place of its result's type. An action has none.
    pub gives: Option<usize>,
    /// By argument, and then for its result.
    pub may_be_none: Vec<bool>,
    /// Whether its result follows from its arguments alone.
    pub is_a_function: bool,
    /// The files of the machines whose states its text names.
    pub states_of: Vec<String>,
}

/// A call to a function that was worked out at loading, and so is in no tick.
#[derive(Clone, Serialize, Deserialize)]
pub struct Folded {
    pub word: u32,
    pub arguments: Vec<Datum>,
    pub value: Datum,
}
