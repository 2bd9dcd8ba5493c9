//! What a brain knows of its machine: all that does not depend on the game's types.

use std::any::Any;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::chart::{Chart, StateIndex};
use crate::language::{Datum, Text};
use crate::names;

/// A machine as it stands. Each reload, and each change to a constant, makes a new one.
#[derive(Clone)]
pub(super) struct Version {
    pub outline: Arc<Outline>,
    pub constants: Arc<[Datum]>,
    /// Its `Program`. A brain holds on to that, to run the `exit` of a state that a reload has removed.
    pub program: Arc<dyn Any + Send + Sync>,
    /// All the versions of one `Machine` have this address in common.
    pub lineage: Arc<()>,
}

/// The names in one loading of a machine's file, which the indices in a brain refer to.
#[derive(Default)]
pub(super) struct Outline {
    pub label: Text,
    pub chart: Chart,
    /// By state: the text of its `entry`, `think` and `exit`.
    pub code_of_states: Vec<String>,
    /// The text of every action, by its number.
    pub actions: Vec<String>,
    pub memory: Vec<Variable>,
    /// Each with its value until someone writes it.
    pub shared: Vec<(Variable, Datum)>,
}

/// A memory or a constant. It stays the same one for as long as it has the same name and type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "(KeptName, KeptName)", into = "(KeptName, KeptName)")]
pub(super) struct Variable {
    pub name: Text,
    pub kind: Text,
}

/// Some values by their slots.
pub(super) type Values = Vec<(Variable, Datum)>;

pub(super) fn value_in(values: &Values, slot: Variable) -> Option<&Datum> {
    values.iter().find(|(other, _)| *other == slot).map(|(_, value)| value)
}

pub(super) fn put_in(values: &mut Values, slot: Variable, value: Datum) {
    values.retain(|(other, _)| *other != slot);
    // They are kept in order, so that equal values are saved alike.
    values.insert(values.partition_point(|(other, _)| *other < slot), (slot, value));
}

/// A name that outlasts the text that it was read from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct KeptName(#[serde(deserialize_with = "names::read")] pub Text);

impl From<(KeptName, KeptName)> for Variable {
    fn from((KeptName(name), KeptName(kind)): (KeptName, KeptName)) -> Self {
        Self { name, kind }
    }
}

impl From<Variable> for (KeptName, KeptName) {
    fn from(Variable { name, kind }: Variable) -> Self {
        (KeptName(name), KeptName(kind))
    }
}

impl Outline {
    /// The words of each action that names a memory, with a gap where that name stands.
    pub fn actions_on(&self, memory: Variable) -> Vec<Vec<Option<&str>>> {
        let is_a_gap = |letter: char| !letter.is_alphanumeric() && letter != '_';
        let words =
            self.actions.iter().map(|action| action.split(is_a_gap).map(|it| (it != memory.name).then_some(it)));
        words.map(Vec::from_iter).filter(|words| words.contains(&None)).collect()
    }

    /// Whether a state ends the whole machine, as `dead` does.
    pub fn is_an_end(&self, state: StateIndex) -> bool {
        self.chart.state(self.chart.path_to(state)[0]).is_final
    }

    pub fn has_the_state(&self, name: &str) -> bool {
        self.chart.state_named(name).is_some()
    }
}
