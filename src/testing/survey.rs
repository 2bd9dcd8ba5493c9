//! Looking for bugs over many seeds.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::time::Tick;
use crate::{Finding, FindingKind, Scenario, World};

/// What some runs of one scenario showed.
#[derive(Default)]
pub(crate) struct Survey {
    /// Each different one, from the first seed that had it, with how many seeds did.
    pub findings: Vec<(Finding, u64)>,
    /// The edges that fired in no run: the species, the edge's names, and any earlier edge that won when it held.
    pub never_fired: Vec<(&'static str, [&'static str; 3], Option<&'static str>)>,
    fired: Vec<(&'static str, [&'static str; 3])>,
}

impl Survey {
    /// It uses the threads of the pool that it is called in.
    pub fn of(scenario: &Scenario, seeds: RangeInclusive<u64>, length: Tick, each: impl Fn() + Sync) -> Result<Self> {
        let run = |seed: u64| Self::of_run(scenario, seed, length).inspect(|_| each());
        seeds.into_par_iter().map(run).try_reduce(Self::default, |earlier, later| Ok(earlier.and(later)))
    }

    fn of_run(scenario: &Scenario, seed: u64, length: Tick) -> Result<Self> {
        let mut world = match scenario.build(seed) {
            Err(error) if error.is_panic() => {
                let finding = Finding::new(FindingKind::Panic, seed, Tick(0), error.to_string());
                return Ok(Self { findings: vec![(finding, 1)], ..Self::default() });
            }
            world => world?,
        };
        world.set_threads(1);
        // A panic is among the findings, and ends its run.
        let _ = (0..length.0).try_for_each(|_| world.try_process());
        Ok(Self::of_world(&world))
    }

    fn of_world(world: &World) -> Self {
        let mut survey =
            Self { findings: world.findings().iter().map(|it| (it.clone(), 1)).collect(), ..Self::default() };
        for (index, species) in world.species_taking_part() {
            let figures = world.census().of(index);
            for (names, fired) in
                species.chart.all_edges().map(|it| species.chart.names_of_edge(it)).zip(figures.by_edge(&species.chart))
            {
                match fired {
                    0 => survey.never_fired.push((species.name, names, figures.outranked.get(&names).copied())),
                    _ => survey.fired.push((species.name, names)),
                }
            }
        }
        survey
    }

    fn and(mut self, later: Self) -> Self {
        for (finding, seeds) in later.findings {
            match self.findings.iter_mut().find(|(known, _)| known.is_like(&finding)) {
                Some((_, count)) => *count += seeds,
                None => self.findings.push((finding, seeds)),
            }
        }
        for (species, names, winner) in later.never_fired {
            match self.never_fired.iter_mut().find(|known| (known.0, known.1) == (species, names)) {
                Some(known) => known.2 = known.2.or(winner),
                None => self.never_fired.push((species, names, winner)),
            }
        }
        self.fired.extend(later.fired);
        self.fired.sort_unstable();
        self.fired.dedup();
        self.never_fired.retain(|&(species, names, _)| !self.fired.contains(&(species, names)));
        self
    }
}

/// Runs a scenario on the seeds from 1 to `seeds`, on all cores, as `antnest check` does. Returns each different finding
/// once.
///
/// ```
/// use antnest::{FindingKind, Scenario, testing::check};
///
/// assert_eq!(check(&Scenario::builtin("classic")?, 4, 60.0)?, []);
/// assert_eq!(check(&Scenario::builtin("twitchy-guard")?, 1, 9.0)?[0].kind, FindingKind::Flapping);
/// # Ok::<(), antnest::Error>(())
/// ```
pub fn check(scenario: &Scenario, seeds: u64, seconds: f64) -> Result<Vec<Finding>, Error> {
    let survey = Survey::of(scenario, 1..=seeds, Tick::nearest(seconds), || ())?;
    Ok(survey.findings.into_iter().map(|(finding, _)| finding).collect())
}
