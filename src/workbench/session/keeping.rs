//! Keeping what has not been saved, so that no crash or kill loses it.

use std::path::PathBuf;
use std::time::Duration;

use super::Session;
use crate::error::Result;

/// How often unsaved work is kept, which is the most that a kill or a crash can cost.
const KEEPING: Duration = Duration::from_secs(1);

impl Session {
    /// A page stores each edit as soon as the mouse lets go of it.
    pub(super) fn look_after_files(&mut self, now: Duration) {
        if self.filing.watcher.has_news(&*self.files, now) {
            let reloaded = self.reload();
            self.conclude(reloaded);
        }
        if now >= self.next_keeping || (self.is_in_a_page() && !self.undo.is_open) {
            self.next_keeping = now + KEEPING;
            if let Err(error) = self.keep_everything() {
                self.problem = Some(format!("Your unsaved work can't be kept.\n{error}"));
            }
        }
    }

    /// The level, and any text that it has not taken up. Returns where an unsaved level is.
    pub fn keep_everything(&mut self) -> Result<Option<PathBuf>> {
        if self.is_in_a_page() && self.has_unsaved_work() {
            self.save_by_itself()?;
        }
        self.keep_the_draft().and(self.keep_unsaved_work())
    }

    /// Keeps a copy among the recent files for as long as there is work that is not saved. Returns where it is.
    pub(super) fn keep_unsaved_work(&mut self) -> Result<Option<PathBuf>> {
        let document = self.scenario().document.clone();
        if !self.has_unsaved_work() {
            self.filing.kept_at.take().inspect(|path| self.files.remove(path));
        } else if self.filing.kept_at.is_none() || self.filing.kept != document {
            let path = self
                .filing
                .kept_at
                .clone()
                .map_or_else(|| self.shelf.place_for(&self.plain_name()), |it| Ok(Some(it)))?;
            if let Some(path) = &path {
                self.write_copy(self.scenario(), path)?;
                self.shelf.remember(path);
            }
            self.filing.kept_at = path;
        }
        self.filing.kept = document;
        Ok(self.filing.kept_at.clone())
    }

    pub(super) fn greet(&mut self) {
        if self.shelf.has_news() {
            self.say("What you left unsaved last time is in the File menu.".to_owned());
        }
        self.find_the_draft();
        self.saved().own_file().inspect(|path| self.shelf.remember(path));
    }
}
