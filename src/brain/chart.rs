//! A species' machine as plain states and edges, for diagrams and statistics.

use std::fmt::Write;
use std::ops::Range;

use super::table::Table;
use super::{Creature, State};
use crate::space::Colour;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct StateIndex(pub u16);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct EdgeIndex(pub u16);

/// The first state is the start. A condition that applies from any state is an edge from each.
#[derive(Clone, Debug)]
pub(crate) struct Chart {
    pub states: Vec<Node>,
    pub edges: Vec<Edge>,
    pub name_used_twice: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub name: &'static str,
    pub colour: Colour,
    pub ways_out: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub from: StateIndex,
    pub to: StateIndex,
    pub reason: &'static str,
    pub from_any_state: bool,
}

const PALETTE: [Colour; 8] = [
    [110, 190, 255],
    [250, 215, 80],
    [120, 220, 130],
    [255, 110, 95],
    [200, 150, 255],
    [255, 165, 70],
    [90, 220, 210],
    [255, 150, 200],
];

impl Chart {
    pub fn of<C: Creature>() -> Self {
        let states = Table::<C>::states();
        let index =
            |state: &State<C>| StateIndex(states.iter().take_while(|known| known.name != state.name).count() as u16);
        let mut targets = states.iter().flat_map(|state| state.ways_out()).map(|condition| condition.to);
        let name_used_twice = targets.find(|&to| !std::ptr::eq(to, Table::state(index(to)))).map(|state| state.name);
        let mut chart = Self { states: Vec::new(), edges: Vec::new(), name_used_twice };
        for (number, &state) in states.iter().enumerate() {
            let (first, shared) = (chart.edges.len(), state.ways_out().len() - state.conditions.len());
            chart.edges.extend(state.ways_out().into_iter().enumerate().map(|(position, condition)| Edge {
                from: index(state),
                to: index(condition.to),
                reason: condition.reason,
                from_any_state: position < shared,
            }));
            let colour = state.colour.unwrap_or(PALETTE[number % PALETTE.len()]);
            chart.states.push(Node { name: state.name, colour, ways_out: first..chart.edges.len() });
        }
        chart
    }

    pub fn state(&self, state: StateIndex) -> &Node {
        &self.states[usize::from(state.0)]
    }

    pub fn state_named(&self, name: &str) -> Option<StateIndex> {
        self.states.iter().position(|state| state.name == name).map(|index| StateIndex(index as u16))
    }

    pub fn edge(&self, edge: EdgeIndex) -> &Edge {
        &self.edges[usize::from(edge.0)]
    }

    pub fn way_out(&self, state: StateIndex, position: usize) -> EdgeIndex {
        EdgeIndex((self.state(state).ways_out.start + position) as u16)
    }

    /// The names of the states that an edge joins.
    pub fn ends(&self, edge: &Edge) -> (&'static str, &'static str) {
        (self.state(edge.from).name, self.state(edge.to).name)
    }

    pub fn mermaid(&self) -> String {
        let id = |state: StateIndex| {
            let name = self.state(state).name;
            if is_plain(name) { name.to_owned() } else { format!("S{}", state.0) }
        };
        let mut text = String::from("stateDiagram-v2\n");
        for (number, state) in self.states.iter().enumerate().filter(|(_, state)| !is_plain(state.name)) {
            let _ = writeln!(text, "    state \"{}\" as S{number}", escaped(state.name));
        }
        let _ = writeln!(text, "    [*] --> {}", id(StateIndex(0)));
        for edge in &self.edges {
            let _ = writeln!(text, "    {} --> {}: {}", id(edge.from), id(edge.to), escaped(edge.reason));
        }
        text
    }
}

/// Mermaid finds this word anywhere in a line, and takes the line, with the next, for a statement of layout.
const DIRECTION: &str = "direction";

/// Whether Mermaid reads a name as nothing but a state's id.
fn is_plain(name: &str) -> bool {
    const KEYWORDS: &str = "accdescr acctitle as class classdef click default end hide href left note right root \
        root_end root_start scale state statediagram style";
    name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_')
        && !name.contains(DIRECTION)
        && !KEYWORDS.split_whitespace().any(|keyword| keyword == name)
}

/// Writes whatever Mermaid might read as syntax as a character code.
fn escaped(text: &str) -> String {
    let lower = text.to_ascii_lowercase();
    let write = |(place, letter): (usize, char)| {
        let is_safe = letter.is_alphanumeric() || " ,.'!?-".contains(letter);
        if is_safe && !lower[place..].starts_with(DIRECTION) {
            letter.to_string()
        } else {
            format!("#{};", letter as u32)
        }
    };
    text.char_indices().map(write).collect()
}
