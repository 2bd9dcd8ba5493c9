//! Judging files in the background: a class's answers to a lesson, and a match between entries.

use std::cell::{Ref, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use super::Session;
use crate::document::Document;
use crate::error::Result;
use crate::experiment::{Game, Match, Runs};
use crate::job::{Job, pause};
use crate::testing::{Mark, Marks, Task, USUAL_SEEDS};

/// What the user is choosing files for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Purpose {
    #[default]
    Answers,
    /// Entries for a match on this many seeds.
    Entries(u64),
    Rival,
}

#[derive(Default)]
pub(super) struct Judging {
    purpose: Purpose,
    /// The files that have been chosen since the last frame, by name.
    received: Vec<(String, Result<Document>)>,
    class: Option<Class>,
    tournament: Option<Tournament>,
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

impl Session {
    /// Asks the host to let the user choose some files, and to [`receive`](Self::receive) them.
    pub fn ask_for_files(&mut self, purpose: Purpose) {
        self.jobs.judging.purpose = purpose;
        self.wants_files = true;
    }

    pub fn receive(&mut self, name: String, document: Result<Document>) {
        self.jobs.judging.received.push((name, document));
    }

    pub fn class(&self) -> Option<&Class> {
        self.jobs.judging.class.as_ref()
    }

    pub fn tournament(&self) -> Option<&Tournament> {
        self.jobs.judging.tournament.as_ref()
    }

    /// Stops marking a class and playing a match. The results so far are kept.
    pub fn stop_judging(&mut self) {
        let Judging { class, tournament, .. } = &mut self.jobs.judging;
        if let Some(class) = class {
            class.files.job = None;
        }
        if let Some(tournament) = tournament {
            tournament.games.job = None;
        }
    }

    pub(super) fn advance_the_judging(&mut self, has_time: impl Fn() -> bool) {
        let mut files = std::mem::take(&mut self.jobs.judging.received);
        if !files.is_empty() {
            let begun = match self.jobs.judging.purpose {
                Purpose::Answers => self.begin_marking(files),
                Purpose::Entries(seeds) => self.begin_a_match(files, seeds),
                Purpose::Rival => files.swap_remove(0).1.and_then(|rival| self.play_against_a_document(&rival)),
            };
            self.show_any_error(begun);
        }
        let Judging { class, tournament, .. } = &mut self.jobs.judging;
        let jobs = [class.as_mut().map(|it| &mut it.files.job), tournament.as_mut().map(|it| &mut it.games.job)];
        if let Some(Err(error)) = jobs.into_iter().flatten().find_map(|job| Job::advance(job, &has_time)) {
            self.problem = Some(error.to_string());
        }
    }

    fn begin_marking(&mut self, mut answers: Vec<(String, Result<Document>)>) -> Result<()> {
        let task = Task::of(self.scenario(), USUAL_SEEDS)?;
        let files = self.files.clone();
        let checks = task.checks();
        answers.sort_by(|one, other| one.0.cmp(&other.0));
        let files = Results::new(answers.len(), async move |number: usize| {
            let (name, document) = &answers[number];
            Ok((name.clone(), task.mark(document.as_ref(), &*files).await))
        });
        self.jobs.judging.class = Some(Class { checks, files });
        Ok(())
    }

    /// Plays the open entry against each rung.
    pub fn climb_the_ladder(&mut self, seeds: u64) {
        let entry = self.scenario().own_entry().map(|document| (self.scenario().plan.name.clone(), Ok(document)));
        let begun = entry.and_then(|entry| self.begin_a_match(vec![entry], seeds));
        self.show_any_error(begun);
    }

    fn begin_a_match(&mut self, entries: Vec<(String, Result<Document>)>, seeds: u64) -> Result<()> {
        let contest = Rc::new(Match::new(self.scenario().arena(), entries, 1..=seeds)?);
        let playing = contest.clone();
        let games = Results::new(contest.count(), async move |run| playing.play(run).await);
        self.jobs.judging.tournament = Some(Tournament { contest, games, document: self.scenario().document.clone() });
        Ok(())
    }
}
