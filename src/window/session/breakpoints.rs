//! Pausing when a chosen edge fires, or a chosen state is entered.

use super::{Selection, Session};
use crate::machine::{EdgeIndex, StateIndex};
use crate::space::{Id, SpeciesIndex};
use crate::world::{Fired, World};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::window) struct Breakpoint {
    pub species: SpeciesIndex,
    /// With none, any creature of the species.
    pub only: Option<Id>,
    pub on: Trigger,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::window) enum Trigger {
    Edge(EdgeIndex),
    State(StateIndex),
}

impl Breakpoint {
    fn is_hit(&self, fired: &Fired, world: &World) -> bool {
        let chart = &world.catalogue().species(fired.species).chart;
        let is_triggered = || match (self.on, chart.transition(fired.transition)) {
            (Trigger::Edge(edge), transition) => transition.edge == edge,
            (Trigger::State(state), transition) => chart.entered_by(transition).contains(&state),
        };
        fired.species == self.species && self.only.is_none_or(|id| id == fired.id) && is_triggered()
    }
}

impl Session {
    pub fn toggle(&mut self, breakpoint: Breakpoint) {
        match self.breakpoints.iter().position(|&known| known == breakpoint) {
            Some(place) => drop(self.breakpoints.remove(place)),
            None => self.breakpoints.push(breakpoint),
        }
    }

    /// Selects the entity that hit one in the last tick, if any did.
    pub(super) fn pause_at_breakpoint(&mut self) {
        let world = self.history.world();
        if let Some(&fired) =
            world.fired().iter().find(|fired| self.breakpoints.iter().any(|it| it.is_hit(fired, world)))
        {
            let it = world.describe(fired, world.tick());
            let last_seen =
                (world.tick(), world.get(fired.id).map_or(world.view().ground.bounds().centre(), |it| it.location()));
            self.selection = Some(Selection { id: fired.id, species: fired.species, last_seen, follow: true });
            self.clock.paused = true;
            self.say(format!("Breakpoint: {} {} went {} → {} ({})", it.species, it.id, it.from, it.to, it.reason));
        }
    }
}
