//! Reading and setting a machine's constants from Rust, for one brain or for all.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::brain::{Brain, Overrides};
use super::changes::Changes;
use super::host::Game;
use super::machine::Machine;
use super::memories::{json_for, misfit, read_as};
use super::mind::Mind;
use super::outline::{Variable, Version, put_in, value_in};
use crate::error::Result;
use crate::file::{ConstantFile, Literal, MachineFile};
use crate::language::{Constant, Datum, Text, Type};

/// A constant, as its file declares it.
pub(super) struct DeclaredConstant<G: Game> {
    pub slot: Variable,
    kind: Type<G>,
    pub value: Datum,
    file: ConstantFile,
}

impl<G: Game> DeclaredConstant<G> {
    pub fn new(name: Text, Constant { kind, value, .. }: Constant<G>, machine: &MachineFile) -> Self {
        let slot = Variable { name, kind: kind.name() };
        Self { slot, kind, value: value.unwrap_or(Datum::None), file: machine.constants[name].clone() }
    }

    /// A value for it, if its declaration allows that one.
    fn fit(&self, json: Json) -> Result<Datum> {
        let misfit = || misfit(self.slot.name, self.kind);
        if !matches!(self.file.value, Literal::Typed(..)) {
            let mut file = self.file.clone();
            file.value = Literal::deserialize(&json).map_err(|_| misfit())?;
            file.check().map_err(|error| error.about(self.slot.name))?;
        }
        self.kind.read(json).ok_or_else(misfit)
    }
}

