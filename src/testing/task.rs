//! A teacher's checks, and marking a file that has been handed in by them.

use std::ops::RangeInclusive;

use super::budget::Budget;
use super::marks::Covered;
use super::{FileTest, Mark, Marks};
use crate::document::Document;
use crate::error::{Error, Result};
use crate::files::Files;
use crate::world::Goal;
use crate::{Scenario, Species};

/// A learner's own tests count only as far as this many.
const MOST_OWN_TESTS: usize = 200;

pub(crate) struct Task {
    pub scenario: Scenario,
    /// Whose brains are handed in.
    species: Vec<String>,
    tests: Vec<FileTest>,
    tested: Vec<String>,
    tested_points: Option<f64>,
    goal: Option<Goal>,
    seeds: RangeInclusive<u64>,
}

impl Task {
    /// A task's checks are those of its lesson, and any hidden ones in a teacher's file that is built on the lesson.
    pub fn of(scenario: &Scenario, seeds: RangeInclusive<u64>) -> Result<Self> {
        if scenario.is_an_answer {
            return Self::of(scenario.base(), seeds);
        }
        let lesson = scenario.nearest_lesson();
        let files = Vec::from_iter(scenario.files_of_the_lesson());
        let task = Self {
            species: scenario.species_to_hand_in(),
            tests: files.iter().rev().flat_map(|file| file.tests.iter().cloned()).collect(),
            tested: lesson.map(|lesson| lesson.tested.clone()).unwrap_or_default(),
            tested_points: lesson.and_then(|lesson| lesson.tested_points),
            goal: scenario.plan.goal.clone().filter(Goal::can_be_won),
            scenario: scenario.clone(),
            seeds,
        };
        let refuse = |cause: &str, fix: &str| Err(Error::input(cause, fix).at(scenario.document.label()));
        if task.checks().is_empty() {
            return refuse("it has no checks to mark by", "give it `[[tests]]` or a `[goal]`");
        }
        if task.species.is_empty() && task.tested.is_empty() {
            return refuse(
                "it does not say whose brain is handed in",
                "name a species in `change_only`, under `[lesson]`",
            );
        }
        scenario.check_that_its_goal_ends().map_err(|error| error.at(scenario.document.label()))?;
        Ok(task)
    }

    /// The checks, in the order in which they are marked.
    pub fn checks(&self) -> Vec<Mark> {
        let coverage = self.tested.iter().map(|species| Mark::for_coverage(species, self.tested_points));
        let goal = self.goal.iter().map(|goal| Mark::for_goal(goal, &self.seeds));
        self.tests.iter().map(Mark::for_test).chain(coverage).chain(goal).collect()
    }

    pub(super) fn has(&self, test: &FileTest) -> bool {
        self.tests.iter().any(|own| FileTest { place: test.place.clone(), ..own.clone() } == *test)
    }

    /// A file that can't be read or run fails every check, with the cause.
    pub async fn mark(&self, document: Result<&Document, &Error>, files: &dyn Files) -> Marks {
        let take = |document| self.scenario.with_brains_of(document, &self.species, !self.tested.is_empty());
        let (scenario, left_out) = match document.map_err(Error::clone).and_then(take) {
            Ok(handed_in) => (handed_in.scenario, handed_in.left_out),
            Err(error) => {
                let marks = self.checks().into_iter().map(|mark| mark.failing(Some(error.to_string()))).collect();
                return Marks { marks, ..Marks::default() };
            }
        };
        let mut marks = Vec::new();
        let mut covered = Covered::new();
        for test in &self.tests {
            marks.push(Mark::of_test(test, &scenario, Some(&mut { Budget::OF_A_RUN }), &mut covered, files).await);
        }
        // A learner's own tests earn no marks of their own. They are run to find out which edges they cover.
        let mut budget = Budget::OF_OWN_TESTS;
        for test in scenario.tests.iter().filter(|test| test.is_a_small_scene()).take(MOST_OWN_TESTS) {
            Mark::of_test(test, &scenario, Some(&mut budget), &mut covered, files).await;
        }
        for name in &self.tested {
            marks.extend(species_named(&scenario, name).map(|species| self.coverage(species, &covered)));
        }
        if let Some(goal) = &self.goal {
            marks.push(Mark::of_goal(goal, &scenario, self.seeds.clone()).await);
        }
        Marks { marks, left_out, untested: Vec::new() }
    }

    /// The mark for testing every edge. A machine with fewer edges than the lesson's fails, so deleting one can't pass.
    fn coverage(&self, species: &Species, covered: &Covered) -> Mark {
        let mark = Mark::of_coverage(species, covered, self.tested_points);
        let given = species_named(&self.scenario, species.name).map_or(0, |it| it.chart.edges_that_can_fire().count());
        match species.chart.edges_that_can_fire().count() {
            left if left < given => {
                mark.failing(Some(format!("the lesson's machine has {given} edges, and this has {left}")))
            }
            _ => mark,
        }
    }
}

fn species_named<'a>(scenario: &'a Scenario, name: &str) -> Option<&'a Species> {
    scenario.catalogue.species.iter().find(|species| species.name == name)
}
