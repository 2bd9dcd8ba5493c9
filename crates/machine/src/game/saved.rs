//! A brain as it is saved, which is also how it is compared and hashed.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::brain::{Brain, ChartPlace, NamedPlace, Overrides};
use super::mail::Mailbox;
use super::mind::Mind;
use super::outline::{KeptName, Values, Variable};
use crate::language::{Datum, OwnValue};

/// What lasts from one tick to the next.
///
/// Formats such as bincode write no names and no count of fields, so a field that was added here would make every
/// older save unreadable. Whatever else must be saved goes in [`More`], which is kept as a last memory.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Brain")]
pub(super) struct SavedBrain {
    place: NamedPlace,
    memory: Vec<Datum>,
    mail: Mailbox,
    now: f64,
    frame: f32,
    dice: u64,
    /// The state that it was really in, if a reload had removed that. Only older saves have one.
    lost: Option<KeptName>,
}

/// No memory can have this name.
const MORE: Variable = Variable { name: "(more)", kind: "json" };

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct More {
    machine: Option<KeptName>,
    seed: u64,
    has_ended: bool,
    constants: Values,
}

impl From<Brain> for SavedBrain {
    fn from(Brain { place, mind, settings, .. }: Brain) -> Self {
        let mut place = place.by_name();
        let Overrides { constants, new_memories } = *settings.unwrap_or_default();
        let more =
            More { machine: place.machine.map(KeptName), seed: mind.seed, has_ended: place.has_ended, constants };
        let mut memory = mind.memory.into_vec();
        for (slot, value) in new_memories.into_iter().chain([(MORE, Datum::Other(OwnValue::new(more)))]) {
            place.slots.push(slot);
            memory.push(value);
        }
        let mail = mind.mail.map_or_else(Mailbox::default, |mail| *mail);
        Self { place, memory, mail, now: mind.now, frame: mind.frame, dice: mind.dice.get(), lost: None }
    }
}

impl TryFrom<SavedBrain> for Brain {
    type Error = String;

    fn try_from(
        SavedBrain { mut place, mut memory, mail, now, frame, dice, lost }: SavedBrain,
    ) -> Result<Self, String> {
        if place.slots.len() != memory.len() {
            return Err(format!("the brain has {} memories, and names {}", memory.len(), place.slots.len()));
        }
        let more = match place.slots.pop_if(|slot| *slot == MORE).and_then(|_| memory.pop()) {
            Some(more) => more.read_as::<More>().map_err(|why| format!("the brain's last memory is damaged: {why}"))?,
            None => More { seed: dice, ..More::default() },
        };
        place.machine = more.machine.map(|label| label.0);
        place.has_ended = more.has_ended;
        if let Some(state) = lost {
            place.state = state;
            place.parents.clear();
        }
        let mut mind = Mind::new(more.seed);
        mind.memory = memory.into();
        mind.mail = (!mail.is_empty()).then(|| Box::new(mail));
        mind.now = now;
        mind.frame = frame;
        mind.dice.set(dice);
        let settings = Overrides { constants: more.constants, new_memories: Values::new() };
        Ok(Self { place: ChartPlace::Saved(Box::new(place)), mind, settings: Some(Box::new(settings)), tap: None })
    }
}

/// A value's save, or as much of it as can be written.
pub(super) fn bytes_of(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(512);
    let _ = serde_json::to_writer(&mut bytes, value);
    bytes
}

impl PartialEq for Brain {
    fn eq(&self, other: &Self) -> bool {
        self.mind.dice.get() == other.mind.dice.get() && bytes_of(self) == bytes_of(other)
    }
}

impl Eq for Brain {}

impl Hash for Brain {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&bytes_of(self));
    }
}
