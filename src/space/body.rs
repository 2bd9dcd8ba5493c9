//! What any entity may have, and how it moves.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::routes::{self, Way};
use super::{Colour, Id, NestIndex, SpeciesIndex, Walls, packed};
use crate::time::{TICKS_PER_SECOND, Tick};

/// Whose friend an entity is. Shots and bites are for other sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Side {
    /// Things, such as leaves.
    #[default]
    Neutral,
    /// The side of the entity's own nest. Each nest in a field is a side by itself.
    Nest,
    /// What nests are guarded against.
    Intruder,
    /// Creatures that mind their own business.
    Wild,
}

/// Which animation a creature shows. It has no effect on the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Pose {
    /// Legs move when the body does.
    #[default]
    Walk,
    /// Waiting.
    Idle,
    /// Wings beat all the time.
    Fly,
    /// Rising through the air.
    Jump,
    /// Coming down.
    Fall,
    /// Lying dead.
    Dead,
}

/// Where an entity is, and how it is moving.
// The order of the fields is fixed for speed: `is_at_rest` reads only the first three.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Body {
    pub location: Vec2,
    /// Where it was a tick ago.
    pub came_from: Vec2,
    pub destination: Vec2,
    /// A unit vector.
    pub facing: Vec2,
    pub speed: f32,
    /// 0 for the dead, and for species that have no health.
    pub health: u32,
    pub nest: NestIndex,
    pub load: Option<SpeciesIndex>,
    pub side: Side,
    pub pose: Pose,
    /// Kept apart because most bodies never need it, and a small body is quicker to walk through.
    pub particulars: Option<Box<Particulars>>,
}

/// The parts of a body that most entities never need.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Particulars {
    pub way: Way,
    /// The corners that it has yet to reach, last first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub route: Vec<Vec2>,
    pub wound: Option<Wound>,
    pub last_meal: Option<Tick>,
    /// Pixels above the ground.
    pub height: f32,
    pub invulnerable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spawner: Option<Id>,
    /// A colour of its own, which it is drawn in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour: Option<Colour>,
    /// When it last struck. This is kept only under fair play, which limits the blows in a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_blow: Option<Tick>,
    /// Its number among its side's ants. Only a contest gives one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<u16>,
}

/// How a creature has asked to move in this one tick.
#[derive(Clone, Copy, Default)]
pub(crate) struct Intent {
    /// It has chosen its facing, so walking does not turn it.
    pub keeps_facing: bool,
    /// Its destination is one step that is known to be clear, so its speed does not matter.
    pub steps: bool,
    /// It has used the one act that fair play allows it in a tick.
    pub has_acted: bool,
}

/// The latest harm that a body took.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wound {
    pub from: Vec2,
    pub when: Tick,
}

impl Body {
    pub fn at(location: Vec2, nest: NestIndex, side: Side) -> Self {
        Self {
            location,
            came_from: location,
            destination: location,
            facing: Vec2::X,
            speed: 0.0,
            health: 0,
            nest,
            load: None,
            side,
            pose: Pose::Walk,
            particulars: None,
        }
    }

    #[inline]
    pub fn particulars(&self) -> &Particulars {
        static NONE: Particulars = Particulars {
            way: Way::Unknown,
            route: Vec::new(),
            wound: None,
            last_meal: None,
            height: 0.0,
            invulnerable: false,
            spawner: None,
            colour: None,
            last_blow: None,
            number: None,
        };
        self.particulars.as_deref().unwrap_or(&NONE)
    }

    pub fn particulars_mut(&mut self) -> &mut Particulars {
        self.particulars.get_or_insert_default()
    }

    /// A body that never had health is not dead.
    #[inline]
    pub fn is_dead(&self) -> bool {
        self.health == 0 && self.particulars().wound.is_some()
    }

    #[inline]
    pub fn is_at_rest(&self) -> bool {
        packed(self.location) == packed(self.destination) && packed(self.location) == packed(self.came_from)
    }

    #[inline]
    pub fn head_for(&mut self, destination: Vec2) {
        if destination != self.destination {
            self.destination = destination;
            // The route stays, in case its end can be bent to the new destination.
            if let Some(particulars) = &mut self.particulars {
                particulars.way = Way::Unknown;
            }
        }
    }

    /// Puts the body somewhere else at once. One that was standing still stays still.
    pub fn put_at(&mut self, location: Vec2) {
        if self.destination == self.location {
            self.destination = location;
        }
        self.location = location;
        self.came_from = location;
        self.forget_way();
    }

    #[inline]
    pub fn forget_way(&mut self) {
        if let Some(particulars) = &mut self.particulars {
            particulars.way = Way::Unknown;
            particulars.route.clear();
        }
    }

    /// One tick's movement towards the destination: round walls, and without overshoot. Returns whether it has moved or
    /// turned.
    #[inline(always)]
    pub fn advance(&mut self, radius: f32, walls: &Walls, Intent { keeps_facing, steps, .. }: Intent) -> bool {
        self.came_from = self.location;
        if self.location == self.destination {
            return keeps_facing;
        }
        self.location = if steps {
            if !keeps_facing {
                self.facing = (self.destination - self.location).normalize_or(self.facing);
            }
            self.destination
        } else if self.speed == 0.0 {
            return keeps_facing;
        } else if walls.is_empty() {
            self.step_to(self.destination, keeps_facing)
        } else {
            self.steer(radius, walls, keeps_facing)
        };
        true
    }

    #[inline(never)]
    fn steer(&mut self, radius: f32, walls: &Walls, keeps_facing: bool) -> Vec2 {
        let goal = routes::next_point(self, radius, walls);
        let to = self.step_to(goal, keeps_facing);
        let Some(hit) = walls.first_hit(self.location, to, radius) else { return to };
        self.forget_way();
        hit.stop
    }

    /// Where one tick's straight walk ends.
    #[inline(always)]
    fn step_to(&mut self, goal: Vec2, keeps_facing: bool) -> Vec2 {
        let offset = goal - self.location;
        let stride = self.speed * TICKS_PER_SECOND.recip();
        let squared = offset.length_squared();
        let arrives = stride * stride >= squared;
        if (arrives && keeps_facing) || squared < 1e-12 {
            return goal;
        }
        let heading = offset * offset.length_recip();
        if !keeps_facing {
            self.facing = heading;
        }
        if arrives { goal } else { self.location + heading * stride }
    }
}
