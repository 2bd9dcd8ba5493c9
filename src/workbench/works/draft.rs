//! Text that has been typed, and has not become part of the level.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::line::Line;
use super::work::Timestamp;
use crate::text::visible;

/// A place in a work where text is typed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Field {
    /// The whole level, in the Text view.
    Text,
    /// A constant, by its key.
    Constant(String),
    /// One line of a species' machine.
    Line(String, Line),
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text => write!(f, "the level's text"),
            Self::Constant(key) => write!(f, "the constant {key}"),
            Self::Line(species, line) => write!(f, "{species}, {line}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Draft {
    pub field: Field,
    pub text: String,
    /// What the field held when the typing began.
    pub original: String,
    pub typed: Timestamp,
}

impl Draft {
    /// What was typed: its lines from the first that differs from the original to the last.
    pub fn new_lines(&self) -> Vec<&str> {
        let [new, old] = [&self.text, &self.original].map(|text| Vec::from_iter(text.lines()));
        let start = new.iter().zip(&old).take_while(|(new, old)| new == old).count();
        let ends = new[start..].iter().rev().zip(old[start..].iter().rev());
        let end = new.len() - ends.take_while(|(new, old)| new == old).count();
        new[start..end].to_vec()
    }

    /// As a TOML comment, so that a file can hold it and still be read.
    pub fn as_a_comment(&self) -> String {
        let lines = self.new_lines().into_iter().map(|line| format!("#   {}\n", visible(line.replace('\t', "    "))));
        format!("\n# Unfinished, in {}:\n{}", visible(&self.field), String::from_iter(lines))
    }
}
