//! The one marker: it runs an answer's brain in a task, against the task's checks.

use std::ops::RangeInclusive;
use std::sync::Arc;

use antnest_machine::chart::Chart;

use super::likeness::Likeness;
use super::{Answer, LevelRole, Task};
use crate::document::Document;
use crate::error::{Error, Result};
use crate::files::Files;
use crate::testing::{Budget, Covered, Mark, Marks, Points, USUAL_SEEDS};
use crate::text::{counted, shortened, some_of};
use crate::{Scenario, Species};

/// A learner's own tests count only as far as this many.
const MOST_OWN_TESTS: usize = 200;

/// What a teacher should know about a file. All but `Identical` cost it its points.
/// Of one learner's forfeited files, the one whose flag is latest in this list is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FileFlag {
    NoBrain,
    OtherTask,
    Unchanged,
    Unreadable,
    Identical,
}

impl FileFlag {
    pub fn name(self) -> &'static str {
        match self {
            Self::NoBrain => "no-brain",
            Self::OtherTask => "other-task",
            Self::Unchanged => "unchanged",
            Self::Unreadable => "unreadable",
            Self::Identical => "identical",
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Verdict {
    pub marks: Marks,
    /// Why it earns nothing, whatever its checks say.
    pub forfeit: Option<(FileFlag, String)>,
    /// The keys of the file that the checks did not use.
    pub left_out: Vec<String>,
    /// The machines that were marked, by species.
    pub(super) charts: Vec<(&'static str, Arc<Chart>)>,
    /// What is the learner's own in it.
    pub(super) likeness: Option<Likeness>,
}

impl Verdict {
    /// What the open level's checks say: those of the task that it sets or answers, and its own tests.
    pub async fn of(level: &Scenario, files: &dyn Files) -> Self {
        let marker = || Marker::new(Task::of(level), USUAL_SEEDS);
        match LevelRole::of(level) {
            LevelRole::Level | LevelRole::Entry => Self { marks: Marks::of(level, files).await, ..Self::default() },
            LevelRole::Task => {
                let (marks, covered) = marker().run_the_checks(level, None, files).await;
                Self { marks: Marks::new(marks, level, &covered), ..Self::default() }
            }
            LevelRole::Answer => marker().mark_the_open_answer(level, files).await,
        }
    }

    pub fn earned_by(&self, mark: &Mark) -> Points {
        if self.passes(mark) { mark.points } else { Points::ZERO }
    }

    fn passes(&self, mark: &Mark) -> bool {
        mark.failure.is_none() && self.forfeit.is_none()
    }

    /// The points that it has earned, and the most that it could have.
    pub fn points(&self) -> [Points; 2] {
        let marks = self.marks.marks.iter();
        [marks.clone().map(|mark| self.earned_by(mark)).sum(), marks.map(|mark| mark.points).sum()]
    }

    pub fn is_a_pass(&self) -> bool {
        !self.marks.marks.is_empty() && self.marks.marks.iter().all(|mark| self.passes(mark))
    }
}

pub(crate) struct Marker {
    pub task: Task,
    /// The goal must be met on each of these.
    pub seeds: RangeInclusive<u64>,
}

/// The task with an answer's brains in it.
pub(super) struct Taken {
    level: Scenario,
    left_out: Vec<String>,
    likeness: Likeness,
    is_the_starter: bool,
    /// If its own tests can't be read, it is marked without them.
    mistake_in_its_tests: Option<Error>,
}

impl Taken {
    fn forfeit(&self) -> Option<(FileFlag, String)> {
        let cause = match &self.left_out[..] {
            [] => "nothing in it has been changed from the starter".to_owned(),
            keys => format!("its brain is the starter's, and all else is left out: {}", some_of(keys)),
        };
        self.is_the_starter.then_some((FileFlag::Unchanged, cause))
    }
}

impl Marker {
    pub fn new(task: Task, seeds: RangeInclusive<u64>) -> Self {
        Self { task, seeds }
    }

    pub fn checks(&self) -> Vec<Mark> {
        self.task.checks(&self.seeds)
    }

    /// Takes a file's brain, or says why it is no try at this task.
    pub(super) fn admit(&self, document: Result<&Document, &Error>) -> Result<Taken, (FileFlag, String)> {
        let unreadable = |error: Error| (FileFlag::Unreadable, error.to_string());
        let answer = document.map_err(Error::clone).and_then(Answer::read).map_err(unreadable)?;
        if let Some(other) = answer.other_task(&self.task) {
            let title = self.task.title();
            let cause = format!(
                "it answers “{other}”, which is not this task, “{title}”\n\
                 Their titles, wordings and checks all differ. A task that is mended must keep one of the three."
            );
            return Err((FileFlag::OtherTask, cause));
        }
        // A starter whose species comes with antnest has no machine of its own.
        let may_be_the_starter = answer.names_a_task()
            && !self.task.species.iter().any(|name| self.task.level.plan.machines.contains_key(name));
        if !answer.has_a_brain_for(&self.task) && !may_be_the_starter {
            let species = [&self.task.species[..], &self.task.tested].concat();
            let name = species.first().map_or("", String::as_str);
            return Err((FileFlag::NoBrain, format!("it has no machine called `{name}`, which this task asks for")));
        }
        let taken = self.take(&answer).map_err(unreadable)?;
        taken.forfeit().map_or(Ok(taken), Err)
    }

    fn take(&self, answer: &Answer) -> Result<Taken> {
        let Task { level: task, species, tested, .. } = &self.task;
        let with_brains = |takes_tests| task.with_brains_of(answer.document, species, takes_tests);
        let ((level, left_out), mistake_in_its_tests) = match with_brains(!tested.is_empty()) {
            Err(mistake) if !tested.is_empty() => (with_brains(false)?, Some(mistake)),
            taken => (taken?, None),
        };
        let [brains, starter] = [&level, task].map(|level| Likeness::of_brains(level, species));
        let own_tests = answer.own_tests(&self.task);
        // Where only tests are asked for, all have the starter's brain, and that is no sign of copying.
        let likeness = if brains == starter { brains.with_tests(&own_tests) } else { brains };
        let is_the_starter = (brains == starter && own_tests.is_empty()) || answer.is_its_own_starter(&self.task);
        Ok(Taken { is_the_starter, level, left_out, likeness, mistake_in_its_tests })
    }

    /// It fails every check, with the cause.
    pub(super) fn forfeited(&self, (flag, cause): (FileFlag, String)) -> Verdict {
        let marks = self.checks().into_iter().map(|mark| mark.failing(Some(cause.clone()))).collect();
        Verdict { marks: Marks { marks, untested: Vec::new() }, forfeit: Some((flag, cause)), ..Verdict::default() }
    }

    pub(super) async fn judge(&self, taken: Taken, files: &dyn Files) -> Verdict {
        let forfeit = taken.forfeit();
        let Taken { level, left_out, likeness, mistake_in_its_tests, .. } = taken;
        let handed_in = self.task.species.iter().filter_map(|name| species_named(&level, name));
        let (marks, _) = self.run_the_checks(&level, mistake_in_its_tests, files).await;
        Verdict {
            marks: Marks { marks, untested: Vec::new() },
            forfeit,
            charts: handed_in.map(|species| (species.name, species.chart.clone())).collect(),
            likeness: Some(likeness),
            left_out,
        }
    }

    /// An answer that is being worked on has its task for its base. Its checks are run even if it is the starter, as they
    /// show what there is to do, and so are its own tests, which earn nothing.
    async fn mark_the_open_answer(&self, level: &Scenario, files: &dyn Files) -> Verdict {
        let mut verdict = match Answer::read(&level.document).and_then(|answer| self.take(&answer)) {
            Ok(taken) => self.judge(taken, files).await,
            Err(error) => self.forfeited((FileFlag::Unreadable, error.to_string())),
        };
        for test in level.tests.iter().filter(|test| !self.task.has(test)) {
            let mark = Mark::of_test(test, level, None, &mut Covered::new(), files).await;
            verdict.marks.marks.push(Mark { points: Points::ZERO, ..mark });
        }
        verdict.left_out.retain(|key| key != "tests");
        verdict
    }

    /// Gives the marks, and the edges that the tests which a learner can see have covered.
    async fn run_the_checks(
        &self,
        level: &Scenario,
        mistake_in_its_tests: Option<Error>,
        files: &dyn Files,
    ) -> (Vec<Mark>, Covered) {
        let mut marks = Vec::new();
        let mut covered = Covered::new();
        for test in &self.task.tests {
            let covered = if test.hidden { &mut Covered::new() } else { &mut covered };
            marks.push(Mark::of_test(test, level, Some(&mut { Budget::OF_A_RUN }), covered, files).await);
        }
        let trouble = run_own_tests(level, &mut covered, files).await;
        let trouble = mistake_in_its_tests.map(|mistake| format!("Its tests can't be read: {mistake}")).or(trouble);
        for species in self.task.tested.iter().filter_map(|it| species_named(level, it)) {
            let mut mark = self.coverage(species, &covered);
            if let Some((why, trouble)) = mark.failure.as_mut().zip(trouble.as_ref()) {
                *why += &format!("\n{trouble}");
            }
            marks.push(mark);
        }
        if let Some(goal) = &self.task.goal {
            let mark = Mark::of_goal(goal, level, self.seeds.clone()).await;
            marks.push(Mark { is_hidden: self.task.hides_its_goal(), ..mark });
        }
        (marks, covered)
    }

    /// The mark for testing every edge. A machine with fewer edges than the lesson's fails, so deleting one can't pass.
    fn coverage(&self, species: &Species, covered: &Covered) -> Mark {
        let mark = Mark::of_coverage(species, covered, self.task.tested_points);
        let given =
            species_named(&self.task.level, species.name).map_or(0, |it| it.chart.edges_that_can_fire().count());
        match species.chart.edges_that_can_fire().count() {
            0 if given == 0 && self.task.species.iter().any(|name| name == species.name) => {
                mark.failing(Some("the machine has no edges to test".to_owned()))
            }
            left if left < given => mark.failing(Some(format!(
                "the lesson's machine has {}, and this has {left}",
                counted(given as u64, "edge")
            ))),
            _ => mark,
        }
    }
}

/// Runs a learner's own tests, which earn no marks, to find out which edges they cover. Returns why they may cover fewer
/// than their author expects.
async fn run_own_tests(level: &Scenario, covered: &mut Covered, files: &dyn Files) -> Option<String> {
    let all = if level.is_an_answer { &level.tests[..] } else { &[] };
    let small = Vec::from_iter(all.iter().filter(|test| test.is_a_small_scene()).take(MOST_OWN_TESTS));
    let mut budget = Budget::OF_OWN_TESTS;
    let mut first_failure = None;
    for &test in &small {
        if let Some(why) = Mark::of_test(test, level, Some(&mut budget), covered, files).await.failure {
            let why = why.lines().next().unwrap_or_default();
            first_failure.get_or_insert(format!("Its test “{}” fails: {why}", shortened(&test.name)));
        }
    }
    if budget.is_used_up() {
        Some("Not all its tests were run, as they had used up all the work that marking allows.".to_owned())
    } else if small.len() < all.len() {
        Some(format!("Not all its tests were run: marking takes the first {MOST_OWN_TESTS} that have a small scene."))
    } else {
        first_failure
    }
}

fn species_named<'a>(level: &'a Scenario, name: &str) -> Option<&'a Species> {
    level.catalogue.species.iter().find(|species| species.name == name)
}
