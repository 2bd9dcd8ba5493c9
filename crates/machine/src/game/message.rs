//! Messages, and the inbox that they wait in.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::chart::{Inbox, Named};
use crate::error::Result;
use crate::file::NameKind;
use crate::language::{Host, Listening, Text, Value};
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
        self.at_perhaps(Some(point.into()))
    }

    pub(super) fn at_perhaps(self, point: Option<Vec2>) -> Self {
        Self { point: point.filter(|point| point.is_finite()), ..self }
    }

    /// It carries a number.
    pub fn with_number(self, number: f32) -> Self {
        self.with_perhaps(Some(number))
    }

    pub(super) fn with_perhaps(self, number: Option<f32>) -> Self {
        Self { number: number.filter(|number| number.is_finite()), ..self }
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
    const NAMES: Option<NameKind> = Some(NameKind::SENT);

    fn named(name: Text) -> Result<Self> {
        Ok(Self::new(name))
    }
}

impl Named for Message {
    fn name(&self) -> &'static str {
        self.name
    }
}

/// One brain's messages.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Mail {
    /// With the times at which they are due, soonest first.
    on_their_way: Vec<(f64, Message)>,
    pub inbox: Inbox<Message>,
}

impl Mail {
    /// Returns whether there was room.
    pub fn post(&mut self, message: Message, now: f64) -> bool {
        let is_delayed = message.delay > 0.0;
        let alike = self.on_their_way.iter().filter(|(_, other)| (other.delay > 0.0) == is_delayed).count();
        let has_room = (alike as u64) < limits::INBOX.most;
        if has_room {
            let due = now + f64::from(message.delay);
            self.on_their_way.insert(self.on_their_way.partition_point(|&(other, _)| other <= due), (due, message));
        }
        has_room
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.on_their_way.is_empty() && self.inbox.is_empty()
    }

    /// Puts those that are due, and that could be heard, in the inbox. Returns whether there was room for them all.
    #[inline]
    pub fn deliver(&mut self, now: f64, listening: &Listening, defers: impl Fn(&str) -> bool) -> bool {
        let mut had_room = true;
        while self.on_their_way.first().is_some_and(|&(due, _)| due <= now) {
            let (_, message) = self.on_their_way.remove(0);
            had_room &= !listening.hears(message.name) || self.inbox.add(message, &defers);
        }
        had_room
    }

    /// Withdraws the delayed messages of this name, even those that have just come.
    pub fn cancel(&mut self, name: &str) {
        let goes = |message: &Message| message.name == name && message.delay > 0.0;
        self.on_their_way.retain(|(_, message)| !goes(message));
        self.inbox.withdraw(goes);
    }
}
