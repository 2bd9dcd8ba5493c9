//! The changes that the editor makes to a whole machine.

use toml::{Table, Value};

use crate::error::{Error, Result};

/// Which of a state's two lists is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum List {
    Edges,
    Abilities,
}

/// One table of a machine.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    #[default]
    Species,
    /// `memory`, `shared`, `constants` or `let`.
    Names(&'static str),
    State(String),
    /// An edge by its reason, or an ability by its name. With no state, it is an edge from any state.
    Item(Option<String>, List, String),
}

/// One change to a machine's TOML.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Edit {
    /// Sets a key of a table, or removes the key if there is no value.
    Set(Place, String, Option<Value>),
    AddState(String),
    RenameState(String, String),
    /// Puts a state within a parent, or makes it outermost if there is none.
    Nest(String, Option<String>),
    /// Adds an edge or an ability at the top of its list. For an edge, the name is that of the state that it leads to.
    AddItem(Place, Option<String>),
    /// Moves an edge or an ability so many places down its list, or up if that is negative.
    MoveItem(Place, isize),
    /// Deletes an edge, an ability or a state. The edges that lead to a state go with it, and its children move out.
    Delete(Place),
    Several(Vec<Edit>),
}

impl List {
    /// The key that holds an item's name.
    pub fn naming(self) -> &'static str {
        if self == Self::Edges { "reason" } else { "name" }
    }

    fn key(self, owner: Option<&str>) -> &'static str {
        match (self, owner) {
            (Self::Abilities, _) => "can",
            (_, Some(_)) => "check_conditions",
            (_, None) => "from_any_state",
        }
    }

    /// The names of its items, in order.
    pub fn names(self, machine: &Table, owner: Option<&str>) -> Vec<String> {
        self.items(machine, owner)
            .iter()
            .filter_map(|item| Some(item.get(self.naming())?.as_str()?.to_owned()))
            .collect()
    }

    /// Whether any state, or the machine itself, has an item of this name.
    pub fn has_anywhere(self, machine: &Table, name: &str) -> bool {
        let states = Place::states(machine);
        let mut owners = states.iter().map(|state| Some(state.as_str())).chain([None]);
        owners.any(|owner| self.names(machine, owner).iter().any(|other| other == name))
    }

    fn items<'a>(self, machine: &'a Table, owner: Option<&str>) -> &'a [Value] {
        match Place::owner(owner).find(machine).and_then(|owner_table| owner_table.get(self.key(owner))) {
            Some(Value::Array(items)) => items,
            one => one.map_or(&[], std::slice::from_ref),
        }
    }

    fn items_mut<'a>(self, machine: &'a mut Table, owner: Option<&str>) -> Option<&'a mut Vec<Value>> {
        let items = Value::Array(self.items(machine, owner).to_vec());
        let list = Place::owner(owner).find_mut(machine)?.entry(self.key(owner)).or_insert(false.into());
        *list = items;
        list.as_array_mut()
    }
}

impl Place {
    pub fn owner(state: Option<&str>) -> Self {
        state.map_or(Self::Species, |name| Self::State(name.to_owned()))
    }

    pub fn find<'a>(&self, machine: &'a Table) -> Option<&'a Table> {
        match self {
            Self::Species => Some(machine),
            Self::Names(kind) => machine.get(*kind)?.as_table(),
            Self::State(name) => machine.get("states")?.get(name)?.as_table(),
            Self::Item(owner, list, _) => list.items(machine, owner.as_deref())[self.position(machine)?].as_table(),
        }
    }

    fn find_mut<'a>(&self, machine: &'a mut Table) -> Option<&'a mut Table> {
        match (self, self.position(machine)) {
            (Self::Species, _) => Some(machine),
            (Self::Names(kind), _) => machine.entry(*kind).or_insert(Table::new().into()).as_table_mut(),
            (Self::State(name), _) => machine.get_mut("states")?.get_mut(name)?.as_table_mut(),
            (Self::Item(owner, list, _), place) => list.items_mut(machine, owner.as_deref())?[place?].as_table_mut(),
        }
    }

    fn position(&self, machine: &Table) -> Option<usize> {
        let Self::Item(owner, list, name) = self else { return None };
        list.names(machine, owner.as_deref()).iter().position(|other| other == name)
    }

    /// The names of a machine's states, those that are switched off included.
    pub fn states(machine: &Table) -> Vec<String> {
        machine.get("states").and_then(Value::as_table).into_iter().flat_map(Table::keys).cloned().collect()
    }
}

impl Edit {
    /// Gives a state its place in the diagram.
    pub fn placing(state: &str, at: glam::Vec2) -> Self {
        let at = at.round().clamp(glam::Vec2::splat(-1e4), glam::Vec2::splat(1e4)).to_array().map(|it| it as i64);
        Self::Set(Place::State(state.to_owned()), "at".to_owned(), Some(at.to_vec().into()))
    }

    /// Whether it makes a state, an edge or an ability, which then wants a name.
    pub fn adds_something(&self) -> bool {
        match self {
            Self::Several(edits) => edits.iter().any(Self::adds_something),
            other => matches!(other, Self::AddState(_) | Self::AddItem(..)),
        }
    }

    /// Whether the diagram could be laid out differently after it.
    pub fn changes_the_shape(&self) -> bool {
        match self {
            Self::Set(Place::Names(_) | Place::Item(_, List::Abilities, _), ..) => false,
            Self::Set(_, key, _) => {
                !["entry", "think", "exit", "when", "then", "about", "patient"].contains(&key.as_str())
            }
            Self::AddItem(Place::Item(_, list, _), _) => *list == List::Edges,
            Self::Several(edits) => edits.iter().any(Self::changes_the_shape),
            _ => true,
        }
    }

