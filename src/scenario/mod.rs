//! Scenarios: worlds described in TOML, each holding only what it changes from its base.

mod file;
mod lesson;
mod level;
mod lists;
mod machines;
mod read;
mod save_level;
mod source;
mod write;
mod write_back;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rand::TryRng;

pub(crate) use self::file::{make_whole, to_toml};
pub(crate) use self::lesson::{LESSONS, Lesson, copy_lesson, lesson_title};
pub(crate) use self::level::{Fixture, Level};
use self::source::{Source, Spot};
use crate::constants::Value;
use crate::error::{Error, Result};
use crate::species::Catalogue;
use crate::testing::FileTest;
use crate::world::{Plan, World};
use crate::{files, limits, save};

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
    pub(crate) plan: Plan,
    pub(crate) catalogue: Arc<Catalogue>,
    /// The nearest built-in scenario in its chain of bases.
    root: &'static str,
    /// The files that it was read from, its own first.
    pub(crate) files: Vec<PathBuf>,
    /// Where each constant and list was last written, for errors that are only found later.
    spots: BTreeMap<String, Spot>,
    /// The texts that hold its machines, its own last.
    machine_sources: Vec<Arc<Source>>,
    /// Its own file's, and not its base's.
    pub(crate) tests: Vec<FileTest>,
    pub(crate) lesson: Option<Arc<Lesson>>,
    base: Option<Arc<Self>>,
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
        Self::from_source(Source::find(name_or_path.as_ref(), Path::new(""), catalogue)?, catalogue)
    }

    /// A scenario from the text of a file.
    pub fn from_toml(text: &str, catalogue: &Catalogue) -> Result<Self> {
        Self::from_source(Source::of_text(text)?, catalogue)
    }

    /// A built-in scenario, a file or a save. A save comes with its world.
    pub(crate) fn open_any(name: &Path, catalogue: &Catalogue) -> Result<(Self, Option<World>)> {
        if !name.exists() || catalogue.scenario_names().any(|known| name.as_os_str() == known) {
            return Ok((Self::open(name, catalogue)?, None));
        }
        let limit = |start: &[u8]| {
            if save::looks_like_a_save(name, start) { limits::SAVE_BYTES } else { limits::SCENARIO_BYTES }
        };
        let bytes = files::read_by_start(name, limit)?;
        if !save::looks_like_a_save(name, &bytes) {
            return Ok((Self::from_bytes(name, &bytes, catalogue)?, None));
        }
        let world = World::from_bytes(name, &bytes, catalogue)?;
        Ok((Self::of(&world), Some(world)))
    }

    /// A scenario from a file that has been read already.
    pub(crate) fn from_bytes(path: &Path, bytes: &[u8], catalogue: &Catalogue) -> Result<Self> {
        Self::from_source(Source::of_file(path, bytes)?, catalogue)
    }

    fn from_source(source: Source, catalogue: &Catalogue) -> Result<Self> {
        catalogue.validate()?;
        read::read(source, Arc::new(catalogue.clone()).program(), &mut Vec::new())
    }

    /// What a running world was built from, with its constants as they were then.
    pub(crate) fn of(world: &World) -> Self {
        Self { plan: (*world.plan()).clone(), ..Self::blank(world.catalogue().clone()) }
    }

    /// The file that it was opened from, if it is not built in or from a save.
    pub(crate) fn own_file(&self) -> Option<&Path> {
        self.files.first().map(PathBuf::as_path)
    }

    fn blank(catalogue: Arc<Catalogue>) -> Self {
        Self {
            plan: Plan::default(),
            catalogue,
            root: "empty",
            files: Vec::new(),
            spots: BTreeMap::new(),
            machine_sources: Vec::new(),
            tests: Vec::new(),
            lesson: None,
            base: None,
        }
    }

    /// Changes a constant, as `--set` does. The value is written as in TOML: `5`, `"[160, 210]"` or `"nearest"`.
    pub fn set(&mut self, key: &str, value: impl Display) -> Result<&mut Self> {
        self.set_value(key, &Value::parse(&value.to_string()))?;
        Ok(self)
    }

    pub(crate) fn set_value(&mut self, key: &str, value: &Value) -> Result<()> {
        let value = self.catalogue.check(key, value)?;
        if let Some((species, "count" | "per_second")) = key.split_once('.')
            && value.number() > 0.0
            && !self.plan.reported.iter().any(|known| known == species)
        {
            self.plan.reported.push(species.to_owned());
        }
        self.plan.settings.0.insert(key.to_owned(), value);
        self.spots.remove(key);
        Ok(())
    }

    /// The world at its start. It is refused if it would be past a limit of size.
    pub fn build(&self, seed: u64) -> Result<World> {
        World::new(&self.plan, self.catalogue.clone(), seed).map_err(|error| self.located(error))
    }

    /// Finds out, without building it, whether the world would be refused.
    pub(crate) fn check(&self) -> Result<()> {
        self.plan.check_size(&self.catalogue).map(drop).map_err(|error| self.located(error))
    }

    /// Adds the line of a file that set one of the keys which an error blames.
    fn located(&self, error: Error) -> Error {
        let spots = || error.key().unwrap_or_default().split(' ').filter_map(|key| self.spots.get(key));
        match spots().rfind(|spot| spot.is_in_a_file()).cloned() {
            Some(spot) => spot.blame(error),
            None => error,
        }
    }
}

/// A fresh seed, short enough to type, and to survive any JSON or TOML reader.
pub(crate) fn new_seed() -> Result<u64> {
    let random = rand::rngs::SysRng.try_next_u64();
    random
        .map(|number| number % 1_000_000_000)
        .map_err(|error| Error::failure(format!("no seed could be picked: {error}"), "give `--seed`"))
}
