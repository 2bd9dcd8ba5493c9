//! Noticing an entity that flips between two states.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::brain::{Catalogue, Chart, EdgeIndex, Fired};
use crate::space::{Id, Tick};

/// This many transitions between the same two states within a second is flapping. A healthy classic ant can reach 13.
const FLAPS: u8 = 20;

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
    /// The transitions of each tick in the last second, in id order.
    recent: VecDeque<Vec<Fired>>,
    /// One for each species and pair of conditions, so the list is bounded.
    pub found: Vec<Flapping>,
}

impl Watch {
    pub(super) fn record_tick(&mut self, fired: &[Fired], catalogue: &Catalogue, now: Tick) {
        self.recent.truncate(Tick::SECOND as usize - 1);
        self.recent.push_front(fired.to_vec());
        let mut reported = Vec::new();
        for latest in fired.iter().filter(|fired| fired.lately >= FLAPS) {
            let species = catalogue.species(latest.species);
            if !reported.contains(&(latest.species, latest.edge))
                && let Some(edges) = self.fight(latest, &species.chart)
            {
                reported.push((latest.species, latest.edge));
                self.report(species.name, &species.chart, edges, latest.id, now);
            }
        }
    }

    /// The latest edge each way, if this transition makes its entity's too many between its two states.
    fn fight(&self, latest: &Fired, chart: &Chart) -> Option<[EdgeIndex; 2]> {
        let ends = |edge: EdgeIndex| (chart.edge(edge).from, chart.edge(edge).to);
        let (from, to) = ends(latest.edge);
        let own = self
            .recent
            .iter()
            .filter_map(|tick| Some(tick[tick.binary_search_by_key(&latest.id, |it| it.id).ok()?].edge));
        let between: Vec<EdgeIndex> = own.filter(|&edge| [(from, to), (to, from)].contains(&ends(edge))).collect();
        let back = *between.iter().find(|&&edge| ends(edge) != (from, to))?;
        (between.len() >= FLAPS.into()).then_some(if from < to { [latest.edge, back] } else { [back, latest.edge] })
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
        self.recent.iter().map(|tick| tick.len() * size_of::<Fired>()).sum()
    }
}
