//! Pausing when a chosen edge fires, or a chosen state is entered.

use super::{Selection, Session};
use crate::space::Id;
use crate::species::Species;
use crate::world::{Fired, World};

/// It goes by names, which outlast a change to the machine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Breakpoint {
    pub species: &'static str,
    /// With none, any creature of the species.
    pub only: Option<Id>,
    pub on: Trigger,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trigger {
    /// Its owner, its target and its reason.
    Edge([&'static str; 3]),
    State(&'static str),
}

impl Breakpoint {
    fn is_hit(&self, fired: &Fired, world: &World) -> bool {
        let Species { name, chart, .. } = world.catalogue().species(fired.species);
        let is_triggered = || match (self.on, chart.transition(fired.transition)) {
            (Trigger::Edge(names), transition) => chart.names_of_edge(transition.edge) == names,
            (Trigger::State(name), transition) => {
                chart.entered_by(transition).iter().any(|&it| chart.state(it).name == name)
            }
        };
        *name == self.species && self.only.is_none_or(|id| id == fired.id) && is_triggered()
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
