//! From an error's path to its line and column.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Aim, Error, PathStep, Spot};
use crate::text::{shortened, visible};

/// A file's text, with a name for errors to call it by.
pub struct Source<'a> {
    /// Such as its path.
    pub label: String,
    /// With `\n` for line endings.
    pub text: &'a str,
}

struct Found {
    /// How many steps of the path the document has.
    steps: usize,
    offset: usize,
}

/// A value, and where the key that leads to it starts.
#[derive(Clone, Copy)]
struct Reached<'a> {
    value: &'a Spanned<DeValue<'a>>,
    key: Option<usize>,
}

impl<'a> Reached<'a> {
    /// A key with dots may be written in quotes or as tables, and an own constant is under `set`.
    fn key(self, key: &str) -> Option<Self> {
        let table = self.value.get_ref().as_table()?;
        let whole = table.get_key_value(key).map(|(key, value)| Self { value, key: Some(key.span().start) });
        let dotted = || key.split_once('.').and_then(|(first, rest)| self.key(first)?.key(rest));
        whole.or_else(dotted).or_else(|| Self { value: table.get("set")?, key: None }.key(key))
    }

    fn step(self, step: &PathStep) -> Option<Self> {
        // One value will do for a list of one.
        let list = self.value.get_ref().as_array();
        let items = list.into_iter().flatten().map(|value| Self { value, key: None });
        let mut items = items.chain(list.is_none().then_some(self));
        match step {
            PathStep::Key(key) => self.key(key),
            PathStep::AnyOf(keys) => keys.iter().rev().find_map(|key| self.key(key)),
            PathStep::Item(place) => items.nth(*place),
            PathStep::Named(key, name) => {
                items.find(|item| item.key(key).is_some_and(|it| it.value.get_ref().as_str() == Some(name)))
            }
        }
    }
}

