//! The view's record of one species on one side. A search skips whole groups that can't hold what it wants.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock, PoisonError};

use glam::Vec2;

use super::grid::Cells;
use super::points::Positions;
use super::prefetch::prefetch_item;
use super::reports::{LatestTransition, Stance};
use crate::meter::{self, price};
use crate::space::{Body, Colony, Ground, Hint, Id, Seen, Side, SpeciesIndex, name_key};
use crate::time::Tick;

/// What the members of a group have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GroupKind {
    pub side: Side,
    pub colony: Colony,
    pub has_health: bool,
    pub radius: u8,
    pub species: &'static str,
}

impl GroupKind {
    pub fn of(species: &'static str, radius: u8, colony: Colony, body: &Body) -> Self {
        let side = body.side;
        let has_health = body.health > 0 || body.is_dead();
        Self { side, colony, has_health, radius, species }
    }
}

#[derive(Debug)]
pub(crate) struct Group {
    /// Its place in the view.
    pub number: u16,
    pub kind: GroupKind,
    /// A hash of its species' name, which is quicker to compare than the name.
    pub key: u64,
    /// By member, as the next five lists are. A dead member or a vacant place has `None`.
    ids: Vec<Option<Id>>,
    healths: Vec<u32>,
    loads: Vec<Option<SpeciesIndex>>,
    states: Vec<LatestTransition>,
    stances: Vec<Stance>,
    /// The stances to be seen in the next tick, when this list is swapped with `stances`. Each member writes only
    /// its own, from any thread. A member that writes nothing must have the same stance in both lists.
    next_stances: Vec<Stance>,
    any_moved: AtomicBool,
    vacant: Vec<u32>,
    /// Built when first searched, so a group that nobody looks for costs nothing.
    grid: OnceLock<Positions>,
    stale: Mutex<Stale>,
    /// The living members, oldest first. It is made when first asked for.
    by_age: OnceLock<Vec<u32>>,
}

/// The last grid. It is mended if few members have come and gone and none has moved, or else refilled.
#[derive(Debug, Default)]
struct Stale {
    grid: Positions,
    /// What has changed since the grid was good, or `None` if it must be refilled.
    changes: Option<MemberChanges>,
    /// It was searched before it went stale, and so is likely to be again.
    is_wanted: bool,
}

#[derive(Debug, Default)]
struct MemberChanges {
    /// The members that have left, each with where it was.
    left: Vec<(u32, Vec2)>,
    come: Vec<u32>,
}

/// What is seldom asked of another entity.
pub(crate) struct Details {
    pub species: &'static str,
    pub state: u16,
    pub facing: Vec2,
    pub load: Option<SpeciesIndex>,
}

impl Group {
    pub fn new(number: u16, kind: GroupKind) -> Self {
        Self {
            number,
            kind,
            key: name_key(kind.species),
            ids: Vec::new(),
            healths: Vec::new(),
            loads: Vec::new(),
            states: Vec::new(),
            stances: Vec::new(),
            next_stances: Vec::new(),
            any_moved: AtomicBool::new(false),
            vacant: Vec::new(),
            grid: OnceLock::new(),
            stale: Mutex::default(),
            by_age: OnceLock::new(),
        }
    }

    /// The member, if it is alive and is this entity.
    #[inline]
    pub(in crate::space) fn get(&self, id: Id, member: u32) -> Option<Seen> {
        self.member(member).filter(|seen| seen.id == id)
    }

    #[inline]
    fn member(&self, member: u32) -> Option<Seen> {
        let id = (*self.ids.get(member as usize)?)?;
        // `get`, which can't panic, lets the compiler skip a read that the caller has no use for.
        let location = self.stances.get(member as usize).map_or(Vec2::ZERO, Stance::location);
        let health = self.healths.get(member as usize).copied().unwrap_or_default();
        Some(Seen { id, location, health, side: self.kind.side, radius: self.kind.radius })
    }

    #[inline]
    pub(in crate::space) fn prefetch_to_read(&self, member: u32) {
        prefetch_item(&self.ids, member as usize);
        prefetch_item(&self.stances, member as usize);
    }

