//! What a sweep and a match have in common: many numbered runs, each of which gives one row of a file.

use std::ops::Range;
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use super::csv::as_text;
use crate::error::Result;
use crate::files::{Disk, Files};
use crate::limits;

/// What ends each row, so that rows which don't belong together are never mixed.
pub(crate) struct RowEnding {
    /// Stands for everything that decides the rows.
    pub fingerprint: String,
    /// Stands for the program itself, since the fingerprint can't see a creature's code.
    build: String,
    /// Whether rows that another build wrote may be used.
    pub takes_any_build: bool,
}

impl RowEnding {
    pub fn new(kind: &str, identity: impl std::fmt::Debug) -> Self {
        let identity = format!("{:?}", (env!("CARGO_PKG_VERSION"), identity));
        let fingerprint = format!("{kind}-{:016x}", xxh3_64(identity.as_bytes()));
        Self { fingerprint, build: String::new(), takes_any_build: false }
    }

    /// Marks the rows as the work of the program in this file.
    pub fn note_build(&mut self, program: &Path) -> Result<()> {
        self.build = format!("build-{:016x}", xxh3_64(&Disk.read(program, limits::SAVE_BYTES)?));
        Ok(())
    }
}

/// What came of one run.
pub(crate) struct Ran {
    pub checksum: String,
    pub figures: Vec<f64>,
    /// Whatever the world had to say.
    pub notices: Vec<String>,
}

pub(crate) trait Runs: Sync {
    fn count(&self) -> usize;

    /// The headings of the cells that tell one run from another.
    fn naming(&self) -> Vec<&str>;

    /// The cells that tell this run from the others, under the headings of [`Self::naming`].
    fn name_of(&self, run: usize) -> Vec<String>;

    fn figures(&self) -> &[String];

    fn stamp(&self) -> &RowEnding;

    /// Does one run on this thread.
    fn measure(&self, run: usize) -> Result<Ran>;

    fn header(&self) -> Vec<String> {
        let figures = self.figures().iter().map(String::as_str);
        self.naming()
            .into_iter()
            .chain(["checksum"])
            .chain(figures)
            .chain(["build", "seal", "sweep"])
            .map(as_text)
            .collect()
    }

    /// Which cells of a row hold the figures. The checksum is just before them.
    fn figure_columns(&self) -> Range<usize> {
        let first = self.naming().len() + 1;
        first..first + self.figures().len()
    }

    fn row(&self, run: usize, ran: &Ran) -> Vec<String> {
        let mut row = self.name_of(run);
        row.push(ran.checksum.clone());
        row.extend(ran.figures.iter().map(f64::to_string));
        row.extend([self.stamp().build.clone(), seal(&row), self.stamp().fingerprint.clone()]);
        row
    }

    fn is_from_this_build(&self, row: &[String]) -> bool {
        row[self.figure_columns().end] == self.stamp().build
    }

    /// Whether a row's values and figures are still what its seal was made from.
    fn is_sealed(&self, row: &[String]) -> bool {
        let end = self.figure_columns().end;
        row[end + 1] == seal(&row[..end])
    }
}

/// A hash of a row's cells, which shows up any edit. It starts with a word, so that a spreadsheet keeps it as text.
fn seal(cells: &[String]) -> String {
    format!("seal-{:08x}", xxh3_64(cells.join("\n").as_bytes()) as u32)
}
