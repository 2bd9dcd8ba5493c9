//! What only a nested machine must remember: its parents' clocks, their last children, and the ways back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Chart, StateIndex, StateMachine};
use crate::time::Tick;

/// A flat machine with no back edge has nothing to remember, and pays one word.
#[derive(Clone, Default)]
pub(super) struct Nesting(Option<Box<Records>>);

#[derive(Clone, Default)]
struct Records {
    /// By depth: when each active parent was entered.
    entered: [Tick; Chart::DEEPEST],
    /// By parent that remembers.
    last_children: BTreeMap<StateIndex, StateIndex>,
    /// By state that has a back edge: the innermost state that it was entered from.
    origins: BTreeMap<StateIndex, StateIndex>,
}

impl Nesting {
    fn records(&mut self) -> &mut Records {
        self.0.get_or_insert_default()
    }

    pub fn entered(&self, depth: usize) -> Tick {
        self.0.as_ref().map_or(Tick::default(), |records| records.entered[depth])
    }

    pub fn last_child_of(&self, parent: StateIndex) -> Option<StateIndex> {
        self.0.as_ref()?.last_children.get(&parent).copied()
    }

    pub fn origin_of(&self, state: StateIndex) -> Option<StateIndex> {
        self.0.as_ref()?.origins.get(&state).copied()
    }

    pub fn note_entry(&mut self, chart: &Chart, state: StateIndex, now: Tick) {
        if chart.state(state).is_parent() {
            self.records().entered[chart.depth(state)] = now;
        }
        if let Some(parent) = chart.state(state).parent.filter(|&parent| chart.state(parent).remembers) {
            self.records().last_children.insert(parent, state);
        }
    }

    /// A record that would lead round in a circle is left as it was, so interruptions unwind in order.
    pub fn note_origin(&mut self, chart: &Chart, from: StateIndex, entered: &[StateIndex]) {
        for &state in entered {
            if chart.may_go_back(state, from) && !self.leads_back(chart, from, state) {
                self.records().origins.insert(state, from);
            }
        }
    }

    /// Whether going back from a state, once or more, could come to `owner`.
    fn leads_back(&self, chart: &Chart, from: StateIndex, owner: StateIndex) -> bool {
        let mut chain = vec![from];
        let mut followed = 0;
        while let Some(&state) = chain.get(followed) {
            for origin in chart.path_to(state).iter().filter_map(|&level| self.origin_of(level)) {
                if !chain.contains(&origin) {
                    chain.push(origin);
                }
            }
            followed += 1;
        }
        chain.into_iter().any(|state| chart.is_within(state, owner))
    }
}

/// The same by name, which outlasts a change to the chart. Saves hold this.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct NamedRecords {
    entered: BTreeMap<String, Tick>,
    last_children: BTreeMap<String, String>,
    origins: BTreeMap<String, String>,
}

impl NamedRecords {
    pub fn renamed(self, new: impl Fn(&str) -> String) -> Self {
        let both = |pairs: BTreeMap<String, String>| pairs.iter().map(|(key, value)| (new(key), new(value))).collect();
        Self {
            entered: self.entered.iter().map(|(parent, &tick)| (new(parent), tick)).collect(),
            last_children: both(self.last_children),
            origins: both(self.origins),
        }
    }
}

impl<Memory> StateMachine<Memory> {
    /// Where the parents' clocks are kept.
    pub(crate) fn clocks(&self) -> &[Tick] {
        self.nesting.0.as_ref().map_or(&[], |records| &records.entered)
    }

    pub(crate) fn records(&self, chart: &Chart) -> Option<NamedRecords> {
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
    pub(crate) fn resume(
        chart: &Chart,
        memory: Memory,
        state: StateIndex,
        entered: Tick,
        named: &NamedRecords,
    ) -> Self {
        let indices = |(key, value): (&String, &String)| chart.state_named(key).zip(chart.state_named(value));
        let mut nesting = Nesting::default();
        for (parent, child) in named.last_children.iter().filter_map(indices) {
            if chart.state(parent).remembers && chart.state(child).parent == Some(parent) {
                nesting.records().last_children.insert(parent, child);
            }
        }
        for (owner, origin) in named.origins.iter().filter_map(indices) {
            if chart.may_go_back(owner, origin) {
                nesting.records().origins.insert(owner, origin);
            }
        }
        let state = chart.first_within(state);
        for &level in chart.path_to(state) {
            nesting.note_entry(chart, level, named.entered.get(chart.state(level).name).copied().unwrap_or(entered));
        }
        Self { memory, state, entered, nesting }
    }
}
