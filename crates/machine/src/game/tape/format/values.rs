//! The lanes of a value: one for its tag, and then as many as its contents take.

use std::sync::Arc;

use glam::Vec2;

use super::Damage;
use crate::game::message::Message;
use crate::game::message_part::MessageParts;
use crate::geometry::{Region, Span};
use crate::language::spelling::{self, halves, put_bytes};
use crate::language::{Datum, OwnValue, Text};
use crate::{limits, names};

/// The tag is in a lane's lowest bits. Whoever writes the value may use the rest.
pub const TAG_BITS: u32 = 4;

const NONE: u32 = 0;
const NO: u32 = 1;
const YES: u32 = 2;
const NUMBER: u32 = 3;
const TEXT: u32 = 4;
const POINT: u32 = 5;
const SPAN: u32 = 6;
const REGION: u32 = 7;
const LIST: u32 = 8;
const MOMENT: u32 = 9;
const HANDLE: u32 = 10;
const OTHER: u32 = 11;
const MESSAGE: u32 = 12;
const HIDDEN: u32 = 13;

/// What a word has given.
#[derive(Clone, Copy)]
pub enum WordAnswer<'a> {
    Value(&'a Datum),
    Message(&'a Message),
    /// It is there, but is of a type that only the game can look into.
    Hidden,
}

impl WordAnswer<'_> {
    /// `front` is the rest of its first lane.
    #[inline(always)]
    pub(super) fn put(self, front: u32, out: &mut Vec<u32>) {
        let first = |tag| front << TAG_BITS | tag;
        match self {
            Self::Value(Datum::None) => out.push(first(NONE)),
            Self::Value(Datum::Flag(flag)) => out.push(first(if *flag { YES } else { NO })),
            Self::Value(Datum::Number(number)) => out.extend([first(NUMBER), number.to_bits()]),
            _ => self.put_a_long_one(front << TAG_BITS, out),
        }
    }

    #[inline(never)]
    fn put_a_long_one(self, front: u32, out: &mut Vec<u32>) {
        let mut put = |tag: u32, contents: &[u32]| {
            out.push(front | tag);
            out.extend_from_slice(contents);
        };
        match self {
            Self::Value(Datum::None | Datum::Flag(_) | Datum::Number(_)) => unreachable!("these are short"),
            Self::Value(Datum::Point(point)) => put(POINT, &[point.x, point.y].map(f32::to_bits)),
            Self::Value(Datum::Span(span)) => put(SPAN, &[span.low, span.high].map(f32::to_bits)),
            Self::Value(Datum::Region(Region { min, max })) => {
                put(REGION, &[min.x, min.y, max.x, max.y].map(f32::to_bits))
            }
            Self::Value(Datum::Moment(moment)) => put(MOMENT, &halves(moment.to_bits())),
            Self::Value(Datum::Handle(handle)) => put(HANDLE, &halves(*handle)),
            Self::Hidden => put(HIDDEN, &[]),
            Self::Value(Datum::Text(text)) => {
                put(TEXT, &[]);
                put_bytes(text.as_bytes(), out);
            }
            Self::Value(Datum::List(items)) => {
                put(LIST, &[items.len() as u32]);
                items.iter().for_each(|item| WordAnswer::Value(item).put(0, out));
            }
            Self::Value(Datum::Other(value)) => {
                put(OTHER, &[]);
                value.spell(out);
            }
            Self::Message(message) => {
                put(MESSAGE, &[]);
                put_message(message, out);
            }
        }
    }
}

/// A message with no parts. Only the game's own words can read those, and a tape has what they gave.
pub fn plain_message(mut message: Message) -> Message {
    let lacked_room = message.parts.lacked_room;
    message.parts = MessageParts::default();
    message.parts.lacked_room = lacked_room;
    message
}

