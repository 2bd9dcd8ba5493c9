//! Shaping a level with the mouse: snapping and moving walls, and placing fixtures.

use glam::Vec2;

use super::session::Session;
use crate::scenario::Fixture;
use crate::space::{Region, Wall};
use crate::world::{Action, ActionKind, World};

/// The side of the grid that points snap to, in pixels.
const GRID: f32 = 10.0;
/// Within this many screen points of a wall's end, the pointer snaps to that end and can grab it.
pub(super) const PULL: f32 = 11.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Placing {
    #[default]
    Nest,
    Gate,
    Goal,
    Route,
}

impl Placing {
    pub const ALL: [Self; 4] = [Self::Nest, Self::Gate, Self::Goal, Self::Route];

    pub fn name_and_hint(self) -> (&'static str, &'static str) {
        match self {
            Self::Nest => ("nest", "Click to add a nest, or drag one to move it. Shift-click takes one away."),
            Self::Gate => ("gate", "Drag a line that counts all that cross it. Shift-click takes one away."),
            Self::Goal => ("goal", "Drag a box for the player to reach. Shift-click takes it away."),
            Self::Route => ("route", "Click a sentry, and then each point of its round. Shift-click empties it."),
        }
    }

    /// The change to the level that a drag from one point to another asks for.
    pub fn fixture(self, session: &Session, from: Vec2, to: Vec2, clears: bool) -> Option<Fixture> {
        let ground = session.world().view().ground;
        let [from, to] = [from, to].map(|point| point - ground.corner_under(from));
        match self {
            Self::Route => Some(Fixture::Waypoint(session.playback.selection?.id, Some(to).filter(|_| !clears))),
            _ if clears => Some(Fixture::Clear(to)),
            Self::Nest => Some(Fixture::Nest { from, to }),
            Self::Gate => (from != to).then_some(Fixture::Gate { from, to }),
            Self::Goal => from.cmpne(to).all().then(|| Fixture::Goal(Region::between(from, to))),
        }
    }
}

/// Snaps a point to the nearest end of a wall within `reach`, or else to the grid. The ends of the `moving` wall do not
/// count.
pub(super) fn snapped(world: &World, point: Vec2, reach: f32, moving: Option<&Wall>) -> Vec2 {
    let ends = world.walls().iter().filter(|&wall| Some(wall) != moving).flat_map(|wall| [wall.from, wall.to]);
    let nearest = ends
        .filter(|end| end.distance(point) < reach)
        .min_by(|one, other| one.distance(point).total_cmp(&other.distance(point)));
    nearest.unwrap_or((point / GRID).round() * GRID)
}

/// A wall that is being dragged.
#[derive(Clone)]
pub(super) struct Grip {
    pub wall: Wall,
    /// Whether the wall's `from` and `to` ends move with the pointer.
    ends: [bool; 2],
    /// The offset from the pointer to the first end that moves.
    pub offset: Vec2,
}

impl Grip {
    pub fn at(world: &World, point: Vec2, reach: f32) -> Option<Self> {
        let wall = world.walls().iter().rfind(|wall| wall.touches(point, reach / 2.0))?.clone();
        let ends = match [wall.from, wall.to].map(|end| end.distance(point) < reach) {
            [false, false] => [true, true],
            ends => ends,
        };
        Some(Self { offset: if ends[0] { wall.from } else { wall.to } - point, wall, ends })
    }

    /// The wall, with the first end that moves put at a point.
    pub fn moved_to(&self, point: Vec2) -> Wall {
        match self.ends {
            [true, true] => self.wall.shifted(point - self.wall.from),
            [true, false] => Wall { from: point, ..self.wall.clone() },
            [false, _] => Wall { to: point, ..self.wall.clone() },
        }
    }

    /// The action that leaves the wall at a point, unless it is there already.
    pub fn put_at(self, point: Vec2) -> Option<Action> {
        let new = self.moved_to(point);
        (new != self.wall).then(|| Action(ActionKind::ReplaceWall { new: vec![new], old: self.wall }))
    }
}
