//! What a creature can do: to itself at once, and to others through the referee.

use glam::Vec2;

use super::Me;
use super::me::Role;
use crate::meter::price;
use crate::space::{Actor, Blow, Command, Id, Intent, Message, Pose, Region, Scent, SpeciesIndex};
use crate::time::TICKS_PER_SECOND;

/// # Moving
///
/// After thinking, the body moves towards its destination at its speed, round walls and without overshoot. It
/// faces the way it goes, unless it has been turned in this tick.
impl<R: Role> Me<'_, R> {
    /// Sets its speed, in pixels a second.
    pub fn walk_at(&mut self, speed: f32) {
        if self.is_usable(Vec2::splat(speed)) {
            self.body.speed = speed.max(0.0);
        }
    }

    /// Sets its destination.
    #[inline]
    pub fn head_for(&mut self, point: Vec2) {
        if self.is_usable(point) {
            self.body.head_for(point);
            self.turn.intent.update(|intent| Intent { steps: false, ..intent });
        }
    }

    /// Heads for where an entity is now. If it is gone, the destination stays.
    #[inline]
    pub fn follow(&mut self, id: impl Into<Option<Id>>) {
        match self.find(id) {
            Some(seen) => self.head_for(seen.location),
            None => self.in_vain("its target is gone, or out of sight"),
        }
    }

    /// Stands still.
    pub fn stop(&mut self) {
        self.head_for(self.location());
    }

    /// Moves for this one tick at a velocity, in pixels a second. It slides along a wall, and does not steer round.
    #[inline(always)]
    pub fn step(&mut self, velocity: Vec2) {
        if self.is_usable(velocity) {
            let velocity = self.limits().map_or(velocity, |limits| self.held_back(velocity, limits));
            let from = self.location();
            let walls = &self.turn.context.view.walls;
            self.body.head_for(walls.slide(from, from + velocity * TICKS_PER_SECOND.recip(), self.turn.config.radius));
            self.turn.intent.update(|intent| Intent { steps: true, ..intent });
        }
    }

    /// As [`step`](Self::step), but it stops at the edge of a region, such as its field. From outside, it comes back in.
    pub fn step_within(&mut self, velocity: Vec2, region: Region) {
        let here = self.location();
        let end = (here + velocity / TICKS_PER_SECOND).max(region.min).min(region.max);
        self.step(((end - here) * TICKS_PER_SECOND).clamp_length_max(velocity.length()));
        // Rounding may leave it a hair outside, and a slide along a wall much further.
        let inside = self.destination().max(region.min).min(region.max);
        if region.contains(here) {
            self.body.head_for(if self.can_walk_to(inside) { inside } else { here });
        }
    }

    /// Runs straight away from a point for this one tick, at its speed. It slides along walls, and stays on its field.
    pub fn run_from(&mut self, point: Vec2) {
        if self.body.speed == 0.0 {
            self.in_vain("it has no speed, so try `walk_at`");
        }
        let away = (self.location() - point).normalize_or(self.facing());
        self.step_within(away * self.body.speed, self.nest().field);
    }

    /// Moves to a point at once, as through a tunnel, and stands there. A point in a wall is moved out of it.
    pub fn jump_to(&mut self, point: Vec2) {
        if self.limits().is_none() && self.is_usable(point) {
            self.body.put_at(self.turn.context.view.free_point(point, self.turn.config.radius));
            self.stop();
            // Calling `face` marks the body as having moved, so that others will see its new place.
            self.face(self.facing());
        }
    }

    /// Faces a way. Zero keeps the facing that it has, even while it walks.
    #[inline]
    pub fn face(&mut self, way: Vec2) {
        // Most ways are of unit length already, and can do without a square root.
        let is_unit = (way.length_squared() - 1.0).abs() < 1e-6;
        self.body.facing = if is_unit { way } else { way.normalize_or(self.body.facing) };
        self.turn.intent.update(|intent| Intent { keeps_facing: true, ..intent });
    }

    /// Turns for this one tick towards a point, at so many degrees a second, without overshoot.
    pub fn turn_towards(&mut self, point: Vec2, rate: f32) {
        let angle = self.angle_to(point);
        let most = rate / TICKS_PER_SECOND;
        self.face(if angle.abs() <= most { point - self.location() } else { self.bearing(most.copysign(angle)) });
    }

    /// Chooses its animation, and how many pixels above the ground it is drawn.
    pub fn show(&mut self, pose: Pose, height: f32) {
        self.body.pose = pose;
        if self.is_usable(Vec2::splat(height)) && height != self.body.particulars().height {
            self.body.particulars_mut().height = height;
        }
    }

    /// Keeps a NaN or an infinity out of the world, and tells the user of it.
    #[inline]
    fn is_usable(&mut self, numbers: Vec2) -> bool {
        let usable = numbers.abs().cmplt(Vec2::splat(1e9)).all();
        if !usable {
            self.ask(Command::Complain("tried to move by a number that is NaN or endless, and was ignored"));
        }
        usable
    }
}

