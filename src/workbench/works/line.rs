//! Naming one line of a machine, reading it, and turning what is typed there into an edit.

use std::fmt;

use antnest_machine::file::{Edit, Expression, MachineFile, NameTable, NewValue, Part, Place, Renaming};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Line {
    pub place: Place,
    pub slot: WhichLine,
}

/// Which of a part's lines is meant.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum WhichLine {
    Name,
    About,
    When,
    Weight,
    /// One of a list of actions. The place after the last is for a new one.
    Action(Part, usize),
    /// A memory, a constant or a `let`. With no name, it is a new one.
    Declaration(NameTable, Option<String>),
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let key = match &self.slot {
            WhichLine::Name => return write!(f, "the name of {}", self.place),
            WhichLine::About => "about",
            WhichLine::When => "when",
            WhichLine::Weight => "weight",
            WhichLine::Action(part, _) => part.key(),
            WhichLine::Declaration(names, _) => names.key(),
        };
        write!(f, "`{key}` of {}", self.place)
    }
}

impl Line {
    pub fn is_the_name_of_an_item(&self) -> bool {
        self.slot == WhichLine::Name && matches!(self.place, Place::Item(..))
    }

    /// What a machine says here. It is `None` if the machine has no such line.
    pub fn read(&self, machine: &MachineFile) -> Option<String> {
        let place = Some(&self.place).filter(|place| machine.has(place))?;
        let text = |expression: Option<&Expression>| expression.map_or("", |it| it.text.trim()).to_owned();
        match &self.slot {
            WhichLine::Name => Some(place.name().to_owned()),
            WhichLine::About => Some(machine.state(place)?.about.as_ref().map_or("", |it| it.0.trim()).to_owned()),
            WhichLine::When => Some(text(machine.when(place))),
            WhichLine::Weight => Some(text(machine.edge(place)?.weight.as_ref())),
            WhichLine::Action(part, number) => {
                self.actions(machine, *part).into_iter().chain([String::new()]).nth(*number)
            }
            WhichLine::Declaration(_, None) => Some(String::new()),
            WhichLine::Declaration(names, Some(name)) => {
                names.lines(machine).into_iter().find(|it| it.name == *name).map(|it| it.line)
            }
        }
    }

    fn actions(&self, machine: &MachineFile, part: Part) -> Vec<String> {
        machine.actions(&self.place, part).iter().map(|action| action.text.trim().to_owned()).collect()
    }

    /// Where this line of the machine `of` is after an edit, given what it `said`.
    pub fn after_an_edit(&self, of: &str, renaming: Option<&Renaming>, machine: &MachineFile, said: &str) -> Self {
        let place = renaming.map_or(self.place.clone(), |renaming| renaming.place(of, &self.place));
        Self { place, slot: self.slot.clone() }.found_again(machine, said)
    }

    /// An action moves up or down as others come and go.
    fn found_again(&self, machine: &MachineFile, said: &str) -> Self {
        let WhichLine::Action(part, _) = self.slot else { return self.clone() };
        let number = self.actions(machine, part).iter().map(String::as_str).chain([""]).position(|it| it == said);
        match number.filter(|_| self.read(machine).as_deref() != Some(said)) {
            Some(number) => Self { place: self.place.clone(), slot: WhichLine::Action(part, number) },
            None => self.clone(),
        }
    }

    /// The edit that makes a machine say `text` here. Emptying an action or a declaration removes it.
    pub fn edit(&self, machine: &MachineFile, text: &str) -> Result<Edit> {
        self.read(machine)
            .ok_or_else(|| Error::input("the machine no longer has this part", "copy the text, or undo"))?;
        let (place, text) = (self.place.clone(), text.to_owned());
        let setting = match &self.slot {
            WhichLine::Name => return Ok(Edit::Rename(place, text)),
            WhichLine::Declaration(names, name) => return names.edit(name.as_deref(), &text),
            WhichLine::About => NewValue::About(text),
            WhichLine::When => NewValue::When(text),
            WhichLine::Weight => NewValue::Weight(text),
            &WhichLine::Action(part, number) => {
                let mut actions = Vec::from_iter(machine.actions(&place, part).iter().map(|it| it.text.clone()));
                let old = number.min(actions.len())..(number + 1).min(actions.len());
                actions.splice(old, Some(text).filter(|text| !text.is_empty()));
                NewValue::Actions(part, actions)
            }
        };
        Ok(Edit::Set(place, setting))
    }
}
