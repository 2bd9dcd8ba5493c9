//! The changes that an editor makes to a whole machine.

use serde::{Deserialize, Serialize};
use toml::Value;

use super::{AbilityFile, About, Declaration, EdgeFile, Expression, Items, MachineFile, Place, StateFile, WhichList};
use crate::error::{Error, Result};

/// One change to a machine.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Changes one thing about a part.
    Set(Place, NewValue),
    /// Gives a part another name, wherever it is used. [`Family::rename`](super::Family::rename) carries this out.
    Rename(Place, String),
    /// Adds a constant, a memory or a `let`, or replaces the one of that name.
    Declare(String, Declaration),
    /// Adds an empty state.
    AddState(String),
    /// Puts a state within a parent, or makes it outermost if there is none.
    Nest(String, Option<String>),
    /// Adds an edge or an ability at the top of its list. For an edge, the name is that of the state that it leads to.
    AddItem(Place, Option<String>),
    /// Moves an edge or an ability so many places down its list, or up if that is negative.
    MoveItem(Place, isize),
    /// Deletes a part. The edges that lead to a state go with it, and its children move out.
    Delete(Place),
    /// Makes each in turn.
    Several(Vec<Edit>),
}

/// One thing about a part, with its new value.
#[derive(Clone, Debug, PartialEq)]
pub enum NewValue {
    /// The machine's first state.
    Start(String),
    /// A state's note. An empty one is left out.
    About(String),
    /// A parent's first child.
    First(String),
    /// A state's place in a diagram.
    At([f64; 2]),
    /// A state's red, green and blue in a diagram.
    Colour([u8; 3]),
    /// One of its flags.
    Flag(Flag, bool),
    /// One of its lists of actions.
    Actions(Part, Vec<String>),
    /// An edge's or an ability's condition.
    When(String),
    /// An edge's weight. An empty one is left out.
    Weight(String),
    /// The state that an edge leads to. With none, it leads back.
    Target(Option<String>),
}

/// The flags of a state. An edge and an ability have only `Off`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Flag {
    Off,
    Remembers,
    Final,
    Patient,
}

/// The lists of actions: a state has the first three, an edge `Then`, and an ability `Do`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Part {
    Entry,
    Think,
    Exit,
    Then,
    Do,
}

impl Part {
    /// Its key in a file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Entry => "entry",
            Self::Think => "think",
            Self::Exit => "exit",
            Self::Then => "then",
            Self::Do => "do",
        }
    }
}

/// What a form shows. A place that the machine lacks gives nothing.
impl MachineFile {
    pub(super) fn abilities(&self, owner: Option<&str>) -> &[AbilityFile] {
        owner.and_then(|name| self.states.get(name)).map_or(&[], |state| &state.can)
    }

    /// The state at a place.
    pub fn state(&self, place: &Place) -> Option<&StateFile> {
        if let Place::State(name) = place { self.states.get(name) } else { None }
    }

    /// The edge at a place.
    pub fn edge(&self, place: &Place) -> Option<&EdgeFile> {
        let Place::Item(owner, WhichList::Edges, reason) = place else { return None };
        self.edges(owner.as_deref()).iter().find(|edge| edge.reason == *reason)
    }

    /// The ability at a place.
    pub fn ability(&self, place: &Place) -> Option<&AbilityFile> {
        let Place::Item(owner, WhichList::Abilities, name) = place else { return None };
        self.abilities(owner.as_deref()).iter().find(|ability| ability.name == *name)
    }

    /// Whether it has a part.
    pub fn has(&self, place: &Place) -> bool {
        match place {
            Place::Machine => true,
            Place::Declared(name) => self.own_names().any(|other| other == name),
            _ => self.state(place).is_some() || self.edge(place).is_some() || self.ability(place).is_some(),
        }
    }

    /// The condition of an edge or an ability.
    pub fn when(&self, place: &Place) -> Option<&Expression> {
        self.edge(place).map_or_else(|| self.ability(place)?.when.as_ref(), |edge| edge.when.as_ref())
    }

    /// One of a part's lists of actions.
    pub fn actions(&self, place: &Place, part: Part) -> &[Expression] {
        let actions = match part {
            Part::Entry => self.state(place).map(|state| &state.entry),
            Part::Think => self.state(place).map(|state| &state.think),
            Part::Exit => self.state(place).map(|state| &state.exit),
            Part::Then => self.edge(place).map(|edge| &edge.then),
            Part::Do => self.ability(place).map(|ability| &ability.actions),
        };
        actions.map_or(&[], |actions| actions)
    }

