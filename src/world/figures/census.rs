//! Running totals: who is in which state, which edges have fired, and what has happened.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Ledger;
use crate::catalogue::{Catalogue, Layers};
use crate::entity::{Entity, Fired};
use crate::language::Renamed;
use crate::space::{Colony, Side, SpeciesIndex};
use crate::world::{ActionKind, Contest, Edge, Plan};
use antnest_machine::chart::{Chart, ChartState, EdgeIndex, StateIndex, Transition};

/// Counts stop here, where an `f64` is still exact.
const LARGEST_COUNT: u64 = (1 << 53) - 1;

#[derive(Clone, Debug)]
pub(crate) struct Census {
    /// In the catalogue's order.
    pub species: Vec<Figures>,
    pub gates: Vec<u64>,
    /// In a contest: the two stores, as they are or as they were at the end.
    pub scores: Option<[u32; 2]>,
    pub ledger: Ledger,
}

/// One species' running totals.
#[derive(Clone, Debug)]
pub(crate) struct Figures {
    /// What the states and transitions are numbered by.
    pub chart: Arc<Chart>,
    /// Whether the species takes part in this world, and so is reported.
    pub takes_part: bool,
    /// By innermost state: how many are there now.
    pub in_state: Vec<u64>,
    /// By state: the ticks spent there, by all together.
    pub ticks_in_state: Vec<u64>,
    /// The ticks that were spent in states that an edit has since taken away.
    pub ticks_in_gone_states: u64,
    /// By transition: how often it has been taken.
    pub fired: Vec<u64>,
    /// The edges that held but lost to an earlier edge, before they had ever fired. The key is the loser's owner,
    /// target and reason, and the value is the winner's reason.
    pub outranked: BTreeMap<[&'static str; 3], &'static str>,
    /// What it has done to other species since the world was built or opened, for plots.
    pub achieved: BTreeMap<(SpeciesIndex, &'static str), u64>,
    /// By colony: how many there are now.
    pub population: Vec<u64>,
    /// By colony, then by a word such as `delivered`: how often that has happened.
    pub counts: Vec<BTreeMap<String, u64>>,
}

impl Figures {
    /// These figures, renumbered for an edited machine. States and edges are matched by name, and any that are gone
    /// lose their figures. `renamed` gives what a part is called now.
    pub fn fitted_to<'a>(&self, chart: &Arc<Chart>, renamed: impl Fn(&Renamed, &'a str) -> &'a str) -> Self {
        if Arc::ptr_eq(chart, &self.chart) {
            return self.clone();
        }
        let name_now = |state: StateIndex| renamed(&Renamed::State, self.chart.state(state).name);
        let old_state = |state: &ChartState| {
            self.chart.all_states().find(|&old| name_now(old) == state.name).filter(|_| !state.is_parent())
        };
        let by_state =
            |old: &[u64]| chart.states.iter().map(|it| old_state(it).map_or(0, |it| old[it.index()])).collect();
        let ticks_in_state: Vec<u64> = by_state(&self.ticks_in_state);
        let names = self.chart.transitions.iter().map(|&Transition { from, edge, to }| {
            let edge = self.chart.edge(edge);
            let owner = edge.owner.map(|owner| self.chart.state(owner).name.to_owned());
            [name_now(from), name_now(to), renamed(&Renamed::Edge(owner), edge.reason)]
        });
        let mut fired: BTreeMap<_, _> = names.zip(self.fired.iter().copied()).collect();
        Self {
            chart: chart.clone(),
            outranked: BTreeMap::new(),
            in_state: by_state(&self.in_state),
            ticks_in_gone_states: self.ticks_lived() - ticks_in_state.iter().sum::<u64>(),
            ticks_in_state,
            fired: chart.transitions.iter().map(|&it| fired.remove(&chart.names_of(it)).unwrap_or(0)).collect(),
            ..self.clone()
        }
    }

    /// The ticks lived by all members of the species together.
    pub fn ticks_lived(&self) -> u64 {
        self.ticks_in_gone_states + self.ticks_in_state.iter().sum::<u64>()
    }

    /// How many are in a state, or within it.
    pub fn count_in(&self, state: StateIndex) -> u64 {
        let chart = &self.chart;
        chart
            .all_states()
            .filter(|&inner| chart.is_within(inner, state))
            .map(|inner| self.in_state[inner.index()])
            .sum()
    }

