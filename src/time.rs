//! Simulated time.

use serde::{Deserialize, Serialize};

/// The simulation's fixed rate.
pub const TICKS_PER_SECOND: f32 = 30.0;

/// A moment, counted in ticks from the start of the run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub(crate) u32);

impl Tick {
    pub(crate) const SECOND: u32 = TICKS_PER_SECOND as u32;

    /// The number of ticks since the start.
    pub fn count(self) -> u64 {
        self.0.into()
    }

    /// The seconds since the start.
    pub fn seconds(self) -> f64 {
        f64::from(self.0) / f64::from(TICKS_PER_SECOND)
    }

    pub(crate) fn nearest(seconds: f64) -> Self {
        Self((seconds * f64::from(TICKS_PER_SECOND)).round() as u32)
    }

    pub(crate) fn plus(self, ticks: u32) -> Self {
        Self(self.0.saturating_add(ticks))
    }

    #[inline]
    pub(crate) fn ticks_since(self, earlier: Self) -> u32 {
        self.0.saturating_sub(earlier.0)
    }

    #[inline]
    pub(crate) fn seconds_since(self, earlier: Self) -> f32 {
        self.ticks_since(earlier) as f32 / TICKS_PER_SECOND
    }
}
