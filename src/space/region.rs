//! An upright rectangle.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// An upright rectangle, such as a field. In files it is two opposite corners: `[[x, y], [x, y]]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[Vec2; 2]", into = "[Vec2; 2]")]
pub struct Region {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Region {
    /// The rectangle between two opposite corners.
    #[inline]
    pub fn between(one: Vec2, other: Vec2) -> Self {
        Self { min: one.min(other), max: one.max(other) }
    }

    /// The square that reaches `half` from `centre` on each axis.
    #[inline]
    pub fn around(centre: Vec2, half: f32) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    /// Whether the point is inside or on the edge.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// The middle.
    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    #[inline]
    pub(crate) fn size(self) -> Vec2 {
        self.max - self.min
    }

    #[inline]
    pub(crate) fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub(crate) fn shifted(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }
}

impl From<[Vec2; 2]> for Region {
    fn from([one, other]: [Vec2; 2]) -> Self {
        // `min` and `max` would hide a NaN from validation.
        if one.is_nan() || other.is_nan() { Self { min: one, max: other } } else { Self::between(one, other) }
    }
}

impl From<Region> for [Vec2; 2] {
    fn from(region: Region) -> Self {
        [region.min, region.max]
    }
}
