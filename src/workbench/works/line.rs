//! Naming one line of a machine, reading it, and turning what is typed there into an edit.

use std::fmt;

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use crate::error::{Error, Result};
use crate::language::{Edit, List, Place};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Line {
    pub part: Part,
    pub slot: Slot,
}

/// What the editor's form can show.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Part {
    #[default]
    Machine,
    State(String),
    /// An edge, by its state and its reason. With no state, it is from any.
    Edge(Option<String>, String),
    /// An ability, by its state and its name.
    Ability(String, String),
}

/// Which of a part's lines is meant.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Slot {
    Name,
    /// The one line under a key, such as `when`.
    Key(String),
    /// One of the actions under a key. The place after the last is for a new one.
    Action(String, usize),
    /// A memory, a constant or a `let`, by its table's key and its name. With no name, it is a new one.
    Declaration(String, Option<String>),
}

impl Part {
    pub fn place(&self) -> Place {
        match self.clone() {
            Self::Machine => Place::Species,
            Self::State(name) => Place::State(name),
            Self::Edge(owner, reason) => Place::Item(owner, List::Edges, reason),
            Self::Ability(owner, name) => Place::Item(Some(owner), List::Abilities, name),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Machine => "",
            Self::State(name) | Self::Edge(_, name) | Self::Ability(_, name) => name,
        }
    }

    pub fn called(&self, name: &str) -> Self {
        let mut part = self.clone();
        if let Self::State(own) | Self::Edge(_, own) | Self::Ability(_, own) = &mut part {
            name.clone_into(own);
        }
        part
    }

    /// The names of the edges or the abilities that are in one list with this one, in order.
    pub fn names_in_its_list(&self, machine: &Table) -> Vec<String> {
        let Place::Item(owner, list, _) = self.place() else { return Vec::new() };
        list.names(machine, owner.as_deref())
    }

    /// What this part is once `renamed`, which may be itself or its state, has a new name.
    pub fn after_renaming(&self, renamed: &Self, name: &str) -> Self {
        match (self.clone(), renamed) {
            _ if self == renamed => self.called(name),
            (Self::Edge(Some(owner), own), Self::State(old)) if owner == *old => Self::Edge(Some(name.to_owned()), own),
            (Self::Ability(owner, own), Self::State(old)) if owner == *old => Self::Ability(name.to_owned(), own),
            (other, _) => other,
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Machine => write!(f, "the machine"),
            Self::State(name) => write!(f, "the state “{name}”"),
            Self::Edge(_, reason) => write!(f, "the edge “{reason}”"),
            Self::Ability(_, name) => write!(f, "the ability “{name}”"),
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.slot {
            Slot::Name => write!(f, "the name of {}", self.part),
            Slot::Key(key) | Slot::Action(key, _) | Slot::Declaration(key, _) => write!(f, "`{key}` of {}", self.part),
        }
    }
}

impl Line {
    pub fn is_the_name_of_an_item(&self) -> bool {
        self.slot == Slot::Name && matches!(self.part, Part::Edge(..) | Part::Ability(..))
    }

    /// What a machine says here. It is `None` if the machine has no such line.
    pub fn read(&self, machine: &Table) -> Option<String> {
        let part = self.part.place().find(machine)?;
        match &self.slot {
            Slot::Name => Some(self.part.name().to_owned()),
            Slot::Key(key) => Some(lines(Some(part), key).concat()),
            Slot::Action(key, number) => lines(Some(part), key).into_iter().chain([String::new()]).nth(*number),
            Slot::Declaration(_, None) => Some(String::new()),
            Slot::Declaration(kind, Some(name)) => {
                let declared = part.get(kind)?.get(name)?;
                Some(format!("{} = {}", toml_edit::Key::new(name), declared.get("value").unwrap_or(declared)))
            }
        }
    }

    /// Where this line is now, given what it said. An action moves up or down as others come and go.
    pub fn found_again(&self, machine: &Table, said: &str) -> Self {
        let Slot::Action(key, _) = &self.slot else { return self.clone() };
        let actions = lines(self.part.place().find(machine), key);
        let number = actions.iter().map(String::as_str).chain([""]).position(|action| action == said);
        match number.filter(|_| self.read(machine).as_deref() != Some(said)) {
            Some(number) => Self { part: self.part.clone(), slot: Slot::Action(key.clone(), number) },
            None => self.clone(),
        }
    }

    /// The edit that makes a machine say `text` here. Emptying an action or a declaration removes it.
    pub fn edit(&self, machine: &Table, text: &str) -> Result<Edit> {
        let place = self.part.place();
        Ok(match (&self.slot, &place) {
            (Slot::Name, Place::Item(_, list, _)) => Edit::Set(place.clone(), list.naming().into(), Some(text.into())),
            (Slot::Name, _) => Edit::RenameState(self.part.name().to_owned(), text.to_owned()),
            (Slot::Key(key), _) => {
                let is_needed = !text.is_empty() || key == "when";
                Edit::Set(place, key.clone(), is_needed.then(|| text.into()))
            }
            (Slot::Action(key, number), _) => {
                let mut actions = lines(place.find(machine), key);
                let old = (*number).min(actions.len())..(number + 1).min(actions.len());
                actions.splice(old, (!text.is_empty()).then(|| text.to_owned()));
                let is_needed = !actions.is_empty() || key == "do";
                Edit::Set(place, key.clone(), is_needed.then(|| actions.into()))
            }
            (Slot::Declaration(kind, name), _) => declaration(machine, kind, name.as_deref(), text)?,
        })
    }
}

fn declaration(machine: &Table, kind: &str, old_name: Option<&str>, text: &str) -> Result<Edit> {
    let refusal = || Error::input("that is not `NAME = VALUE`", "write a name, `=`, and a number or words in quotes");
    let kind = ["memory", "shared", "constants", "let"].into_iter().find(|&it| it == kind).ok_or_else(refusal)?;
    let new: Table = text.parse().map_err(|_| refusal())?;
    // A constant that has a range, a unit and so on shows only its value, and an edit keeps the rest.
    let old = old_name.and_then(|name| machine.get(kind)?.get(name)?.as_table());
    let with_details = |value: Value| match old.filter(|old| old.contains_key("value") && !value.is_table()) {
        Some(details) => Table::from_iter(details.clone().into_iter().chain([("value".into(), value)])).into(),
        None => value,
    };
    let gone = old_name.filter(|&name| !new.contains_key(name));
    let removal = gone.map(|name| Edit::Set(Place::Names(kind), name.to_owned(), None));
    let additions = new.into_iter().map(|(name, value)| Edit::Set(Place::Names(kind), name, Some(with_details(value))));
    Ok(Edit::Several(removal.into_iter().chain(additions).collect()))
}

/// A value, or a list's items, as text.
pub(crate) fn lines(table: Option<&Table>, key: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
    match table.and_then(|table| table.get(key)) {
        Some(Value::Array(items)) => items.iter().map(text).collect(),
        one => one.into_iter().map(text).collect(),
    }
}
