//! Things that are due at later ticks.

use serde::{Deserialize, Serialize};

use crate::time::Tick;

/// They are kept in the order in which they were added.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Schedule<T>(Vec<(Tick, T)>);

impl<T> Default for Schedule<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Schedule<T> {
    pub fn add(&mut self, due: Tick, what: T) {
        self.0.push((due, what));
    }

    /// Takes out whatever is due by `now`.
    pub fn take_due(&mut self, now: Tick) -> Vec<T> {
        self.0.extract_if(.., |(due, _)| *due <= now).map(|(_, what)| what).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(_, what)| what)
    }
}
