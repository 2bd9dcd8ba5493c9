//! A sweep: every combination of some constants' values, each on the same seeds.

use std::collections::HashMap;

use super::csv::as_text;
use super::{Ran, RowEnding, Runs, Varied};
use crate::constants::ConstantValue;
use crate::error::{Error, Result};
use crate::limits;
use crate::scenario::Scenario;
use crate::time::Tick;
use crate::world::World;

/// Runs are numbered by setting, then by seed.
pub(crate) struct Sweep {
    scenario: Scenario,
    varied: Vec<Varied>,
    first_seed: u64,
    pub seeds: usize,
    ticks: Tick,
    /// The names of the summary's figures.
    pub figures: Vec<String>,
    pub stamp: RowEnding,
}

impl Sweep {
    /// Checks every key, value and combination.
    pub fn new(scenario: Scenario, mut varied: Vec<Varied>, first_seed: u64, seeds: u64, ticks: Tick) -> Result<Self> {
        let runs = varied.iter().fold(seeds, |runs, varied| runs.saturating_mul(varied.values.len() as u64));
        limits::SWEEP_RUNS.check(runs, "--seeds × --vary")?;
        super::seeds_from(first_seed, seeds)?;
        for number in 0..varied.len() {
            let repeated = varied[..number].iter().any(|other| other.key == varied[number].key);
            let Varied { key, values } = &mut varied[number];
            let mut written = std::collections::HashSet::new();
            for value in values {
                *value = scenario.catalogue.check(key, value).map_err(|error| error.at("--vary"))?;
                if repeated || !written.insert(value.to_string()) {
                    let cause =
                        if repeated { "it is varied twice".to_owned() } else { format!("{value} is listed twice") };
                    return Err(Error::input(cause, "give each value once, in one list").about(key).at("--vary"));
                }
            }
        }
        let constants: Vec<_> =
            scenario.catalogue.constants.iter().map(|it| (&it.key, scenario.value(&it.key))).collect();
        let layout = (scenario.plan.layout(), &scenario.plan.reported);
        let stamp = RowEnding::new("sweep", (constants, layout, &varied, first_seed, seeds, ticks));
        let mut sweep = Self { scenario, varied, first_seed, seeds: seeds as usize, ticks, figures: Vec::new(), stamp };

        // Every row has the same columns, so a species that is in any setting takes part in all.
        for setting in 0..sweep.settings() {
            let scenario = sweep.scenario_of(setting)?;
            scenario.check()?;
            sweep.scenario.plan.reported = scenario.plan.reported;
        }
        let empty = World::unpeopled(&sweep.scenario_of(0)?.plan, sweep.scenario.catalogue.clone(), first_seed)?;
        sweep.figures = empty.figure_names();
        Ok(sweep)
    }

    /// Each varied key that nothing in the scenario reads, as far as can be told before it runs, and why.
    pub fn unread_keys(&self) -> Vec<(&str, String)> {
        let plan = &self.scenario.plan;
        let catalogue = &self.scenario.catalogue;
        let mut taking_part = Vec::new();
        for scenario in (0..self.settings()).filter_map(|setting| self.scenario_of(setting).ok()) {
            for species in scenario.plan.species_taking_part(catalogue) {
                if !taking_part.contains(&species) {
                    taking_part.push(species);
                }
            }
        }
        let has_scent = |name: &str| {
            taking_part
                .iter()
                .flat_map(|&it| &catalogue.species(it).scents)
                .any(|it| name == "cell" || name.starts_with(it.name))
        };
        let why = |key: &str| match key.split_once('.')? {
            ("nest", _) if plan.nests.is_empty() => Some("it has no nest".to_owned()),
            ("scent", name) if !has_scent(name) => Some("no species in it uses that scent".to_owned()),
            (name, _) => catalogue
                .find_species(name)
                .ok()
                .filter(|it| !taking_part.contains(it))
                .map(|_| format!("it has no `{name}`")),
        };
        self.varied.iter().filter_map(|varied| Some((&*varied.key, why(&varied.key)?))).collect()
    }

