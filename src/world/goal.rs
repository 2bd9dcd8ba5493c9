//! Winning, losing and drawing, for scenarios that are played.

use serde::{Deserialize, Serialize};

use super::{Goal, World};
use crate::error::Result;
use crate::space::Seen;
use crate::species::Species;
use crate::time::Tick;

/// How a game ended. The world runs on regardless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outcome {
    /// The scenario's goal was met.
    Won,
    /// Every played creature died first, or the time ran out.
    Lost,
    /// A contest ended with equal stores.
    Drawn,
}

impl Outcome {
    /// As JSON has it.
    pub(crate) fn in_a_word(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Drawn => "drawn",
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Decision {
    pub won: bool,
    /// Whether the time or a rule has lost the game. A loss by death is not kept here, as a new player undoes it.
    pub lost: bool,
    pub drawn: bool,
    /// When the outcome came, and the score then.
    pub ending: Option<(Tick, Option<f64>)>,
}

impl World {
    /// How the game stands, or `None` if it is still open or there is no game.
    pub fn outcome(&self) -> Option<Outcome> {
        let played = |(species, kind): (_, &Species)| kind.is_played && self.census.total(species, "spawned") > 0;
        if self.game.won {
            Some(Outcome::Won)
        } else if self.game.drawn {
            Some(Outcome::Drawn)
        } else if self.game.lost {
            Some(Outcome::Lost)
        } else {
            (self.catalogue.all_species().any(played) && self.players().next().is_none()).then_some(Outcome::Lost)
        }
    }

    /// The living creatures that a person steers.
    pub(crate) fn players(&self) -> impl Iterator<Item = Seen> {
        self.catalogue.species.iter().filter(|species| species.is_played).flat_map(|species| self.living(species.name))
    }

    fn living<'a>(&'a self, species: &'a str) -> impl Iterator<Item = Seen> {
        self.view.groups.iter().filter(move |group| group.kind.species == species).flat_map(|group| group.living())
    }

    /// The score that the scenario's goal defines, as it stands or as it stood at the outcome.
    pub fn score(&self) -> Option<f64> {
        if let Some((_, score)) = self.game.ending {
            return score;
        }
        let parts = &self.plan.goal.as_ref().filter(|goal| !goal.score.is_empty())?.score.0;
        parts.iter().map(|(name, points)| Some(self.figure(name).ok()? * points.number())).sum()
    }

    pub(crate) fn game(&self) -> Decision {
        self.game
    }

    pub(super) fn check_goal(&mut self) {
        if let Some(goal) = self.plan.goal.as_ref().filter(|_| self.outcome().is_none()) {
            match self.judge(goal) {
                Ok(outcome) => {
                    self.game.won = outcome == Some(Outcome::Won);
                    self.game.lost = outcome == Some(Outcome::Lost);
                    self.game.drawn = outcome == Some(Outcome::Drawn);
                }
                Err(error) => self.notice(error.in_a_line()),
            }
        }
        self.game.ending = self.outcome().map(|_| self.game.ending.unwrap_or_else(|| (self.tick(), self.score())));
    }

    fn judge(&self, goal: &Goal) -> Result<Option<Outcome>> {
        let ground = self.view.ground;
        let on_its_tile = |player: Seen| player.location - ground.corner_under(player.location);
        let has_reached =
            goal.reach.is_some_and(|region| self.players().any(|player| region.contains(on_its_tile(player))));
        let has_come =
            |name: &str| self.catalogue.find_species(name).is_ok_and(|it| self.census.total(it, "spawned") > 0);
        let is_rid =
            goal.rid_of.as_deref().is_some_and(|species| has_come(species) && self.living(species).next().is_none());
        let mut has_enough = !goal.at_least.is_empty();
        for (name, least) in &goal.at_least.0 {
            has_enough &= self.figure(name)? >= least.number();
        }
        if has_reached || is_rid || has_enough {
            return Ok(Some(Outcome::Won));
        }
        let by_rule = goal.rule.as_deref().map(|name| self.ask_goal(name)).transpose()?.flatten();
        let is_late = goal.within.is_some_and(|seconds| self.tick() >= Tick::nearest(seconds.into()));
        let at_the_end = || if goal.contest.is_some() { self.outcome_of_the_contest() } else { Outcome::Lost };
        Ok(by_rule.or_else(|| is_late.then(at_the_end)))
    }
}
