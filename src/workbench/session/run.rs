//! One run: a world with its past, and the level as it stood at each moment of that. Undo keeps copies of this.

use std::sync::Arc;

use super::last_run::LastRun;
use crate::constants::{Applies, Constant, ConstantValue};
use crate::error::Result;
use crate::history::{BUDGET, History};
use crate::language::{Renamed, Renaming};
use crate::scenario::{Level, Scenario};
use crate::time::Tick;
use crate::world::{Action, ActionKind, Plan, World};

/// A clone is cheap, as histories share their copies of the world.
#[derive(Clone)]
pub(crate) struct Run {
    pub history: History,
    /// The level as it has stood since each of these ticks. There is always one.
    levels: Vec<(Tick, Arc<Level>)>,
    /// The run's first tick, and the level that this tick was run with.
    pub(super) start: (Tick, Arc<Level>),
    /// What has been renamed and when, in order.
    renamings: Vec<(Tick, Renaming)>,
    /// The run before, if that had the same seed.
    pub last_run: Option<Arc<LastRun>>,
    pub visit: Option<Visit>,
    /// The seed of the level's own world, which a visit's need not have.
    pub(super) seed: u64,
    /// How many threads run the world. 0 means as many as are of use.
    threads: usize,
}

/// The world on show is not the level's own, but a failing check's scene or a game from a match.
#[derive(Clone)]
pub(crate) struct Visit {
    pub caption: String,
    /// Whether its creatures have the level's own machines, which can then be edited as usual.
    pub has_own_machines: bool,
    /// A test's scene is over in a moment, and pauses there.
    pub ends_at: Option<Tick>,
    /// A game of a match as it began, to be played again.
    pub game: Option<Arc<World>>,
}

/// What a change has done to the world.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WorldIs {
    Kept,
    Replaced,
}

impl Run {
    /// Whether the world's machines are the open level's. Those of a watched game may be another's.
    pub fn has_own_machines(&self) -> bool {
        self.visit.as_ref().is_none_or(|visit| visit.has_own_machines)
    }

    pub(super) fn new(level: Level, mut world: World, threads: usize) -> Self {
        world.set_threads(threads);
        let start = (world.tick(), Arc::new(level));
        Self {
            seed: world.seed(),
            history: History::new(world, BUDGET),
            levels: vec![start.clone()],
            start,
            renamings: Vec::new(),
            last_run: None,
            visit: None,
            threads,
        }
    }

    /// Another run on the same threads.
    pub(super) fn followed_by(&self, level: Level, world: World) -> Self {
        Self::new(level, world, self.threads)
    }

    pub fn world(&self) -> &World {
        self.history.world()
    }

    pub fn is_in_the_past(&self) -> bool {
        self.world().tick() < self.history.span().1
    }

    /// What a restart builds, what is marked, and what Save writes.
    pub fn scenario(&self) -> &Scenario {
        &self.level().scenario
    }

    /// The latest level. Rewinding does not change it, unless an edit in the past then drops the future.
    pub(super) fn level(&self) -> &Arc<Level> {
        &self.levels[self.levels.len() - 1].1
    }

    /// How many of `levels` had begun by a tick. The first always counts.
    fn levels_until(&self, tick: Tick) -> usize {
        self.levels.partition_point(|&(since, _)| since <= tick).max(1)
    }

    pub(super) fn level_at(&self, tick: Tick) -> &Arc<Level> {
        &self.levels[self.levels_until(tick) - 1].1
    }

    /// The level that the world has at the tick on show.
    pub(in crate::workbench) fn level_now(&self) -> &Arc<Level> {
        self.level_at(self.world().tick())
    }

    pub fn constant(&self, constant: &Constant) -> ConstantValue {
        match constant.applies {
            Applies::AtRestart => self.scenario().value(&constant.key),
            _ => self.world().constant(&constant.key),
        }
    }

    pub fn needs_a_restart(&self) -> bool {
        let mut early = self.world().catalogue().constants.iter().filter(|it| it.applies == Applies::AtRestart);
        early.any(|it| self.constant(it) != self.world().constant(&it.key))
    }

    /// Every name that a species' state has had in this run. Figures from before a renaming have the old one.
    pub fn names_of(&self, species: &str, state: &str) -> Vec<String> {
        let mut names = vec![state.to_owned()];
        for (_, renaming) in
            self.renamings.iter().rev().filter(|(_, it)| it.is_of(species) && it.what == Renamed::State)
        {
            if names.contains(&renaming.to) && !names.contains(&renaming.from) {
                names.push(renaming.from.clone());
            }
        }
        names
    }

    /// What a part of a species' machine is called now, given its name at an earlier tick.
    pub fn name_since<'a>(&'a self, then: Tick, species: &str, what: &Renamed, name: &'a str) -> &'a str {
        let between = self.renamings.iter().filter(|(tick, _)| (then..=self.world().tick()).contains(tick));
        between.fold(name, |name, (_, renaming)| renaming.of(species, what, name))
    }

    /// Replaces the latest scenario and leaves the world alone, for a change that the running world does not notice.
    pub(super) fn set_scenario(&mut self, scenario: Scenario) {
        let last = self.levels.len() - 1;
        self.levels[last].1 = Arc::new(Level { scenario, placed: self.level().placed.clone() });
    }

