//! A scenario's text: finding it, decoding it as people save it, and pointing at a line of it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{Error, Result, shortened};
use crate::species::Catalogue;
use crate::{files, limits};

pub(super) struct Source {
    pub origin: Origin,
    pub text: String,
}

#[derive(Clone, PartialEq)]
pub(super) enum Origin {
    Builtin(&'static str),
    File(PathBuf),
    Text,
}

impl Source {
    /// A built-in scenario of this name, or else the file at this path from `folder`.
    pub fn find(name: &Path, folder: &Path, catalogue: &Catalogue) -> Result<Self> {
        if let Some(&(name, text)) = catalogue.scenarios.iter().find(|(known, _)| name.as_os_str() == *known) {
            return Ok(Self { origin: Origin::Builtin(name), ..Self::of_text(text)? });
        }
        let path = folder.join(name);
        if !path.exists() && name.extension().is_none() && name.components().count() <= 1 {
            return Err(Error::unknown("scenario or file", &name.to_string_lossy(), catalogue.scenario_names()));
        }
        Self::of_file(&path, &files::read(&path, limits::SCENARIO_BYTES)?)
    }

    pub fn of_file(path: &Path, bytes: &[u8]) -> Result<Self> {
        let text = decode(path, bytes)?;
        Ok(Self {
            origin: Origin::File(path.to_owned()),
            ..Self::of_text(&text).map_err(|error| error.at(path.display()))?
        })
    }

    pub fn of_text(text: &str) -> Result<Self> {
        limits::SCENARIO_BYTES.check(text.len() as u64, "size")?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Ok(Self { origin: Origin::Text, text })
    }

    pub fn label(&self) -> String {
        match &self.origin {
            Origin::Builtin(name) => (*name).to_owned(),
            Origin::File(path) => path.display().to_string(),
            Origin::Text => "scenario".to_owned(),
        }
    }
}

/// UTF-8, or the UTF-16 that PowerShell's `>` writes.
fn decode(path: &Path, bytes: &[u8]) -> Result<String> {
    let refusal =
        |cause: &str, line: usize| Error::input(cause, "save it as UTF-8").at(format!("{}:{line}", path.display()));
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        return Err(refusal("the file holds zero bytes: it is UTF-32, UTF-16 with no byte-order mark, or not text", 1));
    }
    if is_malformed {
        let line = text.chars().take_while(|&letter| letter != '\u{fffd}').filter(|&letter| letter == '\n').count();
        let cause = format!(
            "the file is not valid {}: it is in a legacy encoding such as Windows-1252, is damaged, or is not text",
            encoding.name()
        );
        return Err(refusal(&cause, line + 1));
    }
    Ok(text.into_owned())
}

/// A place in a source.
#[derive(Clone)]
pub(super) struct Spot {
    pub source: Arc<Source>,
    pub offset: usize,
}

impl Spot {
    pub fn is_in_a_file(&self) -> bool {
        matches!(self.source.origin, Origin::File(_))
    }

    /// The line's number and text.
    fn line(&self) -> (usize, &str) {
        let text = &self.source.text;
        let number = text.as_bytes()[..self.offset.min(text.len())].iter().filter(|&&byte| byte == b'\n').count();
        (number + 1, text.lines().nth(number).unwrap_or_default())
    }

    pub fn place(&self) -> String {
        format!("{}:{}", self.source.label(), self.line().0)
    }

    /// As `blame`, with the column too.
    pub fn point_out(&self, error: Error) -> Error {
        let (number, line) = self.line();
        let column = self.source.text[..self.offset].chars().rev().take_while(|&letter| letter != '\n').count();
        let skipped = column.saturating_sub(70);
        let shown: String =
            line.chars().skip(skipped).take(110).map(|it| if it.is_control() { ' ' } else { it }).collect();
        let margin = format!("  {number} | {}", if skipped > 0 { "…" } else { "" });
        let caret = " ".repeat(margin.chars().count() + column - skipped);
        error.at(format!("{}:{}", self.place(), column + 1)).showing(format!("{margin}{shown}\n{caret}^"))
    }

    pub fn blame(&self, error: Error) -> Error {
        let (number, line) = self.line();
        let line = shortened(line).replace(|letter: char| letter.is_control() && letter != '\t', "�");
        error.at(format!("{}:{number}", self.source.label())).showing(format!("  {number} | {line}"))
    }

    /// An error for text that is not TOML, which names the usual causes.
    pub fn syntax_error(&self, message: &str) -> Error {
        let code = self.line().1.split('#').next().unwrap_or_default();
        let (key, value) = code.split_once('=').map_or(("", ""), |(key, value)| (key.trim(), value.trim()));
        let has_decimal_comma =
            value.as_bytes().windows(3).any(|w| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit());
        let error = if self.source.text.starts_with(crate::save::MAGIC) {
            Error::input("this is a save, and a scenario is needed here", "give a scenario's name or a .toml file")
        } else if code.contains(['“', '”', '‘', '’', '„']) {
            Error::input("curly quotes are not quotes in TOML", "replace them with straight ones: \"")
        } else if has_decimal_comma && !value.starts_with(['[', '{', '"']) {
            Error::input("the number has a decimal comma", "use a decimal point, and nothing between thousands")
        } else if let Some(stray) =
            code.split(['"', '\'']).step_by(2).flat_map(str::chars).find(|letter| !letter.is_ascii())
        {
            Error::input(
                format!("`{stray}` (U+{:04X}) is allowed only in comments and quotes", stray as u32),
                "type the line again",
            )
        } else if code.contains("(\"") && code.matches('"').count() > 2 {
            Error::input("double quotes can't stand within double quotes", "use single ones inside: \"say('hi')\"")
        } else if value.starts_with(char::is_alphabetic) && value.contains('(') {
            Error::input("an expression is text, and has no quotes here", "put double quotes round it")
        } else if message.contains("unclosed table") {
            Error::input("this heading has no end", "close it with `]`")
        } else if message.contains("duplicate key") {
            Error::input("this key or table is given twice", "keep one, and put a table's keys together under it")
        } else {
            Error::input(
                format!("this is not valid TOML: {message}"),
                "write `key = value`, with words in straight quotes",
            )
        };
        self.blame(if key.is_empty() { error } else { error.about(shortened(key)) })
    }
}