    #[inline]
    pub(in crate::space) fn prefetch_to_move(&self, member: u32) {
        prefetch_item(&self.next_stances, member as usize);
    }

    pub fn living(&self) -> impl Iterator<Item = Seen> {
        (0..self.ids.len() as u32).filter_map(|member| self.member(member))
    }

    pub fn oldest_first(&self) -> impl Iterator<Item = Seen> {
        let members = self.by_age.get_or_init(|| {
            meter::charge_all(price::SORTED_ITEM, self.size());
            let mut members = Vec::from_iter((0..self.ids.len() as u32).filter(|&it| self.ids[it as usize].is_some()));
            members.sort_by_key(|&member| self.ids[member as usize]);
            members
        });
        members.iter().filter_map(|&member| self.member(member))
    }

    /// How many places it has, which is at least the number of its living members.
    #[inline]
    pub fn size(&self) -> usize {
        self.ids.len()
    }

    /// How many members a visit would have to look at.
    pub fn count_near(&self, centre: Vec2, range: f32, ground: &Ground) -> usize {
        self.grid(ground).count_near(centre, range)
    }

    /// Charges for a visit, at a price for each member that it would look at, and returns whether it should be made.
    #[cold]
    #[inline(never)]
    pub fn affords_a_visit(&self, price: u64, centre: Vec2, range: f32, ground: &Ground) -> bool {
        meter::charge(price::LOOK_AT_A_GROUP, 1);
        meter::affords(price, self.count_near(centre, range, ground))
    }

    /// Visits the living members strictly within `range` of a point, in no particular order and perhaps twice.
    #[inline(always)]
    pub fn visit(&self, centre: Vec2, range: f32, ground: &Ground, mut visit: impl FnMut(Seen, Hint)) {
        let points = self.grid(ground);
        points.visit(
            centre,
            range,
            #[inline(always)]
            |member| {
                // These are fetched along with the id, so that the processor waits for memory once and not three times.
                prefetch_item(&self.stances, member as usize);
                prefetch_item(&self.healths, member as usize);
                if let Some(seen) = self.member(member) {
                    visit(seen, Hint::new(self.number, member));
                }
            },
        );
    }

    /// Whether a living member is strictly within `range` of a point.
    #[inline]
    pub fn has_any(&self, centre: Vec2, range: f32, ground: &Ground) -> bool {
        self.grid(ground).has_any(centre, range)
    }

    /// Starts fetching what a visit will read, if it finds anyone.
    #[inline]
    pub fn prefetch_visit(&self, centre: Vec2, range: f32) {
        if let Some(points) = self.grid.get() {
            points.prefetch_numbers(centre, range);
        }
    }

    /// As [`Self::has_any`], but gives `None` if the grid has yet to be built.
    #[inline(always)]
    pub fn has_any_if_known(&self, centre: Vec2, range: f32) -> Option<bool> {
        Some(self.grid.get()?.has_any(centre, range))
    }

    /// About how far apart its members would be if they were spread evenly.
    #[inline]
    pub fn spacing(&self, ground: &Ground) -> f32 {
        self.grid(ground).cell_side()
    }

    /// Builds the grid now, unless it is up to date.
    pub(in crate::space) fn need_the_grid(&self, ground: &Ground) {
        self.grid(ground);
    }

    #[inline(always)]
    fn grid(&self, ground: &Ground) -> &Positions {
        self.grid.get().unwrap_or_else(|| self.build_grid(ground))
    }

    #[cold]
    #[inline(never)]
    fn build_grid(&self, ground: &Ground) -> &Positions {
        self.grid.get_or_init(|| {
            let stale = &mut *self.stale.lock().unwrap_or_else(PoisonError::into_inner);
            self.bring_up_to_date(stale, ground);
            std::mem::take(stale).grid
        })
    }

