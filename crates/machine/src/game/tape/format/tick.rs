//! One tick of one brain, as lanes: its [`Head`], an answer for each call to one of the game's words, and then each
//! [`Intervention`] that the game has made since the last tick.
//!
//! Writes come last, though they happened first, so that they don't move the answers away from their forecasts.

use std::sync::Arc;

use glam::Vec2;

use super::Damage;
use super::values::{Lanes, TAG_BITS, WordAnswer, put_message};
use crate::game::message::Message;
use crate::language::spelling::put_bytes;
use crate::language::{Datum, Text};
use crate::limits;

/// The most ticks between two copies of a brain. So many may have to be run again to show one.
pub const LONGEST_STRETCH: u32 = 1024;

/// A time by the recorder's clock, in ten-thousandths of a second.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TapeTime(pub u64);

impl TapeTime {
    const PER_SECOND: f64 = 1e4;

    pub fn nearest(seconds: f64) -> Self {
        Self((seconds * Self::PER_SECOND).round() as u64)
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / Self::PER_SECOND
    }
}

#[derive(Clone, Copy)]
pub struct Head {
    pub stamp: TapeTime,
    /// The tick's length in seconds.
    pub frame: f32,
    pub place: Option<Vec2>,
    /// Whether a word panicked, so that the answers stop short.
    pub has_panicked: bool,
    /// How many lanes the answers take.
    pub answers: usize,
}

const HAS_A_PLACE: u32 = 1;
const HAS_PANICKED: u32 = 2;

impl Head {
    /// Adds a head, as it is before the tick. [`finish`](Self::finish) puts in the rest.
    #[inline]
    pub fn begin(stamp: TapeTime, frame: f32, place: Option<[f32; 2]>, out: &mut Vec<u32>) {
        // The stamp's top half follows from that of the stretch.
        out.extend([u32::from(place.is_some()) * HAS_A_PLACE, stamp.0 as u32, frame.to_bits()]);
        if let Some(place) = place {
            out.extend(place.map(f32::to_bits));
        }
    }

    /// `tick` is a head and its answers.
    #[inline]
    pub fn finish(tick: &mut [u32], has_panicked: bool) {
        tick[0] |= (tick.len() as u32) << 2 | (u32::from(has_panicked) * HAS_PANICKED);
    }

    /// Reads the head of the tick that comes after the time `last`.
    pub fn take(lanes: &mut Lanes, last: TapeTime) -> Result<Self, Damage> {
        let length = lanes.0.len();
        let first = lanes.next()?;
        let stamp = TapeTime(last.0.saturating_add(lanes.next()?.wrapping_sub(last.0 as u32).into()));
        let frame = lanes.float()?;
        let place = (first & HAS_A_PLACE != 0).then(|| lanes.point()).transpose()?.filter(|place| place.is_finite());
        let answers = (first as usize >> 2).checked_sub(length - lanes.0.len());
        match answers.filter(|&answers| answers <= lanes.0.len() && frame > 0.0 && frame.is_finite()) {
            Some(answers) => Ok(Self { stamp, frame, place, has_panicked: first & HAS_PANICKED != 0, answers }),
            None => Err(Damage("a tick's length makes no sense")),
        }
    }
}

/// Adds what a word gave, and any slip that it left. An action gives `none`.
#[inline(always)]
pub fn put_answer(word: u32, answer: WordAnswer, slip: Option<Text>, out: &mut Vec<u32>) {
    answer.put(word << 1 | u32::from(slip.is_some()), out);
    if let Some(slip) = slip {
        put_bytes(slip.as_bytes(), out);
    }
}

impl Lanes<'_> {
    /// The next answer, and its slip. It must be that of this word.
    #[inline]
    pub fn answer_of(&mut self, word: u32) -> Result<(Datum, Option<Text>), Damage> {
        let first = self.next()?;
        if first >> (TAG_BITS + 1) != word {
            return Err(Damage("the game was asked something other than the machine asks"));
        }
        Ok((self.value_after(first)?, (first >> TAG_BITS & 1 == 1).then(|| self.text()).transpose()?))
    }
}

/// Something that happened to a brain between two ticks.
pub enum Intervention {
    Message(Message),
    /// A memory by its place, and its new value.
    Memory(usize, Datum),
    /// All its constants, as they are from now on.
    Constants(Arc<[Datum]>),
    /// The same for its shared memories. There are none if the game gives it no squad.
    Shared(Option<Vec<Datum>>),
    /// A slip that came of moving to a changed machine.
    Slip(Text),
}

const MESSAGE: u32 = 1;
const MEMORY: u32 = 2;
const CONSTANTS: u32 = 3;
const SHARED: u32 = 4;
const NO_SQUAD: u32 = 5;
const SLIP: u32 = 6;

impl Intervention {
    pub fn put_a_message(message: &Message, out: &mut Vec<u32>) {
        out.push(MESSAGE);
        put_message(message, out);
    }

    pub fn put_a_memory(place: usize, value: &Datum, out: &mut Vec<u32>) {
        out.extend([MEMORY, place as u32]);
        WordAnswer::Value(value).put(0, out);
    }

    pub fn put_the_constants(values: &[Datum], out: &mut Vec<u32>) {
        out.push(CONSTANTS);
        put_all(values.iter(), out);
    }

    pub fn put_the_shared<'a>(values: Option<impl ExactSizeIterator<Item = &'a Datum>>, out: &mut Vec<u32>) {
        out.push(if values.is_some() { SHARED } else { NO_SQUAD });
        if let Some(values) = values {
            put_all(values, out);
        }
    }

    pub fn put_a_slip(slip: Text, out: &mut Vec<u32>) {
        out.push(SLIP);
        put_bytes(slip.as_bytes(), out);
    }

    /// The next write, unless only the zeros that fill up a tick are left.
    pub fn take(lanes: &mut Lanes) -> Result<Option<Self>, Damage> {
        Ok(Some(match lanes.next().unwrap_or(0) {
            0 => return Ok(None),
            MESSAGE => Self::Message(lanes.message()?),
            MEMORY => Self::Memory(lanes.next()? as usize, lanes.value()?),
            CONSTANTS => Self::Constants(take_all(lanes)?.into()),
            SHARED => Self::Shared(Some(take_all(lanes)?)),
            NO_SQUAD => Self::Shared(None),
            SLIP => Self::Slip(lanes.text()?),
            _ => return Err(Damage("a write is of no known kind")),
        }))
    }
}

fn put_all<'a>(values: impl ExactSizeIterator<Item = &'a Datum>, out: &mut Vec<u32>) {
    out.push(values.len() as u32);
    values.for_each(|value| WordAnswer::Value(value).put(0, out));
}

fn take_all(lanes: &mut Lanes) -> Result<Vec<Datum>, Damage> {
    match lanes.next()? {
        count if u64::from(count) <= limits::OWN_NAMES.most => (0..count).map(|_| lanes.value()).collect(),
        _ => Err(Damage("a brain has too many values")),
    }
}
