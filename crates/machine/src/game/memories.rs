//! Reading and writing memories from Rust: a brain's own, and a squad's.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::brain::Brain;
use super::host::Game;
use super::machine::Machine;
use super::outline::{put_in, value_in};
use super::program::{blank_of, slot_of};
use super::shared::Shared;
use crate::error::{Error, Result};
use crate::language::{Datum, Text, Type, to_json};

impl<G: Game> Machine<G> {
    /// Reads one of a brain's memories, as any Rust type that fits it. Ask for an `Option` if it may be `none`.
    pub fn recall<T: DeserializeOwned>(&self, brain: &Brain, name: &str) -> Result<T> {
        self.check_owns(brain)?;
        let memory = self.named("memory", name, &self.program.memory)?;
        read_as(name, memory.1, brain.memory_in(slot_of(memory)).unwrap_or(&blank_of(memory)))
    }

    /// Writes one of a brain's memories. The value must fit the type that the file declares.
    pub fn remember(&self, brain: &mut Brain, name: &str, value: impl Serialize) -> Result<()> {
        self.check_owns(brain)?;
        let memory = self.named("memory", name, &self.program.memory)?;
        let value = fit(memory, value)?;
        let slot = slot_of(memory);
        match brain.place.slots().iter().position(|&other| other == slot) {
            Some(place) => {
                if let Some(tap) = &mut brain.tap {
                    tap.note_a_memory(place, &value);
                }
                brain.mind.memory[place] = value;
            }
            None => put_in(&mut brain.settings.get_or_insert_default().new_memories, slot, value),
        }
        Ok(())
    }

    /// Reads one of a squad's memories, as it was last settled. [`Shared`] has an example.
    pub fn recall_shared<T: DeserializeOwned>(&self, shared: &Shared, name: &str) -> Result<T> {
        let memory = self.named("shared memory", name, &self.program.shared)?;
        read_as(name, memory.1, value_in(&shared.values, slot_of(memory)).unwrap_or(&blank_of(memory)))
    }

    /// Writes one of a squad's memories at once. [`Shared`] has an example.
    pub fn remember_shared(&self, shared: &mut Shared, name: &str, value: impl Serialize) -> Result<()> {
        let memory = self.named("shared memory", name, &self.program.shared)?;
        put_in(Arc::make_mut(&mut shared.values), slot_of(memory), fit(memory, value)?);
        Ok(())
    }

    fn named<'a>(&self, what: &str, name: &str, all: &'a [(Text, Type<G>)]) -> Result<&'a (Text, Type<G>)> {
        let found = all.iter().find(|(other, _)| *other == name);
        found.ok_or_else(|| self.unknown(what, name, all.iter().map(|(other, _)| *other)))
    }

    /// The error for a name that is not among `known`. If the file declares it as something else, the fix says so.
    pub(super) fn unknown(&self, what: &str, name: &str, known: impl Iterator<Item = Text>) -> Error {
        let error = Error::unknown(what, name, known);
        let is_in = |all: &[(Text, Type<G>)]| all.iter().any(|(other, _)| *other == name);
        if is_in(&self.program.memory) {
            error.with_fix("it is a brain's own memory, so use `Machine::recall` or `remember`")
        } else if is_in(&self.program.shared) {
            error.with_fix("it is a shared memory, so use `Machine::recall_shared` or `remember_shared`")
        } else if self.program.constants.iter().any(|declared| declared.slot.name == name) {
            error.with_fix("it is a constant, so use `Machine::constant` or `set_constant`")
        } else {
            error
        }
    }
}

fn fit<G: Game>(&(name, kind): &(Text, Type<G>), value: impl Serialize) -> Result<Datum> {
    kind.read(json_for(name, value)?).ok_or_else(|| misfit(name, kind))
}

pub(super) fn json_for(name: &str, value: impl Serialize) -> Result<Json> {
    to_json(value).map_err(|why| Error::input(format!("the value does not fit `{name}`: {why}"), "give a plain value"))
}

pub(super) fn misfit<G: Game>(name: &str, kind: Type<G>) -> Error {
    let of_a_number = if kind.is::<f32>() { " that an `f32` can hold" } else { "" };
    Error::input(format!("the value does not fit `{name}`"), format!("give it {}{of_a_number}", kind.in_words()))
}

pub(super) fn read_as<T: DeserializeOwned, G: Game>(name: &str, kind: Type<G>, value: &Datum) -> Result<T> {
    value.read_as().map_err(|why| {
        Error::input(format!("`{name}` is {}: {why}", kind.in_words()), "ask for a type that fits, or an `Option`")
    })
}
