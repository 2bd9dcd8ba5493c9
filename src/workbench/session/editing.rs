//! The user's changes to the level. Each goes to the running world too, and can be undone.

use std::sync::Arc;

use super::{LastRun, Session};
use crate::constants::{Applies, Constant, Value};
use crate::error::Result;
use crate::history::{BUDGET, History};
use crate::language::{Edit, Renaming};
use crate::scenario::{Fixture, Level, Scenario};
use crate::time::Tick;
use crate::world::{Action, ActionKind, Plan, World};

impl Session {
    /// What a restart builds, what is marked, and what Save writes.
    pub fn scenario(&self) -> &Scenario {
        &self.level().scenario
    }

    /// The latest level. Rewinding does not change it, unless an edit in the past then drops the future.
    pub(super) fn level(&self) -> &Arc<Level> {
        &self.levels[self.levels.len() - 1].1
    }

    /// Replaces the latest scenario and leaves the world alone, for a change that the running world does not notice.
    pub(super) fn set_scenario(&mut self, scenario: Scenario) {
        let last = self.levels.len() - 1;
        self.levels[last].1 = Arc::new(Level { scenario, placed: self.level().placed.clone() });
    }

    /// How many of `levels` had begun by a tick. The first always counts.
    fn levels_until(&self, tick: Tick) -> usize {
        self.levels.partition_point(|&(since, _)| since <= tick).max(1)
    }

