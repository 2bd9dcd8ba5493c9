//! Pausing when a chosen edge fires, or a chosen state is entered.

use super::Session;
use crate::space::Id;
use crate::species::Species;
use crate::world::{Fired, World};

/// A place to pause. It holds names and not indices, as names outlast a change to the machine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Breakpoint {
    pub species: &'static str,
    /// The one creature to pause for. `None` means any creature of the species.
    pub only: Option<Id>,
    pub on: Trigger,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trigger {
    /// An edge fires. It is named by its owner, its target and its reason.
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

    /// Pauses if an entity hit a breakpoint in the last tick, and selects that entity.
    pub(super) fn pause_at_breakpoint(&mut self) {
        let world = self.history.world();
        let is_hit = |fired: &&Fired| self.breakpoints.iter().any(|it| it.is_hit(fired, world));
        if let Some(&fired) = world.fired().iter().find(is_hit) {
            let it = world.describe(fired, world.tick());
            self.pause_on(fired.id, fired.species);
            self.say(format!("Breakpoint: {} {} went {} → {} ({})", it.species, it.id, it.from, it.to, it.reason));
        }
    }
}
