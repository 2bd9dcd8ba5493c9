//! Noticing an entity that flips between two states.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::space::{Id, SpeciesIndex};
use crate::species::Catalogue;
use crate::time::Tick;
use crate::world::Fired;
use antnest_machine::chart::{Chart, TransitionIndex};

/// This many transitions between the same two states within a second is flapping. A healthy classic ant can reach 13.
pub(super) const FLAPS: u8 = 20;

/// One species flipping between two states: 20 or more transitions between them within a second, by one entity.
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

/// When in the last second one entity changed state: bit n is n ticks before its latest transition.
#[derive(Clone, Copy, Default)]
pub(crate) struct Recent(u32);

impl Recent {
    /// Notes a transition that comes so long after the one before, and returns how many the last second has had.
    pub fn add(&mut self, ticks_later: u32) -> u8 {
        self.0 = (self.0.checked_shl(ticks_later).unwrap_or(0) | 1) & ((1 << Tick::SECOND) - 1);
        self.0.count_ones() as u8
    }
}

#[derive(Clone, Default)]
pub(crate) struct Flaps {
    /// The transitions of each tick in the last second, in id order.
    recent: VecDeque<Vec<Fired>>,
    /// One for each species and pair of conditions, so the list is bounded.
    pub found: Vec<Flapping>,
}

impl Flaps {
    /// Returns who is flapping now, and by which two transitions.
    pub(super) fn record_tick(
        &mut self,
        fired: &[Fired],
        catalogue: &Catalogue,
        now: Tick,
    ) -> Vec<(SpeciesIndex, Id, [TransitionIndex; 2])> {
        self.recent.truncate(Tick::SECOND as usize - 1);
        self.recent.push_front(fired.to_vec());
        let (mut reported, mut flappers) = (Vec::new(), Vec::new());
        for latest in fired.iter().filter(|fired| fired.lately >= FLAPS) {
            let species = catalogue.species(latest.species);
            if !reported.contains(&(latest.species, latest.transition))
                && let Some(edges) = self.fight(latest, &species.chart)
            {
                reported.push((latest.species, latest.transition));
                self.report(species.name, &species.chart, edges, latest.id, now);
                flappers.push((latest.species, latest.id, edges));
            }
        }
        flappers
    }

    /// The latest edge each way, if this transition makes its entity's too many between its two states.
    fn fight(&self, latest: &Fired, chart: &Chart) -> Option<[TransitionIndex; 2]> {
        let ends = |edge: TransitionIndex| (chart.transition(edge).from, chart.transition(edge).to);
        let (from, to) = ends(latest.transition);
        let own = self
            .recent
            .iter()
            .filter_map(|tick| Some(tick[tick.binary_search_by_key(&latest.id, |it| it.id).ok()?].transition));
        let between: Vec<TransitionIndex> =
            own.filter(|&edge| [(from, to), (to, from)].contains(&ends(edge))).collect();
        let back = *between.iter().find(|&&edge| ends(edge) != (from, to))?;
        (between.len() >= FLAPS.into()).then_some(if from < to {
            [latest.transition, back]
        } else {
            [back, latest.transition]
        })
    }

    fn report(&mut self, species: &str, chart: &Chart, edges: [TransitionIndex; 2], id: Id, now: Tick) {
        let states = edges.map(|edge| chart.state(chart.transition(edge).from).name);
        let reasons = edges.map(|edge| chart.edge(chart.transition(edge).edge).reason);
        let same =
            |known: &&mut Flapping| known.species == species && known.states == states && known.reasons == reasons;
        match self.found.iter_mut().find(same) {
            Some(known) => (known.id, known.last_tick) = (id, now),
            None => self.found.push(Flapping {
                species: species.to_owned(),
                states: states.map(str::to_owned),
                reasons: reasons.map(str::to_owned),
                id,
                first_tick: now,
                last_tick: now,
            }),
        }
    }

    pub(in crate::world) fn bytes(&self) -> usize {
        self.recent.iter().map(|tick| tick.len() * size_of::<Fired>()).sum()
    }
}
