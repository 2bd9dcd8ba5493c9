//! The ground, its tiles and the nests on them.

use glam::{UVec2, Vec2};

use super::{Colony, Region};

crate::constants! {
    pub(crate) struct WorldConstants {
        /// The width and height of one field.
        size: Vec2 = [640.0, 480.0], 32.0..=100_000.0, Pixels, at_restart;
        /// Columns and rows of fields, each with its own nests, walls, creatures and arrivals.
        tiles: [u32; 2] = [1.0, 1.0], 1..=10_000, Plain, at_restart;
    }
}

crate::constants! {
    pub(crate) struct NestConstants {
        /// How far a nest reaches from its centre.
        radius: f32 = 100.0, 0.0..=5000.0, Pixels;
        /// The food in a nest's store at the start.
        food: u32 = 0, 0..=1_000_000, Loads, at_restart;
    }
}

/// Fields of one size, in columns and rows, with no borders between them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ground {
    pub field: Vec2,
    pub tiles: UVec2,
}

impl Ground {
    /// The top left corner of the tile that a point is on.
    pub fn corner_under(&self, point: Vec2) -> Vec2 {
        self.tile(self.tile_at(point)).min
    }

    pub fn bounds(self) -> Region {
        Region { min: Vec2::ZERO, max: self.field * self.tiles.as_vec2() }
    }

    pub fn tile_count(self) -> usize {
        self.tiles.x as usize * self.tiles.y as usize
    }

    pub fn tile(self, tile: usize) -> Region {
        let min = UVec2::new(tile as u32 % self.tiles.x, tile as u32 / self.tiles.x).as_vec2() * self.field;
        Region { min, max: min + self.field }
    }

    /// The tile under a point, or the nearest one.
    pub fn tile_at(self, point: Vec2) -> usize {
        let place = (point / self.field).as_uvec2().min(self.tiles - 1);
        (place.y * self.tiles.x + place.x) as usize
    }
}

/// A creature's home. A scenario with no nest gives each field one of radius 0 at its centre.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Nest {
    /// The middle of the mound.
    pub centre: Vec2,
    /// How far the nest reaches from its centre.
    pub radius: f32,
    /// The field that the nest stands in.
    pub field: Region,
    /// The loads in its store: each delivery adds one, and meals and hatching take from it.
    pub store: u32,
    pub(crate) colony: Colony,
}

impl Nest {
    /// Whether the point is strictly inside the nest.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        point.distance_squared(self.centre) < self.radius * self.radius
    }
}
