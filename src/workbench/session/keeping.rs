//! Keeping what has not been saved, so that no crash or kill loses it.

use std::path::PathBuf;
use std::time::Duration;

use super::Session;
use crate::error::Result;

/// How often unsaved work is kept, which is the most that a kill or a crash can cost.
const KEEPING: Duration = Duration::from_secs(1);

impl Session {
    /// Reloads a file that has changed, and keeps unsaved work. A page keeps each edit as soon as the mouse is
    /// released.
    pub(super) fn look_after_files(&mut self, now: Duration) {
        if self.filing.watcher.has_news(&*self.files, now) {
            let reloaded = self.reload();
            self.show_any_error(reloaded);
        }
        if now >= self.next_keeping || (self.is_in_a_page() && !self.undo.is_open) {
            self.next_keeping = now + KEEPING;
            if let Err(error) = self.keep_everything() {
                self.problem = Some(format!("Your unsaved work can't be kept.\n{error}"));
            }
        }
    }

    /// Keeps the unsaved level and any draft of its text. Returns where the level was kept, if it was.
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
            if let Some(path) = self.filing.kept_at.take() {
                self.files.remove(&path);
            }
        } else if self.filing.kept_at.is_none() || self.filing.kept != document {
            let path = match &self.filing.kept_at {
                Some(path) => Some(path.clone()),
                None => self.shelf.place_for(&self.plain_name())?,
            };
            if let Some(path) = &path {
                self.write_copy(self.scenario(), path)?;
                self.shelf.remember(path);
            }
            self.filing.kept_at = path;
        }
        self.filing.kept = document;
        Ok(self.filing.kept_at.clone())
    }

    /// At the start, tells the user of work that was left from last time, and notes the open file as recent.
    pub(super) fn greet(&mut self) {
        if self.shelf.has_news() {
            self.say("What you left unsaved last time is in the File menu.".to_owned());
        }
        self.find_the_draft();
        if let Some(path) = self.saved().own_file() {
            self.shelf.remember(path);
        }
    }
}
