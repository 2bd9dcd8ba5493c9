//! Going between a task and an answer to it. They are two works, so trying a task can't change it.

use std::path::PathBuf;

use super::opening::{Opened, new_work};
use crate::document::{Document, Origin};
use crate::error::{Error, Result};
use crate::files::{Bundle, Files};
use crate::scenario::Scenario;
use crate::teaching::{Answer, LevelRole, Task};
use crate::text::as_a_file_name;
use crate::workbench::session::Session;
use crate::workbench::session::open_work::OpenWork;
use crate::workbench::session::typing::TakesTyping;
use crate::workbench::works::{Provenance, Work, gather, needs_of};

/// A task's file among an answer's files, with all that it needs.
struct Packed {
    files: Bundle,
    path: PathBuf,
}

impl Packed {
    fn of(task: &Scenario, from: &dyn Files) -> Result<Self> {
        let files = Bundle::default();
        gather(needs_of(task), from, &files);
        Self::among(files, &task.document)
    }

    fn among(files: Bundle, task: &Document) -> Result<Self> {
        let path = files.free_name(&as_a_file_name(&task.name()), "toml");
        files.write(&path, &task.bytes()).map(|()| Self { files, path })
    }
}

impl Session {
    /// Whoever opens a task is given an answer to it. Any other work is opened as it is.
    pub(super) fn to_try(&self, opened: Opened) -> Result<Opened> {
        match LevelRole::of(&opened.level.scenario) {
            LevelRole::Task => self.answer_to(&opened.level.scenario, &opened.work, Some(opened.world.seed())),
            _ => Ok(opened),
        }
    }

    pub(super) fn answer_to_the_open_task(&mut self) -> Result<Opened> {
        self.accept_the_drafts();
        self.save_by_itself()?;
        self.work.keep_even_if_unchanged();
        self.store()?;
        self.answer_to(self.scenario(), &self.work, None)
    }

    /// The user's own answer to a task of theirs, which is now marked by the task as it stands. On the desktop it is a file.
    fn answer_to(&self, level: &Scenario, work: &OpenWork, seed: Option<u64>) -> Result<Opened> {
        let task = Task::of(level);
        if let Some(disk) = self.host.disk().filter(|_| level.own_file().is_some()) {
            return match task.answer_in(&*disk) {
                Some(path) => self.file(&path, seed),
                None => {
                    let answer = Scenario::read(&*disk, task.starter_in(&*disk)?, &level.catalogue)?;
                    self.fresh(answer, Provenance::File(level.document.label()), seed)
                }
            };
        }
        let origin = Provenance::Answer(work.id());
        let packed = Packed::of(level, &*work.files)?;
        let Some(record) = self.own_work_from(&origin) else { return self.new_answer(&task, packed, origin, seed) };
        let document = record.document();
        let mut answer = OpenWork::new(record, &self.library, self.host.disk());
        answer.take_files(&packed.files);
        self.resumed(answer, document, seed)
    }

    /// The starter of the open answer's task, as a work of its own. The old answer stays in the library, drafts and all.
    pub(super) fn fresh_answer(&self) -> Result<Opened> {
        let level = self.scenario();
        let starter = Task::of(level).starter(level.base().own_file())?;
        let mut opened = self.with_its_files(starter, &self.work.files, self.work.origin().clone(), None)?;
        // The way back from its lesson or its link leads to the latest work, which must be this one from now on.
        opened.work.keep_even_if_unchanged();
        Ok(opened)
    }

    /// An empty text is a good level. But if it took an answer's place, its learner would be left with no task and no way back.
    pub(super) fn check_that_it_is_still_an_answer(&self, typed: &Scenario) -> Result<()> {
        let level = self.scenario();
        let is_for_a_lesson = matches!(self.work.origin(), Provenance::Lesson(_));
        let has_left_its_task = || !typed.is_an_answer || (is_for_a_lesson && !Task::of(level).is_that_of(typed));
        if !level.is_an_answer || !has_left_its_task() {
            return Ok(());
        }
        let task = level.document.values()?.remove("answers").map(|task| task.to_string()).unwrap_or_default();
        Err(Error::input("an answer must name its own lesson", format!("start it with the line `answers = {task}`")))
    }

