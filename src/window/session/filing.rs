//! The level and its file: opening, saving, reloading, and editing a machine in it.

use std::path::{Path, PathBuf};

use super::Session;
use super::watcher::Watcher;
use crate::constants::Applies;
use crate::error::{Error, Result};
use crate::files::{self, free_name};
use crate::language::Edit;
use crate::scenario::{Level, Scenario, copy_lesson};
use crate::window::clock::Clock;
use crate::world::{Action, ActionKind, Plan};

impl Session {
    pub fn has_unsaved_work(&self) -> bool {
        !self.level().scenario.is_like(&self.scenario)
    }

    /// A built-in scenario, a file or a save.
    pub fn open(&mut self, name: &Path) {
        let opened = self.undoably("the change of scenario", |session| {
            let (scenario, saved) = Scenario::open_any(name, &session.scenario.catalogue)?;
            let (level, world) = match saved {
                Some(world) => (Level::resumed(scenario, &world), world),
                None => scenario.build(session.world().seed()).map(|world| (Level::new(scenario, &world), world))?,
            };
            session.keep_unsaved_work()?;
            (session.watcher, session.scenario) = (Watcher::of(&level.scenario.files), level.scenario.clone());
            (session.overrides, session.last_run, session.clock) = (Default::default(), None, Clock::new());
            session.breakpoints.retain(|it| world.species_taking_part().any(|(_, species)| species.name == it.species));
            session.begin(level, world);
            session.fresh_starts += 1;
            session.shelf.remember(name);
            Ok(())
        });
        self.conclude(opened);
    }

    pub fn open_lesson(&mut self, number: usize) {
        match copy_lesson(number) {
            Ok((path, _)) => self.open(&path),
            failed => self.conclude(failed),
        }
    }

    /// The file that Save writes, if the user has chosen one.
    pub fn file(&self) -> Option<&Path> {
        self.scenario.own_file().filter(|path| !self.shelf.holds(path))
    }

    pub fn save_as(&mut self, path: &Path) {
        let saved = self.write_level(path).and_then(|()| Scenario::open(path, &self.scenario.catalogue)).map(|new| {
            self.undo.rename(&self.scenario, &new);
            (self.watcher, self.scenario) = (Watcher::of(&new.files), new);
            self.shelf.remember(path);
            self.say(format!("Saved {}", path.display()));
        });
        self.conclude(saved);
    }

    /// Writes a copy under a new name in the working folder.
    pub fn export(&mut self) {
        let path = self.new_file("toml");
        self.report(self.write_level(&path).map(|()| path));
    }

    fn write_level(&self, path: &Path) -> Result<()> {
        if self.scenario.files.iter().skip(1).any(|input| files::are_the_same(input, path)) {
            return Err(Error::input("this level is built on that file", "choose another name").at(path.display()));
        }
        let text = self.level().scenario.in_the_file_of(&self.scenario).text_for(path)?;
        files::write_atomically(path, |file| file.write_all(text.as_bytes()))
    }

    /// Puts it among the recent files. Returns where it is.
    pub fn keep_unsaved_work(&mut self) -> Result<Option<PathBuf>> {
        let Some(path) = self.has_unsaved_work().then(|| self.shelf.place_for(&self.plain_name())).flatten() else {
            return Ok(None);
        };
        self.write_level(&path)?;
        self.shelf.remember(&path);
        Ok(Some(path))
    }

    pub(super) fn greet(&mut self) {
        if self.shelf.recent().first().is_some_and(|path| self.shelf.holds(path)) && self.shelf.is_news() {
            self.say("What you left unsaved last time is in the File menu.".to_owned());
        }
        if let Some(path) = self.scenario.own_file() {
            self.shelf.remember(path);
        }
    }

    pub(super) fn reload(&mut self) {
        let Some(path) = self.scenario.own_file().map(Path::to_owned) else { return };
        self.end_step();
        let reloaded =
            self.undoably("the reload", |session| session.take_up(Scenario::open(&path, &session.scenario.catalogue)?));
        if let Ok(has_restarted) = reloaded {
            self.say(format!("Reloaded {}{}", path.display(), if has_restarted { ", and restarted" } else { "" }));
        }
        self.conclude(reloaded);
    }

    /// Constants and machines change in the running world. Anything else starts it again, on the same seed. Returns
    /// whether it did that.
    fn take_up(&mut self, mut new: Scenario) -> Result<bool> {
        self.overrides.forget_unknown(&new.catalogue, &mut Default::default());
        self.overrides.0.iter().try_for_each(|(key, value)| new.set_value(key, value))?;
        let (old, level) = (self.level().scenario.clone(), self.level().rebased(&self.scenario, &new));
        let layout = |scenario: &Scenario| Plan { machines: Default::default(), ..scenario.plan.layout() };
        let is_early = |key: &str| new.catalogue.constant(key).is_ok_and(|it| it.applies == Applies::AtRestart);
        let must_restart = layout(&level.scenario) != layout(&old)
            || !new.catalogue.has_the_names_of(self.world().catalogue())
            || old.constants_unlike(&level.scenario).iter().any(|(key, ..)| is_early(key));
        if must_restart {
            self.rebuild(level.scenario, self.world().seed())?;
        } else {
            if new.plan.machines != self.world().plan().machines {
                self.apply(Action(ActionKind::Remodel { species: new.plan.machines.clone() }))?;
            }
            for key in new.catalogue.constants.iter().map(|constant| &constant.key).filter(|key| !is_early(key)) {
                let value = level.scenario.value(key);
                if value != old.value(key) && value != self.world().constant(key) {
                    self.apply(Action(ActionKind::Set { key: key.clone(), value }))?;
                }
            }
            // In the past, a change to the run has dropped the future, and the level with it.
            let level = self.level().rebased(&self.scenario, &new);
            let last = self.levels.len() - 1;
            self.levels[last].1 = level.into();
        }
        (self.watcher, self.scenario) = (Watcher::of(&new.files), new);
        Ok(must_restart)
    }

    /// The file that edits to machines are written to. A built-in scenario is copied to a new one.
    fn file_to_edit(&self) -> PathBuf {
        self.file().map_or_else(|| free_name(&format!("my-{}", self.plain_name()), "toml"), Path::to_owned)
    }

    /// Finds out whether an edit would be accepted.
    pub fn try_edit(&self, species: &str, edit: &Edit) -> Result<()> {
        self.scenario.with_edit(&self.file_to_edit(), species, edit).map(drop)
    }

    /// Changes a machine, in its file and in the running world.
    pub fn edit(&mut self, species: &str, edit: &Edit) -> Result<()> {
        let path = self.file_to_edit();
        let ((text, new), before) = (self.scenario.with_edit(&path, species, edit)?, std::fs::read(&path).ok());
        self.end_step();
        self.undoably("the change to the machine", |session| {
            files::write_atomically(&path, |file| file.write_all(text.as_bytes()))?;
            session.take_up(new)
        })?;
        match before {
            Some(before) => self.undo.note_rewrite(path, text.into_bytes(), before),
            None => {
                self.say(format!("Your changes are being written to {}", path.display()));
                self.shelf.remember(&path);
            }
        }
        Ok(())
    }
}
