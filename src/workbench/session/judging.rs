//! Judging files in the background: a class's answers to a task, and a match between entries.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use crate::error::Result;
use crate::experiment::Runs;
use crate::files::Bundle;
use crate::job::{Job, pause};
use crate::scenario::Scenario;
use crate::teaching::{Learner, Marker, Match, Pile, PlayedGame, Row, Task, feedback_as_a_zip, flag_the_identical};
use crate::testing::USUAL_SEEDS;
use crate::world::Plan;

#[derive(Default)]
pub(crate) struct Judging {
    /// It outlasts a change of work, so that a teacher can mend the task, and mark again.
    pub class: Option<Class>,
    pub tournament: Option<Tournament>,
}

/// Results that can be shown as they come.
pub(crate) struct Results<T> {
    job: Option<Job<Result<()>>>,
    so_far: Rc<RefCell<Vec<T>>>,
    pub total: usize,
}

pub(crate) struct Class {
    pub marker: Rc<Marker>,
    pile: Pile,
    /// The paths of the files that are nobody's answer.
    pub passed_over: Vec<String>,
    learners: Rc<[Learner]>,
    pub rows: Results<Row>,
    feedback: Option<Job<Result<Vec<u8>>>>,
}

pub(crate) struct Tournament {
    pub contest: Rc<Match>,
    pub games: Results<PlayedGame>,
    /// The level that was open when the tournament began, but for its rival.
    level: Plan,
}

impl<T: 'static> Results<T> {
    fn new(
        total: usize,
        mut work_out: impl AsyncFnMut(usize) -> Result<T> + 'static,
        at_the_end: fn(&mut [T]),
    ) -> Self {
        let so_far = Rc::new(RefCell::new(Vec::new()));
        let shared = so_far.clone();
        let job = Job::new(async move {
            for number in 0..total {
                pause().await;
                let result = work_out(number).await?;
                shared.borrow_mut().push(result);
            }
            at_the_end(&mut shared.borrow_mut());
            Ok(())
        });
        Self { job: Some(job), so_far, total }
    }

    pub fn so_far(&self) -> Ref<'_, Vec<T>> {
        self.so_far.borrow()
    }

    /// The share of the results that are in, or `None` once the work has ended or been stopped.
    pub fn progress(&self) -> Option<f32> {
        self.job.as_ref().map(|_| self.so_far().len() as f32 / self.total.max(1) as f32)
    }

    pub fn are_all_in(&self) -> bool {
        self.so_far().len() == self.total
    }
}

impl Class {
    /// Whether every learner has been marked, and by the task that a level sets or answers.
    pub fn is_finished_for(&self, level: &Scenario) -> bool {
        self.rows.are_all_in() && self.marker.task.is_that_of(level)
    }

    pub fn is_writing_feedback(&self) -> bool {
        self.feedback.is_some()
    }

    pub(super) fn write_feedback(&mut self) {
        let (marker, rows) = (self.marker.clone(), self.rows.so_far().clone());
        self.feedback = Some(Job::new(async move { feedback_as_a_zip(&marker.task, &rows).await }));
    }
}

impl Tournament {
    /// Whether a level would play the same games, which it does whatever rival and end it has been given since.
    pub fn is_current_for(&self, level: &Scenario) -> bool {
        self.level == level.plan.with_no_rival()
    }
}

impl Judging {
    fn jobs(&mut self) -> impl Iterator<Item = &mut Option<Job<Result<()>>>> {
        let marking = self.class.as_mut().map(|class| &mut class.rows.job);
        marking.into_iter().chain(self.tournament.as_mut().map(|tournament| &mut tournament.games.job))
    }

    pub(super) fn is_busy(&self) -> bool {
        let is_marking = self.class.as_ref().is_some_and(|it| it.rows.job.is_some() || it.is_writing_feedback());
        is_marking || self.tournament.as_ref().is_some_and(|tournament| tournament.games.job.is_some())
    }

    /// Stops marking a class and playing a match. The results so far are kept.
    pub(super) fn stop(&mut self) {
        for job in self.jobs() {
            *job = None;
        }
    }

    /// Returns a zip of feedback, if one has just been written.
    pub(super) fn advance(&mut self, has_time: impl Fn() -> bool) -> Result<Option<Vec<u8>>> {
        self.jobs().filter_map(|job| Job::advance(job, &has_time)).collect::<Result<()>>()?;
        self.class.as_mut().and_then(|class| Job::advance(&mut class.feedback, &has_time)).transpose()
    }

    /// Adds some files to the class, and marks each learner who has no mark by this task for the files that they now have.
    pub(super) fn mark_a_class(&mut self, level: &Scenario, files: Rc<Bundle>, late: Pile) -> Result<()> {
        let marker = Rc::new(Marker::new(Task::of(level), USUAL_SEEDS));
        marker.task.check()?;
        let mut pile = self.class.as_ref().map(|class| class.pile.clone()).unwrap_or_default();
        pile.add_late(late);
        let learners: Rc<[Learner]> = pile.learners().into();

        let old = self.class.take().filter(|old| old.marker.task.is_that_of(level));
        let (own_marker, own_learners) = (marker.clone(), learners.clone());
        let row = async move |number: usize| {
            let learner = &own_learners[number];
            let marked = old.as_ref().and_then(|old| {
                let place = old.learners.iter().position(|other| other.has_the_files_of(learner))?;
                old.rows.so_far().get(place).cloned()
            });
            Ok(match marked {
                Some(row) => Row { learner: learner.name.clone(), namesakes: learner.note_on_namesakes(), ..row },
                None => Row::of(learner, &own_marker, &*files).await,
            })
        };
        let rows = Results::new(learners.len(), row, flag_the_identical);
        self.class =
            Some(Class { marker, passed_over: pile.passed_over(&learners), pile, learners, rows, feedback: None });
        Ok(())
    }

    pub(super) fn hold_a_match(&mut self, level: &Scenario, entries: &Pile, seeds: u64) -> Result<()> {
        let contest = Rc::new(Match::new(level.arena(), entries.learners(), 1..=seeds)?);
        let playing = contest.clone();
        let games = Results::new(contest.count(), async move |run| playing.play(run).await, |_| {});
        self.tournament = Some(Tournament { contest, games, level: level.plan.with_no_rival() });
        Ok(())
    }
}
