//! Simulated time.

use serde::{Deserialize, Serialize};

/// The simulation's fixed rate.
pub const TICKS_PER_SECOND: f32 = 30.0;

/// A moment, counted in ticks from the start of the run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Tick(pub(crate) u32);

impl Serialize for Tick {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        crate::tagging::serialize(crate::tagging::MOMENT, self.0, serializer)
    }
}

impl Tick {
    pub(crate) const SECOND: u32 = TICKS_PER_SECOND as u32;

    /// The number of ticks since the start.
    pub fn count(self) -> u64 {
        self.signed().max(0) as u64
    }

    /// The seconds since the start.
    pub fn seconds(self) -> f64 {
        f64::from(self.signed()) / f64::from(TICKS_PER_SECOND)
    }

    /// A time that is too long to count gives the last tick that there is.
    pub(crate) fn nearest(seconds: f64) -> Self {
        Self(((seconds * f64::from(TICKS_PER_SECOND)).round() as i32).max(0) as u32)
    }

    /// The moment so many ticks earlier. That may be before the start of the run, which tests make use of.
    pub(crate) fn minus(self, ticks: u32) -> Self {
        Self(self.0.wrapping_sub(ticks))
    }

    /// No run is long enough to reach the top half of the numbers, so those stand for moments before the start.
    fn signed(self) -> i32 {
        self.0 as i32
    }

    pub(crate) fn plus(self, ticks: u32) -> Self {
        Self(self.signed().saturating_add_unsigned(ticks) as u32)
    }

    #[inline]
    pub(crate) fn ticks_since(self, earlier: Self) -> u32 {
        (self.0.wrapping_sub(earlier.0) as i32).max(0) as u32
    }

    #[inline]
    pub(crate) fn seconds_since(self, earlier: Self) -> f32 {
        self.ticks_since(earlier) as f32 / TICKS_PER_SECOND
    }
}

impl Ord for Tick {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.signed().cmp(&other.signed())
    }
}

impl PartialOrd for Tick {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

#[test]
fn a_time_too_long_to_count_is_later_than_any_other() {
    assert!(Tick::nearest(f64::INFINITY) > Tick::nearest(1e7));
    assert!(Tick(5).plus(u32::MAX) > Tick::nearest(1e7));
}
