//! Changes that no rule or action would make, for setting up a test.

use std::sync::Arc;

use super::{Entity, World};
use crate::brain::{Memories, Turn};
use crate::error::{Error, Result};
use crate::machine::StateIndex;
use crate::panics;
use crate::space::{Id, Outbox, SpeciesIndex};

impl World {
    pub(crate) fn force_chance(&mut self, succeeds: bool) {
        self.view.forced_chance = Some(succeeds);
    }

    /// Runs the entries of a state, and of the parents round it that are not active yet, but no exit.
    pub(crate) fn force_state(&mut self, id: Id, state: StateIndex) -> Result<()> {
        let Entity { brain, body, born, config, slot, .. } = self.entities.get_mut(&id).ok_or_else(|| gone(id))?;
        let (context, mut outbox) = (self.catalogue.context(&self.view), Outbox::default());
        let turn = Turn::new(id, *born, self.configs.get(*config), &context);
        if let Err(panic) = panics::catch(|| turn.config.rules.jump(state, brain, &turn, body, &mut outbox)) {
            turn.note_panic(*panic);
        }
        let mistakes = context.mistakes.take();
        self.view.update(*slot, id, body);
        self.view.show_state(*slot, brain.state());
        self.note(mistakes);
        self.census.recount(self.entities.values());
        let spawned = self.resolve_between_ticks(&mut outbox);
        self.bring_spawned(spawned);
        self.deliver_mail();
        Ok(self.check_for_panic()?)
    }

    pub(crate) fn force_load(&mut self, id: Id, load: SpeciesIndex) -> Result<()> {
        self.entities.get_mut(&id).ok_or_else(|| gone(id))?.body.load = Some(load);
        Ok(())
    }

    pub(crate) fn hold(&mut self, id: Id) -> Result<()> {
        let Entity { body, config, .. } = self.entities.get_mut(&id).ok_or_else(|| gone(id))?;
        body.head_for(body.location);
        body.put_at(body.location);
        *config = Arc::make_mut(&mut self.configs).hold(*config);
        Ok(())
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
