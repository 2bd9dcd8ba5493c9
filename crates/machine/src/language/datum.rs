//! A value in the form that a memory or a constant keeps it.

use std::fmt;
use std::sync::Arc;

use glam::Vec2;
use serde::de::value::{self, StrDeserializer};
use serde::de::{DeserializeOwned, Error as _, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::own_value::OwnValue;
use crate::error::{Error, KeyPath, Result};
use crate::file::Node;
use crate::geometry::{Region, Span};
use crate::names;
use crate::text::visible;

/// Text in a machine. Each different text is [kept](crate::names::keep) once, for as long as the program runs.
pub type Text = &'static str;

/// A value in a memory or a constant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Datum {
    /// A value that is missing.
    None,
    /// A number.
    Number(#[serde(with = "number")] f32),
    /// True or false.
    Flag(bool),
    /// Some text.
    Text(#[serde(deserialize_with = "names::read")] Text),
    /// A place or a direction.
    Point(Vec2),
    /// A range of numbers.
    Span(Span),
    /// An upright rectangle.
    Region(Region),
    /// A list, whose items are all of one type.
    List(Arc<Vec<Datum>>),
    /// A time, by the host's clock.
    Moment(f64),
    /// A host's own id for something.
    Handle(u64),
    /// A value of any other type of the host's.
    Other(OwnValue),
}

impl Datum {
    /// The bare value. A whole number is written as one, so that it can be read as an integer.
    pub(crate) fn to_json(&self) -> Json {
        match self {
            Self::None => Json::Null,
            Self::Number(number) if number.is_infinite() => json!(number.to_string()),
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 1e18 => json!(*number as i64),
            Self::Number(number) => json!(number),
            Self::Flag(flag) => json!(flag),
            Self::Text(text) => json!(text),
            Self::Point(point) => json!(point),
            Self::Span(span) => json!(span),
            Self::Region(region) => json!(region),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Moment(moment) => json!(moment),
            Self::Handle(handle) => json!(handle),
            Self::Other(value) => value.to_json(),
        }
    }

    /// The bare value, as any Rust type that fits it.
    pub(crate) fn read_as<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        match self {
            Self::Other(value) => value.read_as(),
            _ => from_json(&self.to_json()),
        }
    }
}

/// For people to read.
impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Text(text) => write!(f, "'{}'", visible(text)),
            Self::Point(point) => write!(f, "{point}"),
            Self::Span(Span { low, high }) => write!(f, "{low} to {high}"),
            Self::Region(Region { min, max }) => write!(f, "{min} to {max}"),
            Self::List(items) => write!(f, "[{}]", Vec::from_iter(items.iter().map(Self::to_string)).join(", ")),
            Self::Moment(moment) => write!(f, "at {moment:.2} s"),
            Self::Handle(handle) => write!(f, "{handle}"),
            Self::Other(value) => f.write_str(&visible(format_args!("{value:?}"))),
        }
    }
}

/// The number that `"inf"` or `"-inf"` stands for. JSON has no infinity of its own.
pub(super) fn infinity_in(json: &Json) -> Option<f32> {
    match json.as_str()? {
        "inf" => Some(f32::INFINITY),
        "-inf" => Some(f32::NEG_INFINITY),
        _ => None,
    }
}

/// A memory's bare value as any Rust type that fits it.
#[doc(hidden)]
pub fn from_json<T: DeserializeOwned>(json: &Json) -> serde_json::Result<T> {
    // TOML has infinity, so a value that has one in it is read by way of that.
    fn with_infinities(json: &Json) -> Option<toml::Value> {
        match json {
            Json::Array(items) => items.iter().map(with_infinities).collect::<Option<Vec<_>>>().map(Into::into),
            _ => infinity_in(json).map(f64::from).or(json.as_f64()).map(Into::into),
        }
    }
    T::deserialize(json).or_else(|why| with_infinities(json).and_then(|value| value.try_into().ok()).ok_or(why))
}

/// The value of a host's type that a name in quotes stands for. A file calls that type `kind`.
#[doc(hidden)]
pub fn from_name<T: DeserializeOwned>(kind: &str, name: &str) -> Result<T> {
    // The first way allocates nothing, and does for an enum. The second also sees into a newtype.
    let value = T::deserialize(StrDeserializer::<serde_json::Error>::new(name));
    let value = value.or_else(|_| serde_json::from_value(name.into()));
    value.map_err(|why| Error::unknown(kind, name, []).with_fix(visible(why)))
}

/// The names of an enum's variants, as serde has them. Any other type has none.
#[doc(hidden)]
pub fn variants_of<T: DeserializeOwned>() -> &'static [Text] {
    /// It gives no value, and only hears what it is asked for.
    struct Listener<'a>(&'a mut &'static [Text]);

    impl<'de> serde::Deserializer<'de> for Listener<'_> {
        type Error = value::Error;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, value::Error> {
            Err(value::Error::custom("there is no value"))
        }

        fn deserialize_enum<V: Visitor<'de>>(
            self,
            _: Text,
            names: &'static [Text],
            visitor: V,
        ) -> Result<V::Value, value::Error> {
            *self.0 = names;
            self.deserialize_any(visitor)
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
            newtype_struct seq tuple tuple_struct map struct identifier ignored_any
        }
    }

    let mut variants = &[][..];
    let _ = T::deserialize(Listener(&mut variants));
    variants
}

/// Any Rust value as a memory's bare value.
pub(crate) fn to_json(value: impl Serialize) -> serde_json::Result<Json> {
    match toml::Value::try_from(&value) {
        Ok(toml) if has_a_float(&toml, f64::is_nan) => Err(serde::ser::Error::custom("it is or has a NaN")),
        Ok(toml) if has_a_float(&toml, f64::is_infinite) => Ok(Node::new(KeyPath::default(), &toml).plain()),
        _ => serde_json::to_value(value),
    }
}

/// Whether any float in a value passes a test.
pub(super) fn has_a_float(value: &toml::Value, test: fn(f64) -> bool) -> bool {
    match value {
        toml::Value::Float(float) => test(*float),
        toml::Value::Array(items) => items.iter().any(|item| has_a_float(item, test)),
        toml::Value::Table(table) => table.values().any(|item| has_a_float(item, test)),
        _ => false,
    }
}

/// A number in a saved brain.
mod number {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(number: &f32, serializer: S) -> Result<S::Ok, S::Error> {
        match number.is_infinite() && serializer.is_human_readable() {
            true => serializer.collect_str(number),
            false => serializer.serialize_f32(*number),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Written {
            Number(f32),
            Infinity(String),
        }
        if !deserializer.is_human_readable() {
            return f32::deserialize(deserializer);
        }
        match Written::deserialize(deserializer)? {
            Written::Number(number) => Ok(number),
            Written::Infinity(text) => super::infinity_in(&text.into()).ok_or(D::Error::custom("that is not a number")),
        }
    }
}
