//! A* over the mesh's triangles, and the string that is then pulled tight through them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;

use super::mesh::{Mesh, MeshPoint, Portal};
use super::patch::SIDE;

/// The weight of A*'s heuristic: the distance still to go counts this many times as much as the distance walked. That
/// keeps a search among many walls narrow, and makes a route a few hundredths longer than the shortest.
const HASTE: f32 = 1.15;
/// Added to a route that turns outside the world, so that walkers leave it only when they must.
const OUTSIDE_COST: f32 = 2000.0;

/// What can be seen of the way ahead from the last corner.
#[derive(Clone, Copy)]
struct Funnel {
    apex: Vec2,
    left: Vec2,
    right: Vec2,
}

enum Bend {
    Left,
    Right,
}

impl Funnel {
    fn at(apex: Vec2) -> Self {
        Self { apex, left: apex, right: apex }
    }

    /// Positive if `point` is left of the line to `edge`.
    fn side(&self, edge: Vec2, point: Vec2) -> f32 {
        (edge - self.apex).perp_dot(point - self.apex)
    }

    /// Narrows to a portal, or says which edge the way must turn round to reach it.
    fn narrow(&mut self, Portal { left, right, .. }: Portal) -> Option<Bend> {
        if self.side(self.left, right) > 0.0 {
            return Some(Bend::Left);
        }
        if self.side(self.right, left) < 0.0 {
            return Some(Bend::Right);
        }
        if self.side(self.left, left) <= 0.0 {
            self.left = left;
        }
        if self.side(self.right, right) >= 0.0 {
            self.right = right;
        }
        None
    }
}

/// One way into a triangle.
#[derive(Clone, Copy)]
struct WayIn {
    portal: Portal,
    before: Option<usize>,
    funnel: Funnel,
    /// The distance to the funnel's apex.
    walked: f32,
    has_been_outside: bool,
}

impl WayIn {
    /// The step that follows this one. It takes at most one turn, which is near enough for choosing between ways.
    fn then(mut self, portal: Portal, is_outside: impl Fn(Vec2) -> bool) -> Self {
        if let Some(turn) = self.funnel.narrow(portal) {
            let corner = if let Bend::Left = turn { self.funnel.left } else { self.funnel.right };
            self.walked += self.funnel.apex.distance(corner);
            self.has_been_outside |= is_outside(corner);
            self.funnel = Funnel { apex: corner, left: portal.left, right: portal.right };
        }
        Self { portal, ..self }
    }

    /// About how long the whole way would be, through this portal.
    fn estimate(&self, goal: Vec2, is_outside: impl Fn(Vec2) -> bool) -> f32 {
        let Portal { left, right, .. } = self.portal;
        let funnel = self.funnel;
        // A goal on this side of the portal is as far as its mirror image on the other.
        let ahead = (right - left).perp().normalize_or_zero();
        let goal = goal - 2.0 * ahead * ahead.dot(goal - left).min(0.0);
        let length_round = |corner: Vec2| corner.distance(goal) + corner.distance(funnel.apex);
        let edge = match (funnel.side(funnel.left, goal), funnel.side(funnel.right, goal)) {
            // The goal lies within the funnel, so the way to it is straight.
            (..=0.0, 0.0..) => funnel.apex,
            _ if length_round(funnel.left) < length_round(funnel.right) => funnel.left,
            _ => funnel.right,
        };
        let toll = if self.has_been_outside || is_outside(edge) { OUTSIDE_COST } else { 0.0 };
        let length = funnel.apex.distance(edge) + edge.distance(goal);
        let left_to_go = left.distance(goal).min(right.distance(goal));
        toll + self.walked + length + (HASTE - 1.0) * left_to_go
    }
}

/// The corners of a short way between two spots that are joined, in the world's points, with both ends.
pub(super) fn corners(mesh: &mut Mesh, start: MeshPoint, goal: MeshPoint) -> Option<Vec<Vec2>> {
    let mut corners: Vec<Vec2> = Vec::new();
    let string = pulled_tight(&corridor(mesh, start, goal)?);
    for (place, &corner) in string.iter().enumerate() {
        // Four patches meet at a vertex of the mesh that is no wall's, so the string may catch on nothing.
        let is_needless = corner % SIDE == Vec2::ZERO
            && corners.last().zip(string.get(place + 1)).is_some_and(|(&before, &after)| {
                mesh.walls.first_hit(before, mesh.in_world(after), mesh.radius + 0.1).is_none()
            });
        corners.extend((!is_needless).then_some(mesh.in_world(corner)));
    }
    Some(corners)
}

/// The portals to go through. The first and the last are the two spots themselves.
fn corridor(mesh: &mut Mesh, start: MeshPoint, goal: MeshPoint) -> Option<Vec<Portal>> {
    let point = |spot: MeshPoint| Portal { to: spot.cell, left: spot.point, right: spot.point };
    let bounds = mesh.walls.bounds().shifted(-mesh.in_world(Vec2::ZERO));
    let is_outside = |corner: Vec2| !bounds.contains(corner) && corner != start.point;
    let first = WayIn {
        portal: point(start),
        before: None,
        funnel: Funnel::at(start.point),
        walked: 0.0,
        has_been_outside: false,
    };
    let mut steps = vec![first];
    let mut open = BinaryHeap::from([(Reverse(0), 0)]);
    let mut portals = Vec::new();
    loop {
        let (_, best) = open.pop()?;
        let step = steps[best];
        if step.portal.to == goal.cell {
            let taken = std::iter::successors(Some(step), |step| Some(steps[step.before?]));
            let mut corridor: Vec<Portal> = [point(goal)].into_iter().chain(taken.map(|step| step.portal)).collect();
            corridor.reverse();
            return Some(corridor);
        }
        if mesh.is_closed(step.portal.to) {
            continue;
        }
        mesh.close(step.portal.to, &mut portals);
        for portal in portals.drain(..).filter(|portal| !mesh.is_closed(portal.to)) {
            let next = WayIn { before: Some(best), ..step.then(portal, is_outside) };
            // The bits of a positive float rise as it does.
            open.push((Reverse(next.estimate(goal.point, is_outside).to_bits()), steps.len()));
            steps.push(next);
        }
    }
}

/// The shortest line through the portals: the funnel algorithm.
fn pulled_tight(portals: &[Portal]) -> Vec<Vec2> {
    let mut string = vec![portals[0].left];
    let mut funnel = Funnel::at(portals[0].left);
    // The portals that the funnel's edges come from, and the next to look at.
    let mut left = 0;
    let mut right = 0;
    let mut next = 1;
    while let Some(&portal) = portals.get(next) {
        if let Some(turn) = funnel.narrow(portal) {
            let (corner, from) = if let Bend::Left = turn { (funnel.left, left) } else { (funnel.right, right) };
            string.push(corner);
            funnel = Funnel::at(corner);
            next = from;
        } else {
            left = if funnel.left == portal.left { next } else { left };
            right = if funnel.right == portal.right { next } else { right };
        }
        next += 1;
    }
    string.extend(portals.last().map(|goal| goal.left));
    string
}
