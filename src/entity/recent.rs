//! One entity's transitions in the last second, from which flapping is noticed.

use serde::{Deserialize, Serialize};

use crate::time::Tick;

/// When in the last second one entity changed state: bit n is n ticks before its latest transition.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recent(u32);

impl Recent {
    /// Notes a transition that comes so long after the one before, and returns how many the last second has had.
    pub fn add(&mut self, ticks_later: u32) -> u8 {
        self.0 = (self.0.checked_shl(ticks_later).unwrap_or(0) | 1) & ((1 << Tick::SECOND) - 1);
        self.0.count_ones() as u8
    }

    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    /// Its earlier transitions, oldest first, given that its latest is `now`.
    pub fn earlier(self, now: Tick) -> impl Iterator<Item = Tick> {
        (1..Tick::SECOND).rev().filter(move |ago| self.0 >> ago & 1 == 1).map(move |ago| now.minus(ago))
    }
}
