//! The frozen view: what every entity may know of the others during a tick.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::index::{Details, Stance, prefetch_item};
use super::{
    Asker, Body, Colony, Dice, Ground, Group, GroupKind, Id, IdMap, Message, Nest, NestIndex, Side, SpeciesIndex,
    Trails, Variables, Walls, Who,
};
use crate::time::Tick;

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

/// An entity's place in the view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slot {
    group: u16,
    member: u32,
}

/// Where an entity last found the one that it is after. It only saves a lookup, so a wrong one does no harm.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hint(u32);

impl Hint {
    #[inline]
    pub fn new(group: u16, member: u32) -> Self {
        Self(member << 8 | u32::from(group & 0xff))
    }

    #[inline]
    pub fn is_set(self) -> bool {
        self.0 != 0
    }

    #[inline]
    fn group(self) -> usize {
        (self.0 & 0xff) as usize
    }

    #[inline]
    fn member(self) -> u32 {
        self.0 >> 8
    }
}

#[derive(Clone)]
pub(crate) struct View {
    pub seed: u64,
    /// The ticks done so far.
    pub tick: Tick,
    /// When the goal's time is up, if it has a limit.
    pub deadline: Option<Tick>,
    /// Where this tick's dice start.
    pub dice_key: u64,
    /// Set by a test to make every chance succeed or fail.
    pub forced_chance: Option<bool>,
    /// The edges in whose conditions a test makes every chance succeed, each by its entity and its reason.
    pub lucky_edges: Vec<(Id, &'static str)>,
    /// By species and edge: whether it has yet to hold. Such an edge is asked even when an earlier one has won.
    pub edges_yet_to_hold: Vec<Vec<bool>>,
    /// By species and by action in its file: whether that has yet to have any effect.
    pub actions_yet_to_work: Vec<Vec<bool>>,
    pub ground: Ground,
    pub nests: Vec<Nest>,
    pub walls: Arc<Walls>,
    pub trails: Trails,
    pub controls: Controls,
    pub groups: Vec<Group>,
    /// What each entity hears in this tick, if it hears anything.
    pub heard: IdMap<Message>,
    /// What each species that declares any shared memory has in common, within each colony.
    pub shared: BTreeMap<(SpeciesIndex, Colony), Variables>,
    slots: IdMap<Slot>,
    /// For each entity that was spawned or put down by another: the id of that other.
    spawners: IdMap<Id>,
}

impl View {
    pub fn new(seed: u64, ground: Ground, nests: Vec<Nest>, walls: Walls, trails: Trails) -> Self {
        Self {
            seed,
            tick: Tick(0),
            deadline: None,
            dice_key: Dice::key_of(seed, Tick(0)),
            forced_chance: None,
            lucky_edges: Vec::new(),
            edges_yet_to_hold: Vec::new(),
            actions_yet_to_work: Vec::new(),
            ground,
            nests,
            walls: Arc::new(walls),
            trails,
            controls: Controls::default(),
            groups: Vec::new(),
            heard: IdMap::default(),
            shared: BTreeMap::new(),
            slots: IdMap::default(),
            spawners: IdMap::default(),
        }
    }

    pub fn set_tick(&mut self, tick: Tick) {
        self.tick = tick;
        self.dice_key = Dice::key_of(self.seed, tick);
    }

    /// The point itself, or a near one where a body of this radius touches no wall. One on a field stays on it.
    pub fn free_point(&self, point: Vec2, radius: f32) -> Vec2 {
        if self.walls.is_empty() {
            return point;
        }
        let field = self.ground.tile(self.ground.tile_at(point));
        self.walls.free_point(point, radius, |moved| field.contains(moved) || !field.contains(point))
    }

    /// The living entity with this id. It tries its `own` hint, then the `other`, then the map, and corrects its own.
    #[inline(always)]
    pub fn get(&self, id: Id, own: &Cell<Hint>, other: &Cell<Hint>) -> Option<Seen> {
        self.hinted(id, own.get()).or_else(|| self.look_up(id, own, other.get()))
    }

    #[inline]
    fn hinted(&self, id: Id, hint: Hint) -> Option<Seen> {
        self.groups.get(hint.group())?.get(id, hint.member())
    }

    #[inline(never)]
    fn look_up(&self, id: Id, own: &Cell<Hint>, other: Hint) -> Option<Seen> {
        if let Some(seen) = self.hinted(id, other) {
            own.set(other);
            return Some(seen);
        }
        let Slot { group, member } = *self.slots.get(&id)?;
        own.set(Hint::new(group, member));
        self.groups[usize::from(group)].get(id, member)
    }

    /// Starts fetching the entity that a hint points to.
    #[inline]
    pub fn prefetch_target(&self, hint: Hint) {
        if let Some(group) = self.groups.get(hint.group()) {
            group.prefetch_to_read(hint.member());
        }
    }

    /// Starts fetching an entity's nest, and the place where it reports its moves.
    #[inline]
    pub fn prefetch_home(&self, slot: Slot, nest: NestIndex) {
        // A nest may lie across two cache lines.
        prefetch_item(&self.nests, nest.index());
        prefetch_item(&self.nests, nest.index() + 1);
        if let Some(group) = self.groups.get(usize::from(slot.group)) {
            group.prefetch_to_move(slot.member);
        }
    }

    pub fn reserve(&mut self, entities: usize) {
        self.slots.reserve(entities);
    }

