//! Finding a way round walls: if a body fits through, with a pixel to spare, it gets there.
//!
//! The ground where a body may stand is cut into triangles, one square `patch` at a time and only when a route needs
//! it. `mesh` joins the patches, and `search` finds a chain of triangles and pulls a string tight through it. A route
//! depends only on the walls and its two ends, never on what has been worked out before.

mod mesh;
mod patch;
mod search;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use self::mesh::Mesh;
pub(super) use self::mesh::Patches;
use self::patch::SLACK;
use super::{Body, Walls};
use crate::time::TICKS_PER_SECOND;

/// What a body knows of the way to its destination.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Way {
    #[default]
    Unknown,
    /// Walk straight to this point, then on to the route's next corner.
    Via(Vec2),
    /// It can get no nearer. Look again after this many ticks.
    Wait(u8),
}

/// A destination that has moved by less than this bends the end of the old route. A new search on every tick could
/// choose first one side of a wall and then the other.
const NUDGE: f32 = 32.0;

/// The point to walk straight at in this tick.
pub(super) fn next_point(body: &mut Body, radius: f32, walls: &Walls) -> Vec2 {
    let here = body.location;
    let destination = body.destination;
    let is_a_stride = here.distance(destination) * TICKS_PER_SECOND <= body.speed;
    let particulars = body.particulars_mut();
    let route = &mut particulars.route;
    match particulars.way {
        Way::Via(point) if point != here => return point,
        Way::Via(_) if route.len() > 1 => {
            route.pop();
        }
        Way::Wait(ticks @ 1..) => {
            particulars.way = Way::Wait(ticks - 1);
            return here;
        }
        _ if walls.is_straight(here, destination, radius) => {
            route.clear();
            particulars.way = if is_a_stride { Way::Unknown } else { Way::Via(destination) };
            return destination;
        }
        Way::Unknown if bend(route, here, destination, radius, walls) => {}
        _ => *route = walls.route(here, destination, radius),
    }
    particulars.way = route.last().map_or(Way::Wait(30), |&corner| Way::Via(corner));
    route.last().copied().unwrap_or(here)
}

/// Moves the end of an old route to a nearby destination. Returns false if a new search is needed.
fn bend(route: &mut Vec<Vec2>, here: Vec2, destination: Vec2, radius: f32, walls: &Walls) -> bool {
    let fits = |from: Vec2, to: Vec2| walls.first_hit(from, to, radius).is_none();
    let [end, .., next] = route[..] else { return false };
    if end.distance(destination) > NUDGE || !walls.is_straight(end, destination, radius) || !fits(here, next) {
        return false;
    }
    let needless = route[1..].iter().take_while(|&&corner| fits(corner, destination)).count();
    route.splice(..needless, [destination]);
    route.pop_if(|next| *next == here);
    true
}

impl Walls {
    /// Whether a body can walk the straight line. It asks for as much room as the mesh does, or a body could walk into
    /// a place from which no route leads out.
    fn is_straight(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        self.first_hit(from, to, radius + SLACK).is_none()
    }

    /// Whether a body can get near enough to a point to touch it.
    #[inline]
    pub fn connects(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        self.is_empty() || self.is_straight(from, to, radius) || self.connects_by_mesh(from, to, radius)
    }

    #[inline(never)]
    fn connects_by_mesh(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let mut mesh = Mesh::new(self, radius, from, to);
        mesh.ends(from, to).is_some_and(|[_, goal]| mesh.in_world(goal.point).distance(to) <= radius + SLACK)
    }

    /// Where a walk to `to` would end.
    pub fn end_of_walk(&self, from: Vec2, to: Vec2, radius: f32) -> Vec2 {
        if self.is_straight(from, to, radius) {
            to
        } else {
            self.route(from, to, radius).first().copied().unwrap_or(from)
        }
    }

    /// The corners of the way, last first. A point in a wall is reached as nearly as it can be. With no way, the body
    /// goes up to the first wall.
    fn route(&self, from: Vec2, to: Vec2, radius: f32) -> Vec<Vec2> {
        let mut mesh = Mesh::new(self, radius, from, to);
        let mut corners = mesh
            .ends(from, to)
            .and_then(|[start, goal]| search::corners(&mut mesh, start, goal))
            .unwrap_or_else(|| Vec::from_iter(self.first_hit(from, to, radius + SLACK).map(|hit| hit.stop)));
        if corners.last().is_some_and(|&end| end.distance(to) <= SLACK && self.first_hit(end, to, radius).is_none()) {
            corners.push(to);
        } else if corners.iter().all(|corner| corner.distance(from) < 0.5) {
            corners.clear();
        }
        corners.dedup();
        corners.reverse();
        corners.pop_if(|first| *first == from);
        corners
    }
}
