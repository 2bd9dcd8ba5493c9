//! Running totals: who is in which state, which edges have fired, and what has happened.

use std::collections::BTreeMap;

use super::{Deed, Gate, Plan};
use crate::brain::{Catalogue, Entity, Fired, StateIndex};
use crate::space::{Colony, Ground, Side, SpeciesIndex};

#[derive(Clone, Debug)]
pub(crate) struct Census {
    /// In the catalogue's order.
    pub species: Vec<Figures>,
    pub gates: Vec<u64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Figures {
    /// Whether the species takes part in this world, and so is reported.
    pub in_cast: bool,
    /// By state: how many are there now.
    pub in_state: Vec<u64>,
    /// By state: the ticks spent there, by all together.
    pub ticks_in_state: Vec<u64>,
    /// By edge.
    pub fired: Vec<u64>,
    /// By colony.
    pub population: Vec<u64>,
    /// By colony, then by word.
    pub counts: Vec<BTreeMap<String, u64>>,
}

impl Census {
    pub(super) fn new(catalogue: &Catalogue, plan: &Plan) -> Self {
        let cast = plan.full_cast(catalogue);
        let removes = plan.actions.iter().any(|timed| matches!(timed.deed, Deed::Remove { .. } | Deed::Erase { .. }));
        let figures = catalogue.all_species().map(|(index, species)| {
            let mut words = [&["spawned"], species.counts].concat();
            if species.side != Side::Neutral && species.has_health(catalogue) {
                words.extend(["bitten", "struck", "killed"]);
            }
            words.extend(removes.then_some("removed"));
            words.extend(species.counts.contains(&"delivered").then_some("lost"));
            Figures {
                in_cast: cast.contains(&index),
                in_state: vec![0; species.chart.states.len()],
                ticks_in_state: vec![0; species.chart.states.len()],
                fired: vec![0; species.chart.edges.len()],
                population: vec![0; plan.colonies()],
                counts: vec![words.into_iter().map(|word| (word.to_owned(), 0)).collect(); plan.colonies()],
            }
        });
        Self { species: figures.collect(), gates: vec![0; plan.gates.len()] }
    }

    pub fn of(&self, species: SpeciesIndex) -> &Figures {
        &self.species[species.index()]
    }

    pub fn population(&self, species: SpeciesIndex) -> u64 {
        self.of(species).population.iter().sum()
    }

    pub fn total(&self, species: SpeciesIndex, word: &str) -> u64 {
        self.of(species).counts.iter().filter_map(|counts| counts.get(word)).sum()
    }

    pub fn count(&mut self, species: SpeciesIndex, colony: Colony, word: &str) {
        let figures = &mut self.species[species.index()];
        figures.in_cast = true;
        match figures.counts[colony.index()].get_mut(word) {
            Some(count) => *count += 1,
            None => drop(figures.counts[colony.index()].insert(word.to_owned(), 1)),
        }
    }

    pub fn join(&mut self, species: SpeciesIndex, colony: Colony, state: StateIndex) {
        let figures = &mut self.species[species.index()];
        figures.in_cast = true;
        figures.population[colony.index()] += 1;
        figures.in_state[usize::from(state.0)] += 1;
    }

    pub fn leave(&mut self, species: SpeciesIndex, colony: Colony, state: StateIndex) {
        let figures = &mut self.species[species.index()];
        figures.population[colony.index()] -= 1;
        figures.in_state[usize::from(state.0)] -= 1;
    }

    pub(super) fn record_crossings<'a>(&mut self, gates: &[Gate], all: impl Iterator<Item = &'a Entity>, on: &Ground) {
        for body in all.map(|entity| &entity.body).filter(|body| body.came_from != body.location) {
            for (gate, crossings) in gates.iter().zip(&mut self.gates) {
                *crossings += u64::from(gate.is_crossed_by(body, on));
            }
        }
    }

    pub(super) fn record_tick(&mut self, fired: &[Fired], catalogue: &Catalogue) {
        for &Fired { species, edge, .. } in fired {
            let (figures, ends) = (&mut self.species[species.index()], catalogue.species(species).chart.edge(edge));
            figures.fired[usize::from(edge.0)] += 1;
            figures.in_state[usize::from(ends.from.0)] -= 1;
            figures.in_state[usize::from(ends.to.0)] += 1;
        }
        for figures in self.species.iter_mut().filter(|figures| figures.in_cast) {
            figures.ticks_in_state.iter_mut().zip(&figures.in_state).for_each(|(ticks, now)| *ticks += now);
        }
    }
}
