//! An entity's brain. How it takes a tick is in `antnest_machine`'s own `state_machine.rs`.

use std::any::Any;

use antnest_machine::chart::{self, Chart, NamedRecords, StateIndex};

use super::{Creature, Memories};
use crate::time::Tick;

/// An entity's brain: where it is in its species' chart, with its memory and its behaviour.
#[derive(Clone)]
pub struct StateMachine {
    pub(crate) memory: Memories,
    pub(crate) place: chart::StateMachine<Tick>,
}

impl StateMachine {
    /// The name of the current state. In a nested machine, that is the innermost one.
    pub fn state(&self) -> &'static str {
        self.chart().state(self.current()).name
    }

    /// The names of all the active states, from the outside in.
    pub fn path(&self) -> Vec<&'static str> {
        self.chart().path_to(self.current()).iter().map(|&state| self.chart().state(state).name).collect()
    }

    /// When the current state was entered.
    #[inline]
    pub fn entered(&self) -> Tick {
        self.place.entered()
    }

    /// The creature's memory, if it is a `C`.
    pub fn memory<C: Creature>(&self) -> Option<&C> {
        (self.memory.creature() as &dyn Any).downcast_ref()
    }

    /// The name of the behaviour that it holds.
    pub fn behaviour(&self) -> Option<&'static str> {
        self.memory.behaviour().as_ref().map(|behaviour| behaviour.name())
    }

    pub(crate) fn chart(&self) -> &Chart {
        self.memory.chart()
    }

    /// The innermost state.
    #[inline]
    pub(crate) fn current(&self) -> StateIndex {
        self.place.current()
    }

    /// Whether messages of this name must wait, in its present state.
    pub(crate) fn defers(&self, message: &str) -> bool {
        self.chart().defers(self.current(), message)
    }

    /// When an active state was entered.
    pub(crate) fn since(&self, state: StateIndex) -> Tick {
        self.place.since(self.chart(), state)
    }

    /// What it remembers of its parents and its ways back, by name.
    pub(crate) fn records(&self) -> Option<NamedRecords<Tick>> {
        self.place.records(self.chart())
    }

    /// One that goes on where it was, with no `entry`.
    pub(crate) fn resume(memory: Memories, state: StateIndex, entered: Tick, records: &NamedRecords<Tick>) -> Self {
        Self { place: chart::StateMachine::resume(memory.chart(), state, entered, records), memory }
    }
}
