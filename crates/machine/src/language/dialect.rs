//! What a host may add to the checking of a file: the names that it knows, and its own advice.

use glam::Vec2;

use super::datum::{Datum, Text};
use super::host::Host;
use super::lists::List;
use super::node::Node;
use super::term::{Term, Type};
use super::word::{Parameter, Word};
use crate::check::Check;
use crate::error::{Error, Result};
use crate::geometry::Span;
use crate::limits;

/// A constant, as the checker needs to know it.
pub struct Constant<H: Host> {
    /// Its type.
    pub kind: Type<H>,
    /// Its value, if that is fixed at loading. Otherwise it is read from [`Host::constants`] each time.
    pub value: Option<Datum>,
    /// The names that it may hold, if it is text and they are known.
    pub choices: Vec<Text>,
}

/// What a host adds to the checking of a file. Every method has a default.
pub trait Dialect<H: Host> {
    /// Reads a constant's declaration.
    fn constant(&mut self, _name: Text, node: &Node) -> Result<Constant<H>> {
        fixed_constant(node)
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

    /// Checks a name in quotes that a word's result is compared with. A misspelt one could never be equal.
    fn compared(&mut self, _word: &str, _name: Text) -> Result<()> {
        Ok(())
    }

    /// Notes a use of a word, and says how much work it is, where one addition is 1. `here` points an error at that
    /// use.
    fn called(&mut self, _word: &Word<H>, _here: &dyn Fn(Error) -> Error) -> u64 {
        1
    }

    /// The fix for a name in quotes that is given where a value of another type is needed.
    fn advice_for_a_name(&self, _name: Text, _wanted: Type<H>) -> Option<String> {
        None
    }

    /// The fix for a word that this host lacks, but that people expect.
    fn meant_by(&self, _word: &str) -> Option<String> {
        None
    }

    /// The keys that a state may have beside the language's own.
    fn state_keys(&self) -> &'static [&'static str] {
        &[]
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

    /// Quicker code for a call, with the same result as the word's own.
    fn shortcut(&self, _word: &Word<H>, _arguments: &[Term<H>]) -> Option<Term<H>> {
        None
    }
}

/// Reads `NAME = 5` or `NAME = { value = 5, … }`. The value's shape tells its type.
fn fixed_constant<H: Host>(node: &Node) -> Result<Constant<H>> {
    let mut written = node.clone();
    if node.value.is_table() {
        node.only(&["value", "about", "unit", "range", "point", "choices"])?;
        written = node.need("value", "5")?;
    }
    let kind = match written.value {
        toml::Value::Boolean(_) => Type::of::<Check>(),
        toml::Value::String(_) => Type::of::<Text>(),
        toml::Value::Array(items) if items.first().is_none_or(toml::Value::is_array) => {
            limits::LIST.check(items.len() as u64, "").map_err(|error| written.blame(error))?;
            Type::of::<List<Vec2>>()
        }
        toml::Value::Array(_) if node.flag("point")? => Type::of::<Vec2>(),
        toml::Value::Array(_) => Type::of::<Span>(),
        _ => Type::of::<f32>(),
    };
    let wanted = "a number, a pair, a list of points, true, false or a name";
    let json = Some(written.read::<serde_json::Value>(wanted)?).filter(|json| !json.is_null());
    let Some(value) = json.and_then(|json| kind.read(json)) else { return written.not(wanted) };

    let [low, high] = node.maybe("range", "[low, high]")?.unwrap_or([f32::MIN, f32::MAX]);
    let choices = node.names_of("choices")?;
    match value {
        Datum::Number(number) if !(low..=high).contains(&number) => written.not(&format!("one from {low} to {high}")),
        Datum::Span(span) if !(low <= span.low && span.low <= span.high && span.high <= high) => {
            written.not("[low, high] within its range, or else `{ value = [x, y], point = true }` for a point")
        }
        Datum::Text(name) if !choices.is_empty() && !choices.contains(&name) => {
            Err(written.blame(Error::unknown("choice", name, choices)))
        }
        _ => Ok(Constant { kind, value: Some(value), choices }),
    }
}
