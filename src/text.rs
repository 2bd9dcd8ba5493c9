//! Text for people: a user's own stays text in a terminal and in XML, and a noun agrees with its number.

use std::fmt::Display;

/// Whether a terminal would obey this, or let it reorder what is round it, in place of showing it.
fn is_a_command(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A name or a path on one line, with its control characters written as JSON and TOML write them.
pub(crate) fn visible(text: impl Display) -> String {
    let escape = |letter: char| match letter {
        '\n' => "\\n".to_owned(),
        '\t' => "\\t".to_owned(),
        _ if is_a_command(letter) => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.to_string(),
    };
    text.to_string().chars().map(escape).collect()
}

/// The same for a whole report, which keeps its own line breaks.
pub(crate) fn visible_lines(text: impl Display) -> String {
    Vec::from_iter(text.to_string().replace("\r\n", "\n").split('\n').map(visible)).join("\n")
}

/// Text for an element or an attribute. XML has no way to write a control character, U+FFFE or U+FFFF.
pub(crate) fn xml_text(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    text.replace(char::is_control, " ").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// Such as "1 seed" or "20 seeds".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