    /// The level that the world has at this tick.
    pub(super) fn level_now(&self) -> &Arc<Level> {
        &self.levels[self.levels_until(self.world().tick()) - 1].1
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
            self.act_on_the_world(Action(ActionKind::Remodel { species: new.plan.machines.clone(), renaming }))?;
        }
        for Constant { key, .. } in new.catalogue.constants.iter().filter(|it| it.applies != Applies::AtRestart) {
            let value = new.value(key);
            let is_new = old.scenario.catalogue.constant(key).is_err() || value != old.scenario.value(key);
            if is_new && value != self.world().constant(key) {
                self.act_on_the_world(Action(ActionKind::Set { key: key.clone(), value }))?;
            }
        }
        let now = self.world().tick();
        self.levels.truncate(self.levels.partition_point(|&(since, _)| since < now));
        self.levels.push((now, Arc::new(level)));
        self.levels.drain(..self.levels_until(self.history.span().0) - 1);
        Ok(())
    }

    /// Applies an action, which drops any future that was rewound. That future's ids will go to other entities, so a
    /// selection or a breakpoint that names one is dropped too.
    fn act_on_the_world(&mut self, action: Action) -> Result<()> {
        let unborn = self.world().next_id();
        self.history.act(action)?;
        self.selection.take_if(|selection| selection.id >= unborn);
        self.breakpoints.retain(|breakpoint| breakpoint.only.is_none_or(|id| id < unborn));
        Ok(())
    }

    /// Switches to a new scenario. Constants and machines change in the running world, and any other change restarts it
    /// on the same seed. Returns whether it restarted.
    pub(super) fn take_up(&mut self, new: Scenario, renaming: Option<Renaming>) -> Result<bool> {
        let old = self.scenario();
        let layout = |scenario: &Scenario| Plan { machines: Default::default(), ..scenario.plan.layout() };
        let constants = old.constants_unlike(&new);
        let is_early = |key: &str| new.catalogue.constant(key).is_ok_and(|it| it.applies == Applies::AtRestart);
        let is_changed = !constants.is_empty() || new.plan.machines != old.plan.machines;
        // A lesson's goal is marked from the start, and what the learner sees must be what is marked.
        let is_a_race = new.lesson.is_some() && new.plan.contest().is_none() && new.plan.goal.is_some();
        let must_restart = layout(&new) != layout(old)
            || (is_changed && (is_a_race || self.visit.is_some()))
            || !new.catalogue.has_the_names_of(self.world().catalogue())
            || constants.iter().any(|(key, ..)| is_early(key));
        if must_restart {
            self.rebuild(new, self.world().seed())?;
        } else if !is_changed {
            self.set_scenario(new);
        } else {
            self.go_on_with(self.branch_of(&new)?, renaming)?;
        }
        Ok(must_restart)
    }

    pub fn add_a_species(&mut self, name: &str, copy_of: Option<&str>, look: &str) -> Result<()> {
        self.change_and_save("the new species", self.scenario().with_new_species(name, copy_of, look)?, None)
    }

    /// Changes a machine, in the running world and in the level's file. `places` keep its states where they are drawn.
    pub fn edit(&mut self, species: &str, places: Vec<Edit>, edit: &Edit) -> Result<()> {
        let placed =
            (!places.is_empty()).then(|| self.scenario().with_edit(species, &Edit::Several(places))).transpose()?;
        let new = placed.as_ref().unwrap_or(self.scenario()).with_edit(species, edit)?;
        let renaming = Renaming::by(edit, species, &self.scenario().plan.machines);
        self.change_and_save("the change to the machine", new, renaming)
    }

    /// Switches to a new scenario as one undo step, called `what`, and writes it to the file.
    pub(super) fn change_and_save(
        &mut self,
        what: &'static str,
        new: Scenario,
        renaming: Option<Renaming>,
    ) -> Result<()> {
        self.end_undo_step();
        let was_visiting = self.visit.is_some();
        self.undoably(what, |session| session.take_up(new, renaming))?;
        if was_visiting {
            self.clock.paused = false;
        }
        self.note_that_the_step_saves();
        let saved = self.save_by_itself();
        self.show_any_error(saved);
        self.end_undo_step();
        Ok(())
    }

    pub fn constant(&self, constant: &Constant) -> Value {
        match constant.applies {
            Applies::AtRestart => self.scenario().value(&constant.key),
            _ => self.world().constant(&constant.key),
        }
    }

    pub fn needs_a_restart(&self) -> bool {
        let constants = self.world().catalogue().constants.iter();
        constants
            .filter(|it| it.applies == Applies::AtRestart)
            .any(|it| self.constant(it) != self.world().constant(&it.key))
    }

    pub fn set(&mut self, constant: &Constant, value: Value) {
        if constant.applies != Applies::AtRestart {
            return self.act(Action(ActionKind::Set { key: constant.key.clone(), value }));
        }
        let set = self.undoably("the change of a constant", |session| {
            session.set_scenario(session.scenario().with_constant(&constant.key, &value)?);
            Ok(())
        });
        self.show_any_error(set);
    }

    pub fn act(&mut self, action: Action) {
        let what = match action.0 {
            ActionKind::Steer(_) | ActionKind::Send { .. } => "taking over in the past",
            ActionKind::Set { .. } => "the change of a constant",
            ActionKind::Add(_) => "the drop",
            ActionKind::Move { .. } => "the move",
            ActionKind::AddWall(_) => "the wall",
            ActionKind::Paint { .. } => "the scent",
            ActionKind::ReplaceWall { .. } => "the change to a wall",
            _ => "the removal",
        };
        let is_play = matches!(action.0, ActionKind::Steer(_) | ActionKind::Send { .. });
        let is_live_play = is_play && self.world().tick() == self.history.span().1;
        // Playing in the present, or acting in a world that is only being watched, leaves the level alone.
        let done = if is_live_play || self.visit.is_some() {
            self.history.act(action)
        } else {
            self.undoably(what, |session| session.apply(action))
        };
        if done.is_err() {
            self.show_any_error(done);
        }
    }

    fn apply(&mut self, action: Action) -> Result<()> {
        let level = self.branch_of(self.scenario())?.after(&action, self.world())?;
        self.act_on_the_world(action)?;
        self.go_on_with(level, None)
    }

    /// Places a fixture, which builds the world again. The selection is kept if the level placed that entity.
    pub fn place(&mut self, fixture: Fixture) {
        let placed = self.undoably("the change to the level", |session| {
            let Level { scenario, placed } = session.level().with(fixture, session.world())?;
            let selected = session.selection.and_then(|it| Some((placed.get(&it.id)?, it.follow)));
            session.rebuild(scenario, session.world().seed())?;
            if let Some((placement, follow)) = selected
                && let Some((&id, _)) = session.level().placed.iter().find(|(_, other)| *other == placement)
            {
                session.select(id);
                session.set_following(follow);
            }
            Ok(())
        });
        self.show_any_error(placed);
    }

    pub fn restart_on_the_same_seed(&mut self) {
        self.restart(Ok(self.world().seed()));
    }

    pub fn restart(&mut self, seed: Result<u64>) {
        let restarted = self.undoably("the restart", |session| session.rebuild(session.scenario().clone(), seed?));
        if restarted.is_ok() {
            self.fresh_starts += 1;
            self.clock.paused = false;
        }
        self.show_any_error(restarted);
    }

    pub(super) fn rebuild(&mut self, scenario: Scenario, seed: u64) -> Result<()> {
        let world = scenario.build(seed)?;
        let is_comparable = seed == self.world().seed()
            && scenario.catalogue.has_the_names_of(self.world().catalogue())
            && self.visit.is_none();
        let has_run = self.history.span().1 >= Tick(Tick::SECOND);
        if !is_comparable {
            self.last_run = None;
        } else if has_run {
            self.last_run = Some(Arc::new(LastRun::of(self)));
        }
        self.begin(Level::new(scenario, &world), world);
        Ok(())
    }

    pub(super) fn begin(&mut self, level: Level, mut world: World) {
        world.set_threads(self.threads);
        self.hurrying_to = None;
        self.visit = None;
        self.stop_watching_at = None;
        self.began_as = Arc::new(level);
        self.levels = vec![(world.tick(), self.began_as.clone())];
        self.history = History::new(world, BUDGET);
        self.selection = None;
        self.rebuilds += 1;
        self.breakpoints.retain(|breakpoint| breakpoint.only.is_none());
    }
}
