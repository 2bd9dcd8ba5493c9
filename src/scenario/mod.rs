//! Scenarios: worlds described in TOML, each holding only what it changes from its base.
//!
//! A scenario is worked out from its [`Document`], and is changed only by changing that.

mod body;
mod brains;
mod edit;
mod fixture;
mod lesson;
mod level;
mod lists;
mod machines;
mod read;
mod rename;
mod renumber;
mod rival;
mod sprites;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rand::TryRng;

pub(crate) use self::fixture::Fixture;
pub(crate) use self::lesson::{COPY_OF_THE_TASK, EditingBy, Instruction, LESSONS, Lesson, lesson_title};
pub(crate) use self::level::Level;
use self::read::Reader;
pub(crate) use self::rival::{Entry, LADDER};
use crate::catalogue::{Catalogue, Layers};
use crate::constants::{ConstantValue, Settings};
use crate::document::{Document, Origin, locate};
use crate::error::{Error, PathStep, Result};
use crate::files::{Disk, Files};
use crate::limits;
use crate::save::{self, Save};
use crate::testing::FileTest;
use crate::world::{Plan, World};

/// A world's layout and constants. With a seed, it fixes a run.
///
/// ```
/// use antnest::{Catalogue, Scenario};
///
/// let scenario = Scenario::from_toml("ant.count = 5", &Catalogue::builtin())?;
/// assert_eq!(scenario.build(7)?.summary().population["ant"], 5);
/// # Ok::<(), antnest::Error>(())
/// ```
#[derive(Clone)]
pub struct Scenario {
    pub(crate) document: Arc<Document>,
    base: Option<Arc<Self>>,
    /// The pictures that its own document names, in hex, by those names.
    sprites: BTreeMap<String, String>,
    /// Constants that are set from outside the document, as by `--set`, and win over it.
    pub(crate) overrides: Settings,
    pub(crate) plan: Plan,
    pub(crate) catalogue: Arc<Catalogue>,
    /// The tests in its own document. Those of its base are not inherited.
    pub(crate) tests: Arc<[FileTest]>,
    /// The lesson that its own document sets.
    lesson: Option<Arc<Lesson>>,
    /// Whether it is a learner's work, with the lesson for its base.
    pub(crate) is_an_answer: bool,
    /// Whether its own document has a brain for its base's contest.
    pub(crate) is_an_entry: bool,
    /// The entry that a contest is played against. There is none if a file defines the rival's machine itself.
    rival: Option<Arc<Entry>>,
}

impl Scenario {
    /// One of the scenarios that come with antnest, such as `classic`.
    pub fn builtin(name: &str) -> Result<Self> {
        let catalogue = Catalogue::builtin();
        if !catalogue.scenario_names().any(|known| known == name) {
            return Err(Error::unknown("scenario", name, catalogue.scenario_names()));
        }
        Self::open(name, &catalogue)
    }

    /// A scenario of the catalogue's, by name, or else a file.
    pub fn open(name_or_path: impl AsRef<Path>, catalogue: &Catalogue) -> Result<Self> {
        Self::open_in(&Disk, name_or_path.as_ref(), catalogue)
    }

    /// A scenario from the text of a file.
    pub fn from_toml(text: &str, catalogue: &Catalogue) -> Result<Self> {
        Self::read(&Disk, Document::new(Origin::Text("scenario".to_owned()), text), catalogue)
    }

    pub(crate) fn open_in(files: &dyn Files, name: &Path, catalogue: &Catalogue) -> Result<Self> {
        let reader = Reader::new(files, catalogue)?;
        reader.read(reader.find(name, Path::new(""))?, &mut Vec::new())
    }

    /// A built-in lesson by its number or its name, or else a file.
    pub(crate) fn open_lesson(files: &dyn Files, name: &Path, catalogue: &Catalogue) -> Result<Self> {
        let reader = Reader::new(files, catalogue)?;
        reader.read(reader.find_lesson(name, Path::new(""))?, &mut Vec::new())
    }

    /// Works out a scenario from a document. Its base and its sprites come from `files`.
    pub(crate) fn read(files: &dyn Files, document: Document, catalogue: &Catalogue) -> Result<Self> {
        Reader::new(files, catalogue)?.read(document, &mut Vec::new())
    }

