//! Finding or making the work that a name or a file stands for, and switching to it.

use std::path::Path;
use std::time::Duration;

use crate::catalogue::Catalogue;
use crate::document::{Document, Origin};
use crate::error::{Error, Result};
use crate::files::{Bundle, Files};
use crate::save::Save;
use crate::scenario::{Level, Scenario};
use crate::tapes;
use crate::teaching::{LevelRole, Task, starter_entry};
use crate::workbench::clock::Clock;
use crate::workbench::command::Open;
use crate::workbench::host::Platform;
use crate::workbench::session::open_work::OpenWork;
use crate::workbench::session::run::WorldIs;
use crate::workbench::session::undo::Undo;
use crate::workbench::session::{Event, Session, TapeFile};
use crate::workbench::works::{Draft, Field, Library, Provenance, Work, WorkId, first_values_of, migrate};
use crate::world::World;

/// A work that is ready to be shown.
pub(super) struct Opened {
    pub work: OpenWork,
    pub level: Level,
    pub world: World,
}

/// What the library needs at each start.
pub(in crate::workbench::session) fn tidy_up(
    library: &Library,
    host: &dyn Platform,
    catalogue: &Catalogue,
) -> Result<()> {
    let (disk, folder) = (host.disk(), host.folder_of_the_store());
    library.erase_what_was_deleted_long_ago(host.date())?;
    migrate(library, disk.as_deref().zip(folder.as_deref()), catalogue)
}

/// On the desktop, a task that the program is started on is tried, in a file that is written at the first edit.
pub(in crate::workbench::session) fn starter_if_a_task(level: Level, host: &dyn Platform) -> Result<Level> {
    let Level { scenario, placed } = &level;
    let is_a_task = scenario.own_file().is_some() && LevelRole::of(scenario) == LevelRole::Task;
    let Some(disk) = host.disk().filter(|_| is_a_task) else { return Ok(level) };
    let answer = Scenario::read(&*disk, Task::of(scenario).starter_in(&*disk)?, &scenario.catalogue)?;
    Ok(Level { scenario: answer.with_overrides_of(scenario), placed: placed.clone() })
}

/// The work of a level that has been read from the disk, or is built in.
pub(in crate::workbench::session) fn first_work(
    level: Level,
    library: &Library,
    host: &dyn Platform,
) -> Result<(OpenWork, Level)> {
    let origin = match &level.scenario.document.origin {
        Origin::Builtin(name) => Provenance::BuiltIn((*name).to_owned()),
        Origin::File(path) => Provenance::File(path.file_name().unwrap_or_default().to_string_lossy().into_owned()),
        Origin::Text(name) => Provenance::File(name.clone()),
    };
    let (work, scenario) = new_work(level.scenario, origin, library, host)?;
    Ok((work, Level { scenario, placed: level.placed }))
}

/// A work for a scenario that has just been read. A file on the disk has its work again, unless that has unsaved changes.
pub(super) fn new_work(
    mut scenario: Scenario,
    origin: Provenance,
    library: &Library,
    host: &dyn Platform,
) -> Result<(OpenWork, Scenario)> {
    if let Origin::Builtin(name) = scenario.document.origin {
        let document = match scenario.plan.contest() {
            // A contest's rules are not the entrant's to edit.
            Some(_) if !scenario.is_an_entry => starter_entry(&scenario.document),
            // Once it can be edited, its text must mean the same wherever it is, and `empty` has to say that it is empty.
            _ => {
                scenario.moved_to(Path::new(name), &Bundle::default())?.document.with_origin(Origin::Text(name.into()))
            }
        };
        scenario = Scenario::read(&Bundle::default(), document, &scenario.catalogue)?.with_overrides_of(&scenario);
    }
    let home = scenario.own_file().zip(host.disk());
    let resolved = home.as_ref().map(|(path, disk)| disk.resolve(path));
    let known = resolved.as_deref().and_then(|path| library.latest(|work| work.saved_file() == Some(path)));
    let (id, origin) = match known {
        Some(known) => (known.id, known.origin),
        None => (library.free_id(&origin)?, origin),
    };
    let mut record = Work::new(id, origin, &scenario.document, host.date());
    record.first_values = first_values_of(&scenario);
    record.home = resolved.map(|path| (path, record.text.clone()));
    let mut work = OpenWork::new(record, library, host.disk());
    if let Some((_, disk)) = home {
        work.settle_in(&scenario, &disk);
        // The file may have been edited since its work was stored, and the file is what counts.
        work.take_the_place_of(library.find(id));
    }
    Ok((work, scenario))
}

