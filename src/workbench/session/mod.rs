//! The session: the open work and its run. Views read it, and only a [`Command`] changes it.
//!
//! | Owner | Holds |
//! |---|---|
//! | [`OpenWork`] | The work's id and origin, its files and its drafts |
//! | [`Run`] | The world, its past, and the level at each moment |
//! | [`Playback`] | The clock, the selection and the breakpoints |
//! | [`Undo`] | Earlier works and runs |
//! | [`Jobs`] | Marking and other long work |
//! | [`Tapes`] | A tape of another game, while that has the screen |
//! | [`Progress`] | The help that a learner has asked for |
//! | [`Notices`] | What there is to tell |
//!
//! A command that needs more than one of them is carried out in `obey/`, which has a file for each group.

mod breakpoints;
mod drafts;
mod jobs;
mod judging;
mod last_run;
mod notices;
mod obey;
mod open_work;
mod playback;
mod progress;
mod run;
mod tape;
mod typing;
mod undo;
mod watcher;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

pub(crate) use self::drafts::Drafts;
pub(crate) use self::jobs::BugHunt;
use self::jobs::Jobs;
pub(crate) use self::judging::{Class, Tournament};
pub(crate) use self::last_run::LastRun;
pub(crate) use self::notices::Event;
use self::notices::Notices;
pub(crate) use self::obey::seed_in;
use self::open_work::OpenWork;
use self::playback::Playback;
pub(crate) use self::playback::Selection;
use self::progress::Progress;
use self::run::Run;
use self::tape::Tapes;
pub(crate) use self::tape::{OpenTape, TapeFile, times_of};
use self::typing::TakesTyping;
use self::undo::Undo;
use super::command::{Command, PageAddress, Queue};
use super::host::{HostKind, Platform};
use super::works::{Bookmark, Download, Library, Tag};
use crate::entity::Entity;
use crate::error::Result;
use crate::files::Files;
use crate::scenario::{LESSONS, Level, Scenario};
use crate::space::Id;
use crate::time::Tick;
use crate::world::World;

/// What the workbench starts with.
pub(crate) struct Opening {
    pub level: Level,
    pub world: World,
    /// How many threads run the world. 0 means as many as are of use.
    pub threads: usize,
    /// The session is finished once the world has run for this long.
    pub seconds: Option<Tick>,
    pub pause_at: Option<Tick>,
    pub select: Option<Id>,
    /// A tape to show first.
    pub tape: Option<TapeFile>,
}

impl Opening {
    pub fn on(level: Level, world: World) -> Self {
        Self { level, world, threads: 0, seconds: None, pause_at: None, select: None, tape: None }
    }
}

pub(crate) struct Session {
    pub host: Rc<dyn Platform>,
    pub library: Library,
    pub work: OpenWork,
    pub run: Run,
    pub playback: Playback,
    pub undo: Undo,
    pub jobs: Jobs,
    pub tapes: Tapes,
    pub progress: Progress,
    pub notices: Notices,
    /// How the open work stands in the library, which is too slow to read for every frame.
    pub tag: Tag,
    /// The work whose last download may not have arrived.
    download_in_doubt: Option<Download>,
    queue: Queue,
    /// In a page: its address, and the bookmark that was last stored for that.
    page: Option<(PageAddress, Option<Bookmark>)>,
    /// When to look next for changes from outside.
    next_look: Duration,
}

