//! The run that the window is showing, and all that can be done to it that is not drawing.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use glam::Vec2;

use super::Showing;
use super::clock::Clock;
use super::reload::Watcher;
use crate::brain::{EdgeIndex, StateIndex};
use crate::constants::{Applies, Constant, Settings, Value};
use crate::error::Result;
use crate::files;
use crate::history::{BUDGET, History};
use crate::scenario::{Listing, Scenario};
use crate::space::{Id, SpeciesIndex, Tick};
use crate::world::{Action, Deed, Fired, Timed, World};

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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Breakpoint {
    pub species: SpeciesIndex,
    /// With none, any creature of the species.
    pub only: Option<Id>,
    pub on: Trigger,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trigger {
    Edge(EdgeIndex),
    State(StateIndex),
}

impl Breakpoint {
    fn is_hit(&self, fired: &Fired, world: &World) -> bool {
        let entered = || Trigger::State(world.catalogue.species(fired.species).chart.edge(fired.edge).to);
        fired.species == self.species
            && self.only.is_none_or(|id| id == fired.id)
            && (self.on == Trigger::Edge(fired.edge) || self.on == entered())
    }
}

impl Session {
    pub fn new(Showing { world, scenario, overrides, threads, seconds, .. }: Showing) -> Self {
        Self {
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
        }
    }

    pub fn world(&self) -> &World {
        self.history.world()
    }

    pub fn into_world(self) -> World {
        self.history.into_world()
    }

    pub fn is_finished(&self) -> bool {
        self.stop_at.is_some_and(|end| self.world().tick() >= end)
    }

    /// Runs `--seconds` at once, and holds still there.
    pub fn run_to_the_end(&mut self) {
        let end = *self.stop_at.get_or_insert(self.history.world().tick());
        (self.world().tick().0..end.0).for_each(|_| self.history.step());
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

    /// Runs one tick, and pauses if it hits a breakpoint.
    pub fn step(&mut self) {
        self.history.step();
        let world = self.history.world();
        if let Some(selection) = &mut self.selection
            && let Some(entity) = world.get(selection.id)
        {
            selection.last_seen = (world.tick(), entity.location());
        }
        if let Some(&fired) = world.fired.iter().find(|fired| self.breakpoints.iter().any(|it| it.is_hit(fired, world)))
        {
            let it = world.describe(fired, world.tick());
            let last_seen =
                (world.tick(), world.get(fired.id).map_or(world.view.ground.bounds().centre(), |it| it.location()));
            self.selection = Some(Selection { id: fired.id, species: fired.species, last_seen, follow: true });
            self.clock.paused = true;
            self.say(format!("Breakpoint: {} {} went {} → {} ({})", it.species, it.id, it.from, it.to, it.reason));
        }
    }

    /// Pauses, and moves so many ticks along the timeline. One step may go past its end.
    pub fn skip(&mut self, ticks: i32) {
        self.clock.paused = true;
        match ticks {
            1 => self.step(),
            _ => self.history.seek(Tick(self.world().tick().0.saturating_add_signed(ticks))),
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

    pub fn toggle(&mut self, breakpoint: Breakpoint) {
        match self.breakpoints.iter().position(|&known| known == breakpoint) {
            Some(place) => drop(self.breakpoints.remove(place)),
            None => self.breakpoints.push(breakpoint),
        }
    }

    pub fn act(&mut self, action: Action) {
        let unborn = self.world().next_id;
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
        let name: String =
            self.scenario.plan.name.chars().take(40).map(|it| if it.is_alphanumeric() { it } else { '-' }).collect();
        let stem = format!("antnest-{name}-{}-{}", self.world().seed(), self.world().tick().count());
        let names = (1..)
            .map(|copy| if copy == 1 { format!("{stem}.{extension}") } else { format!("{stem}-{copy}.{extension}") });
        names.map(PathBuf::from).find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
    }

    pub fn save(&mut self) {
        let path = self.new_file("save");
        self.report(self.world().save(&path).map(|()| path));
    }

    pub fn constant(&self, key: &str) -> Value {
        self.pending.0.get(key).cloned().unwrap_or_else(|| self.world().constant(key))
    }

    pub fn set(&mut self, constant: &Constant, value: Value) {
        let key = constant.key.clone();
        self.edits.0.insert(key.clone(), value.clone());
        match constant.applies {
            Applies::AtRestart if value == self.world().constant(&key) => drop(self.pending.0.remove(&key)),
            Applies::AtRestart => drop(self.pending.0.insert(key, value)),
            _ => self.act(Action(Deed::Set { key, value })),
        }
    }

    /// The scenario with the user's constants. The world knows which of them a rewind has undone, except for those
    /// that the scenario's own timed actions set too.
    fn edited(&self) -> Result<Scenario> {
        let mut scenario = self.scenario.clone();
        let sets = |name: &str, timed: &Timed| matches!(&timed.deed, Deed::Set { key, .. } if key == name);
        let is_timed = |name: &str| self.scenario.plan.actions.iter().any(|timed| sets(name, timed));
        let live = self.world().settings.0.iter().filter(|(key, _)| !is_timed(key));
        let mut edits = live.chain(self.edits.0.iter().filter(|(key, _)| is_timed(key))).chain(&self.pending.0);
        edits.try_for_each(|(key, value)| scenario.set_value(key, value))?;
        Ok(scenario)
    }

    pub fn export(&mut self) {
        let (path, text) =
            (self.new_file("toml"), self.edited().and_then(|scenario| scenario.to_toml(Listing::ChangesOnly)));
        self.report(
            text.and_then(|text| files::write_atomically(&path, |file| file.write_all(text.as_bytes()))).map(|()| path),
        );
    }

    pub fn restart(&mut self, seed: Result<u64>) {
        let restarted = self.edited().and_then(|scenario| self.start(&scenario, seed?));
        self.problem = restarted.err().map(|error| error.to_string());
    }

    pub fn open(&mut self, name: &str) {
        let opened = Scenario::open(name, &self.scenario.catalogue).and_then(|scenario| {
            self.start(&scenario, self.world().seed())?;
            (self.watcher, self.scenario, self.overrides) =
                (Watcher::of(&scenario.files), scenario, Settings::default());
            self.edits = Settings::default();
            Ok(())
        });
        self.problem = opened.err().map(|error| error.to_string());
    }

    fn start(&mut self, scenario: &Scenario, seed: u64) -> Result<()> {
        let mut world = scenario.build(seed)?;
        world.set_threads(self.threads);
        (self.history, self.pending, self.selection) = (History::new(world, BUDGET), Settings::default(), None);
        self.breakpoints.retain(|breakpoint| breakpoint.only.is_none());
        (self.generation, self.clock.paused) = (self.generation + 1, false);
        Ok(())
    }

    /// Constants change in the running world. Anything else starts it again, on the same seed.
    fn reload(&mut self) {
        let Some(path) = self.scenario.files.first().cloned() else { return };
        let reloaded = Scenario::open(&path, &self.scenario.catalogue).and_then(|mut new| {
            self.overrides.0.iter().try_for_each(|(key, value)| new.set_value(key, value))?;
            let old = &self.scenario;
            let changed: Vec<Constant> =
                new.catalogue.constants.iter().filter(|it| new.value(&it.key) != old.value(&it.key)).cloned().collect();
            if new.plan.layout() != old.plan.layout()
                || changed.iter().any(|constant| constant.applies == Applies::AtRestart)
            {
                let (mut merged, edited) = (new.clone(), self.edited()?);
                let mut kept =
                    edited.plan.settings.0.iter().filter(|(key, _)| changed.iter().all(|it| it.key != **key));
                kept.try_for_each(|(key, value)| merged.set_value(key, value))?;
                self.start(&merged, self.world().seed())?;
                self.say(format!("Reloaded {}, and restarted", path.display()));
            } else {
                changed.iter().for_each(|constant| self.set(constant, new.value(&constant.key)));
                self.say(format!("Reloaded {}", path.display()));
            }
            if new.files != self.scenario.files {
                self.watcher = Watcher::of(&new.files);
            }
            self.scenario = new;
            Ok(())
        });
        self.problem = reloaded.err().map(|error| error.to_string());
    }
}
