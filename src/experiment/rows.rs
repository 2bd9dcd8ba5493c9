//! A sweep's CSV file. Each row is written as soon as it is done, so a kill loses only the runs under way.

use std::collections::{BTreeMap, HashMap};
use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{Sweep, io_error};
use crate::error::{Error, Result};
use crate::{files, limits};

pub(crate) struct RowFile {
    path: PathBuf,
    /// Open for appending, and locked against a second sweep.
    file: File,
    header: Vec<String>,
    /// By the number of the run.
    pub rows: BTreeMap<usize, Vec<String>>,
}

fn line(cells: &[String]) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells).map_err(io_error)?;
    writer.into_inner().map_err(|error| error.into_error())
}

impl RowFile {
    /// Opens a new file, or one that this same sweep began. Any other is refused and left as it is.
    pub fn open(path: &Path, sweep: &Sweep) -> Result<Self> {
        let failed = |error: io::Error| Error::writing(path, error);
        files::check_writable(path)?;
        let mut file = File::options().read(true).append(true).create(true).open(path).map_err(failed)?;
        if !file.metadata().map_err(failed)?.is_file() {
            return Err(Error::input("a sweep needs a plain file, so that it can resume", "give `--out` one")
                .at(path.display()));
        }
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(
                Error::failure("another sweep is writing to it", "give each shard its own file").at(path.display())
            );
        }
        let (header, mut bytes) = (sweep.header(), Vec::new());
        limits::SAVE_BYTES
            .check(file.metadata().map_err(failed)?.len(), "size")
            .map_err(|error| error.at(path.display()))?;
        file.read_to_end(&mut bytes).map_err(failed)?;

        let heading = line(&header).map_err(failed)?;
        let is_new = heading[..heading.len() - 1].starts_with(&bytes);
        // What follows the last newline is a row that a kill cut off.
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        let rows = if is_new { BTreeMap::new() } else { read(&bytes[..whole], &header, sweep, path)? };
        File::options().write(true).open(path).and_then(|file| file.set_len(whole as u64)).map_err(failed)?;
        if is_new {
            file.write_all(&heading).map_err(failed)?;
        }
        Ok(Self { path: path.to_owned(), file, header, rows })
    }

    pub fn append(&mut self, run: usize, row: Vec<String>) -> Result<()> {
        line(&row).and_then(|line| self.file.write_all(&line)).map_err(|error| Error::writing(&self.path, error))?;
        self.rows.insert(run, row);
        Ok(())
    }

    /// Writes the rows again in order, so that equal sweeps leave equal files. Returns them.
    pub fn finish(self) -> Result<BTreeMap<usize, Vec<String>>> {
        let Self { path, file, header, rows } = self;
        // Not every system lets an open file be replaced.
        drop(file);
        files::write_atomically(&path, |file| {
            [&header].into_iter().chain(rows.values()).try_for_each(|row| file.write_all(&line(row)?))
        })?;
        Ok(rows)
    }
}

/// A header may come again among the rows, so shards can be joined with `cat`.
fn read(bytes: &[u8], header: &[String], sweep: &Sweep, path: &Path) -> Result<BTreeMap<usize, Vec<String>>> {
    let refusal = |line: usize, cause: &str| {
        Error::input(cause, "choose another `--out`, or move this file away").at(format!("{}:{line}", path.display()))
    };
    let other_columns = || refusal(1, "the file is from a different sweep, or from none: its columns differ");
    let runs: HashMap<Vec<String>, usize> = (0..sweep.runs()).map(|run| (sweep.name_of(run), run)).collect();
    let mut records = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(bytes).into_records();
    records.next().and_then(Result::ok).filter(|first| first == header).ok_or_else(other_columns)?;

    let mut rows = BTreeMap::new();
    for record in records {
        let record = record.map_err(|_| other_columns())?;
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let blank = bytes[start..].iter().take_while(|byte| byte.is_ascii_whitespace()).filter(|&&byte| byte == b'\n');
        let line = record.position().map_or(0, |position| position.line() as usize) + blank.count();
        let row: Vec<String> = record.iter().map(str::to_owned).collect();
        if row == header {
            continue;
        }
        let figures = sweep.figure_columns();
        if row.len() != header.len() || row[figures.clone()].iter().any(|cell| cell.parse::<f64>().is_err()) {
            return Err(Error::input("the row is damaged", "delete that line, and it will be run again")
                .at(format!("{}:{line}", path.display())));
        }
        match runs.get(&row[..figures.start - 1]).filter(|_| row.last() == Some(&sweep.fingerprint)) {
            Some(&run) => rows.insert(run, row),
            None => {
                return Err(refusal(
                    line,
                    "the file is from a different sweep: its scenario, values, seeds or seconds differ",
                ));
            }
        };
    }
    // The fingerprint can't see a creature's code, so one row is run again.
    if let Some((&run, row)) = rows.first_key_value()
        && sweep.run(run)?.0 != *row
    {
        return Err(refusal(
            2,
            "the file is from a different sweep: a row no longer repeats, so the program has changed",
        ));
    }
    Ok(rows)
}
