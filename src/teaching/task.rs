//! A task: what a teacher asks for, and the checks that mark it.

use std::ops::RangeInclusive;

use super::stamp::Stamp;
use crate::Scenario;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::files::Files;
use crate::testing::{FileTest, Mark};
use crate::world::Goal;

#[derive(Clone)]
pub(crate) struct Task {
    /// The teacher's level, with the starter's brains in it.
    pub level: Scenario,
    /// Whose brains are handed in.
    pub(super) species: Vec<String>,
    pub(super) tests: Vec<FileTest>,
    /// The species whose every edge needs a test.
    pub(super) tested: Vec<String>,
    pub(super) tested_points: Option<f64>,
    pub(super) goal: Option<Goal>,
}

impl Task {
    /// The task that a level sets, or else the one that it answers. The tests of any file that is built on the lesson's
    /// are hidden.
    pub fn of(level: &Scenario) -> Self {
        if level.is_an_answer {
            return Self::of(level.base());
        }
        let files = Vec::from_iter(level.files_of_the_lesson());
        let tests = files.iter().rev().enumerate().flat_map(|(height, file)| {
            file.tests.iter().map(move |test| FileTest { hidden: test.hidden || height > 0, ..test.clone() })
        });
        let lesson = level.nearest_lesson();
        Self {
            species: level.species_to_hand_in(),
            tests: tests.collect(),
            tested: lesson.map(|lesson| lesson.tested.clone()).unwrap_or_default(),
            tested_points: lesson.and_then(|lesson| lesson.tested_points),
            goal: level.plan.goal.clone().filter(Goal::can_be_won),
            level: level.clone(),
        }
    }

    /// The level that learners are given, which is under any file of hidden checks.
    pub fn public(&self) -> &Scenario {
        self.level.file_of_the_lesson()
    }

    /// That of the file which sets it, or of the built-in lesson.
    pub fn name(&self) -> &str {
        &self.public().plan.name
    }

    pub fn title(&self) -> &str {
        Some(&*self.public().plan.about).filter(|about| !about.is_empty()).unwrap_or(self.name())
    }

    pub(super) fn stamp(&self) -> Stamp {
        Stamp::of(&self.public().document.values().unwrap_or_default())
    }

    /// Whether it is, word for word, the task that a level sets or answers.
    pub fn is_that_of(&self, level: &Scenario) -> bool {
        let theirs = level.chain().skip_while(|it| it.is_an_answer).map(|it| it.document.text());
        self.level.chain().map(|it| it.document.text()).eq(theirs)
    }

    /// Refuses a task by which no class could be marked.
    pub fn check(&self) -> Result<()> {
        let refuse = |cause: &str, fix: &str| Err(Error::input(cause, fix));
        let checked = if self.tests.is_empty() && self.tested.is_empty() && self.goal.is_none() {
            refuse("it has no checks to mark by", "give it `[[tests]]` or a `[goal]`")
        } else if self.species.is_empty() && self.tested.is_empty() {
            refuse("it does not say whose brain is handed in", "name a species in `change_only`, under `[lesson]`")
        } else {
            self.level.check_that_its_goal_ends()
        };
        checked.map_err(|error| error.at(self.level.document.label()))
    }

    /// The file that learners are given.
    pub fn handed_out(&self, files: &dyn Files) -> Result<Document> {
        self.level.as_handed_out(files)
    }

    /// The checks, in the order in which they are marked.
    pub(super) fn checks(&self, seeds: &RangeInclusive<u64>) -> Vec<Mark> {
        let coverage = self.tested.iter().map(|species| Mark::for_coverage(species, self.tested_points));
        let goal =
            self.goal.iter().map(|goal| Mark { is_hidden: self.hides_its_goal(), ..Mark::for_goal(goal, seeds) });
        self.tests.iter().map(Mark::for_test).chain(coverage).chain(goal).collect()
    }

    pub(super) fn hides_its_goal(&self) -> bool {
        self.level.plan.goal != self.public().plan.goal
    }

    /// Whether a learner's test is just a copy of one of the task's.
    pub(super) fn has(&self, test: &FileTest) -> bool {
        self.tests.iter().any(|own| FileTest { place: test.place.clone(), ..own.clone() } == *test)
    }
}
