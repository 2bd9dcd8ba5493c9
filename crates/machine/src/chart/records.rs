//! A machine's records by name, which outlast a change to its chart. Saves and reloading go through these.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::nesting::Nesting;
use super::{Chart, StateIndex, StateMachine};

/// What a nested machine remembers, with states by name.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, bound(deserialize = "Time: Deserialize<'de> + Default"))]
pub struct NamedRecords<Time> {
    entered: BTreeMap<String, Time>,
    last_children: BTreeMap<String, String>,
    origins: BTreeMap<String, String>,
}

impl<Time: Copy> NamedRecords<Time> {
    /// The same, with other times at which its parents were entered, and perhaps other ways back.
    pub(crate) fn with_past(self, entered: BTreeMap<String, Time>, origins: Option<BTreeMap<String, String>>) -> Self {
        Self { entered, origins: origins.unwrap_or(self.origins), ..self }
    }

    /// The same, with each state's name changed by `new`.
    pub fn renamed(self, new: impl Fn(&str) -> String) -> Self {
        let both = |pairs: BTreeMap<String, String>| pairs.iter().map(|(key, value)| (new(key), new(value))).collect();
        Self {
            entered: self.entered.iter().map(|(parent, &tick)| (new(parent), tick)).collect(),
            last_children: both(self.last_children),
            origins: both(self.origins),
        }
    }
}

impl<Time: Copy + Default + PartialEq> StateMachine<Time> {
    /// By depth: when each active parent was entered.
    #[inline]
    pub fn clocks(&self) -> &[Time] {
        self.nesting.0.as_ref().map_or(&[], |records| &records.entered)
    }

    /// What the machine remembers, with states by name. It is `None` if there is nothing to record, as in a flat
    /// machine.
    pub fn records(&self, chart: &Chart) -> Option<NamedRecords<Time>> {
        let records = self.nesting.0.as_ref()?;
        let name = |state: &StateIndex| chart.state(*state).name.to_owned();
        let named = |pairs: &BTreeMap<_, _>| pairs.iter().map(|(key, value)| (name(key), name(value))).collect();
        let parents = chart.path_to(self.state).iter().filter(|&&state| state != self.state);
        let named = NamedRecords {
            entered: parents.map(|parent| (name(parent), self.since(chart, *parent))).collect(),
            last_children: named(&records.last_children),
            origins: named(&records.origins),
        };
        Some(named).filter(|named| *named != NamedRecords::default())
    }

    /// A machine that goes on where it was, with no `entry`. A record that does not fit the chart is dropped.
    pub fn resume(chart: &Chart, state: StateIndex, entered: Time, named: &NamedRecords<Time>) -> Self {
        let indices = |(key, value): (&String, &String)| chart.state_named(key).zip(chart.state_named(value));
        let mut nesting = Nesting::default();
        for (parent, child) in named.last_children.iter().filter_map(indices) {
            if chart.state(parent).remembers && chart.state(child).parent == Some(parent) {
                nesting.records().last_children.insert(parent, child);
            }
        }
        for (owner, origin) in named.origins.iter().filter_map(indices) {
            if !chart.is_within(chart.first_within(origin), owner) {
                nesting.records().origins.insert(owner, chart.first_within(origin));
            }
        }
        let state = chart.first_within(state);
        for &level in chart.path_to(state) {
            nesting.note_entry(chart, level, named.entered.get(chart.state(level).name).copied().unwrap_or(entered));
        }
        Self { state, entered, nesting }
    }
}
