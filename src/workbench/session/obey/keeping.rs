//! Each command that gives the user a copy of something, and deleting works.

use std::path::Path;

use crate::error::Result;
use crate::teaching::{LevelRole, gradebook, standings_as_csv};
use crate::workbench::command::{HostRequest, Keep};
use crate::workbench::session::Session;
use crate::workbench::session::run::WorldIs;
use crate::workbench::session::typing::TakesTyping;
use crate::workbench::works::WorkId;

impl Session {
    pub(super) fn keep(&mut self, command: Keep) -> Result<()> {
        let in_doubt = self.download_in_doubt.take();
        match (command, self.host.disk()) {
            (Keep::Save, Some(disk)) => match self.work.file().map(Path::to_owned) {
                Some(path) => self.save_as(&path, &disk)?,
                None => self.send(HostRequest::ChooseWhereToSave),
            },
            (Keep::SaveAs(path), Some(disk)) => self.save_as(&path, &disk)?,
            (Keep::Export, Some(disk)) => {
                self.accept_the_drafts();
                let path = self.new_file("toml");
                let copy = self.as_a_file_at(&self.scenario().with_overrides_written()?, &path, &*disk)?;
                self.hand_over(&path, &self.with_the_drafts(&copy.document).bytes())?;
            }
            (Keep::Save | Keep::SaveAs(_) | Keep::Export, None) | (Keep::HandIn, _) => self.download()?,
            (Keep::HandInWithNoName, _) => self.download_by(None)?,
            (Keep::HandOut, _) => self.hand_out()?,
            (Keep::Sign(name), _) => self.sign(&name)?,
            (Keep::ConfirmTheDownload, _) => self.library.note_download(in_doubt)?,
            (Keep::Gradebook, _) => self.give_the_gradebook()?,
            (Keep::Standings, _) => self.give_the_standings()?,
            (Keep::SaveTheWorld, _) => self.hand_over(&self.new_file("save"), &self.world_as_a_save()?)?,
            (Keep::CopyALink, _) => {
                let level = self.for_anyone()?;
                self.send(HostRequest::CopyALink(level));
            }
            (Keep::SaveAsAPage, _) => {
                let level = self.for_anyone()?;
                self.send(HostRequest::SaveAsAPage(level));
                // A task's page lacks its hidden checks and its comments.
                if LevelRole::of(self.scenario()) != LevelRole::Task {
                    self.note_the_download()?;
                }
            }
            (Keep::HandOver(extension, bytes), _) => self.hand_over(&self.new_file(extension), &bytes?)?,
            (Keep::Delete(id), _) => self.delete(id)?,
            (Keep::Restore(id), _) => self.library.restore(id),
            (Keep::Erase(id), _) => {
                self.library.erase(id)?;
                self.notices.say("Erased.");
            }
        }
        Ok(())
    }

    fn give_the_gradebook(&mut self) -> Result<()> {
        let class = self.jobs.judging.class.as_ref().filter(|class| class.is_finished_for(self.scenario()));
        let Some(bytes) = class.map(|class| gradebook(&class.marker.checks(), &class.rows.so_far())) else {
            return Ok(());
        };
        self.hand_over(&self.name_for_a_copy(&(self.name_of_the_task() + "-gradebook"), "csv"), &bytes)
    }

    fn give_the_standings(&mut self) -> Result<()> {
        let played = self.jobs.judging.tournament.as_ref().filter(|it| it.games.are_all_in());
        let Some(bytes) = played.map(|it| standings_as_csv(&it.contest, &it.games.so_far())) else { return Ok(()) };
        self.hand_over(&self.name_for_a_copy(&(self.name_of_the_task() + "-standings"), "csv"), &bytes)
    }

    /// Deleting the open work opens whatever the workbench starts with.
    fn delete(&mut self, id: WorkId) -> Result<()> {
        self.store()?;
        let Some(work) = self.library.find(id) else { return Ok(()) };
        let what = format!("deleting {}", work.name);
        self.library.delete(id, self.host.date())?;
        if id == self.work.id() {
            let start = self.start_of_the_page().or_else(|_| self.built_in(self.scenario().catalogue.opens, None))?;
            self.switch_to(start, &what, Some(id))?;
        } else {
            self.as_a_step_that(&what, |_| Ok(WorldIs::Kept), |step| step.deleted = Some(id))?;
        }
        self.notices.say(format!("Deleted {}. Undo brings it back, and so does File, for 30 days.", work.name));
        Ok(())
    }
}
