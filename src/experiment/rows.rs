//! A sweep's or a match's CSV file. Each row is written as soon as it is done, so a kill loses only the runs under way.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::csv::{BYTE_ORDER_MARK, heading, line};
use super::{Runs, reread};
use crate::error::{Error, Result};
use crate::files::disk;
use crate::{interrupt, limits};

pub(crate) struct RowFile {
    path: PathBuf,
    /// Positioned at its end, and locked against a second sweep.
    file: File,
    heading: Vec<u8>,
    /// By the number of the run.
    pub rows: BTreeMap<usize, Vec<String>>,
}

impl RowFile {
    /// Opens a new file, or one that this same sweep began. Any other is refused and left as it is.
    pub fn open(path: &Path, sweep: &dyn Runs) -> Result<Self> {
        let failed = |error: io::Error| Error::writing(path, error);
        disk::check_writable(path)?;
        if disk::is_stream(path) {
            let cause = "a sweep needs a plain file, so that it can resume";
            return Err(Error::input(cause, "give `--out` one").at(path.display()));
        }
        let Some(mut file) = open_alone(path).map_err(failed)? else {
            let cause = "another sweep is writing to it, or another program has locked it";
            return Err(Error::failure(cause, "give each shard its own file").at(path.display()));
        };
        let size = file.metadata().map_err(failed)?.len();
        limits::SAVE_BYTES.check(size, "size").map_err(|error| error.at(path.display()))?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(failed)?;

        let heading = heading(&sweep.header());
        let is_new = heading[..heading.len() - 1].starts_with(&bytes);
        // What follows the last newline is a row that a kill cut off.
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        let rows = if is_new { BTreeMap::new() } else { reread::rows(&bytes[..whole], sweep, path)? };
        file.set_len(whole as u64).and_then(|()| file.seek(io::SeekFrom::End(0))).map_err(failed)?;
        if is_new {
            file.write_all(&heading).map_err(failed)?;
        }
        Ok(Self { path: path.to_owned(), file, heading, rows })
    }

    pub fn append(&mut self, run: usize, row: Vec<String>) -> Result<()> {
        interrupt::held_off(|| self.file.write_all(&line(&row))).map_err(|error| Error::writing(&self.path, error))?;
        self.rows.insert(run, row);
        Ok(())
    }

    /// Writes the rows again in order, so that equal sweeps leave equal files.
    pub fn finish(self) -> Result<()> {
        // Not every system lets an open file be replaced.
        #[allow(clippy::drop_non_drop, reason = "WebAssembly has no files to close")]
        drop(self.file);
        disk::write_atomically(&self.path, |file| {
            if self.heading.is_ascii() && !self.rows.values().flatten().all(|cell| cell.is_ascii()) {
                write!(file, "{BYTE_ORDER_MARK}")?;
            }
            file.write_all(&self.heading)?;
            self.rows.values().try_for_each(|row| file.write_all(&line(row)))
        })
    }
}

fn options() -> std::fs::OpenOptions {
    File::options().read(true).write(true).create(true).truncate(false).clone()
}

/// Opens a file that others may read but no other sweep may write. `None` if one has it.
#[cfg(not(windows))]
fn open_alone(path: &Path) -> io::Result<Option<File>> {
    let file = options().open(path)?;
    Ok((!matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock))).then_some(file))
}

/// A lock on Windows would keep readers out too.
#[cfg(windows)]
fn open_alone(path: &Path) -> io::Result<Option<File>> {
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match std::os::windows::fs::OpenOptionsExt::share_mode(&mut options(), FILE_SHARE_READ).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}
