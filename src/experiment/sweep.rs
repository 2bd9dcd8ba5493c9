//! A sweep: every combination of some constants' values, each on the same seeds.

use std::collections::HashMap;
use std::str::FromStr;

use xxhash_rust::xxh3::xxh3_64;

use super::csv::as_text;
use crate::constants::Value;
use crate::error::{Error, Result};
use crate::scenario::Scenario;
use crate::time::Tick;
use crate::world::World;
use crate::{files, limits};

/// One constant and the values to try.
#[derive(Clone, Debug)]
pub(crate) struct Varied {
    pub key: String,
    pub values: Vec<Value>,
}

impl Varied {
    /// Reads `V1,V2,…`. A comma inside brackets belongs to its value, and `FROM..TO:STEP` stands for several.
    pub fn parse(key: &str, list: &str) -> Result<Self> {
        let mut depth = 0_i32;
        let values = list.split(|letter| {
            depth += i32::from(letter == '[') - i32::from(letter == ']');
            letter == ',' && depth == 0
        });
        let values: Vec<_> = values.map(expand).collect::<Result<_>>().map_err(|error| error.about(key))?;
        Ok(Self { key: key.to_owned(), values: values.concat() })
    }
}

/// A range takes in both its ends, and its step is 1 unless it says.
fn expand(text: &str) -> Result<Vec<Value>> {
    let Some((from, rest)) = text.split_once("..").filter(|_| !text.contains('[')) else {
        return Ok(vec![Value::parse(text)]);
    };
    let (to, step) = rest.trim_start_matches('=').split_once(':').unwrap_or((rest.trim_start_matches('='), "1"));
    match [from, to, step].map(|number| number.trim().parse::<f64>().ok().filter(|number| number.is_finite())) {
        [Some(from), Some(to), Some(step)] if step > 0.0 && from <= to => {
            let steps = ((to - from) / step + 1e-9).floor();
            limits::SWEEP_RUNS.check(steps as u64, "--vary")?;
            // Rounding keeps 0.1 + 0.2 from showing as 0.30000000000000004.
            Ok((0..=steps as u32)
                .map(|number| Value::Number(((from + f64::from(number) * step) * 1e9).round() / 1e9))
                .collect())
        }
        _ => Err(Error::input(format!("`{text}` is not a range"), "write FROM..TO:STEP, upwards, such as 20..200:20")),
    }
}

/// Part `number` of `parts`, counted from 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shard {
    number: usize,
    parts: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, parts: 1 };

    pub fn holds(self, run: usize) -> bool {
        run % self.parts == self.number - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text
            .split_once('/')
            .and_then(|(number, parts)| Some(Self { number: number.parse().ok()?, parts: parts.parse().ok()? }));
        shard
            .filter(|shard| (1..=shard.parts).contains(&shard.number))
            .ok_or("write I/N with I from 1 to N, such as 1/4")
    }
}

/// Runs are numbered by setting, then by seed.
pub(crate) struct Sweep {
    scenario: Scenario,
    varied: Vec<Varied>,
    first_seed: u64,
    pub seeds: usize,
    ticks: Tick,
    /// The names of the summary's figures.
    pub figures: Vec<String>,
    /// Stands for everything that decides the rows, so that two sweeps are never mixed in one file.
    pub fingerprint: String,
    /// Stands for the program itself, since the fingerprint can't see a creature's code.
    build: String,
    /// Whether rows that another build wrote may be used.
    pub takes_any_build: bool,
}

impl Sweep {
    /// Checks every key, value and combination.
    pub fn new(scenario: Scenario, mut varied: Vec<Varied>, first_seed: u64, seeds: u64, ticks: Tick) -> Result<Self> {
        let runs = varied.iter().fold(seeds, |runs, varied| runs.saturating_mul(varied.values.len() as u64));
        limits::SWEEP_RUNS.check(runs, "--seeds × --vary")?;
        if first_seed.checked_add(seeds).is_none() {
            return Err(Error::input("the seeds would run past the largest", "start from a smaller one").at("--seed"));
        }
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
        let identity =
            format!("{:?}", (env!("CARGO_PKG_VERSION"), constants, layout, &varied, first_seed, seeds, ticks));
        let fingerprint = format!("sweep-{:016x}", xxh3_64(identity.as_bytes()));
        let mut sweep = Self {
            scenario,
            varied,
            first_seed,
            seeds: seeds as usize,
            ticks,
            figures: Vec::new(),
            fingerprint,
            build: String::new(),
            takes_any_build: false,
        };

        // Every row has the same columns, so a species that is in any setting is in the cast of all.
        for setting in 0..sweep.settings() {
            let scenario = sweep.scenario_of(setting)?;
            scenario.check()?;
            sweep.scenario.plan.reported = scenario.plan.reported;
        }
        let empty = World::unpeopled(&sweep.scenario_of(0)?.plan, sweep.scenario.catalogue.clone(), first_seed)?;
        sweep.figures = empty.figures().flat().into_iter().map(|(name, _)| name).collect();
        Ok(sweep)
    }

