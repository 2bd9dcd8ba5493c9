//! Noticing a creature that waits for ever.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{FindingKind, Latest};
use crate::brain::{Check, Explanation, WayOut};
use crate::entity::Entity;
use crate::space::{Id, IdMap};
use crate::species::Species;
use crate::time::{TICKS_PER_SECOND, Tick};
use crate::world::World;
use antnest_machine::chart::{Chart, StateIndex};

/// A creature is stuck after this long on one spot, in one state, acting on nothing.
const SECONDS: f32 = 30.0;
/// The radius of a spot, in pixels.
const SPOT: f32 = 8.0;
/// The ticks between two looks. It is a prime, so that what goes round once a second does not seem to stand still.
const INTERVAL: u32 = 29;
/// A creature that is moving may only be trembling on the spot, so it is watched too after this many ticks in a state.
const TREMBLING: u32 = 8 * Tick::SECOND;
/// A creature's conditions are followed once it has used this share of its time: `SECONDS`, or its state's `at_most`.
const WORTH_A_LOOK: f32 = 0.15;
/// The most creatures whose conditions are worked out at one look.
const MOST_ASKED: usize = 12;

#[derive(Clone, Default)]
pub(in crate::world) struct Suspects(IdMap<Still>);

/// Where a creature has been standing, and since when.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Still {
    at: Vec2,
    since: Tick,
    /// When it entered its state, which tells one stay from the next.
    entered: Tick,
    is_reported: bool,
    /// By way out: the nearest that its condition has come to holding, and the condition's explanation at that time.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    nearest: Vec<(f32, String)>,
}

impl Suspects {
    #[inline]
    pub fn has_acted(&mut self, id: Id, now: Tick) {
        if let Some(still) = self.0.get_mut(&id) {
            still.since = now;
        }
    }

    pub fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<(Id, Still)>()
    }

    pub fn list(&self) -> BTreeMap<Id, Still> {
        self.0.clone().into_iter().collect()
    }
}

impl From<BTreeMap<Id, Still>> for Suspects {
    fn from(list: BTreeMap<Id, Still>) -> Self {
        Self(list.into_iter().collect())
    }
}

/// What is allowed in one innermost state.
#[derive(Clone, Copy)]
struct Patience {
    may_stand: bool,
    /// Whether this is the machine's first state. A creature may stand there, unless it has a destination and a speed.
    is_first: bool,
    has_limit: bool,
}

impl Patience {
    fn of(chart: &Chart, state: StateIndex) -> Self {
        let levels = || chart.path_to(state).iter().map(|&level| chart.state(level));
        Self {
            may_stand: levels().any(|level| level.is_final || level.is_patient),
            is_first: state == chart.first_within(Chart::START),
            has_limit: levels().any(|level| level.at_most.is_some()),
        }
    }

    #[inline]
    fn minds_standing(self, entity: &Entity) -> bool {
        let is_on_its_way = entity.body.destination != entity.body.location && entity.body.speed > 0.0;
        !self.may_stand && (!self.is_first || is_on_its_way)
    }
}

impl World {
    pub(super) fn watch_for_the_stuck(&mut self) {
        if !self.tick().0.is_multiple_of(INTERVAL) {
            return;
        }
        let mut suspects = self.look_over_everyone();
        // A share of 1 or more means that a creature's time is up. Those creatures come first, in id order.
        suspects.sort_unstable_by(|(id, share), (other_id, other_share)| {
            other_share.min(1.0).total_cmp(&share.min(1.0)).then(id.cmp(other_id))
        });
        let (reported, unreported): (Vec<_>, Vec<_>) =
            suspects.into_iter().partition(|&(id, share)| share >= 1.0 && self.watch.stuck.0[&id].is_reported);
        for (id, _) in reported.into_iter().rev() {
            let entity = &self.entities[&id];
            let latest = Latest(Some((id, self.tick())));
            let species = self.catalogue.species(entity.species).name;
            let state = entity.brain.state();
            let is_its = |it: &&mut super::Finding| {
                it.kind == FindingKind::Stuck && it.species.as_deref() == Some(species) && it.states == [state]
            };
            for finding in self.watch.found.iter_mut().filter(is_its) {
                finding.latest = latest;
            }
        }
        for (id, share) in unreported.into_iter().take(MOST_ASKED) {
            self.look_into(id, share >= 1.0);
        }
    }

