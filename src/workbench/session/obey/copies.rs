//! Giving the user copies of the open level: downloads, links, what is handed out and what is handed in.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::document::Document;
use crate::error::{Error, Result};
use crate::files::Files;
use crate::limits;
use crate::scenario::Scenario;
use crate::teaching::{Answer, LevelRole, Task, checked_name, with_author};
use crate::text::as_a_file_name;
use crate::workbench::command::SharedLevel;
use crate::workbench::session::typing::TakesTyping;
use crate::workbench::session::{Event, Session};
use crate::workbench::works::{is_a_picture, needs_of};

impl Session {
    pub(in crate::workbench::session) fn hand_over(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.download_in_doubt = None;
        self.host.hand_over(path, bytes)?;
        self.say_what_was_given(path.display());
        Ok(())
    }

    /// A browser never tells a page what has become of a download.
    fn say_what_was_given(&mut self, what: impl std::fmt::Display) {
        let verb = if self.is_in_a_page() { "Asked the browser to download" } else { "Wrote" };
        self.notices.say(format!("{verb} {what}"));
    }

    /// A name for a copy. On the desktop, no file in the working folder has it.
    pub(super) fn name_for_a_copy(&self, stem: &str, extension: &str) -> PathBuf {
        self.host.disk().map_or_else(|| format!("{stem}.{extension}").into(), |disk| disk.free_name(stem, extension))
    }

    /// A level's document, with whatever is typed and unfinished at its end, as comments.
    pub fn with_the_drafts(&self, document: &Document) -> Document {
        let comments = self.work.drafts.all().iter().map(|held| held.draft.as_a_comment());
        document.with_text(&comments.fold(document.text().to_owned(), |text, comment| text + &comment))
    }

    /// The level as one document, with all that has been typed. Only its tests' saves are not within it.
    pub(in crate::workbench) fn as_one_file(&mut self, author: Option<&str>) -> Result<Document> {
        self.accept_the_drafts();
        let level = self.scenario();
        let mut alone = with_author(&level.standing_alone(&*self.work.files)?.document, author)?;
        if LevelRole::of(level) == LevelRole::Answer {
            alone = Answer::read(&alone)?.restamped(&Task::of(level))?;
        }
        Ok(self.with_the_drafts(&alone))
    }

    /// The name that the open level has as its `by`, or else the one that the user has given.
    pub fn author(&self) -> Option<String> {
        Answer::author_of(&self.scenario().document).or_else(|| self.library.learner())
    }

    /// An answer or an entry is named by its task and its author, whose name is asked for the first time.
    pub(super) fn download(&mut self) -> Result<()> {
        match (LevelRole::of(self.scenario()).is_handed_in(), self.author()) {
            (true, None) => {
                self.notices.tell(Event::NameWanted);
                Ok(())
            }
            (true, Some(author)) => self.download_by(Some(&author)),
            (false, _) => self.download_by(Answer::author_of(&self.scenario().document).as_deref()),
        }
    }

    pub(super) fn download_by(&mut self, author: Option<&str>) -> Result<()> {
        let stem = match author.filter(|_| LevelRole::of(self.scenario()).is_handed_in()) {
            Some(author) => format!("{}-{}", self.name_of_the_task(), as_a_file_name(author)),
            None => self.plain_name(),
        };
        let (level, parts) = match self.as_one_file(author) {
            Ok(level) => (level, saves_of(self.scenario(), LevelRole::of(self.scenario()) == LevelRole::Task)),
            Err(_) => self.in_parts(author)?,
        };
        let mut given = self.give(&stem, &level, &parts)?;
        if !self.work.drafts.all().is_empty() {
            given += ". What is unfinished is at its end, as a comment";
        }
        self.say_what_was_given(given);
        self.note_the_download()
    }

    /// A level that can't be made into one file, and the files that it needs. An answer goes without its task's, as those
    /// may have hidden checks.
    fn in_parts(&self, author: Option<&str>) -> Result<(Document, Vec<PathBuf>)> {
        let level = self.scenario();
        let mut parts = needs_of(level);
        if LevelRole::of(level) == LevelRole::Answer {
            let shown = saves_of(level, false);
            parts.retain(|part| is_a_picture(part) || shown.contains(part));
        }
        Ok((self.with_the_drafts(&with_author(&level.document, author)?), parts))
    }