impl<G: Game> Machine<G> {
    /// Reads a constant, as any Rust type that fits it. [`set_constant`](Self::set_constant) has an example.
    pub fn constant<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        let (place, declared) = self.constant_named(name)?;
        read_as(name, declared.kind, &self.version.constants[place])
    }

    /// Sets a constant for every brain, but for those that have a value of their own. The value must fit its type, its
    /// `range` and its `choices`. It lasts through a reload, unless that changes the constant's value in the file.
    ///
    /// ```
    /// # use antnest_machine::{Game, Machine, Words};
    /// # struct Guard;
    /// # impl Game for Guard { type Me<'a> = Guard; }
    /// let text = "start = 'a'\nconstants.sight = { value = 12, range = [0, 50] }\nstates.a = {}";
    /// let mut machine = Machine::parse("guard.toml", text, &Words::<Guard>::standard())?;
    /// let mut dazzled = machine.start(&mut Guard, 1);
    ///
    /// machine.set_constant_of(&mut dazzled, "sight", 2)?;
    /// machine.set_constant("sight", 20)?;
    /// assert!(machine.set_constant("sight", 99).is_err());
    /// assert_eq!(machine.constant::<u32>("sight")?, 20);
    /// assert_eq!(machine.constant_of::<u32>(&dazzled, "sight")?, 2);
    ///
    /// machine.reset_constant_of(&mut dazzled, "sight")?;
    /// assert_eq!(machine.constant_of::<u32>(&dazzled, "sight")?, 20);
    /// # Ok::<(), antnest_machine::Error>(())
    /// ```
    pub fn set_constant(&mut self, name: &str, value: impl Serialize) -> Result<()> {
        let (place, declared) = self.constant_named(name)?;
        let value = declared.fit(json_for(name, value)?)?;
        if value != self.version.constants[place] {
            self.put_constant(place, value);
        }
        Ok(())
    }

    /// Reads a constant as one brain has it. [`set_constant`](Self::set_constant) has an example.
    pub fn constant_of<T: DeserializeOwned>(&self, brain: &Brain, name: &str) -> Result<T> {
        self.check_owns(brain)?;
        let (place, declared) = self.constant_named(name)?;
        let own = brain.settings.as_ref().and_then(|settings| value_in(&settings.constants, declared.slot));
        read_as(name, declared.kind, own.unwrap_or(&self.version.constants[place]))
    }

    /// Gives one brain a value of its own for a constant, which is saved with it.
    /// [`set_constant`](Self::set_constant) has an example.
    pub fn set_constant_of(&self, brain: &mut Brain, name: &str, value: impl Serialize) -> Result<()> {
        self.check_owns(brain)?;
        let (_, declared) = self.constant_named(name)?;
        let value = declared.fit(json_for(name, value)?)?;
        put_in(&mut brain.settings.get_or_insert_default().constants, declared.slot, value);
        self.tune_if_current(brain);
        Ok(())
    }

    /// Has one brain go by the machine's value again. [`set_constant`](Self::set_constant) has an example.
    pub fn reset_constant_of(&self, brain: &mut Brain, name: &str) -> Result<()> {
        self.check_owns(brain)?;
        let (_, declared) = self.constant_named(name)?;
        if let Some(settings) = &mut brain.settings {
            settings.constants.retain(|(slot, _)| *slot != declared.slot);
        }
        self.tune_if_current(brain);
        Ok(())
    }

    fn constant_named(&self, name: &str) -> Result<(usize, &DeclaredConstant<G>)> {
        let all = &self.program.constants;
        let found = all.iter().enumerate().find(|(_, declared)| declared.slot.name == name);
        found.ok_or_else(|| self.unknown("constant", name, all.iter().map(|declared| declared.slot.name)))
    }

    fn put_constant(&mut self, place: usize, value: Datum) {
        let mut version = Version::clone(&self.version);
        Arc::make_mut(&mut version.constants)[place] = value;
        self.version = Arc::new(version);
    }

    /// Any other brain is tuned as it is taken over.
    fn tune_if_current(&self, brain: &mut Brain) {
        if brain.is_of(&self.version) {
            self.tune(&mut brain.mind, &mut brain.settings);
        }
    }

    /// Gives a brain the machine's constants, with its own laid over them. One that is `at_birth` becomes its own.
    pub(super) fn tune(&self, mind: &mut Mind, settings: &mut Option<Box<Overrides>>) {
        mind.constants = self.version.constants.clone();
        for (place, DeclaredConstant { slot, file, .. }) in self.program.constants.iter().enumerate() {
            match settings.as_ref().and_then(|settings| value_in(&settings.constants, *slot)) {
                Some(own) => Arc::make_mut(&mut mind.constants)[place] = own.clone(),
                None if file.at_birth == Some(true) => {
                    put_in(&mut settings.get_or_insert_default().constants, *slot, mind.constants[place].clone());
                }
                None => {}
            }
        }
    }

    /// The place and the new form of a value that was set for another loading of the machine, if it still fits.
    fn refit_constant(&self, slot: Variable, value: &Datum) -> Option<(usize, Datum)> {
        let (place, declared) = self.constant_named(slot.name).ok().filter(|(_, it)| it.slot == slot)?;
        Some((place, declared.fit(value.to_json()).ok()?))
    }

    /// Drops those of a brain's own constants that no longer fit.
    pub(super) fn keep_constants_of(&self, brain: &mut Brain, changes: &mut Changes) {
        let Some(settings) = &mut brain.settings else { return };
        for (slot, value) in std::mem::take(&mut settings.constants) {
            match self.refit_constant(slot, &value) {
                Some((_, value)) => settings.constants.push((slot, value)),
                None => changes.lose_constant(slot.name, &value),
            }
        }
    }

    /// Takes over what has been set for all in the machine that this one replaces.
    pub(super) fn keep_constants_from(&mut self, old: &Self, changes: &mut Changes) {
        let all = old.program.constants.iter().zip(&*old.version.constants);
        for (declared, value) in all.filter(|(declared, value)| declared.value != **value) {
            let is_unedited = |(place, _): &(usize, Datum)| self.program.constants[*place].value == declared.value;
            match self.refit_constant(declared.slot, value).filter(is_unedited) {
                Some((place, value)) => self.put_constant(place, value),
                None => changes.lose_constant(declared.slot.name, value),
            }
        }
    }
}
