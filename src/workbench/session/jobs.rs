//! The long work that goes on beside the world, in a slice of each frame: marking, checking and writing a test.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::judging::Judging;
use crate::document::Document;
use crate::error::Result;
use crate::files::Bundle;
use crate::job::Job;
use crate::scenario::Scenario;
use crate::space::Id;
use crate::teaching::Verdict;
use crate::testing::{Extract, NewTest, Prospect, Survey};
use crate::time::Tick;
use crate::workbench::works::Digest;
use crate::world::World;

#[derive(Default)]
pub(crate) struct Jobs {
    /// The result of the last marking that finished. The level may have been edited since: see `verdict_on`.
    pub verdict: Verdict,
    marking: Option<Job<Verdict>>,
    /// The document that is marked, or is being marked.
    marked: Option<Arc<Document>>,
    writing_a_test: Option<Job<Result<WrittenTest>>>,
    pub bug_hunt: Option<BugHunt>,
    pub judging: Judging,
}

pub(super) struct WrittenTest {
    pub test: NewTest,
    /// The name and the bytes of the save that it opens, if no small scene would do.
    pub save: Option<(String, Vec<u8>)>,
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
    /// Starts on the seeds from 1 to `seeds`, each run for `length`.
    pub(super) fn start(scenario: Scenario, seeds: u64, length: Tick) -> Self {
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
        Self { seeds, survey: None, job: Some(job), done, document }
    }

    /// The share of the work that is done, or `None` once it has ended.
    pub fn progress(&self) -> Option<f32> {
        self.job.as_ref().map(|_| self.done.get())
    }
}

impl Jobs {
    pub fn are_busy(&self) -> bool {
        let is_hunting = self.bug_hunt.as_ref().is_some_and(|hunt| hunt.job.is_some());
        self.marking.is_some() || self.writing_a_test.is_some() || is_hunting || self.judging.is_busy()
    }

    pub fn is_writing_a_test(&self) -> bool {
        self.writing_a_test.is_some()
    }

    /// Whether the marking of a level has been started, or finished.
    pub fn has_begun_to_mark(&self, scenario: &Scenario) -> bool {
        self.marked.as_ref().is_some_and(|marked| Arc::ptr_eq(marked, &scenario.document))
    }

    /// What a level's checks say, once that is known.
    pub fn verdict_on(&self, scenario: &Scenario) -> Option<&Verdict> {
        (self.has_begun_to_mark(scenario) && self.marking.is_none()).then_some(&self.verdict)
    }

    pub fn has_passed(&self, scenario: &Scenario) -> bool {
        self.verdict_on(scenario).is_some_and(Verdict::is_a_pass)
    }

    /// Drops every job and result except the class's marks, which a teacher keeps while mending the task.
    pub(super) fn forget_the_work(&mut self) {
        *self = Self { judging: Judging { class: self.judging.class.take(), tournament: None }, ..Self::default() };
    }

    pub(super) fn mark(&mut self, scenario: &Scenario, files: Rc<Bundle>) {
        if !self.has_begun_to_mark(scenario) {
            let scenario = scenario.clone();
            self.marked = Some(scenario.document.clone());
            self.marking = Some(Job::new(async move { Verdict::of(&scenario, &*files).await }));
        }
    }

    /// Starts writing a test, for `level`, of what an entity of `world` does next.
    pub(super) fn write_a_test(&mut self, world: World, id: Id, level: Scenario) {
        self.writing_a_test = Some(Job::new(async move {
            let moment = Prospect::next(&world, id).await?;
            let extract = Extract::new(&moment, Some(&level)).await;
            let bytes = extract.needs_a_save().then(|| crate::save::to_bytes(&moment.world, None)).transpose()?;
            let save = bytes.map(|bytes| (format!("test-{:.12}.save", Digest::of(&bytes).to_string()), bytes));
            let test = extract.for_a_level(Path::new(save.as_ref().map_or("", |(name, _)| name)));
            Ok(WrittenTest { test, save })
        }));
    }

    pub(super) fn give_up_the_test(&mut self) {
        self.writing_a_test = None;
    }

    /// Returns a test that has just been written, or why it could not be.
    pub(super) fn advance(&mut self, scenario: &Scenario, has_time: impl Fn() -> bool) -> Result<Option<WrittenTest>> {
        if !self.has_begun_to_mark(scenario) {
            self.marking = None;
            self.marked = None;
        }
        if let Some(verdict) = Job::advance(&mut self.marking, &has_time) {
            self.verdict = verdict;
        }
        // An edit drops the bug hunt, whose findings would lead to runs that no longer happen.
        self.bug_hunt.take_if(|hunt| hunt.document.text() != scenario.document.text());
        if let Some(hunt) = self.bug_hunt.as_mut().filter(|hunt| hunt.job.is_some()) {
            hunt.survey = Job::advance(&mut hunt.job, &has_time);
        }
        Job::advance(&mut self.writing_a_test, &has_time).transpose()
    }
}
