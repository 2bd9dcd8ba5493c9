//! From the arguments to a world: the scenario or save, the `--set` values and the seed.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::arguments::{Choice, WorldArguments};
use super::shell;
use crate::catalogue::Catalogue;
use crate::constants::{ConstantValue, Settings};
use crate::document::Document;
use crate::error::{Error, Result};
use crate::files::{Behind, Bundle, Disk, Files};
use crate::save::{self, Save, SavedLevel};
use crate::scenario::{Level, Scenario, new_seed};
use crate::teaching::{Pile, played_by};
use crate::text::shortened;
use crate::world::{Action, ActionKind, World};

pub(super) struct Start {
    pub world: World,
    /// What a restart builds.
    pub scenario: Scenario,
    /// The save that it goes on from, if any.
    pub save: Option<PathBuf>,
    /// That save's level, if it has one.
    pub level: Option<SavedLevel>,
}

impl Start {
    pub fn into_level(self) -> Result<(Level, World)> {
        if self.save.is_none() {
            return Ok((Level::new(self.scenario, &self.world), self.world));
        }
        let save = Save { world: self.world, level: self.level };
        let mut level = Level::of_save(&save, &Disk)?;
        level.scenario = level.scenario.with_overrides_of(&self.scenario);
        Ok((level, save.world))
    }

    /// Every file that was read.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.scenario.files().into_iter().chain(self.save.clone()).collect()
    }
}

pub(super) fn open(arguments: &WorldArguments, catalogue: &Catalogue) -> Result<Start> {
    let (scenario, saved) = read(&arguments.choice, catalogue)?;
    let save = arguments.choice.scenario.clone().filter(|_| saved.is_some());
    let level = saved.as_ref().and_then(|save| save.level.clone());
    let mut world = match saved {
        Some(_) if arguments.seed.is_some() => {
            return Err(Error::input("a save has its own seed", "leave this out").at("--seed"));
        }
        Some(Save { mut world, .. }) => {
            for (key, value) in scenario.overrides.0.clone() {
                world.apply(&Action(ActionKind::Set { key, value })).map_err(|error| error.at("--set"))?;
            }
            world
        }
        None => scenario.build(arguments.seed.map_or_else(new_seed, Ok)?)?,
    };
    world.set_threads(arguments.threads.map_or(0, usize::from));
    Ok(Start { world, scenario, save, level })
}

/// The scenario alone. For a save, that is the scenario that it holds.
pub(super) fn scenario(choice: &Choice, catalogue: &Catalogue) -> Result<Scenario> {
    Ok(read(choice, catalogue)?.0)
}

/// As [`scenario`], but a save is refused, because it has only one seed.
pub(super) fn for_many_seeds(choice: &Choice, catalogue: &Catalogue) -> Result<Scenario> {
    if let Some(path) = choice.scenario.as_deref().filter(|path| save::is_a_save(path)) {
        let command = shell::command(["constants".to_owned(), shell::path(path)]);
        let fix = format!("turn it into a scenario: {command} > mine.toml");
        return Err(
            Error::input("a save is one run, with one seed, so it can't be swept or checked", fix).at(path.display())
        );
    }
    scenario(choice, catalogue)
}

fn read(choice: &Choice, catalogue: &Catalogue) -> Result<(Scenario, Option<Save>)> {
    let name = choice.scenario.as_deref().unwrap_or(Path::new(catalogue.opens));
    if crate::tapes::is_a_tape(name) {
        let fix = "open it with `antnest TAPE`, or give it to `check`, `explain` or `extract`";
        return Err(Error::input("this is a tape of another game, which can't be run", fix).at(name.display()));
    }
    let (mut scenario, saved) = match choice.entry.is_some() || choice.against.is_some() || choice.second {
        true => (game(name, choice, catalogue)?, None),
        false => Scenario::open_any(&Disk, name, catalogue)?,
    };
    let overrides = overrides(choice, &scenario.catalogue)?;
    for (key, value) in &overrides.0 {
        scenario.set_value(key, value)?;
    }
    Ok((scenario, saved))
}

/// A contest, with the sides that `--entry`, `--against` and `--second` choose.
fn game(name: &Path, choice: &Choice, catalogue: &Catalogue) -> Result<Scenario> {
    if save::is_a_save(name) {
        return Err(Error::input("a save has its own two sides", "leave out `--entry`, `--against` and `--second`"));
    }
    let open = if choice.against.is_some() { Scenario::open_with_any_rival } else { Scenario::open_in };
    let mut level = open(&Disk, name, catalogue)?;
    level.need_a_contest()?;
    let handed_in = |path: &Path| Pile::find(path).filter(|_| path.to_str().and_then(Document::of_a_rung).is_none());
    let entry = |path: &Path| handed_in(path).unwrap_or_else(|| Document::of_an_entry(path, Path::new(""), &Disk));
    if let Some(path) = &choice.entry {
        level = played_by(&level, &level.entry(entry(path)?)?, &Disk)?;
    }
    match &choice.against {
        // A level can name only a .toml file as its rival, so any other is given such a name, and then taken in.
        Some(path) if handed_in(path).is_some() && !(path.is_file() && path.extension() == Some("toml".as_ref())) => {
            let (files, rival) = (Bundle::new(Path::new(""), Behind::Fallback(Rc::new(Disk))), entry(path)?);
            let stand_in = files.free_name(&rival.name(), "toml");
            files.write(&stand_in, &rival.bytes())?;
            level.against(Some(&stand_in), choice.second, &files)?.standing_alone(&files)
        }
        rival => level.against(rival.as_deref(), choice.second, &Disk),
    }
}

fn overrides(choice: &Choice, catalogue: &Catalogue) -> Result<Settings> {
    let checked = |setting: &String| {
        let (key, value) = key_and_value(setting, catalogue)?;
        Ok((key.to_owned(), catalogue.check(key, &ConstantValue::parse(value))?))
    };
    choice.set.iter().map(checked).collect::<Result<_>>().map(Settings).map_err(|error| error.at("--set"))
}

/// Splits `KEY=VALUE`.
pub(super) fn key_and_value<'a>(setting: &'a str, catalogue: &Catalogue) -> Result<(&'a str, &'a str)> {
    let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
    let constant = catalogue.constant(key.trim())?;
    if value.trim().is_empty() {
        let example = format!("{}={}", constant.key, constant.default.bare().replace(' ', ""));
        let fix = format!("write KEY=VALUE with no spaces, such as {}", shell::quoted(&example));
        return Err(Error::input("it has no value", fix).about(shortened(key)));
    }
    Ok((key.trim(), value))
}