impl Session {
    pub(super) fn open(&mut self, command: Open) -> Result<()> {
        // What is opened may be this same work, so the store must have all of that first.
        self.store()?;
        let is_the_first = matches!(command, Open::FirstAddress(_));
        let opened = match command {
            Open::BuiltIn(name) => self.built_in(name, None)?,
            Open::Lesson(name) => self.lesson(name, None)?,
            Open::Stored(id) => self.stored(id, None)?,
            Open::AnAnswer => self.answer_to_the_open_task()?,
            Open::AFreshAnswer => {
                let starter = self.fresh_answer()?;
                self.switch_to(starter, "the change of level", None)?;
                self.notices.say("This is the starter again. What you had is still among your work.");
                return Ok(());
            }
            Open::TheTask => self.task_of_the_open_answer()?,
            Open::TheSampleTape => {
                self.read_a_tape(TapeFile::new(tapes::SAMPLE.0, tapes::SAMPLE.1.to_vec()));
                return Ok(());
            }
            Open::File(path) if let Some(disk) = self.host.disk().filter(|_| tapes::is_a_tape(&path)) => {
                self.read_a_tape(TapeFile::new(path.display(), tapes::bytes_of(&path, &*disk)?));
                return Ok(());
            }
            Open::File(path) => self.to_try(self.file(&path, None)?)?,
            Open::Uploads(uploads) => return self.take_uploads(uploads),
            Open::FirstAddress(address) | Open::Address(address) => self.go_to(address, is_the_first)?,
        };
        self.switch_to(opened, "the change of level", None)?;
        if is_the_first {
            self.undo = Undo::default();
        }
        Ok(())
    }

    /// Puts another work in the place of the open one, which must have been stored. `deleted` is a work that the same step has deleted.
    pub(super) fn switch_to(
        &mut self,
        Opened { work, level, world }: Opened,
        what: &str,
        deleted: Option<WorkId>,
    ) -> Result<()> {
        let run = self.run.followed_by(level, world);
        let replace = |old: &mut _| {
            *old = run;
            Ok(WorldIs::Replaced)
        };
        self.as_a_step_that(what, replace, |step| step.deleted = deleted)?;
        self.work = work;
        self.begin_the_work();
        self.close_the_tape();
        if self.is_the_file_as_saved() { Ok(()) } else { self.reload() }
    }

    /// Starts afresh with a work that has just been put in place, with its run.
    pub(in crate::workbench::session) fn begin_the_work(&mut self) {
        self.jobs.forget_the_work();
        self.progress = Default::default();
        self.refresh_the_tag();
        self.playback.clock = Clock::new();
        self.playback.forget_the_world();
        self.playback.breakpoints.forget_species_outside(self.run.world());
        self.playback.start(self.run.world());
        self.notices.clear_the_message();
        self.notices.tell(Event::Opened);

        let is_left_unsaved = |work: &Work| work.changed.is_some() && work.saved_file().is_none();
        let last = self.library.latest(|work| work.id != self.work.id()).filter(|_| self.undo.names() == [None; 2]);
        if let Some(held) = self.work.drafts.all().last() {
            self.notices.say(format!("What you were typing is still there, in {}.", held.draft.field));
        } else if last.is_some_and(|work| is_left_unsaved(&work)) && !self.is_in_a_page() {
            self.notices.say("What you left unsaved last time is in the File menu.");
        }
    }

    /// With no seed, a work is opened on the present one.
    pub(super) fn built(&self, (work, scenario): (OpenWork, Scenario), seed: Option<u64>) -> Result<Opened> {
        let world = scenario.build(seed.unwrap_or(self.run.seed))?;
        Ok(Opened { work, level: Level::new(scenario, &world), world })
    }

