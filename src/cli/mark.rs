//! `antnest mark`: a class's files, each by the teacher's checks.

use std::fmt::Write;
use std::path::PathBuf;

use rayon::prelude::*;
use serde_json::json;

use super::arguments::MarkArguments;
use super::{outputs, print, print_json, progress_bar, thread_pool};
use crate::document::Document;
use crate::error::Result;
use crate::experiment::{gradebook, seeds_from};
use crate::files::{Disk, Files};
use crate::job::finish;
use crate::scenario::Scenario;
use crate::species::Catalogue;
use crate::testing::{Mark, Marks, Task};
use crate::text::{counted, shortened, visible};

pub(super) fn mark(arguments: &MarkArguments, catalogue: &Catalogue) -> Result<()> {
    let lesson = Scenario::open_lesson(&Disk, &arguments.lesson, catalogue)?;
    let task = Task::of(&lesson, seeds_from(arguments.seed, arguments.seeds)?)?;
    outputs::check(&[&arguments.csv], &[lesson.files(), arguments.files.clone()].concat())?;

    let bar = progress_bar(arguments.files.len() as u64, "files");
    bar.tick();
    let mark = |path: &PathBuf| {
        let marks = finish(task.mark(Document::handed_in(path, &Disk).as_ref(), &Disk));
        bar.inc(1);
        (path.display().to_string(), marks)
    };
    let class: Vec<_> =
        thread_pool(arguments.threads)?.install(|| arguments.files.par_iter().with_max_len(1).map(mark).collect());
    drop(bar);

    if let Some(path) = &arguments.csv {
        Disk.write(path, &gradebook(&task.checks(), &class))?;
    }
    if arguments.json {
        return print_json(json!({ "marks": Vec::from_iter(class.iter().map(|(file, marks)| as_json(file, marks))) }));
    }
    let title = if task.scenario.plan.about.is_empty() { &task.scenario.plan.name } else { &task.scenario.plan.about };
    let reasons = String::from_iter(class.iter().map(|(file, marks)| reasons(file, marks)));
    print(format!(
        "{}: {}\n\n{}{reasons}",
        visible(title),
        counted(class.len() as u64, "file"),
        table(&task.checks(), &class)
    ))
}

fn as_json(file: &str, marks: &Marks) -> serde_json::Value {
    let check = |mark: &Mark| {
        let text = mark.failure.as_deref().unwrap_or_default();
        json!({ "name": mark.name, "passed": mark.failure.is_none(), "text": text, "points": number(mark.points) })
    };
    let [points, out_of] = marks.points().map(number);
    let checks = Vec::from_iter(marks.marks.iter().map(check));
    json!({ "file": file, "points": points, "out_of": out_of, "checks": checks, "left_out": marks.left_out })
}

/// A whole number has no decimal point.
fn number(points: f64) -> serde_json::Value {
    if points.fract() == 0.0 { json!(points as u64) } else { json!(points) }
}

fn table(checks: &[Mark], class: &[(String, Marks)]) -> String {
    let mut text = String::new();
    for (number, Mark { name, points, .. }) in (1..).zip(checks) {
        let _ =
            writeln!(text, "{number:>3}. {} ({points} point{})", visible(name), if *points == 1.0 { "" } else { "s" });
    }
    let numbers = String::from_iter((1..=checks.len()).map(|number| format!("{number:<6}")));
    let _ = writeln!(text, "\n{numbers}{:<12}file", "points");
    for (file, marks) in class {
        let verdicts = marks.marks.iter().map(|mark| if mark.failure.is_none() { "ok    " } else { "FAIL  " });
        let [points, out_of] = marks.points();
        let _ =
            writeln!(text, "{}{:<12}{}", String::from_iter(verdicts), format!("{points} of {out_of}"), visible(file));
    }
    text
}

/// Why each check failed, and what was left out. Checks that fail for one cause share it.
fn reasons(file: &str, marks: &Marks) -> String {
    let mut text = String::new();
    let numbered = Vec::from_iter((1..).zip(&marks.marks));
    for alike in numbered.chunk_by(|(_, one), (_, other)| one.failure == other.failure) {
        if let Some(why) = &alike[0].1.failure {
            let numbers = Vec::from_iter(alike.iter().map(|(number, _): &(u32, _)| number.to_string())).join(", ");
            let _ = writeln!(text, "  {numbers}. {}", why.replace('\n', "\n     "));
        }
    }
    if !marks.left_out.is_empty() {
        let _ = writeln!(text, "  Left out, as only the brain is marked: {}", list(&marks.left_out));
    }
    if text.is_empty() { text } else { format!("\n{}\n{text}", visible(file)) }
}

/// The first few keys.
pub(super) fn list(keys: &[String]) -> String {
    const MOST: usize = 12;
    let more = if keys.len() > MOST { format!(", and {} more", keys.len() - MOST) } else { String::new() };
    Vec::from_iter(keys.iter().take(MOST).map(|key| shortened(key))).join(", ") + &more
}