    pub fn apply(&self, machine: &mut Table) -> Result<()> {
        match self {
            Self::AddState(name) | Self::RenameState(_, name) if Place::states(machine).contains(name) => {
                Err(Error::input(format!("there is already a state called `{name}`"), "choose another name"))
            }
            Self::Several(edits) => edits.iter().try_for_each(|edit| edit.apply(machine)),
            _ => self
                .carry_out(machine)
                .ok_or_else(|| Error::input("the file no longer has that part", "choose it again")),
        }
    }

    fn carry_out(&self, machine: &mut Table) -> Option<()> {
        match self {
            Self::Set(place, key, Some(value)) => drop(place.find_mut(machine)?.insert(key.clone(), value.clone())),
            Self::Set(place, key, None) => place.find_mut(machine)?.retain(|other, _| other != key),
            Self::AddState(name) => drop(states(machine)?.insert(name.clone(), Table::new().into())),
            Self::RenameState(old, new) => rename_state(machine, old, new),
            Self::Nest(name, parent) => {
                let state = Place::State(name.clone()).find_mut(machine)?;
                state.retain(|key, _| key != "within");
                if let Some(parent) = parent {
                    state.insert("within".to_owned(), parent.as_str().into());
                }
                mend_first_children(machine);
            }
            Self::AddItem(Place::Item(owner, list, name), to) => {
                let mut item = Table::from_iter(to.iter().map(|to| ("to".to_owned(), to.as_str().into())));
                item.extend([(list.naming().to_owned(), name.as_str().into()), ("when".to_owned(), "false".into())]);
                if to.is_none() {
                    item.insert("do".to_owned(), Value::Array(Vec::new()));
                }
                list.items_mut(machine, owner.as_deref())?.insert(0, item.into());
            }
            Self::MoveItem(place @ Place::Item(owner, list, _), by) => {
                let from = place.position(machine)?;
                let items = list.items_mut(machine, owner.as_deref())?;
                let item = items.remove(from);
                items.insert(from.saturating_add_signed(*by).min(items.len()), item);
            }
            Self::Delete(place @ Place::Item(owner, list, _)) => {
                let position = place.position(machine)?;
                list.items_mut(machine, owner.as_deref())?.remove(position);
            }
            Self::Delete(Place::State(name)) => delete_state(machine, name)?,
            _ => return None,
        }
        Some(())
    }
}

fn states(machine: &mut Table) -> Option<&mut Table> {
    machine.get_mut("states")?.as_table_mut()
}

fn text_of(machine: &Table, state: &str, key: &str) -> Option<String> {
    Some(machine.get("states")?.get(state)?.get(key)?.as_str()?.to_owned())
}

pub(super) fn rename_state(machine: &mut Table, old: &str, new: &str) {
    if let Some(states) = states(machine) {
        let renamed = |(name, state): (String, Value)| (if name == old { new.to_owned() } else { name }, state);
        *states = std::mem::take(states).into_iter().map(renamed).collect();
    }
    rename_references(machine, old, new);
}

fn rename_references(table: &mut Table, old: &str, new: &str) {
    for (key, value) in table.iter_mut() {
        match (key.as_str(), value) {
            ("start" | "within" | "first" | "to", Value::String(name)) if name == old => *name = new.to_owned(),
            ("states", Value::Table(states)) => {
                for state in states.iter_mut().filter_map(|(_, state)| state.as_table_mut()) {
                    rename_references(state, old, new);
                }
            }
            ("check_conditions" | "from_any_state", Value::Array(edges)) => {
                for edge in edges.iter_mut().filter_map(Value::as_table_mut) {
                    rename_references(edge, old, new);
                }
            }
            ("check_conditions" | "from_any_state", Value::Table(edge)) => rename_references(edge, old, new),
            _ => {}
        }
    }
}

fn delete_state(machine: &mut Table, name: &str) -> Option<()> {
    for other in Place::states(machine) {
        if text_of(machine, &other, "within").as_deref() == Some(name) {
            Edit::Nest(other, text_of(machine, name, "within")).carry_out(machine)?;
        }
    }
    states(machine)?.retain(|other, _| other != name);
    let remaining = Place::states(machine);
    for owner in remaining.iter().map(|state| Some(state.as_str())).chain([None]) {
        let leads_there = |edge: &Value| edge.get("to").and_then(Value::as_str) == Some(name);
        if List::Edges.items(machine, owner).iter().any(leads_there) {
            List::Edges.items_mut(machine, owner)?.retain(|edge| !leads_there(edge));
        }
    }
    if let Some(first) = remaining.first().filter(|_| machine["start"].as_str() == Some(name)) {
        machine["start"] = first.as_str().into();
    }
    mend_first_children(machine);
    Some(())
}

/// Gives each parent a first child that is its own, and takes that from a state that has no children left.
fn mend_first_children(machine: &mut Table) {
    for parent in Place::states(machine) {
        let mut children = Place::states(machine);
        children.retain(|child| text_of(machine, child, "within").as_ref() == Some(&parent));
        let first =
            text_of(machine, &parent, "first").filter(|first| children.contains(first)).or(children.first().cloned());
        match (Place::State(parent).find_mut(machine), first) {
            (Some(state), Some(first)) => drop(state.insert("first".to_owned(), first.into())),
            (Some(state), None) => state.retain(|key, _| key != "first" && key != "remembers"),
            (None, _) => {}
        }
    }
}
