//! Reading back the rows that a sweep wrote, and naming what has happened to any that can't be trusted.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::Runs;
use super::csv::BYTE_ORDER_MARK;
use crate::error::{Error, Result};
use crate::text::shortened;

const START_AFRESH: &str = "choose another `--out`, or move this file away";

/// The rows, by their runs' numbers. A header may come again among the rows, so shards can be joined end to end.
pub(super) fn rows(bytes: &[u8], sweep: &dyn Runs, path: &Path) -> Result<BTreeMap<usize, Vec<String>>> {
    let at = |line: usize| format!("{}:{line}", path.display());
    let (text, encoding, _) = encoding_rs::UTF_8.decode(bytes);
    if encoding != encoding_rs::UTF_8 {
        let fix = "join shards with `Get-Content part-*.csv | Set-Content -Encoding UTF8 all.csv`";
        return Err(Error::input("the file is UTF-16, as PowerShell's `>` writes", fix).at(at(1)));
    }
    let text = text.replace(&format!("\n{BYTE_ORDER_MARK}"), "\n");
    let header = sweep.header();
    check_header(&text, &header).map_err(|error| error.at(at(1)))?;

    let runs: HashMap<Vec<String>, usize> = (0..sweep.count()).map(|run| (sweep.name_of(run), run)).collect();
    let mut rows = BTreeMap::new();
    let mut first_own = None;
    for (line, row) in records(&text, b',').filter(|(_, row)| *row != header) {
        let run = check_row(&row, &header, sweep, &runs).map_err(|error| error.at(at(line)))?;
        if first_own.is_none() && sweep.is_from_this_build(&row) {
            first_own = Some((line, run, row.clone()));
        }
        rows.insert(run, row);
    }
    // A creature's code may read more than the program's own file, so one row is run again.
    if let Some((line, run, row)) = first_own
        && sweep.row(run, &sweep.measure(run)?) != row
    {
        let cause = "the row no longer repeats, so something that the program reads has changed";
        return Err(Error::input(cause, START_AFRESH).at(at(line)));
    }
    Ok(rows)
}

/// Each record, with the number of its line.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, Vec<String>)> {
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    // Text in memory, with rows of any length, can't fail to be read.
    reader.into_records().flatten().map(|record| {
        let (start, line) = record.position().map_or((0, 0), |it| (it.byte() as usize, it.line() as usize));
        let before = text.as_bytes()[start..].iter().take_while(|byte| byte.is_ascii_whitespace());
        (line + before.filter(|&&byte| byte == b'\n').count(), record.iter().map(str::to_owned).collect())
    })
}

fn saved_again(sign: impl std::fmt::Display) -> Error {
    let fix = "use the file as the sweep wrote it, or choose another `--out`; in a spreadsheet, save only a copy";
    Error::input(format!("a spreadsheet seems to have saved the file again: {sign}"), fix)
}

fn check_header(text: &str, header: &[String]) -> Result<()> {
    let has_header = |separator| records(text, separator).next().is_some_and(|(_, first)| first == header);
    if has_header(b',') {
        Ok(())
    } else if has_header(b';') {
        Err(saved_again("it has semicolons in place of commas"))
    } else if has_header(b'\t') {
        Err(saved_again("it has tabs in place of commas"))
    } else if text.contains(char::REPLACEMENT_CHARACTER) {
        Err(saved_again("it is no longer UTF-8"))
    } else {
        let cause = "the file is from a different sweep or another build, or from none: its columns differ";
        Err(Error::input(cause, START_AFRESH))
    }
}

/// Returns the number of the row's run.
fn check_row(row: &[String], header: &[String], sweep: &dyn Runs, runs: &HashMap<Vec<String>, usize>) -> Result<usize> {
    let damaged =
        |how: String| Error::input(format!("the row is damaged: {how}"), "delete that line, and it will be run again");
    if row.len() != header.len() {
        return Err(damaged(format!("it has {} cells of {}", row.len(), header.len())));
    }
    let figures = sweep.figure_columns();
    let name = &row[..figures.start - 1];
    let checksum = &row[figures.start - 1];
    if let Some(column) = figures.into_iter().find(|&column| !row[column].parse().is_ok_and(f64::is_finite)) {
        return Err(damaged(format!("`{}` is `{}`, which is not a number", header[column], shortened(&row[column]))));
    }
    // An entry may really be called `TRUE`.
    if let Some(flag) = name.iter().find(|&cell| cell == "TRUE" || cell == "FALSE").filter(|_| !runs.contains_key(name))
    {
        return Err(saved_again(format!("`{}` has become `{flag}`", flag.to_lowercase())));
    }
    if checksum.len() != 16 || !checksum.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return Err(saved_again(format!("a checksum has become `{}`", shortened(checksum))));
    }
    if !sweep.is_sealed(row) {
        return Err(saved_again("the row has been edited, or its numbers rounded to 15 digits"));
    }
    let Some(&run) = runs.get(name).filter(|_| row.last() == Some(&sweep.stamp().fingerprint)) else {
        let cause = "the file is from a different sweep: its scenario, values, entries, seeds or seconds differ";
        return Err(Error::input(cause, START_AFRESH));
    };
    if !sweep.stamp().takes_any_build && !sweep.is_from_this_build(row) {
        let cause = "the row is from another build of the program, whose creatures may differ";
        return Err(Error::input(cause, format!("{START_AFRESH}; if the code is the same, add `--any-build`")));
    }
    Ok(run)
}
