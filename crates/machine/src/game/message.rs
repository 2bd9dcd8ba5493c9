//! What a brain can be told.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::message_part::MessageParts;
use crate::chart::Named;
use crate::error::Result;
use crate::file::NameKind;
use crate::language::{Host, Text, Value};
use crate::names;

/// What a brain can be told: a name, and perhaps a point, a number and some [parts](crate::MessagePart) in your own
/// types. Wherever one is wanted, a bare name will do.
///
/// A file asks for it with `hears('alarm')`, and reads it with `message().point` and `message().number`. For one brain
/// to tell another, give your game an action that takes a `Message`, and pass that to [`Brain::send`](crate::Brain::send).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "SavedMessage", try_from = "SavedMessage")]
#[non_exhaustive]
pub struct Message {
    /// What kind of message it is.
    pub name: Text,
    /// The point that it carries.
    pub point: Option<Vec2>,
    /// The number that it carries.
    pub number: Option<f32>,
    /// In seconds.
    pub(super) delay: f32,
    pub(super) parts: MessageParts,
}

impl Message {
    /// A message that carries nothing but its name, and is heard in the next tick.
    pub fn new(name: &'static str) -> Self {
        Self { name, point: None, number: None, delay: 0.0, parts: MessageParts::default() }
    }

    /// It carries a point, unless that has a NaN or an infinity.
    pub fn at(self, point: impl Into<Vec2>) -> Self {
        self.at_perhaps(Some(point.into()))
    }

    pub(super) fn at_perhaps(self, point: Option<Vec2>) -> Self {
        Self { point: point.filter(|point| point.is_finite()), ..self }
    }

    /// It carries a number, unless that is a NaN or infinite.
    pub fn with_number(self, number: f32) -> Self {
        self.with_perhaps(Some(number))
    }

    pub(super) fn with_perhaps(self, number: Option<f32>) -> Self {
        Self { number: number.filter(|number| number.is_finite()), ..self }
    }

    /// It arrives after so many seconds, which are ten million at most. Less than 0, or a NaN, is no delay.
    pub fn delayed(self, seconds: f32) -> Self {
        Self { delay: if seconds > 0.0 { seconds.min(1e7) } else { 0.0 }, ..self }
    }

    pub(super) fn is_delayed(&self) -> bool {
        self.delay > 0.0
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

/// A message as it is saved. Some formats write no count of fields, so a new one would make older saves unreadable.
/// Any parts therefore follow the name, as JSON after a NUL.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Message")]
struct SavedMessage {
    name: String,
    point: Option<Vec2>,
    number: Option<f32>,
    delay: f32,
}

impl From<Message> for SavedMessage {
    fn from(Message { name, point, number, delay, parts }: Message) -> Self {
        let is_plain = parts == MessageParts::default() && !name.contains('\0');
        let name = if is_plain { name.to_owned() } else { format!("{name}\0{}", serde_json::json!(parts)) };
        Self { name, point, number, delay }
    }
}

impl TryFrom<SavedMessage> for Message {
    type Error = String;

    fn try_from(SavedMessage { name, point, number, delay }: SavedMessage) -> Result<Self, String> {
        let (name, parts) = name.rsplit_once('\0').map_or((&*name, None), |(name, parts)| (name, Some(parts)));
        let parts = parts.map(serde_json::from_str).transpose();
        let parts = parts.map_err(|why| format!("a message's parts are damaged: {why}"))?.unwrap_or_default();
        Ok(Self { name: names::keep(name).map_err(|error| error.in_a_line())?, point, number, delay, parts })
    }
}
