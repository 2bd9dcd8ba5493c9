//! Naming a kind of entity, to look for or to shout to.

use super::{Colony, Group, Side};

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

impl Who<'_> {
    /// Whether that takes in a group, for someone of this side and colony. `key` stands for the species' name, and is
    /// otherwise 0.
    #[inline(always)]
    pub(crate) fn includes(self, group: &Group, key: u64, side: Side, colony: Colony) -> bool {
        // The usual case comes first, where it needs no table of jumps.
        if key != 0 {
            return group.key == key;
        }
        let is_mine = || group.kind.side == side && group.kind.colony.is_none_or(|other| other == colony);
        match self {
            Self::Species(_) => group.key == key,
            Self::Side(side) => group.kind.has_health && group.kind.side == side,
            Self::Rivals => group.kind.has_health && group.kind.side == Side::Nest && !is_mine(),
            Self::Enemies => group.kind.has_health && group.kind.side != Side::Neutral && !is_mine(),
        }
    }
}
