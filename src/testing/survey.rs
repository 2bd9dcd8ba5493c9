//! Looking for bugs over many seeds.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::job::{finish, pause};
use crate::time::Tick;
use crate::{Edge, Finding, FindingKind, Scenario, World};

/// What some runs of one scenario showed.
#[derive(Default)]
pub(crate) struct Survey {
    /// Each different finding, from the first seed that had it, with how many seeds did.
    pub findings: Vec<(Finding, u64)>,
    /// The edges as they are written.
    pub edges: Firings,
    /// The same, from each innermost state, as a run's summary has them.
    pub transitions: Firings,
}

/// Each edge, with whether it has fired in any run.
#[derive(Default)]
pub(crate) struct Firings(Vec<(Edge, bool)>);

impl Firings {
    pub fn never_fired(&self) -> Vec<Edge> {
        self.0.iter().filter(|(_, has_fired)| !has_fired).map(|(edge, _)| *edge).collect()
    }

    fn note(&mut self, edge: Edge, has_fired: bool) {
        let names = |it: &Edge| [it.species, it.from, it.to, it.reason];
        match self.0.iter_mut().find(|(known, _)| names(known) == names(&edge)) {
            Some((known, ever)) => {
                known.outranked_by = known.outranked_by.or(edge.outranked_by);
                known.was_asked |= edge.was_asked;
                *ever |= has_fired;
            }
            None => self.0.push((edge, has_fired)),
        }
    }
}

impl Survey {
    /// Runs every seed, on the threads of the pool that it is called in. `each` is called as each run ends.
    pub fn of(scenario: &Scenario, seeds: RangeInclusive<u64>, length: Tick, each: impl Fn() + Sync) -> Result<Self> {
        let run = |seed: u64| finish(Self::of_run(scenario, seed, length, drop)).inspect(|_| each());
        seeds.into_par_iter().map(run).try_reduce(Self::default, |earlier, later| Ok(earlier.and(later)))
    }

    pub async fn of_run(scenario: &Scenario, seed: u64, length: Tick, each_tick: impl Fn(Tick)) -> Result<Self> {
        let mut world = match scenario.build(seed) {
            Err(error) if error.is_panic() => {
                let finding = Finding::new(FindingKind::Panic, seed, Tick(0), error.to_string());
                return Ok(Self { findings: vec![(finding, 1)], ..Self::default() });
            }
            world => world?,
        };
        world.set_threads(1);
        // A panic is among the findings, and ends its run.
        while world.tick() < length && world.try_process().is_ok() {
            each_tick(world.tick());
            pause().await;
        }
        Ok(Self::of_world(&world))
    }

    fn of_world(world: &World) -> Self {
        let mut survey =
            Self { findings: world.findings().iter().map(|it| (it.clone(), 1)).collect(), ..Self::default() };
        for (index, species) in world.species_taking_part() {
            let figures = world.census().of(index);
            survey.edges.0.extend(figures.edges(species.name));
            survey.transitions.0.extend(figures.edges_by_state(species.name));
        }
        survey
    }

    pub fn and(mut self, later: Self) -> Self {
        for (finding, seeds) in later.findings {
            match self.findings.iter_mut().find(|(known, _)| known.is_like(&finding)) {
                Some((_, count)) => *count += seeds,
                None => self.findings.push((finding, seeds)),
            }
        }
        for (edge, has_fired) in later.edges.0 {
            self.edges.note(edge, has_fired);
        }
        for (edge, has_fired) in later.transitions.0 {
            self.transitions.note(edge, has_fired);
        }
        self
    }
}

/// Runs a scenario on the seeds from 1 to `seeds`, on all cores, as `antnest check` does. Returns each different finding
/// once.
///
/// ```
/// use antnest::{FindingKind, Scenario, testing::findings};
///
/// assert_eq!(findings(&Scenario::builtin("classic")?, 4, 60.0)?, []);
/// assert_eq!(findings(&Scenario::builtin("twitchy-guard")?, 1, 9.0)?[0].kind, FindingKind::Flapping);
/// # Ok::<(), antnest::Error>(())
/// ```
pub fn findings(scenario: &Scenario, seeds: u64, seconds: f64) -> Result<Vec<Finding>, Error> {
    let survey = Survey::of(scenario, 1..=seeds.max(1), Tick::nearest(seconds), || ())?;
    Ok(survey.findings.into_iter().map(|(finding, _)| finding).collect())
}