    /// Each varied key that nothing in the scenario reads, as far as can be told before it runs, and why.
    pub fn unread_keys(&self) -> Vec<(&str, String)> {
        let (plan, catalogue) = (&self.scenario.plan, &self.scenario.catalogue);
        let mut cast = Vec::new();
        for scenario in (0..self.settings()).filter_map(|setting| self.scenario_of(setting).ok()) {
            cast.extend(
                scenario
                    .plan
                    .species_taking_part(catalogue)
                    .into_iter()
                    .filter(|it| !cast.contains(it))
                    .collect::<Vec<_>>(),
            );
        }
        let has_scent = |name: &str| {
            cast.iter()
                .flat_map(|&it| &catalogue.species(it).scents)
                .any(|it| name == "cell" || name.starts_with(it.name))
        };
        let why = |key: &str| match key.split_once('.')? {
            ("nest", _) if plan.nests.is_empty() => Some("it has no nest".to_owned()),
            ("scent", name) if !has_scent(name) => Some("no species in it uses that scent".to_owned()),
            (name, _) => {
                catalogue.find_species(name).ok().filter(|it| !cast.contains(it)).map(|_| format!("it has no `{name}`"))
            }
        };
        self.varied.iter().filter_map(|varied| Some((&*varied.key, why(&varied.key)?))).collect()
    }

    /// The varied keys whose values made no difference to any figure of any run.
    pub fn idle_keys(&self, rows: &std::collections::BTreeMap<usize, Vec<String>>) -> Vec<&str> {
        let is_idle = |&(column, varied): &(usize, &Varied)| {
            let mut by_the_rest = HashMap::new();
            varied.values.len() > 1
                && rows.len() == self.runs()
                && rows.values().all(|row| {
                    let (rest, figures) =
                        ((&row[..column], &row[column + 1..=self.varied.len()]), &row[self.figure_columns()]);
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

    /// Marks its rows as the work of the program in this file.
    pub fn note_build(&mut self, program: &std::path::Path) -> Result<()> {
        self.build = format!("build-{:016x}", xxh3_64(&files::read(program, limits::SAVE_BYTES)?));
        Ok(())
    }

    pub fn is_from_this_build(&self, row: &[String]) -> bool {
        row[self.figure_columns().end] == self.build
    }

    /// Whether a row's values and figures are still what its seal was made from.
    pub fn is_sealed(&self, row: &[String]) -> bool {
        let end = self.figure_columns().end;
        row[end + 1] == seal(&row[..end])
    }

    pub fn settings(&self) -> usize {
        self.varied.iter().map(|varied| varied.values.len()).product()
    }

    pub fn runs(&self) -> usize {
        self.settings() * self.seeds
    }

    /// Each varied key with its value. The last key changes fastest.
    pub fn values_of(&self, setting: usize) -> impl Iterator<Item = (&str, &Value)> {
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
        self.values_of(setting).try_for_each(|(key, value)| scenario.set_value(key, value))?;
        Ok(scenario)
    }

    pub fn seed_of(&self, run: usize) -> u64 {
        self.first_seed + (run % self.seeds) as u64
    }

    pub fn header(&self) -> Vec<String> {
        let keys = self.varied.iter().map(|varied| varied.key.as_str());
        keys.chain(["seed", "checksum"])
            .chain(self.figures.iter().map(String::as_str))
            .chain(["build", "seal", "sweep"])
            .map(as_text)
            .collect()
    }

    /// The cells that start a run's row and tell it from the others: its values and its seed.
    pub fn name_of(&self, run: usize) -> Vec<String> {
        self.values_of(run / self.seeds)
            .map(|(_, value)| as_text(&value.bare()))
            .chain([self.seed_of(run).to_string()])
            .collect()
    }

    /// Which cells of a row hold the figures.
    pub fn figure_columns(&self) -> std::ops::Range<usize> {
        self.varied.len() + 2..self.varied.len() + 2 + self.figures.len()
    }

    /// Does one run on this thread. Returns its row, and anything that the world had to say.
    pub fn run(&self, run: usize) -> Result<(Vec<String>, Vec<String>)> {
        let mut world = self.scenario_of(run / self.seeds)?.build(self.seed_of(run))?;
        world.set_threads(1);
        (0..self.ticks.0).try_for_each(|_| world.try_process())?;
        let summary = world.summary();
        let figures: HashMap<String, f64> = summary.flat().into_iter().collect();
        let mut row = self.name_of(run);
        row.push(summary.checksum);
        row.extend(self.figures.iter().map(|name| figures.get(name).unwrap_or(&0.0).to_string()));
        row.extend([self.build.clone(), seal(&row), self.fingerprint.clone()]);
        Ok((row, summary.notices))
    }
}

/// It starts with a word, so that a spreadsheet keeps it as text.
fn seal(cells: &[String]) -> String {
    format!("seal-{:08x}", xxh3_64(cells.join("\n").as_bytes()) as u32)
}
