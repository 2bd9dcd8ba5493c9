//! `antnest sweep`: many runs on all cores, and what they show.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::arguments::SweepArguments;
use super::{print, progress_bar, report, start, tell};
use crate::brain::Catalogue;
use crate::error::{Error, Result};
use crate::experiment::{self, RowFile, Shard, Sweep, Varied};
use crate::{files, save};

pub(super) fn sweep(arguments: &SweepArguments, catalogue: &Catalogue) -> Result<()> {
    let choice = &arguments.world.choice;
    if let Some(path) = choice.scenario.as_deref().filter(|path| save::is_a_save(path)) {
        let fix = "turn it into a scenario with `antnest constants SAVE > mine.toml`";
        return Err(Error::input("a save is one run, with one seed, so it can't be swept", fix).at(path.display()));
    }
    let scenario = start::scenario(choice, catalogue)?;
    let title = format!("{}: {} seeds of {} s", scenario.plan.name, arguments.seeds, arguments.seconds.seconds());
    let varied =
        arguments.vary.iter().map(|vary| varied(vary, arguments, catalogue).map_err(|error| error.at("--vary")));
    let sweep = Sweep::new(
        scenario,
        varied.collect::<Result<_>>()?,
        arguments.world.seed.unwrap_or(1),
        arguments.seeds,
        arguments.seconds,
    )?;
    if let Some(text) = arguments.show.iter().find(|text| !sweep.figures.iter().any(|figure| figure.contains(*text))) {
        return Err(Error::unknown("figure", text, sweep.figures.iter().map(String::as_str)).at("--show"));
    }
    let outputs: Vec<&Path> = arguments.out.iter().chain(&arguments.plot).map(|path| path.as_path()).collect();
    start::check_outputs(&outputs, choice)?;

    let rows = run_missing(&sweep, arguments)?;
    let is_wanted = |figure: &str| match arguments.show.as_slice() {
        [] => figure.starts_with("counts.") || figure.starts_with("mean_population."),
        texts => texts.iter().any(|text| figure.contains(text)),
    };
    let title =
        if rows.len() < sweep.runs() { format!("{title}, {} of {} runs", rows.len(), sweep.runs()) } else { title };
    let comparisons = experiment::compare(&sweep, &rows, is_wanted);
    if let Some(path) = &arguments.plot {
        files::write_atomically(path, |file| file.write_all(experiment::svg(&title, &comparisons).as_bytes()))?;
    }
    print(report::comparisons(&title, &comparisons))
}

fn varied(vary: &str, arguments: &SweepArguments, catalogue: &Catalogue) -> Result<Varied> {
    let (key, list) = start::key_and_value(vary, catalogue)?;
    if arguments.world.choice.set.iter().any(|setting| setting.split('=').next().map(str::trim) == Some(key)) {
        return Err(Error::input("it is given to `--set` too", "keep one of the two").about(key));
    }
    Ok(Varied::parse(key, list))
}

/// Does this shard's runs that the file does not hold yet. Returns every row, old and new.
fn run_missing(sweep: &Sweep, arguments: &SweepArguments) -> Result<BTreeMap<usize, Vec<String>>> {
    let file = arguments.out.as_deref().map(|path| RowFile::open(path, sweep)).transpose()?;
    let shard = arguments.shard.unwrap_or(Shard::WHOLE);
    let is_done = |run: &usize| file.as_ref().is_some_and(|file| file.rows.contains_key(run));
    let (done, missing): (Vec<usize>, Vec<usize>) =
        (0..sweep.runs()).filter(|&run| shard.holds(run)).partition(is_done);
    if !done.is_empty() {
        tell(format!("antnest: {} runs are in the file already, and {} are left", done.len(), missing.len()));
    }

    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.world.threads.map_or(0, usize::from)).build();
    let pool =
        pool.map_err(|error| Error::failure(format!("the threads could not start: {error}"), "lower `--threads`"))?;
    let (bar, results) = (progress_bar(missing.len() as u64, "runs"), Mutex::new((file, BTreeMap::new())));
    bar.tick();
    let run = |run: usize| {
        let (row, notices) = sweep.run(run)?;
        notices
            .iter()
            .for_each(|notice| bar.suspend(|| tell(format!("antnest: {}: {notice}", sweep.label(run / sweep.seeds)))));
        bar.inc(1);
        match &mut *results.lock().unwrap_or_else(PoisonError::into_inner) {
            (Some(file), _) => file.append(run, row)?,
            (None, rows) => drop(rows.insert(run, row)),
        }
        Ok(())
    };
    pool.install(|| missing.into_iter().par_bridge().try_for_each(run))?;
    let (file, rows) = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    file.map_or(Ok(rows), RowFile::finish)
}
