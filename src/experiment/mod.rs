//! Measuring runs: sweeps over constants and seeds, their statistics, and CSV files.

mod choices;
pub(crate) mod csv;
mod curves;
mod plot;
mod reread;
mod rows;
mod runs;
mod series;
mod statistics;
mod sweep;

pub(crate) use self::curves::{Curve, Curves};
pub(crate) use choices::{Shard, Varied, seeds_from};
pub(crate) use plot::svg;
pub(crate) use rows::RowFile;
pub(crate) use runs::{Ran, RowEnding, Runs};
pub(crate) use series::{Log, Series, Trace};
pub(crate) use statistics::{Comparison, Estimate, Ranking, Standing, compare, rank};
pub(crate) use sweep::Sweep;
