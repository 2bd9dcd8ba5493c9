//! A scenario file that sets a task, and the lessons that come with antnest.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::{Table, Value};

use super::Scenario;
use crate::document::{Document, Origin};
use crate::error::{Error, Result};
use crate::files::Files;
use crate::species::Catalogue;
use crate::world::check_points;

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
    #[serde(default)]
    pub hints: Vec<String>,
    /// The species whose every edge must have a test.
    #[serde(default)]
    pub tested: Vec<String>,
    /// The points for the check of each `tested` species.
    pub tested_points: Option<f64>,
    /// The one species whose brain a learner hands in.
    pub change_only: Option<String>,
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
        self.plan
            .machines
            .keys()
            .filter(|name| all.iter().any(|written| written.get(name).is_some()))
            .cloned()
            .collect()
    }

    /// Gives an answer its base's lesson, and has fair play bind every species that the answer changes.
    pub(super) fn take_up_the_lesson(&mut self) {
        let Some(base) = self.base.clone() else { return };
        self.lesson = base.nearest_lesson().cloned();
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

    /// Copies the lesson and its tests into an answer's values, so that the answer no longer needs the lesson's file.
    pub(super) fn put_the_lesson_in(&self, values: &mut Table) -> Result<()> {
        values.remove("answers");
        values.insert("about".to_owned(), self.plan.about.as_str().into());
        for file in self.base().files_of_the_lesson() {
            let mut own = file.document.values()?;
            values.extend(own.remove("lesson").map(|lesson| ("lesson".to_owned(), lesson)));
            if let Some(Value::Array(more)) = own.remove("tests")
                && let Some(tests) = values.entry("tests").or_insert(Value::Array(Vec::new())).as_array_mut()
            {
                tests.extend(more);
            }
        }
        Ok(())
    }

    /// A learner's copy of this lesson. It has the machines to start from, and the tests too if writing those is the task.
    fn copy_for_a_learner(&self, called: &str) -> Result<Document> {
        let opening = format!(
            "# Your answer to a lesson. Change the machine in the workbench, or here.\nanswers = {}\n",
            Value::from(called)
        );
        let copy = Document::new(Origin::Text(called.to_owned()), &opening);
        if self.own_file().is_none() {
            // A built-in file ends with its machines and then its tests, and their comments are worth keeping.
            let keeps_tests = self.lesson.as_ref().is_some_and(|lesson| !lesson.tested.is_empty());
            let text = self.chain().find_map(|it| it.document.text_of_machines(keeps_tests));
            return Ok(copy.with_text(&(opening + text.unwrap_or_default())));
        }
        let mut machines = Table::new();
        for name in self.species_to_hand_in().into_iter().filter(|name| self.plan.machines.contains_key(name)) {
            let mut machine = self.machine(&name)?;
            self.body_of(&name)?.strip(&mut machine);
            machines.insert(name, machine.to_table().into());
        }
        let mut values = copy.values()?;
        values.extend((!machines.is_empty()).then(|| ("species".to_owned(), machines.into())));
        copy.saying(values)
    }

    /// The first thing, beside one species' machine and its own constants, that differs from the base.
    pub(crate) fn change_beyond(&self, species: &str) -> Option<String> {
        let base = self.base();
        let side = |it: &Self| it.catalogue.find_species(species).ok().map(|index| it.catalogue.species(index).side);
        let machines =
            self.plan.machines.iter().filter(|&(name, it)| name != species && base.plan.machines.get(name) != Some(it));
        let has_changed = |key: &&String| !is_own_constant(key, species) && base.value(key) != self.value(key);
        let constants = self.plan.settings.0.keys().filter(has_changed);
        let lists =
            self.lists_unlike(base).filter(|&list| list != "gates").chain((side(self) != side(base)).then_some("side"));
        machines
            .map(|(name, _)| format!("species.{name}"))
            .chain(constants.cloned())
            .chain(lists.map(str::to_owned))
            .next()
    }
}

/// Whether a key names one of a species' own constants. Those that say how many of it there are belong to the task.
fn is_own_constant(key: &str, species: &str) -> bool {
    key.split_once('.').is_some_and(|(of, name)| of == species && !crate::brain::Numbers::NAMES.contains(&name))
}

impl Document {
    /// A built-in lesson, by its number or its name.
    pub(super) fn of_a_lesson(text: &str) -> Result<Self> {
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

/// Makes a learner's copy of a lesson in the working folder. Returns its path, and whether it is new: a file that is
/// there already is the learner's work, and is left alone.
pub(crate) fn copy_lesson(name: &Path, files: &dyn Files, catalogue: &Catalogue) -> Result<(PathBuf, bool)> {
    let lesson = Scenario::open_lesson(files, name, catalogue)?;
    if lesson.nearest_lesson().is_none() || lesson.is_an_answer {
        return Err(Error::input("this file sets no lesson", "give one that has a `[lesson]` table").at(name.display()));
    }
    let (called, path) = match lesson.own_file() {
        Some(file) => (file.to_string_lossy().into_owned(), format!("my-{}.toml", lesson.plan.name)),
        None => (lesson.plan.name.clone(), format!("{}.toml", lesson.plan.name)),
    };
    let path = PathBuf::from(path);
    let is_new = !files.is_taken(&path);
    if is_new {
        files.write(&path, &lesson.copy_for_a_learner(&called)?.bytes())?;
    }
    Ok((path, is_new))
}
