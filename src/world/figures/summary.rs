//! A run's figures, by name.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::space::Colony;
use crate::world::{Finding, Flapping, Outcome, World};

/// The figures of a run so far. It serialises as `antnest run --json` prints it, and holds no timings.
///
/// Only the species that take part in the world are listed.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The seed.
    pub seed: u64,
    /// The ticks run.
    pub ticks: u64,
    /// [`World::checksum`].
    pub checksum: String,
    /// By species: how many there are now. A load is not an entity, so it is not counted.
    pub population: BTreeMap<String, u64>,
    /// By species: the mean population over all ticks.
    pub mean_population: BTreeMap<String, f64>,
    /// Totals such as `leaf.delivered` and `gate.short`.
    pub counts: BTreeMap<String, u64>,
    /// By species and innermost state: the share of all that species' time spent there.
    pub state_share: BTreeMap<String, BTreeMap<String, f64>>,
    /// By species and `from->to`: how often the edges between those states fired.
    pub transitions: BTreeMap<String, BTreeMap<String, u64>>,
    /// By nest's name: that colony's part of the figures.
    pub colonies: BTreeMap<String, ColonySummary>,
    /// Every pair of conditions that has been seen to fight.
    pub flapping: Vec<Flapping>,
    /// [`World::findings`].
    pub findings: Vec<Finding>,
    /// The edges that have not fired. One that several innermost states share is listed for each.
    pub never_fired: Vec<Edge>,
    /// [`World::outcome`].
    pub outcome: Option<Outcome>,
    /// With a goal: when the outcome came, or the run's length if there is none yet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds_to_outcome: Option<f64>,
    /// [`World::score`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// Those that [`Catalogue::with_figure`](crate::Catalogue::with_figure) adds.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub figures: BTreeMap<String, f64>,
    /// What the world could not do, such as grow past a limit.
    pub notices: Vec<String>,
}

/// One colony's figures, over all tiles.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ColonySummary {
    /// The loads in its stores.
    pub store: u64,
    /// By species: how many belong to its nests.
    pub population: BTreeMap<String, u64>,
    /// What was delivered to it, and what happened to those that belong to it.
    pub counts: BTreeMap<String, u64>,
}

/// One edge of one species' machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Edge {
    /// The species.
    pub species: &'static str,
    /// The state that it leaves.
    pub from: &'static str,
    /// The state that it enters.
    pub to: &'static str,
    /// Its condition's label.
    pub reason: &'static str,
    /// If it has held but never fired: the reason of an earlier edge that won.
    pub outranked_by: Option<&'static str>,
    /// Whether any creature has begun a turn in a state that it applies in.
    pub was_asked: bool,
}

impl Edge {
    pub(crate) fn why_it_never_fired(&self) -> String {
        match self.outranked_by {
            Some(reason) => format!("it held, but `{reason}` came first"),
            None if self.was_asked => "it never held".to_owned(),
            None => "it was never asked, as no creature was in a state that it applies in".to_owned(),
        }
    }
}

impl World {
    /// The figures of the run so far.
    pub fn summary(&self) -> Summary {
        Summary { checksum: self.checksum(), ..self.figures() }
    }