    /// One of a part's flags.
    pub fn flag(&self, place: &Place, flag: Flag) -> bool {
        let of_an_item = self.edge(place).map(|edge| edge.off).or(self.ability(place).map(|ability| ability.off));
        let value = match (flag, self.state(place)) {
            (Flag::Off, None) => of_an_item.flatten(),
            (Flag::Off, Some(state)) => state.off,
            (Flag::Remembers, Some(state)) => state.remembers,
            (Flag::Final, Some(state)) => state.is_final,
            (Flag::Patient, Some(state)) => state.patient,
            (_, None) => None,
        };
        value == Some(true)
    }
}

impl Edit {
    /// Gives a state its place in the diagram.
    pub fn placing(state: &str, at: glam::Vec2) -> Self {
        let at = at.round().clamp(glam::Vec2::splat(-1e4), glam::Vec2::splat(1e4));
        Self::Set(Place::State(state.to_owned()), NewValue::At(at.as_dvec2().into()))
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
        let is_drawn = |place: &Place| !matches!(place, Place::Declared(_) | Place::Item(_, WhichList::Abilities, _));
        match self {
            Self::Set(
                _,
                NewValue::About(_) | NewValue::Actions(..) | NewValue::When(_) | NewValue::Flag(Flag::Patient, _),
            )
            | Self::Declare(..) => false,
            Self::Set(place, _)
            | Self::Rename(place, _)
            | Self::AddItem(place, _)
            | Self::MoveItem(place, _)
            | Self::Delete(place) => is_drawn(place),
            Self::AddState(_) | Self::Nest(..) => true,
            Self::Several(edits) => edits.iter().any(Self::changes_the_shape),
        }
    }

    pub(super) fn apply(&self, machine: &mut MachineFile) -> Result<()> {
        let twice = |what: &str, name: &str| {
            Error::input(format!("there is already {what} called `{name}`"), "choose another name")
        };
        match self {
            Self::AddState(name) if machine.states.contains_key(name) => Err(twice("a state", name)),
            Self::AddItem(place @ Place::Item(.., name), _) if machine.has(place) => Err(twice("one", name)),
            Self::Several(edits) => edits.iter().try_for_each(|edit| edit.apply(machine)),
            _ => self.carry_out(machine).ok_or_else(Self::of_a_part_that_is_gone),
        }
    }

    pub(super) fn of_a_part_that_is_gone() -> Error {
        Error::input("the file no longer has that part", "choose it again")
    }

    fn carry_out(&self, machine: &mut MachineFile) -> Option<()> {
        match self.clone() {
            Self::Set(Place::Machine, NewValue::Start(state)) => machine.start = Some(state),
            Self::Set(Place::State(name), setting) => machine.states.get_mut(&name)?.set(setting)?,
            Self::Set(Place::Item(owner, WhichList::Edges, reason), setting) => {
                machine.edges_mut(owner.as_deref())?.iter_mut().find(|edge| edge.reason == reason)?.set(setting)?;
            }
            Self::Set(Place::Item(owner, WhichList::Abilities, name), setting) => {
                machine.states.get_mut(&owner?)?.can.iter_mut().find(|ability| ability.name == name)?.set(setting)?;
            }
            Self::Declare(name, declaration) => machine.declare(name, declaration),
            Self::AddState(name) => _ = machine.states.insert(name, StateFile::default()),
            Self::Nest(name, parent) => {
                machine.states.get_mut(&name)?.within = parent;
                machine.mend_first_children();
            }
            Self::AddItem(Place::Item(owner, WhichList::Edges, reason), to) => {
                let edge = EdgeFile { to, reason, when: Some("false".into()), ..EdgeFile::default() };
                machine.edges_mut(owner.as_deref())?.insert(0, edge);
            }
            Self::AddItem(Place::Item(owner, WhichList::Abilities, name), _) => {
                let ability =
                    AbilityFile { name, when: Some("false".into()), actions: Items::from_iter([]), off: None };
                machine.states.get_mut(&owner?)?.can.insert(0, ability);
            }
            Self::MoveItem(place, by) => machine.move_item(place, Some(by))?,
            Self::Delete(Place::State(name)) => machine.delete_state(&name)?,
            Self::Delete(Place::Declared(name)) => machine.undeclare(&name),
            Self::Delete(place) => machine.move_item(place, None)?,
            _ => return None,
        }
        Some(())
    }
}

