//! How much of a lesson's help the learner has asked for.

use super::Session;
use crate::teaching::{FileFlag, Verdict};
use crate::workbench::command::{Alter, Learn};

#[derive(Default)]
pub(crate) struct Progress {
    /// How many hints have been revealed.
    pub hints: usize,
    has_asked_for_the_checks: bool,
}

impl Session {
    pub(super) fn learn(&mut self, command: Learn) {
        match command {
            Learn::AnotherHint => self.progress.hints += 1,
            Learn::Check => self.progress.has_asked_for_the_checks = true,
            Learn::Watch(number) => {
                let mark = self.jobs.verdict_on(self.scenario()).and_then(|verdict| verdict.marks.marks.get(number));
                if let Some((mark, scene)) = mark.and_then(|mark| Some((mark, mark.scene.clone()?))) {
                    let caption = format!("the check “{}”", mark.name);
                    self.send(Alter::WatchACheck { caption, scene: Box::new(scene), has_own_machines: true });
                }
            }
        }
    }

    /// Whether the last verdict is on an answer that its learner has neither changed nor asked to have checked. Every
    /// starter fails, so that is no news to them. Until there is a verdict, an answer counts as such.
    pub fn is_untried(&self) -> bool {
        let Verdict { marks, forfeit, .. } = &self.jobs.verdict;
        let is_a_failing_starter =
            matches!(forfeit, Some((FileFlag::Unchanged, _))) && marks.passed() < marks.marks.len();
        let is_unmarked = marks.marks.is_empty() && self.jobs.verdict_on(self.scenario()).is_none();
        self.scenario().is_an_answer && !self.progress.has_asked_for_the_checks && (is_a_failing_starter || is_unmarked)
    }
}
