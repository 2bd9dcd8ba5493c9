//! The way from the top of a document to one of its values.

use std::fmt::Display;

use super::{Aim, Error, PathStep, Result};

/// The way from the top of a document to one of its values.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyPath(pub Vec<PathStep>);

impl KeyPath {
    fn then(&self, step: PathStep) -> Self {
        Self([&self.0[..], &[step]].concat())
    }

    /// The way to a key of this table.
    pub fn key(&self, key: &str) -> Self {
        self.then(key.into())
    }

    /// The way to an item of this list, counted from 0.
    pub fn item(&self, place: usize) -> Self {
        self.then(PathStep::Item(place))
    }

    /// The way to the item of this list that has `name` under `key`.
    pub fn named(&self, key: &'static str, name: &str) -> Self {
        self.then(PathStep::Named(key, name.to_owned()))
    }

    /// Points an error at this value.
    pub fn blame(&self, error: Error) -> Error {
        error.with_path(self.0.clone())
    }

    /// Points an error at the letter that is `offset` bytes into this value's text.
    pub fn blame_at(&self, offset: usize, error: Error) -> Error {
        self.blame(error).aiming_at(Aim::Letter(offset))
    }

    /// Fails with an error that points at this value.
    pub fn refuse<T>(&self, cause: impl Display, fix: impl Display) -> Result<T> {
        Err(self.blame(Error::input(cause, fix)))
    }

    /// The value of a key that this table must have. The error suggests `example` for it.
    pub fn need<T>(&self, value: Option<T>, key: &str, example: &str) -> Result<T> {
        value.map_or_else(|| self.refuse(format!("it has no `{key}`"), format!("add `{key} = {example}`")), Ok)
    }
}