    /// Gives a level, and in a page the files to keep beside it. Returns what was given, in words.
    fn give(&self, stem: &str, level: &Document, parts: &[PathBuf]) -> Result<String> {
        let name = self.name_for_a_copy(stem, "toml");
        self.host.hand_over(&name, &level.bytes())?;
        let mut given = name.display().to_string();
        for part in parts.iter().filter(|part| self.work.files.holds(part)) {
            if self.is_in_a_page() {
                self.host.hand_over(part, &self.work.files.read(part, limits::SAVE_BYTES)?)?;
            }
            given += &format!(", with {} to keep beside it", part.display());
        }
        Ok(given)
    }

    pub(super) fn note_the_download(&mut self) -> Result<()> {
        self.store()?;
        let download = self.library.download_of(self.work.id());
        if self.host.may_lose_downloads() {
            self.download_in_doubt = download;
            return Ok(());
        }
        self.library.note_download(download)
    }

    /// Keeps the user's name for all that they hand in. A level that has a `by` of its own takes it too.
    pub(super) fn sign(&mut self, typed: &str) -> Result<()> {
        let name = checked_name(typed)?;
        self.library.note_the_learner(&name)?;
        let level = self.scenario();
        if Answer::author_of(&level.document).is_some_and(|old| old != name) {
            let signed = level.with_text(with_author(&level.document, Some(&name))?.text(), &*self.work.files)?;
            self.change_and_save("the change of name", signed, None)?;
        }
        Ok(())
    }

    /// The name of the open level's task or contest, with only letters that are safe in a file name.
    pub(super) fn name_of_the_task(&self) -> String {
        let level = self.scenario();
        match LevelRole::of(level) {
            LevelRole::Task | LevelRole::Answer => as_a_file_name(Task::of(level).name()),
            LevelRole::Level | LevelRole::Entry => as_a_file_name(&level.arena().plan.name),
        }
    }

    pub(super) fn hand_out(&mut self) -> Result<()> {
        self.accept_the_drafts();
        let task = Task::of(self.scenario());
        let stem = self.name_of_the_task() + "-handout";
        let given = self.give(&stem, &task.handed_out(&*self.work.files)?, &saves_of(&task.level, false))?;
        self.say_what_was_given(given + ". It has no hidden check, and no comment");
        Ok(())
    }

    /// The level for anyone to see: with no author's name, and no hidden check.
    pub(super) fn for_anyone(&mut self) -> Result<SharedLevel> {
        self.accept_the_drafts();
        if let Some(save) = saves_of(self.scenario(), false).first() {
            let cause = format!("a test opens `{}`, and a link or a page can't hold a save", save.display());
            return Err(Error::input(cause, "download the level, which gives both files, or take that test out"));
        }
        // A handed-in file is named after its author, so the link is named after the task instead.
        let (name, level) = match LevelRole::of(self.scenario()) {
            LevelRole::Task => (self.name_of_the_task(), Task::of(self.scenario()).handed_out(&*self.work.files)?),
            LevelRole::Answer | LevelRole::Entry => {
                (format!("my-{}", self.name_of_the_task()), self.as_one_file(None)?)
            }
            LevelRole::Level => (self.plain_name(), self.as_one_file(None)?),
        };
        Ok(SharedLevel { name, text: level.text().to_owned(), seed: self.run.seed })
    }

    pub(in crate::workbench) fn world_as_a_save(&self) -> Result<Vec<u8>> {
        let level = self.run.visit.is_none().then(|| self.run.level_now().for_a_save(&*self.work.files));
        crate::save::to_bytes(self.world(), level.transpose()?)
    }
}

/// The saves that a level's tests open, and those of its task.
fn saves_of(level: &Scenario, with_the_hidden: bool) -> Vec<PathBuf> {
    let tests = level.files_of_the_lesson().flat_map(|file| file.tests.iter());
    let saves = tests.filter(|test| with_the_hidden || !test.hidden).filter_map(|test| test.save.clone());
    BTreeSet::from_iter(saves).into_iter().collect()
}
