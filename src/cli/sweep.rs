//! `antnest sweep`: many runs on all cores, and what they show.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::arguments::SweepArguments;
use super::runs::{self, News};
use super::{outputs, print, report, shell, start, tell};
use crate::catalogue::Catalogue;
use crate::error::{Error, Result};
use crate::experiment::{self, Runs, Sweep, Varied};
use crate::files::{Disk, Files};
use crate::time::Tick;

pub(super) fn sweep(arguments: &SweepArguments, catalogue: &Catalogue) -> Result<()> {
    let choice = &arguments.world.choice;
    let scenario = start::for_many_seeds(choice, catalogue)?;
    let length = arguments.seconds.unwrap_or_else(|| super::run::usual_length(&scenario.plan, Tick(0)));
    let title = format!(
        "{}: {} of {} s",
        crate::text::visible(&scenario.plan.name),
        crate::text::counted(arguments.seeds, "seed"),
        length.seconds()
    );
    let catalogue = scenario.catalogue.clone();
    let varied =
        arguments.vary.iter().map(|vary| varied(vary, arguments, &catalogue).map_err(|error| error.at("--vary")));
    let mut inputs = scenario.files();
    let mut sweep = Sweep::new(
        scenario,
        varied.collect::<Result<_>>()?,
        arguments.world.seed.unwrap_or(1),
        arguments.seeds,
        length,
    )?;
    if let Some(text) = arguments.show.iter().find(|text| !sweep.figures.iter().any(|figure| figure.contains(*text))) {
        return Err(Error::unknown("figure", text, sweep.figures.iter().map(String::as_str)).at("--show"));
    }
    let best =
        arguments.best.as_deref().map(|name| sweep.figure_named(name.trim_start_matches('-')).map(str::to_owned));
    let best = best.transpose().map_err(|error| error.at("--best"))?;
    let mut warned = Vec::new();
    for (key, why) in sweep.unread_keys() {
        tell(format!("antnest: warning: nothing in this scenario reads `{key}`, as {why}"));
        warned.push(key.to_owned());
    }
    inputs.extend(runs::sign(&mut sweep.stamp, &arguments.rows)?);
    outputs::check_picture(arguments.plot.as_deref(), "svg")?;
    outputs::check(&[&arguments.rows.out, &arguments.plot], &inputs)?;

    let panics = AtomicUsize::new(0);
    let rows = runs::run_missing(&sweep, &arguments.rows, arguments.world.threads, |run, news| match news {
        News::Notice(notice) => format!("antnest: {}: {notice}", sweep.label(run / sweep.seeds)),
        News::Panic(error) => {
            panics.fetch_add(1, Relaxed);
            format!("error: {}", naming_the_run(error, run, &sweep, length, arguments))
        }
    })?;
    for key in sweep.idle_keys(&rows).into_iter().filter(|key| warned.iter().all(|other| other != key)) {
        tell(format!("antnest: warning: `{key}` made no difference to any run, so perhaps nothing reads it"));
    }
    let is_wanted = |figure: &str| match arguments.show.as_slice() {
        [] if best.is_some() => best.as_deref() == Some(figure),
        [] => ["counts.", "mean_population.", "figures.", "won", "seconds_to_outcome", "score"]
            .iter()
            .any(|it| figure.starts_with(it)),
        texts => texts.iter().any(|text| figure.contains(text)),
    };
    let title =
        if rows.len() < sweep.count() { format!("{title}, {} of {} runs", rows.len(), sweep.count()) } else { title };
    let comparisons = experiment::compare(&sweep, &rows, is_wanted);
    if let Some(path) = &arguments.plot {
        Disk.write(path, experiment::svg(&title, &comparisons).as_bytes())?;
    }
    print(report::comparisons(&title, &comparisons))?;
    if let Some(figure) = &best {
        let lowest_first = arguments.best.as_ref().is_some_and(|name| name.starts_with('-'));
        print(report::ranking(&experiment::rank(&sweep, &rows, figure, lowest_first)))?;
    }
    match panics.into_inner() {
        0 => Ok(()),
        count => Err(Error::panic(
            format!("{count} of {} runs panicked, and the figures leave them out", sweep.count()),
            "mend the code at the lines named above",
        )),
    }
}

/// Says which run panicked, and how to repeat it.
fn naming_the_run(panic: Error, run: usize, sweep: &Sweep, length: Tick, arguments: &SweepArguments) -> Error {
    let setting = run / sweep.seeds;
    let mut choice = arguments.world.choice.clone();
    choice.set.extend(sweep.values_of(setting).map(|(key, value)| format!("{key}={}", value.bare())));
    let again = shell::command(shell::run(&choice, Some(sweep.seed_of(run)), length));
    panic.at(sweep.label(setting)).with_fix(format!("mend the code at that line. This repeats the run:\n{again}"))
}

fn varied(vary: &str, arguments: &SweepArguments, catalogue: &Catalogue) -> Result<Varied> {
    let (key, list) = start::key_and_value(vary, catalogue)?;
    if arguments.world.choice.set.iter().any(|setting| setting.split('=').next().map(str::trim) == Some(key)) {
        return Err(Error::input("it is given to `--set` too", "keep one of the two").about(key));
    }
    Varied::parse(key, list)
}