/// # Acting on the world
///
/// These take effect at the end of the tick, in id order, so the oldest creature wins a contest. Check the outcome
/// in a condition, such as [`is_carrying`](Self::is_carrying). None of them tests the distance, unless a goal's fair play
/// binds the creature.
impl<R: Role> Me<'_, R> {
    /// Makes an entity its load, if it has none. That entity leaves the world.
    pub fn pick_up(&mut self, id: impl Into<Option<Id>>) {
        if let Some(id) = id.into() {
            self.attempt(Command::PickUp(id));
        }
    }

    /// Takes one point of a pile's health as its load, if it has none. The pile leaves the world with its last point, and
    /// an invulnerable one never runs out.
    pub fn take_from(&mut self, id: impl Into<Option<Id>>) {
        if let Some(id) = id.into() {
            self.attempt(Command::TakeFrom(id));
        }
    }

    /// Takes one load from the store of the rival nest that it stands in, if it has none.
    pub fn steal(&mut self) {
        let mut rivals = self.turn.context.view.rivals_of(self.body.nest);
        match rivals.find(|(_, nest)| nest.contains(self.body.location)) {
            Some((nest, _)) => _ = self.attempt(Command::Steal(nest)),
            None => self.in_vain("it is not in a rival's nest"),
        }
    }

    /// Adds its load to its nest's store, and counts it as `SPECIES.delivered`.
    pub fn deliver(&mut self) {
        self.let_go(|load, at| Command::Deliver { load, at });
    }

    /// Puts its load back in the world where it stands, as a new entity, and counts that as `SPECIES.dropped`.
    pub fn put_down(&mut self) {
        self.let_go(|load, at| Command::PutDown { load, at });
    }

    /// Uses its load up, and counts that as `SPECIES.used`.
    pub fn use_up(&mut self) {
        self.let_go(|load, _| Command::UseUp(load));
    }

    fn let_go(&mut self, command: fn(SpeciesIndex, Vec2) -> Command) {
        let Some(load) = self.body.load else { return self.in_vain("it has no load") };
        if self.attempt(command(load, self.location())) {
            self.body.load = None;
        }
    }

    /// Gives a living entity, which may be itself, health back, up to what it is born with.
    pub fn heal(&mut self, id: impl Into<Option<Id>>, amount: u32) {
        if let Some(id) = id.into() {
            self.attempt(Command::Heal(id, amount));
        }
    }

    /// Takes health from an entity, and counts it as `SPECIES.bitten`.
    pub fn bite(&mut self, id: impl Into<Option<Id>>, damage: u32) {
        self.hurt(id.into(), damage, Blow::Bite);
    }

    /// As [`bite`](Self::bite), but what this bite kills becomes its load.
    pub fn bite_to_carry(&mut self, id: impl Into<Option<Id>>, damage: u32) {
        self.hurt(id.into(), damage, Blow::Hunt);
    }

    /// Takes health from an entity as a shot does, and counts it as `SPECIES.struck`.
    pub fn strike(&mut self, id: impl Into<Option<Id>>, damage: u32) {
        self.hurt(id.into(), damage, Blow::Shot);
    }

    fn hurt(&mut self, target: Option<Id>, damage: u32, blow: Blow) {
        if let Some(target) = target {
            // The blow comes from a step behind the attacker, so it has a direction even if both are on one spot.
            self.attempt(Command::Hurt { target, damage, blow, from: self.location() - self.facing() * 10.0 });
        }
    }

    /// Eats so many loads from its nest's store, if it holds that many.
    pub fn eat(&mut self, loads: u32) {
        self.attempt(Command::Eat(loads));
    }

    /// Brings an entity of its own side and nest into the world, where it stands and facing its way.
    pub fn spawn(&mut self, species: &'static str) {
        self.hatch(species, 0);
    }

    /// As [`spawn`](Self::spawn), but only if its nest's store can pay `cost` loads.
    pub fn hatch(&mut self, species: &'static str, cost: u32) {
        self.attempt(Command::Spawn { species, at: self.location(), facing: self.facing(), cost, brief: None });
    }

    /// As [`spawn`](Self::spawn), and the newcomer hears a message in its first tick.
    pub fn spawn_and_tell(&mut self, species: &'static str, message: impl Into<Message>) {
        let brief = Some(Box::new(self.signed(message.into())));
        self.attempt(Command::Spawn { species, at: self.location(), facing: self.facing(), cost: 0, brief });
    }

    /// Adds scent to the cell that it stands in.
    #[inline(always)]
    pub fn lay(&mut self, scent: Scent, amount: f32) {
        let view = self.turn.context.view;
        if let Some(layer) = self.layer_of(scent)
            && let Some(deposit) = view.trails.deposit(layer, self.body.location, amount, &view.walls)
        {
            self.outbox.deposits.push(deposit);
        }
    }

    /// Lays a cloud of scent that is `amount` strong where it stands, and thins to nothing at `radius`.
    pub fn puff(&mut self, scent: Scent, amount: f32, radius: f32) {
        if let Some(layer) = self.layer_of(scent).filter(|&layer| self.turn.context.view.trails.is_laid(layer)) {
            let radius = self.limits().map_or(radius, |limits| radius.min(limits.reach));
            self.ask(Command::Puff { layer, at: self.location(), radius, amount });
        }
    }

    #[inline]
    fn layer_of(&mut self, scent: Scent) -> Option<usize> {
        let layer = self.turn.context.view.trails.layer_of(scent, self.turn.config.colony);
        if layer.is_none() {
            self.ask(Command::Complain("laid a scent that no species lists: add it to `Species::scents`"));
        }
        layer.filter(|_| !self.is_out_of_play())
    }

    /// Adds one to the count `SPECIES.WORD`.
    pub fn count(&mut self, word: &'static str) {
        self.count_by(word, 1);
    }

    /// Adds an amount to the count `SPECIES.WORD`.
    pub fn count_by(&mut self, word: &'static str, amount: u32) {
        self.ask(Command::Count(word, amount));
    }

    /// Leaves the world, and counts that as `SPECIES.WORD`. If something kills it or picks it up in the same
    /// tick, only that is counted.
    pub fn leave(&mut self, word: &'static str) {
        self.ask(Command::Leave(Some(word)));
    }

    /// Leaves the world uncounted, as remains do.
    pub fn vanish(&mut self) {
        self.ask(Command::Leave(None));
    }

    /// Queues a command, which the referee carries out at the end of the tick.
    #[inline(never)]
    pub(super) fn ask(&mut self, command: Command) {
        if self.affords(price::COMMAND, 1) {
            self.outbox.commands.push((self.actor(), command));
        }
    }

    pub(super) fn actor(&self) -> Actor {
        Actor { id: self.id(), species: self.turn.config.species, nest: self.body.nest, side: self.side() }
    }
}
