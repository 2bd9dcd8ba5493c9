//! What a host may add to the checking of a file: the names that it knows, and its own advice.

use super::datum::{Datum, Text};
use super::host::Host;
use super::term::Term;
use super::types::Type;
use super::word::{Parameter, Word};
use crate::error::{Error, KeyPath, Result};
use crate::file::{ConstantFile, NameKind};

/// A constant, as the checker needs to know it.
pub struct Constant<H: Host> {
    /// Its type.
    pub kind: Type<H>,
    /// Its value, if that is fixed at loading. Otherwise it is read from [`Host::constants`] each time.
    pub value: Option<Datum>,
    /// Whether the host may set it later. Then it is read each time too, and `value` is only checked.
    #[doc(hidden)]
    pub can_be_set: bool,
    /// The names that it may hold, if it is text and they are known.
    pub choices: Vec<Text>,
}

/// What a host adds to the checking of a file. Every method has a default.
pub trait Dialect<H: Host> {
    /// Takes note of a constant, which is declared at `path`. `usual` is what the language makes of it.
    fn constant(&mut self, _name: Text, _: &ConstantFile, _path: &KeyPath, usual: Constant<H>) -> Result<Constant<H>> {
        Ok(usual)
    }

    /// Checks a name in quotes that is given for a parameter. It may give the term that the name stands for.
    fn quoted(&mut self, _name: Text, _parameter: &Parameter<H>) -> Result<Option<Term<H>>> {
        Ok(None)
    }

    /// As [`quoted`](Self::quoted), for a name that is worked out as the machine runs. `None` insists on a name in
    /// quotes.
    fn named_by(&self, _text: &Term<H>, _wanted: Type<H>) -> Option<Term<H>> {
        None
    }

    /// Checks a name in quotes that is compared with one which a word gives. A misspelt one could never be equal.
    fn compared(&mut self, _kind: NameKind, _name: Text) -> Result<()> {
        Ok(())
    }

    /// Notes a use of a word. `here` points an error at that use.
    fn called(&mut self, _word: &Word<H>, _here: &dyn Fn(Error) -> Error) {}

    /// The fix for a name in quotes that is given where a value of another type is needed.
    fn advice_for_a_name(&self, _name: Text, _wanted: Type<H>) -> Option<String> {
        None
    }

    /// The fix for a word that this host lacks, but that people expect.
    fn meant_by(&self, _word: &str) -> Option<String> {
        None
    }

    /// What a name is, such as "a species", if it would mean something in quotes.
    fn meaning_in_quotes(&self, _name: &str) -> Option<&'static str> {
        None
    }

    /// How to get from one type to another.
    fn advice(&self, _given: Type<H>, _wanted: Type<H>) -> Option<&'static str> {
        None
    }

    /// The fix for a word that is like no other.
    fn where_to_find_words(&self) -> &'static str {
        "add it to the game's words, or choose one from `Words::page`"
    }

    /// The code for a call. `usual` is the word's own.
    fn code_for(&self, _word: &Word<H>, _arguments: &[Term<H>], usual: Term<H>) -> Term<H> {
        usual
    }
}

/// The language with nothing added.
impl<H: Host> Dialect<H> for () {}
