//! Messages, and where they are going.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Asker, Id, Side, Who};
use crate::meter::{self, price};
use crate::names::{self, Name};

/// What one entity tells another: a name, and perhaps a point, an entity and a number.
///
/// Wherever one is wanted, a bare name will do.
///
/// ```
/// use antnest::{Message, vec2};
///
/// let alarm = Message::new("alarm").at(vec2(90.0, 40.0)).with_number(3.0).delayed(0.5);
/// assert_eq!(alarm.point, Some(vec2(90.0, 40.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Message {
    /// What kind of message it is.
    #[serde(deserialize_with = "names::read")]
    pub name: Name,
    /// Who sent it. One from a scenario, a test or the host program has no sender.
    pub sender: Option<Id>,
    /// The point that it carries.
    pub point: Option<Vec2>,
    /// The entity that it is about.
    pub entity: Option<Id>,
    /// The number that it carries.
    pub number: Option<f32>,
    /// The seconds between sending and arrival.
    pub(crate) delay: f32,
}

impl Message {
    /// A message that carries nothing but its name, and is heard in the next tick.
    pub fn new(name: &'static str) -> Self {
        Self { name, sender: None, point: None, entity: None, number: None, delay: 0.0 }
    }

    /// It carries a point.
    pub fn at(self, point: impl Into<Option<Vec2>>) -> Self {
        Self { point: point.into().filter(|point| point.is_finite()), ..self }
    }

    /// It is about an entity.
    pub fn about(self, entity: impl Into<Option<Id>>) -> Self {
        Self { entity: entity.into(), ..self }
    }

    /// It carries a number.
    pub fn with_number(self, number: impl Into<Option<f32>>) -> Self {
        Self { number: number.into().filter(|number| number.is_finite()), ..self }
    }

    /// It arrives after so many seconds. A shout then reaches those who are in range of where it was made.
    pub fn delayed(self, seconds: f32) -> Self {
        Self { delay: if seconds > 0.0 { seconds.min(1e7) } else { 0.0 }, ..self }
    }

    /// Whether its name may be a misspelling of another.
    pub(crate) fn is_much_like(&self, name: &str) -> bool {
        let most_slips = name.len().div_ceil(5);
        // Comparing takes the product of the lengths, so a long name gets no advice.
        (4..=48).contains(&name.len())
            && self.name.len().abs_diff(name.len()) <= most_slips
            && meter::affords(price::PAIR_OF_LETTERS, (self.name.len() + 2) * (name.len() + 2))
            && (1..=most_slips).contains(&strsim::osa_distance(self.name, name))
    }
}

impl antnest_machine::chart::Named for Message {
    fn name(&self) -> &'static str {
        self.name
    }
}

impl From<&'static str> for Message {
    fn from(name: &'static str) -> Self {
        Self::new(name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Address {
    One(Id),
    InRange(Shout),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shout {
    #[serde(with = "SavedWho")]
    pub who: Who<'static>,
    pub centre: Vec2,
    pub range: f32,
    /// Under fair play, talk stays within a colony.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub among_friends: bool,
    #[serde(flatten)]
    pub sender: Asker,
}

type StaticWho = Who<'static>;

#[derive(Serialize, Deserialize)]
#[serde(remote = "StaticWho", rename_all = "kebab-case")]
enum SavedWho {
    Species(#[serde(deserialize_with = "names::read")] Name),
    Side(Side),
    Rivals,
    Enemies,
    Friends,
}

/// What an entity has said or sent.
#[derive(Clone, Debug)]
pub(crate) enum Utterance {
    Say(String),
    Send(Message, Address),
    /// It withdraws its delayed messages of this name.
    Cancel(&'static str),
}
