//! Text for people to read: escaping a user's own text for a terminal or XML, and plurals.

use std::fmt::Display;

pub(crate) use antnest_machine::text::{shortened, visible, xml_text};

/// As [`visible`], for a whole report, which keeps its own line breaks.
pub(crate) fn visible_lines(text: impl Display) -> String {
    Vec::from_iter(text.to_string().replace("\r\n", "\n").split('\n').map(visible)).join("\n")
}

/// Such as "1 seed" or "20 seeds".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
