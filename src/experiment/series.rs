//! The CSV files of one run: its figures over time, its transitions and its talk.

use std::collections::HashMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::csv::{as_text, heading, line};
use crate::error::{Error, Result};
use crate::world::{Talk, World};
use crate::{files, interrupt};

/// A file that only ever gets whole rows.
struct Sheet {
    path: PathBuf,
    file: File,
    is_stream: bool,
    unwritten: Vec<u8>,
}

fn cells(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    texts.into_iter().map(|text| as_text(text.as_ref())).collect()
}

impl Sheet {
    fn create(path: &Path, header: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let file = File::create(path).map_err(|error| Error::writing(path, error))?;
        Ok(Self { path: path.to_owned(), file, is_stream: files::is_stream(path), unwritten: heading(&cells(header)) })
    }

    fn row(&mut self, texts: impl IntoIterator<Item = impl AsRef<str>>) {
        self.unwritten.extend(line(&cells(texts)));
    }

    fn flush(&mut self) -> Result<()> {
        let rows = std::mem::take(&mut self.unwritten);
        let mut write = || self.file.write_all(&rows);
        // A pipe can block for ever, so Ctrl-C does not wait for one.
        let written = if self.is_stream { write() } else { interrupt::held_off(write) };
        written.map_err(|error| Error::writing(&self.path, error))
    }
}

/// One row for each transition.
pub(crate) struct Trace(Sheet);

impl Trace {
    pub fn create(path: &Path) -> Result<Self> {
        let mut sheet = Sheet::create(path, ["tick", "id", "species", "from", "to", "reason"])?;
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
pub(crate) struct Log(Sheet);

impl Log {
    pub fn create(path: &Path, world: &World) -> Result<Self> {
        let mut log = Self(Sheet::create(path, ["tick", "id", "species", "what", "text"])?);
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
    sheet: Sheet,
    columns: Vec<String>,
}

impl Series {
    pub fn create(path: &Path, world: &World) -> Result<Self> {
        let mut columns: Vec<String> = figures(world).into_iter().map(|(key, _)| key).collect();
        columns.extend(Vec::from_iter(world.figure_names().into_iter().filter(|name| !columns.contains(name))));
        let mut series = Self { sheet: Sheet::create(path, &columns)?, columns };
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
    for (species, census) in
        world.catalogue().species.iter().zip(&world.census().species).filter(|(_, census)| census.takes_part)
    {
        for state in species.chart.all_states() {
            let key = format!("in_state.{}.{}", species.name, species.chart.state(state).name);
            figures.push((key, census.count_in(state) as f64));
        }
    }
    figures
}