    /// Does the work of the next search ahead of time, unless another thread is at it.
    pub(in crate::space) fn prepare_grid(&self, ground: &Ground, may_mend: bool) {
        if let Ok(mut stale) = self.stale.try_lock()
            && stale.is_wanted
            && (may_mend || stale.changes.is_none())
        {
            self.bring_up_to_date(&mut stale, ground);
        }
    }

    fn bring_up_to_date(&self, stale: &mut Stale, ground: &Ground) {
        meter::charge_all(price::POINT, self.size());
        let Stale { grid, changes, is_wanted } = stale;
        match changes.replace(MemberChanges::default()) {
            Some(MemberChanges { left, come }) if grid.strike_out(&left, self.ids.len() / 4) => {
                grid.extend(come.into_iter().filter_map(|member| Some((member, self.member(member)?.location))))
            }
            _ => {
                let cells = Cells::over(ground.bounds().size(), (self.ids.len() - self.vacant.len()) / 2, 4.0);
                let members = self.ids.iter().zip(&self.stances).enumerate();
                grid.refill(cells, members.filter_map(|(member, (id, it))| id.map(|_| (member as u32, it.location()))))
            }
        }
        *is_wanted = false;
    }

    /// Sets the grid aside, until the next search brings it up to date.
    fn set_grid_aside(&mut self) -> &mut Stale {
        let stale = self.stale.get_mut().unwrap_or_else(PoisonError::into_inner);
        if self.grid.get().is_some() {
            let grid = self.grid.take().unwrap_or_default();
            *stale = Stale { grid, changes: Some(MemberChanges::default()), is_wanted: true };
        }
        stale
    }

    /// Notes that a member has left one place, or come to one, or both.
    fn mend_grid(&mut self, member: u32, left: Option<Vec2>, has_come: bool) {
        self.by_age.take();
        let most = self.ids.len() / 4;
        let Stale { grid, changes, .. } = self.set_grid_aside();
        changes.take_if(|changes| grid.changes + changes.left.len() + changes.come.len() >= most);
        if let Some(changes) = changes {
            changes.left.extend(left.map(|at| (member, at)));
            changes.come.extend(has_come.then_some(member));
        }
    }

    pub(in crate::space) fn vacancy(&mut self) -> u32 {
        self.vacant.pop().unwrap_or_else(|| {
            self.ids.push(None);
            self.healths.push(0);
            self.loads.push(None);
            self.states.push(LatestTransition::default());
            self.stances.push(Stance::default());
            self.next_stances.push(Stance::default());
            self.ids.len() as u32 - 1
        })
    }

    pub(in crate::space) fn set(&mut self, member: u32, id: Option<Id>, body: &Body) {
        let place = member as usize;
        let was_at = self.stances[member as usize].location();
        if (self.ids[place], was_at) != (id, body.location) {
            self.mend_grid(member, self.ids[place].map(|_| was_at), id.is_some());
        }
        self.ids[place] = id;
        self.healths[place] = body.health;
        self.loads[place] = body.load;
        self.stances[place].set(body);
        self.next_stances[place].set(body);
    }

    pub(in crate::space) fn set_load(&mut self, member: u32, load: Option<SpeciesIndex>) {
        self.loads[member as usize] = load;
    }

    #[inline]
    pub(in crate::space) fn report_transition(&self, member: u32, from: u16, to: u16, now: Tick) {
        self.states[member as usize].set(from, to, now);
    }

    pub(in crate::space) fn details(&self, member: u32, now: Tick) -> Details {
        let facing = self.stances[member as usize].facing();
        let state = self.states[member as usize].state_seen(now);
        Details { species: self.kind.species, state, facing, load: self.loads[member as usize] }
    }

    pub(in crate::space) fn vacate(&mut self, member: u32) {
        let left = self.ids[member as usize].take().map(|_| self.stances[member as usize].location());
        self.mend_grid(member, left, false);
        self.vacant.push(member);
    }

    /// The list that members write their moves to. Asking for it marks the group as having moved.
    #[inline]
    pub(in crate::space) fn next_stances(&self) -> &[Stance] {
        if !self.any_moved.load(Relaxed) {
            self.any_moved.store(true, Relaxed);
        }
        &self.next_stances
    }

