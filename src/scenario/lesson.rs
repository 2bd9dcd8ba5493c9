//! A level's `[lesson]` table, how an answer's level rests on that, and the lessons that come with antnest.

use serde::Deserialize;
use toml::{Table, Value};

use super::Scenario;
use crate::document::{Document, Origin};
use crate::error::{Error, Result};
use crate::files::Files;
use crate::space::Side;
use crate::world::check_points;

/// The table in which an answer carries its task's `text`, so that it opens with no other file.
pub(crate) const COPY_OF_THE_TASK: &str = "copy_of_the_task";

/// Each lesson's name and text, in order.
pub(crate) const LESSONS: [(&str, &str); 9] = [
    ("first-steps", include_str!("../../resources/lessons/first-steps.toml")),
    ("add-an-edge", include_str!("../../resources/lessons/add-an-edge.toml")),
    ("order-of-edges", include_str!("../../resources/lessons/order-of-edges.toml")),
    ("stuck-ant", include_str!("../../resources/lessons/stuck-ant.toml")),
    ("calm-the-guard", include_str!("../../resources/lessons/calm-the-guard.toml")),
    ("write-a-test", include_str!("../../resources/lessons/write-a-test.toml")),
    ("nest-and-shout", include_str!("../../resources/lessons/nest-and-shout.toml")),
    ("beat-the-harvest", include_str!("../../resources/lessons/beat-the-harvest.toml")),
    ("enter-the-arena", include_str!("../../resources/lessons/enter-the-arena.toml")),
];

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lesson {
    pub task: String,
    /// What to do, in order.
    #[serde(default)]
    pub steps: Vec<Instruction>,
    #[serde(default)]
    pub hints: Vec<Instruction>,
    /// The species whose every edge must have a test.
    #[serde(default)]
    pub tested: Vec<String>,
    /// The points for the check of each `tested` species.
    pub tested_points: Option<f64>,
    /// The one species whose brain a learner hands in.
    pub change_only: Option<String>,
}

/// A step or a hint.
#[derive(Clone, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a text, or `{ diagram = \"…\", text = \"…\" }`")]
pub(crate) enum Instruction {
    ForAll(String),
    ByEditor { diagram: Option<String>, text: Option<String> },
}

/// How a learner is changing their machine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EditingBy {
    Diagram,
    Text,
}

impl Instruction {
    /// What it says to such a learner, if it is for them.
    pub fn words(&self, editing_by: EditingBy) -> Option<&str> {
        match (self, editing_by) {
            (Self::ForAll(words), _) => Some(words),
            (Self::ByEditor { diagram, .. }, EditingBy::Diagram) => diagram.as_deref(),
            (Self::ByEditor { text, .. }, EditingBy::Text) => text.as_deref(),
        }
    }
}

impl Lesson {
    pub(super) fn checked(self, scenario: &Scenario) -> Result<Self> {
        for (key, names) in [("tested", &self.tested[..]), ("change_only", self.change_only.as_slice())] {
            for name in names {
                scenario.catalogue.find_species(name).map_err(|error| error.about(key))?;
            }
        }
        check_points("tested_points", self.tested_points)?;
        scenario.check_that_its_goal_ends().map(|()| self)
    }
}

impl Scenario {
    pub(crate) fn check_that_its_goal_ends(&self) -> Result<()> {
        let goal = self.plan.goal.as_ref().filter(|goal| goal.can_be_won());
        if goal.is_some_and(|goal| goal.within.is_none_or(|seconds| seconds > 3600.0)) {
            return Err(Error::input("a lesson's goal needs an end", "give the goal a `within` of up to 3600 seconds"));
        }
        Ok(())
    }

    /// Itself and its bases, as far as the one that sets the lesson. With no lesson, it is itself alone.
    pub(crate) fn files_of_the_lesson(&self) -> impl Iterator<Item = &Self> {
        self.chain().take(self.chain().position(|it| it.lesson.is_some()).map_or(1, |place| place + 1))
    }

    /// The file that sets its lesson, which is under any answer and any hidden checks.
    pub(crate) fn file_of_the_lesson(&self) -> &Self {
        self.files_of_the_lesson().last().unwrap_or(self)
    }

    /// This scenario's own lesson, or else that of the nearest base that has one.
    pub(crate) fn nearest_lesson(&self) -> Option<&std::sync::Arc<Lesson>> {
        self.chain().find_map(|it| it.lesson.as_ref())
    }

