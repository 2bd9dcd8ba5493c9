//! A scenario file's text, which is the one form that a level is kept in.
//!
//! All else is worked out from its [values](Document::values), and every edit is [written](Document::saying) back into
//! it, so its comments, its order and its encoding last.

mod decode;
#[cfg(feature = "window")]
mod link;
mod merge;
mod removal;
mod write;

use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use toml::{Table, Value};

pub(crate) use self::decode::{NoMoreKeys, decode};
pub(crate) use self::merge::{clash, match_up, merge};
use crate::error::{Error, Result, Source};
use crate::limits;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Document {
    pub origin: Origin,
    /// With `\n` for line endings, and no byte-order mark.
    text: String,
    /// The encoding that its file's byte-order mark named, if it had one.
    marked: Option<&'static Encoding>,
    has_carriage_returns: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Origin {
    Builtin(&'static str),
    File(PathBuf),
    /// Text that is in no file, with a name to go by.
    Text(String),
}

/// Points an error at the document that has most of its path, or at the first of those that have as much.
pub(crate) fn locate<'a>(error: Error, documents: impl IntoIterator<Item = &'a Document>) -> Error {
    Source::locate(error, documents.into_iter().map(Document::source))
}

impl Document {
    pub fn source(&self) -> Source<'_> {
        Source { label: self.label(), text: &self.text }
    }

    pub fn new(origin: Origin, text: &str) -> Self {
        let has_carriage_returns = text.contains('\r');
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Self { origin, text, marked: None, has_carriage_returns }
    }

    /// Reads UTF-8, or the UTF-16 that PowerShell's `>` writes.
    pub fn of_file(path: &Path, bytes: &[u8]) -> Result<Self> {
        let refusal =
            |cause: &str, line: usize| Error::input(cause, "save it as UTF-8").at(format!("{}:{line}", path.display()));
        let (text, encoding, is_malformed) = UTF_8.decode(bytes);
        if text.contains('\0') {
            let cause = "the file holds zero bytes: it is UTF-32, UTF-16 with no byte-order mark, or not text";
            return Err(refusal(cause, 1));
        }
        if is_malformed {
            let line = text.chars().take_while(|&letter| letter != '\u{fffd}').filter(|&letter| letter == '\n').count();
            let cause = format!(
                "the file is not valid {}: it is in a legacy encoding such as Windows-1252, is damaged, or is not text",
                encoding.name()
            );
            return Err(refusal(&cause, line + 1));
        }
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        Ok(Self { marked, ..Self::new(Origin::File(path.to_owned()), &text) })
    }

    /// What its file holds, in the encoding and with the line endings that it came with.
    pub fn bytes(&self) -> Vec<u8> {
        let mark = if self.marked.is_some() { "\u{feff}" } else { "" };
        let text = mark.to_owned() + &self.text.replace('\n', if self.has_carriage_returns { "\r\n" } else { "\n" });
        match self.marked {
            Some(encoding) if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(encoding) if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its machines as they are written, comments and all, after a line break. They must be the last things in it,
    /// but for its tests, which come too if they are wanted.
    pub fn text_of_machines(&self, with_tests: bool) -> Option<&str> {
        let start = self.source().line_of("species")?;
        let end = self.source().line_of("tests").filter(|&end| end > start && !with_tests);
        self.text.get(start.checked_sub(1)?..end.map_or(self.text.len(), |end| end - 1))
    }

    pub fn with_text(&self, text: &str) -> Self {
        Self { text: Self::new(self.origin.clone(), text).text, origin: self.origin.clone(), ..*self }
    }

    /// As [`saying`](Self::saying), for a document that has no tests yet. Each gets a heading of its own.
    pub fn going_on_to_say(&self, mut values: Table) -> Result<Self> {
        let tests = values.remove("tests");
        let count = tests.as_ref().and_then(Value::as_array).map_or(0, Vec::len);
        let start = self.saying(values.clone())?;
        values.extend(tests.map(|tests| ("tests".to_owned(), tests)));
        start.with_text(&(start.text.clone() + &"\n[[tests]]\n".repeat(count))).saying(values)
    }

    pub fn with_origin(&self, origin: Origin) -> Self {
        Self { origin, ..self.clone() }
    }

    pub fn file(&self) -> Option<&Path> {
        if let Origin::File(path) = &self.origin { Some(path) } else { None }
    }

    /// Where the paths in it start from.
    pub fn folder(&self) -> &Path {
        self.file().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    /// What a scenario is called: a file goes by its stem.
    pub fn name(&self) -> String {
        self.file().and_then(Path::file_stem).map_or_else(|| self.label(), |stem| stem.to_string_lossy().into_owned())
    }

    /// What an error calls it: a file goes by its path.
    pub fn label(&self) -> String {
        match &self.origin {
            Origin::Builtin(name) => (*name).to_owned(),
            Origin::File(path) => path.display().to_string(),
            Origin::Text(name) => name.clone(),
        }
    }

    pub fn values(&self) -> Result<Table> {
        limits::SCENARIO_BYTES.check(self.text.len() as u64, "size").map_err(|error| error.at(self.label()))?;
        let mut values: Table = self.text.parse().map_err(|error| self.source().syntax_error(&error))?;
        for (_, value) in values.iter_mut() {
            make_whole(value);
        }
        Ok(values)
    }
}

/// Anything as a document's value. Going through JSON's text keeps an `f32` such as 0.1 as short as it was written.
pub(crate) fn to_toml(item: impl serde::Serialize) -> Option<Value> {
    serde_json::from_str(&serde_json::to_string(&item).ok()?).ok()
}

/// Turns `33.0` into `33`, which suits a count and a distance alike.
pub(crate) fn make_whole(value: &mut Value) {
    match value {
        Value::Float(number) if number.fract() == 0.0 && number.abs() < 1e15 => *value = Value::Integer(*number as i64),
        Value::Array(items) => {
            for item in items {
                make_whole(item);
            }
        }
        Value::Table(table) => {
            for (_, item) in table {
                make_whole(item);
            }
        }
        _ => {}
    }
}
