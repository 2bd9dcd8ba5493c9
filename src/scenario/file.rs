//! Reading one value of a TOML file, with errors that point at its line and speak plainly.

use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeValue, ValueDeserializer};

use super::source::{Source, Spot};
use crate::error::{Error, Result};

pub(super) type Node<'a> = Spanned<DeValue<'a>>;

pub(super) struct File {
    pub source: Arc<Source>,
}

impl File {
    pub fn spot(&self, span: Range<usize>) -> Spot {
        Spot { source: self.source.clone(), offset: span.start }
    }

    pub fn syntax_error(&self, error: &toml::de::Error) -> Error {
        self.spot(error.span().unwrap_or_default()).syntax_error(error.message())
    }

    pub fn parse<T: DeserializeOwned>(&self, key: &str, node: &Node) -> Result<T> {
        let mut value = toml::Value::deserialize(ValueDeserializer::from(node.clone()))
            .map_err(|error| self.syntax_error(&error))?;
        make_whole(&mut value);
        value.try_into().map_err(|error: toml::de::Error| self.blame_within(node, in_plain_words(&error).about(key)))
    }

    /// Points at the line of the key that the error is about, or else at the whole item.
    pub fn blame_within(&self, node: &Node, error: Error) -> Error {
        fn find(node: &Node, path: &str) -> Option<Range<usize>> {
            let DeValue::Table(table) = node.get_ref() else { return None };
            let (first, rest) = path.split_once('.').unwrap_or((path, ""));
            let found = table.get(first).map(|inner| find(inner, rest).unwrap_or(inner.span()));
            found.or_else(|| find(table.get("set")?, path))
        }
        self.spot(error.key().and_then(|key| find(node, key)).unwrap_or(node.span())).blame(error)
    }
}

/// Going through JSON's text keeps an `f32` such as 0.1 as short as it was written.
pub(crate) fn to_toml(item: impl serde::Serialize) -> Option<toml::Value> {
    serde_json::from_str(&serde_json::to_string(&item).ok()?).ok()
}

/// Turns `33.0` into `33`, which suits a count and a distance alike.
pub(crate) fn make_whole(value: &mut toml::Value) {
    match value {
        toml::Value::Float(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
            *value = toml::Value::Integer(*number as i64)
        }
        toml::Value::Array(items) => items.iter_mut().for_each(make_whole),
        toml::Value::Table(table) => table.iter_mut().for_each(|(_, item)| make_whole(item)),
        _ => {}
    }
}

/// Serde's messages speak of Rust's types. A user needs the key and what to write.
fn in_plain_words(error: &toml::de::Error) -> Error {
    let (message, whole) = (error.message(), error.to_string());
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    let inner_key = whole.rsplit_once("\nin `").map(|(_, key)| key.trim_end().trim_end_matches('`'));
    let plain = match (message.split(" `").next().unwrap_or_default(), quoted.as_slice()) {
        ("unknown field", [key]) => {
            Error::input("there is no such key here", "remove it; own constants go under `set`").about(key)
        }
        ("unknown field", [key, known @ ..]) => Error::unknown("key", key, known.iter().copied()).about(key),
        ("unknown variant", [word, known @ ..]) => Error::unknown("choice", word, known.iter().copied()),
        ("missing field", [key]) => Error::input("the key is missing", format!("add `{key} = …`")).about(key),
        _ if message.ends_with("expected a nonzero u64") => {
            Error::input("this is no entity's id", "ids are whole numbers, and count from 1")
        }
        _ => {
            let words = [
                ("a sequence of 2 f32 values", "[x, y]"),
                ("f32", "a number"),
                ("f64", "a number"),
                ("u32", "a whole number"),
            ];
            let cause = words.iter().fold(message.to_owned(), |text, (rust, plain)| text.replace(rust, plain));
            Error::input(
                crate::error::shortened(&cause),
                "write the value in that form; a point is [x, y], with decimal points",
            )
        }
    };
    inner_key.into_iter().fold(plain, Error::about)
}
