//! Changes that no rule or action would make, for setting up a test.

use std::sync::Arc;

use super::{Plan, Timed, World};
use crate::brain::{Memories, Turn};
use crate::entity::Entity;
use crate::error::{Error, Result};
use crate::panics;
use crate::space::{Id, Outbox, SpeciesIndex, Variables};
use crate::time::Tick;
use antnest_machine::chart::{EdgeIndex, Parts, StateIndex};

impl World {
    pub(crate) fn force_chance(&mut self, succeeds: bool) {
        self.view.forced_chance = Some(succeeds);
    }

    /// Runs the entries of a state, and of the parents round it that are not active yet, but no exit.
    pub(crate) fn force_state(&mut self, id: Id, state: StateIndex) -> Result<()> {
        let Entity { brain, body, born, config, slot, .. } = self.entities.get_mut(&id).ok_or_else(|| gone(id))?;
        let context = self.catalogue.context(&self.view);
        let mut outbox = Outbox::default();
        let turn = Turn::new(id, *born, self.configs.get(*config), &context);
        if let Err(panic) = panics::catch(|| turn.config.rules.jump(state, brain, &turn, body, &mut outbox)) {
            turn.note_panic(*panic);
        }
        let mistakes = context.mistakes.take();
        self.view.update(*slot, id, body);
        self.view.show_state(*slot, brain.current().0);
        self.note_mistakes(mistakes);
        self.census.recount(self.entities.values());
        let spawned = self.resolve_between_ticks(&mut outbox);
        self.bring_spawned(spawned);
        self.deliver_mail();
        Ok(self.check_for_panic()?)
    }

    /// As `force_state`, but no code runs, and the state and any new parents were entered at `since`.
    pub(crate) fn resume_state(&mut self, id: Id, state: StateIndex, since: Tick) -> Result<()> {
        let Entity { brain, config, slot, .. } = self.entities.get_mut(&id).ok_or_else(|| gone(id))?;
        brain.place.jump(&self.configs.get(*config).chart, state, &mut NoCode { now: since });
        self.view.show_state(*slot, brain.current().0);
        self.census.recount(self.entities.values());
        self.deliver_mail();
        Ok(())
    }

    pub(crate) fn force_chance_of(&mut self, id: Id, reason: &'static str) {
        self.view.lucky_edges.push((id, reason));
    }

    pub(crate) fn meddle_with(&mut self, id: Id, change: impl FnOnce(&mut Entity)) -> Result<()> {
        let entity = self.entities.get_mut(&id).ok_or_else(|| gone(id))?;
        change(entity);
        self.view.update(entity.slot, id, &entity.body);
        Ok(())
    }

    /// Gives a world that has just begun some timed actions.
    pub(crate) fn schedule(&mut self, actions: Vec<Timed>) -> Result<()> {
        self.plan = Arc::new(Plan { actions, ..(*self.plan).clone() }.validated(&self.catalogue)?);
        self.do_timed_actions();
        self.deliver_mail();
        Ok(self.check_for_panic()?)
    }

    pub(crate) fn force_load(&mut self, id: Id, load: SpeciesIndex) -> Result<()> {
        self.meddle_with(id, |entity| entity.body.load = Some(load))
    }

    pub(crate) fn hold(&mut self, id: Id) -> Result<()> {
        let Entity { body, config, slot, has_moved, .. } = self.entities.get_mut(&id).ok_or_else(|| gone(id))?;
        body.head_for(body.location);
        body.put_at(body.location);
        *has_moved = false;
        self.view.update(*slot, id, body);
        *config = Arc::make_mut(&mut self.configs).hold(*config);
        Ok(())
    }

    pub(crate) fn memories_mut(&mut self, id: Id) -> Result<&mut Memories> {
        Ok(&mut self.entities.get_mut(&id).ok_or_else(|| gone(id))?.brain.memory)
    }

    pub(crate) fn shared_mut(&mut self, id: Id) -> Option<&mut Variables> {
        let entity = self.entities.get(&id)?;
        self.view.shared.get_mut(&(entity.species, self.plan.colony_at(entity.body.nest)))
    }

    pub(crate) fn find(&self, id: Id) -> Result<&Entity> {
        self.get(id).ok_or_else(|| gone(id))
    }
}

struct NoCode {
    now: Tick,
}

impl Parts<Tick> for NoCode {
    fn now(&self) -> Tick {
        self.now
    }

    fn holds(&mut self, _: EdgeIndex, _: usize, _: Tick) -> bool {
        false
    }

    fn think(&mut self, _: StateIndex, _: usize, _: Tick) {}
}

fn gone(id: Id) -> Error {
    Error::input(
        format!("entity {id} is not in the world"),
        "ids count from 1, and one that was there may have been picked up, killed or removed",
    )
}
