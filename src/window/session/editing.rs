//! The user's changes to the level. Each goes to the running world too, and can be undone.

use std::sync::Arc;

use super::{LastRun, Session};
use crate::constants::{Applies, Constant, Value};
use crate::error::Result;
use crate::history::{BUDGET, History};
use crate::scenario::{Fixture, Level, Scenario};
use crate::time::Tick;
use crate::world::{Action, ActionKind, World};

impl Session {
    /// What a restart builds. A rewind leaves it alone, until a change in the past drops the future.
    pub fn level(&self) -> &Arc<Level> {
        &self.levels[self.levels.len() - 1].1
    }

    /// The level as it stands at this tick, to change. The future has been dropped, or soon will be.
    pub(super) fn level_mut(&mut self) -> &mut Level {
        let (now, start) = (self.world().tick(), self.history.span().0);
        self.levels.truncate(self.levels.partition_point(|&(tick, _)| tick <= now).max(1));
        self.levels.drain(..self.levels.partition_point(|&(tick, _)| tick <= start).saturating_sub(1));
        if self.levels.last().is_some_and(|&(tick, _)| tick != now) {
            self.levels.push((now, self.level().clone()));
        }
        let last = self.levels.len() - 1;
        Arc::make_mut(&mut self.levels[last].1)
    }

    pub fn constant(&self, constant: &Constant) -> Value {
        match constant.applies {
            Applies::AtRestart => self.level().scenario.value(&constant.key),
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
            // It does not touch the run, so it holds at every tick.
            session
                .levels
                .iter_mut()
                .try_for_each(|(_, level)| Arc::make_mut(level).scenario.set_value(&constant.key, &value))
        });
        self.conclude(set);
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
        let done = match is_play && self.world().tick() == self.history.span().1 {
            true => self.history.act(action),
            false => self.undoably(what, |session| session.apply(action)),
        };
        if done.is_err() {
            self.conclude(done);
        }
    }

    pub(super) fn apply(&mut self, action: Action) -> Result<()> {
        let (present, unborn) = (self.level().present(self.world()), self.world().next_id());
        self.history.act(action.clone())?;
        let mut level = self.level_mut().clone();
        level.follow(&action, self.world(), &present, unborn);
        *self.level_mut() = level;
        // The old future is gone, and the new one gives its ids to others.
        self.selection = self.selection.filter(|selection| selection.id < unborn);
        self.breakpoints.retain(|breakpoint| breakpoint.only.is_none_or(|id| id < unborn));
        Ok(())
    }

    /// It builds the world again, and keeps the selection if that is part of the level.
    pub fn place(&mut self, fixture: Fixture) {
        let placed = self.undoably("the change to the level", |session| {
            let selected = session.selection.and_then(|it| Some((session.level().next_id_of(it.id)?, it.follow)));
            session.rebuild(session.level().with(fixture, session.world())?, session.world().seed())?;
            if let Some((id, follow)) = selected {
                session.select(id);
                session.selection.iter_mut().for_each(|selection| selection.follow = follow);
            }
            Ok(())
        });
        self.conclude(placed);
    }

    pub fn restart(&mut self, seed: Result<u64>) {
        let restarted =
            self.undoably("the restart", |session| session.rebuild(session.level().scenario.clone(), seed?));
        if restarted.is_ok() {
            (self.fresh_starts, self.clock.paused) = (self.fresh_starts + 1, false);
        }
        self.conclude(restarted);
    }

    pub(super) fn rebuild(&mut self, scenario: Scenario, seed: u64) -> Result<()> {
        let world = scenario.build(seed)?;
        let is_comparable =
            seed == self.world().seed() && scenario.catalogue.has_the_names_of(self.world().catalogue());
        let has_run = self.history.span().1 >= Tick(Tick::SECOND);
        self.last_run =
            if has_run { Some(Arc::new(LastRun::of(self))) } else { self.last_run.take() }.filter(|_| is_comparable);
        self.begin(Level::new(scenario, &world), world);
        Ok(())
    }

    pub(super) fn begin(&mut self, level: Level, mut world: World) {
        world.set_threads(self.threads);
        self.began_as = Arc::new(level);
        self.levels = vec![(world.tick(), self.began_as.clone())];
        (self.history, self.selection, self.rebuilds) = (History::new(world, BUDGET), None, self.rebuilds + 1);
        self.breakpoints.retain(|breakpoint| breakpoint.only.is_none());
    }
}
