//! The limits that a goal may set on creatures. There are no penalties: a creature that asks for more gets the limit.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Body, Intent, Nest, Region, Walls};
use crate::time::{TICKS_PER_SECOND, Tick};

/// Speeds are in pixels a second, and distances in pixels. The classic ant just fits within the defaults.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct FairPlay {
    pub speed: f32,
    pub loaded_speed: f32,
    pub reach: f32,
    pub sight: f32,
    /// The most damage that one blow does.
    pub damage: u32,
    /// The most blows in a second.
    pub blows: f32,
    /// How far a message carries. With `None`, it reaches the whole colony.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earshot: Option<f32>,
    /// A creature can't be hurt within this distance of its own nest's centre.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub haven: Option<f32>,
    /// The species that are bound too, besides those on a nest's side.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub binds: Vec<String>,
}

impl Default for FairPlay {
    fn default() -> Self {
        Self {
            speed: 180.0,
            loaded_speed: 60.0,
            reach: 15.0,
            sight: 100.0,
            damage: 1,
            blows: 6.0,
            earshot: None,
            haven: None,
            binds: Vec::new(),
        }
    }
}

impl FairPlay {
    /// The highest speed that a body is allowed now.
    pub fn speed_of(&self, body: &Body) -> f32 {
        match body.load {
            _ if body.is_dead() => 0.0,
            Some(_) => self.loaded_speed.min(self.speed),
            None => self.speed,
        }
    }

    #[inline(never)]
    pub fn sees(&self, eye: Vec2, point: Vec2, walls: &Walls) -> bool {
        eye.distance_squared(point) < self.sight * self.sight && walls.is_clear(eye, point)
    }

    /// Whether a creature of this nest is safe at a point.
    pub fn shelters(&self, nest: &Nest, point: Vec2) -> bool {
        self.haven.is_some_and(|haven| point.distance_squared(nest.centre) < haven * haven)
    }

    pub fn may_strike(&self, body: &Body, now: Tick) -> bool {
        let is_long_ago = |last: Tick| now.ticks_since(last) as f32 * self.blows >= TICKS_PER_SECOND;
        self.blows > 0.0 && body.particulars().last_blow.is_none_or(is_long_ago)
    }

    /// For how long a load must lie once it has been put down. Picking it up moves it by a reach and a stride, so with
    /// less, a relay would be quicker than a carrier.
    pub fn seconds_to_lie(&self) -> f32 {
        (self.reach + self.speed / TICKS_PER_SECOND) / self.loaded_speed
    }

    /// As [`Body::advance`], but no faster than it may, and not off its field.
    #[cold]
    #[inline(never)]
    pub fn advance(&self, body: &mut Body, field: Region, radius: f32, walls: &Walls, intent: Intent) -> bool {
        // The bounds take in the body itself, so that one that was put outside its field can walk back in.
        let ground = Region { min: field.min.min(body.location), max: field.max.max(body.location) };
        let wanted = body.speed;
        body.speed = wanted.min(self.speed_of(body));
        body.head_for(body.destination.clamp(ground.min, ground.max));
        let has_moved = body.advance(radius, walls, intent);
        body.speed = wanted;
        body.location = body.location.clamp(ground.min, ground.max);
        has_moved
    }
}
