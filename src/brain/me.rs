//! What a state is handed: the creature itself, during its own turn.

use glam::Vec2;

use super::behaviour::Held;
use super::{Creature, Turn};
use crate::constants::Span;
use crate::space::{Body, Controls, Id, Nest, Outbox, Region, Side, direction};
use crate::time::Tick;

/// A creature during its turn: its memory, its constants, its senses and its body.
///
/// A condition gets `&Me` and can only look. `entry`, `think` and `exit` get `&mut Me`. They change the creature
/// itself at once; what they do to others happens at the end of the tick. Distances are in pixels, times in
/// seconds and angles in degrees. `R` is your [`Creature`] type, as in `Me<Snail>`.
pub struct Me<'a, R: Role> {
    /// What this one creature knows.
    pub memory: &'a mut R::Memory,
    /// The constants that apply to it.
    pub constants: &'a R::Constants,
    pub(super) behaviour: &'a mut Held,
    pub(crate) turn: &'a Turn<'a>,
    pub(super) body: &'a mut Body,
    pub(super) outbox: &'a mut Outbox,
}

/// Whose memory and constants a [`Me`] carries: a creature's, or a behaviour's. It can't be named outside the crate.
pub trait Role: 'static {
    type Memory;
    type Constants;
}

impl<C: Creature> Role for C {
    type Memory = C;
    type Constants = <C as Creature>::Constants;
}

/// # Knowing itself
impl<'a, R: Role> Me<'a, R> {
    /// Its id.
    pub fn id(&self) -> Id {
        self.turn.id
    }

    /// Where it is.
    pub fn location(&self) -> Vec2 {
        self.body.location
    }

    /// Where it is going.
    pub fn destination(&self) -> Vec2 {
        self.body.destination
    }

    /// The way it faces, as a unit vector.
    pub fn facing(&self) -> Vec2 {
        self.body.facing
    }

    /// The way that is so many degrees to its right, or to its left if negative, as a unit vector.
    pub fn bearing(&self, degrees: f32) -> Vec2 {
        direction(degrees).rotate(self.body.facing)
    }

    /// Its side.
    pub fn side(&self) -> Side {
        self.body.side
    }

    /// Its health.
    pub fn health(&self) -> u32 {
        self.body.health
    }

    /// The species of what it carries.
    pub fn load(&self) -> Option<&'static str> {
        self.body.load.map(|load| self.turn.context.names[load.index()])
    }

    /// Its home, which also tells its field.
    pub fn nest(&self) -> &'a Nest {
        &self.turn.context.view.nests[self.body.nest.index()]
    }

    /// The centre of the nearest other nest in its field.
    pub fn rival_nest(&self) -> Option<Vec2> {
        self.nearest_other_nest().map(|nest| nest.centre)
    }

    /// The loads in the store of the nearest other nest in its field. Scores are public, even under fair play.
    pub fn rival_store(&self) -> Option<u32> {
        self.nearest_other_nest().map(|nest| nest.store)
    }

    fn nearest_other_nest(&self) -> Option<&'a Nest> {
        let others = self.turn.context.view.rivals_of(self.body.nest).map(|(_, nest)| nest);
        others.min_by_key(|nest| nest.centre.distance_squared(self.location()).to_bits())
    }

    /// In a contest, its number among its side's ants, counted from 0. A newborn gets the lowest that is free, so an ant
    /// that comes back takes the place of one that has died.
    pub fn own_number(&self) -> Option<u32> {
        self.body.particulars().number.map(u32::from)
    }

    /// The time until the goal's time is up, or infinity if it has no limit.
    pub fn time_left(&self) -> f32 {
        self.turn.context.view.deadline.map_or(f32::INFINITY, |end| end.max(self.now()).seconds_since(self.now()))
    }

    /// The present moment, to keep in memory for [`seconds_since`](Self::seconds_since).
    pub fn now(&self) -> Tick {
        self.turn.now()
    }

    /// The time since a moment, or infinity if there was none.
    pub fn seconds_since(&self, moment: impl Into<Option<Tick>>) -> f32 {
        moment.into().map_or(f32::INFINITY, |moment| self.now().seconds_since(moment))
    }

    /// The time since it was born.
    pub fn age(&self) -> f32 {
        self.seconds_since(self.turn.born)
    }

    /// The time since it entered the state that this code belongs to. From any state, that is the innermost one.
    pub fn time_in_state(&self) -> f32 {
        self.seconds_since(self.turn.entered.get())
    }

    /// The time since it last ate, or since it was born.
    pub fn time_since_meal(&self) -> f32 {
        self.seconds_since(self.body.particulars().last_meal.unwrap_or(self.turn.born))
    }

    /// The time since it was last hurt, or infinity if it never was.
    pub fn time_since_hurt(&self) -> f32 {
        self.seconds_since(self.body.particulars().wound.map(|wound| wound.when))
    }

    /// Where its latest hurt came from.
    pub fn hurt_from(&self) -> Option<Vec2> {
        self.body.particulars().wound.map(|wound| wound.from)
    }

    /// What the person playing is asking for.
    pub fn controls(&self) -> Controls {
        self.turn.context.view.controls
    }

    /// A random number from 0 up to 1. Like every draw, it depends only on the seed, the id and the tick.
    pub fn random(&self) -> f32 {
        self.turn.dice.roll()
    }

    /// A random number within a span.
    pub fn draw(&self, span: Span) -> f32 {
        span.at(self.random())
    }

    /// A random point of a region.
    pub fn point_in(&self, region: Region) -> Vec2 {
        region.min + region.size() * Vec2::new(self.random(), self.random())
    }
}
