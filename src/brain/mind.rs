//! A creature's memory with its type forgotten, so that one map can hold every species.

use super::behaviour::Held;
use super::explain::Explain;
use super::machine::run;
use super::memory::AnyMemory;
use super::table::Table;
use super::{Creature, Me, Part, StateIndex, Turn};
use crate::space::{Body, Outbox};

/// What a brain works on, beside its own memory.
pub(crate) struct Limbs<'a> {
    pub behaviour: &'a mut Held,
    pub body: &'a mut Body,
    pub outbox: &'a mut Outbox,
}

/// Any [`Creature`].
pub(crate) trait Mind: Explain + AnyMemory {
    fn born(&mut self, turn: &Turn, limbs: Limbs);
    fn enter(&mut self, state: StateIndex, turn: &Turn, limbs: Limbs);
    fn name_of(&self, state: StateIndex) -> &'static str;
    fn copy(&self) -> Box<dyn Mind>;
}

impl<C: Creature> Mind for C {
    fn born(&mut self, turn: &Turn, limbs: Limbs) {
        let me = &mut Me::new(self, turn, limbs);
        run(C::START, Part::Born, Some(<C as Creature>::born), me);
        run(C::START, Part::Entry, C::START.entry, me);
    }

    fn enter(&mut self, state: StateIndex, turn: &Turn, limbs: Limbs) {
        let state = Table::state(state);
        run(state, Part::Entry, state.entry, &mut Me::new(self, turn, limbs));
    }

    fn name_of(&self, state: StateIndex) -> &'static str {
        Table::<C>::state(state).name
    }

    fn copy(&self) -> Box<dyn Mind> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Mind> {
    fn clone(&self) -> Self {
        self.copy()
    }
}
