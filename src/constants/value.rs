//! A constant's value as a user writes it, and a set of such values by key.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};

/// A value that has been read but perhaps not yet checked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a number, a word in quotes, true, false or a list")]
#[doc(hidden)]
pub enum ConstantValue {
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<ConstantValue>),
}

impl ConstantValue {
    /// Reads a value written as in TOML. A bare word is a string.
    pub(crate) fn parse(text: &str) -> Self {
        let text = text.trim();
        let as_toml = toml::de::ValueDeserializer::parse(text).ok().and_then(|value| Self::deserialize(value).ok());
        // TOML has no `.5` or `5.`, but people do.
        as_toml.or_else(|| text.parse().ok().map(Self::Number)).unwrap_or_else(|| Self::Text(text.to_owned()))
    }

    pub(crate) fn pair(pair: [f64; 2]) -> Self {
        Self::List(pair.map(Self::Number).into())
    }

    pub(crate) fn number(&self) -> f64 {
        if let Self::Number(number) = self { *number } else { 0.0 }
    }

    pub(crate) fn numbers(&self) -> [f64; 2] {
        match self {
            Self::List(list) if list.len() == 2 => [list[0].number(), list[1].number()],
            other => [other.number(); 2],
        }
    }

    pub(crate) fn points(&self) -> Vec<glam::Vec2> {
        let Self::List(points) = self else { return Vec::new() };
        points.iter().map(|point| point.numbers().map(|number| number as f32).into()).collect()
    }

    pub(crate) fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    /// As `Display`, but a word has no quotes.
    pub(crate) fn bare(&self) -> String {
        if let Self::Text(text) = self { text.clone() } else { self.to_string() }
    }
}

/// The value as TOML.
impl fmt::Display for ConstantValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Number(number) if number.is_nan() => write!(f, "nan"),
            Self::Number(number) if number.abs() >= 1e15 => write!(f, "{number:e}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "{}", toml::Value::from(text.as_str())),
            Self::List(list) => write!(f, "[{}]", list.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")),
        }
    }
}

/// Values by their full key, such as `ant.sight`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Settings(pub BTreeMap<String, ConstantValue>);

impl Settings {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Accepts nested tables and flat dotted keys alike.
impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "a number, a word in quotes, true, false or a list")]
        enum Entry {
            Value(ConstantValue),
            Table(Settings),
        }

        let mut flat = BTreeMap::new();
        for (key, node) in BTreeMap::<String, Entry>::deserialize(deserializer)? {
            let entries = match node {
                Entry::Value(value) => vec![(key, value)],
                Entry::Table(table) => {
                    table.0.into_iter().map(|(name, value)| (format!("{key}.{name}"), value)).collect()
                }
            };
            for (key, value) in entries {
                if flat.insert(key.clone(), value).is_some() {
                    return Err(serde::de::Error::custom(format!("`{key}` is set twice")));
                }
            }
        }
        Ok(Self(flat))
    }
}
