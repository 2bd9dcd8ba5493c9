//! Keeping the open work in step with the store and with the user's file, which others can change too.

use std::time::Duration;

use crate::document::Document;
use crate::error::{Error, Result};
use crate::limits;
use crate::scenario::Scenario;
use crate::workbench::session::Session;
use crate::workbench::session::run::WorldIs;
use crate::workbench::works::Work;

const LOOKING: Duration = Duration::from_millis(200);

impl Session {
    /// A few times a second, takes in what has changed outside, and stores what has not been.
    pub(in crate::workbench::session) fn look_outside(&mut self) {
        if self.host.now() < self.next_look {
            return;
        }
        self.next_look = self.host.now() + LOOKING;
        if self.work.has_just_been_deleted_from(&self.library) {
            self.notices.say(format!(
                "This has been deleted in another {}. An edit here keeps it again.",
                self.name_of_another()
            ));
        }
        let mut taken_in = self.take_in_other_tabs().and_then(|()| self.follow_the_task());
        if let Some((home, disk)) = self.work.home.as_mut().zip(self.host.disk())
            && home.watcher.has_news(&*disk)
        {
            taken_in = taken_in.and(self.reload());
        }
        if let Err(error) = taken_in {
            self.notices.complain(error);
        }
        self.store_or_complain();
    }

    pub(in crate::workbench) fn store(&mut self) -> Result<()> {
        if self.work.needs_storing(self.run.scenario()) {
            self.take_in_other_tabs()?;
            self.work.store(self.run.scenario(), &self.library, self.host.date())?;
            self.refresh_the_tag();
        }
        self.leave_a_bookmark()
    }

    pub(super) fn store_or_complain(&mut self) {
        if let Err(error) = self.store() {
            self.notices.complain(format!("Your work can't be kept, so save it.\n{error}"));
        }
    }

    /// Merges in what another tab or window has stored of this work. If the two don't fit, they go on as two works.
    pub(super) fn take_in_other_tabs(&mut self) -> Result<()> {
        let Some(theirs) = self.work.news_in(&self.library) else { return Ok(()) };
        let ours = self.scenario().document.clone();
        if self.work.take_files_of(&theirs, &self.library) && self.merge_with(&theirs).is_ok() {
            self.work.agree_on(theirs);
            self.work.is_open_elsewhere = true;
            self.refresh_the_tag();
            if ours != self.scenario().document {
                self.notices.say(format!("Took in a change from another {}.", self.name_of_another()));
            }
            return Ok(());
        }
        self.fork_the_work()
    }

    /// Leaves the stored work to another tab or window, and goes on as a work of its own.
    pub(super) fn fork_the_work(&mut self) -> Result<()> {
        let other = self.name_of_another();
        self.notices.say(format!("Another {other} has changed this level in a way that does not fit. File has both."));
        self.work.part_from_the_store()
    }

    fn name_of_another(&self) -> &'static str {
        if self.is_in_a_page() { "tab" } else { "window" }
    }

    fn merge_with(&mut self, theirs: &Work) -> Result<()> {
        let (ours, files) = (self.scenario(), &*self.work.files);
        let common = ours.document.with_text(self.work.text_in_common_with(theirs));
        if theirs.text == common.text() || theirs.text == ours.document.text() {
            return Ok(());
        }
        let other = ours.with_text(&theirs.text, files)?;
        if other.clashes_with(&common, ours)? {
            return Err(Error::input("both have changed one value", "keep both works"));
        }
        let merged = other.with_changes(&common, ours, files)?;
        self.undo.close();
        self.change_the_run(|run| run.take_up(merged, None)).map(|_| ())
    }

    /// Whether the user's file still holds what was last read or written. One that has gone has nothing to lose.
    pub(super) fn is_the_file_as_saved(&self) -> bool {
        let Some((home, disk)) = self.work.home.as_ref().zip(self.host.disk()) else { return true };
        let Some(path) = home.saved.file().filter(|path| disk.is_taken(path)) else { return true };
        let now = disk.read(path, limits::SCENARIO_BYTES).and_then(|bytes| Document::of_file(path, &bytes));
        now.is_ok_and(|now| now.text() == home.saved.text())
    }

    /// Reads the user's file again, and makes the unsaved changes on top of it.
    pub(in crate::workbench) fn reload(&mut self) -> Result<()> {
        let Some((home, disk)) = self.work.home.clone().zip(self.host.disk()) else { return Ok(()) };
        let Some(path) = home.saved.file() else { return Ok(()) };
        // An answer's file is not written until its first edit, and its task may change before that.
        let document = match disk.is_taken(path) {
            true => Document::of_file(path, &disk.read(path, limits::SCENARIO_BYTES)?)?,
            false => (*home.saved).clone(),
        };
        let theirs = Scenario::read(&*self.work.files, document, &self.scenario().catalogue)?;
        let mut message = format!("Reloaded {}", path.display());
        let merged = theirs.with_changes(&home.saved, self.scenario(), &*self.work.files);
        if merged.is_err() || theirs.clashes_with(&home.saved, self.scenario())? {
            self.store()?;
            self.work.part_from_the_store()?;
            message += ". Your unsaved changes no longer fit it, and are kept in the File menu";
        }
        let merged = merged.unwrap_or_else(|_| theirs.clone().with_overrides_of(self.scenario()));
        self.undo.close();
        if self.change_the_run(|run| run.take_up(merged, None))? == WorldIs::Replaced {
            message += ", and restarted";
        }
        self.work.settle_in(&theirs, &disk);
        self.notices.dismiss();
        self.notices.say(message);
        Ok(())
    }
}
