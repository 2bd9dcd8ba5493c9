//! Randomness as a pure function of the seed, the entity, the tick and the purpose.
//!
//! No generator is shared or used up, so neither the order of the turns nor an explanation can change a run.

use std::cell::Cell;

use crate::time::Tick;

/// What a draw is for. Each purpose has its own sequence.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Birth,
    Arrival,
    /// Holds the depth of the state that thinks.
    Think(usize),
    Transition,
    /// Holds the condition's position among the ways out.
    Condition(usize),
    /// For an edge of a weighted choice, by its index.
    Choice(usize),
    /// For a race to one load.
    Lot,
}

/// SplitMix64, started afresh for each entity, tick and stream.
pub(crate) struct Dice {
    key: u64,
    count: Cell<u64>,
}

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

impl Dice {
    /// The part of the key that all entities share in one tick.
    pub fn key_of(seed: u64, tick: Tick) -> u64 {
        mix(mix(seed.wrapping_add(GOLDEN)) ^ tick.count())
    }

    #[inline]
    pub fn new(tick_key: u64, who: u64, stream: Stream) -> Self {
        let dice = Self { key: tick_key ^ who.wrapping_mul(0xd134_2543_de82_ef95), count: Cell::new(0) };
        dice.start(stream);
        dice
    }

    #[inline]
    pub fn start(&self, stream: Stream) {
        let number = match stream {
            Stream::Birth => 0,
            Stream::Arrival => 1,
            Stream::Think(depth) => 2 + ((depth as u64) << 20),
            Stream::Transition => 3,
            Stream::Choice(edge) => (1 << 18) + edge as u64,
            Stream::Lot => 1 << 19,
            Stream::Condition(position) => 4 + position as u64,
        };
        self.count.set(number << 32);
    }

    /// Runs `draws` on a sequence of their own for one subject, so that the order of the subjects does not matter.
    #[inline]
    pub fn about<T>(&self, subject: u64, draws: impl FnOnce() -> T) -> T {
        let before = self.count.replace(self.count.get() ^ mix(subject) >> 1);
        let result = draws();
        self.count.set(before);
        result
    }

    /// Runs `draws`, and then puts the dice back as they were.
    pub fn aside<T>(&self, draws: impl FnOnce() -> T) -> T {
        self.about(0, draws)
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn roll(&self) -> f32 {
        self.count.set(self.count.get() + 1);
        (mix(self.key.wrapping_add(self.count.get().wrapping_mul(GOLDEN))) >> 40) as f32 / (1 << 24) as f32
    }
}

#[inline]
fn mix(z: u64) -> u64 {
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// A number that stands for a name in every program and release (FNV-1a).
#[inline]
pub(crate) const fn name_key(name: &str) -> u64 {
    let mut key = 0xcbf2_9ce4_8422_2325_u64;
    let mut i = 0;
    while i < name.len() {
        key = (key ^ name.as_bytes()[i] as u64).wrapping_mul(0x100_0000_01b3);
        i += 1;
    }
    key
}
