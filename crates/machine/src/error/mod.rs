//! The one error type: a place, a cause and a fix.

mod path;
mod source;

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

pub use self::path::KeyPath;
pub use self::source::Source;
use crate::text::{shortened, visible};

/// What went wrong, where, and what to do about it. Print it with `{}`.
#[derive(Clone)]
pub struct Error(Box<ErrorParts>);

/// A value, or an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    Input,
    /// The computer or the program is at fault, and no input could mend it.
    Failure,
    /// A creature's own code panicked.
    Panic,
    /// Whoever was reading the output has stopped, as `head` does.
    ClosedPipe,
}

/// One step on the way from the top of a document to a value.
#[derive(Clone, Debug, PartialEq)]
pub enum PathStep {
    /// It may have dots in it, as a constant's key has.
    Key(String),
    /// An item of a list, counted from 0.
    Item(usize),
    /// The item whose key has this value, such as an edge by its `reason`. Merging moves those about.
    Named(&'static str, String),
    /// Constants and lists that are at fault together, such as those whose product is past a limit.
    AnyOf(Vec<String>),
}

impl From<&str> for PathStep {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

/// What is at fault at the end of an error's path.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Aim {
    /// The key.
    Key,
    /// The value.
    #[default]
    Value,
    /// The letter that is so many bytes into a text.
    Letter(usize),
}

/// Where in a document an error's path has led.
#[derive(Clone)]
pub struct Spot {
    /// The document's label.
    pub document: String,
    /// How many bytes into its text.
    pub offset: usize,
}

#[derive(Clone)]
struct ErrorParts {
    fault: Fault,
    place: Option<String>,
    path: Vec<PathStep>,
    aim: Aim,
    cause: String,
    spot: Option<Spot>,
    excerpt: Option<String>,
    fix: String,
}

impl Error {
    /// Whether a setting, an argument or a file's content is at fault, and not the computer.
    pub fn is_bad_input(&self) -> bool {
        self.0.fault == Fault::Input
    }

    /// Whether it is only that the reader of the output has stopped reading.
    #[doc(hidden)]
    pub fn is_closed_pipe(&self) -> bool {
        self.0.fault == Fault::ClosedPipe
    }

    /// Whether a creature's own code panicked.
    pub fn is_panic(&self) -> bool {
        self.0.fault == Fault::Panic
    }

    /// An error for a panic in a creature's own code.
    pub fn panic(cause: impl Display, fix: impl Display) -> Self {
        let mut error = Self::input(cause, fix);
        error.0.fault = Fault::Panic;
        error
    }

    /// For a mistake in the program, which no input could mend.
    pub fn into_failure(mut self) -> Self {
        self.0.fault = Fault::Failure;
        self
    }

    /// For a failure that turns out to come from a file, and so has its place there.
    #[doc(hidden)]
    pub fn into_bad_input(mut self) -> Self {
        self.0.fault = Fault::Input;
        self.0.place = None;
        self
    }

    /// Lengthens the cause.
    pub fn adding_to_cause(mut self, more: String) -> Self {
        self.0.cause += &more;
        self
    }

    /// Replaces the path to the value at fault.
    pub fn with_path(mut self, path: Vec<PathStep>) -> Self {
        self.0.path = path;
        self
    }

    /// Replaces the fix.
    pub fn with_fix(mut self, fix: impl Display) -> Self {
        self.0.fix = fix.to_string();
        self
    }

    /// An error in what a user has written.
    pub fn input(cause: impl Display, fix: impl Display) -> Self {
        let cause = cause.to_string();
        let fix = fix.to_string();
        let fault = Fault::Input;
        Self(Box::new(ErrorParts {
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

    /// An error that no input could mend.
    pub fn failure(cause: impl Display, fix: impl Display) -> Self {
        Self::input(cause, fix).into_failure()
    }

    /// An error for a file that could not be written.
    #[doc(hidden)]
    pub fn writing(path: &Path, error: impl Into<io::Error>) -> Self {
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
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        let name = shortened(name);
        let fix = Self::suggestion(&name, known.iter().copied()).unwrap_or_else(|| match known.is_empty() {
            true => format!("add a {what} of that name first"),
            false => format!("choose from {}", visible(known.join(", "))),
        });
        Self::input(format!("there is no {what} called `{name}`"), fix)
    }

    /// "Did you mean", if one of `known` is close.
    pub fn suggestion<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
        // Comparing is slow, and a file may hold thousands of long names.
        let is_short = |name: &&str| name.len() <= 48;
        let lower = Some(name).filter(is_short)?.to_lowercase();
        let candidates = known.filter(is_short).take(1000);
        let closest = candidates.map(|other| (strsim::damerau_levenshtein(&lower, other), other)).min()?;
        match closest {
            (0, other) => Some(format!("names are in lower case: did you mean `{other}`?")),
            (edits, other) => (edits <= other.len().div_ceil(3)).then(|| format!("did you mean `{other}`?")),
        }
    }

    /// Names the file, line or argument. The innermost place is the most exact, so it stays.
    pub fn at(mut self, place: impl Display) -> Self {
        self.0.place.get_or_insert_with(|| place.to_string());
        self
    }

    /// Names the key at fault, unless one is named already.
    pub fn about(mut self, key: impl Display) -> Self {
        if self.0.path.is_empty() {
            self.0.path.push(PathStep::Key(key.to_string()));
        }
        self
    }

    /// Adds a step to the front of its path, as it passes out through the tables and lists that hold the fault.
    pub fn under(mut self, step: impl Into<PathStep>) -> Self {
        self.0.path.insert(0, step.into());
        self
    }

    /// Says which part of the path's end is at fault.
    pub fn aiming_at(mut self, aim: Aim) -> Self {
        self.0.aim = aim;
        self
    }

    /// Adds lines to show between the cause and the fix, unless it has some.
    pub fn showing(mut self, excerpt: String) -> Self {
        self.0.excerpt.get_or_insert(excerpt);
        self
    }

    /// The cause and the fix, for where there is room for only one line.
    pub fn in_a_line(&self) -> String {
        format!("{}: {}", self.0.cause, self.0.fix)
    }

    /// The way from the top of the document to the value at fault.
    pub fn path(&self) -> &[PathStep] {
        &self.0.path
    }

    fn pointing_at(mut self, spot: Spot) -> Self {
        self.0.spot.get_or_insert(spot);
        self
    }

    /// Where it is, once its line is known.
    pub fn spot(&self) -> Option<&Spot> {
        self.0.spot.as_ref()
    }

    /// Which part of the path's end is at fault.
    fn aim(&self) -> Aim {
        self.0.aim
    }
}

impl Display for ErrorParts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let keys = self.path.iter().filter_map(|step| match step {
            PathStep::Key(key) => Some(key.clone()),
            PathStep::AnyOf(keys) => Some(keys.join(", ")),
            PathStep::Item(_) | PathStep::Named(..) => None,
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

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}

/// The same text as `Display`, so that `unwrap` and `?` in `main` stay readable.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}
