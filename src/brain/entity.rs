//! One thing in the world: a body and a brain.

use glam::Vec2;

use super::turns::Pulse;
use super::{BreedIndex, StateMachine};
use crate::space::{Body, Hint, Id, Side, Slot, SpeciesIndex, Tick};

/// A creature or a thing. Every one, a leaf too, has a brain.
// In this order, the few bytes that show it to be idle lie together: from the end of `brain` to the start of `body`.
#[derive(Clone)]
#[repr(C)]
pub struct Entity {
    pub(crate) id: Id,
    pub(crate) slot: Slot,
    pub(crate) brain: StateMachine,
    pub(crate) breed: BreedIndex,
    pub(crate) species: SpeciesIndex,
    pub(crate) born: Tick,
    pub(crate) body: Body,
    pub(crate) hint: Hint,
    pub(crate) pulse: Pulse,
}

impl Entity {
    pub(crate) fn new(
        id: Id,
        species: SpeciesIndex,
        breed: BreedIndex,
        born: Tick,
        body: Body,
        brain: StateMachine,
    ) -> Self {
        let (slot, hint, pulse) = Default::default();
        Self { id, species, breed, born, slot, hint, pulse, body, brain }
    }

    /// Its id.
    pub fn id(&self) -> Id {
        self.id
    }

    /// Its state machine.
    pub fn brain(&self) -> &StateMachine {
        &self.brain
    }

    /// Where it is.
    pub fn location(&self) -> Vec2 {
        self.body.location
    }

    /// Where it is going.
    pub fn destination(&self) -> Vec2 {
        self.body.destination
    }

    /// The way it faces, as a unit vector.
    pub fn facing(&self) -> Vec2 {
        self.body.facing
    }

    /// The speed at which it moves when it has somewhere to go, in pixels a second.
    pub fn speed(&self) -> f32 {
        self.body.speed
    }

    /// Its health: 0 if it is dead, or if its species has none.
    pub fn health(&self) -> u32 {
        self.body.health
    }

    /// Its side.
    pub fn side(&self) -> Side {
        self.body.side
    }
}