    pub(super) fn fresh(&self, scenario: Scenario, origin: Provenance, seed: Option<u64>) -> Result<Opened> {
        self.built(new_work(scenario, origin, &self.library, &*self.host)?, seed)
    }

    pub(super) fn read_alone(&self, document: Document) -> Result<Scenario> {
        Scenario::read(&Bundle::default(), document, &self.scenario().catalogue)
    }

    pub(super) fn built_in(&self, name: &str, seed: Option<u64>) -> Result<Opened> {
        let scenario = Scenario::open_in(&Bundle::default(), name.as_ref(), &self.scenario().catalogue)?;
        self.fresh(scenario, Provenance::BuiltIn(name.to_owned()), seed)
    }

    /// The stored work that this origin leads back to.
    pub(super) fn own_work_from(&self, origin: &Provenance) -> Option<Work> {
        self.library.latest(|work| work.origin.way_back() == origin.way_back())
    }

    /// On the desktop, an answer to a lesson is a file in the working folder.
    pub(super) fn lesson(&self, name: &str, seed: Option<u64>) -> Result<Opened> {
        let task = Task::open(name.as_ref(), &Bundle::default(), &self.scenario().catalogue)?;
        if let Some(disk) = self.host.disk() {
            return self.to_try(self.file(&task.begin_in(&*disk)?.0, seed)?);
        }
        let origin = Provenance::Lesson(task.name().to_owned());
        match self.own_work_from(&origin) {
            Some(work) => self.stored(work.id, seed),
            None => self.fresh(self.read_alone(task.starter(None)?)?, origin, seed),
        }
    }

    pub(super) fn file(&self, path: &Path, seed: Option<u64>) -> Result<Opened> {
        let disk = self.host.disk().ok_or_else(|| Error::input("a page has no disk", "choose Open"))?;
        let (level, world) =
            self.level_of(Scenario::open_any(&*disk, path, &self.scenario().catalogue)?, &*disk, seed)?;
        let (work, level) = first_work(level, &self.library, &*self.host)?;
        Ok(Opened { work, level, world })
    }

    pub(super) fn level_of(
        &self,
        found: (Scenario, Option<Save>),
        files: &dyn Files,
        seed: Option<u64>,
    ) -> Result<(Level, World)> {
        match found {
            (_, Some(save)) => Ok((Level::of_save(&save, files)?, save.world)),
            (scenario, None) => {
                let world = scenario.build(seed.unwrap_or(self.run.seed))?;
                Ok((Level::new(scenario, &world), world))
            }
        }
    }

    pub(super) fn stored(&self, id: WorkId, seed: Option<u64>) -> Result<Opened> {
        let record =
            self.library.find(id).ok_or_else(|| Error::input("that work has been erased", "choose another"))?;
        if let Some(Ok(opened)) = record.saved_file().map(|path| self.file(path, seed)) {
            return Ok(opened);
        }
        let document = record.document();
        self.resumed(OpenWork::new(record, &self.library, self.host.disk()), document, seed)
    }

    /// A stored work always opens. If its level can't be built, that text becomes a draft, with its mistake shown.
    pub(super) fn resumed(&self, mut work: OpenWork, document: Document, seed: Option<u64>) -> Result<Opened> {
        let read = Scenario::read(&*work.files, document.clone(), &self.scenario().catalogue);
        let scenario = match read.and_then(|scenario| scenario.check().map(|()| scenario)) {
            Ok(scenario) => scenario,
            Err(_) => {
                let blank = document.with_text("base = \"empty\"\n");
                let [text, original] = [&document, &blank].map(|it| it.text().to_owned());
                work.drafts.add(Draft { field: Field::Text, text, original, typed: self.host.date() }, Duration::ZERO);
                work.home = None;
                self.read_alone(blank.with_origin(Origin::Text(document.name())))?
            }
        };
        work.watch(&scenario, self.host.disk().as_deref());
        self.built((work, scenario), seed)
    }
}