    /// The level to use when history branches at this tick. It has the scenario's constants and machines, but no wall,
    /// entity or action that was added later.
    fn branch_of(&self, scenario: &Scenario) -> Result<Level> {
        let now = self.level_now();
        let mut scenario = scenario.clone();
        if scenario.lists_unlike(&now.scenario).next().is_some() {
            let Plan { walls, entities, actions, .. } = now.scenario.plan.clone();
            scenario = scenario.with_plan(&Plan { walls, entities, actions, ..scenario.plan.clone() })?;
        }
        Ok(Level { scenario, placed: now.placed.clone() })
    }

    /// Gives the running world a level's machines and constants, and makes that the level from this tick on.
    fn go_on_with(&mut self, level: Level, renaming: Option<Renaming>) -> Result<()> {
        let old = self.level_now().clone();
        let new = &level.scenario;
        if new.plan.machines != self.world().plan().machines {
            let remodel = ActionKind::Remodel { species: new.plan.machines.clone(), renaming: renaming.clone() };
            self.history.act(Action(remodel))?;
            self.renamings.extend(renaming.map(|renaming| (self.history.world().tick(), renaming)));
        }
        for Constant { key, .. } in new.catalogue.constants.iter().filter(|it| it.applies != Applies::AtRestart) {
            let value = new.value(key);
            let is_new = old.scenario.catalogue.constant(key).is_err() || value != old.scenario.value(key);
            if is_new && value != self.world().constant(key) {
                self.history.act(Action(ActionKind::Set { key: key.clone(), value }))?;
            }
        }
        let now = self.world().tick();
        self.levels.truncate(self.levels.partition_point(|&(since, _)| since < now));
        self.levels.push((now, Arc::new(level)));
        self.levels.drain(..self.levels_until(self.history.span().0) - 1);
        if now == self.start.0 && !self.needs_a_restart() {
            self.start.1 = self.level().clone();
        }
        Ok(())
    }

    /// Switches to a new scenario. Constants and machines change in the running world, and any other change restarts it
    /// on the same seed.
    pub(super) fn take_up(&mut self, new: Scenario, renaming: Option<Renaming>) -> Result<WorldIs> {
        let old = self.scenario();
        let layout = |scenario: &Scenario| Plan { machines: Default::default(), ..scenario.plan.layout() };
        let constants = old.constants_unlike(&new);
        let is_early = |key: &str| new.catalogue.constant(key).is_ok_and(|it| it.applies == Applies::AtRestart);
        let is_changed = !constants.is_empty() || new.plan.machines != old.plan.machines;
        // A lesson's goal is marked from the start, and what the learner sees must be what is marked.
        let is_a_race = new.nearest_lesson().is_some() && new.plan.contest().is_none() && new.plan.goal.is_some();
        let must_restart = layout(&new) != layout(old)
            || (is_changed && (is_a_race || self.visit.is_some()))
            || !new.catalogue.has_the_names_of(self.world().catalogue())
            || constants.iter().any(|(key, ..)| is_early(key));
        if must_restart {
            return self.rebuild(new, self.seed);
        }
        if is_changed {
            self.go_on_with(self.branch_of(&new)?, renaming)?;
        } else {
            self.set_scenario(new);
        }
        Ok(WorldIs::Kept)
    }

    /// Does an action to the world, and writes it into the level.
    pub(super) fn apply(&mut self, action: Action) -> Result<WorldIs> {
        let level = self.branch_of(self.scenario())?.after(&action, self.world())?;
        self.history.act(action)?;
        self.go_on_with(level, None).map(|()| WorldIs::Kept)
    }

    /// Starts the next run, which is compared with this one if it has the same seed.
    pub(super) fn rebuild(&mut self, scenario: Scenario, seed: u64) -> Result<WorldIs> {
        let world = scenario.build(seed)?;
        let is_comparable = seed == self.world().seed()
            && scenario.catalogue.has_the_names_of(self.world().catalogue())
            && self.visit.is_none();
        let has_run = self.history.span().1 >= Tick(Tick::SECOND);
        let last_run = if has_run { Some(Arc::new(LastRun::of(self))) } else { self.last_run.clone() };
        *self = Self {
            last_run: last_run.filter(|_| is_comparable),
            ..self.followed_by(Level::new(scenario, &world), world)
        };
        Ok(WorldIs::Replaced)
    }

    /// Shows another world, and leaves the level alone.
    pub(super) fn begin_a_visit(&mut self, visit: Visit, world: World) -> WorldIs {
        *self = Self { visit: Some(visit), seed: self.seed, ..self.followed_by((**self.level()).clone(), world) };
        WorldIs::Replaced
    }

    /// A contest pauses at its end, and so does a test's scene.
    pub(super) fn ends_now(&self) -> bool {
        let world = self.world();
        let end_of_a_contest = world.plan().contest().and(world.game().ending).map(|(tick, _)| tick);
        [end_of_a_contest, self.visit.as_ref().and_then(|visit| visit.ends_at)].contains(&Some(world.tick()))
    }
}
