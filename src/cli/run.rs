//! `antnest run`: one run with no window.

use super::arguments::RunArguments;
use super::start::Start;
use super::{outputs, print, progress_bar, report, shell, tell};
use crate::error::{Error, Result};
use crate::experiment::{Log, Series, Trace};
use crate::files::disk;
use crate::time::Tick;
use crate::world::{Plan, World};

/// How long a run from the tick `now` lasts if nobody says: a minute, or what is left of a contest.
pub(super) fn usual_length(plan: &Plan, now: Tick) -> Tick {
    let end = plan.contest().and(plan.deadline()).filter(|&end| end > now);
    end.map_or(Tick(60 * Tick::SECOND), |end| Tick(end.ticks_since(now)))
}

pub(super) fn run(start: Start, arguments: &RunArguments) -> Result<()> {
    let RunArguments { save, csv, trace, log, .. } = arguments;
    outputs::check(&[csv, trace, log], &start.inputs())?;
    // A save may replace the save that it went on from.
    outputs::check(&[csv, trace, log, save], &start.scenario.files())?;

    let mut world = start.world;
    let length = arguments.seconds.unwrap_or_else(|| usual_length(world.plan(), world.tick()));
    let mut series = csv.as_deref().map(|path| Series::create(path, &world)).transpose()?;
    let mut trace = trace.as_deref().map(Trace::create).transpose()?;
    let mut log = log.as_deref().map(|path| Log::create(path, &world)).transpose()?;
    let bar = progress_bar(length.seconds() as u64, "simulated seconds");
    let mut told = std::collections::BTreeSet::new();
    let mut tell_notices = |world: &World| {
        for notice in world.notices().iter().filter(|&notice| told.insert(notice.clone())) {
            bar.suspend(|| tell(format!("antnest: {}", crate::text::visible(notice))));
        }
    };
    tell_notices(&world);
    for done in 1..=length.0 {
        if let Err(panic) = world.try_process() {
            let seed = start.save.is_none().then_some(world.seed());
            let mut again = shell::run(&arguments.world.choice, seed, Tick(done - 1));
            again.extend(["--save".to_owned(), format!("seed-{}-tick-{}.save", world.seed(), panic.tick.0 - 1)]);
            let fix = format!("mend the code at that line. This saves the tick before:\n{}", shell::command(again));
            return Err(Error::from(panic).with_fix(fix));
        }
        if let Some(trace) = &mut trace {
            trace.record(&world)?;
        }
        if let Some(log) = &mut log {
            log.record(&world)?;
        }
        if done.is_multiple_of(Tick::SECOND) || done == length.0 {
            if let Some(series) = &mut series {
                series.record(&world)?;
            }
            bar.set_position((done / Tick::SECOND).into());
            tell_notices(&world);
        }
    }
    drop(bar);
    let (_, problems) = world.own_figures();
    for problem in problems {
        tell(format!("antnest: {problem}"));
    }
    if let Some(path) = save {
        disk::write_atomically(path, |file| crate::save::write(&world, start.level, file))?;
    }

    if arguments.json { super::print_json(world.summary()) } else { print(report::summary(&world)) }
}
