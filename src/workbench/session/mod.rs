//! The run that the workbench is showing: its timeline, its selection and its messages.

mod breakpoints;
mod draft;
mod editing;
mod filing;
mod findings;
mod jobs;
mod judging;
mod keeping;
mod last_run;
mod rivals;
mod shelf;
#[cfg(test)]
mod tests;
mod undo;
mod visits;
mod watcher;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;

pub(super) use self::breakpoints::{Breakpoint, Trigger};
use self::filing::Filing;
pub(super) use self::jobs::BugHunt;
use self::jobs::Jobs;
pub(super) use self::judging::{Class, Purpose, Tournament};
pub(super) use self::last_run::LastRun;
use self::shelf::Shelf;
use self::undo::Undo;
pub(super) use self::visits::Visit;
use super::clock::Clock;
use super::host::{Host, HostKind};
use super::scene::{Drawn, Spread};
use crate::brain::Panic;
use crate::error::{Error, Result};
use crate::files::Files;
use crate::history::{BUDGET, History};
use crate::scenario::Level;
use crate::space::{Id, SpeciesIndex};
use crate::time::Tick;
use crate::world::{Entity, World};

/// The most time that one frame gives to ticks, so that the window answers even when the simulation can't keep up.
const TICK_BUDGET: Duration = Duration::from_millis(40);

/// The most time that one frame gives to marking and other long work.
const JOB_BUDGET: Duration = Duration::from_millis(20);
const MESSAGE_TIME: Duration = Duration::from_secs(5);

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
}

impl Opening {
    pub fn on(level: Level, world: World) -> Self {
        Self { level, world, threads: 0, seconds: None, pause_at: None, select: None }
    }
}

pub(crate) struct Session {
    pub history: History,
    pub(super) clock: Clock,
    pub host: Rc<dyn Host>,
    files: Rc<dyn Files>,
    filing: Filing,
    /// The level as it has stood since each of these ticks. There is always one.
    levels: Vec<(Tick, Arc<Level>)>,
    /// The level as this run began.
    began_as: Arc<Level>,
    /// The run before, if that had the same seed.
    pub last_run: Option<Arc<LastRun>>,
    pub selection: Option<Selection>,
    /// Goes up whenever an entity is selected.
    pub selections: u32,
    pub breakpoints: Vec<Breakpoint>,
    visit: Option<Visit>,
    /// The tick at which the test's scene that is being watched ends.
    stop_watching_at: Option<Tick>,
    /// Set when the host should let the user choose files to judge. The host clears it.
    pub wants_files: bool,
    pub(super) spread: Spread,
    /// A passing message, and when it was given.
    message: Option<(String, Duration)>,
    /// An error, which stays until it is dismissed or put right.
    pub problem: Option<String>,
    /// Goes up whenever a new world takes the place of the old one.
    pub rebuilds: u32,
    /// Goes up when the user starts afresh, and not when a world is rebuilt for an edit.
    pub fresh_starts: u32,
    pub shelf: Shelf,
    undo: Undo,
    jobs: Jobs,
    threads: usize,
    /// A tick that the world is being run to as fast as it can, and whom to select there.
    hurrying_to: Option<(Tick, Option<Id>)>,
    /// When to look next for unsaved work.
    next_keeping: Duration,
    last_frame: Option<Duration>,
    /// The tick at which the session is finished, from `--seconds`.
    stop_at: Option<Tick>,
}

/// The selected entity. A selection outlives its entity, so that a death can be shown and rewound.
#[derive(Clone, Copy)]
pub(crate) struct Selection {
    pub id: Id,
    pub species: SpeciesIndex,
    pub last_seen: (Tick, Vec2),
    pub follow: bool,
}

impl Session {
    pub fn new(Opening { world, level, threads, seconds, pause_at, select }: Opening, host: Rc<dyn Host>) -> Self {
        let shelf = Shelf { files: host.files(), folder: host.shelf() };
        let level = Arc::new(level);
        let mut session = Self {
            stop_at: seconds.map(|seconds| world.tick().plus(seconds.0)),
            levels: vec![(world.tick(), level.clone())],
            history: History::new(world, BUDGET),
            clock: Clock::new(),
            files: shelf.files.clone(),
            filing: Filing::of(&level.scenario, 0, &shelf),
            hurrying_to: None,
            host,
            next_keeping: Duration::ZERO,
            began_as: level,
            last_run: None,
            rebuilds: 0,
            shelf,
            undo: Undo::default(),
            jobs: Jobs::default(),
            selection: None,
            selections: 0,
            breakpoints: Vec::new(),
            visit: None,
            stop_watching_at: None,
            wants_files: false,
            spread: Spread::default(),
            message: None,
            problem: None,
            fresh_starts: 0,
            threads,
            last_frame: None,
        };
        session.greet();
        session.hurrying_to = (pause_at.is_some() || select.is_some()).then(|| (pause_at.unwrap_or_default(), select));
        session.hurry(|| true);
        session.clock.paused |= pause_at.is_some();
        session
    }

    pub fn world(&self) -> &World {
        self.history.world()
    }

