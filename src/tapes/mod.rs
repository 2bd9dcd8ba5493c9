//! Tapes of other people's games. `antnest_machine` reads and explains them, and this adds their files: opening one, and
//! editing the game's machines with their comments kept.

mod game_files;

use std::cell::Cell;
use std::path::Path;

pub(crate) use antnest_machine::tape::{Difference, Moment as TapedTick, Story, Tape, TickTime, Trouble};

pub(crate) use self::game_files::GameFiles;
use crate::error::{Error, Result};
use crate::files::Files;
use crate::job::pause;
use crate::limits;
use crate::text::some_of;

/// Thirty seconds of the crate's `duel`, for those who have no game.
pub(crate) const SAMPLE: (&str, &[u8]) = ("duel.tape", include_bytes!("../../resources/duel.tape"));

pub(crate) fn is_a_tape(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tape"))
}

pub(crate) fn bytes_of(path: &Path, files: &dyn Files) -> Result<Vec<u8>> {
    files.read(path, limits::TAPE_BYTES)
}

/// Reads a tape, with the share that is `done` kept up to date.
pub(crate) async fn read(name: &str, bytes: Vec<u8>, done: &Cell<f32>) -> Result<Tape> {
    let step = async |share| {
        done.set(share);
        pause().await;
    };
    Tape::read(bytes, step).await.map_err(|error| error.at(name))
}

/// The place of the brain that has this id. The `label` is needed only if several have.
pub(crate) fn brain_of(tape: &Tape, id: u64, label: Option<&str>) -> Result<usize> {
    let fits = |&brain: &usize| tape.stories[brain].id == id && label.is_none_or(|it| it == tape.stories[brain].label);
    let names = |brains: Vec<usize>| some_of(&Vec::from_iter(brains.into_iter().map(|it| tape.stories[it].name())));
    match Vec::from_iter((0..tape.stories.len()).filter(fits)) {
        found if found.len() == 1 => Ok(found[0]),
        found if found.is_empty() => {
            let name = format!("{} {id}", label.unwrap_or("brain"));
            Err(Error::input(
                format!("the tape has no {name}"),
                format!("it has {}", names((0..tape.stories.len()).collect())),
            ))
        }
        found => {
            Err(Error::input(format!("several brains have that id: {}", names(found)), "choose one with `--label`"))
        }
    }
}

/// Each of a brain's transitions in order, with its `[from, to, reason]`.
pub(crate) fn transitions_of(
    tape: &Tape,
    brain: usize,
) -> impl DoubleEndedIterator<Item = (TickTime, [&'static str; 3])> {
    tape.stories[brain].stays.iter().filter_map(|stay| {
        let (chart, (from, edge)) = (tape.chart(stay.version), stay.came_by?);
        Some((stay.since, [chart.state(from).name, chart.state(stay.state).name, chart.edge(edge).reason]))
    })
}

/// A brain's troubles that began in the last few seconds before a tick, or in it.
pub(crate) fn troubles_near(story: &Story, now: TickTime) -> impl Iterator<Item = &Trouble> {
    const RECENT: f64 = 5.0;
    story.troubles.iter().filter(move |it| it.at.tick <= now.tick && now.seconds - it.at.seconds < RECENT)
}