    /// The usual transitions, and any other that has been taken, each with how often it has.
    pub fn transitions(&self) -> impl Iterator<Item = (Transition, u64)> {
        let all = self.chart.transitions.iter().copied().zip(self.fired.iter().copied()).enumerate();
        all.filter(|&(place, (_, fired))| place < self.chart.usual_transitions().len() || fired > 0).map(|(_, it)| it)
    }

    /// By innermost state: whether any creature has begun a turn there, and so has had its ways out asked.
    fn states_asked(&self) -> Vec<bool> {
        let mut turns = Vec::from_iter(self.ticks_in_state.iter().map(|&ticks| i128::from(ticks)));
        for (transition, fired) in self.transitions() {
            // A tick counts for the state that it ends in.
            turns[transition.from.index()] += i128::from(fired);
            turns[transition.to.index()] -= i128::from(fired);
        }
        turns.into_iter().map(|turns| turns > 0).collect()
    }

    /// Each edge as it is written, with whether it has fired.
    pub fn edges(&self, species: &'static str) -> Vec<(Edge, bool)> {
        let mut was_asked = vec![false; self.chart.edges.len()];
        for (state, _) in self.chart.all_states().zip(self.states_asked()).filter(|&(_, asked)| asked) {
            for way in self.chart.ways_out(state).iter() {
                was_asked[way.edge.index()] = true;
            }
        }
        let edge = |edge: EdgeIndex| self.edge(species, self.chart.names_of_edge(edge), edge, was_asked[edge.index()]);
        self.chart.all_edges().map(edge).zip(self.by_edge().into_iter().map(|fired| fired > 0)).collect()
    }

    /// As [`Self::edges`], but an edge is listed once for each innermost state that it leads from.
    pub fn edges_by_state(&self, species: &'static str) -> Vec<(Edge, bool)> {
        let asked = self.states_asked();
        let edge = |it: Transition| self.edge(species, self.chart.names_of(it), it.edge, asked[it.from.index()]);
        self.transitions().map(|(transition, fired)| (edge(transition), fired > 0)).collect()
    }

    fn edge(&self, species: &'static str, names: [&'static str; 3], edge: EdgeIndex, was_asked: bool) -> Edge {
        let [from, to, reason] = names;
        let outranked_by = self.outranked.get(&self.chart.names_of_edge(edge)).copied();
        Edge { species, from, to, reason, outranked_by, was_asked }
    }

    pub fn count_named(&self, state: &str) -> u64 {
        self.chart.state_named(state).map_or(0, |state| self.in_state[state.index()])
    }

    /// By edge, as it is written: how often it has fired, from whichever state.
    pub fn by_edge(&self) -> Vec<u64> {
        let chart = &self.chart;
        let mut totals = vec![0; chart.edges.len()];
        for (it, fired) in chart.transitions.iter().zip(&self.fired) {
            totals[it.edge.index()] += fired;
        }
        totals
    }
}

impl Census {
    pub(in crate::world) fn new(catalogue: &Catalogue, plan: &Plan) -> Self {
        let present = plan.species_taking_part(catalogue);
        let removes =
            plan.actions.iter().any(|timed| matches!(timed.kind, ActionKind::Remove { .. } | ActionKind::Erase { .. }));
        let figures = catalogue.all_species().map(|(index, species)| {
            let mut words = [&["spawned"], &species.counts[..]].concat();
            let defaults = Layers { catalogue, layers: &[] };
            if species.side != Side::Neutral && defaults.health_of(species) > 0 {
                words.extend(["bitten", "struck", "killed"]);
            }
            words.extend(removes.then_some("removed"));
            words.extend(species.counts.contains(&"delivered").then_some("lost"));
            if let Some(contest) = plan.contest().filter(|_| species.name == Contest::FOOD) {
                words.extend(["dropped", "stolen"]);
                words.extend(contest.windfalls.map(|_| "rotted"));
            }
            Figures {
                chart: species.chart.clone(),
                takes_part: present.contains(&index),
                in_state: vec![0; species.chart.states.len()],
                ticks_in_state: vec![0; species.chart.states.len()],
                ticks_in_gone_states: 0,
                fired: vec![0; species.chart.transitions.len()],
                outranked: BTreeMap::new(),
                achieved: BTreeMap::new(),
                population: vec![0; plan.colonies()],
                counts: vec![words.into_iter().map(|word| (word.to_owned(), 0)).collect(); plan.colonies()],
            }
        });
        Self { species: figures.collect(), gates: vec![0; plan.gates.len()], scores: None, ledger: Ledger::default() }
    }

