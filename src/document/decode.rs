//! From a document's value to a Rust type, with errors that have the path to the fault and speak plainly.

use std::fmt::Display;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Expected, Unexpected, Visitor};
use toml::Value;

use crate::error::{Aim, Error, PathStep, Result};
use crate::text::shortened;

pub(crate) fn decode<T: DeserializeOwned>(value: &Value) -> Result<T> {
    T::deserialize(Decoder(value)).map_err(|Refusal(error)| error)
}

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct Refusal(Error);

impl de::Error for Refusal {
    /// Serde's messages speak of Rust's types.
    fn custom<T: Display>(message: T) -> Self {
        let words = [
            ("a sequence of 2 f32 values", "[x, y]"),
            ("a nonzero u64", "an entity's id, and those count from 1"),
            ("f32", "a number"),
            ("f64", "a number"),
            ("u32", "a whole number"),
        ];
        let cause = words.iter().fold(message.to_string(), |text, (rust, plain)| text.replace(rust, plain));
        Self(Error::input(shortened(&cause), "write the value in that form; a point is [x, y], with decimal points"))
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        let error = match known {
            [] => Error::input("there is no such key here", "remove it; own constants go under `set`"),
            _ => Error::unknown("key", key, known.iter().copied()),
        };
        Self(error.about(key).aiming_at(Aim::Key))
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self(Error::unknown("choice", word, known.iter().copied()))
    }

    fn missing_field(key: &'static str) -> Self {
        Self(Error::input("the key is missing", format!("add `{key} = …`")).about(key))
    }
}

struct Decoder<'a>(&'a Value);

impl<'de> Deserializer<'de> for Decoder<'de> {
    type Error = Refusal;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        match self.0 {
            Value::String(text) => visitor.visit_str(text),
            Value::Integer(number) => visitor.visit_i64(*number),
            Value::Float(number) => visitor.visit_f64(*number),
            Value::Boolean(flag) => visitor.visit_bool(*flag),
            Value::Datetime(_) => Err(de::Error::invalid_type(Unexpected::Other("a date"), &visitor)),
            Value::Table(table) => visitor.visit_map(Entries { rest: table.iter(), entry: None }),
            Value::Array(items) => {
                let mut list = ItemDecoder { items, taken: 0 };
                let value = visitor.visit_seq(&mut list)?;
                let fewer: &dyn Expected = &"fewer items";
                if list.taken < items.len() { Err(de::Error::invalid_length(items.len(), fewer)) } else { Ok(value) }
            }
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Refusal> {
        match self.0 {
            Value::String(word) => visitor.visit_enum(StrDeserializer::new(word)),
            _ => Err(Refusal(Error::input("a choice is a word", "put it in quotes"))),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple
        tuple_struct map struct identifier ignored_any
    }
}

fn decode_at<'de, S: DeserializeSeed<'de>>(step: PathStep, value: &'de Value, seed: S) -> Result<S::Value, Refusal> {
    seed.deserialize(Decoder(value)).map_err(|Refusal(error)| Refusal(error.under(step)))
}

struct ItemDecoder<'a> {
    items: &'a [Value],
    taken: usize,
}

impl<'de> de::SeqAccess<'de> for ItemDecoder<'de> {
    type Error = Refusal;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Refusal> {
        let place = self.taken;
        self.taken += 1;
        self.items.get(place).map(|item| decode_at(PathStep::Item(place), item, seed)).transpose()
    }
}

struct Entries<'a> {
    rest: toml::map::Iter<'a, String, Value>,
    entry: Option<(&'a String, &'a Value)>,
}

impl<'de> de::MapAccess<'de> for Entries<'de> {
    type Error = Refusal;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Refusal> {
        self.entry = self.rest.next();
        self.entry.map(|(key, _)| seed.deserialize(StrDeserializer::new(key))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Refusal> {
        let (key, value) = self.entry.expect("serde asks for a key before its value");
        decode_at(PathStep::Key(key.clone()), value, seed)
    }
}

/// The last flattened field of a struct, which refuses any key that is left over. Beside `flatten`, serde's own
/// `deny_unknown_fields` names that key only in its message.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub(crate) struct NoMoreKeys;

impl NoMoreKeys {
    /// The refusal offers one of `likely` in the key's place.
    pub fn offering<'de, D: Deserializer<'de>>(likely: &'static [&str], deserializer: D) -> Result<Self, D::Error> {
        let rest: std::collections::BTreeMap<String, de::IgnoredAny> = serde::Deserialize::deserialize(deserializer)?;
        rest.keys().next().map_or(Ok(Self), |key| Err(de::Error::unknown_field(key, likely)))
    }
}

impl<'de> serde::Deserialize<'de> for NoMoreKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::offering(&[], deserializer)
    }
}
