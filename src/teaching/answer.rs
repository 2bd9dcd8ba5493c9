//! An answer: a brain, its tests, its author's name, and the task that it is for.

use std::path::Path;

use toml::{Table, Value};
use unicode_normalization::UnicodeNormalization;

use super::Task;
use super::likeness::{Likeness, facts_of_a_test};
use super::stamp::Stamp;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::limits;
use crate::scenario::{COPY_OF_THE_TASK, Scenario};
use crate::text::{in_one_line, shortened};

/// What a level is to whoever has it open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LevelRole {
    Level,
    /// It sets a lesson, or adds hidden checks to one.
    Task,
    Answer,
    /// It has a brain for its base's contest.
    Entry,
}

impl LevelRole {
    pub fn of(level: &Scenario) -> Self {
        match () {
            () if level.is_an_answer => Self::Answer,
            () if level.nearest_lesson().is_some() => Self::Task,
            () if level.is_an_entry => Self::Entry,
            () => Self::Level,
        }
    }

    pub fn is_handed_in(self) -> bool {
        matches!(self, Self::Answer | Self::Entry)
    }
}

pub(crate) struct Answer<'a> {
    pub(super) document: &'a Document,
    pub(super) values: Table,
}

impl<'a> Answer<'a> {
    pub fn read(document: &'a Document) -> Result<Self> {
        Ok(Self { document, values: document.values()? })
    }

    /// The name that a file gives as `by`. It is found even above a mistake, so that the mistake is somebody's.
    pub fn author_of(document: &Document) -> Option<String> {
        let by = match document.values() {
            Ok(mut values) => values.remove("by"),
            Err(_) => document.text().lines().take(20).find_map(|line| line.parse::<Table>().ok()?.remove("by")),
        };
        checked_name(&as_a_name(&by?)?).ok()
    }

    /// What it calls its task, if it says that it is for another than this.
    pub(super) fn other_task(&self, task: &Task) -> Option<String> {
        let named = self.values.get("answers").map(|name| name.as_str().map_or(name.to_string(), str::to_owned));
        let built_in = named.as_deref().and_then(|name| Document::of_a_lesson(name).ok()?.values().ok());
        // A whole copy of a lesson names none, but has all that its stamp is made from.
        let copy = built_in.as_ref().or(Some(&self.values).filter(|it| named.is_none() && it.contains_key("lesson")));
        let stamp = Stamp::written_in(&self.values);
        let is_for_it = match (stamp.or(copy.map(Stamp::of)), &named) {
            (Some(stamp), _) => stamp.is_of_the_same_task_as(task.stamp()),
            (None, Some(path)) => task.level.files_of_the_lesson().any(|file| is_called(path, &file.plan.name)),
            (None, None) => true,
        };
        let title = copy.and_then(|copy| copy.get("about")?.as_str()).or(named.as_deref());
        (!is_for_it).then(|| shortened(title.unwrap_or("another task")))
    }

    /// Whether it has a machine or a constant for one of the task's species, or tests where those are asked for.
    pub(super) fn has_a_brain_for(&self, task: &Task) -> bool {
        let has_a_machine = |name: &String| self.values.get("species").is_some_and(|all| all.get(name).is_some());
        let has_a_constant = |name: &String| self.values.keys().any(|key| key.split('.').next() == Some(name));
        task.species.iter().any(|name| has_a_machine(name) || has_a_constant(name))
            || (!task.tested.is_empty() && self.values.contains_key("tests"))
    }

    pub(super) fn names_a_task(&self) -> bool {
        ["answers", "lesson"].iter().any(|&key| self.values.contains_key(key))
    }

    /// Whether it is still as it was given out, however the task has been mended since.
    pub(super) fn is_its_own_starter(&self, task: &Task) -> bool {
        Stamp::written_in(&self.values).is_some_and(|it| {
            it.has_the_starter(Likeness::as_written(&self.values, &task.species, !task.tested.is_empty()))
        })
    }

    /// The tests that its author has written, if the task asks for any. A whole copy of a lesson has the lesson's too.
    pub(super) fn own_tests(&self, task: &Task) -> Vec<Value> {
        if task.tested.is_empty() {
            return Vec::new();
        }
        let tests_of = |values: &Table| values.get("tests").and_then(Value::as_array).cloned().unwrap_or_default();
        let given = tests_of(&task.public().document.values().unwrap_or_default());
        // A learner may copy one and keep its name.
        let are_one = |one: &Value, other: &Value| facts_of_a_test(one) == facts_of_a_test(other);
        tests_of(&self.values).into_iter().filter(|test| !given.iter().any(|it| are_one(it, test))).collect()
    }

    /// It with a fresh stamp of the teacher's task, if it has a stamp at all.
    pub fn restamped(mut self, task: &Task) -> Result<Document> {
        if let Some(stamp) = Stamp::written_in(&self.values) {
            self.values.insert("task_stamp".to_owned(), stamp.with_the_task_of(task.stamp()).to_string().into());
        }
        self.document.saying(self.values)
    }

    /// Splits off the copy of the task that an answer carries. Returns the answer without it, the task's file name, and
    /// the task's text.
    pub fn apart_from_its_task(mut self) -> Option<(Document, String, String)> {
        let text = self.values.remove(COPY_OF_THE_TASK)?.get("text")?.as_str()?.to_owned();
        let path = self.values.get_mut("answers")?;
        let name = format!("{}.toml", Path::new(path.as_str()?).file_stem()?.to_string_lossy());
        *path = name.as_str().into();
        Some((self.document.saying(self.values).ok()?, name, text))
    }
}

/// A student's number is a name too, and so is a list of those who have worked together.
fn as_a_name(by: &Value) -> Option<String> {
    match by {
        Value::String(name) => Some(name.clone()),
        Value::Integer(number) => Some(number.to_string()),
        Value::Array(all) => Some(all.iter().map(as_a_name).collect::<Option<Vec<_>>>()?.join(" and ")),
        _ => None,
    }
}

/// Whether a path, from any system, leads to a file with this stem.
fn is_called(path: &str, stem: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    Path::new(name).file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem))
}

/// A learner's name, with single spaces, and with accents in one spelling.
pub(crate) fn checked_name(typed: &str) -> Result<String> {
    let name = String::from_iter(in_one_line(typed).nfc());
    limits::NAME_OF_A_LEARNER.check(name.chars().count() as u64, "by")?;
    if name.is_empty() { Err(Error::input("the name is empty", "type your name")) } else { Ok(name) }
}

/// A document with this name as its `by`, or with none.
pub(crate) fn with_author(document: &Document, name: Option<&str>) -> Result<Document> {
    let mut values = document.values()?;
    match name {
        Some(name) => _ = values.insert("by".to_owned(), name.into()),
        None => values.retain(|key, value| key != "by" || value.is_table()),
    }
    document.saying(values)
}
