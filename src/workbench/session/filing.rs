//! The level and its file: opening it, saving it, and following changes that are made to it from outside.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::Session;
use super::draft::Draft;
use super::watcher::Watcher;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::limits;
use crate::scenario::{Level, Scenario, copy_lesson};
use crate::workbench::clock::Clock;
use crate::world::World;

/// All that is known of the open level's file. Undo leaves it alone, unless it goes back to another level.
#[derive(Clone)]
pub(super) struct Filing {
    /// The scenario as its file has it, or as it was opened if it has no file.
    pub saved: Scenario,
    /// Whether that file is the user's own, and not a copy of unsaved work.
    is_own: bool,
    pub watcher: Watcher,
    /// A number that changes whenever a level is opened, so that undo can tell when it goes back to another.
    pub opening_number: u32,
    /// How often the file has been changed from outside.
    pub outside_edits: u32,
    /// Where on the shelf the level's unsaved work is kept.
    pub kept_at: Option<PathBuf>,
    /// The document that was last kept there, or that needed no keeping.
    pub kept: Arc<Document>,
    pub draft: Option<Draft>,
    /// Where a draft was last kept.
    pub draft_kept_at: Option<PathBuf>,
}

impl Filing {
    pub fn of(saved: &Scenario, opening_number: u32, shelf: &super::Shelf) -> Self {
        Self {
            saved: saved.clone(),
            is_own: saved.own_file().is_some_and(|path| !shelf.holds(path)),
            watcher: Watcher::of(saved, &*shelf.files),
            opening_number,
            outside_edits: 0,
            kept_at: None,
            draft: None,
            draft_kept_at: None,
            kept: saved.document.clone(),
        }
    }
}

impl Session {
    /// The scenario as its file has it.
    pub fn saved(&self) -> &Scenario {
        &self.filing.saved
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.scenario().document.text() != self.saved().document.text()
    }

    /// The file that Save writes, if the user has chosen one.
    pub fn file(&self) -> Option<&Path> {
        self.saved().own_file().filter(|_| self.filing.is_own)
    }

    /// Opens a built-in scenario, a scenario file or a save, on the present seed.
    pub fn open(&mut self, name: &Path) {
        self.open_on_seed(name, self.world().seed());
    }

    pub fn open_on_seed(&mut self, name: &Path, seed: u64) {
        let opened = Scenario::open_any(&*self.files, name, &self.scenario().catalogue).and_then(|found| match found {
            (_, Some(save)) => self.change_level(Level::of_save(&save, &*self.files)?, save.world),
            (scenario, None) => self.change_scenario(scenario, seed),
        });
        if opened.is_ok() {
            self.shelf.remember(name);
        }
        self.show_any_error(opened);
    }

    pub fn change_scenario(&mut self, scenario: Scenario, seed: u64) -> Result<()> {
        let world = scenario.build(seed)?;
        self.change_level(Level::new(scenario, &world), world)
    }

    fn change_level(&mut self, level: Level, world: World) -> Result<()> {
        self.keep_everything()?;
        self.undoably("the change of scenario", |session| {
            session.fresh_starts += 1;
            session.filing = Filing::of(&level.scenario, session.fresh_starts, &session.shelf);
            session.last_run = None;
            session.jobs = Default::default();
            session.clock = Clock::new();
            session.breakpoints.retain(|it| world.species_taking_part().any(|(_, species)| species.name == it.species));
            session.begin(level, world);
            session.find_the_draft();
            Ok(())
        })
    }

    pub fn open_lesson(&mut self, lesson: &Path, seed: u64) {
        match copy_lesson(lesson, &*self.files, &self.scenario().catalogue) {
            Ok((path, _)) => self.open_on_seed(&path, seed),
            failed => self.show_any_error(failed),
        }
    }

    pub fn save_as(&mut self, path: &Path) {
        self.try_the_draft(Duration::MAX);
        let saved =
            self.take_in_outside_edit(path).and_then(|()| self.write(self.scenario().with_overrides_written()?, path));
        if saved.is_ok() {
            self.say(format!("Saved {}", path.display()));
        }
        self.show_any_error(saved);
    }

    /// Writes the level to its file without being asked. A level that has no file is given one.
    pub(super) fn save_by_itself(&mut self) -> Result<()> {
        let Some(path) = self.file().map(Path::to_owned) else {
            let path = self.files.free_name(&format!("my-{}", self.plain_name().trim_start_matches("my-")), "toml");
            let how = if self.is_in_a_page() { "kept in this browser, as" } else { "being written to" };
            self.say(format!("Your changes are {how} {}", path.display()));
            return self.write(self.scenario().clone(), &path);
        };
        self.take_in_outside_edit(&path)?;
        self.write(self.scenario().clone(), &path)
    }

