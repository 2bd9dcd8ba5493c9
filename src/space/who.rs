//! Naming a kind of entity, to look for or to shout to.

use serde::{Deserialize, Serialize};

use super::{Colony, Group, Side, name_key};

/// Whom a creature looks for, or shouts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Who<'a> {
    /// A species, by name.
    Species(&'a str),
    /// The creatures of a side that have health.
    Side(Side),
    /// The creatures of other nests that have health.
    Rivals,
    /// The creatures of every other side that have health.
    Enemies,
    /// Those of its own colony that are on its side. For a neutral thing, only those of its own species.
    Friends,
}

impl<'a> From<&'a str> for Who<'a> {
    fn from(species: &'a str) -> Self {
        Self::Species(species)
    }
}

impl From<Side> for Who<'_> {
    fn from(side: Side) -> Self {
        Self::Side(side)
    }
}

/// The facts about a searcher that decide who is its friend, its rival or its enemy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Asker {
    pub side: Side,
    pub colony: Colony,
    /// The `name_key` of its species' name.
    #[serde(default)]
    pub species: u64,
}

impl Who<'_> {
    /// The `name_key` of its species' name, or 0 if it is no species.
    #[inline]
    pub(crate) fn key(self) -> u64 {
        if let Self::Species(name) = self { name_key(name) } else { 0 }
    }

    /// Whether a group is among those named. `key` is its own [`key`](Self::key).
    #[inline(always)]
    pub(crate) fn includes(self, group: &Group, key: u64, asker: impl FnOnce() -> Asker) -> bool {
        // The usual case comes first, where it needs no table of jumps.
        if key != 0 {
            return group.key == key;
        }
        let kind = &group.kind;
        let asker = asker();
        let is_of_my_colony = kind.colony == asker.colony;
        let is_on_my_side = kind.side == asker.side && (kind.side != Side::Nest || is_of_my_colony);
        match self {
            Self::Species(_) => group.key == key,
            Self::Side(side) => kind.has_health && kind.side == side,
            Self::Rivals => kind.has_health && kind.side == Side::Nest && !is_on_my_side,
            Self::Enemies => kind.has_health && kind.side != Side::Neutral && !is_on_my_side,
            Self::Friends => {
                is_on_my_side && is_of_my_colony && (kind.side != Side::Neutral || group.key == asker.species)
            }
        }
    }
}