    pub(super) fn drawn(&self) -> Drawn<'_> {
        Drawn { blend: self.clock.blend(), spread: &self.spread }
    }

    pub fn selected(&self) -> Option<&Entity> {
        self.world().get(self.selection?.id)
    }

    pub fn is_finished(&self) -> bool {
        self.stop_at.is_some_and(|end| self.world().tick() >= end)
    }

    /// Runs `--seconds` at once, and holds still there.
    pub fn run_to_the_end(&mut self) -> Result<()> {
        let end = *self.stop_at.get_or_insert(self.history.world().tick());
        let ran = (self.world().tick().0..end.0).try_for_each(|_| self.history.step());
        Ok(ran.inspect_err(|panic| self.stop_at_panic(panic))?)
    }

    fn stop_at_panic(&mut self, panic: &Panic) {
        let when = if self.world().tick() < panic.tick { "before" } else { "after" };
        self.pause_on(panic.id, panic.species);
        self.problem = Some(format!("{panic}\nThe world is paused just {when} that tick."));
    }

    /// Pauses with an entity selected. If the entity has gone, it is marked in the middle of the world.
    fn pause_on(&mut self, id: Id, species: SpeciesIndex) {
        let world = self.world();
        let at = world.get(id).map_or(world.view().ground.bounds().centre(), |it| it.location());
        self.selection = Some(Selection { id, species, last_seen: (world.tick(), at), follow: true });
        self.clock.paused = true;
    }

    /// Gives one frame's share of time to the files, to long work and to the world.
    pub fn advance(&mut self) {
        let host = self.host.clone();
        self.try_the_draft(host.now());
        self.look_after_files(host.now());
        let deadline = host.now() + JOB_BUDGET;
        self.advance_jobs(|| host.now() < deadline);

        let now = host.now();
        let has_time = || host.now() < now + TICK_BUDGET;
        self.clock.pass(now - self.last_frame.replace(now).unwrap_or(now));
        self.hurry(has_time);
        while !self.is_finished() && has_time() && self.clock.take_tick() {
            self.step();
        }
    }

    pub fn is_in_a_page(&self) -> bool {
        self.host.kind() == HostKind::Page
    }

    /// Runs one tick, and pauses if it hits a breakpoint or a panic.
    pub fn step(&mut self) {
        if let Err(panic) = self.history.step() {
            self.stop_at_panic(&panic);
            return self.host.log(&Error::from(panic));
        }
        let world = self.history.world();
        if let Some(selection) = &mut self.selection
            && let Some(entity) = world.get(selection.id)
        {
            selection.last_seen = (world.tick(), entity.location());
        }
        self.pause_at_breakpoint();
        self.pause_at_an_end();
    }

    /// Pauses, and moves this many ticks along the timeline. Only a skip of exactly 1 can go past the latest tick.
    pub fn skip(&mut self, ticks: i32) {
        self.clock.paused = true;
        match ticks {
            1 => self.step(),
            _ => self.history.seek(Tick((self.world().tick().0 as i32).saturating_add(ticks).max(0) as u32)),
        }
    }

    /// Goes to three seconds before the game was lost, or else before the selected entity went.
    pub fn go_before_death(&mut self) {
        let world = self.world();
        let lost = world.game().ending.filter(|_| !world.game().won).map(|(tick, _)| tick);
        let gone = self.selection.filter(|it| world.get(it.id).is_none()).map(|it| it.last_seen.0);
        match lost.or(gone) {
            Some(death) => self.skip(death.0 as i32 - world.tick().0 as i32 - 3 * Tick::SECOND as i32),
            None => self.say("Nobody has died: neither the player nor the selected entity.".to_owned()),
        }
    }

    pub fn select(&mut self, id: Id) {
        self.selections += 1;
        let world = self.world();
        self.selection = world.get(id).map(|it| Selection {
            id,
            species: it.species,
            last_seen: (world.tick(), it.location()),
            follow: true,
        });
    }

    /// Sets whether the camera follows the selected entity, if there is one.
    pub fn set_following(&mut self, follow: bool) {
        if let Some(selection) = &mut self.selection {
            selection.follow = follow;
        }
    }

    /// Shows the error, if there is one, and takes any old one away.
    fn show_any_error<T>(&mut self, result: Result<T>) {
        self.problem = result.err().map(|error| error.to_string());
    }

    pub fn say(&mut self, message: String) {
        self.message = Some((message, self.host.now()));
    }

    /// The last message, while it is fresh.
    pub fn message(&self) -> Option<&str> {
        self.message.as_ref().filter(|(_, given)| self.host.now() < *given + MESSAGE_TIME).map(|(text, _)| &**text)
    }

    /// Gives the user a file that is named for this moment.
    pub fn hand_over(&mut self, extension: &str, bytes: Result<Vec<u8>>) {
        let path = self.new_file(extension);
        self.report(bytes.and_then(|bytes| self.host.hand_over(&path, &bytes)).map(|()| path));
    }

    /// Tells the user of a file that they have been given, or why they have not.
    pub fn report(&mut self, given: Result<PathBuf>) {
        match given {
            Ok(path) => {
                let verb = if self.is_in_a_page() { "Downloaded" } else { "Wrote" };
                self.say(format!("{verb} {}", path.display()));
            }
            Err(error) => self.problem = Some(error.to_string()),
        }
    }

    /// A name in the working folder that is not taken.
    pub fn new_file(&self, extension: &str) -> PathBuf {
        let stem = format!("antnest-{}-{}-{}", self.plain_name(), self.world().seed(), self.world().tick().count());
        self.files.free_name(&stem, extension)
    }

    /// The scenario's name, fit for a file's.
    pub fn plain_name(&self) -> String {
        self.scenario().plan.name.chars().take(40).map(|it| if it.is_alphanumeric() { it } else { '-' }).collect()
    }

    pub fn save_the_world(&mut self) {
        self.hand_over("save", self.world_as_a_save());
    }

    fn world_as_a_save(&self) -> Result<Vec<u8>> {
        let level = self.visit.is_none().then(|| self.level_now().for_a_save(&*self.files));
        crate::save::to_bytes(self.world(), level.transpose()?)
    }
}
