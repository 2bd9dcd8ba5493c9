//! The lists of a file: of actions, of names, and of the edges and abilities that go by name.

use std::ops::{Deref, DerefMut};

use super::{AbilityFile, EdgeFile};
use crate::error::KeyPath;

/// A list that remembers how it was written.
#[derive(Clone, Debug)]
pub struct Items<T> {
    pub(super) all: Vec<T>,
    pub(super) written: WrittenAs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum WrittenAs {
    NotAtAll,
    /// One item will do for a list of one.
    WithNoBrackets,
    InBrackets,
}

impl<T> Items<T> {
    /// Whether the file has the key. An empty list still replaces a base's.
    pub(crate) fn is_written(&self) -> bool {
        self.written != WrittenAs::NotAtAll || !self.all.is_empty()
    }
}

impl<T> Default for Items<T> {
    fn default() -> Self {
        Self { all: Vec::new(), written: WrittenAs::NotAtAll }
    }
}

impl<T> FromIterator<T> for Items<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self { all: items.into_iter().collect(), written: WrittenAs::InBrackets }
    }
}

impl<T: PartialEq> PartialEq for Items<T> {
    fn eq(&self, other: &Self) -> bool {
        self.all == other.all && self.is_written() == other.is_written()
    }
}

impl<T> Deref for Items<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.all
    }
}

impl<T> DerefMut for Items<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.all
    }
}

/// An edge or an ability: something in a list that goes by a name, and can be switched off.
pub(crate) trait NamedItem: Clone + PartialEq {
    /// The key that holds its name.
    const NAMING: &'static str;
    /// What an error calls one.
    const CALLED: &'static str;

    fn name(&self) -> &str;
    fn off(&self) -> Option<bool>;
    fn with_off(&self, off: Option<bool>) -> Self;
    /// One of the same name that says nothing but `off`.
    fn switch(&self, off: bool) -> Self;

    fn is_a_switch(&self) -> bool {
        self.off().is_some_and(|off| *self == self.switch(off))
    }

    /// The way to it from the top of the file. It goes by name, as merging moves it about.
    fn path_in(&self, list: &KeyPath) -> KeyPath {
        list.named(Self::NAMING, self.name())
    }
}

impl NamedItem for EdgeFile {
    const NAMING: &'static str = "reason";
    const CALLED: &'static str = "edge";

    fn name(&self) -> &str {
        &self.reason
    }

    fn off(&self) -> Option<bool> {
        self.off
    }

    fn with_off(&self, off: Option<bool>) -> Self {
        Self { off, ..self.clone() }
    }

    fn switch(&self, off: bool) -> Self {
        Self { reason: self.reason.clone(), off: Some(off), ..Self::default() }
    }
}

impl NamedItem for AbilityFile {
    const NAMING: &'static str = "name";
    const CALLED: &'static str = "ability";

    fn name(&self) -> &str {
        &self.name
    }

    fn off(&self) -> Option<bool> {
        self.off
    }

    fn with_off(&self, off: Option<bool>) -> Self {
        Self { off, ..self.clone() }
    }

    fn switch(&self, off: bool) -> Self {
        Self { name: self.name.clone(), off: Some(off), ..Self::default() }
    }
}