    /// The varied keys whose values made no difference to any figure of any run.
    pub fn idle_keys(&self, rows: &std::collections::BTreeMap<usize, Vec<String>>) -> Vec<&str> {
        let is_idle = |&(column, varied): &(usize, &Varied)| {
            let mut by_the_rest = HashMap::new();
            varied.values.len() > 1
                && rows.len() == self.count()
                && rows.values().all(|row| {
                    let rest = (&row[..column], &row[column + 1..=self.varied.len()]);
                    let figures = &row[self.figure_columns()];
                    *by_the_rest.entry(rest).or_insert(figures) == figures
                })
        };
        self.varied.iter().enumerate().filter(is_idle).map(|(_, varied)| &*varied.key).collect()
    }

    /// A figure by its whole name, or by the end of it.
    pub fn figure_named(&self, name: &str) -> Result<&str> {
        let names = || self.figures.iter().map(String::as_str);
        let ending = Vec::from_iter(names().filter(|it| it.ends_with(&format!(".{name}"))));
        match (names().find(|&it| it == name || it.strip_prefix("counts.") == Some(name)), &ending[..]) {
            (Some(figure), _) | (None, &[figure]) => Ok(figure),
            (None, []) => Err(Error::unknown("figure", name, names().map(|it| it.trim_start_matches("counts.")))),
            (None, _) => Err(Error::input(
                format!("`{name}` could be several figures"),
                format!("choose from {}", ending.join(", ")),
            )),
        }
    }

    pub fn settings(&self) -> usize {
        self.varied.iter().map(|varied| varied.values.len()).product()
    }

    /// Each varied key with its value. The last key changes fastest.
    pub fn values_of(&self, setting: usize) -> impl Iterator<Item = (&str, &ConstantValue)> {
        let mut block = self.settings();
        self.varied.iter().map(move |Varied { key, values }| {
            block /= values.len();
            (key.as_str(), &values[setting / block % values.len()])
        })
    }

    pub fn label(&self, setting: usize) -> String {
        let parts: Vec<String> =
            self.values_of(setting).map(|(key, value)| format!("{key}={}", value.bare())).collect();
        if parts.is_empty() { self.scenario.plan.name.clone() } else { parts.join(" ") }
    }

    fn scenario_of(&self, setting: usize) -> Result<Scenario> {
        let mut scenario = self.scenario.clone();
        for (key, value) in self.values_of(setting) {
            scenario.set_value(key, value)?;
        }
        Ok(scenario)
    }

    pub fn seed_of(&self, run: usize) -> u64 {
        self.first_seed + (run % self.seeds) as u64
    }
}

impl Runs for Sweep {
    fn count(&self) -> usize {
        self.settings() * self.seeds
    }

    fn naming(&self) -> Vec<&str> {
        self.varied.iter().map(|varied| varied.key.as_str()).chain(["seed"]).collect()
    }

    fn name_of(&self, run: usize) -> Vec<String> {
        let values = self.values_of(run / self.seeds).map(|(_, value)| as_text(&value.bare()));
        values.chain([self.seed_of(run).to_string()]).collect()
    }

    fn figures(&self) -> &[String] {
        &self.figures
    }

    fn stamp(&self) -> &RowEnding {
        &self.stamp
    }

    fn measure(&self, run: usize) -> Result<Ran> {
        let mut world = self.scenario_of(run / self.seeds)?.build(self.seed_of(run))?;
        world.set_threads(1);
        for _ in 0..self.ticks.0 {
            world.try_process()?;
        }
        if let Some(problem) = world.own_figures().1.first() {
            let cause = format!("{}, on seed {}: {problem}", self.label(run / self.seeds), world.seed());
            return Err(Error::failure(cause, "a figure must have a value at the end of every run"));
        }
        let summary = world.summary();
        let all: HashMap<String, f64> = summary.flat().into_iter().collect();
        let figures = self.figures.iter().map(|name| all.get(name).copied().unwrap_or(0.0)).collect();
        Ok(Ran { checksum: summary.checksum, figures, notices: summary.notices })
    }
}
