//! Walls: thick lines with round ends that block walking, sight, shots and scent.

use std::sync::OnceLock;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::index::{Cells, Grid};
use super::routes::Patches;
use super::{Region, direction};
use crate::meter::{self, price};

/// A thick line with round ends, which blocks walking, sight, shots and scent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Wall {
    /// What a scenario calls it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// One end of its middle line.
    pub from: Vec2,
    /// The other end.
    pub to: Vec2,
    /// Its whole width, in pixels.
    #[serde(default = "Wall::usual_thickness")]
    pub thickness: f32,
}

/// The space left between a stopped body and the wall, so that rounding never puts it inside.
const GAP: f32 = 0.1;

impl Wall {
    pub(crate) fn usual_thickness() -> f32 {
        10.0
    }

    pub(crate) fn bounds(&self) -> Region {
        Region::between(self.from, self.to).grown(self.thickness / 2.0)
    }

    /// The offset from the nearest point of the wall's middle line to `point`.
    #[inline]
    fn offset_to(&self, point: Vec2) -> Vec2 {
        let along = self.to - self.from;
        let offset = point - self.from;
        offset - along * (offset.dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0)
    }

    pub(crate) fn shifted(&self, by: Vec2) -> Self {
        Self { from: self.from + by, to: self.to + by, ..self.clone() }
    }

    /// What is left of it once a circle is cut out, with ends on whole pixels. A stub is not kept.
    pub(crate) fn cut_by(&self, centre: Vec2, radius: f32) -> Vec<Self> {
        let way = (self.to - self.from).normalize_or_zero();
        let length = self.from.distance(self.to);
        let reach = radius + self.thickness / 2.0 + 1.0;
        let along = way.dot(centre - self.from);
        let across = way.perp_dot(centre - self.from);
        let half = (reach * reach - across * across).max(0.0).sqrt();
        let at = |distance: f32| (self.from + way * distance).round();
        let first = (along - half > self.thickness).then(|| Self { to: at(along - half), ..self.clone() });
        let name = self.name.clone().filter(|_| first.is_none());
        let last =
            (length - along - half > self.thickness).then(|| Self { from: at(along + half), name, ..self.clone() });
        first.into_iter().chain(last).collect()
    }

    pub(crate) fn touches(&self, point: Vec2, radius: f32) -> bool {
        self.offset_to(point).length_squared() < (self.thickness / 2.0 + radius).powi(2)
    }

    /// The share of `step` that a body can move before it touches the wall. A body already touching may move away.
    fn first_touch(&self, start: Vec2, step: Vec2, radius: f32) -> Option<f32> {
        let reach = self.thickness / 2.0 + radius;
        let offset = self.offset_to(start);
        if offset.length_squared() < reach * reach {
            return (offset.dot(step) < 0.0).then_some(0.0);
        }
        let (axis, length) = (self.to - self.from).normalize_and_length();
        let side = axis.perp_dot(start - self.from);
        let closing = axis.perp_dot(step);
        if side * closing < 0.0 {
            let share = ((side.abs() - reach) / closing.abs()).max(0.0);
            if (0.0..=length).contains(&axis.dot(start - self.from + step * share)) {
                return (share <= 1.0).then_some(share);
            }
        }
        [self.from, self.to].into_iter().filter_map(|end| first_touch(start, step, end, reach)).reduce(f32::min)
    }
}

/// The share of `step` at which a point that leaves `start` first touches a circle.
pub(crate) fn first_touch(start: Vec2, step: Vec2, centre: Vec2, radius: f32) -> Option<f32> {
    let (heading, length) = step.normalize_and_length();
    let ahead = heading.dot(centre - start);
    let aside = heading.perp_dot(centre - start);
    if length == 0.0 || ahead <= 0.0 || aside.abs() > radius {
        return None;
    }
    let share = (ahead - (radius * radius - aside * aside).sqrt()).max(0.0) / length;
    (share <= 1.0).then_some(share)
}

/// Where a path first meets a wall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub wall: usize,
    /// The furthest point of the path that is still free.
    pub stop: Vec2,
}

#[derive(Clone)]
pub(crate) struct Walls {
    walls: Vec<Wall>,
    /// Built when first asked for, so that many edits in one tick cost no more than one.
    grid: OnceLock<Grid<u32>>,
    pub(super) patches: Patches,
    bounds: Region,
}

/// Cuts a line into pieces about one cell long, and gives each one's end, as a share, and its box.
fn pieces(from: Vec2, to: Vec2, cells: Cells) -> impl Iterator<Item = (f32, Region)> {
    let count = ((from.distance(to) / cells.side()) as u32).min(4096) + 1;
    let share = move |piece: u32| piece as f32 / count as f32;
    (0..count).map(move |i| (share(i + 1), Region::between(from.lerp(to, share(i)), from.lerp(to, share(i + 1)))))
}

impl Walls {
    pub fn new(walls: Vec<Wall>, bounds: Region) -> Self {
        Self { walls, grid: OnceLock::new(), patches: Patches::default(), bounds }
    }

    pub fn add(&mut self, wall: Wall) {
        self.patches.forget_near(&wall);
        self.walls.push(wall);
        self.grid.take();
    }

    pub fn remove(&mut self, goes: impl Fn(&Wall) -> bool) {
        for wall in self.walls.extract_if(.., |wall| goes(wall)) {
            self.patches.forget_near(&wall);
        }
        self.grid.take();
    }

