//! A work as it is stored.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rand::TryRng;
use serde::{Deserialize, Serialize};

use crate::constants::Settings;
use crate::document::{Document, Origin};
use crate::error::{Error, Result};
use crate::scenario::Scenario;

/// Stands for some bytes. Two that are equal come from equal bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Digest(#[serde(with = "hex")] [u8; 16]);

impl Digest {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(xxhash_rust::xxh3::xxh3_128(bytes.as_ref()).to_be_bytes())
    }

    pub fn of_parts(parts: &[&str]) -> Self {
        Self::of(parts.join("\0"))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct WorkId(pub(super) Digest);

impl WorkId {
    /// What the edits to one of another game's files go by. `text` is what they are edits of.
    pub fn of_a_game_file(label: &str, text: &str) -> Self {
        Self(Digest::of_parts(&["game", label, text]))
    }

    pub fn random() -> Result<Self> {
        let mut bytes = [0; 16];
        let filled = rand::rngs::SysRng.try_fill_bytes(&mut bytes);
        filled.map_err(|error| Error::failure(format!("no id could be picked: {error}"), "start again"))?;
        Ok(Self(Digest(bytes)))
    }
}

/// Milliseconds since the start of 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Timestamp(pub u64);

impl Timestamp {
    /// For a work whose date was not kept. Those with a higher `rank` count as later.
    pub fn unknown(rank: u32) -> Self {
        Self(rank.into())
    }

    pub fn is_known(self) -> bool {
        self.0 > u32::MAX.into()
    }

    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0))
    }
}

/// Where a work came from, which never changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Provenance {
    BuiltIn(String),
    Lesson(String),
    /// A link, by what it holds. Its address and its seed do not count.
    Link(Digest),
    /// A saved page, by what it holds.
    Page(Digest),
    /// A file, by its name.
    File(String),
    /// It answers the task in another of the user's works.
    Answer(WorkId),
    /// A release that did not record origins kept it.
    Earlier,
}

impl Provenance {
    /// What leads back to the same work each time that it is opened. Anything else gives a new work each time.
    pub fn way_back(&self) -> Option<Digest> {
        match self {
            Self::Link(contents) | Self::Page(contents) => Some(*contents),
            Self::Lesson(name) => Some(Digest::of_parts(&["lesson", name])),
            Self::Answer(task) => Some(Digest::of_parts(&["answer", &task.0.to_string()])),
            Self::BuiltIn(_) | Self::File(_) | Self::Earlier => None,
        }
    }
}

impl fmt::Display for Provenance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BuiltIn(name) => write!(f, "from the built-in {name}"),
            Self::Lesson(name) => write!(f, "from the lesson {name}"),
            Self::Link(_) => write!(f, "from a link"),
            Self::Page(_) => write!(f, "from a saved page"),
            Self::File(name) => write!(f, "from the file {name}"),
            Self::Answer(_) => write!(f, "an answer to a task here"),
            Self::Earlier => write!(f, "from an earlier release"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Work {
    pub id: WorkId,
    /// A label, which other works may have too.
    pub name: String,
    pub origin: Provenance,
    /// The constants that its origin set or declared. "Changed", *reset* and a slider's range are measured from these.
    pub first_values: Settings,
    pub begun: Timestamp,
    pub changed: Option<Timestamp>,
    /// The level.
    pub text: String,
    /// One empty line in the level's encoding, which records that encoding.
    #[serde(with = "hex")]
    pub empty_line: Vec<u8>,
    /// The texts that led to this one, latest last. They tell another tab which of its own edits this one has.
    pub lineage: Vec<Digest>,
    /// Its bases, sprites, saves and rival, each by its path from the level's folder.
    pub files: BTreeMap<String, Digest>,
    /// On the desktop: the user's own file, and the text that it had when it was last read or written.
    pub home: Option<(PathBuf, String)>,
}

impl Work {
    /// A work that has not been changed, and has no files yet.
    pub fn new(id: WorkId, origin: Provenance, document: &Document, now: Timestamp) -> Self {
        Self {
            id,
            name: document.name(),
            origin,
            first_values: Settings::default(),
            begun: now,
            changed: None,
            text: document.text().to_owned(),
            empty_line: document.with_text("\n").bytes(),
            lineage: Vec::new(),
            files: BTreeMap::new(),
            home: None,
        }
    }

    pub fn document(&self) -> Document {
        let origin = self.home.as_ref().map_or(Origin::Text(self.name.clone()), |(path, _)| Origin::File(path.clone()));
        match Document::of_file(Path::new(""), &self.empty_line) {
            Ok(empty) => empty.with_origin(origin).with_text(&self.text),
            Err(_) => Document::new(origin, &self.text),
        }
    }

    /// The user's file, if that holds all of the level.
    pub fn saved_file(&self) -> Option<&Path> {
        self.home.as_ref().filter(|(_, saved)| *saved == self.text).map(|(path, _)| &**path)
    }

    pub fn last_touched(&self) -> Timestamp {
        self.changed.unwrap_or(self.begun)
    }
}

/// The constants that a scenario sets or declares itself. All others have the program's own defaults.
pub(crate) fn first_values_of(scenario: &Scenario) -> Settings {
    let is_its_own = |key: &String, section: &str| {
        scenario.plan.settings.0.contains_key(key) || scenario.plan.machines.contains_key(section)
    };
    let own = scenario.catalogue.constants.iter().filter(|it| is_its_own(&it.key, it.section_and_name().0));
    Settings(own.map(|constant| (constant.key.clone(), scenario.value(&constant.key))).collect())
}
