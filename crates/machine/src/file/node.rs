//! The loader's walk through TOML, which knows the way to every value so that a mistake can be traced to its line.

use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use toml::Value;

use super::Expression;
use crate::error::{Aim, Error, KeyPath, Result};
use crate::names;
use crate::text::shortened;

/// A value in a file, with the way to it.
#[derive(Clone)]
pub struct Node<'a> {
    /// The value itself.
    pub value: &'a Value,
    /// The way to it.
    pub path: KeyPath,
}

impl<'a> Node<'a> {
    /// A value that a path leads to.
    pub fn new(path: KeyPath, value: &'a Value) -> Self {
        Self { value, path }
    }

    /// Points an error at this value.
    pub fn blame(&self, error: Error) -> Error {
        self.path.blame(error)
    }

    /// Fails because this value is not what is `wanted`, such as "a number".
    pub fn not<T>(&self, wanted: &str) -> Result<T> {
        self.path.refuse(format!("{} does not fit here", shortened(&self.value.to_string())), format!("write {wanted}"))
    }

    /// The value under a key.
    pub fn get(&self, key: &str) -> Option<Self> {
        self.value.get(key).map(|value| Self::new(self.path.key(key), value))
    }

    /// The value under a key that must be there. The error suggests `example` for it.
    pub fn need(&self, key: &str, example: &str) -> Result<Self> {
        self.path.need(self.get(key), key, example)
    }

    /// Reads the value under a key, if there is one.
    pub fn under<T>(&self, key: &str, read: impl FnOnce(&Self) -> Result<T>) -> Result<Option<T>> {
        self.get(key).as_ref().map(read).transpose()
    }

    /// A table's keys and values, in order.
    pub fn entries(&self) -> Result<Vec<(&'a str, Self)>> {
        let Value::Table(table) = self.value else { return self.not("a table, such as { key = value }") };
        Ok(table.iter().map(|(key, value)| (&**key, Self::new(self.path.key(key), value))).collect())
    }

    /// The same for the table under a key, if there is one.
    pub fn entries_of(&self, key: &str) -> Result<Vec<(&'a str, Self)>> {
        self.get(key).map_or(Ok(Vec::new()), |node| node.entries())
    }

    /// Refuses a table with any other key.
    pub fn only(&self, keys: &[&str]) -> Result<()> {
        match self.entries()?.into_iter().find(|(key, _)| !keys.contains(key)) {
            Some((key, node)) => Err(node.blame(Error::unknown("key", key, keys.iter().copied())).aiming_at(Aim::Key)),
            None => Ok(()),
        }
    }

    /// A list's items. One value will do for a list of one.
    pub fn items(&self) -> Vec<Self> {
        let items = self.value.as_array().map_or(std::slice::from_ref(self.value), Vec::as_slice);
        items.iter().enumerate().map(|(place, item)| Self::new(self.path.item(place), item)).collect()
    }

    /// The same for the list under a key, if there is one.
    pub fn items_of(&self, key: &str) -> Vec<Self> {
        self.get(key).map(|list| list.items()).unwrap_or_default()
    }

    /// The value as a `T`. `wanted` describes one, for the error.
    pub fn read<T: DeserializeOwned>(&self, wanted: &str) -> Result<T> {
        self.value.clone().try_into().or_else(|_| self.not(wanted))
    }

    /// The value under a key as a `T`, if there is one.
    pub fn maybe<T: DeserializeOwned>(&self, key: &str, wanted: &str) -> Result<Option<T>> {
        self.under(key, |node| node.read(wanted))
    }

    /// The value as a flag.
    pub fn flag(&self) -> Result<bool> {
        self.read("true or false")
    }

    /// The value as a number from `low` to `high`.
    pub fn number_in(&self, low: f64, high: f64) -> Result<f64> {
        let wanted = format!("a number from {low} to {high}");
        let number = self.read(&wanted)?;
        if (low..=high).contains(&number) { Ok(number) } else { self.not(&wanted) }
    }

    /// The value as a colour.
    pub fn colour(&self) -> Result<[u8; 3]> {
        self.read("[red, green, blue], each a whole number from 0 to 255")
    }

    /// The value as a name or a reason.
    pub fn name(&self) -> Result<String> {
        let name = self.value.as_str().map_or_else(|| self.not("some words in quotes"), Ok)?;
        names::check(name).map_err(|error| self.blame(error))?;
        Ok(name.to_owned())
    }

    /// The value as an expression.
    pub fn expression(&self) -> Result<Expression> {
        match self.value {
            Value::String(text) => Ok(text.into()),
            Value::Boolean(_) | Value::Integer(_) | Value::Float(_) => {
                Ok(Expression { text: self.value.to_string(), is_bare: true })
            }
            _ => self.not("an expression in quotes, such as \"after(2)\""),
        }
    }

    /// The value as a test gives it to a memory or a word. TOML has no way to write nothing, so `"none"` does.
    pub fn plain(&self) -> Json {
        fn plain(value: &Value) -> Json {
            match value {
                Value::String(text) if text == "none" => Json::Null,
                Value::Float(number) if number.is_infinite() => number.to_string().into(),
                Value::Array(items) => items.iter().map(plain).collect(),
                Value::Table(table) => table.iter().map(|(key, value)| (key.clone(), plain(value))).collect(),
                other => serde_json::to_value(other).unwrap_or_default(),
            }
        }
        plain(self.value)
    }
}
