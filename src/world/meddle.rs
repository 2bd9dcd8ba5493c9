//! Changes that no rule or action would make, for setting up a test.

use glam::Vec2;

use super::{Entity, World};
use crate::brain::{Memories, Turn};
use crate::error::{Error, Result};
use crate::machine::StateIndex;
use crate::panics;
use crate::space::{Blow, Id, Outbox, SpeciesIndex};

impl World {
    pub(crate) fn force_chance(&mut self, succeeds: bool) {
        self.view.forced_chance = Some(succeeds);
    }

    /// Runs the entries of a state, and of the parents round it that are not active yet, but no exit.
    pub(crate) fn force_state(&mut self, id: Id, state: StateIndex) -> Result<()> {
        let Entity { brain, body, born, config, .. } = self.entities.get_mut(&id).ok_or_else(|| gone(id))?;
        let (context, mut outbox) = (self.catalogue.context(&self.view), Outbox::default());
        let turn = Turn::new(id, *born, self.configs.get(*config), &context);
        if let Err(panic) = panics::catch(|| turn.config.rules.jump(state, brain, &turn, body, &mut outbox)) {
            turn.note_panic(*panic);
        }
        self.note(context.mistakes.take());
        self.census.recount(self.entities.values());
        let spawned = self.resolve(&mut outbox);
        self.bring_spawned(spawned);
        Ok(self.check_for_panic()?)
    }

    pub(crate) fn force_load(&mut self, id: Id, load: SpeciesIndex) -> Result<()> {
        self.entities.get_mut(&id).ok_or_else(|| gone(id))?.body.load = Some(load);
        Ok(())
    }

    pub(crate) fn force_hurt(&mut self, id: Id, damage: u32, from: Vec2) {
        if self.hurt(id, damage, from, Blow::Bite) {
            self.kill(id, None);
        }
    }

    pub(crate) fn memories_mut(&mut self, id: Id) -> Result<&mut Memories> {
        Ok(&mut self.entities.get_mut(&id).ok_or_else(|| gone(id))?.brain.memory)
    }

    pub(crate) fn find(&self, id: Id) -> Result<&Entity> {
        self.get(id).ok_or_else(|| gone(id))
    }
}

fn gone(id: Id) -> Error {
    Error::input(format!("entity {id} is not in the world"), "it may have been picked up, killed or removed")
}
