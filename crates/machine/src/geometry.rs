//! Ranges of numbers and of points.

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

    /// Its width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The same, with a margin all round.
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The same, moved.
    pub fn shifted(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// Whether the two have any point in common.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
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

/// A range of numbers to draw from or move within, written `[low, high]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f32; 2]", into = "[f32; 2]")]
pub struct Span {
    /// The lower end.
    pub low: f32,
    /// The upper end.
    pub high: f32,
}

impl Span {
    /// The number that is this share of the way from `low` to `high`.
    #[inline]
    pub fn at(self, share: f32) -> f32 {
        self.low + (self.high - self.low) * share
    }
}

impl From<[f32; 2]> for Span {
    fn from([low, high]: [f32; 2]) -> Self {
        Self { low, high }
    }
}

impl From<Span> for [f32; 2] {
    fn from(span: Span) -> Self {
        [span.low, span.high]
    }
}
