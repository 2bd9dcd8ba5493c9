//! The patches joined up: where a point is among them, what lies next to a triangle, and which are connected.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use glam::{IVec2, Vec2};

use super::patch::{Door, Patch, SIDE, SLACK, side_under};
use crate::meter::{self, price};
use crate::space::{Region, Wall, Walls};

/// A route to a point that is further than this, and than the world is wide, goes this far and is then found again.
const FURTHEST: f32 = 20_000.0;

/// The patches that have been made so far, by a body's radius in pixels, by place, and by whether the world's edge cuts
/// them short. Those that are all open, or all outside, are left out.
#[derive(Default)]
pub(crate) struct Patches(RwLock<HashMap<(u8, IVec2, bool), Arc<Patch>>>);

/// The ground whose walls shape a patch.
fn surroundings(place: IVec2, radius: u8) -> Region {
    Region { min: place.as_vec2() * SIDE, max: (place + 1).as_vec2() * SIDE }.grown(f32::from(radius) + SLACK)
}

impl Patches {
    /// The patch at a place, which is made if it is new. With `is_fenced`, there is no ground outside the world.
    fn get(&self, walls: &Walls, radius: u8, place: IVec2, is_fenced: bool) -> Arc<Patch> {
        const WHOLE: Vec2 = Vec2::splat(SIDE);
        static OPEN: LazyLock<Arc<Patch>> = LazyLock::new(|| Arc::new(Patch::new(IVec2::ZERO, WHOLE, [], 0.0)));
        static OUTSIDE: LazyLock<Arc<Patch>> = LazyLock::new(|| Arc::new(Patch::new(IVec2::ZERO, Vec2::ZERO, [], 0.0)));

        let size = if is_fenced { (walls.bounds().max - place.as_vec2() * SIDE).min(WHOLE) } else { WHOLE };
        if is_fenced && (place.min_element() < 0 || size.min_element() <= 0.0) {
            return OUTSIDE.clone();
        }
        let key = (radius, place, size != WHOLE);
        if let Some(known) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return known.clone();
        }
        let near = walls.near(surroundings(place, radius));
        if near.is_empty() && size == WHOLE {
            return OPEN.clone();
        }
        meter::charge_all(price::WALL_IN_A_PATCH, near.len());
        if !meter::all_afford(price::PAIR_OF_WALLS_IN_A_PATCH, near.len().saturating_pow(2)) {
            return OUTSIDE.clone();
        }
        let patch = Arc::new(Patch::new(place, size, near, radius.into()));
        self.0.write().unwrap_or_else(PoisonError::into_inner).insert(key, patch.clone());
        patch
    }

    /// Forgets the patches that a wall shapes, when that wall is added or removed.
    pub fn forget_near(&mut self, wall: &Wall) {
        let known = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        let bounds = wall.bounds();
        known.retain(|&(radius, place, _), _| !surroundings(place, radius).overlaps(bounds));
    }
}

impl Clone for Patches {
    fn clone(&self) -> Self {
        Self(RwLock::new(self.0.read().unwrap_or_else(PoisonError::into_inner).clone()))
    }
}

/// The patches that one search has met. Its points are measured from near the start, where an `f32` is fine enough.
pub(super) struct Mesh<'a> {
    pub walls: &'a Walls,
    pub radius: f32,
    home: IVec2,
    /// A route between two points of the world stays inside it.
    is_fenced: bool,
    met: Vec<Met>,
    numbers: HashMap<IVec2, usize>,
}

struct Met {
    place: IVec2,
    patch: Arc<Patch>,
    /// By triangle: whether the search has been through it.
    is_closed: Vec<bool>,
}

/// One triangle of the mesh.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cell {
    patch: usize,
    triangle: u32,
}

/// A point in a triangle.
#[derive(Clone, Copy)]
pub(super) struct MeshPoint {
    pub cell: Cell,
    pub point: Vec2,
}

/// An edge that leads on, with its ends as they lie for whoever goes through. Left is the side of rising angles.
#[derive(Clone, Copy)]
pub(super) struct Portal {
    pub to: Cell,
    pub left: Vec2,
    pub right: Vec2,
}

impl<'a> Mesh<'a> {
    pub fn new(walls: &'a Walls, radius: f32, start: Vec2, end: Vec2) -> Self {
        let is_fenced = walls.bounds().contains(start) && walls.bounds().contains(end);
        Self {
            walls,
            radius,
            home: (start / SIDE).floor().as_ivec2(),
            is_fenced,
            met: Vec::new(),
            numbers: HashMap::new(),
        }
    }

    pub fn in_world(&self, point: Vec2) -> Vec2 {
        point + self.home.as_vec2() * SIDE
    }

    fn meet(&mut self, place: IVec2) -> usize {
        meter::charge(price::STEP_OF_A_ROUTE, 1);
        *self.numbers.entry(place).or_insert_with(|| {
            let patch = self.walls.patches.get(self.walls, self.radius as u8, place, self.is_fenced);
            self.met.push(Met { place, is_closed: vec![false; patch.triangles.len()], patch });
            self.met.len() - 1
        })
    }

