//! One square of ground, as the triangles in which a body's centre may be. Points are measured from its corner.

use std::f32::consts::PI;

use glam::{IVec2, Vec2};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use spade::handles::{FixedFaceHandle, InnerTag};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::space::index::{Cells, Grid};
use crate::space::{Region, Wall};

pub(super) const SIDE: f32 = 256.0;
/// The space kept between a body on a route and a wall, so that rounding never makes them touch.
const MARGIN: f32 = 0.15;
/// The most by which the corners of a wall's outline stand out from its round ends.
const BULGE: f32 = 0.3;
/// A point with this much to spare round a body is surely in a triangle.
pub(super) const SLACK: f32 = MARGIN + BULGE + 0.05;
/// Outlines are cut in whole numbers, which is exact. This many make a pixel.
const UNITS: f32 = 64.0;

pub(super) struct Patch {
    pub triangles: Vec<Triangle>,
    /// The edges that lie on the square's sides.
    pub doors: Vec<Door>,
    /// The triangles' numbers, each listed in every cell that its bounding box touches.
    pub grid: Grid<u32>,
}

pub(super) struct Triangle {
    /// In the order of rising angle. Edge `n` runs from corner `n` to the next.
    pub corners: [Vec2; 3],
    /// By edge: the triangle of this patch that lies beyond it.
    pub neighbours: [Option<u32>; 3],
    /// Triangles that are joined within the patch have the same number.
    pub room: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Door {
    pub triangle: u32,
    pub room: u32,
    /// The step to the patch beyond.
    pub side: IVec2,
    pub ends: [Vec2; 2],
}

type Cdt = ConstrainedDelaunayTriangulation<Point2<f64>>;

impl Patch {
    /// The ground reaches `size` from the square's corner, which is less than the whole square at the world's edge.
    pub fn new<'a>(place: IVec2, size: Vec2, walls: impl IntoIterator<Item = &'a Wall>, radius: f32) -> Self {
        let side = (SIDE * UNITS) as i32;
        let [right, bottom] = (size * UNITS).as_ivec2().to_array();
        let corners = [[0, 0], [right, 0], [right, bottom], [0, bottom]];
        let mut overlay = Overlay::new(64);
        overlay.add_contour(&corners.map(|[x, y]| IntPoint::new(x, y)), ShapeType::Subject);
        for wall in walls {
            let points = outline(wall, radius).map(|point| point - place * side);
            overlay.add_path_iter(points.map(|point| IntPoint::new(point.x, point.y)), ShapeType::Clip);
        }
        let triangles = triangulate(&overlay.overlay(OverlayRule::Difference, FillRule::NonZero).concat());

        let cells = Cells::over(Vec2::splat(SIDE), triangles.len() / 4, 16.0);
        let mut entries = Vec::new();
        let mut doors = Vec::new();
        for (triangle, &Triangle { corners: [a, b, c], room, .. }) in (0..).zip(&triangles) {
            let bounds = Region { min: a.min(b).min(c), max: a.max(b).max(c) };
            entries.extend(cells.numbers(bounds).map(|cell| (cell, triangle)));
            let door = |ends| Some(Door { triangle, room, side: side_under(ends)?, ends });
            doors.extend([[a, b], [b, c], [c, a]].into_iter().filter_map(door));
        }
        Self { grid: Grid::new(cells, &entries), triangles, doors }
    }
}

/// The side of the square that an edge lies on, as the step to the patch beyond.
pub(super) fn side_under([one, other]: [Vec2; 2]) -> Option<IVec2> {
    let step = |one: f32, other: f32| if one == other { i32::from(one == SIDE) - i32::from(one == 0.0) } else { 0 };
    Some(IVec2::new(step(one.x, other.x), step(one.y, other.y))).filter(|&side| side != IVec2::ZERO)
}

/// A polygon, in `UNITS`, that holds every point where a body of this radius would touch the wall.
fn outline(wall: &Wall, radius: f32) -> impl Iterator<Item = IVec2> {
    let reach = wall.thickness / 2.0 + radius + MARGIN;
    let corners = (PI / 2.0 / libm::acosf(reach / (reach + BULGE))).ceil().max(2.0);
    let turn = PI / corners;
    let along = (wall.to - wall.from).normalize_or(Vec2::X);
    let out = -along.perp() * reach / libm::cosf(turn / 2.0);
    let round = move |(end, out): (Vec2, Vec2)| {
        let corner =
            move |number: u32| end.as_dvec2() + Vec2::from_angle(turn * (number as f32 + 0.5)).rotate(out).as_dvec2();
        (0..corners as u32).map(move |number| (corner(number) * f64::from(UNITS)).round().as_ivec2())
    };
    [(wall.to, out), (wall.from, -out)].into_iter().flat_map(round)
}

/// Fills contours that have the open ground on their left.
fn triangulate(contours: &[Vec<IntPoint<i32>>]) -> Vec<Triangle> {
    let mut cdt = Cdt::new();
    let mut insert = |point: &IntPoint<i32>| cdt.insert(Point2::new(point.x.into(), point.y.into())).ok();
    let rings: Vec<Vec<_>> = contours.iter().map(|contour| contour.iter().filter_map(&mut insert).collect()).collect();
    let sides = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    let edges: Vec<_> = sides.flat_map(|(&from, &to)| cdt.try_add_constraint(from, to)).collect();

    // Each room is flooded from one of its edges, and its faces are numbered as they are met.
    let mut numbers: Vec<Option<u32>> = vec![None; cdt.num_all_faces()];
    let mut faces: Vec<(FixedFaceHandle<InnerTag>, u32)> = Vec::new();
    for (room, &edge) in (0..).zip(&edges) {
        let mut waiting = Vec::from_iter(cdt.directed_edge(edge).face().as_inner());
        while let Some(face) = waiting.pop() {
            if numbers[face.index()].is_none() {
                numbers[face.index()] = Some(faces.len() as u32);
                faces.push((face.fix(), room));
                let open = face.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
                waiting.extend(open.filter_map(|edge| edge.rev().face().as_inner()));
            }
        }
    }
    let triangle = |(face, room)| {
        let edges = cdt.face(face).adjacent_edges();
        let corners = edges.map(|edge| edge.from().position()).map(|at| Vec2::new(at.x as f32, at.y as f32) / UNITS);
        let neighbours = edges.map(|edge| numbers[edge.rev().face().index()].filter(|_| !edge.is_constraint_edge()));
        Triangle { corners, neighbours, room }
    };
    faces.into_iter().map(triangle).collect()
}

impl Triangle {
    pub fn edge(&self, number: usize) -> [Vec2; 2] {
        [self.corners[number], self.corners[(number + 1) % 3]]
    }

    pub fn nearest_to(&self, point: Vec2) -> Vec2 {
        let edges = [0, 1, 2].map(|number| self.edge(number));
        if edges.iter().all(|&[from, to]| (to - from).perp_dot(point - from) >= 0.0) {
            return point;
        }
        let on_edge = |[from, to]: [Vec2; 2]| {
            from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0))
        };
        let nearer = |one: Vec2, other: Vec2| {
            if other.distance_squared(point) < one.distance_squared(point) { other } else { one }
        };
        edges.map(on_edge).into_iter().fold(self.corners[0], nearer)
    }
}
