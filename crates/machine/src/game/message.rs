//! Messages, and the inbox that they wait in.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::language::{Host, Text, Value};
use crate::{limits, names};

/// What a brain can be told: a name, and perhaps a point and a number. Wherever one is wanted, a bare name will do.
///
/// A file asks for it with `hears('alarm')`, and reads it with `message().point` and `message().number`. For one brain
/// to tell another, give your game an action that takes a `Message`, and pass that to [`Brain::send`](crate::Brain::send).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Message {
    /// What kind of message it is.
    #[serde(deserialize_with = "names::read")]
    pub name: Text,
    /// The point that it carries.
    pub point: Option<Vec2>,
    /// The number that it carries.
    pub number: Option<f32>,
    /// In seconds.
    delay: f32,
}

impl Message {
    /// A message that carries nothing but its name, and is heard in the next tick.
    pub fn new(name: &'static str) -> Self {
        Self { name, point: None, number: None, delay: 0.0 }
    }

    /// It carries a point.
    pub fn at(self, point: impl Into<Vec2>) -> Self {
        Self { point: Some(point.into()).filter(|point| point.is_finite()), ..self }
    }

    /// It carries a number.
    pub fn with_number(self, number: f32) -> Self {
        Self { number: number.is_finite().then_some(number), ..self }
    }

    /// It arrives after so many seconds.
    pub fn delayed(self, seconds: f32) -> Self {
        Self { delay: if seconds > 0.0 { seconds.min(1e7) } else { 0.0 }, ..self }
    }
}

impl From<&'static str> for Message {
    fn from(name: &'static str) -> Self {
        Self::new(name)
    }
}

impl<H: Host> Value<H> for Message {
    const NAME: &'static str = "message";
    const ABOUT: &'static str = "A name, with perhaps a point and a number. A name in quotes will do.";
    const IS_NAMED: bool = true;

    fn named(name: Text) -> Result<Self> {
        Ok(Self::new(name))
    }
}

/// Messages with the times at which they are due, soonest first.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Inbox(Vec<(f64, Message)>);

impl Inbox {
    /// Returns whether there was room.
    pub fn add(&mut self, message: Message, now: f64) -> bool {
        let has_room = (self.0.len() as u64) < limits::INBOX.most;
        if has_room {
            let due = now + f64::from(message.delay);
            self.0.insert(self.0.partition_point(|&(other, _)| other <= due), (due, message.delayed(0.0)));
        }
        has_room
    }

    /// The oldest that is due, and need not wait.
    #[inline]
    pub fn take(&mut self, now: f64, must_wait: impl Fn(&str) -> bool) -> Option<Message> {
        let place = self.0.iter().position(|(due, message)| *due <= now && !must_wait(message.name))?;
        Some(self.0.remove(place).1)
    }
}