    /// The species whose brains a learner hands in.
    pub(crate) fn species_to_hand_in(&self) -> Vec<String> {
        if let Some(only) = self.nearest_lesson().and_then(|lesson| lesson.change_only.clone()) {
            return vec![only];
        }
        let own = self.chain().filter(|it| !matches!(it.document.origin, Origin::Builtin(_)));
        let all = Vec::from_iter(own.filter_map(|it| it.document.values().ok()?.remove("species")));
        let is_written = |name: &&String| all.iter().any(|written| written.get(name).is_some());
        let written = Vec::from_iter(self.plan.machines.keys().filter(is_written).cloned());
        if !written.is_empty() || self.nearest_lesson().is_none_or(|lesson| !lesson.tested.is_empty()) {
            return written;
        }
        let of_the_nest =
            self.catalogue.species.iter().filter(|it| it.side == Side::Nest && self.machine(it.name).is_ok());
        of_the_nest.map(|species| species.name.to_owned()).collect()
    }

    /// Gives an answer its base's title, and has fair play bind every species that the answer changes.
    pub(super) fn take_up_the_lesson(&mut self) {
        let Some(base) = self.base.clone() else { return };
        self.lesson = None;
        if self.plan.about.is_empty() {
            self.plan.about.clone_from(&base.plan.about);
        }
        let constants = self.constants_unlike(&base);
        let is_changed = |name: &&str| {
            self.plan.machines.get(*name) != base.plan.machines.get(*name)
                || constants.iter().any(|it| is_own_constant(&it.0, name))
        };
        let handed_in = base.species_to_hand_in();
        let changed = Vec::from_iter(handed_in.iter().map(String::as_str).filter(is_changed).map(str::to_owned));
        if let Some(limits) = self.plan.goal.as_mut().and_then(|goal| goal.fair_play.as_mut()) {
            limits.binds.retain(|name| !changed.contains(name));
            limits.binds.extend(changed);
        }
    }

    /// A goal replaces its base's whole, but a hidden one must not lift the fair play that learners were told of.
    pub(super) fn keep_the_lesson_s_fair_play(&mut self) {
        let base = self.base.as_ref().filter(|base| base.nearest_lesson().is_some() && self.lesson.is_none());
        let limits = base.and_then(|base| base.plan.goal.as_ref()?.fair_play.clone());
        if let Some(goal) = &mut self.plan.goal {
            goal.fair_play = goal.fair_play.take().or(limits);
        }
    }

    /// The lesson that it sets or rests on, as learners are to have it: in one file, with no hidden check. It has no
    /// comments either, as a teacher's may hold an answer.
    pub(crate) fn as_handed_out(&self, files: &dyn Files) -> Result<Document> {
        let public = self.file_of_the_lesson().with_overrides_written()?;
        let mut values = public.standing_alone(files)?.document.values()?;
        if let Some(Value::Array(tests)) = values.get_mut("tests") {
            let mut are_hidden = public.tests.iter().map(|test| test.hidden);
            tests.retain(|_| are_hidden.next() == Some(false));
        }
        values.retain(|key, value| !(key == "tests" && value.as_array().is_some_and(Vec::is_empty)));
        Document::new(Origin::Text(public.plan.name.clone()), "").going_on_to_say(values)
    }

    /// Puts a copy of an answer's task among its values, unless that is built in or is there already.
    pub(super) fn carry_the_task(&self, values: &mut Table, files: &dyn Files) -> Result<()> {
        if self.base().own_file().is_some() {
            let task = self.base().as_handed_out(files)?;
            values.insert("answers".to_owned(), format!("{}.toml", task.name()).into());
            values.insert(
                COPY_OF_THE_TASK.to_owned(),
                Table::from_iter([("text".to_owned(), task.text().into())]).into(),
            );
        }
        Ok(())
    }
}

/// Whether a key names one of a species' own constants. Those that say how many of it there are belong to the task.
fn is_own_constant(key: &str, species: &str) -> bool {
    key.split_once('.').is_some_and(|(of, name)| of == species && !crate::brain::Numbers::NAMES.contains(&name))
}

impl Document {
    /// A built-in lesson, by its number or its name.
    pub(crate) fn of_a_lesson(text: &str) -> Result<Self> {
        let found = match text.parse::<usize>() {
            Ok(number) => LESSONS.get(number.wrapping_sub(1)).ok_or_else(|| {
                Error::input(format!("there is no lesson {number}"), format!("choose from 1 to {}", LESSONS.len()))
            }),
            Err(_) => {
                let unknown = || Error::unknown("lesson", text, LESSONS.map(|(name, _)| name));
                LESSONS.iter().find(|(name, _)| *name == text).ok_or_else(unknown)
            }
        };
        found.map(|&(name, text)| Self::new(Origin::Text(name.to_owned()), text))
    }
}

/// The `about` of a built-in lesson.
pub(crate) fn lesson_title(text: &str) -> String {
    let values = Document::new(Origin::Text("a lesson".to_owned()), text).values().unwrap_or_default();
    values.get("about").and_then(Value::as_str).unwrap_or_default().to_owned()
}
