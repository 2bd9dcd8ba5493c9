//! What a lesson says to its learner, as plain data for any view.

use serde::Serialize;

use super::session::Session;
use crate::scenario::{EditingBy, Instruction, LESSONS};
use crate::text::in_one_line;

/// In each of its texts, backticks mark code.
#[derive(Serialize)]
pub(super) struct Briefing {
    pub title: String,
    pub task: String,
    pub steps: Vec<String>,
    /// Those that have been asked for.
    pub hints: Vec<String>,
    pub hints_left: usize,
    pub is_done: bool,
    /// The name of the built-in lesson to go on to, once this one is done.
    pub next: Option<&'static str>,
    /// Whether the built-in lessons end with this one.
    pub is_the_last: bool,
}

impl Briefing {
    pub fn of(session: &Session, editing_by: EditingBy) -> Option<Self> {
        let level = session.scenario();
        let lesson = level.nearest_lesson()?;
        let worded =
            |all: &[Instruction]| Vec::from_iter(all.iter().filter_map(|it| it.words(editing_by)).map(in_one_line));
        let mut hints = worded(&lesson.hints);
        let kept_back = hints.split_off(session.progress.hints.min(hints.len()));
        let place = session.built_in_lesson();
        let number = place.map(|place| format!("{}. ", place + 1)).unwrap_or_default();
        let setter = level.file_of_the_lesson();
        let is_done = level.is_an_answer && session.jobs.has_passed(level);
        Some(Self {
            title: number + if setter.plan.about.is_empty() { &setter.plan.name } else { &setter.plan.about },
            task: in_one_line(&lesson.task),
            steps: worded(&lesson.steps),
            hints,
            hints_left: kept_back.len(),
            is_done,
            is_the_last: place == Some(LESSONS.len() - 1),
            next: place.and_then(|place| LESSONS.get(place + 1)).filter(|_| is_done).map(|&(name, _)| name),
        })
    }
}