impl Source<'_> {
    /// Points an error at the source that has most of its path, or at the first of those that have as much.
    pub fn locate(error: Error, sources: impl IntoIterator<Item = Self>) -> Error {
        let found = sources.into_iter().filter_map(|source| Some((source.find(&error)?, source)));
        match found.min_by_key(|(found, _)| std::cmp::Reverse(found.steps)) {
            Some((found, source)) => source.point_out(found.offset, error),
            None => error,
        }
    }

    fn root(&self) -> Option<Spanned<DeValue<'_>>> {
        Some(Spanned::new(0..0, DeValue::Table(DeTable::parse(self.text).ok()?.into_inner())))
    }

    fn find(&self, error: &Error) -> Option<Found> {
        let root = self.root()?;
        let mut reached = Reached { value: &root, key: None };
        let mut steps = 0;
        while let Some(next) = error.path().get(steps).and_then(|step| reached.step(step)) {
            reached = next;
            steps += 1;
        }
        let span = reached.value.span();
        let offset = match (error.aim(), reached.value.get_ref()) {
            (Aim::Key, _) | (_, DeValue::Table(_)) => reached.key.unwrap_or(span.start),
            (Aim::Letter(letter), DeValue::String(value)) if steps == error.path().len() => {
                // After an escape, this is only near.
                let written = &self.text[span.clone()];
                span.start + written.floor_char_boundary(written[1..].find(&**value).unwrap_or(0) + 1 + letter)
            }
            _ => span.start,
        };
        (steps > 0).then_some(Found { steps, offset })
    }

    /// How many bytes into the text the line starts that first has a key of the top table, in a heading or not.
    #[doc(hidden)]
    pub fn line_of(&self, key: &str) -> Option<usize> {
        let root = self.root()?;
        let (key, _) = root.get_ref().as_table()?.get_key_value(key)?;
        Some(key.span().start - self.line_at(key.span().start).2.len())
    }

    /// The file and the line of each item of a list at the top.
    pub fn places_of(&self, list: &str) -> Vec<String> {
        let root = self.root();
        let items = root.as_ref().and_then(|root| root.get_ref().get(list)?.get_ref().as_array());
        let breaks = Vec::from_iter(self.text.match_indices('\n').map(|(offset, _)| offset));
        let line = |item: &Spanned<DeValue>| breaks.partition_point(|&offset| offset < item.span().start) + 1;
        items.into_iter().flatten().map(|item| format!("{}:{}", self.label, line(item))).collect()
    }

    /// The line that an offset is in: its number, its text, and the part of that before the offset.
    fn line_at(&self, offset: usize) -> (usize, &str, &str) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        (before.matches('\n').count() + 1, self.text[start..].lines().next().unwrap_or_default(), &before[start..])
    }

    fn point_out(&self, offset: usize, error: Error) -> Error {
        let (number, line, before) = self.line_at(offset);
        let column = before.chars().count();
        let skipped = column.saturating_sub(70);
        let shown = |text: &str| visible(String::from_iter(text.chars().skip(skipped).take(110)).replace('\t', " "));
        let margin = format!("  {number} | {}", if skipped > 0 { "…" } else { "" });
        let caret = " ".repeat(margin.chars().count() + shown(before).chars().count());
        let place = format!("{}:{number}:{}", self.label, column + 1);
        let lines = format!("{margin}{}\n{caret}^", shown(line));
        error.at(place).showing(lines).pointing_at(Spot { document: self.label.clone(), offset })
    }

    /// An error for text that is not TOML, which names the usual causes.
    pub fn syntax_error(&self, error: &toml::de::Error) -> Error {
        // The parser may meet a later mistake first, which is only the result of an earlier one.
        let others = DeTable::parse_recoverable(self.text).1;
        let start = |error: &toml::de::Error| error.span().map(|span| span.start);
        let line = |error: &&toml::de::Error| start(error).map_or(usize::MAX, |offset| self.line_at(offset).0);
        let error = [error].into_iter().chain(others.iter().take(100)).min_by_key(line).unwrap_or(error);
        let offset = start(error).unwrap_or_default();
        let code = self.line_at(offset).1.split('#').next().unwrap_or_default();
        let (key, value) = code.split_once('=').map_or(("", ""), |(key, value)| (key.trim(), value.trim()));
        let has_decimal_comma =
            value.as_bytes().windows(3).any(|w| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit());
        let stray = code.split(['"', '\'']).step_by(2).flat_map(str::chars).find(|letter| !letter.is_ascii());
        let error = if code.contains(['“', '”', '‘', '’', '„']) {
            Error::input("curly quotes are not quotes in TOML", "replace them with straight ones: \"")
        } else if has_decimal_comma && !value.starts_with(['[', '{', '"']) {
            Error::input("the number has a decimal comma", "use a decimal point, and nothing between thousands")
        } else if let Some(stray) = stray {
            let cause = format!("`{stray}` (U+{:04X}) is allowed only in comments and quotes", u32::from(stray));
            Error::input(cause, "type the line again")
        } else if code.contains("(\"") && code.matches('"').count() > 2 {
            Error::input("double quotes can't stand within double quotes", "use single ones inside: \"say('hi')\"")
        } else if code.replace("\\\"", "").matches('"').count() % 2 == 1 && !code.contains("\"\"\"") {
            Error::input("a quote on this line is never closed", "end the text with `\"`")
        } else if value.starts_with(char::is_alphabetic) && value.contains('(') {
            Error::input("an expression is text, and has no quotes here", "put double quotes round it")
        } else if error.message().contains("unclosed table") {
            Error::input("this heading has no end", "close it with `]`")
        } else if error.message().contains("duplicate key") {
            Error::input("this key or table is given twice", "keep one, and put a table's keys together under it")
        } else if let Some(error) =
            slip_in_a_list(error.message(), code, &self.text[self.text.floor_char_boundary(offset)..])
        {
            error
        } else {
            let cause = format!("this is not valid TOML: {}", error.message());
            Error::input(cause, "write `key = value`, with words in straight quotes")
        };
        self.point_out(offset, error.about(shortened(key)))
    }
}

/// What a beginner has most likely done, given the parser's message, the line, and the text from the fault on.
fn slip_in_a_list(message: &str, line: &str, rest: &str) -> Option<Error> {
    let says = |words: &str| message.contains(words);
    let starts_something_new =
        line.starts_with(|first: char| first == '[' || first.is_alphabetic()) && rest.starts_with(line);
    let (cause, fix) = match () {
        () if says("between array elements") && starts_something_new => {
            ("a list above this line has no end", "close it with `]`")
        }
        () if says("unclosed array") => ("a list has no end", "close it with `]`"),
        () if says("missing comma") => {
            ("a comma is missing", "put one between the items of a list, and between the keys in `{ }`")
        }
        () if rest.starts_with(':') => {
            ("a key is followed by `=` here, and not by `:`", "write such as `to = \"hiding\"`")
        }
        () if says("inline table") => ("a `{` has no `}`, or its keys lack a comma", "close it, before the list's `]`"),
        () if says("`=` in array") => ("this key is in a list, outside any `{ }`", "move it inside the braces"),
        () if says("invalid key-value") && line.trim_start().starts_with('{') => {
            ("this `{ }` is outside any list", "move it between a list's `[` and `]`")
        }
        () if ["must be quoted", "missing opening quote", "invalid boolean", "invalid float"].into_iter().any(says)
            && line.contains(['[', '{']) =>
        {
            ("a name, an action or a condition has no quotes here", "put double quotes round it")
        }
        () => return None,
    };
    Some(Error::input(cause, fix))
}
