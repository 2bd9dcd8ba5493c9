//! A scenario file that sets a task, and the lessons that come with antnest.

use std::path::PathBuf;

use serde::Deserialize;

use super::Scenario;
use crate::error::{Error, Result};
use crate::files::Files;

/// Each starter's name and text, in order.
pub(crate) const LESSONS: [(&str, &str); 8] = [
    ("first-steps", include_str!("../../resources/lessons/first-steps.toml")),
    ("add-an-edge", include_str!("../../resources/lessons/add-an-edge.toml")),
    ("order-of-edges", include_str!("../../resources/lessons/order-of-edges.toml")),
    ("stuck-ant", include_str!("../../resources/lessons/stuck-ant.toml")),
    ("calm-the-guard", include_str!("../../resources/lessons/calm-the-guard.toml")),
    ("write-a-test", include_str!("../../resources/lessons/write-a-test.toml")),
    ("nest-and-shout", include_str!("../../resources/lessons/nest-and-shout.toml")),
    ("beat-the-harvest", include_str!("../../resources/lessons/beat-the-harvest.toml")),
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
    /// The one species whose machine may differ from the base's. Nothing else may.
    pub change_only: Option<String>,
}

impl Lesson {
    pub(super) fn checked(self, scenario: &Scenario) -> Result<Self> {
        for (key, names) in [("tested", &self.tested[..]), ("change_only", self.change_only.as_slice())] {
            names
                .iter()
                .try_for_each(|name| scenario.catalogue.find_species(name).map(drop))
                .map_err(|error| error.about(key))?;
        }
        if scenario.plan.goal.as_ref().is_some_and(|goal| goal.within.is_none_or(|seconds| seconds > 3600.0)) {
            return Err(Error::input("a lesson's goal needs an end", "give the goal a `within` of up to 3600 seconds"));
        }
        Ok(self)
    }
}

impl Scenario {
    /// The first thing, beside one species' machine and its own constants, that differs from the base.
    pub(crate) fn change_beyond(&self, species: &str) -> Option<String> {
        let base = self.base();
        let is_its_own = |key: &str| {
            key.split_once('.').is_some_and(|(of, name)| of == species && !crate::brain::Numbers::NAMES.contains(&name))
        };
        let side = |it: &Self| it.catalogue.find_species(species).ok().map(|index| it.catalogue.species(index).side);
        let machines =
            self.plan.machines.iter().filter(|&(name, it)| name != species && base.plan.machines.get(name) != Some(it));
        let constants =
            self.plan.settings.0.keys().filter(|key| !is_its_own(key) && base.value(key) != self.value(key));
        let lists =
            self.lists_unlike(base).filter(|&list| list != "gates").chain((side(self) != side(base)).then_some("side"));
        machines
            .map(|(name, _)| format!("species.{name}"))
            .chain(constants.cloned())
            .chain(lists.map(str::to_owned))
            .next()
    }
}

/// From a lesson's number or its name.
pub(crate) fn lesson_number(text: &str) -> Result<usize> {
    let named = LESSONS.iter().position(|(name, _)| *name == text).map(|place| place + 1);
    named.or(text.parse().ok()).ok_or_else(|| Error::unknown("lesson", text, LESSONS.map(|(name, _)| name)))
}

/// The `about` of a starter.
pub(crate) fn lesson_title(text: &str) -> &str {
    text.lines().find_map(|line| line.strip_prefix("about = ")).unwrap_or_default().trim_matches('"')
}

/// Copies a starter, counted from 1, to the working folder. Returns its path, and whether it is new: a file that is there
/// already is a student's work, and is left alone.
pub(crate) fn copy_lesson(number: usize, files: &dyn Files) -> Result<(PathBuf, bool)> {
    let missing =
        || Error::input(format!("there is no lesson {number}"), format!("choose from 1 to {}", LESSONS.len()));
    let (name, text) = LESSONS.get(number.wrapping_sub(1)).ok_or_else(missing)?;
    let path = PathBuf::from(format!("{name}.toml"));
    let is_new = !files.is_taken(&path);
    if is_new {
        files.write(&path, text.as_bytes())?;
    }
    Ok((path, is_new))
}
