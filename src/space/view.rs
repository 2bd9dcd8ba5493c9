//! The frozen view: what every entity may know of the others during a tick.

use std::sync::{Arc, OnceLock};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::grid::{Cells, Grid};
use super::{Colony, Dice, Ground, Id, IdMap, Nest, Region, Side, Tick, Trails, Walls};

/// Another entity, as it was when the tick began.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Seen {
    /// Its id.
    pub id: Id,
    /// Where it is.
    pub location: Vec2,
    /// Its health, or 0 if its species has none.
    pub health: u32,
    /// Its side.
    pub side: Side,
    pub(crate) radius: u8,
    pub(crate) dead: bool,
}

impl Seen {
    /// How far its body reaches from its location.
    pub fn radius(&self) -> f32 {
        self.radius.into()
    }
}

/// What the person playing is asking for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Controls {
    /// The way to walk, or zero to stand.
    pub walk: Vec2,
    /// The point to face.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aim: Option<Vec2>,
    /// Whether the trigger is held.
    pub fire: bool,
}

/// The entities of one species on one side. A search skips whole groups that can't hold what it wants.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub species: &'static str,
    pub side: Side,
    /// The colony, if the side is a nest's.
    pub colony: Option<Colony>,
    pub has_health: bool,
    pub radius: u8,
    members: Vec<Option<Seen>>,
    vacant: Vec<u32>,
    /// Built when first searched, so a group that nobody looks for costs nothing.
    grid: OnceLock<Grid<Seen>>,
}

/// Up to this many members, looking at each is quicker than a grid.
const FEW: usize = 8;

impl Group {
    pub fn new(species: &'static str, side: Side, colony: Colony, has_health: bool, radius: u8) -> Self {
        let colony = (side == Side::Nest).then_some(colony);
        Self { species, side, colony, has_health, radius, members: Vec::new(), vacant: Vec::new(), grid: OnceLock::new() }
    }

    pub fn living(&self) -> impl Iterator<Item = &Seen> + Clone {
        self.members.iter().flatten().filter(|seen| !seen.dead)
    }

    /// Visits the living members in a region, and some near it, in no particular order.
    #[inline]
    pub fn visit(&self, region: Region, ground: Ground, visit: impl FnMut(&Seen)) {
        if self.members.len() <= FEW {
            self.living().for_each(visit);
        } else {
            self.grid.get_or_init(|| self.sorted(ground)).visit(region, visit);
        }
    }

    fn sorted(&self, ground: Ground) -> Grid<Seen> {
        let cells = Cells::over(ground.bounds().size(), self.members.len() - self.vacant.len(), 16.0);
        Grid::new(cells, self.living().map(|seen| (cells.number(seen.location), *seen)))
    }
}

/// An entity's place in the view.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slot {
    group: u32,
    member: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct View {
    pub seed: u64,
    /// The ticks done so far.
    pub tick: Tick,
    /// Where this tick's dice start.
    pub dice_key: u64,
    /// Set by a test to make every chance succeed or fail.
    pub forced_chance: Option<bool>,
    pub ground: Ground,
    pub nests: Vec<Nest>,
    pub walls: Arc<Walls>,
    pub trails: Trails,
    pub controls: Controls,
    pub groups: Vec<Group>,
    slots: IdMap<Slot>,
}

impl View {
    pub fn new(seed: u64, ground: Ground, nests: Vec<Nest>, walls: Walls, trails: Trails) -> Self {
        Self {
            seed,
            tick: Tick(0),
            dice_key: Dice::key_of(seed, Tick(0)),
            forced_chance: None,
            ground,
            nests,
            walls: Arc::new(walls),
            trails,
            controls: Controls::default(),
            groups: Vec::new(),
            slots: IdMap::default(),
        }
    }

    pub fn set_tick(&mut self, tick: Tick) {
        (self.tick, self.dice_key) = (tick, Dice::key_of(self.seed, tick));
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<&Seen> {
        let slot = self.slots.get(&id)?;
        self.groups[slot.group as usize].members[slot.member as usize].as_ref()
    }

    pub fn reserve(&mut self, entities: usize) {
        self.slots.reserve(entities);
    }

    /// Adds an entity to the group like `group`, which is used itself if it is the first such.
    pub fn insert(&mut self, group: Group, seen: Seen) -> Slot {
        let key = |group: &Group| (group.species, group.side, group.colony, group.has_health);
        let like = |other: &Group| key(other) == key(&group);
        let number = self.groups.iter().position(like).unwrap_or(self.groups.len());
        if number == self.groups.len() {
            self.groups.push(group);
        }
        let group = &mut self.groups[number];
        let member = group.vacant.pop().unwrap_or_else(|| {
            group.members.push(None);
            group.members.len() as u32 - 1
        });
        let slot = Slot { group: number as u32, member };
        *self.member(slot) = Some(seen);
        self.slots.insert(seen.id, slot);
        slot
    }

    pub fn remove(&mut self, id: Id) {
        if let Some(slot) = self.slots.remove(&id) {
            *self.member(slot) = None;
            self.groups[slot.group as usize].vacant.push(slot.member);
        }
    }

    #[inline]
    pub fn update(&mut self, slot: Slot, change: impl FnOnce(&mut Seen)) {
        self.member(slot).as_mut().map(change);
    }

    #[inline]
    fn member(&mut self, slot: Slot) -> &mut Option<Seen> {
        let group = &mut self.groups[slot.group as usize];
        if group.grid.get().is_some() {
            group.grid.take();
        }
        &mut group.members[slot.member as usize]
    }

    /// Roughly the memory that a copy takes.
    pub fn bytes(&self) -> usize {
        let members: usize = self.groups.iter().map(|group| group.members.len()).sum();
        let cells: usize = self.trails.layers.iter().map(|layer| layer.cells.len()).sum();
        2 * members * size_of::<Seen>() + self.slots.capacity() * 20 + cells * 4 + self.nests.len() * size_of::<Nest>()
    }
}
