//! The CSV files of one run: its figures over time, and its transitions.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use super::{as_text, io_error};
use crate::error::{Error, Result};
use crate::world::World;

struct Sheet {
    path: PathBuf,
    writer: csv::Writer<File>,
}

impl Sheet {
    fn create(path: &Path) -> Result<Self> {
        let file = File::create(path).map_err(|error| Error::writing(path, error))?;
        Ok(Self { path: path.to_owned(), writer: csv::Writer::from_writer(file) })
    }

    fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        let cells = cells.into_iter().map(|cell| as_text(cell.as_ref()));
        self.writer.write_record(cells).map_err(|error| Error::writing(&self.path, io_error(error)))
    }

    fn flush(&mut self) -> Result<()> {
        self.writer.flush().map_err(|error| Error::writing(&self.path, error))
    }
}

/// One row for each transition.
pub(crate) struct Trace(Sheet);

impl Trace {
    pub fn create(path: &Path) -> Result<Self> {
        let mut sheet = Sheet::create(path)?;
        sheet.row(["tick", "id", "species", "from", "to", "reason"])?;
        Ok(Self(sheet))
    }

    pub fn record(&mut self, world: &World) -> Result<()> {
        world.transitions().try_for_each(|it| {
            self.0.row([&it.tick.count().to_string(), &it.id.to_string(), it.species, it.from, it.to, it.reason])
        })
    }

    pub fn finish(mut self) -> Result<()> {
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
        let mut series =
            Self { sheet: Sheet::create(path)?, columns: figures(world).into_iter().map(|(key, _)| key).collect() };
        series.sheet.row(&series.columns)?;
        series.record(world)?;
        Ok(series)
    }

    pub fn record(&mut self, world: &World) -> Result<()> {
        let figures: HashMap<String, f64> = figures(world).into_iter().collect();
        self.sheet.row(self.columns.iter().map(|column| figures.get(column).unwrap_or(&0.0).to_string()))?;
        self.sheet.flush()
    }
}

fn figures(world: &World) -> Vec<(String, f64)> {
    let mut figures = vec![("seconds".to_owned(), world.tick().seconds())];
    figures.extend(world.figures().flat());
    for (species, census) in
        world.catalogue.species.iter().zip(&world.census.species).filter(|(_, census)| census.in_cast)
    {
        let states = species.chart.states.iter().zip(&census.in_state);
        figures
            .extend(states.map(|(state, &count)| (format!("in_state.{}.{}", species.name, state.name), count as f64)));
    }
    figures
}
