//! Naming one part of a machine.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::MachineFile;

/// One part of a machine.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Place {
    /// The machine as a whole.
    #[default]
    Machine,
    /// A state.
    State(String),
    /// An edge by its reason, or an ability by its name. With no state, it is an edge from any state.
    Item(Option<String>, WhichList, String),
    /// A constant, a memory or a `let`.
    Declared(String),
}

/// One of a state's two lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WhichList {
    /// Its `check_conditions`.
    Edges,
    /// Its `can`.
    Abilities,
}

impl WhichList {
    /// The names of its items, in order.
    pub fn names<'a>(self, machine: &'a MachineFile, owner: Option<&str>) -> Vec<&'a str> {
        match self {
            Self::Edges => machine.edges(owner).iter().map(|edge| &*edge.reason).collect(),
            Self::Abilities => machine.abilities(owner).iter().map(|ability| &*ability.name).collect(),
        }
    }
}

impl Place {
    /// The part's own name. The machine has none.
    pub fn name(&self) -> &str {
        match self {
            Self::Machine => "",
            Self::State(name) | Self::Item(.., name) | Self::Declared(name) => name,
        }
    }

    /// The part beside this one that has another name.
    pub fn called(&self, name: &str) -> Self {
        let mut place = self.clone();
        if let Self::State(own) | Self::Item(.., own) | Self::Declared(own) = &mut place {
            name.clone_into(own);
        }
        place
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Machine => write!(f, "the machine"),
            Self::State(name) => write!(f, "the state “{name}”"),
            Self::Item(_, WhichList::Edges, reason) => write!(f, "the edge “{reason}”"),
            Self::Item(_, WhichList::Abilities, name) => write!(f, "the ability “{name}”"),
            Self::Declared(name) => write!(f, "“{name}”"),
        }
    }
}