pub(super) fn put_message(message: &Message, out: &mut Vec<u32>) {
    put_bytes(message.name.as_bytes(), out);
    // A message never carries a NaN, so that stands for nothing.
    let point = message.point.unwrap_or(Vec2::NAN);
    out.extend([point.x, point.y, message.number.unwrap_or(f32::NAN), message.delay].map(f32::to_bits));
    out.push(message.parts.lacked_room.into());
}

/// Lanes that have yet to be read.
pub struct Lanes<'a>(pub &'a [u32]);

const TOO_SHORT: Damage = Damage("a tick stops in the middle of something");

impl Lanes<'_> {
    #[inline]
    pub(super) fn next(&mut self) -> Result<u32, Damage> {
        self.0.split_off_first().copied().ok_or(TOO_SHORT)
    }

    #[inline]
    pub(super) fn float(&mut self) -> Result<f32, Damage> {
        self.next().map(f32::from_bits)
    }

    pub(super) fn point(&mut self) -> Result<Vec2, Damage> {
        Ok(Vec2::new(self.float()?, self.float()?))
    }

    fn wide(&mut self) -> Result<u64, Damage> {
        Ok(u64::from(self.next()?) | u64::from(self.next()?) << 32)
    }

    pub(super) fn text(&mut self) -> Result<Text, Damage> {
        let lanes = self.0.split_off(..spelling::length_of_bytes(self.0).ok_or(TOO_SHORT)?).ok_or(TOO_SHORT)?;
        let text =
            String::from_utf8(spelling::bytes_in(lanes).collect()).map_err(|_| Damage("some text is not UTF-8"))?;
        names::keep(&text).map_err(|_| Damage("it has more different texts than can be kept"))
    }

    pub(super) fn message(&mut self) -> Result<Message, Damage> {
        let mut message =
            Message::new(self.text()?).at(self.point()?).with_number(self.float()?).delayed(self.float()?);
        message.parts.lacked_room = self.next()? != 0;
        Ok(message)
    }

    pub(super) fn value(&mut self) -> Result<Datum, Damage> {
        let first = self.next()?;
        self.value_after(first)
    }

    /// The value whose first lane has been read. A message is kept as a value of the game's would be, and one that is
    /// hidden is told from the others by its place in the tick.
    #[inline]
    pub(super) fn value_after(&mut self, first: u32) -> Result<Datum, Damage> {
        Ok(match first % (1 << TAG_BITS) {
            NONE => Datum::None,
            NO => Datum::Flag(false),
            YES => Datum::Flag(true),
            NUMBER => Datum::Number(self.float()?),
            TEXT => Datum::Text(self.text()?),
            POINT => Datum::Point(self.point()?),
            SPAN => Datum::Span(Span { low: self.float()?, high: self.float()? }),
            REGION => Datum::Region(Region { min: self.point()?, max: self.point()? }),
            LIST => self.list()?,
            MOMENT => Datum::Moment(f64::from_bits(self.wide()?)),
            HANDLE => Datum::Handle(self.wide()?),
            OTHER => {
                let lanes = self.0.split_off(..spelling::length_of(self.0).ok_or(TOO_SHORT)?);
                Datum::Other(OwnValue::of_spelling(lanes.ok_or(TOO_SHORT)?))
            }
            MESSAGE => Datum::Other(OwnValue::new(self.message()?)),
            HIDDEN => Datum::Handle(self.0.len() as u64),
            _ => return Err(Damage("a value is of no known kind")),
        })
    }

    fn list(&mut self) -> Result<Datum, Damage> {
        let count = self.next()?;
        if u64::from(count) > limits::LIST.most {
            return Err(Damage("a list is too long"));
        }
        let mut item = || match self.next()? {
            first if first % (1 << TAG_BITS) == LIST => Err(Damage("a list is within a list")),
            first => self.value_after(first),
        };
        Ok(Datum::List(Arc::new((0..count).map(|_| item()).collect::<Result<_, _>>()?)))
    }
}
