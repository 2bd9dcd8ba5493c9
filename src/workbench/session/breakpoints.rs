//! The edges and states at which the run pauses.

use crate::catalogue::Catalogue;
use crate::entity::Fired;
use crate::language::{Renamed, Renaming};
use crate::space::Id;
use crate::species::Species;
use crate::workbench::command::{Breakpoint, Trigger};
use crate::world::World;

#[derive(Default)]
pub(crate) struct Breakpoints(Vec<Breakpoint>);

impl Breakpoints {
    pub fn contains(&self, breakpoint: Breakpoint) -> bool {
        self.0.contains(&breakpoint)
    }

    /// Those whose state or edge this world has. The others wait for an undo or a rewind to bring that back.
    pub fn that_can_be_hit(&self, world: &World) -> impl Iterator<Item = Breakpoint> {
        let can_be_hit =
            |breakpoint: &Breakpoint| triggers_of(world.catalogue(), breakpoint.species).contains(&breakpoint.on);
        self.0.iter().copied().filter(can_be_hit)
    }

    pub(super) fn toggle(&mut self, breakpoint: Breakpoint) {
        match self.0.iter().position(|&known| known == breakpoint) {
            Some(place) => _ = self.0.remove(place),
            None => self.0.push(breakpoint),
        }
    }

    /// Drops those that are for one entity, if its id is `first` or later.
    pub(super) fn forget_ids_from(&mut self, first: Id) {
        self.0.retain(|breakpoint| breakpoint.only.is_none_or(|id| id < first));
    }

    pub(super) fn forget_species_outside(&mut self, world: &World) {
        self.0.retain(|it| world.species_taking_part().any(|(_, species)| species.name == it.species));
    }

    /// Sets a breakpoint again wherever a renamed state or edge has taken its old name away.
    pub(super) fn follow_renaming(&mut self, renaming: &Renaming, catalogue: &Catalogue) {
        for breakpoint in self.0.clone() {
            let state = |old| renaming.of(breakpoint.species, &Renamed::State, old);
            let reason = |old| {
                if matches!(renaming.what, Renamed::Edge(_)) {
                    renaming.of(breakpoint.species, &renaming.what, old)
                } else {
                    old
                }
            };
            let is_its_heir = |new: &Trigger| match (breakpoint.on, *new) {
                (Trigger::State(old), Trigger::State(new)) => state(old) == new,
                (Trigger::Edge([from, to, why]), Trigger::Edge(new)) => [state(from), state(to), reason(why)] == new,
                _ => false,
            };
            let triggers = triggers_of(catalogue, breakpoint.species);
            if !triggers.contains(&breakpoint.on) {
                let heir = triggers.into_iter().find(is_its_heir).map(|on| Breakpoint { on, ..breakpoint });
                self.0.extend(heir.filter(|&heir| !self.contains(heir)));
            }
        }
    }

    /// The first transition of the last tick that hit one.
    pub(super) fn hit(&self, world: &World) -> Option<Fired> {
        world.fired().iter().copied().find(|fired| self.0.iter().any(|it| is_hit(it, fired, world)))
    }
}

fn triggers_of(catalogue: &Catalogue, species: &str) -> Vec<Trigger> {
    let Ok(species) = catalogue.find_species(species) else { return Vec::new() };
    let chart = &catalogue.species(species).chart;
    let edges = chart.all_edges().map(|edge| Trigger::Edge(chart.names_of_edge(edge)));
    edges.chain(chart.states.iter().map(|state| Trigger::State(state.name))).collect()
}

fn is_hit(breakpoint: &Breakpoint, fired: &Fired, world: &World) -> bool {
    let Species { name, chart, .. } = world.catalogue().species(fired.species);
    let is_triggered = || match (breakpoint.on, chart.transition(fired.transition)) {
        (Trigger::Edge(names), transition) => chart.names_of_edge(transition.edge) == names,
        (Trigger::State(name), transition) => {
            chart.entered_by(transition).iter().any(|&it| chart.state(it).name == name)
        }
    };
    *name == breakpoint.species && breakpoint.only.is_none_or(|id| id == fired.id) && is_triggered()
}
