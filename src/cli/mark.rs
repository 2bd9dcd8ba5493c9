//! `antnest mark`: a class's files, each by the teacher's checks.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::json;

use super::arguments::MarkArguments;
use super::{outputs, print, print_json, progress_bar, tell, thread_pool};
use crate::catalogue::Catalogue;
use crate::error::Result;
use crate::experiment::seeds_from;
use crate::files::{Disk, Files};
use crate::job::finish;
use crate::scenario::Scenario;
use crate::teaching::{
    FileFlag, Learner, Marker, Pile, Row, Task, feedback, feedback_names, flag_the_identical, gradebook,
};
use crate::testing::{Mark, Points};
use crate::text::{counted, some_of, visible};

pub(super) fn mark(arguments: &MarkArguments, catalogue: &Catalogue) -> Result<()> {
    let level = Scenario::open_lesson(&Disk, &arguments.lesson, catalogue)?;
    let marker = Marker::new(Task::of(&level), seeds_from(arguments.seed, arguments.seeds)?);
    marker.task.check()?;
    let pile = Pile::from_the_disk(&arguments.files, &level.files())?;
    let learners = pile.learners();
    let inputs = [level.files(), arguments.files.clone(), pile.files_on_the_disk()].concat();
    let pages = arguments.feedback.as_ref().map(|folder| places_of_the_feedback(folder, &learners)).transpose()?;
    outputs::check(&[&arguments.csv, &pages.as_ref().and_then(|pages| pages.first().cloned())], &inputs)?;

    let bar = progress_bar(learners.len() as u64, "learners");
    bar.tick();
    let mark = |(number, learner): (usize, &Learner)| {
        let row = finish(Row::of(learner, &marker, &Disk));
        if let Some(pages) = &pages {
            Disk.write(&pages[number], feedback(&marker.task, &row).as_bytes())?;
        }
        bar.inc(1);
        Ok(row.with_no_scenes())
    };
    let marked = || learners.par_iter().enumerate().with_max_len(1).map(mark).collect::<Result<Vec<Row>>>();
    let mut class = thread_pool(arguments.threads)?.install(marked)?;
    drop(bar);
    flag_the_identical(&mut class);

    if let Some(path) = &arguments.csv {
        Disk.write(path, &gradebook(&marker.checks(), &class))?;
    }
    let passed_over = pile.passed_over(&learners);
    if arguments.json {
        return print_json(json!({ "marks": Vec::from_iter(class.iter().map(as_json)), "passed_over": passed_over }));
    }
    let (title, count) = (visible(marker.task.title()), counted(class.len() as u64, "learner"));
    let mut reasons = String::from_iter(class.iter().map(reasons));
    if !passed_over.is_empty() {
        let _ = writeln!(reasons, "\nPassed over, as they are neither .toml nor .txt: {}", some_of(&passed_over));
    }
    print(format!("{title}: {count}\n\n{}{reasons}", table(&marker.checks(), &class)))
}

/// Makes the folder, and gives each learner's path in it.
fn places_of_the_feedback(folder: &Path, learners: &[Learner]) -> Result<Vec<PathBuf>> {
    Disk.make_folder(folder)?;
    let names = feedback_names(learners.iter().map(|learner| &*learner.name));
    let paths = Vec::from_iter(names.into_iter().map(|name| folder.join(name)));
    let is_a_page = |path: &PathBuf| path.to_string_lossy().ends_with("-feedback.html");
    let there = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let stale = there.filter(|path| is_a_page(path) && !paths.contains(path)).map(|path| path.display().to_string());
    let stale = some_of(&Vec::from_iter(stale));
    if !stale.is_empty() {
        tell(format!("antnest: these pages are from an earlier marking, and are left as they are: {stale}"));
    }
    Ok(paths)
}

fn as_json(row @ Row { verdict, .. }: &Row) -> serde_json::Value {
    let check = |mark: &Mark| {
        let text = mark.failure.as_deref().unwrap_or_default();
        json!({ "name": mark.name, "passed": mark.failure.is_none(), "text": text, "points": mark.points, "hidden": mark.is_hidden })
    };
    let [points, out_of] = verdict.points();
    json!({
        "file": row.file,
        "learner": row.learner,
        "points": points,
        "out_of": out_of,
        "flags": Vec::from_iter(row.flags().into_iter().map(FileFlag::name)),
        "notes": row.notes(),
        "checks": Vec::from_iter(verdict.marks.marks.iter().map(check)),
        "left_out": verdict.left_out,
    })
}

fn table(checks: &[Mark], class: &[Row]) -> String {
    let mut text = String::new();
    for (number, Mark { name, points, is_hidden, .. }) in (1..).zip(checks) {
        let noun = if *points == Points::ONE { "point" } else { "points" };
        let hidden = if *is_hidden { ", hidden" } else { "" };
        let _ = writeln!(text, "{number:>3}. {} ({points} {noun}{hidden})", visible(name));
    }
    let totals = Vec::from_iter(class.iter().map(|row| row.verdict.points()).map(|[it, all]| format!("{it} of {all}")));
    let width = totals.iter().map(String::len).max().unwrap_or(0).max("points".len()) + 2;
    let numbers = String::from_iter((1..=checks.len()).map(|number| format!("{number:<6}")));
    let _ = writeln!(text, "\n{numbers}{:<width$}learner", "points");
    for (row, total) in class.iter().zip(totals) {
        let verdicts = row.verdict.marks.marks.iter().map(|mark| match (&row.verdict.forfeit, &mark.failure) {
            (Some(_), _) => "-     ",
            (None, None) => "ok    ",
            (None, Some(_)) => "FAIL  ",
        });
        let flags = String::from_iter(row.flags().into_iter().map(|flag| format!("  [{}]", flag.name())));
        let _ = writeln!(text, "{}{total:<width$}{}{flags}", String::from_iter(verdicts), visible(&row.learner));
    }
    text
}

/// Why each check failed, and what else there is to tell. Checks that fail for one cause share it.
fn reasons(row @ Row { verdict, .. }: &Row) -> String {
    let mut text = String::new();
    let numbered = Vec::from_iter((1..).zip(&verdict.marks.marks));
    for alike in numbered.chunk_by(|(_, one), (_, other)| one.failure == other.failure) {
        if let Some(why) = &alike[0].1.failure {
            let numbers = Vec::from_iter(alike.iter().map(|(number, _): &(u32, _)| number.to_string())).join(", ");
            let _ = writeln!(text, "  {numbers}. {}", why.replace('\n', "\n     "));
        }
    }
    if !verdict.left_out.is_empty() {
        let _ = writeln!(text, "  Left out, as only the brain is marked: {}", some_of(&verdict.left_out));
    }
    text.extend(row.notes().iter().map(|note| format!("  {}\n", visible(note))));
    if text.is_empty() { text } else { format!("\n{}, in {}\n{text}", visible(&row.learner), visible(&row.file)) }
}