    fn corner_of(&self, patch: usize) -> Vec2 {
        (self.met[patch].place - self.home).as_vec2() * SIDE
    }

    /// Where a walk between two points of the world starts and ends, if there is one.
    pub fn ends(&mut self, from: Vec2, to: Vec2) -> Option<[MeshPoint; 2]> {
        if !meter::affords(price::START_OF_A_ROUTE, 1) {
            return None;
        }
        let walls = self.walls;
        let radius = self.radius;
        let to = from.move_towards(to, FURTHEST.max(walls.bounds().size().length()));
        let is_in_a_wall = walls.touches(to, 0.0);
        let start =
            self.spot_near(from, |point| point.distance(from) < 0.1 || walls.first_hit(from, point, radius).is_none())?;
        let goal = self.spot_near(to, |point| is_in_a_wall || walls.is_clear(to, point))?;
        self.are_joined([start, goal]).then_some([start, goal])
    }

    /// The nearest spot that `suits`, looking ever further afield.
    fn spot_near(&mut self, point: Vec2, suits: impl Fn(Vec2) -> bool) -> Option<MeshPoint> {
        [0.0, 2.0, 16.0, 64.0, 512.0].into_iter().find_map(|range| {
            let mut spots = Vec::new();
            let [min, max] = [point - range, point + range].map(|corner| (corner / SIDE).floor().as_ivec2());
            for place in (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| IVec2::new(x, y))) {
                let number = self.meet(place);
                let local = point - place.as_vec2() * SIDE;
                let patch = &self.met[number].patch;
                let corner = self.corner_of(number);
                patch.grid.visit(Region::around(local, range), |&triangle| {
                    let nearest = patch.triangles[triangle as usize].nearest_to(local);
                    let spot = MeshPoint { cell: Cell { patch: number, triangle }, point: nearest + corner };
                    spots.extend(Some((nearest.distance(local), spot)).filter(|&(distance, _)| distance <= range));
                });
            }
            meter::charge(price::STEP_OF_A_ROUTE, spots.len());
            spots.sort_by(|one, other| one.0.total_cmp(&other.0));
            spots.into_iter().map(|(_, spot)| spot).find(|spot| suits(self.in_world(spot.point)))
        })
    }

    /// Floods whole rooms from each end in turn, nearest to the other end first. It stops when the floods meet or one
    /// runs out, so a small pen in a large world costs little.
    fn are_joined(&mut self, ends: [MeshPoint; 2]) -> bool {
        let mut flooded_from = HashMap::new();
        let room_of =
            |mesh: &Self, cell: Cell| (cell.patch, mesh.met[cell.patch].patch.triangles[cell.triangle as usize].room);
        let mut floods = ends.map(|end| BinaryHeap::from([(Reverse(0), room_of(self, end.cell))]));
        let mut end = 0;
        let mut portals = Vec::new();
        loop {
            let Some((_, (patch, room))) = floods[end].pop() else { return false };
            match flooded_from.insert((patch, room), end) {
                Some(other) if other != end => return true,
                Some(_) => continue,
                None => {}
            }
            for door in self.met[patch].patch.clone().doors.iter().filter(|door| door.room == room) {
                self.through_side(patch, door.side, door.ends, &mut portals);
            }
            let nearness = |portal: &Portal| Reverse(portal.left.distance(ends[1 - end].point) as u32);
            floods[end].extend(portals.drain(..).map(|portal| (nearness(&portal), room_of(self, portal.to))));
            end = 1 - end;
        }
    }

    pub fn is_closed(&self, cell: Cell) -> bool {
        self.met[cell.patch].is_closed[cell.triangle as usize]
    }

    /// Marks a triangle as searched, and adds its ways on to `portals`.
    pub fn close(&mut self, Cell { patch, triangle }: Cell, portals: &mut Vec<Portal>) {
        meter::charge(price::STEP_OF_A_ROUTE, 1);
        self.met[patch].is_closed[triangle as usize] = true;
        let corner = self.corner_of(patch);
        for number in 0..3 {
            let own = &self.met[patch].patch.triangles[triangle as usize];
            let ends @ [right, left] = own.edge(number);
            if let Some(triangle) = own.neighbours[number] {
                portals.push(Portal { to: Cell { patch, triangle }, left: left + corner, right: right + corner });
            } else if let Some(side) = side_under(ends) {
                self.through_side(patch, side, ends, portals);
            }
        }
    }

    /// Adds the parts of an edge on a patch's side that are open on the next patch too.
    fn through_side(&mut self, patch: usize, side: IVec2, [right, left]: [Vec2; 2], portals: &mut Vec<Portal>) {
        let beyond = self.meet(self.met[patch].place + side);
        let corner = self.corner_of(patch);
        let low = right.min(left);
        let high = right.max(left);
        for &Door { triangle, ends, .. } in self.met[beyond].patch.doors.iter().filter(|door| door.side == -side) {
            let [left, right] = ends.map(|end| (end + side.as_vec2() * SIDE).clamp(low, high) + corner);
            portals.extend((left != right).then_some(Portal { to: Cell { patch: beyond, triangle }, left, right }));
        }
    }
}
