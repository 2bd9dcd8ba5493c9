//! Keeping a plan's timed actions aimed at the same entities when others come or go, which shifts later ids.
//!
//! A `place` counts a plan's placements from 0: its `[[entities]]`, and then those that it adds at 0 seconds.

use crate::catalogue::Catalogue;
use crate::space::Id;
use crate::world::{ActionKind, Plan};

/// For a placement that has just been put into the plan.
pub(super) fn make_room(plan: &mut Plan, place: usize, catalogue: &Catalogue) {
    let added = id_number(plan, place, catalogue);
    renumber(plan, |id| Some(if id.number() < added { id } else { id.next() }));
}

/// For a placement that is about to be taken out of the plan. The actions on its entity go with it.
pub(super) fn close_the_gap(plan: &mut Plan, place: usize, catalogue: &Catalogue) {
    let removed = id_number(plan, place, catalogue);
    renumber(plan, |id| match id.number() {
        number if number < removed => Some(id),
        number if number == removed => None,
        number => Id::new(number - 1),
    });
}

/// The `new` plan, whose timed actions still have the ids that the `old` one gave. Its counts, nests or tiles may differ.
pub(super) fn after_recounting(old: &Plan, new: &Plan, catalogue: &Catalogue) -> Plan {
    let mut plan = new.clone();
    let is_the_same = old.settings == new.settings && old.nests == new.nests;
    if is_the_same || new.actions.is_empty() || new.check_size(catalogue).is_err() {
        return plan;
    }
    let nests = match_nests(old, new);
    let before = Roster::of(old, new.entities.len(), catalogue);
    let after = Roster::of(new, new.entities.len(), catalogue);
    renumber(&mut plan, |id| Id::new(before.place_in(&after, id.number() - 1, &nests)? + 1));
    plan
}

/// By old colony: which it is now, if its nest is still there. One edit moves, adds or removes one nest.
fn match_nests(old: &Plan, new: &Plan) -> Vec<Option<usize>> {
    let is_one_gone = new.colonies() < old.colonies();
    let gone = (0..old.colonies()).find(|&colony| is_one_gone && old.nests.get(colony) != new.nests.get(colony));
    let now = |colony: usize| match gone {
        Some(gone) if colony >= gone => colony.checked_sub(1).filter(|_| colony > gone),
        _ => Some(colony),
    };
    (0..old.colonies()).map(|colony| now(colony).filter(|&colony| colony < new.colonies())).collect()
}

/// The order in which a plan's first entities are born. Each tile has the listed ones, and then each colony's counts.
struct Roster {
    tiles: u64,
    listed: u64,
    /// By colony, and then by species.
    counts: Vec<Vec<u64>>,
}

impl Roster {
    fn of(plan: &Plan, listed: usize, catalogue: &Catalogue) -> Self {
        let counts = |colony| catalogue.species_names().map(|name| plan.count_in(colony, name, catalogue)).collect();
        let tiles = plan.ground(catalogue).tile_count() as u64;
        Self { tiles, listed: listed as u64, counts: (0..plan.colonies()).map(counts).collect() }
    }

    fn to_a_tile(&self) -> u64 {
        self.first_of(self.counts.len(), 0)
    }

    /// Where the entities of one colony and species start on a tile.
    fn first_of(&self, colony: usize, species: usize) -> u64 {
        let in_the_colony = self.counts.get(colony).into_iter().flat_map(|counts| &counts[..species]);
        self.listed + self.counts[..colony].iter().flatten().chain(in_the_colony).sum::<u64>()
    }

    /// The place in another roster of the entity that has a place in this one, both counted from 0.
    fn place_in(&self, other: &Self, place: u64, nests: &[Option<usize>]) -> Option<u64> {
        // Whoever comes later is born after all of these.
        if let Some(later) = place.checked_sub(self.tiles * self.to_a_tile()) {
            return Some(other.tiles * other.to_a_tile() + later);
        }
        let tile = Some(place / self.to_a_tile()).filter(|&tile| tile < other.tiles)?;
        let mut place = place % self.to_a_tile();
        if place >= self.listed {
            let groups =
                (0..self.counts.len()).flat_map(|colony| (0..self.counts[colony].len()).map(move |it| (colony, it)));
            let (colony, species) = groups.rev().find(|&(colony, species)| self.first_of(colony, species) <= place)?;
            let number = place - self.first_of(colony, species);
            let colony = nests[colony].filter(|&colony| number < other.counts[colony][species])?;
            place = other.first_of(colony, species) + number;
        }
        Some(tile * other.to_a_tile() + place)
    }
}

/// The id that a placement's entity gets when the world is built. Actions add theirs after all the others are born.
fn id_number(plan: &Plan, place: usize, catalogue: &Catalogue) -> u64 {
    match place.checked_sub(plan.entities.len()) {
        None => place as u64 + 1,
        Some(added_before) => plan.check_size(catalogue).unwrap_or_default() + added_before as u64 + 1,
    }
}

/// `new_id` gives `None` for an entity that is gone.
fn renumber(plan: &mut Plan, new_id: impl Fn(Id) -> Option<Id>) {
    plan.actions.retain_mut(|timed| {
        let target = match &mut timed.kind {
            ActionKind::Move { id, .. } | ActionKind::Remove { id } | ActionKind::Hurt { id, .. } => id,
            ActionKind::Send { id, entity, .. } => {
                *entity = entity.and_then(&new_id);
                id
            }
            _ => return true,
        };
        let Some(id) = new_id(*target) else { return false };
        *target = id;
        true
    });
}
