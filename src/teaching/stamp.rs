//! Telling which task an answer is for, whatever its file is called, and even if the teacher has mended it since.

use std::fmt;

use toml::{Table, Value};
use xxhash_rust::xxh3::xxh3_64;

/// Stands for a task's title, its wording and its checks. A part that the task lacks is 0.
#[derive(Clone, Copy)]
pub(super) struct Stamp([u32; 3]);

impl Stamp {
    /// That of the file which sets a task, or of a whole copy of it.
    pub fn of(task: &Table) -> Self {
        let text = |value: Option<&Value>| value.and_then(Value::as_str).unwrap_or_default().to_owned();
        let tests = task.get("tests").and_then(Value::as_array).into_iter().flatten();
        let public = tests.filter(|test| test.get("hidden").and_then(Value::as_bool) != Some(true));
        let figures = task.get("goal").and_then(|goal| goal.get("at_least")).map(Value::to_string);
        let checks = public.map(|test| text(test.get("name"))).chain(figures).collect();
        let wording = text(task.get("lesson").and_then(|lesson| lesson.get("task")));
        Self([text(task.get("about")), wording, checks].map(|part: String| {
            let letters = String::from_iter(part.split_whitespace());
            if letters.is_empty() { 0 } else { xxh3_64(letters.as_bytes()) as u32 | 1 }
        }))
    }

    pub fn parse(text: &str) -> Option<Self> {
        let parts = text.split('-').map(|part| u32::from_str_radix(part, 16).ok()).collect::<Option<Vec<_>>>()?;
        parts.try_into().ok().map(Self)
    }

    /// Two tasks are different ones only if they have no part in common.
    pub fn is_of_the_same_task_as(self, other: Self) -> bool {
        self.0 == other.0 || self.0.into_iter().zip(other.0).any(|(own, theirs)| own == theirs && own != 0)
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [title, wording, checks] = self.0;
        write!(f, "{title:08x}-{wording:08x}-{checks:08x}")
    }
}
