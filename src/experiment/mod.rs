//! Measuring runs: sweeps over constants and seeds, their statistics, and CSV files.

mod plot;
mod rows;
mod series;
mod statistics;
mod sweep;

pub(crate) use plot::svg;
pub(crate) use rows::RowFile;
pub(crate) use series::{Series, Trace};
pub(crate) use statistics::{Comparison, Estimate, compare};
pub(crate) use sweep::{Shard, Sweep, Varied};

/// Keeps a spreadsheet from running text as a formula. Numbers stay as they are.
fn as_text(cell: &str) -> String {
    let is_formula = cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && cell.parse::<f64>().is_err();
    if is_formula { format!("'{cell}") } else { cell.to_owned() }
}

/// The I/O error inside a CSV error, so that a closed pipe or a full disk is known for what it is.
fn io_error(error: csv::Error) -> std::io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => std::io::Error::other(format!("{other:?}")),
    }
}
