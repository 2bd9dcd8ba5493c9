//! The long work that goes on beside the world, in a slice of each frame: marking, checking and writing a test.

use std::sync::Arc;

use super::Session;
use crate::document::Document;
use crate::error::Result;
use crate::job::Job;
use crate::testing::Marks;

#[derive(Default)]
pub(super) struct Jobs {
    /// The last marks that were finished. They may be of an older document.
    marks: Marks,
    marking: Option<Job<Marks>>,
    /// The document that is marked, or is being marked.
    marked: Option<Arc<Document>>,
    /// It ends with what to tell the user.
    pub writing_a_test: Option<Job<Result<String>>>,
}

impl Session {
    /// The marks of the level's tests and lesson, and whether they are of the level as it is now. Asking starts the
    /// marking, in the place of any that is out of date.
    pub fn marks(&mut self) -> (&Marks, bool) {
        if !self.is_marking_this_document() {
            let scenario = self.scenario().clone();
            let files = self.files.clone();
            self.jobs.marked = Some(scenario.document.clone());
            self.jobs.marking = Some(Job::new(async move { Marks::of(&scenario, &*files).await }));
        }
        (&self.jobs.marks, self.jobs.marking.is_none())
    }

    fn is_marking_this_document(&self) -> bool {
        self.jobs.marked.as_ref().is_some_and(|marked| Arc::ptr_eq(marked, &self.scenario().document))
    }

    /// How many checks pass, and how many there are, once that is known.
    pub fn score(&self) -> Option<[usize; 2]> {
        let Jobs { marks, marking, .. } = &self.jobs;
        (self.is_marking_this_document() && marking.is_none()).then(|| [marks.passed(), marks.marks.len()])
    }

    pub(super) fn advance_jobs(&mut self, has_time: impl Fn() -> bool) {
        if !self.is_marking_this_document() {
            self.jobs.marking = None;
        }
        if let Some(marks) = Job::advance(&mut self.jobs.marking, &has_time) {
            self.jobs.marks = marks;
        }
        match Job::advance(&mut self.jobs.writing_a_test, &has_time) {
            Some(Ok(message)) => self.say(message),
            Some(failed) => self.conclude(failed),
            None => {}
        }
    }
}