impl Session {
    pub(super) fn new(opening: Opening, host: Rc<dyn Platform>) -> Result<Self> {
        let Opening { level, world, threads, seconds, pause_at, select, tape } = opening;
        let library = Library(host.store());
        let tidied = obey::tidy_up(&library, &*host, level.scenario.catalogue.program());
        let (work, level) = obey::first_work(obey::starter_if_a_task(level, &*host)?, &library, &*host)?;
        let mut session = Self {
            playback: Playback::new(host.clone(), seconds.map(|seconds| world.tick().plus(seconds.0))),
            run: Run::new(level, world, threads),
            notices: Notices::new(host.clone()),
            undo: Undo::default(),
            jobs: Jobs::default(),
            tapes: Tapes::default(),
            progress: Progress::default(),
            tag: Tag::default(),
            download_in_doubt: None,
            queue: Queue::default(),
            page: None,
            next_look: Duration::ZERO,
            host,
            library,
            work,
        };
        session.begin_the_work();
        if pause_at.is_some() || select.is_some() {
            session.playback.set_paused(pause_at.is_some());
            session.playback.hurry_to(Some((pause_at.unwrap_or_default(), select)));
            session.playback.hurry(&mut session.run, &mut session.notices, || true);
        }
        if let Some(tape) = tape {
            session.read_a_tape(tape);
        }
        if let Err(error) = tidied {
            session
                .notices
                .complain(format!("Your earlier work is safe, but is not all in the File menu yet.\n{error}"));
        }
        Ok(session)
    }

    /// Puts a command in the queue. It is carried out once whatever is being drawn has been.
    pub fn send(&self, command: impl Into<Command>) {
        self.queue.push(command.into());
    }

    pub(super) fn next_command(&self) -> Option<Command> {
        self.queue.pop()
    }

    pub(super) fn take_events(&mut self) -> Vec<Event> {
        self.notices.take_events()
    }

    /// Gives one frame's share of time to the store, to long work and to the world.
    pub(super) fn advance(&mut self) {
        if self.tapes.is_in_use() {
            return self.advance_the_tape(false).unwrap_or_else(|error| self.notices.complain(error));
        }
        self.try_the_drafts(self.host.now());
        self.look_outside();
        self.advance_the_jobs();
        self.playback.advance(&mut self.run, &mut self.notices);
    }

    /// Runs `--seconds` at once, and holds still there.
    pub(super) fn run_to_the_end(&mut self) -> Result<()> {
        if self.tapes.is_in_use() {
            return self.advance_the_tape(true);
        }
        self.playback.run_to_the_end(&mut self.run, &mut self.notices)
    }

    /// Whether anything will change in the next frame if nobody touches it.
    pub fn is_busy(&self) -> bool {
        if self.tapes.is_in_use() {
            return self.tapes.are_busy();
        }
        !self.playback.clock.paused
            || self.playback.is_hurrying()
            || self.jobs.are_busy()
            || self.work.drafts.untried().next().is_some()
    }

    pub fn is_finished(&self) -> bool {
        self.playback.is_finished(self.world())
    }

    pub fn is_in_a_page(&self) -> bool {
        self.host.kind() == HostKind::Page
    }

    pub fn world(&self) -> &World {
        self.run.world()
    }

    pub fn scenario(&self) -> &Scenario {
        self.run.scenario()
    }

    pub fn selected(&self) -> Option<&Entity> {
        self.world().get(self.playback.selection?.id)
    }

    /// The index in `LESSONS` of the built-in lesson that is being answered.
    pub fn built_in_lesson(&self) -> Option<usize> {
        let task = Some(self.scenario()).filter(|level| level.is_an_answer)?.base();
        LESSONS.iter().position(|&(_, text)| text == task.document.text())
    }

    fn refresh_the_tag(&mut self) {
        self.tag = self.library.tag_of(self.work.id(), &self.scenario().document.name());
    }

    /// The scenario's name, fit for a file's.
    pub fn plain_name(&self) -> String {
        crate::text::as_a_file_name(&self.scenario().plan.name)
    }

    /// A name for a file that is made at this moment. On the desktop, no file in the working folder has it.
    pub fn new_file(&self, extension: &str) -> PathBuf {
        let stem = format!("antnest-{}-{}-{}", self.plain_name(), self.world().seed(), self.world().tick().count());
        self.work.files.free_name(&stem, extension)
    }
}
