//! The one error type: a place, a cause and a fix.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use crate::text::visible;

/// What went wrong, where, and what to do about it. Print it with `{}`.
#[derive(Clone, thiserror::Error)]
#[error("{0}")]
pub struct Error(Box<Report>);

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    Input,
    Machine,
    /// A creature's own code panicked.
    Panic,
    /// Whoever was reading the output has stopped, which is their right.
    ClosedPipe,
}

/// One step on the way from the top of a document to a value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    /// It may have dots in it, as a constant's key has.
    Key(String),
    Item(usize),
    /// The item whose key has this value, such as an edge by its `reason`. Merging moves those about.
    Named(&'static str, String),
    /// Constants and lists that are at fault together, such as those whose product is past a limit.
    AnyOf(Vec<String>),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

/// What is at fault at the end of an error's path.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Aim {
    Key,
    #[default]
    Value,
    /// The letter that is so many bytes into a text.
    Letter(usize),
}

/// Where in a document an error's path has led.
#[derive(Clone)]
pub(crate) struct Spot {
    /// The document's label.
    pub document: String,
    /// How many bytes into its text.
    pub offset: usize,
}

#[derive(Clone)]
struct Report {
    fault: Fault,
    place: Option<String>,
    path: Vec<Step>,
    aim: Aim,
    cause: String,
    spot: Option<Spot>,
    excerpt: Option<String>,
    fix: String,
}

impl Error {
    /// Whether a setting, an argument or a file's content is at fault, and not the machine.
    pub fn is_bad_input(&self) -> bool {
        self.0.fault == Fault::Input
    }

    pub(crate) fn is_closed_pipe(&self) -> bool {
        self.0.fault == Fault::ClosedPipe
    }

    pub(crate) fn is_panic(&self) -> bool {
        self.0.fault == Fault::Panic
    }

    pub(crate) fn panic(cause: impl Display, fix: impl Display) -> Self {
        let mut error = Self::input(cause, fix);
        error.0.fault = Fault::Panic;
        error
    }

    /// For a mistake in the program, which no input could mend.
    pub(crate) fn into_failure(mut self) -> Self {
        self.0.fault = Fault::Machine;
        self
    }

    pub(crate) fn into_bad_input(mut self) -> Self {
        (self.0.fault, self.0.place) = (Fault::Input, None);
        self
    }

    pub(crate) fn adding_to_cause(mut self, more: String) -> Self {
        self.0.cause += &more;
        self
    }

    pub(crate) fn with_path(mut self, path: Vec<Step>) -> Self {
        self.0.path = path;
        self
    }

    pub(crate) fn with_fix(mut self, fix: impl Display) -> Self {
        self.0.fix = fix.to_string();
        self
    }

    pub(crate) fn input(cause: impl Display, fix: impl Display) -> Self {
        let (cause, fix) = (cause.to_string(), fix.to_string());
        let fault = Fault::Input;
        Self(Box::new(Report {
            fault,
            place: None,
            path: Vec::new(),
            aim: Aim::Value,
            cause,
            spot: None,
            excerpt: None,
            fix,
        }))
    }

    pub(crate) fn failure(cause: impl Display, fix: impl Display) -> Self {
        let mut error = Self::input(cause, fix);
        error.0.fault = Fault::Machine;
        error
    }

    pub(crate) fn writing(path: &Path, error: impl Into<io::Error>) -> Self {
        let error = error.into();
        let fix = match error.kind() {
            io::ErrorKind::NotFound => "create the folder first, or choose another path",
            io::ErrorKind::StorageFull | io::ErrorKind::FileTooLarge => "free some space, or choose another disk",
            _ => "choose a file that you may write to",
        };
        let mut report = Self::failure(format!("cannot be written: {error}"), fix).at(path.display());
        if error.kind() == io::ErrorKind::BrokenPipe {
            report.0.fault = Fault::ClosedPipe;
        }
        report
    }

    /// An error for a name that is not among `known`, which suggests the closest one.
    pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        let name = shortened(name);
        let fix = Self::suggestion(&name, known.iter().copied()).unwrap_or_else(|| match known.is_empty() {
            true => format!("add a {what} of that name first"),
            false => format!("choose from {}", visible(known.join(", "))),
        });
        Self::input(format!("there is no {what} called `{name}`"), fix)
    }

    /// "Did you mean", if one of `known` is close.
    pub(crate) fn suggestion<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
        let lower = shortened(name).to_lowercase();
        match known.map(|other| (strsim::damerau_levenshtein(&lower, other), other)).min()? {
            (0, other) => Some(format!("names are in lower case: did you mean `{other}`?")),
            (edits, other) => (edits <= other.len().div_ceil(3)).then(|| format!("did you mean `{other}`?")),
        }
    }

    /// Names the file, line or argument. The innermost place is the most exact, so it stays.
    pub(crate) fn at(mut self, place: impl Display) -> Self {
        self.0.place.get_or_insert_with(|| place.to_string());
        self
    }

    /// Names the key at fault, unless one is named already.
    pub(crate) fn about(mut self, key: impl Display) -> Self {
        if self.0.path.is_empty() {
            self.0.path.push(Step::Key(key.to_string()));
        }
        self
    }

    /// Adds a step to the front of its path, as it passes out through the tables and lists that hold the fault.
    pub(crate) fn under(mut self, step: impl Into<Step>) -> Self {
        self.0.path.insert(0, step.into());
        self
    }

    pub(crate) fn aiming_at(mut self, aim: Aim) -> Self {
        self.0.aim = aim;
        self
    }

    pub(crate) fn showing(mut self, excerpt: String) -> Self {
        self.0.excerpt.get_or_insert(excerpt);
        self
    }

    /// The cause and the fix, for where there is room for only one line.
    pub(crate) fn in_a_line(&self) -> String {
        format!("{}: {}", self.0.cause, self.0.fix)
    }

    pub(crate) fn path(&self) -> &[Step] {
        &self.0.path
    }

    pub(crate) fn pointing_at(mut self, spot: Spot) -> Self {
        self.0.spot.get_or_insert(spot);
        self
    }

    pub(crate) fn spot(&self) -> Option<&Spot> {
        self.0.spot.as_ref()
    }

    pub(crate) fn aim(&self) -> Aim {
        self.0.aim
    }
}

/// Cuts a user's text to one line, of a length that fits in a message.
pub(crate) fn shortened(text: &str) -> String {
    match text.char_indices().nth(100) {
        Some((end, _)) => visible(&text[..end]) + "…",
        None => visible(text),
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let keys = self.path.iter().filter_map(|step| match step {
            Step::Key(key) => Some(key.clone()),
            Step::AnyOf(keys) => Some(keys.join(", ")),
            Step::Item(_) | Step::Named(..) => None,
        });
        let key = Vec::from_iter(keys).join(".");
        for part in self.place.iter().chain([&key]).filter(|part| !part.is_empty()) {
            write!(f, "{}: ", shortened_middle(&visible(part)))?;
        }
        writeln!(f, "{}", self.cause)?;
        if let Some(excerpt) = &self.excerpt {
            writeln!(f, "{excerpt}")?;
        }
        write!(f, "  fix: {}", self.fix)
    }
}

/// A path's end holds the file's name and the line, so a very long one loses its middle.
fn shortened_middle(text: &str) -> String {
    match text.char_indices().nth_back(300) {
        Some((start, _)) if start > 400 => shortened(text) + &text[start..],
        _ => text.to_owned(),
    }
}

/// The same text as `Display`, so that `unwrap` and `?` in `main` stay readable.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}