    /// A built-in scenario, a file or a save. A save comes with the scenario that it began from.
    pub(crate) fn open_any(files: &dyn Files, name: &Path, catalogue: &Catalogue) -> Result<(Self, Option<Save>)> {
        if !files.is_taken(name) || catalogue.scenario_names().any(|known| name.as_os_str() == known) {
            return Ok((Self::open_in(files, name, catalogue)?, None));
        }
        let limit = |start: &[u8]| {
            if save::looks_like_a_save(name, start) { limits::SAVE_BYTES } else { limits::SCENARIO_BYTES }
        };
        let bytes = files.read_by_start(name, &limit)?;
        if !save::looks_like_a_save(name, &bytes) {
            return Ok((Self::read(files, Document::of_file(name, &bytes)?, catalogue)?, None));
        }
        let save = Save::from_bytes(name, &bytes, catalogue)?;
        Ok((Self::of(&save.world), Some(save)))
    }

    /// What a running world was built from, with its constants as they were then. Its document is blank until it is
    /// made to [stand alone](Self::standing_alone).
    pub(crate) fn of(world: &World) -> Self {
        let mut scenario = Self::blank(world.catalogue().clone());
        scenario.document = Arc::new(Document::new(Origin::Text(world.plan().name.clone()), ""));
        scenario.plan = world.plan().clone();
        scenario
    }

    fn blank(catalogue: Arc<Catalogue>) -> Self {
        let document = Arc::new(Document::new(Origin::Builtin("empty"), ""));
        Self {
            document,
            base: None,
            sprites: BTreeMap::new(),
            overrides: Settings::default(),
            plan: Plan::default(),
            catalogue,
            tests: Arc::default(),
            lesson: None,
            is_an_answer: false,
            is_an_entry: false,
            rival: None,
        }
    }

    /// Itself, its base, that one's base, and so on.
    pub(crate) fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |scenario| scenario.base.as_deref())
    }

    /// The file that it was opened from, if it is not built in or from a save.
    pub(crate) fn own_file(&self) -> Option<&Path> {
        self.document.file()
    }

    /// Every file that it was read from.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for Self { document, sprites, .. } in self.chain() {
            files.extend(document.file().map(Path::to_owned));
            files.extend(sprites.keys().map(|name| document.folder().join(name)));
        }
        files.extend(self.rival.as_ref().and_then(|rival| rival.document.file()).map(Path::to_owned));
        files
    }

    /// Changes a constant, as `--set` does. The value is written as in TOML: `5`, `"[160, 210]"` or `"nearest"`.
    pub fn set(&mut self, key: &str, value: impl Display) -> Result<&mut Self> {
        self.set_value(key, &ConstantValue::parse(&value.to_string()))?;
        Ok(self)
    }

    pub(crate) fn set_value(&mut self, key: &str, value: &ConstantValue) -> Result<()> {
        self.plan.set(key, value, &self.catalogue)?;
        self.overrides.0.insert(key.to_owned(), self.value(key));
        Ok(())
    }

    pub(crate) fn value(&self, key: &str) -> ConstantValue {
        Layers { catalogue: &self.catalogue, layers: &[&self.plan.settings] }.value(key)
    }

    /// Each constant whose value differs in another: its key, its value here, and its value there.
    pub(crate) fn constants_unlike(&self, other: &Self) -> Vec<(String, ConstantValue, ConstantValue)> {
        let keys =
            std::collections::BTreeSet::from_iter(self.plan.settings.0.keys().chain(other.plan.settings.0.keys()));
        let shared =
            keys.into_iter().filter(|key| self.catalogue.constant(key).and(other.catalogue.constant(key)).is_ok());
        let values = shared.map(|key| (key.clone(), self.value(key), other.value(key)));
        values.filter(|(_, here, there)| here != there).collect()
    }

    /// The world at its start. It is refused if it would be past a limit of size.
    pub fn build(&self, seed: u64) -> Result<World> {
        World::new(&self.plan, self.catalogue.clone(), seed).map_err(|error| self.located(error))
    }

    /// Finds out, without building it, whether the world would be refused.
    pub(crate) fn check(&self) -> Result<()> {
        self.plan.check_size(&self.catalogue).map(drop).map_err(|error| self.located(error))
    }

    /// Points an error of building at the user's own line, unless what it blames was set from outside.
    fn located(&self, error: Error) -> Error {
        let is_overridden = matches!(error.path(), [PathStep::Key(key)] if self.overrides.0.contains_key(key));
        let documents = self.chain().map(|scenario| &*scenario.document);
        locate(error, documents.filter(|document| !is_overridden && !matches!(document.origin, Origin::Builtin(_))))
    }
}

/// A fresh seed, short enough to type, and to survive any JSON or TOML reader.
pub(crate) fn new_seed() -> Result<u64> {
    let random = rand::rngs::SysRng.try_next_u64();
    random
        .map(|number| number % 1_000_000_000)
        .map_err(|error| Error::failure(format!("no seed could be picked: {error}"), "give `--seed`"))
}