    #[inline]
    fn grid(&self) -> &Grid<u32> {
        self.grid.get_or_init(|| Self::build_grid(&self.walls, self.bounds))
    }

    fn build_grid(walls: &[Wall], bounds: Region) -> Grid<u32> {
        // Long walls get large cells, which keeps the grid to a few entries a wall.
        let extent: f32 = walls.iter().map(|wall| wall.from.distance(wall.to) + 4.0 * wall.thickness).sum();
        let smallest = (extent / (8 * walls.len() + 4096) as f32).max(32.0);
        let cells = Cells::over(bounds.size(), 64 * walls.len().min(50_000), smallest);
        let mut entries = Vec::new();
        for (number, wall) in walls.iter().enumerate() {
            let boxes = pieces(wall.from, wall.to, cells).map(|(_, piece)| piece.grown(wall.thickness / 2.0 + GAP));
            let mut own: Vec<_> =
                boxes.flat_map(|piece| cells.numbers(piece)).map(|cell| (cell, number as u32)).collect();
            own.sort_unstable();
            own.dedup();
            entries.append(&mut own);
        }
        meter::charge_all(price::ENTRY_OF_A_GRID, entries.len() + 8 * walls.len());
        Grid::new(cells, &entries)
    }

    /// The walls that may reach into a region, in their own order. Which they are does not depend on the grid.
    pub(super) fn near(&self, region: Region) -> Vec<&Wall> {
        let mut numbers = Vec::new();
        let half_diagonal = region.size().length() / 2.0;
        self.grid().visit(Region::around(region.centre(), half_diagonal), |&number| numbers.push(number));
        numbers.sort_unstable();
        numbers.dedup();
        let walls = numbers.into_iter().map(|number| &self.walls[number as usize]);
        walls.filter(|wall| wall.bounds().overlaps(region) && wall.touches(region.centre(), half_diagonal)).collect()
    }

    pub fn all(&self) -> &[Wall] {
        &self.walls
    }

    pub fn bounds(&self) -> Region {
        self.bounds
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.walls.is_empty()
    }

    /// Whether nothing blocks the line of sight between two points.
    #[inline]
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        self.first_hit(from, to, 0.0).is_none()
    }

    /// The first wall that a body of this radius meets on a straight path. The whole path is tested, so no speed
    /// can tunnel.
    #[inline]
    pub fn first_hit(&self, from: Vec2, to: Vec2, radius: f32) -> Option<Hit> {
        if self.is_empty() { None } else { self.sweep(from, to, radius) }
    }

    #[inline(never)]
    fn sweep(&self, from: Vec2, to: Vec2, radius: f32) -> Option<Hit> {
        if !meter::affords(price::PIECE_OF_A_RAY, 1) {
            return None;
        }
        let mut work = 0;
        let mut first: Option<(f32, u32)> = None;
        for (end, piece) in pieces(from, to, self.grid().cells()) {
            work += price::PIECE_OF_A_RAY;
            let piece = piece.grown(radius + GAP);
            self.grid().visit(piece, |&number| {
                work += price::WALL_TESTED;
                let wall = &self.walls[number as usize];
                if wall.bounds().overlaps(piece)
                    && let Some(share) = wall.first_touch(from, to - from, radius)
                    && first.is_none_or(|first| (share, number) < first)
                {
                    first = Some((share, number));
                }
            });
            if first.is_some_and(|(share, _)| share <= end) {
                break;
            }
        }
        meter::charge(work, 1);
        let (share, wall) = first?;
        let free = (share - GAP / from.distance(to)).max(0.0);
        Some(Hit { wall: wall as usize, stop: from + (to - from) * free })
    }

    /// Where a body ends up that tries a straight path, and slides along a wall that it meets.
    #[inline]
    pub fn slide(&self, from: Vec2, to: Vec2, radius: f32) -> Vec2 {
        self.first_hit(from, to, radius).map_or(to, |hit| self.slide_from(hit, from, to, radius))
    }

    #[inline(never)]
    fn slide_from(&self, hit: Hit, from: Vec2, to: Vec2, radius: f32) -> Vec2 {
        let out = self.walls[hit.wall].offset_to(hit.stop).normalize_or_zero();
        let along = (to - hit.stop).reject_from_normalized(out);
        if along.length() < GAP {
            return hit.stop;
        }
        // A body moves in one straight line a tick, so the slide is tested from where it stands.
        let end = hit.stop + along + out * GAP / 2.0;
        if self.first_hit(from, end, radius).is_none() { end } else { hit.stop }
    }

    pub fn touches(&self, point: Vec2, radius: f32) -> bool {
        let mut touches = false;
        let mut tested = 1;
        self.grid().visit(Region::around(point, radius), |&wall| {
            touches |= self.walls[wall as usize].touches(point, radius);
            tested += 1;
        });
        meter::affords(price::WALL_TESTED, tested) && touches
    }

    /// The point itself, or a near one that `suits`, where a body of this radius touches no wall.
    pub(super) fn free_point(&self, point: Vec2, radius: f32, suits: impl Fn(Vec2) -> bool) -> Vec2 {
        if !self.touches(point, radius) {
            return point;
        }
        let rings = (1..40).map(|ring| (ring * ring) as f32 / 4.0 + ring as f32);
        let mut spiral = rings.flat_map(|out| (0..16).map(move |spoke| point + direction(spoke as f32 * 22.5) * out));
        spiral.find(|&candidate| suits(candidate) && !self.touches(candidate, radius + GAP)).unwrap_or(point)
    }
}