    pub fn of(&self, species: SpeciesIndex) -> &Figures {
        &self.species[species.index()]
    }

    /// The index may come from another world's catalogue, so one that is out of range gives `false`.
    pub fn takes_part(&self, species: SpeciesIndex) -> bool {
        self.species.get(species.index()).is_some_and(|figures| figures.takes_part)
    }

    pub fn population(&self, species: SpeciesIndex) -> u64 {
        self.of(species).population.iter().sum()
    }

    pub fn total(&self, species: SpeciesIndex, word: &str) -> u64 {
        self.of(species).counts.iter().filter_map(|counts| counts.get(word)).sum()
    }

    pub fn count(&mut self, species: SpeciesIndex, colony: Colony, word: &str) {
        self.count_by(species, colony, word, 1);
    }

    pub fn count_by(&mut self, species: SpeciesIndex, colony: Colony, word: &str, amount: u64) {
        let figures = &mut self.species[species.index()];
        figures.takes_part = true;
        match figures.counts[colony.index()].get_mut(word) {
            Some(count) => *count = (*count + amount).min(LARGEST_COUNT),
            None => {
                figures.counts[colony.index()].insert(word.to_owned(), amount);
            }
        }
    }

    pub fn credit(&mut self, doer: SpeciesIndex, word: &'static str, other: SpeciesIndex) {
        *self.species[doer.index()].achieved.entry((other, word)).or_default() += 1;
    }

    pub fn join(&mut self, species: SpeciesIndex, colony: Colony, state: StateIndex) {
        let figures = &mut self.species[species.index()];
        figures.takes_part = true;
        figures.population[colony.index()] += 1;
        figures.in_state[usize::from(state.0)] += 1;
    }

    pub fn leave(&mut self, species: SpeciesIndex, colony: Colony, state: StateIndex) {
        let figures = &mut self.species[species.index()];
        figures.population[colony.index()] -= 1;
        figures.in_state[usize::from(state.0)] -= 1;
    }

    pub fn recount<'a>(&mut self, all: impl Iterator<Item = &'a Entity>) {
        for figures in &mut self.species {
            figures.in_state.fill(0);
        }
        for entity in all {
            self.species[entity.species.index()].in_state[entity.brain.current().index()] += 1;
        }
    }

    /// By species and edge: whether it has never been seen to hold.
    pub(in crate::world) fn edges_yet_to_hold(&self) -> Vec<Vec<bool>> {
        let of_a_species = |figures @ Figures { chart, outranked, .. }: &Figures| {
            let has_yet_to_hold = |(edge, fired)| fired == 0 && !outranked.contains_key(&chart.names_of_edge(edge));
            chart.all_edges().zip(figures.by_edge()).map(has_yet_to_hold).collect()
        };
        self.species.iter().map(of_a_species).collect()
    }

    pub(in crate::world) fn record_outranked(&mut self, outranked: &mut Vec<(SpeciesIndex, EdgeIndex, EdgeIndex)>) {
        outranked.sort_unstable();
        for (species, loser, winner) in outranked.drain(..) {
            let Figures { chart, outranked, .. } = &mut self.species[species.index()];
            outranked.entry(chart.names_of_edge(loser)).or_insert(chart.edge(winner).reason);
        }
    }

    /// Returns whether any transition was the first of its kind.
    pub(in crate::world) fn record_tick(&mut self, fired: &[Fired], catalogue: &Catalogue) -> bool {
        let mut has_a_first = false;
        for &Fired { species, transition, .. } in fired {
            let figures = &mut self.species[species.index()];
            let ends = catalogue.species(species).chart.transition(transition);
            has_a_first |= figures.fired[transition.index()] == 0;
            figures.fired[transition.index()] += 1;
            figures.in_state[usize::from(ends.from.0)] -= 1;
            figures.in_state[usize::from(ends.to.0)] += 1;
        }
        for figures in self.species.iter_mut().filter(|figures| figures.takes_part) {
            for (ticks, now) in figures.ticks_in_state.iter_mut().zip(&figures.in_state) {
                *ticks += now;
            }
        }
        has_a_first
    }
}
