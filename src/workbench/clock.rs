//! Turning real time into ticks, at a chosen speed and with no burst after a stall.

use std::time::Duration;

use crate::time::TICKS_PER_SECOND;

const SPEEDS: [f32; 10] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0];
/// A frame that took longer than this was a stall, and its time is not made up.
const STALL: Duration = Duration::from_millis(400);

pub(crate) struct Clock {
    pub paused: bool,
    /// An index into `SPEEDS`.
    speed: usize,
    /// Ticks that are due. What is left after a frame is how far to draw between the last two ticks.
    due: f32,
    /// The time and the ticks since the speed was last measured.
    measuring: (Duration, u32),
    /// The speed that was last measured, as a multiple of real time.
    reached: Option<f32>,
    /// Whether the last frame was a stall.
    has_stalled: bool,
}

impl Clock {
    pub fn new() -> Self {
        Self { paused: false, speed: 3, due: 0.0, measuring: (Duration::ZERO, 0), reached: None, has_stalled: false }
    }

    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed]
    }

    pub fn change_speed(&mut self, steps: isize) {
        *self = Self {
            speed: self.speed.saturating_add_signed(steps).min(SPEEDS.len() - 1),
            paused: self.paused,
            ..Self::new()
        };
    }

    /// The speed that is really reached, if that is clearly less than the one asked for.
    pub fn lagging(&self) -> Option<f32> {
        self.reached.filter(|&reached| !self.paused && reached < 0.85 * self.speed() - 1.0 / TICKS_PER_SECOND)
    }

    /// How far to draw between the previous tick and the latest, from 0 to 1.
    pub fn blend(&self) -> f32 {
        if self.paused { 1.0 } else { self.due.min(1.0) }
    }

    /// Adds the ticks that have fallen due in this much real time.
    pub fn pass(&mut self, elapsed: Duration) {
        if self.paused {
            return;
        }
        let is_a_stall = elapsed > STALL;
        let owed = if is_a_stall { 1.0 } else { elapsed.as_secs_f32() * TICKS_PER_SECOND * self.speed() };
        // Whole ticks that the last frame had no time for are dropped.
        self.due = self.due.fract() + owed;
        // One stall, as at the start, says nothing of the simulation's speed.
        let had_stalled = std::mem::replace(&mut self.has_stalled, is_a_stall);
        self.measuring.0 += if is_a_stall && !had_stalled { Duration::ZERO } else { elapsed };
        if self.measuring.0 >= Duration::from_secs(1) {
            let (time, ticks) = std::mem::take(&mut self.measuring);
            self.reached = Some(ticks as f32 / TICKS_PER_SECOND / time.as_secs_f32());
        }
    }

    /// Takes one tick, if one is due.
    pub fn take_tick(&mut self) -> bool {
        let is_due = !self.paused && self.due >= 1.0;
        if is_due {
            self.due -= 1.0;
            self.measuring.1 += 1;
        }
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks_after(clock: &mut Clock, milliseconds: u64) -> usize {
        clock.pass(Duration::from_millis(milliseconds));
        std::iter::repeat_with(|| clock.take_tick()).take_while(|&due| due).count()
    }

    #[test]
    fn any_frame_rate_gives_thirty_ticks_a_second() {
        for frame in [4, 16, 25, 100, 250] {
            let mut clock = Clock::new();
            let ticks: usize = (0..10_000 / frame).map(|_| ticks_after(&mut clock, frame)).sum();
            assert!((299..=300).contains(&ticks) && clock.lagging().is_none(), "{ticks} ticks with {frame} ms frames");
        }
    }

    #[test]
    fn a_long_stall_brings_no_burst_of_ticks_and_only_a_second_counts_as_lag() {
        let mut clock = Clock::new();
        assert_eq!((ticks_after(&mut clock, 10_000), clock.lagging()), (1, None));
        assert!(ticks_after(&mut clock, 10_000) == 1 && clock.lagging().is_some());
    }

    #[test]
    fn a_slow_simulation_drops_its_backlog_and_shows_its_real_speed() {
        let mut clock = Clock::new();
        for _ in 0..30 {
            clock.pass(Duration::from_millis(100));
            assert!(clock.take_tick() && clock.due < 3.0);
        }
        assert!((clock.lagging().unwrap() - 1.0 / 3.0).abs() < 0.05);
    }
}
