//! One learner's feedback, as a web page that needs no other file.

use std::collections::BTreeSet;
use std::io::{Cursor, Write};

use antnest_machine::chart::Chart;
use antnest_machine::diagram::Layout;
use zip::write::SimpleFileOptions;

use super::{Row, Task, Verdict};
use crate::error::{Error, Result};
use crate::testing::Mark;
use crate::text::{as_a_file_name, numbered_stems, some_of, xml_text};

/// The room that a diagram has in the page, in pixels.
const ROOM: glam::Vec2 = glam::vec2(736.0, 900.0);

/// It tells of nobody else, and of a hidden check only its name and whether it passed.
pub(crate) fn feedback(task: &Task, Row { learner, file, verdict, choice, .. }: &Row) -> String {
    let [learner, title] = [learner, task.title()].map(xml_text);
    let file = xml_text(file.rsplit(['/', '\\']).next().unwrap_or(file));
    let [points, out_of] = verdict.points();
    let mut page = format!(
        "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n<meta name='viewport' content='width=device-width'>\n\
         <title>{title}: feedback for {learner}</title>\n<style>\n{}</style>\n<h1>{title}</h1>\n\
         <p class='faint'>Feedback for <strong>{learner}</strong>, on <code>{file}</code></p>\n\
         <p class='total'>{points} of {out_of} points</p>\n",
        include_str!("feedback.css")
    );
    page.extend(choice.iter().map(|choice| format!("<p>{}</p>\n", prose(choice))));
    match &verdict.forfeit {
        Some((_, cause)) => {
            page += &format!(
                "<div class='forfeit'><p><strong>This file could not be marked.</strong></p>{}</div>\n",
                reason(cause)
            )
        }
        None => {
            page += &format!(
                "<h2>Checks</h2>\n<ol>\n{}</ol>\n",
                String::from_iter(verdict.marks.marks.iter().map(|it| check(verdict, it)))
            )
        }
    }
    if !verdict.left_out.is_empty() {
        let keys = xml_text(&some_of(&verdict.left_out));
        page +=
            &format!("<p class='faint'>Only the brain is marked, so these were left out: <code>{keys}</code></p>\n");
    }
    for (species, chart) in &verdict.charts {
        page += &format!("<h2>Your machine for <code>{}</code></h2>\n{}", xml_text(species), diagram(chart));
    }
    page
}

fn check(verdict: &Verdict, mark: &Mark) -> String {
    let (class, word) = if mark.failure.is_none() { ("passed", "✔ Passed") } else { ("failed", "✘ Failed") };
    let (points, why) = match mark.is_hidden {
        true => ("hidden check".to_owned(), String::new()),
        false => (
            format!("{} of {}", verdict.earned_by(mark), mark.points),
            mark.failure.as_deref().map(reason).unwrap_or_default(),
        ),
    };
    let name = prose(&mark.name);
    format!(
        "<li class='{class}'><p><span class='points'>{points}</span><strong>{word}:</strong> {name}</p>{why}</li>\n"
    )
}

/// Its first line is a sentence, and the rest are laid out as they would be in a terminal.
fn reason(text: &str) -> String {
    let mut lines = text.lines();
    let first = prose(lines.next().unwrap_or_default());
    let rest = Vec::from_iter(lines.map(xml_text)).join("\n");
    if rest.is_empty() { format!("<p>{first}</p>") } else { format!("<p>{first}</p><pre>{rest}</pre>") }
}

/// Text in which what stands between backticks is code.
fn prose(text: &str) -> String {
    let part = |(number, part)| if number % 2 == 1 { format!("<code>{part}</code>") } else { String::from(part) };
    xml_text(text).split('`').enumerate().map(part).collect()
}

fn diagram(chart: &Chart) -> String {
    match Layout::fitting(chart, ROOM) {
        Ok(layout) => layout.svg(chart),
        Err(error) => format!("<p class='faint'>It can't be drawn: {}</p>\n", prose(&error.in_a_line())),
    }
}

/// A file's name for each learner. No two are the same, even on a disk that ignores case.
pub(crate) fn feedback_names<'a>(learners: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let name_for = |learner| {
        let stem = as_a_file_name(learner);
        numbered_stems(&stem)
            .map(|stem| stem + "-feedback.html")
            .find(|name| taken.insert(name.to_lowercase()))
            .unwrap_or_default()
    };
    learners.into_iter().map(name_for).collect()
}

pub(crate) async fn feedback_as_a_zip(task: &Task, class: &[Row]) -> Result<Vec<u8>> {
    let failure = |error: zip::result::ZipError| Error::failure(format!("no zip could be made: {error}"), "try again");
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, row) in feedback_names(class.iter().map(|row| &*row.learner)).into_iter().zip(class) {
        zip.start_file(name, SimpleFileOptions::DEFAULT).map_err(failure)?;
        zip.write_all(feedback(task, row).as_bytes()).map_err(|error| failure(error.into()))?;
        crate::job::pause().await;
    }
    Ok(zip.finish().map_err(failure)?.into_inner())
}
