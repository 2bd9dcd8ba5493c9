//! Doing a sweep's or a match's runs on all cores, into a file that can be resumed.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::arguments::RowArguments;
use super::{progress_bar, tell, thread_pool};
use crate::error::{Error, Result};
use crate::experiment::{RowEnding, RowFile, Runs, Shard};

/// By the number of the run.
pub(super) type Rows = BTreeMap<usize, Vec<String>>;

/// What a run has to say, beside its row.
pub(super) enum News {
    Notice(String),
    /// It has no row.
    Panic(Error),
}

/// If the rows go to a file, marks them as this program's, and returns the program's own path.
pub(super) fn sign(stamp: &mut RowEnding, arguments: &RowArguments) -> Result<Option<PathBuf>> {
    if arguments.out.is_none() {
        return Ok(None);
    }
    let lost = |error| Error::failure(format!("the program can't find its own file: {error}"), "leave out `--out`");
    let program = std::env::current_exe().map_err(lost)?;
    stamp.note_build(&program)?;
    stamp.takes_any_build = arguments.any_build;
    Ok(Some(program))
}

/// Does this shard's runs that the file does not hold yet, and returns every row, old and new.
pub(super) fn run_missing(
    runs: &dyn Runs,
    arguments: &RowArguments,
    threads: Option<u16>,
    in_words: impl Fn(usize, News) -> String + Sync,
) -> Result<Rows> {
    let file = arguments.out.as_deref().map(|path| RowFile::open(path, runs)).transpose()?;
    let shard = arguments.shard.unwrap_or(Shard::WHOLE);
    let is_done = |run: &usize| file.as_ref().is_some_and(|file| file.rows.contains_key(run));
    let (done, missing): (Vec<usize>, Vec<usize>) =
        (0..runs.count()).filter(|&run| shard.holds(run)).partition(is_done);
    if !done.is_empty() {
        let [done, missing] = [done.len(), missing.len()]
            .map(|runs| if runs == 1 { "1 run is".to_owned() } else { format!("{runs} runs are") });
        tell(format!("antnest: {done} in the file already, and {missing} left"));
    }
    let foreign = file.iter().flat_map(|file| file.rows.values()).filter(|row| !runs.is_from_this_build(row)).count();
    if foreign > 0 {
        tell(format!("antnest: {foreign} rows are from another build, and are used as they are"));
    }

    let bar = progress_bar(missing.len() as u64, "runs");
    let results = Mutex::new((file, Rows::new()));
    bar.tick();
    let run = |run: usize| {
        let say = |news| bar.suspend(|| tell(in_words(run, news)));
        let result = runs.measure(run);
        bar.inc(1);
        let ran = match result {
            Err(error) if error.is_panic() => {
                say(News::Panic(error));
                return Ok(());
            }
            other => other?,
        };
        let row = runs.row(run, &ran);
        for notice in ran.notices {
            say(News::Notice(notice));
        }
        match &mut *results.lock().unwrap_or_else(PoisonError::into_inner) {
            (Some(file), _) => file.append(run, row)?,
            (None, rows) => {
                rows.insert(run, row);
            }
        }
        Ok::<_, Error>(())
    };
    thread_pool(threads)?.install(|| missing.into_iter().par_bridge().try_for_each(run))?;
    let (file, rows) = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    let Some(file) = file else { return Ok(rows) };
    let rows = file.rows.clone();
    // On Windows, a program that is reading the file can keep it from being replaced.
    if let Err(error) = file.finish() {
        tell(format!("antnest: every row is in the file, but they could not be sorted: {error}"));
    }
    Ok(rows)
}
