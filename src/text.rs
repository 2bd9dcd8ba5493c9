//! Text for people to read: escaping a user's own text for a terminal or XML, and plurals.

use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;

pub(crate) use antnest_machine::text::{shortened, visible, xml_text};

/// As [`visible`], for a whole report, which keeps its own line breaks.
pub(crate) fn visible_lines(text: impl Display) -> String {
    Vec::from_iter(text.to_string().replace("\r\n", "\n").split('\n').map(visible)).join("\n")
}

/// The first few of some names.
pub(crate) fn some_of(names: &[String]) -> String {
    const MOST: usize = 12;
    let more = if names.len() > MOST { format!(", and {} more", names.len() - MOST) } else { String::new() };
    Vec::from_iter(names.iter().take(MOST).map(|name| shortened(name))).join(", ") + &more
}

/// A name as part of a file's, on any system: its letters and digits, with a dash for whatever is between them.
pub(crate) fn as_a_file_name(name: &str) -> String {
    // A combining accent is neither a letter nor ASCII.
    let is_a_gap = |letter: char| !letter.is_alphanumeric() && !('\u{300}'..='\u{36f}').contains(&letter);
    let start = String::from_iter(name.nfc().take(40));
    let words = Vec::from_iter(start.split(is_a_gap).filter(|word| !word.is_empty()));
    if words.is_empty() { "unnamed".to_owned() } else { words.join("-") }
}

/// `STEM`, `STEM-2`, `STEM-3` and so on, for files.
pub(crate) fn numbered_stems(stem: &str) -> impl Iterator<Item = String> {
    [stem.to_owned()].into_iter().chain((2..).map(move |copy| format!("{stem}-{copy}")))
}

/// `NAME`, `NAME (2)`, `NAME (3)` and so on, for lists.
pub(crate) fn numbered_labels(name: &str) -> impl Iterator<Item = String> {
    [name.to_owned()].into_iter().chain((2..).map(move |copy| format!("{name} ({copy})")))
}

/// Some text with one space between its words.
pub(crate) fn in_one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// Some words with a capital at their start, and a full stop unless they end in some such mark.
pub(crate) fn as_a_sentence(words: &str) -> String {
    let mut letters = words.trim().chars();
    let mut sentence = String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters));
    if !sentence.ends_with(['.', '?', '!', ':']) {
        sentence.push('.');
    }
    sentence
}

/// Such as "1 seed" or "20 seeds".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
