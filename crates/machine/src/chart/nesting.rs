//! What only a nested machine must remember: its parents' clocks, their last children, and the ways back.

use std::collections::BTreeMap;

use super::{Chart, StateIndex};

/// The records are boxed, so that a flat machine with no back edge pays only for a null pointer.
#[derive(Clone, Default)]
pub(super) struct Nesting<Time>(pub Option<Box<Records<Time>>>);

#[derive(Clone, Default)]
pub(super) struct Records<Time> {
    /// By depth: when each active parent was entered.
    pub entered: [Time; Chart::DEEPEST],
    /// By parent that remembers.
    pub last_children: BTreeMap<StateIndex, StateIndex>,
    /// By state that has a back edge: the innermost state that it was entered from.
    pub origins: BTreeMap<StateIndex, StateIndex>,
}

impl<Time: Copy + Default> Nesting<Time> {
    pub fn records(&mut self) -> &mut Records<Time> {
        self.0.get_or_insert_default()
    }

    pub fn entered(&self, depth: usize) -> Time {
        self.0.as_ref().map_or(Time::default(), |records| records.entered[depth])
    }

    pub fn last_child_of(&self, parent: StateIndex) -> Option<StateIndex> {
        self.0.as_ref()?.last_children.get(&parent).copied()
    }

    pub fn origin_of(&self, state: StateIndex) -> Option<StateIndex> {
        self.0.as_ref()?.origins.get(&state).copied()
    }

    pub fn note_entry(&mut self, chart: &Chart, state: StateIndex, now: Time) {
        if chart.state(state).is_parent() {
            self.records().entered[chart.depth(state)] = now;
        }
        if let Some(parent) = chart.state(state).parent.filter(|&parent| chart.state(parent).remembers) {
            self.records().last_children.insert(parent, state);
        }
    }

    /// Notes `from` as the way back for each state that a transition enters. An old record stays in two cases: if the
    /// new one would lead round in a circle, so that interruptions unwind in order; and if the state is entered only
    /// because its parent remembers it.
    pub fn note_origin(&mut self, chart: &Chart, from: StateIndex, target: StateIndex, entered: &[StateIndex]) {
        for &state in entered.iter().filter(|&&state| !chart.is_within(from, state)) {
            if !chart.may_go_back(state, from) {
                // It may have a record from when it last had a back edge.
                if let Some(records) = &mut self.0 {
                    records.origins.remove(&state);
                }
            } else if !self.leads_back(chart, from, state) && !self.is_recalled(chart, state, target) {
                self.records().origins.insert(state, from);
            }
        }
    }

    /// Whether a state is entered because its parent remembers it, and not because the edge leads into it.
    fn is_recalled(&self, chart: &Chart, state: StateIndex, target: StateIndex) -> bool {
        let parent = chart.state(state).parent.filter(|_| !chart.is_within(target, state));
        parent.is_some_and(|parent| self.last_child_of(parent).is_some())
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
