//! What a message carries in the game's own types.

use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::host::Game;
use super::message::Message;
use super::outline::KeptName;
use crate::language::packing::{pack, unpack};
use crate::language::{Passed, Text, Words};

const MOST_PARTS: usize = 4;
/// Room for a 3-D vector of `f64`s.
const LANES: usize = 6;

/// Names something that a [`Message`] may carry in a type of yours, such as who made a hit, and from where.
///
/// ```
/// use antnest_machine::{Game, Machine, Message, MessagePart, Words, value};
/// use glam::Vec3;
///
/// # struct Guard;
/// # impl Game for Guard { type Me<'a> = Guard; }
/// value!(Guard, Vec3, "place", "A place in the level.");
/// const ORIGIN: MessagePart<Vec3> = MessagePart::new("origin");
///
/// let words = Words::<Guard>::standard().message_part(ORIGIN, "Where the shot came from.");
/// let text = r#"
///     start = "idle"
///     memory.threat = "place"
///     states.idle.can = [{ name = "flinch", when = "hears('hit')", do = "threat = message().origin" }]
/// "#;
/// let machine = Machine::parse("guard.toml", text, &words)?;
/// let mut brain = machine.start(&mut Guard, 1);
///
/// let hit = Message::new("hit").with(ORIGIN, Vec3::Y);
/// assert_eq!(hit.get(ORIGIN), Some(Vec3::Y));
/// assert!(brain.send(hit));
/// machine.tick(&mut brain, &mut Guard, 0.1);
/// assert_eq!(machine.recall::<Vec3>(&brain, "threat")?, Vec3::Y);
/// # Ok::<(), antnest_machine::Error>(())
/// ```
///
/// A message is `Copy`, so it has room for four parts. Each may be up to six 32-bit numbers or three 64-bit ones, in
/// any structs, tuples and enums, but no string or list. [`Brain::send`](crate::Brain::send) refuses one that had more.
///
/// Make each part once, as a `const`, and use that both to send it and in [`Words::message_part`]. A message keeps only
/// a part's name and its bits. So a file finds `none` if it is sent by another name, and nonsense if as another type.
#[derive(Debug)]
pub struct MessagePart<T> {
    name: Text,
    kind: PhantomData<fn() -> T>,
}

impl<T> MessagePart<T> {
    /// The part that a file calls by this name. [The type's own page](Self) has an example.
    pub const fn new(name: &'static str) -> Self {
        Self { name, kind: PhantomData }
    }
}

impl<T> Clone for MessagePart<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for MessagePart<T> {}

/// The parts of one message.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct MessageParts {
    carried: [Option<(KeptName, [u32; LANES])>; MOST_PARTS],
    pub lacked_room: bool,
}

impl MessageParts {
    pub fn check(&self) -> Result<(), &'static str> {
        match self.lacked_room {
            true => Err("refused a message that had over four parts, or one that is not a few plain numbers"),
            false => Ok(()),
        }
    }
}

impl Message {
    /// It carries a value of yours. [`MessagePart`] has an example.
    pub fn with<T: Serialize + DeserializeOwned>(mut self, part: MessagePart<T>, value: T) -> Self {
        let room = self.parts.carried.iter_mut().find(|room| room.is_none_or(|(name, _)| name.0 == part.name));
        match room.zip(pack(&value)) {
            Some((room, lanes)) => *room = Some((KeptName(part.name), lanes)),
            None => self.parts.lacked_room = true,
        }
        self
    }

    /// The value that it carries as a part, if it does. [`MessagePart`] has an example.
    pub fn get<T: DeserializeOwned>(&self, part: MessagePart<T>) -> Option<T> {
        let (_, lanes) = self.parts.carried.iter().flatten().find(|(name, _)| name.0 == part.name)?;
        unpack(*lanes)
    }
}

/// What the name of a word that adds a part starts with.
pub(super) const WITH: &str = "with_";

impl<G: Game> Words<G> {
    /// Adds the two words for a part of a message. For one called `origin`, `message().origin` reads it, and
    /// `new_message('hit').with_origin(…)` adds it. [`MessagePart`] has an example.
    pub fn message_part<T, How>(self, part: MessagePart<T>, about: &'static str) -> Self
    where
        T: Passed<G, How> + Serialize + DeserializeOwned + 'static,
    {
        let read = move |message: Message| message.get(part);
        let add = move |message: Message, value: Option<T>| value.map_or(message, |value| message.with(part, value));
        let name = part.name;
        let words = self.function::<(_, Option<How>, _, _), _>(&format!("message.{name}"), about, read);
        let usage = format!("message.{WITH}{name}(value)");
        words.function::<(_, _, _, _, _, Option<How>), _>(&usage, "The message, carrying that part.", add)
    }
}