    /// Merges any change from outside before `path` is written over, as the watcher may not have noticed it yet.
    fn take_in_outside_edit(&mut self, path: &Path) -> Result<()> {
        let is_own = self.file().is_some_and(|own| self.files.resolve(own) == self.files.resolve(path));
        if !is_own || self.is_file_as_saved() {
            return Ok(());
        }
        let unsaved =
            |error: Error| error.adding_to_cause(". Your changes are kept, but can't be saved over that".to_owned());
        self.reload().map_err(unsaved)
    }

    /// Whether the file still holds what was last saved or loaded. A deleted file counts as unchanged, as it has
    /// nothing to lose.
    pub(super) fn is_file_as_saved(&self) -> bool {
        let Some(path) = self.file().filter(|path| self.files.is_taken(path)) else { return true };
        let now = self.files.read(path, limits::SCENARIO_BYTES).and_then(|bytes| Document::of_file(path, &bytes));
        now.is_ok_and(|now| now.text() == self.saved().document.text())
    }

    fn write(&mut self, scenario: Scenario, path: &Path) -> Result<()> {
        let scenario = self.write_copy(&scenario, path)?;
        self.shelf.remember(path);
        self.filing.is_own = true;
        self.filing.watcher = Watcher::of(&scenario, &*self.files);
        self.filing.saved = scenario.clone();
        self.take_up(scenario, None)?;
        self.keep_unsaved_work().map(drop)
    }

    /// Writes a scenario to a path, and returns the scenario that the new file gives.
    pub(super) fn write_copy(&self, scenario: &Scenario, path: &Path) -> Result<Scenario> {
        let mut inputs = scenario.files().into_iter().filter(|input| Some(&**input) != scenario.own_file());
        if inputs.any(|input| self.files.resolve(&input) == self.files.resolve(path)) {
            return Err(Error::input("this level is built on that file", "choose another name").at(path.display()));
        }
        // If the base or a sprite can no longer be read, the copy includes what it needs of them.
        let alone = |_| scenario.standing_alone(&*self.files)?.moved_to(path, &*self.files);
        let copy = scenario.moved_to(path, &*self.files).or_else(alone)?;
        self.files.write(path, &copy.document.bytes())?;
        Ok(copy)
    }

    /// Gives the user a copy under a new name.
    pub fn export(&mut self) {
        let copy = match self.is_in_a_page() {
            true => self.as_one_file(),
            false => self
                .scenario()
                .with_overrides_written()
                .and_then(|it| it.moved_to(&self.new_file("toml"), &*self.files)),
        };
        self.hand_over("toml", copy.map(|copy| copy.document.bytes()));
    }

    /// The level as one document, which opens anywhere.
    pub fn as_one_file(&mut self) -> Result<Scenario> {
        self.try_the_draft(Duration::MAX);
        let scenario = self.scenario();
        let alone = scenario.standing_alone(&*self.files)?;
        let only = scenario.lesson.as_ref().and_then(|lesson| lesson.change_only.as_deref());
        if !scenario.is_an_answer
            && only.is_some_and(|species| alone.change_beyond(species) != scenario.change_beyond(species))
        {
            let cause = "`change_only` compares this lesson with its base, which is a file of its own";
            return Err(Error::input(cause, "hand out both files, or give the lesson a built-in base"));
        }
        Ok(alone)
    }

    /// Reads the file again, and applies the unsaved changes on top of it.
    pub(super) fn reload(&mut self) -> Result<()> {
        let Some(path) = self.saved().own_file().map(Path::to_owned) else { return Ok(()) };
        let theirs = Scenario::open_in(&*self.files, &path, &self.scenario().catalogue)?;
        let merged = theirs.with_changes(&self.saved().document, self.scenario(), &*self.files);
        let mut message = format!("Reloaded {}", path.display());
        if merged.is_err() {
            self.keep_unsaved_work()?;
            self.filing.kept_at = None;
            message += ". Your unsaved changes no longer fit it, and are kept in the File menu";
        }
        let merged = merged.unwrap_or_else(|_| theirs.clone().with_overrides_of(self.scenario()));
        self.end_undo_step();
        if self.undoably("the reload", |session| session.take_up(merged, None))? {
            message += ", and restarted";
        }
        self.end_undo_step();
        self.filing.watcher = Watcher::of(&theirs, &*self.files);
        self.filing.saved = theirs.with_overrides_of(self.scenario());
        self.filing.outside_edits += 1;
        self.say(message);
        Ok(())
    }
}
