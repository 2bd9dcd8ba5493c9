//! On the desktop: writing the level to the user's own file.

use std::path::{Component, Path};
use std::rc::Rc;

use crate::error::{Error, Result};
use crate::files::Files;
use crate::limits;
use crate::scenario::Scenario;
use crate::workbench::session::Session;
use crate::workbench::session::typing::TakesTyping;
use crate::workbench::works::{Work, needs_of};

impl Session {
    pub(super) fn save_as(&mut self, path: &Path, disk: &Rc<dyn Files>) -> Result<()> {
        self.accept_the_drafts();
        self.take_in_outside_edit(path, disk)?;
        self.write(self.scenario().with_overrides_written()?, path, disk)?;
        let has_drafts = !self.work.drafts.all().is_empty();
        let rest = if has_drafts { ", without what is unfinished. That is kept for you here" } else { "" };
        self.notices.dismiss();
        self.notices.say(format!("Saved {}{rest}", path.display()));
        Ok(())
    }

    /// Writes the level to its file without being asked. A level that has no file is given one. A page has no files.
    pub(super) fn save_by_itself(&mut self) -> Result<()> {
        let Some(disk) = self.host.disk() else { return Ok(()) };
        let path = self.work.file().map(Path::to_owned).unwrap_or_else(|| {
            let path = disk.free_name(&format!("my-{}", self.plain_name().trim_start_matches("my-")), "toml");
            self.notices.say(format!("Your changes are being written to {}", path.display()));
            path
        });
        self.take_in_outside_edit(&path, &disk)?;
        self.write(self.scenario().clone(), &path, &disk)
    }

    /// Merges any change from outside before `path` is written over, as the watcher may not have noticed it yet.
    fn take_in_outside_edit(&mut self, path: &Path, disk: &Rc<dyn Files>) -> Result<()> {
        self.take_in_other_tabs()?;
        let is_own = self.work.file().is_some_and(|own| disk.resolve(own) == disk.resolve(path));
        if !is_own || self.is_the_file_as_saved() {
            return Ok(());
        }
        let unsaved =
            |error: Error| error.adding_to_cause(". Your changes are kept, but can't be saved over that".to_owned());
        self.reload().map_err(unsaved)
    }

    fn write(&mut self, scenario: Scenario, path: &Path, disk: &Rc<dyn Files>) -> Result<()> {
        let saved = self.as_a_file_at(&scenario, path, &**disk)?;
        disk.write(path, &saved.document.bytes())?;
        self.work.settle_in(&saved, disk);
        self.change_the_run(|run| run.take_up(saved, None))?;

        // Another work that was only this same file would now be listed twice.
        let home = disk.resolve(path);
        let is_a_twin = |other: &Work| {
            other.id != self.work.id()
                && other.saved_file() == Some(&home)
                && self.library.drafts_of(other.id).is_empty()
        };
        self.library.latest(is_a_twin).map_or(Ok(()), |twin| self.library.erase(twin.id))
    }

    /// A scenario as a file at `path`, with all that it needs either on the disk or within it.
    pub(super) fn as_a_file_at(&self, scenario: &Scenario, path: &Path, disk: &dyn Files) -> Result<Scenario> {
        let needs = needs_of(scenario);
        if needs.iter().any(|need| disk.resolve(need) == disk.resolve(path)) {
            return Err(Error::input("this level is built on that file", "choose another name").at(path.display()));
        }
        let mut has_all_it_needs = true;
        for need in needs.iter().filter(|need| self.work.files.holds(need)) {
            let ours = self.work.files.read(need, limits::SAVE_BYTES)?;
            if disk.is_taken(need) {
                has_all_it_needs &= disk.read(need, limits::SAVE_BYTES).is_ok_and(|theirs| theirs == ours);
            } else if is_within(need, scenario.document.folder()) {
                disk.make_folder(need.parent().unwrap_or(Path::new("")))?;
                disk.write(need, &ours)?;
            } else {
                has_all_it_needs = false;
            }
        }
        let whole = if has_all_it_needs { scenario } else { &scenario.standing_alone(&*self.work.files)? };
        whole.moved_to(path, disk)
    }
}

/// A level may name any path, and nothing is written outside its own folder on its say-so.
fn is_within(path: &Path, folder: &Path) -> bool {
    path.strip_prefix(folder).is_ok_and(|rest| rest.components().all(|part| matches!(part, Component::Normal(_))))
}
