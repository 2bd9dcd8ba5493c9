//! Telling which task an answer is for, whatever its file is called, and even if the teacher has mended it since.

use std::fmt;

use serde_json::json;
use toml::{Table, Value};
use xxhash_rust::xxh3::xxh3_64;

use super::likeness::{Likeness, facts_of_a_test};

#[derive(Clone, Copy)]
pub(super) struct Stamp {
    /// These stand for a task's title, its wording and its checks. One that the task lacks is 0.
    parts: [u32; 3],
    /// Stands for the starter that this answer began as, if that is known.
    starter: u32,
}

impl Stamp {
    /// That of the file which sets a task, or of a whole copy of it.
    pub fn of(task: &Table) -> Self {
        let text = |value: Option<&Value>| value.and_then(Value::as_str).unwrap_or_default().to_owned();
        let tests = task.get("tests").and_then(Value::as_array).into_iter().flatten();
        let public = tests.filter(|test| test.get("hidden").and_then(Value::as_bool) != Some(true));
        let figures = task.get("goal").and_then(|goal| goal.get("at_least")).map(|it| json!(it).to_string());
        let mut checks = String::from_iter(public.map(facts_of_a_test).chain(figures));
        // Where every check is hidden, the starter's machines serve.
        if checks.is_empty() {
            checks.extend(task.get("species").map(|all| json!(all).to_string()));
        }
        let wording = text(task.get("lesson").and_then(|lesson| lesson.get("task")));
        let digest = |part: String| match String::from_iter(part.split_whitespace()) {
            letters if letters.is_empty() => 0,
            letters => xxh3_64(letters.as_bytes()) as u32 | 1,
        };
        Self { parts: [text(task.get("about")), wording, checks].map(digest), starter: 0 }
    }

    /// The one that an answer has as its `task_stamp`.
    pub fn written_in(answer: &Table) -> Option<Self> {
        let parts = answer.get("task_stamp")?.as_str()?.split('-').map(|part| u32::from_str_radix(part, 16).ok());
        let [title, wording, checks, starter] = parts.collect::<Option<Vec<_>>>()?.try_into().ok()?;
        Some(Self { parts: [title, wording, checks], starter })
    }

    pub fn with_the_starter(self, starter: Likeness) -> Self {
        Self { starter: starter.in_short(), ..self }
    }

    /// This stamp with the title, wording and checks of `other`. It keeps its own starter.
    pub fn with_the_task_of(self, other: Self) -> Self {
        Self { parts: other.parts, ..self }
    }

    pub fn has_the_starter(self, answer: Likeness) -> bool {
        self.starter == answer.in_short()
    }

    /// Two tasks are different ones only if they have no part in common.
    pub fn is_of_the_same_task_as(self, other: Self) -> bool {
        let has_a_part_in_common =
            self.parts.into_iter().zip(other.parts).any(|(own, theirs)| own == theirs && own != 0);
        has_a_part_in_common || self.parts == other.parts
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { parts: [title, wording, checks], starter } = self;
        write!(f, "{title:08x}-{wording:08x}-{checks:08x}-{starter:08x}")
    }
}
