//! Giving the user copies of their work, and deleting works.

use std::path::{Path, PathBuf};

use crate::document::Document;
use crate::error::{Error, Result};
use crate::files::Files;
use crate::limits;
use crate::scenario::Scenario;
use crate::workbench::command::{Errand, Keep, SharedLevel};
use crate::workbench::session::Session;
use crate::workbench::session::run::WorldIs;
use crate::workbench::works::WorkId;

impl Session {
    pub(super) fn keep(&mut self, command: Keep) -> Result<()> {
        match (command, self.host.disk()) {
            (Keep::Save, Some(disk)) => match self.work.file().map(Path::to_owned) {
                Some(path) => self.save_as(&path, &disk)?,
                None => self.send(Errand::ChooseWhereToSave),
            },
            (Keep::SaveAs(path), Some(disk)) => self.save_as(&path, &disk)?,
            (Keep::Export, Some(disk)) => {
                self.accept_the_drafts();
                let path = self.new_file("toml");
                let copy = self.as_a_file_at(&self.scenario().with_overrides_written()?, &path, &*disk)?;
                self.hand_over(&path, &self.with_the_drafts(&copy.document).bytes())?;
            }
            (Keep::Save | Keep::SaveAs(_) | Keep::Export, None) => self.download()?,
            (Keep::SaveTheWorld, _) => self.hand_over(&self.new_file("save"), &self.world_as_a_save()?)?,
            (Keep::CopyALink, _) => {
                let level = self.to_share()?;
                self.send(Errand::CopyALink(level));
            }
            (Keep::SaveAsAPage, _) => {
                let level = self.to_share()?;
                self.send(Errand::SaveAsAPage(level));
                self.note_the_download()?;
            }
            (Keep::HandOver(extension, bytes), _) => self.hand_over(&self.new_file(extension), &bytes?)?,
            (Keep::Delete(id), _) => self.delete(id)?,
            (Keep::Restore(id), _) => self.library.restore(id),
            (Keep::Erase(id), _) => self.library.erase(id)?,
        }
        Ok(())
    }

    fn hand_over(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.host.hand_over(path, bytes)?;
        let verb = if self.is_in_a_page() { "Downloaded" } else { "Wrote" };
        self.notices.say(format!("{verb} {}", path.display()));
        Ok(())
    }

    /// A level's document, with whatever is typed and unfinished at its end, as comments.
    pub fn with_the_drafts(&self, document: &Document) -> Document {
        let comments = self.work.drafts.all().iter().map(|held| held.draft.as_a_comment());
        document.with_text(&comments.fold(document.text().to_owned(), |text, comment| text + &comment))
    }

    /// The level as one document, with all that has been typed. Only its tests' saves are not within it.
    pub(in crate::workbench) fn as_one_file(&mut self) -> Result<Document> {
        self.accept_the_drafts();
        let scenario = self.scenario();
        let alone = scenario.standing_alone(&*self.work.files)?;
        let only = scenario.lesson.as_ref().and_then(|lesson| lesson.change_only.as_deref());
        if !scenario.is_an_answer
            && only.is_some_and(|species| alone.change_beyond(species) != scenario.change_beyond(species))
        {
            let cause = "`change_only` compares this lesson with its base, which is a file of its own";
            return Err(Error::input(cause, "hand out both files, or give the lesson a built-in base"));
        }
        Ok(self.with_the_drafts(&alone.document))
    }

    fn download(&mut self) -> Result<()> {
        let name = PathBuf::from(self.plain_name() + ".toml");
        // A level that can't be made into one file is given with its parts beside it.
        let (level, parts) = match self.as_one_file() {
            Ok(level) => (level, saves_of(self.scenario())),
            Err(_) => {
                (self.with_the_drafts(&self.scenario().document), crate::workbench::works::needs_of(self.scenario()))
            }
        };
        let mut message = format!("Downloaded {}", name.display());
        self.host.hand_over(&name, &level.bytes())?;
        for part in parts.iter().filter(|part| self.work.files.holds(part)) {
            self.host.hand_over(part, &self.work.files.read(part, limits::SAVE_BYTES)?)?;
            message += &format!(", and {} to keep beside it", part.display());
        }
        if !self.work.drafts.all().is_empty() {
            message += ". What is unfinished is at its end, as a comment";
        }
        self.notices.say(message);
        self.note_the_download()
    }

    fn note_the_download(&mut self) -> Result<()> {
        self.store()?;
        self.library.note_download(self.work.id())
    }

    fn to_share(&mut self) -> Result<SharedLevel> {
        if let Some(save) = saves_of(self.scenario()).first() {
            let cause = format!("a test opens `{}`, and a link or a page can't hold a save", save.display());
            return Err(Error::input(cause, "download the level, which gives both files, or take that test out"));
        }
        let text = self.as_one_file()?.text().to_owned();
        Ok(SharedLevel { name: self.plain_name(), text, seed: self.world().seed() })
    }

    pub(in crate::workbench) fn world_as_a_save(&self) -> Result<Vec<u8>> {
        let level = self.run.visit.is_none().then(|| self.run.level_now().for_a_save(&*self.work.files));
        crate::save::to_bytes(self.world(), level.transpose()?)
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

fn saves_of(scenario: &Scenario) -> Vec<PathBuf> {
    let saves = scenario.tests.iter().filter_map(|test| test.save.clone());
    std::collections::BTreeSet::from_iter(saves).into_iter().collect()
}
