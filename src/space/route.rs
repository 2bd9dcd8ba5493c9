//! Steering round walls: an A* search over the corners of only those walls that are in the way.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Body, Walls};

/// What a body knows of the way to its destination.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Way {
    #[default]
    Unknown,
    /// Walk straight to this point, then look again.
    Via(Vec2),
    /// It can get no nearer. Look again after this many ticks.
    Wait(u8),
}

impl Way {
    pub const BLOCKED: Self = Self::Wait(0);
    const SHUT: Self = Self::Wait(30);
}

/// The most lines of sight that one search may test, which bounds its time in a maze.
const MOST_RAYS: usize = 20_000;
/// Added to a corner outside the world, so that walkers leave it only when they must.
const OUTSIDE_COST: f32 = 2000.0;

/// The point to walk straight at in this tick.
pub(super) fn next_point(body: &mut Body, radius: f32, walls: &Walls) -> Vec2 {
    let here = body.location;
    let way = match body.particulars().way {
        Way::Via(point) if point != here => return point,
        Way::Wait(ticks @ 1..) => Way::Wait(ticks - 1),
        _ if walls.first_hit(here, body.destination, radius).is_none() => {
            if here.distance(body.destination) * super::TICKS_PER_SECOND <= body.speed {
                return body.destination;
            }
            Way::Via(body.destination)
        }
        _ => search(here, body.destination, radius, walls),
    };
    body.particulars_mut().way = way;
    if let Way::Via(point) = way { point } else { here }
}

#[derive(Clone, Copy)]
struct Node {
    point: Vec2,
    walked: f32,
    /// The first corner on the best path to here.
    first: Option<Vec2>,
    done: bool,
}

fn search(start: Vec2, destination: Vec2, radius: f32, walls: &Walls) -> Way {
    let goal = walls.free_point(destination, radius);
    let towards = |point: Vec2| if point.distance(start) < 0.5 { Way::SHUT } else { Way::Via(point) };
    let mut nodes = vec![Node { point: start, walked: 0.0, first: None, done: false }];
    let estimate = |node: &Node| node.walked + node.point.distance(goal);
    let mut rays = 0;
    while let Some(best) = nodes.iter_mut().filter(|node| !node.done).min_by(|a, b| estimate(a).total_cmp(&estimate(b)))
    {
        best.done = true;
        let from = *best;
        if from.point == goal || rays > MOST_RAYS {
            return from.first.map_or(Way::SHUT, |first| if first == goal { towards(goal) } else { Way::Via(first) });
        }
        let (mut targets, mut met) = (vec![goal], Vec::new());
        while let Some(point) = targets.pop() {
            rays += 1;
            if let Some(hit) = walls.first_hit(from.point, point, radius) {
                if !met.contains(&hit.wall) {
                    met.push(hit.wall);
                    targets.extend(walls.all()[hit.wall].corners(radius));
                }
                continue;
            }
            let toll = if point == goal || walls.bounds().contains(point) { 0.0 } else { OUTSIDE_COST };
            let walked = from.walked + from.point.distance(point) + toll;
            let node = Node { point, walked, first: from.first.or(Some(point)), done: false };
            match nodes.iter_mut().find(|known| known.point == point) {
                Some(known) if walked < known.walked && !known.done => *known = node,
                Some(_) => {}
                None => nodes.push(node),
            }
        }
    }
    // Shut in or out: go up to the wall and wait there.
    walls.first_hit(start, goal, radius).map_or(Way::SHUT, |hit| towards(hit.stop))
}