    /// Updates the suspects. Returns those that are worth a closer look, each with the share of its time that is used.
    fn look_over_everyone(&mut self) -> Vec<(Id, f32)> {
        let rules =
            |species: &Species| Vec::from_iter(species.chart.all_states().map(|it| Patience::of(&species.chart, it)));
        let rules = Vec::from_iter(self.catalogue.species.iter().map(rules));
        let now = self.tick();
        let rule_for = |entity: &Entity| rules[entity.species.index()][entity.brain.current().index()];
        let is_worth_a_look = |entity: &Entity| {
            let rule = rule_for(entity);
            let is_settled = now.ticks_since(entity.brain.entered()) > TREMBLING;
            let may_be_still = is_settled || entity.body.came_from == entity.location();
            (rule.has_limit || (may_be_still && rule.minds_standing(entity))) && !self.config_of(entity).is_held
        };
        let look_at = |entity: &Entity| {
            let rule = rule_for(entity);
            let entered = entity.brain.entered();
            let fresh = Still { at: entity.location(), since: now, entered, is_reported: false, nearest: Vec::new() };
            let old = self.watch.stuck.0.get(&entity.id).filter(|still| still.entered == entered);
            let mut still = old.cloned().unwrap_or(fresh);
            if still.at.distance(entity.location()) > SPOT || !rule.minds_standing(entity) {
                still.at = entity.location();
                still.since = now;
            }
            let over = if rule.has_limit { self.overstay(entity).map_or(0.0, |(_, share)| share) } else { 0.0 };
            let share = (now.seconds_since(still.since) / SECONDS).max(over);
            (entity.id, still, share)
        };
        let looks = self
            .fold_entities(|looks: &mut Vec<_>, entity| looks.extend(is_worth_a_look(entity).then(|| look_at(entity))));
        let stills = &mut self.watch.stuck.0;
        let mut suspects = Vec::new();
        *stills = IdMap::with_capacity_and_hasher(looks.iter().map(Vec::len).sum(), Default::default());
        for (id, still, share) in looks.into_iter().flatten() {
            suspects.extend((share > WORTH_A_LOOK).then_some((id, share)));
            stills.insert(id, still);
        }
        suspects
    }

    /// The active state that has used most of its `at_most`, and how much.
    fn overstay(&self, Entity { brain, .. }: &Entity) -> Option<(StateIndex, f32)> {
        let chart = brain.chart();
        let share = |&level: &StateIndex| {
            let most = chart.state(level).at_most?.max(TICKS_PER_SECOND.recip());
            Some((level, self.tick().seconds_since(brain.since(level)) / most))
        };
        chart.path_to(brain.current()).iter().filter_map(share).max_by(|one, other| one.1.total_cmp(&other.1))
    }

    /// Notes how near each condition has come, and reports the creature if it is due.
    fn look_into(&mut self, id: Id, is_due: bool) {
        let entity = &self.entities[&id];
        let now = self.tick();
        let species = entity.species;
        let state = entity.brain.state();
        let overstay = self.overstay(entity).filter(|it| it.1 >= 1.0);
        let what = match overstay.map(|(level, _)| entity.brain.chart().state(level)) {
            Some(level) => format!(
                "it has been in `{}` for over its `at_most` of {} s",
                level.name,
                level.at_most.unwrap_or_default()
            ),
            None => format!("it has stood in `{state}` for {SECONDS} s, and done nothing"),
        };
        let name = self.name_of(id);
        let Some(Explanation { ways_out, .. }) = self.explain(id) else { return };
        let Some(still) = self.watch.stuck.0.get_mut(&id) else { return };
        still.nearest.resize(ways_out.len(), (f32::MAX, String::new()));
        for (nearest, way) in still.nearest.iter_mut().zip(&ways_out) {
            if way.check.gap() <= nearest.0 {
                *nearest = (way.check.gap(), way.check.to_string());
            }
        }
        if overstay.is_none() && ways_out.iter().map(|way| &way.check).any(Check::is_counting) {
            // A condition is counting towards its limit, so the creature is waiting on purpose. Its time starts again.
            still.since = now;
        } else if is_due {
            still.is_reported = true;
            let line = |(way, (_, words)): (&WayOut, &(f32, String))| {
                format!("\n  {} ({}), at its nearest: {words}", way.to, way.reason)
            };
            let lines: String = ways_out.iter().zip(&still.nearest).map(line).collect();
            let lines = if lines.is_empty() {
                "\n  It has no way out. If that is meant, make it final or patient.".to_owned()
            } else {
                lines
            };
            self.report(
                FindingKind::Stuck,
                Some((species, id)),
                vec![state.to_owned()],
                format!("{name} is stuck: {what}{lines}"),
            );
        }
    }
}
