//! The view's record of one species on one side. A search skips whole groups that can't hold what it wants.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, OnceLock, PoisonError};

use glam::Vec2;

use super::grid::{Cells, Points};
use super::prefetch::prefetch;
use super::{Body, Colony, Ground, Id, Seen, Side, name_key};

#[derive(Debug)]
pub(crate) struct Group {
    pub species: &'static str,
    /// Quicker to compare than the name.
    pub key: u64,
    pub side: Side,
    /// The colony, if the side is a nest's.
    pub colony: Option<Colony>,
    pub has_health: bool,
    pub radius: u8,
    /// By member. The dead and the vacant have none.
    ids: Vec<Option<Id>>,
    healths: Vec<u32>,
    locations: Vec<Vec2>,
    /// Where each member will be seen in the next tick. Each writes only its own, from any thread.
    next_locations: Vec<AtomicU64>,
    any_moved: AtomicBool,
    vacant: Vec<u32>,
    /// Built when first searched, so a group that nobody looks for costs nothing.
    grid: OnceLock<Points>,
    /// The last grid, kept for its buffers.
    stale_grid: Mutex<Points>,
}

#[inline]
fn packed(point: Vec2) -> u64 {
    u64::from(point.x.to_bits()) | u64::from(point.y.to_bits()) << 32
}

#[inline]
fn unpacked(bits: u64) -> Vec2 {
    Vec2::new(f32::from_bits(bits as u32), f32::from_bits((bits >> 32) as u32))
}

impl Group {
    pub fn new(species: &'static str, side: Side, colony: Colony, has_health: bool, radius: u8) -> Self {
        let (key, colony) = (name_key(species), (side == Side::Nest).then_some(colony));
        let (ids, healths, locations, next_locations, any_moved, vacant, grid, stale_grid) = Default::default();
        Self {
            species,
            key,
            side,
            colony,
            has_health,
            radius,
            ids,
            healths,
            locations,
            next_locations,
            any_moved,
            vacant,
            grid,
            stale_grid,
        }
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.key, self.side, self.colony, self.has_health) == (other.key, other.side, other.colony, other.has_health)
    }

    /// The member, if it is alive and is this entity.
    #[inline]
    pub(super) fn get(&self, id: Id, member: u32) -> Option<Seen> {
        self.member(member).filter(|seen| seen.id == id)
    }

    #[inline]
    fn member(&self, member: u32) -> Option<Seen> {
        let id = (*self.ids.get(member as usize)?)?;
        // `get`, which can't panic, lets the compiler skip a read that the caller has no use for.
        let location = self.locations.get(member as usize).copied().unwrap_or_default();
        let health = self.healths.get(member as usize).copied().unwrap_or_default();
        Some(Seen { id, location, health, side: self.side, radius: self.radius })
    }

    #[inline]
    pub(super) fn prefetch(&self, member: u32) {
        prefetch(self.ids.get(member as usize));
        prefetch(self.locations.get(member as usize));
    }

    pub fn living(&self) -> impl Iterator<Item = Seen> {
        (0..self.ids.len() as u32).filter_map(|member| self.member(member))
    }

    /// Visits the living members strictly within `range` of a point, in no particular order and perhaps twice.
    #[inline(always)]
    pub fn visit(&self, centre: Vec2, range: f32, ground: &Ground, mut visit: impl FnMut(Seen)) {
        let points = self.grid.get().unwrap_or_else(|| self.sorted(ground));
        points.visit(
            centre,
            range,
            #[inline(always)]
            |member| self.member(member).into_iter().for_each(&mut visit),
        );
    }

    /// False if no living member is within `range` of a point. True is only a maybe.
    #[inline(always)]
    pub fn may_have_any(&self, centre: Vec2, range: f32) -> bool {
        self.grid.get().is_none_or(|points| points.has_any(centre, range))
    }

    #[cold]
    #[inline(never)]
    fn sorted(&self, ground: &Ground) -> &Points {
        self.grid.get_or_init(|| {
            let cells = Cells::over(ground.bounds().size(), (self.ids.len() - self.vacant.len()) * 2 / 3, 16.0);
            std::mem::take(&mut *self.stale_grid.lock().unwrap_or_else(PoisonError::into_inner)).refilled(
                cells,
                &self.locations,
                (0..).zip(&self.ids).filter(|(_, id)| id.is_some()).map(|(member, _)| member),
            )
        })
    }

    fn forget_grid(&mut self) {
        if let Some(grid) = self.grid.take() {
            self.stale_grid = Mutex::new(grid);
        }
    }

    pub(super) fn vacancy(&mut self) -> u32 {
        self.vacant.pop().unwrap_or_else(|| {
            self.ids.push(None);
            self.healths.push(0);
            self.locations.push(Vec2::ZERO);
            self.next_locations.push(AtomicU64::new(0));
            self.ids.len() as u32 - 1
        })
    }

    pub(super) fn set(&mut self, member: u32, id: Option<Id>, body: &Body) {
        let member = member as usize;
        if (self.ids[member], self.locations[member]) != (id, body.location) {
            self.forget_grid();
        }
        (self.ids[member], self.healths[member], self.locations[member]) = (id, body.health, body.location);
        *self.next_locations[member].get_mut() = packed(body.location);
    }

    /// The grid may keep the member for now, because a visit checks for its id.
    pub(super) fn vacate(&mut self, member: u32) {
        self.ids[member as usize] = None;
        self.vacant.push(member);
    }

    #[inline]
    pub(super) fn report_move(&self, member: u32, to: Vec2) {
        self.next_locations[member as usize].store(packed(to), Relaxed);
        if !self.any_moved.load(Relaxed) {
            self.any_moved.store(true, Relaxed);
        }
    }

    pub(super) fn show_moves(&mut self) {
        if std::mem::take(self.any_moved.get_mut()) {
            self.locations
                .iter_mut()
                .zip(&mut self.next_locations)
                .for_each(|(now, next)| *now = unpacked(*next.get_mut()));
            self.forget_grid();
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.ids.len() * 32
    }
}

/// Copies are made between ticks, when no move is waiting to be shown.
impl Clone for Group {
    fn clone(&self) -> Self {
        Self {
            ids: self.ids.clone(),
            healths: self.healths.clone(),
            locations: self.locations.clone(),
            next_locations: self.locations.iter().map(|&at| AtomicU64::new(packed(at))).collect(),
            any_moved: AtomicBool::new(false),
            vacant: self.vacant.clone(),
            grid: OnceLock::new(),
            stale_grid: Mutex::default(),
            ..*self
        }
    }
}