    /// The summary without its checksum, which is the only part whose cost grows with the number of entities.
    pub(crate) fn figures(&self) -> Summary {
        let (figures, problems) = self.own_figures();
        let end = self.game.ending.map_or(self.tick(), |(tick, _)| tick);
        let mut summary = Summary {
            seed: self.seed(),
            ticks: self.tick().count(),
            flapping: self.flapping().to_vec(),
            findings: self.findings().to_vec(),
            outcome: self.outcome(),
            seconds_to_outcome: self.plan.goal.as_ref().map(|_| end.seconds()),
            score: self.score(),
            figures,
            notices: self.notices().iter().cloned().chain(problems).collect(),
            ..Summary::default()
        };
        let share = |part: u64, whole: u64| if whole == 0 { 0.0 } else { part as f64 / whole as f64 };
        let mut colonies = vec![ColonySummary::default(); self.plan.colonies()];
        for nest in &self.view.nests {
            colonies[nest.colony.index()].store += u64::from(nest.store);
        }

        for (index, species) in self.species_taking_part() {
            let figures = self.census.of(index);
            let name = species.name;
            let chart = &species.chart;
            let lived = figures.ticks_in_state.iter().sum();
            summary.population.insert(name.to_owned(), figures.population.iter().sum());
            summary.mean_population.insert(name.to_owned(), share(figures.ticks_lived(), summary.ticks));
            let shares = chart.states.iter().zip(&figures.ticks_in_state).filter(|(state, _)| !state.is_parent());
            let shares = shares.map(|(state, &ticks)| (state.name.to_owned(), share(ticks, lived)));
            summary.state_share.insert(name.to_owned(), shares.collect());

            let transitions = summary.transitions.entry(name.to_owned()).or_default();
            for (transition, fired) in figures.transitions() {
                let [from, to, _] = chart.names_of(transition);
                *transitions.entry(format!("{from}->{to}")).or_default() += fired;
            }
            let unused = figures.edges_by_state(name).into_iter().filter(|&(_, has_fired)| !has_fired);
            summary.never_fired.extend(unused.map(|(edge, _)| edge));
            for (colony, (counts, &population)) in
                colonies.iter_mut().zip(figures.counts.iter().zip(&figures.population))
            {
                for (word, &count) in counts {
                    *summary.counts.entry(format!("{name}.{word}")).or_default() += count;
                    colony.counts.insert(format!("{name}.{word}"), count);
                }
                colony.population.insert(name.to_owned(), population);
            }
        }
        let gates = self.plan.gates.iter().zip(&self.census.gates);
        summary.counts.extend(gates.map(|(gate, &count)| (format!("gate.{}", gate.name), count)));
        let named =
            colonies.into_iter().enumerate().map(|(i, colony)| (self.plan.colony_name(Colony(i as u8)), colony));
        summary.colonies = named.take(self.plan.nests.len()).collect();
        summary
    }
}

impl Summary {
    /// Every number under its path in the JSON, such as `counts.leaf.delivered`. A lone colony's figures would only
    /// repeat the world's, so just its store is given.
    pub(crate) fn flat(&self) -> Vec<(String, f64)> {
        fn whole(prefix: String, table: &BTreeMap<String, u64>) -> impl Iterator<Item = (String, f64)> {
            table.iter().map(move |(key, &value)| (format!("{prefix}.{key}"), value as f64))
        }
        fn real(prefix: String, table: &BTreeMap<String, f64>) -> impl Iterator<Item = (String, f64)> {
            table.iter().map(move |(key, &value)| (format!("{prefix}.{key}"), value))
        }
        let mut flat = vec![("ticks".to_owned(), self.ticks as f64)];
        flat.extend(whole("population".into(), &self.population));
        flat.extend(real("mean_population".into(), &self.mean_population));
        flat.extend(whole("counts".into(), &self.counts));
        flat.extend(self.state_share.iter().flat_map(|(name, table)| real(format!("state_share.{name}"), table)));
        flat.extend(self.transitions.iter().flat_map(|(name, table)| whole(format!("transitions.{name}"), table)));
        for (name, colony) in &self.colonies {
            flat.push((format!("colonies.{name}.store"), colony.store as f64));
            if self.colonies.len() > 1 {
                flat.extend(whole(format!("colonies.{name}.population"), &colony.population));
                flat.extend(whole(format!("colonies.{name}.counts"), &colony.counts));
            }
        }
        flat.extend(real("figures".into(), &self.figures));
        if let Some(seconds) = self.seconds_to_outcome {
            flat.push(("won".to_owned(), f64::from(self.outcome == Some(Outcome::Won))));
            flat.push(("seconds_to_outcome".to_owned(), seconds));
        }
        flat.extend(self.score.map(|score| ("score".to_owned(), score)));
        flat.push(("flapping".to_owned(), self.flapping.len() as f64));
        flat
    }
}
