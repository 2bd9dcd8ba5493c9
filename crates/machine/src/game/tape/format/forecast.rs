//! The bytes of a tick's lanes. Each lane is guessed from the last two ticks, and only what the guess misses is written.
//!
//! Most answers are the same as before, and most that change do so steadily, as a clock or a walker's place does. So a
//! lane usually takes one bit. A general compressor does worse on such floats, and takes longer than the tick itself.

use super::Damage;
use super::parts::{Bytes, put_number};

/// A greater change is a jump, which is not expected to happen again.
const STEEPEST: u32 = 1 << 22;
/// The most groups in one tick. They take 32 MB.
const MOST_GROUPS: usize = 1 << 20;

/// Lanes go in groups of so many, which a processor works on at once.
const GROUP: usize = 8;

pub type ForecastGroup = [u32; GROUP];

/// What the ticks so far say of the next. The writer's and the reader's stay the same.
#[derive(Default)]
pub struct Forecast(Vec<Trend>);

#[derive(Clone, Copy, Default)]
struct Trend {
    last: ForecastGroup,
    guess: ForecastGroup,
}

impl Trend {
    #[inline]
    fn learn(&mut self, lanes: ForecastGroup) {
        self.guess = std::array::from_fn(|place| {
            let step = lanes[place].wrapping_sub(self.last[place]);
            let is_steady = step.wrapping_add(STEEPEST) < 2 * STEEPEST;
            lanes[place].wrapping_add(if is_steady { step } else { 0 })
        });
        self.last = lanes;
    }
}

impl Forecast {
    pub fn forget(&mut self) {
        self.0.clear();
    }

    /// Adds a count of groups. For each, it then adds a byte that says which of its lanes were missed, and each miss.
    #[inline]
    pub fn put(&mut self, groups: &[ForecastGroup], out: &mut Vec<u8>) {
        put_number(groups.len() as u64, out);
        for (lanes, trend) in groups.iter().zip(self.trends(groups.len())) {
            let misses: ForecastGroup =
                std::array::from_fn(|place| fold(lanes[place].wrapping_sub(trend.guess[place])));
            let mut missed = (0..GROUP).fold(0, |bits, place| bits | u8::from(misses[place] != 0) << place);
            out.push(missed);
            while missed != 0 {
                put_number(misses[missed.trailing_zeros() as usize].into(), out);
                missed &= missed - 1;
            }
            trend.learn(*lanes);
        }
    }

    /// Reads one tick's lanes, in the place of any that `lanes` has.
    pub fn take(&mut self, bytes: &mut Bytes, lanes: &mut Vec<u32>) -> Result<(), Damage> {
        let count = usize::try_from(bytes.number()?).ok().filter(|&count| count <= bytes.0.len().min(MOST_GROUPS));
        lanes.clear();
        for trend in self.trends(count.ok_or(Damage("a tick is too long"))?) {
            let mut group = trend.guess;
            let mut missed = bytes.byte()?;
            while missed != 0 {
                let lane = &mut group[missed.trailing_zeros() as usize];
                *lane = lane.wrapping_add(unfold(bytes.number()? as u32));
                missed &= missed - 1;
            }
            trend.learn(group);
            lanes.extend(group);
        }
        Ok(())
    }

    #[inline]
    fn trends(&mut self, count: usize) -> &mut [Trend] {
        if self.0.len() < count {
            self.0.resize(count, Trend::default());
        }
        &mut self.0[..count]
    }
}

/// The groups of the lanes from `start` on, once the last has been filled up with zeros.
#[inline]
pub fn in_groups(lanes: &mut Vec<u32>, start: usize) -> &[ForecastGroup] {
    let count = (lanes.len() - start).div_ceil(GROUP);
    lanes.extend([0; GROUP]);
    &lanes[start..].as_chunks().0[..count]
}

/// Counts 0, -1, 1, -2 and so on as 0, 1, 2, 3, so that a small miss either way is a small number.
#[inline]
fn fold(miss: u32) -> u32 {
    miss << 1 ^ (miss.cast_signed() >> 31).cast_unsigned()
}

#[inline]
fn unfold(number: u32) -> u32 {
    number >> 1 ^ (number & 1).wrapping_neg()
}
