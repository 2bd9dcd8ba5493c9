//! What a check is worth.

use std::fmt;
use std::iter::Sum;

/// Points are counted in millionths, so that 0.1 and 0.2 make 0.3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Points(u64);

const IN_A_POINT: u64 = 1_000_000;

impl Points {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(IN_A_POINT);

    pub(super) fn nearest(points: f64) -> Self {
        Self((points * IN_A_POINT as f64).round() as u64)
    }

    fn as_a_number(self) -> f64 {
        self.0 as f64 / IN_A_POINT as f64
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self(all.map(|points| points.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_a_number().fmt(f)
    }
}

/// A whole number has no decimal point.
impl serde::Serialize for Points {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % IN_A_POINT {
            0 => serializer.serialize_u64(self.0 / IN_A_POINT),
            _ => serializer.serialize_f64(self.as_a_number()),
        }
    }
}
