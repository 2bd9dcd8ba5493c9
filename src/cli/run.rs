//! `antnest run`: one run with no window.

use std::path::Path;

use super::arguments::{Choice, RunArguments};
use super::start::check_outputs;
use super::{print, progress_bar, report, tell};
use crate::error::{Error, Result};
use crate::experiment::{Series, Trace};
use crate::space::Tick;
use crate::world::World;

pub(super) fn run(mut world: World, arguments: &RunArguments) -> Result<()> {
    let RunArguments { save, csv, trace, .. } = arguments;
    let outputs: Vec<&Path> = [csv, trace, save].into_iter().flatten().map(|path| path.as_path()).collect();
    // A save may replace the save that it went on from, but nothing else may replace the input.
    let may_replace =
        usize::from(save.is_some() && arguments.world.choice.scenario.as_deref().is_some_and(crate::save::is_a_save));
    check_outputs(&outputs, &Choice::default())?;
    check_outputs(&outputs[..outputs.len() - may_replace], &arguments.world.choice)?;

    let mut series = csv.as_deref().map(|path| Series::create(path, &world)).transpose()?;
    let mut trace = trace.as_deref().map(Trace::create).transpose()?;
    let bar = progress_bar(arguments.seconds.seconds() as u64, "simulated seconds");
    let mut told = std::collections::BTreeSet::new();
    for done in 1..=arguments.seconds.0 {
        world.process();
        trace.iter_mut().try_for_each(|trace| trace.record(&world))?;
        if done.is_multiple_of(Tick::SECOND) || done == arguments.seconds.0 {
            series.iter_mut().try_for_each(|series| series.record(&world))?;
            bar.set_position((done / Tick::SECOND).into());
            for notice in world.notices.iter().filter(|&notice| told.insert(notice.clone())) {
                bar.suspend(|| tell(format!("antnest: {notice}")));
            }
        }
    }
    drop(bar);
    trace.map(Trace::finish).transpose()?;
    save.iter().try_for_each(|path| world.save(path))?;

    if arguments.json {
        let json = serde_json::to_string_pretty(&world.summary())
            .map_err(|error| Error::failure(error, "leave out `--json`"))?;
        print(json + "\n")
    } else {
        print(report::summary(&world))
    }
}
