//! Noticing a creature that flaps or goes round in a loop.
//!
//! [`Pace`] decides whether one creature does. This module chooses the creatures that are busy enough to follow.

use std::collections::BTreeMap;

use antnest_machine::chart::{Churn, Pace};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{FindingKind, MOST_FINDINGS};
use crate::entity::{Entity, Fired};
use crate::meter::{self, price};
use crate::space::{Id, SpeciesIndex};
use crate::time::Tick;
use crate::world::World;

/// A creature is followed from when it has had this many transitions in a second, which no fault can stay below.
const BUSY: u8 = 3;
/// A creature is no longer followed once it has not been `BUSY` for this many ticks.
const CALM: u32 = 4 * Tick::SECOND;
/// The most of one species that are followed at once. A fault that many share shows in these.
const MOST_FOLLOWED: usize = 32;
/// For a creature with this many transitions in a second, the limit is twice `MOST_FOLLOWED`.
const VERY_BUSY: u8 = 10;
/// A creature has made progress when it has moved this many pixels, or has acted on the world.
const SOMEWHERE: f32 = 40.0;

/// One species flipping between two states, as a [`Finding`](super::Finding) of flapping tells of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flapping {
    /// The species.
    pub species: String,
    /// The two states.
    pub states: [String; 2],
    /// The conditions that fight: the reason for leaving the first state, and for leaving the second.
    pub reasons: [String; 2],
    /// The latest entity to do it.
    pub id: Id,
    /// When it was first seen.
    pub first_tick: Tick,
    /// When it was last seen.
    pub last_tick: Tick,
}

#[derive(Clone, Default)]
pub(in crate::world) struct Busy(BTreeMap<SpeciesIndex, BTreeMap<Id, Followed>>);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Followed {
    pace: Pace,
    /// Where it was when its movement last counted as progress.
    reached: Vec2,
    last_busy: Tick,
}

impl Busy {
    pub fn has_acted(&mut self, species: SpeciesIndex, id: Id, now: Tick) {
        if let Some(followed) = self.0.get_mut(&species).and_then(|all| all.get_mut(&id)) {
            followed.pace.note_progress(now.seconds());
        }
    }

    /// Notes a transition, and returns the creature's pace if it is being followed.
    fn follow(&mut self, fired: &Fired, entity: &Entity, now: Tick) -> Option<&Pace> {
        let all = self.0.entry(fired.species).or_default();
        let room = if fired.lately >= VERY_BUSY { 2 * MOST_FOLLOWED } else { MOST_FOLLOWED };
        if fired.lately >= BUSY && all.len() < room {
            all.entry(fired.id).or_insert_with(|| {
                // Which edges it took is not known, but when it took them is.
                let mut pace = Pace::default();
                for tick in entity.recent.earlier(now) {
                    pace.note_transition(fired.transition, tick.seconds());
                }
                Followed { pace, reached: entity.location(), last_busy: now }
            });
        }
        let followed = all.get_mut(&fired.id)?;
        if fired.lately >= BUSY {
            followed.last_busy = now;
        }
        if followed.reached.distance(entity.location()) > SOMEWHERE {
            followed.reached = entity.location();
            followed.pace.note_progress(now.seconds());
        }
        followed.pace.note_transition(fired.transition, now.seconds());
        Some(&followed.pace)
    }

    fn may_follow(&self, fired: &Fired) -> bool {
        fired.lately >= BUSY || self.0.get(&fired.species).is_some_and(|all| all.contains_key(&fired.id))
    }

    pub fn list(&self) -> BTreeMap<Id, Followed> {
        self.0.values().flatten().map(|(&id, followed)| (id, followed.clone())).collect()
    }

    pub fn resume(&mut self, entity: &Entity, followed: Followed) {
        self.0.entry(entity.species).or_default().insert(entity.id, followed);
    }

    pub fn bytes(&self) -> usize {
        self.0.values().map(|all| all.len() * 512).sum()
    }
}

impl World {
    pub(super) fn watch_for_the_restless(&mut self) {
        let now = self.tick();
        let busy = &mut self.watch.busy;
        if now.0.is_multiple_of(Tick::SECOND) {
            for all in busy.0.values_mut() {
                all.retain(|id, followed| now.ticks_since(followed.last_busy) < CALM && self.entities.contains_key(id));
            }
        }
        let mut found: Vec<(Fired, Churn)> = Vec::new();
        for fired in &self.fired {
            let entity = busy.may_follow(fired).then(|| self.entities.get(&fired.id)).flatten();
            let Some(pace) = entity.and_then(|entity| busy.follow(fired, entity, now)) else { continue };
            meter::bill(entity.map(|entity| self.configs.get(entity.config).colony.index()));
            meter::charge(price::TRANSITION_FOLLOWED, 1);
            // If many creatures take the same transition in this tick, only the oldest is reported.
            if found.iter().all(|(other, _)| (other.species, other.transition) != (fired.species, fired.transition)) {
                let churn = pace.churn(&self.catalogue.species(fired.species).chart, now.seconds());
                meter::charge(price::TRANSITION_IN_A_REPORT, churn.as_ref().map_or(0, |it| it.transitions.len()));
                found.extend(churn.map(|churn| (*fired, churn)));
            }
        }
        for (fired, churn) in found {
            self.report_churn(fired.species, fired.id, &churn);
        }
    }

    fn report_churn(&mut self, species: SpeciesIndex, id: Id, churn: &Churn) {
        let kind = if churn.is_flapping() { FindingKind::Flapping } else { FindingKind::Loop };
        if churn.is_flapping() {
            self.list_as_flapping(species, id, churn);
        }
        let species_of_it = self.catalogue.species(species);
        let states = churn.states.iter().map(|&state| species_of_it.chart.state(state).name.to_owned()).collect();
        self.report(kind, Some((species, id)), states, format!("{} {id} {}", species_of_it.name, churn.text));
    }

    /// Adds to the list of flapping, which has one entry for each species and pair of conditions.
    fn list_as_flapping(&mut self, species: SpeciesIndex, id: Id, churn: &Churn) {
        let now = self.tick();
        let species = self.catalogue.species(species);
        let mut ways = churn.transitions.clone();
        ways.sort_by_key(|way| way.from);
        ways.dedup_by_key(|way| way.from);
        let states = [0, 1].map(|way| species.chart.state(ways[way].from).name.to_owned());
        let reasons = [0, 1].map(|way| species.chart.edge(ways[way].edge).reason.to_owned());
        let list = &mut self.watch.flapping;
        match list.iter().position(|it| it.species == species.name && it.states == states && it.reasons == reasons) {
            Some(known) => {
                list[known].id = id;
                list[known].last_tick = now;
            }
            None if list.len() < MOST_FINDINGS => {
                let species = species.name.to_owned();
                list.push(Flapping { species, states, reasons, id, first_tick: now, last_tick: now });
            }
            None => {}
        }
    }
}
