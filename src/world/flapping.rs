//! Noticing an entity that flips between two states.

use serde::{Deserialize, Serialize};

use super::Fired;
use crate::brain::{Catalogue, Chart, EdgeIndex};
use crate::space::{Id, QuickMap, Tick};

/// This many transitions between the same two states within a second is flapping. A healthy classic ant can reach 13.
const FLAPS: u32 = 20;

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

#[derive(Clone, Default)]
pub(crate) struct Watch {
    /// For each entity and pair of states that it has moved between lately.
    recent: QuickMap<(Id, u64), Recent>,
    /// One for each species and pair of states, so the list is bounded.
    pub found: Vec<Flapping>,
}

#[derive(Clone, Copy, Default)]
struct Recent {
    latest: Tick,
    /// Bit n is set if there was a transition n ticks before `latest`.
    ticks: u32,
    /// The latest edge in each direction.
    edges: [EdgeIndex; 2],
}

impl Watch {
    pub(super) fn record_tick(&mut self, fired: &[Fired], catalogue: &Catalogue, now: Tick) {
        for &Fired { id, species, edge } in fired {
            let species = catalogue.species(species);
            let (from, to) = (species.chart.edge(edge).from.0, species.chart.edge(edge).to.0);
            if from == to {
                continue;
            }
            let recent = self.recent.entry((id, u64::from(from.min(to)) << 16 | u64::from(from.max(to)))).or_default();
            let earlier = recent.ticks.checked_shl(now.ticks_since(recent.latest)).unwrap_or(0);
            (recent.latest, recent.ticks) = (now, (earlier | 1) & ((1 << Tick::SECOND) - 1));
            recent.edges[usize::from(from > to)] = edge;
            if recent.ticks.count_ones() >= FLAPS {
                let edges = recent.edges;
                self.report(species.name, &species.chart, edges, id, now);
            }
        }
        if now.0.is_multiple_of(Tick::SECOND) {
            self.recent.retain(|_, recent| now.ticks_since(recent.latest) < Tick::SECOND);
        }
    }

    fn report(&mut self, species: &str, chart: &Chart, edges: [EdgeIndex; 2], id: Id, now: Tick) {
        let states = edges.map(|edge| chart.state(chart.edge(edge).from).name);
        let reasons = edges.map(|edge| chart.edge(edge).reason);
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

    pub(super) fn bytes(&self) -> usize {
        self.recent.capacity() * 38
    }
}