    /// Adds an entity to the group of its kind.
    pub fn insert(&mut self, kind: GroupKind, id: Id, body: &Body) -> Slot {
        let number = self.groups.iter().position(|group| group.kind == kind).unwrap_or_else(|| {
            self.groups.push(Group::new(self.groups.len() as u16, kind));
            self.groups.len() - 1
        });
        let slot = Slot { group: number as u16, member: self.groups[number].vacancy() };
        self.slots.insert(id, slot);
        self.spawners.extend(body.particulars().spawner.map(|spawner| (id, spawner)));
        self.update(slot, id, body);
        slot
    }

    /// Shows a change that the referee or a user has made to a body.
    pub fn update(&mut self, Slot { group, member }: Slot, id: Id, body: &Body) {
        self.groups[usize::from(group)].set(member, Some(id).filter(|_| !body.is_dead()), body);
    }

    /// Shows what an entity carries now.
    pub fn show_load(&mut self, Slot { group, member }: Slot, load: Option<SpeciesIndex>) {
        self.groups[usize::from(group)].set_load(member, load);
    }

    /// Shows at once which state an entity is in, by its number among its species' states.
    pub fn show_state(&mut self, slot: Slot, state: u16) {
        self.report_transition(slot, state, state);
    }

    /// Notes the transition of an entity's own turn. Nobody sees the new state until the next tick.
    #[inline]
    pub fn report_transition(&self, Slot { group, member }: Slot, from: u16, to: u16) {
        self.groups[usize::from(group)].report_transition(member, from, to, self.tick);
    }

    pub fn details_of(&self, id: Id) -> Option<Details> {
        let &Slot { group, member } = self.slots.get(&id)?;
        let group = &self.groups[usize::from(group)];
        group.get(id, member).map(|_| group.details(member, self.tick))
    }

    pub fn is_among(&self, id: Id, who: Who, asker: Asker) -> bool {
        self.slots.get(&id).is_some_and(|slot| who.includes(&self.groups[usize::from(slot.group)], 0, || asker))
    }

    /// The nest of an entity's colony that stands in the same field as `neighbour`, if the entity is on a nest's side.
    pub fn home_of(&self, id: Id, neighbour: NestIndex) -> Option<&Nest> {
        let kind = self.groups[usize::from(self.slots.get(&id)?.group)].kind;
        let first = neighbour.index() - self.nests[neighbour.index()].colony.index();
        self.nests.get(first + kind.colony.index()).filter(|_| kind.side == Side::Nest)
    }

    /// How many of those in the world were spawned or put down by another.
    pub fn spawned_count(&self) -> usize {
        self.spawners.len()
    }

    /// The other nests that stand in the same field.
    pub fn rivals_of(&self, nest: NestIndex) -> impl Iterator<Item = (NestIndex, &Nest)> {
        let own = &self.nests[nest.index()];
        let first = nest.index() - own.colony.index();
        let in_its_field =
            (first as u32..).map(NestIndex).zip(&self.nests[first..]).take_while(|it| it.1.field == own.field);
        in_its_field.filter(move |&(other, _)| other != nest)
    }

    pub fn spawner_of(&self, id: Id) -> Option<Id> {
        self.spawners.get(&id).copied()
    }

    pub fn remove(&mut self, id: Id) {
        self.spawners.remove(&id);
        if let Some(Slot { group, member }) = self.slots.remove(&id) {
            self.groups[usize::from(group)].vacate(member);
        }
    }

    /// Brings the grids that are likely to be searched up to date. Threads that call it at once share the work.
    pub fn prepare_grids(&self) {
        // Refills take longest, so they start first.
        for may_mend in [false, true] {
            for group in &self.groups {
                group.prepare_grid(&self.ground, may_mend);
            }
        }
    }

    /// Builds every grid, whether or not it will be searched.
    pub fn build_grids(&self) {
        for group in &self.groups {
            group.need_the_grid(&self.ground);
        }
    }

    pub fn show_moves(&mut self) {
        for group in &mut self.groups {
            group.show_moves();
        }
    }

    /// Roughly the memory that a copy takes.
    pub fn bytes(&self) -> usize {
        let cells: usize = self.trails.layers.iter().map(|layer| layer.cells.len()).sum();
        let groups: usize = self.groups.iter().map(Group::bytes).sum();
        groups
            + (self.slots.capacity() + self.spawners.capacity()) * 20
            + self.heard.capacity() * 80
            + self.shared.values().map(Variables::size).sum::<usize>()
            + cells * 4
            + self.nests.len() * size_of::<Nest>()
    }
}

/// Where one thread's turns report their moves. Nobody sees those until [`View::show_moves`].
pub(crate) struct Moves<'a> {
    view: &'a View,
    /// The group of the latest to move, which is usually that of the next.
    group: u16,
    stances: &'a [Stance],
}

impl<'a> Moves<'a> {
    pub fn new(view: &'a View) -> Self {
        Self { view, group: u16::MAX, stances: &[] }
    }

    /// An entity that has moved must report in the next tick too, even if it then stands still, so that both of its
    /// group's lists of stances are up to date.
    #[inline]
    pub fn report(&mut self, Slot { group, member }: Slot, body: &Body) {
        if group != self.group {
            self.stances = self.view.groups[usize::from(group)].next_stances();
            self.group = group;
        }
        self.stances[member as usize].set(body);
    }
}
