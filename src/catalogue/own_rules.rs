//! The figures and goals that a program writes in Rust. They read a `World`, so the catalogue is on the world's floor.

use super::Catalogue;
use crate::error::{Error, Result};
use crate::species::put;
use crate::world::{Outcome, World};

pub(crate) type OwnFigure = fn(&World) -> f64;
type OwnGoal = fn(&World) -> Option<Outcome>;

#[derive(Clone, Copy)]
pub(super) enum OwnRule {
    Figure(OwnFigure),
    Goal(OwnGoal),
}

impl Catalogue {
    /// Adds a figure, which is reported as `figures.NAME` and which a scenario's goal may use.
    ///
    /// ```
    /// use antnest::{Catalogue, Scenario};
    ///
    /// let catalogue = Catalogue::builtin().with_figure("stored", |world| world.nests()[0].store.into());
    /// let mut world = Scenario::from_toml("goal = { at_least = { stored = 9 }, within = 60 }", &catalogue)?.build(1)?;
    /// world.run_for(60.0);
    /// assert_eq!(world.outcome(), Some(antnest::Outcome::Won));
    /// # Ok::<(), antnest::Error>(())
    /// ```
    pub fn with_figure(mut self, name: &'static str, figure: fn(&World) -> f64) -> Self {
        put(&mut self.rules, (name, OwnRule::Figure(figure)), |rule| rule.0);
        self
    }

    /// Adds a goal, which a scenario chooses with `goal.rule = "NAME"`. It is asked after every tick until it answers.
    /// It takes the place of a figure of the same name.
    pub fn with_goal(mut self, name: &'static str, goal: fn(&World) -> Option<Outcome>) -> Self {
        put(&mut self.rules, (name, OwnRule::Goal(goal)), |rule| rule.0);
        self
    }

    pub(crate) fn own_figures(&self) -> impl Iterator<Item = (&'static str, OwnFigure)> {
        self.rules.iter().filter_map(|&(name, rule)| match rule {
            OwnRule::Figure(figure) => Some((name, figure)),
            OwnRule::Goal(_) => None,
        })
    }

    fn own_goals(&self) -> impl Iterator<Item = (&'static str, OwnGoal)> {
        self.rules.iter().filter_map(|&(name, rule)| match rule {
            OwnRule::Goal(goal) => Some((name, goal)),
            OwnRule::Figure(_) => None,
        })
    }

    pub(crate) fn goal(&self, name: &str) -> Result<OwnGoal> {
        let found = self.own_goals().find(|&(known, _)| known == name).map(|(_, goal)| goal);
        found.ok_or_else(|| Error::unknown("rule", name, self.own_goals().map(|(name, _)| name)))
    }
}
