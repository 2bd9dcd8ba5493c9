//! Telling what has changed from one loading of a machine to the next.

use std::fmt;

use super::machine::Step;
use super::outline::{Outline, Variable};
use crate::chart::{Chart, StateIndex, Target};
use crate::language::{Datum, Text};

/// What a reload does, and what it can't carry over. It prints as one line for each.
///
/// [`Machine::changes`](crate::Machine::changes) tells of the machine, and [`Machine::adopt`](crate::Machine::adopt) of
/// one brain. Each has an example.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Changes {
    /// What is done, such as "the memory `post` is new, and gets its first value".
    pub done: Vec<String>,
    /// What is dropped, such as "the memory `post` is gone".
    pub lost: Vec<String>,
    /// The step that one brain has had to take, as its state is gone or is now a parent.
    pub step: Option<Step>,
}

impl Changes {
    pub(super) fn between(old: &Outline, new: &Outline) -> Self {
        let mut changes = Self::default();
        let renames = Renames::between(old, new);
        for state in &old.chart.states {
            changes.note_state(state.name, &renames, &new.chart);
        }
        changes.note_memories("memory", &old.memory, &new.memory);
        let shared = |outline: &Outline| Vec::from_iter(outline.shared.iter().map(|(slot, _)| *slot));
        changes.note_memories("shared memory", &shared(old), &shared(new));
        changes
    }

    pub(super) fn note_state(&mut self, old: Text, renames: &Renames, chart: &Chart) {
        match renames.of(old) {
            new if new != old => self.done.push(format!("the state `{old}` is now `{new}`")),
            _ if chart.state_named(old).is_none() => self.lost.push(format!("the state `{old}` is gone")),
            _ => {}
        }
    }

    pub(super) fn note_memories(&mut self, what: &str, old: &[Variable], new: &[Variable]) {
        for Variable { name, kind } in old.iter().filter(|slot| !new.contains(slot)) {
            self.lost.push(match new.iter().find(|slot| slot.name == *name) {
                Some(now) => format!("the {what} `{name}` has changed from `{kind}` to `{}`", now.kind),
                None => format!("the {what} `{name}` is gone"),
            });
        }
        for Variable { name, .. } in new.iter().filter(|slot| !old.contains(slot)) {
            self.done.push(format!("the {what} `{name}` is new, and gets its first value"));
        }
    }

    pub(super) fn lose_constant(&mut self, name: &str, value: &Datum) {
        self.lost.push(format!("the constant `{name}` had been set to {value}, and now goes by the file"));
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lost = self.lost.iter().map(|what| format!("not carried over: {what}"));
        let lines = Vec::from_iter(self.done.iter().cloned().chain(lost).chain(self.step.map(|it| it.to_string())));
        f.write_str(if lines.is_empty() { "every state and memory is carried over" } else { "" })?;
        f.write_str(&lines.join("\n"))
    }
}

/// The states that go on under other names, each as its old name and its new one.
#[derive(Default)]
pub(super) struct Renames(Vec<(Text, Text)>);

impl Renames {
    /// A state has been renamed if just one new state is like it in all else. An end of the machine, such as `dead`,
    /// always goes on as an end if there is one, so that no edit raises the dead.
    pub fn between(old: &Outline, new: &Outline) -> Self {
        let only_in = |one: &Outline, other: &Outline| {
            Vec::from_iter(one.chart.all_states().filter(|&state| !other.has_the_state(one.chart.state(state).name)))
        };
        let added = only_in(new, old);
        let added_likenesses = Vec::from_iter(added.iter().map(|&state| Fingerprint::of(state, new)));
        let mut renames = Self::default();
        for state in only_in(old, new) {
            let likeness = Fingerprint::of(state, old);
            let alike = Vec::from_iter(added.iter().zip(&added_likenesses).filter(|(_, other)| **other == likeness));
            let name = old.chart.state(state).name;
            match alike[..] {
                [(&only, _)] => renames.0.push((name, new.chart.state(only).name)),
                _ if old.is_an_end(state) && old.chart.depth(state) == 0 => renames.add_an_end(name, new, &added),
                _ => {}
            }
        }
        renames
    }

    /// Has a state go on as an end of the machine: one of those `preferred`, if any is one.
    pub fn add_an_end(&mut self, name: Text, new: &Outline, preferred: &[StateIndex]) {
        let mut all = preferred.iter().copied().chain(new.chart.all_states());
        let end = all.find(|&state| new.is_an_end(state) && !new.chart.state(state).is_parent());
        self.0.extend(end.map(|end| (name, new.chart.state(end).name)));
    }

    /// What a state is called now.
    pub fn of<'a>(&self, old: &'a str) -> &'a str {
        self.0.iter().find(|(name, _)| *name == old).map_or(old, |(_, new)| new)
    }
}

/// What tells a state from others, whatever it and they are called.
#[derive(PartialEq)]
struct Fingerprint<'a> {
    code: &'a str,
    depth: usize,
    is_parent: bool,
    is_final: bool,
    is_the_start: bool,
    reasons_in: Vec<Text>,
    reasons_out: Vec<Text>,
}

impl<'a> Fingerprint<'a> {
    fn of(state: StateIndex, outline: &'a Outline) -> Self {
        let chart = &outline.chart;
        let edges_in = chart.edges.iter().filter(|edge| edge.to == Target::State(state));
        let mut reasons_in = Vec::from_iter(edges_in.map(|edge| edge.reason));
        reasons_in.sort_unstable();
        Self {
            code: &outline.code_of_states[state.index()],
            depth: chart.depth(state),
            is_parent: chart.state(state).is_parent(),
            is_final: chart.state(state).is_final,
            is_the_start: state == Chart::START,
            reasons_in,
            reasons_out: chart.edges_of(Some(state)).map(|edge| chart.edge(edge).reason).collect(),
        }
    }
}
