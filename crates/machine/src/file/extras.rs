//! The keys that a host adds to a machine's file, which the language carries but does not read.

use std::sync::Arc;

use super::Node;
use crate::error::KeyPath;

/// The keys that a host adds to the language's own.
#[derive(Debug, Default)]
pub struct HostKeys {
    /// Those of a machine.
    pub machine: &'static [&'static str],
    /// Those of a state.
    pub state: &'static [&'static str],
    /// The machine's keys whose tables merge by name. A change replaces any other.
    pub merged_by_name: &'static [&'static str],
    /// The ways from the machine to those of its values that are expressions.
    pub expressions: &'static [&'static [&'static str]],
}

/// The values of a host's own keys. Heirs share them, as one may be a large picture.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    pub(super) values: Arc<toml::Table>,
    pub(super) keys: Option<&'static HostKeys>,
}

impl Extras {
    /// The value of one key, for the host's loader to read. Errors will have `owner` at the start of their paths.
    pub fn get(&self, owner: &KeyPath, key: &str) -> Option<Node<'_>> {
        Some(Node::new(owner.key(key), self.values.get(key)?))
    }

    /// All of them as one table, for the host's loader to read.
    pub fn to_value(&self) -> toml::Value {
        toml::Table::clone(&self.values).into()
    }

    /// Whether a key has a value.
    pub fn has(&self, key: &str) -> bool {
        self.values.contains_key(key)
    }

    /// Gives a key a value.
    pub fn set(&mut self, key: &str, value: impl Into<toml::Value>) {
        Arc::make_mut(&mut self.values).insert(key.to_owned(), value.into());
    }

    /// Takes a key out.
    pub fn remove(&mut self, key: &str) {
        Arc::make_mut(&mut self.values).retain(|other, _| other != key);
    }

    /// Gives a key the value that it has in `other`, unless it has one already.
    pub fn take_from(&mut self, other: &Self, key: &str) {
        if let Some(value) = other.values.get(key).filter(|_| !self.has(key)) {
            self.set(key, value.clone());
        }
    }

    pub(super) fn expressions_mut(&mut self) -> Vec<(KeyPath, &mut String)> {
        let is_an_expression = |keys: &[&str]| self.keys.is_some_and(|host| host.expressions.contains(&keys));
        let mut found = Vec::new();
        for (key, value) in Arc::make_mut(&mut self.values).iter_mut() {
            let path = KeyPath::default().key(key);
            match value {
                toml::Value::String(text) if is_an_expression(&[key]) => found.push((path, text)),
                toml::Value::Table(table) => found.extend(table.iter_mut().filter_map(|(inner, value)| match value {
                    toml::Value::String(text) if is_an_expression(&[key, inner]) => Some((path.key(inner), text)),
                    _ => None,
                })),
                _ => {}
            }
        }
        found
    }
}

impl PartialEq for Extras {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}
