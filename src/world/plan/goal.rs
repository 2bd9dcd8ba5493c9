//! What a plan asks of whoever plays it, and the rules that they play under.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Contest, Plan};
use crate::catalogue::Catalogue;
use crate::constants::Settings;
use crate::error::Result;
use crate::space::{FairPlay, Region, Side};
use crate::species::Species;
use crate::time::Tick;

/// Meeting any one of `reach`, `rid_of`, `at_least`, `rule` and `contest` wins.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Goal {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reach: Option<Region>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rid_of: Option<String>,
    /// Figures that must all be reached at once.
    #[serde(skip_serializing_if = "Settings::is_empty")]
    pub at_least: Settings,
    /// The name of a goal that is written in Rust.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// The game is lost after this many seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<f32>,
    /// By figure: the points that each unit of it scores.
    #[serde(skip_serializing_if = "Settings::is_empty")]
    pub score: Settings,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fair_play: Option<FairPlay>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contest: Option<Contest>,
    /// As a lesson's check: what it is called, what it is worth, and what it says when it fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub otherwise: Option<String>,
}

impl Goal {
    /// A goal that can't be won is there only to set rules, such as fair play.
    pub fn can_be_won(&self) -> bool {
        let is_timed_contest = self.contest.is_some() && self.within.is_some();
        self.reach.is_some()
            || self.rid_of.is_some()
            || !self.at_least.is_empty()
            || self.rule.is_some()
            || is_timed_contest
    }

    /// The goal's fair play and an empty contest, with nothing to win. A test's small scene runs under these.
    pub fn rules(&self) -> Option<Self> {
        let contest = self.contest.as_ref().map(Contest::with_nothing_in_it);
        Some(Self { fair_play: Some(self.fair_play.clone()?), contest, ..Self::default() })
    }
}

impl Plan {
    pub fn fair_play(&self) -> Option<&FairPlay> {
        self.goal.as_ref()?.fair_play.as_ref()
    }

    pub fn contest(&self) -> Option<&Contest> {
        self.goal.as_ref()?.contest.as_ref()
    }

    /// This plan, without all that comes of choosing a contest's rival and its ends.
    #[cfg(feature = "window")]
    pub fn with_no_rival(&self) -> Self {
        let rival = Contest::SIDES[1];
        let mut plan = self.clone();
        plan.machines.retain(|name, _| name != rival);
        plan.settings.0.retain(|key, _| key.split_once('.').is_none_or(|(of, _)| of != rival));
        if let Some(contest) = plan.goal.as_mut().and_then(|goal| goal.contest.as_mut()) {
            contest.rival.clear();
            contest.plays_second = false;
        }
        plan
    }

    /// When the goal's time is up.
    pub fn deadline(&self) -> Option<Tick> {
        Some(Tick::nearest(self.goal.as_ref()?.within?.into()))
    }

    /// Whether fair play binds a species. A file can't free a species by giving it another side.
    fn binds(&self, species: &Species, catalogue: &Arc<Catalogue>) -> bool {
        let Some(limits) = self.fair_play() else { return false };
        let mut namesakes = catalogue.program().species.iter().filter(|it| it.name == species.name).chain([species]);
        let mut placed = self.entities.iter().chain(self.spawners.iter().map(|spawner| &spawner.entity));
        namesakes.any(|it| it.side == Side::Nest)
            || placed.any(|it| it.species == species.name && it.side == Some(Side::Nest))
            || limits.binds.iter().any(|name| name == species.name)
            || (self.contest().is_some() && Contest::SIDES.contains(&species.name))
    }

    pub(in crate::world) fn limits_by_species(&self, catalogue: &Arc<Catalogue>) -> Vec<Option<Arc<FairPlay>>> {
        let limits = self.fair_play().cloned().map(Arc::new);
        catalogue.species.iter().map(|species| limits.clone().filter(|_| self.binds(species, catalogue))).collect()
    }

    /// Refuses a bound species whose machine uses a word that fair play can't limit.
    pub fn check_fair_play(&self, catalogue: &Arc<Catalogue>) -> Result<()> {
        let mut bound = catalogue.species.iter().filter(|species| self.binds(species, catalogue));
        bound.try_for_each(|species| species.check_fair_play(self.contest().is_some()))
    }
}
