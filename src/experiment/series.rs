//! The CSV files of one run: its figures over time, its transitions and its talk.

use std::collections::HashMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::csv::{BYTE_ORDER_MARK, as_text, heading, line};
use crate::error::{Error, Result};
use crate::files::disk;
use crate::interrupt;
use crate::world::{Talk, World};

/// A file that only ever gets whole rows.
struct WholeRows {
    path: PathBuf,
    file: File,
    is_stream: bool,
    /// Whether all that it holds is ASCII, and so has no byte-order mark.
    is_ascii: bool,
    unwritten: Vec<u8>,
}

fn cells(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    texts.into_iter().map(|text| as_text(text.as_ref())).collect()
}

impl WholeRows {
    fn create(path: &Path, header: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let file = disk::create(path).map_err(|error| Error::writing(path, error))?;
        let unwritten = heading(&cells(header));
        Ok(Self {
            path: path.to_owned(),
            file,
            is_stream: disk::is_stream(path),
            is_ascii: unwritten.is_ascii(),
            unwritten,
        })
    }

    fn row(&mut self, texts: impl IntoIterator<Item = impl AsRef<str>>) {
        self.unwritten.extend(line(&cells(texts)));
    }

    fn flush(&mut self) -> Result<()> {
        let rows = std::mem::take(&mut self.unwritten);
        if self.is_ascii && !self.is_stream && !rows.is_ascii() {
            self.put_mark_in_front()?;
        }
        let mut write = || self.file.write_all(&rows);
        // A pipe can block for ever, so Ctrl-C does not wait for one.
        let written = if self.is_stream { write() } else { interrupt::held_off(write) };
        written.map_err(|error| Error::writing(&self.path, error))
    }

    /// Adds a byte-order mark late. When the heading is written, it is not known whether later rows will be ASCII.
    fn put_mark_in_front(&mut self) -> Result<()> {
        disk::write_atomically(&self.path, |file| {
            write!(file, "{BYTE_ORDER_MARK}")?;
            std::io::copy(&mut File::open(&self.path)?, file).map(drop)
        })?;
        self.file = File::options().append(true).open(&self.path).map_err(|error| Error::writing(&self.path, error))?;
        self.is_ascii = false;
        Ok(())
    }
}

/// One row for each transition.
pub(crate) struct Trace(WholeRows);

impl Trace {
    pub fn create(path: &Path) -> Result<Self> {
        let mut sheet = WholeRows::create(path, ["tick", "id", "species", "from", "to", "reason"])?;
        sheet.flush().map(|()| Self(sheet))
    }

    pub fn record(&mut self, world: &World) -> Result<()> {
        for it in world.transitions() {
            self.0.row([&it.tick.count().to_string(), &it.id.to_string(), it.species, it.from, it.to, it.reason]);
        }
        self.0.flush()
    }
}

/// One row for each `say`, `send` and `hear`.
pub(crate) struct Log(WholeRows);

impl Log {
    pub fn create(path: &Path, world: &World) -> Result<Self> {
        let mut log = Self(WholeRows::create(path, ["tick", "id", "species", "what", "text"])?);
        log.record(world).map(|()| log)
    }

    pub fn record(&mut self, world: &World) -> Result<()> {
        for line in world.lines() {
            let (id, species) = line
                .who
                .map(|(id, species)| (id.to_string(), world.catalogue().species(species).name))
                .unwrap_or_default();
            let (what, text) = match &line.what {
                Talk::Say(text) => ("say", text.as_str()),
                Talk::Send(message, _) => ("send", message.name),
                Talk::Hear { message, .. } => ("hear", message.name),
            };
            self.0.row([&line.tick.count().to_string(), &id, species, what, text]);
        }
        self.0.flush()
    }
}

/// The summary's figures, and how many are in each state, at each moment asked for.
pub(crate) struct Series {
    sheet: WholeRows,
    columns: Vec<String>,
}

impl Series {
    pub fn create(path: &Path, world: &World) -> Result<Self> {
        let mut columns: Vec<String> = figures(world).into_iter().map(|(key, _)| key).collect();
        columns.extend(Vec::from_iter(world.figure_names().into_iter().filter(|name| !columns.contains(name))));
        let mut series = Self { sheet: WholeRows::create(path, &columns)?, columns };
        series.record(world)?;
        Ok(series)
    }

    pub fn record(&mut self, world: &World) -> Result<()> {
        let figures: HashMap<String, f64> = figures(world).into_iter().collect();
        // A game's own figure may have no value yet, and then its cell is empty. A count starts from 0.
        let lacking = |column: &str| if column.starts_with("figures.") || column == "score" { "" } else { "0" };
        let cell = |column: &String| figures.get(column).map_or(lacking(column).to_owned(), f64::to_string);
        self.sheet.row(self.columns.iter().map(cell));
        self.sheet.flush()
    }
}

fn figures(world: &World) -> Vec<(String, f64)> {
    let mut figures = vec![("seconds".to_owned(), world.tick().seconds())];
    figures.extend(world.figures().flat());
    for (index, species) in world.species_taking_part() {
        let census = world.census().of(index);
        for state in species.chart.all_states() {
            let key = format!("in_state.{}.{}", species.name, species.chart.state(state).name);
            figures.push((key, census.count_in(state) as f64));
        }
    }
    figures
}
