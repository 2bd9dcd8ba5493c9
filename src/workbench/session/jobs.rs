//! The long work that goes on beside the world, in a slice of each frame: marking, checking and writing a test.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::Session;
use super::judging::Judging;
use crate::document::Document;
use crate::error::Result;
use crate::job::Job;
use crate::scenario::LESSONS;
use crate::testing::{Marks, Survey};
use crate::time::Tick;

#[derive(Default)]
pub(super) struct Jobs {
    /// The last marks that were finished. They may be of an older document.
    marks: Marks,
    marking: Option<Job<Marks>>,
    /// The document that is marked, or is being marked.
    marked: Option<Arc<Document>>,
    /// The job that writes a test. It gives the test's path, and whether a save was written beside it.
    pub writing_a_test: Option<Job<Result<(PathBuf, bool)>>>,
    bug_hunt: Option<BugHunt>,
    pub judging: Judging,
}

/// A look for bugs over many seeds, which is under way or done.
pub(crate) struct BugHunt {
    pub seeds: u64,
    pub survey: Option<Result<Survey>>,
    job: Option<Job<Result<Survey>>>,
    /// The share of the work that is done, from 0 to 1.
    done: Rc<Cell<f32>>,
    /// What is being checked.
    document: Arc<Document>,
}

impl BugHunt {
    /// The share of the work that is done, or `None` once it has ended.
    pub fn progress(&self) -> Option<f32> {
        self.job.as_ref().map(|_| self.done.get())
    }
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

    pub fn has_passed(&self) -> bool {
        self.score().is_some_and(|[passed, all]| passed == all && all > 0)
    }

    /// The index in `LESSONS` of the built-in lesson that is being answered.
    pub fn built_in_lesson(&self) -> Option<usize> {
        let scenario = Some(self.scenario()).filter(|scenario| scenario.lesson.is_some())?;
        let lesson = if scenario.is_an_answer { scenario.base() } else { scenario };
        LESSONS.iter().position(|(name, _)| *name == lesson.plan.name)
    }

    pub(super) fn advance_jobs(&mut self, has_time: impl Fn() -> bool) {
        if !self.is_marking_this_document() {
            self.jobs.marking = None;
        }
        if let Some(marks) = Job::advance(&mut self.jobs.marking, &has_time) {
            self.jobs.marks = marks;
            if let Some(lesson) = self.built_in_lesson().filter(|_| self.has_passed()) {
                self.shelf.note_finished(LESSONS[lesson].0);
            }
        }
        self.advance_the_judging(&has_time);
        match Job::advance(&mut self.jobs.writing_a_test, &has_time) {
            Some(Ok((path, has_a_save))) => self.tell_of_a_test(&path, has_a_save),
            Some(failed) => self.show_any_error(failed),
            None => {}
        }
        // An edit drops the bug hunt, whose findings would lead to runs that no longer happen.
        let document = self.scenario().document.clone();
        self.jobs.bug_hunt.take_if(|bug_hunt| bug_hunt.document.text() != document.text());
        if let Some(bug_hunt) = self.jobs.bug_hunt.as_mut().filter(|bug_hunt| bug_hunt.job.is_some()) {
            bug_hunt.survey = Job::advance(&mut bug_hunt.job, &has_time);
        }
    }

    pub fn bug_hunt(&self) -> Option<&BugHunt> {
        self.jobs.bug_hunt.as_ref()
    }

    /// Starts looking for bugs on the seeds from 1 to `seeds`, each run for `length`.
    pub fn start_a_bug_hunt(&mut self, seeds: u64, length: Tick) {
        let scenario = self.scenario().clone();
        let document = scenario.document.clone();
        let done = Rc::new(Cell::new(0.0));
        let progress = done.clone();
        let job = Job::new(async move {
            let mut survey = Survey::default();
            for seed in 1..=seeds {
                let note =
                    |tick: Tick| progress.set(((seed - 1) as f32 + tick.0 as f32 / length.0 as f32) / seeds as f32);
                survey = survey.and(Survey::of_run(&scenario, seed, length, note).await?);
            }
            Ok(survey)
        });
        self.jobs.bug_hunt = Some(BugHunt { seeds, survey: None, job: Some(job), done, document });
    }

    pub fn cancel_the_bug_hunt(&mut self) {
        self.jobs.bug_hunt = None;
    }
}
