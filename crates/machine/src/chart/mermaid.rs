//! A chart as a Mermaid `stateDiagram-v2`.

use std::fmt::Write;

use super::{Chart, EdgeIndex, StateIndex, Target};

impl Chart {
    /// The chart as the text of a Mermaid `stateDiagram-v2`.
    pub fn mermaid(&self) -> String {
        let mut text = String::from("stateDiagram-v2\n");
        self.declare(None, &mut text);
        let _ = writeln!(text, "    [*] --> {}", self.id(Self::START));
        // Mermaid puts a state in the last box that mentions it, so every edge is written outside the boxes.
        for state in self.outline() {
            let shared = self.edges_of(None).filter(|&edge| self.is_drawn_from(state, edge));
            for edge in shared.chain(self.edges_of(Some(state))) {
                let to = if let Target::State(to) = self.edge(edge).to { self.id(to) } else { format!("B{}", state.0) };
                let _ = writeln!(text, "    {} --> {to}: {}", self.id(state), escaped(&self.label_of(edge)));
            }
        }
        text
    }

    /// An edge from any state is drawn from each outermost state that it can leave.
    fn is_drawn_from(&self, state: StateIndex, edge: EdgeIndex) -> bool {
        self.state(state).parent.is_none()
            && self.transitions.iter().any(|it| it.edge == edge && self.is_within(it.from, state))
    }

    fn declare(&self, parent: Option<StateIndex>, text: &mut String) {
        for state in self.children_of(parent) {
            let node = self.state(state);
            let id = self.id(state);
            let margin = "    ".repeat(self.depth(state) + 1);
            if !is_plain(node.name) || node.remembers {
                let remembers = if node.remembers { " (remembers)" } else { "" };
                let _ = writeln!(text, "{margin}state \"{}{remembers}\" as {id}", escaped(node.name));
            }
            if let Some(first) = node.first {
                let _ = writeln!(text, "{margin}state {id} {{\n{margin}    [*] --> {}", self.id(first));
                self.declare(Some(state), text);
                let _ = writeln!(text, "{margin}}}");
            } else if parent.is_some() && is_plain(node.name) {
                let _ = writeln!(text, "{margin}{id}");
            }
            if self.edges_of(Some(state)).any(|edge| self.edge(edge).to == Target::Back) {
                let _ = writeln!(text, "{margin}state \"back to where it was\" as B{}", state.0);
            }
        }
    }

    fn id(&self, state: StateIndex) -> String {
        let name = self.state(state).name;
        if is_plain(name) { name.to_owned() } else { format!("S{}", state.0) }
    }
}

/// Mermaid finds this word anywhere in a line, and takes the line, with the next, for a statement of layout.
const DIRECTION: &str = "direction";

/// Whether Mermaid reads a name as nothing but a state's id.
fn is_plain(name: &str) -> bool {
    const KEYWORDS: &str = "accdescr acctitle as class classdef click default end hide href left note right root \
        scale state statediagram style";
    name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_')
        && !name.contains(DIRECTION)
        // Mermaid's own ids for the dots of a parent `race` are `race_start` and `race_end`.
        && !name.ends_with("_start")
        && !name.ends_with("_end")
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
