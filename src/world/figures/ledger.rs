//! A contest's record of where each side's loads came from, and where its ants died.
//!
//! It changes nothing in a run. Events that are near each other are counted together, so its size depends on the field and
//! not on the length of the game.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::space::Id;

/// Events that are within so many pixels of a spot are counted there.
const SPOT_RADIUS: f32 = 30.0;
/// Past so many spots in a list, an event is counted at the nearest one of its kind, however far off that is.
const MOST_SPOTS: usize = 400;

/// What a load was taken from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum LoadSource {
    /// A pile that is at least as near to the taker's nest as to the other.
    OwnHalf,
    OtherHalf,
    /// A carrier of either side had died there.
    Dropped,
    Stolen,
}

/// How often something of one kind has happened at about one place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hotspot<Kind> {
    pub kind: Kind,
    pub at: Vec2,
    pub count: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Ledger {
    /// By side: where the loads that it has delivered were taken.
    pub loads: [Vec<Hotspot<LoadSource>>; 2],
    /// By side: where its ants have died, by the state that they were in.
    pub deaths: [Vec<Hotspot<String>>; 2],
    /// By carrier: where the load that it holds was taken.
    in_hand: BTreeMap<Id, (LoadSource, Vec2)>,
    /// The loads that the dead have dropped, and that still lie there.
    dropped: BTreeSet<Id>,
}

impl Ledger {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether all its counts can be added up, as those of a damaged save may not be.
    pub fn is_within_limits(&self) -> bool {
        let loads = self.loads.iter().flatten().map(|spot| spot.count);
        let deaths = self.deaths.iter().flatten().map(|spot| spot.count);
        loads.chain(deaths).try_fold(0, u32::checked_add).is_some()
    }

    pub(in crate::world) fn was_dropped(&self, load: Id) -> bool {
        self.dropped.contains(&load)
    }

    pub(in crate::world) fn note_taking(&mut self, carrier: Id, source: LoadSource, at: Vec2) {
        self.in_hand.insert(carrier, (source, at));
    }

    pub(in crate::world) fn note_delivery(&mut self, side: usize, carrier: Id) {
        if let Some((source, at)) = self.in_hand.remove(&carrier) {
            add(&mut self.loads[side], source, at);
        }
    }

    pub(in crate::world) fn note_death(&mut self, side: usize, state: &str, at: Vec2, dropped: Option<Id>) {
        add(&mut self.deaths[side], state.to_owned(), at);
        self.dropped.extend(dropped);
    }

    /// Forgets an entity that has left the world.
    pub(in crate::world) fn forget(&mut self, id: Id) {
        self.in_hand.remove(&id);
        self.dropped.remove(&id);
    }

    /// Roughly the memory that it takes.
    pub(in crate::world) fn bytes(&self) -> usize {
        let spots = self.loads.iter().map(Vec::len).chain(self.deaths.iter().map(Vec::len)).sum::<usize>();
        48 * (spots + self.in_hand.len() + self.dropped.len())
    }
}

fn add<Kind: PartialEq>(spots: &mut Vec<Hotspot<Kind>>, kind: Kind, at: Vec2) {
    let is_full = spots.len() >= MOST_SPOTS;
    let alike = spots.iter_mut().filter(|spot| spot.kind == kind);
    let nearest = alike.min_by_key(|spot| spot.at.distance_squared(at).to_bits());
    match nearest.filter(|spot| is_full || spot.at.distance(at) < SPOT_RADIUS) {
        Some(spot) => spot.count = spot.count.saturating_add(1),
        None => spots.push(Hotspot { kind, at, count: 1 }),
    }
}

#[test]
fn a_ledger_counts_every_death_in_a_bounded_number_of_spots() {
    let mut ledger = Ledger::default();
    for step in 0..5000 {
        ledger.note_death(0, "fighting", Vec2::X * 10.0 * step as f32, None);
    }
    assert_eq!(ledger.deaths[0].len(), MOST_SPOTS);
    assert_eq!(ledger.deaths[0].iter().map(|spot| spot.count).sum::<u32>(), 5000);
}
