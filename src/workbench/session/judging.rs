//! Judging files in the background: a class's answers to a lesson, and a match between entries.

use std::cell::{Ref, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use crate::document::Document;
use crate::error::Result;
use crate::experiment::{Game, Match, Runs};
use crate::files::Bundle;
use crate::job::{Job, pause};
use crate::scenario::Scenario;
use crate::testing::{Mark, Marks, Task, USUAL_SEEDS};

/// Files that have been handed in, by name.
type Named = Vec<(String, Result<Document>)>;

#[derive(Default)]
pub(crate) struct Judging {
    pub class: Option<Class>,
    pub tournament: Option<Tournament>,
}

/// Results that can be shown as they come.
pub(crate) struct Results<T> {
    job: Option<Job<Result<()>>>,
    so_far: Rc<RefCell<Vec<T>>>,
    total: usize,
}

pub(crate) struct Class {
    pub checks: Vec<Mark>,
    pub files: Results<(String, Marks)>,
}

pub(crate) struct Tournament {
    pub contest: Rc<Match>,
    pub games: Results<Game>,
    /// The document that was open when the tournament began.
    pub document: Arc<Document>,
}

impl<T: 'static> Results<T> {
    fn new(total: usize, mut work_out: impl AsyncFnMut(usize) -> Result<T> + 'static) -> Self {
        let so_far = Rc::new(RefCell::new(Vec::new()));
        let shared = so_far.clone();
        let job = Job::new(async move {
            for number in 0..total {
                let result = work_out(number).await?;
                shared.borrow_mut().push(result);
                pause().await;
            }
            Ok(())
        });
        Self { job: Some(job), so_far, total }
    }

    pub fn so_far(&self) -> Ref<'_, Vec<T>> {
        self.so_far.borrow()
    }

    /// The share of the results that are in, or `None` once the work has ended.
    pub fn progress(&self) -> Option<f32> {
        self.job.as_ref().map(|_| self.so_far().len() as f32 / self.total.max(1) as f32)
    }
}

impl Judging {
    fn jobs(&mut self) -> impl Iterator<Item = &mut Option<Job<Result<()>>>> {
        let marking = self.class.as_mut().map(|class| &mut class.files.job);
        marking.into_iter().chain(self.tournament.as_mut().map(|tournament| &mut tournament.games.job))
    }

    pub(super) fn is_busy(&self) -> bool {
        let is_marking = self.class.as_ref().is_some_and(|class| class.files.job.is_some());
        is_marking || self.tournament.as_ref().is_some_and(|tournament| tournament.games.job.is_some())
    }

    /// Stops marking a class and playing a match. The results so far are kept.
    pub(super) fn stop(&mut self) {
        for job in self.jobs() {
            *job = None;
        }
    }

    pub(super) fn advance(&mut self, has_time: impl Fn() -> bool) -> Result<()> {
        self.jobs().filter_map(|job| Job::advance(job, &has_time)).collect()
    }

    pub(super) fn mark_a_class(&mut self, lesson: &Scenario, files: Rc<Bundle>, mut answers: Named) -> Result<()> {
        let task = Task::of(lesson, USUAL_SEEDS)?;
        let checks = task.checks();
        answers.sort_by(|one, other| one.0.cmp(&other.0));
        let files = Results::new(answers.len(), async move |number: usize| {
            let (name, document) = &answers[number];
            Ok((name.clone(), task.mark(document.as_ref(), &*files).await))
        });
        self.class = Some(Class { checks, files });
        Ok(())
    }

    pub(super) fn hold_a_match(&mut self, level: &Scenario, entries: Named, seeds: u64) -> Result<()> {
        let contest = Rc::new(Match::new(level.arena(), entries, 1..=seeds)?);
        let playing = contest.clone();
        let games = Results::new(contest.count(), async move |run| playing.play(run).await);
        self.tournament = Some(Tournament { contest, games, document: level.document.clone() });
        Ok(())
    }
}