/// A flag that is false is left out.
fn flag(value: bool) -> Option<bool> {
    value.then_some(true)
}

fn set_actions(list: &mut Items<Expression>, actions: Vec<String>) {
    if actions.is_empty() {
        *list = Items::default();
    }
    **list = actions.into_iter().map(Expression::from).collect();
}

impl StateFile {
    fn set(&mut self, setting: NewValue) -> Option<()> {
        match setting {
            NewValue::About(note) => self.about = (!note.is_empty()).then_some(About(note)),
            NewValue::First(child) => self.first = Some(child),
            NewValue::At(at) => self.at = Some(at),
            NewValue::Colour(colour) => self.colour = Some(colour),
            NewValue::Flag(Flag::Off, value) => self.off = flag(value),
            NewValue::Flag(Flag::Remembers, value) => self.remembers = flag(value),
            NewValue::Flag(Flag::Final, value) => self.is_final = flag(value),
            NewValue::Flag(Flag::Patient, value) => self.patient = flag(value),
            NewValue::Actions(Part::Entry, actions) => set_actions(&mut self.entry, actions),
            NewValue::Actions(Part::Think, actions) => set_actions(&mut self.think, actions),
            NewValue::Actions(Part::Exit, actions) => set_actions(&mut self.exit, actions),
            _ => return None,
        }
        Some(())
    }
}

impl EdgeFile {
    fn set(&mut self, setting: NewValue) -> Option<()> {
        match setting {
            NewValue::When(text) => self.when = Some(text.into()),
            NewValue::Weight(text) => {
                let is_bare = text.parse::<Value>().is_ok_and(|value| value.is_integer() || value.is_float());
                self.weight = (!text.is_empty()).then_some(Expression { text, is_bare });
            }
            NewValue::Target(to) => {
                self.back = flag(to.is_none());
                self.to = to;
            }
            NewValue::Actions(Part::Then, actions) => set_actions(&mut self.then, actions),
            NewValue::Flag(Flag::Off, value) => self.off = flag(value),
            _ => return None,
        }
        Some(())
    }
}

impl AbilityFile {
    fn set(&mut self, setting: NewValue) -> Option<()> {
        match setting {
            NewValue::When(text) => self.when = Some(text.into()),
            NewValue::Actions(Part::Do, actions) => *self.actions = actions.into_iter().map(Expression::from).collect(),
            NewValue::Flag(Flag::Off, value) => self.off = flag(value),
            _ => return None,
        }
        Some(())
    }
}

impl MachineFile {
    /// Moves an edge or an ability by so many places, or else out of its list.
    fn move_item(&mut self, place: Place, by: Option<isize>) -> Option<()> {
        fn shift<T>(items: &mut Vec<T>, from: usize, by: Option<isize>) {
            let item = items.remove(from);
            if let Some(by) = by {
                items.insert(from.saturating_add_signed(by).min(items.len()), item);
            }
        }
        let Place::Item(owner, list, name) = place else { return None };
        let from = list.names(self, owner.as_deref()).iter().position(|other| *other == name)?;
        match list {
            WhichList::Edges => shift(self.edges_mut(owner.as_deref())?, from, by),
            WhichList::Abilities => shift(&mut self.states.get_mut(&owner?)?.can, from, by),
        }
        Some(())
    }

    fn delete_state(&mut self, name: &str) -> Option<()> {
        let gone = self.states.shift_remove(name)?;
        for child in self.states.values_mut().filter(|state| state.within.as_deref() == Some(name)) {
            child.within.clone_from(&gone.within);
        }
        for edges in self.edge_lists_mut() {
            edges.retain(|edge| edge.to.as_deref() != Some(name));
        }
        if let Some(first) = self.states.keys().next().filter(|_| self.start.as_deref() == Some(name)) {
            self.start = Some(first.clone());
        }
        self.mend_first_children();
        Some(())
    }

    /// Gives each parent a first child that is its own, and takes that from a state that has no children left.
    fn mend_first_children(&mut self) {
        let parents = Vec::from_iter(self.states.iter().map(|(name, state)| (name.clone(), state.within.clone())));
        for (name, state) in &mut self.states {
            let children = || parents.iter().filter(|(_, parent)| parent.as_ref() == Some(name)).map(|it| &it.0);
            state.first = children().find(|child| state.first.as_ref() == Some(child)).or(children().next()).cloned();
            state.remembers = state.remembers.filter(|_| state.first.is_some());
        }
    }
}
