//! Keeping a user's text as text, in a terminal and in XML.

use std::fmt::Display;

/// Whether a terminal would obey this, or let it reorder what is round it, in place of showing it.
fn is_a_command(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A name or a path on one line, with its control characters written as JSON and TOML write them.
pub fn visible(text: impl Display) -> String {
    let escape = |letter: char| match letter {
        '\n' => "\\n".to_owned(),
        '\t' => "\\t".to_owned(),
        _ if is_a_command(letter) => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.to_string(),
    };
    text.to_string().chars().map(escape).collect()
}

/// Text for an element or an attribute. XML has no way to write a control character, U+FFFE or U+FFFF.
pub fn xml_text(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    text.replace(char::is_control, " ").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// Cuts a user's text to one line, of a length that fits in a message.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(100) {
        Some((end, _)) => visible(&text[..end]) + "…",
        None => visible(text),
    }
}