    /// Keeps the open answer's task as its own work has it, which another tab may be editing.
    pub(super) fn follow_the_task(&mut self) -> Result<()> {
        let &Provenance::Answer(id) = self.work.origin() else { return Ok(()) };
        let is_news = |task: &Work| self.scenario().is_an_answer && self.scenario().base().document.text() != task.text;
        let Some(task) = self.library.find(id).filter(is_news) else { return Ok(()) };
        let files = Bundle::default();
        self.library.files_of(&task).for_each(|(name, bytes)| files.hold(name, bytes));
        let Packed { files, path } = Packed::among(files, &task.document())?;
        // The user may have typed the name of another task.
        if self.scenario().base().own_file() != Some(&path) {
            return Ok(());
        }
        self.work.take_files(&files);
        let answer = self.scenario().with_text(self.scenario().document.text(), &*self.work.files)?;
        self.undo.close();
        self.change_the_run(|run| run.take_up(answer, None))?;
        self.notices.say("The task has been edited, and this answer now follows it.");
        Ok(())
    }

    /// An answer to a task that came in a link. It starts from a `whole_copy` of that, if an earlier release has left one.
    pub(super) fn answer_to_a_link(
        &self,
        task: &Scenario,
        whole_copy: Option<&Scenario>,
        origin: Provenance,
        seed: Option<u64>,
    ) -> Result<Opened> {
        self.new_answer(&Task::of(whole_copy.unwrap_or(task)), Packed::of(task, &Bundle::default())?, origin, seed)
    }

    fn new_answer(
        &self,
        start: &Task,
        Packed { files, path }: Packed,
        origin: Provenance,
        seed: Option<u64>,
    ) -> Result<Opened> {
        self.with_its_files(start.starter(Some(&path))?, &files, origin, seed)
    }

    /// A new work. If it is an answer that carries its task, the task becomes one of its files, where it can't be typed in.
    pub(super) fn with_its_files(
        &self,
        document: Document,
        from: &Bundle,
        origin: Provenance,
        seed: Option<u64>,
    ) -> Result<Opened> {
        let (document, from) = apart_from_its_task(document, from)?;
        let level = Scenario::read(&from, document, &self.scenario().catalogue)?;
        let (work, level) = new_work(level, origin, &self.library, &*self.host)?;
        gather(needs_of(&level), &from, &work.files);
        self.built((work, level), seed)
    }

    /// The task that the open answer is for, if that is the user's own, or else a copy of it.
    pub(super) fn task_of_the_open_answer(&self) -> Result<Opened> {
        if LevelRole::of(self.scenario()) != LevelRole::Answer {
            return Err(Error::input("this level answers no task", "open one under Lessons"));
        }
        let task = Task::of(self.scenario()).level;
        match (self.work.origin(), task.own_file().zip(self.host.disk())) {
            (_, Some((path, disk))) if disk.is_taken(path) => self.file(path, None),
            (&Provenance::Answer(id), _) if self.library.lists(id) => self.stored(id, None),
            _ => {
                let name = task.document.name();
                let copy = task.document.with_origin(Origin::Text(name.clone()));
                self.with_its_files(copy, &self.work.files, Provenance::File(name + ".toml"), None)
            }
        }
    }
}

/// A document with no copy of its task in it, and its files with that task among them.
pub(super) fn apart_from_its_task(document: Document, files: &Bundle) -> Result<(Document, Bundle)> {
    let files = files.clone();
    match Answer::read(&document)?.apart_from_its_task() {
        Some((answer, name, task)) => files.write(name.as_ref(), task.as_bytes()).map(|()| (answer, files)),
        None => Ok((document, files)),
    }
}
