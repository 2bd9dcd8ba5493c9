//! Walking a machine's TOML, and knowing the way to every value so that a mistake can be traced to its line.

use serde::de::DeserializeOwned;
use toml::Value;

use crate::error::{Aim, Error, PathStep, Result};
use crate::names;
use crate::text::shortened;

/// A value in a machine's file, with the way to it.
#[derive(Clone)]
pub struct Node<'a> {
    /// The value itself.
    pub value: &'a Value,
    path: Vec<PathStep>,
}

impl<'a> Node<'a> {
    /// A value that these keys lead to from the top of its file.
    pub fn new(keys: &[&str], value: &'a Value) -> Self {
        Self { value, path: keys.iter().map(|&key| key.into()).collect() }
    }

    fn child(&self, step: PathStep, value: &'a Value) -> Self {
        Self { value, path: [&self.path[..], &[step]].concat() }
    }

    /// Points an error at this value.
    pub fn blame(&self, error: Error) -> Error {
        error.with_path(self.path.clone())
    }

    /// Puts this value's path in front of the error's own.
    pub fn blame_within(&self, error: Error) -> Error {
        let path = [&self.path, error.path()].concat();
        error.with_path(path)
    }

    /// Points an error at the letter that is `offset` bytes into this value's text.
    pub fn blame_at(&self, offset: usize, error: Error) -> Error {
        self.blame(error).aiming_at(Aim::Letter(offset))
    }

    /// Fails with an error that points at this value.
    pub fn refuse<T>(&self, cause: impl std::fmt::Display, fix: impl std::fmt::Display) -> Result<T> {
        Err(self.blame(Error::input(cause, fix)))
    }

    /// The value under a key.
    pub fn get(&self, key: &str) -> Option<Self> {
        Some(self.child(PathStep::Key(key.to_owned()), self.value.get(key)?))
    }

    /// The value under a key that must be there. The error suggests `example` for it.
    pub fn need(&self, key: &str, example: &str) -> Result<Self> {
        self.get(key).map_or_else(|| self.refuse(format!("it has no `{key}`"), format!("add `{key} = {example}`")), Ok)
    }

    /// A table's keys and values, in order.
    pub fn entries(&self) -> Result<Vec<(&'a str, Self)>> {
        let Value::Table(table) = self.value else { return self.not("a table, such as { key = value }") };
        Ok(table.iter().map(|(key, value)| (&**key, self.child(PathStep::Key(key.clone()), value))).collect())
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

    /// The items of the list under a key. One value will do for a list of one.
    pub fn items_of(&self, key: &str) -> Vec<Self> {
        match self.get(key) {
            Some(ref list @ Self { value: Value::Array(items), .. }) => {
                items.iter().enumerate().map(|(place, item)| list.child(PathStep::Item(place), item)).collect()
            }
            one => Vec::from_iter(one),
        }
    }

    /// The edges or abilities under a key, each with the name that it has under `naming`. They may have only these
    /// `keys`. Those that are switched off are left out.
    pub fn named_items_of(&self, key: &str, naming: &'static str, keys: &[&str]) -> Result<Vec<(&'static str, Self)>> {
        let mut named = Vec::new();
        let mut seen = std::collections::BTreeSet::new();
        for mut item in self.items_of(key) {
            item.only(keys)?;
            let name = item.need(naming, "\"some words\"")?.name()?;
            if !seen.insert(name) {
                return item.refuse(format!("another in this list has the {naming} `{name}`"), "reword one of them");
            }
            if let Some(last @ PathStep::Item(_)) = item.path.last_mut() {
                *last = PathStep::Named(naming, name.to_owned());
            }
            if !item.flag("off")? {
                named.push((name, item));
            }
        }
        Ok(named)
    }

    /// Fails because this value is not what is `wanted`, such as "a number".
    pub fn not<T>(&self, wanted: &str) -> Result<T> {
        self.refuse(format!("{} does not fit here", shortened(&self.value.to_string())), format!("write {wanted}"))
    }

    /// The value as a `T`. `wanted` describes one, for the error.
    pub fn read<T: DeserializeOwned>(&self, wanted: &str) -> Result<T> {
        self.value.clone().try_into().or_else(|_| self.not(wanted))
    }

    /// The value under a key, if there is one.
    pub fn maybe<T: DeserializeOwned>(&self, key: &str, wanted: &str) -> Result<Option<T>> {
        self.get(key).map(|node| node.read(wanted)).transpose()
    }

    /// The flag under a key, which is false if it is left out.
    pub fn flag(&self, key: &str) -> Result<bool> {
        Ok(self.maybe(key, "true or false")?.unwrap_or(false))
    }

    /// The number under a key, if there is one. It must be from `low` to `high`.
    pub fn number_in(&self, key: &str, low: f32, high: f32) -> Result<Option<f32>> {
        let wanted = format!("a number from {low} to {high}");
        match (self.maybe(key, &wanted)?, self.get(key)) {
            (Some(number), Some(node)) if !(low..=high).contains(&number) => node.not(&wanted),
            (number, _) => Ok(number),
        }
    }

    /// This table's `colour`, if it has one.
    pub fn colour(&self) -> Result<Option<[u8; 3]>> {
        self.maybe("colour", "[red, green, blue], each a whole number from 0 to 255")
    }

    /// Its text, as a name or a reason.
    pub fn name(&self) -> Result<&'static str> {
        self.value.as_str().map_or_else(|| self.not("some words in quotes"), |text| self.keep(text))
    }

    /// The names in the list under a key.
    pub fn names_of(&self, key: &str) -> Result<Vec<&'static str>> {
        self.items_of(key).iter().map(Self::name).collect()
    }

    /// Checks a name, and [keeps](names::keep) it. An error points at this value.
    pub fn keep(&self, name: &str) -> Result<&'static str> {
        if name.trim().is_empty() || name.chars().count() > 100 || name.contains(char::is_control) {
            return self.refuse("that can't be a name or a reason", "use 1 to 100 characters on one line");
        }
        names::keep(name).map_err(|error| self.blame(error))
    }

    /// This table's `about`, on one line. It is empty if there is none.
    pub fn about(&self) -> Result<&'static str> {
        let about: String = self.maybe("about", "a sentence in quotes")?.unwrap_or_default();
        names::keep(&about.split_whitespace().collect::<Vec<_>>().join(" ")).map_err(|error| self.blame(error))
    }
}
