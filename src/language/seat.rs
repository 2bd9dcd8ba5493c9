//! Which end of a contest a machine is played from.
//!
//! Every entry calls its own species `entrant`, and the other `rival`. For the one that is seated as the rival, each
//! name is bound to the other species as it goes into a word, and as it comes out of one.

use antnest_machine::file::MachineFile;
use antnest_machine::language::Text;

use crate::error::{KeyPath, Result};

/// The two species of a contest.
pub(crate) const SIDES: [&str; 2] = ["entrant", "rival"];

/// The key of a machine that says where it sits.
pub(super) const KEY: &str = "seat";

#[derive(Clone, Copy, Default, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Seat {
    /// Each name means its own species, as it does outside a contest.
    #[default]
    Entrant,
    Rival,
}

impl Seat {
    pub fn of(machine: &MachineFile) -> Result<Self> {
        machine.extras.get(&KeyPath::default(), KEY).map_or(Ok(Self::Entrant), |it| it.read("\"entrant\" or \"rival\""))
    }

    pub fn give_to(self, machine: &mut MachineFile) {
        match self {
            Self::Entrant => machine.extras.remove(KEY),
            Self::Rival => machine.extras.set(KEY, SIDES[1]),
        }
    }

    /// What the world calls the species that a machine in this seat calls by a name, and the other way round.
    #[inline]
    pub fn bind(self, name: Text) -> Text {
        match SIDES.iter().position(|&side| self == Self::Rival && side == name) {
            Some(side) => SIDES[1 - side],
            None => name,
        }
    }
}
