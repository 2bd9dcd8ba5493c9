//! The run that the window is showing: its timeline, its selection and its messages.

mod breakpoints;
mod findings;
mod tuning;
mod watcher;

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use glam::Vec2;

pub(super) use self::breakpoints::{Breakpoint, Trigger};
use self::watcher::Watcher;
use super::clock::Clock;
use super::showing::Showing;
use crate::brain::Panic;
use crate::constants::Settings;
use crate::error::{Error, Result};
use crate::files::free_name;
use crate::history::{BUDGET, History};
use crate::scenario::Scenario;
use crate::space::{Id, SpeciesIndex};
use crate::time::Tick;
use crate::world::{Action, Entity, World};

/// The most time that one frame gives to ticks, so that the window answers even when the simulation can't keep up.
const TICK_BUDGET: Duration = Duration::from_millis(40);

pub(super) struct Session {
    pub history: History,
    pub clock: Clock,
    /// As it was opened. Resets go back to this.
    pub scenario: Scenario,
    /// Changes that wait for a restart.
    pub pending: Settings,
    pub selection: Option<Selection>,
    pub breakpoints: Vec<Breakpoint>,
    /// A passing message, and when it was given.
    pub message: Option<(String, Instant)>,
    /// An error, which stays until it is dismissed or put right.
    pub problem: Option<String>,
    /// Goes up whenever a new world takes the place of the old one.
    pub generation: u32,
    /// The latest value that the user gave each constant.
    edits: Settings,
    overrides: Settings,
    threads: usize,
    watcher: Watcher,
    last_frame: Option<Instant>,
    /// From `--seconds`.
    stop_at: Option<Tick>,
}

/// It outlives its entity, so that a death can be shown and rewound.
#[derive(Clone, Copy)]
pub(super) struct Selection {
    pub id: Id,
    pub species: SpeciesIndex,
    pub last_seen: (Tick, Vec2),
    pub follow: bool,
}

impl Session {
    pub fn new(Showing { world, scenario, overrides, threads, seconds, pause_at, select, .. }: Showing) -> Self {
        let mut session = Self {
            stop_at: seconds.map(|seconds| world.tick().plus(seconds.0)),
            history: History::new(world, BUDGET),
            clock: Clock::new(),
            watcher: Watcher::of(&scenario.files),
            scenario,
            pending: Settings::default(),
            edits: Settings::default(),
            selection: None,
            breakpoints: Vec::new(),
            message: None,
            problem: None,
            generation: 0,
            overrides,
            threads,
            last_frame: None,
        };
        session.open_on(pause_at, select);
        session
    }

    pub fn world(&self) -> &World {
        self.history.world()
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
        let world = self.world();
        let at = world.get(panic.id).map_or(world.view().ground.bounds().centre(), |it| it.location());
        let when = if world.tick() < panic.tick { "before" } else { "after" };
        self.selection =
            Some(Selection { id: panic.id, species: panic.species, last_seen: (world.tick(), at), follow: true });
        self.problem = Some(format!("{panic}\nThe world is paused just {when} that tick."));
        self.clock.paused = true;
    }

    /// Runs the ticks that real time calls for.
    pub fn advance(&mut self) {
        if self.watcher.has_news() {
            self.reload();
        }
        if self.is_finished() {
            return;
        }
        let now = Instant::now();
        self.clock.pass(now - self.last_frame.replace(now).unwrap_or(now));
        while !self.is_finished() && now.elapsed() < TICK_BUDGET && self.clock.take_tick() {
            self.step();
        }
    }

    /// Runs one tick, and pauses if it hits a breakpoint or a panic.
    pub fn step(&mut self) {
        if let Err(panic) = self.history.step() {
            self.stop_at_panic(&panic);
            // A terminal is where a line's number can be copied or clicked.
            return drop(writeln!(std::io::stderr(), "error: {}", Error::from(panic)));
        }
        let world = self.history.world();
        if let Some(selection) = &mut self.selection
            && let Some(entity) = world.get(selection.id)
        {
            selection.last_seen = (world.tick(), entity.location());
        }
        self.pause_at_breakpoint();
    }

    /// Pauses, and moves so many ticks along the timeline. One step may go past its end.
    pub fn skip(&mut self, ticks: i32) {
        self.clock.paused = true;
        match ticks {
            1 => self.step(),
            _ => self.history.seek(Tick(self.world().tick().0.saturating_add_signed(ticks))),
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
        let world = self.world();
        self.selection = world.get(id).map(|it| Selection {
            id,
            species: it.species,
            last_seen: (world.tick(), it.location()),
            follow: true,
        });
    }

    pub fn act(&mut self, action: Action) {
        let unborn = self.world().next_id();
        if let Err(error) = self.history.act(action) {
            return self.problem = Some(error.to_string());
        }
        // The old future is gone, and the new one gives its ids to others.
        self.selection = self.selection.filter(|selection| selection.id < unborn);
        self.breakpoints.retain(|breakpoint| breakpoint.only.is_none_or(|id| id < unborn));
    }

    pub fn say(&mut self, message: String) {
        self.message = Some((message, Instant::now()));
    }

    /// Tells the user of a file that was written, or why it was not.
    pub fn report(&mut self, written: Result<PathBuf>) {
        match written {
            Ok(path) => self.say(format!("Wrote {}", path.display())),
            Err(error) => self.problem = Some(error.to_string()),
        }
    }

    /// A name in the working folder that is not taken.
    pub fn new_file(&self, extension: &str) -> PathBuf {
        free_name(
            &format!("antnest-{}-{}-{}", self.plain_name(), self.world().seed(), self.world().tick().count()),
            extension,
        )
    }

    /// The scenario's name, fit for a file's.
    fn plain_name(&self) -> String {
        self.scenario.plan.name.chars().take(40).map(|it| if it.is_alphanumeric() { it } else { '-' }).collect()
    }

    pub fn save(&mut self) {
        let path = self.new_file("save");
        self.report(self.world().save(&path).map(|()| path));
    }
}
