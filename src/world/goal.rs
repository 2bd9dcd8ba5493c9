//! Winning and losing, for scenarios that are played.

use serde::Serialize;

use super::World;
use crate::space::Seen;
use crate::species::Species;

/// How a game ended. The world runs on regardless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outcome {
    /// The scenario's goal was met.
    Won,
    /// Every played creature died first.
    Lost,
}

impl World {
    /// How the game stands, or `None` if it is still open or there is no game.
    pub fn outcome(&self) -> Option<Outcome> {
        let played = |(species, kind): (_, &Species)| kind.is_played && self.census.total(species, "spawned") > 0;
        if self.won {
            Some(Outcome::Won)
        } else {
            (self.catalogue.all_species().any(played) && self.players().next().is_none()).then_some(Outcome::Lost)
        }
    }

    /// The living creatures that a person steers.
    pub(crate) fn players(&self) -> impl Iterator<Item = Seen> {
        self.catalogue.species.iter().filter(|species| species.is_played).flat_map(|species| self.living(species.name))
    }

    fn living<'a>(&'a self, species: &'a str) -> impl Iterator<Item = Seen> {
        self.view.groups.iter().filter(move |group| group.species == species).flat_map(|group| group.living())
    }

    pub(super) fn check_goal(&mut self) {
        let Some(goal) = self.plan.goal.as_ref().filter(|_| self.outcome().is_none()) else { return };
        let ground = self.view.ground;
        let on_its_tile = |player: Seen| player.location - ground.tile(ground.tile_at(player.location)).min;
        let reached =
            goal.reach.is_some_and(|region| self.players().any(|player| region.contains(on_its_tile(player))));
        let has_come =
            |name: &str| self.catalogue.find_species(name).is_ok_and(|it| self.census.total(it, "spawned") > 0);
        let rid =
            goal.rid_of.as_deref().is_some_and(|species| has_come(species) && self.living(species).next().is_none());
        self.won = reached || rid;
    }
}