    pub(in crate::space) fn show_moves(&mut self) {
        if std::mem::take(self.any_moved.get_mut()) {
            std::mem::swap(&mut self.stances, &mut self.next_stances);
            self.set_grid_aside().changes = None;
        }
    }

    pub(in crate::space) fn bytes(&self) -> usize {
        self.ids.len() * 58
    }
}

/// Copies are made between ticks, when no move is waiting to be shown.
impl Clone for Group {
    fn clone(&self) -> Self {
        Self {
            ids: self.ids.clone(),
            healths: self.healths.clone(),
            loads: self.loads.clone(),
            states: self.states.clone(),
            stances: self.stances.clone(),
            next_stances: self.next_stances.clone(),
            any_moved: AtomicBool::new(false),
            vacant: self.vacant.clone(),
            grid: OnceLock::new(),
            stale: Mutex::default(),
            by_age: OnceLock::new(),
            ..*self
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use glam::UVec2;

    use super::*;
    use crate::space::{Dice, NestIndex, Stream};

    const THING: GroupKind =
        GroupKind { side: Side::Neutral, colony: Colony(0), has_health: false, radius: 1, species: "thing" };

    #[test]
    fn a_search_finds_exactly_the_living_in_range_however_they_have_come_gone_and_moved() {
        let dice = Dice::new(1, 2, Stream::Birth);
        let ground = Ground { field: Vec2::splat(500.0), tiles: UVec2::ONE };
        let point = || Vec2::new(dice.roll(), dice.roll()) * 600.0 - 50.0;
        let body = || Body::at(point(), NestIndex(0), Side::Neutral);
        let mut group = Group::new(0, THING);
        let mut id = Id::FIRST;
        let mut members = Vec::new();
        let mut mended = 0;
        for _ in 0..4000 {
            let chosen = (dice.roll() * members.len() as f32) as usize;
            match (dice.roll(), members.get(chosen).copied()) {
                (..0.3, Some(_)) => group.vacate(members.swap_remove(chosen)),
                (..0.5, Some(member)) => group.set(member, group.ids[member as usize], &body()),
                (..0.6, Some(member)) => group.set(member, None, &body()),
                (..0.61, Some(member)) => {
                    let body = body();
                    for _ in 0..2 {
                        group.next_stances()[member as usize].set(&body);
                        group.show_moves();
                    }
                }
                _ => {
                    let member = group.vacancy();
                    id = id.next();
                    group.set(member, Some(id), &body());
                    members.push(member);
                }
            }
            if dice.roll() < 0.2 {
                group.prepare_grid(&ground, true);
            }
            if dice.roll() < 0.3 {
                let centre = point();
                let range = 150.0 * dice.roll();
                let mut found = BTreeSet::new();
                group.visit(centre, range, &ground, |seen, _| _ = found.insert(seen.id));
                let near = group.living().filter(|seen| seen.location.distance_squared(centre) < range * range);
                assert_eq!(found, near.map(|seen| seen.id).collect());
                assert_eq!(group.has_any_if_known(centre, range), Some(!found.is_empty()));
                mended += usize::from(group.grid.get().is_some_and(|grid| grid.changes > 0));
            }
        }
        assert!(mended > 500, "only {mended} searches met a mended grid");
    }

    #[test]
    fn mending_gives_way_to_a_refill_when_a_heap_on_one_spot_goes() {
        let ground = Ground { field: Vec2::splat(500.0), tiles: UVec2::ONE };
        let mut group = Group::new(0, THING);
        for id in std::iter::successors(Some(Id::FIRST), |id| Some(id.next())).take(1000) {
            let member = group.vacancy();
            group.set(member, Some(id), &Body::at(Vec2::ONE, NestIndex(0), Side::Neutral));
        }
        group.build_grid(&ground);
        for member in 0..5 {
            group.vacate(member);
        }
        assert_eq!(group.build_grid(&ground).changes, 0);
    }
}
