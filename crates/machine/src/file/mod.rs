//! A machine as its file writes it: typed, but with its expressions still as text.
//!
//! `read.rs` and `write.rs` go to and from TOML, and lose nothing on the way. All else works on the types here: laying
//! changes over a base, `extends`, editing and renaming.

mod constant;
mod declaration;
mod edit;
mod expectations;
mod extras;
mod family;
mod items;
mod lay;
mod mention;
mod node;
mod place;
mod read;
mod rename;
mod write;

use std::collections::BTreeSet;

use indexmap::IndexMap;

pub use self::constant::{ConstantFile, Literal};
pub use self::declaration::{Declaration, DeclarationLine, NameTable};
pub use self::edit::{Edit, Flag, NewValue, Part};
pub use self::expectations::{Expectation, Expected, MessageFile, Setup, TestFile, TestKeys};
pub use self::extras::{Extras, HostKeys};
pub use self::family::{Family, Outside};
pub use self::items::Items;
pub(crate) use self::items::NamedItem;
pub use self::mention::{Mention, NameKind, NameQuestion, Whose};
pub use self::node::Node;
pub use self::place::{Place, WhichList};
pub use self::rename::{Renamed, Renaming};
use crate::error::KeyPath;
use crate::language::syntax::{self, Form, Name};

/// One machine, or some changes to one. A key that the file leaves out is `None` or empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MachineFile {
    /// The machine that this one starts from.
    pub extends: Option<String>,
    /// What it is for.
    pub about: Option<About>,
    /// The first state.
    pub start: Option<String>,
    /// Named values that the machine can only read.
    pub constants: ByName<ConstantFile>,
    /// The type of each memory that a creature has to itself.
    pub memory: ByName<String>,
    /// The type of each memory that creatures have in common.
    pub shared: ByName<String>,
    /// Named expressions.
    pub lets: ByName<Expression>,
    /// Actions that run before the first `entry`.
    pub born: Items<Expression>,
    /// Edges that are checked before those of the active states.
    pub from_any_state: Items<EdgeFile>,
    /// Every state, nested or not.
    pub states: ByName<StateFile>,
    /// The keys that only its host knows.
    pub extras: Extras,
}

/// One state, or some changes to one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StateFile {
    /// What a creature does here.
    pub about: Option<About>,
    /// Its parent.
    pub within: Option<String>,
    /// The child by which it is entered.
    pub first: Option<String>,
    /// Whether it is entered by the child that it was last in.
    pub remembers: Option<bool>,
    /// Whether it ends its parent's work, or the machine's.
    pub is_final: Option<bool>,
    /// Whether a creature may rest here for ever.
    pub patient: Option<bool>,
    /// The seconds after which a creature is stuck here.
    pub at_most: Option<f64>,
    /// The messages that wait while it is active.
    pub defers: Items<String>,
    /// Actions on the way in.
    pub entry: Items<Expression>,
    /// Actions in every tick.
    pub think: Items<Expression>,
    /// Its abilities.
    pub can: Items<AbilityFile>,
    /// Its edges.
    pub check_conditions: Items<EdgeFile>,
    /// Actions on the way out.
    pub exit: Items<Expression>,
    /// Its red, green and blue in a diagram.
    pub colour: Option<[u8; 3]>,
    /// Its place in a diagram.
    pub at: Option<[f64; 2]>,
    /// Whether it is left out of the machine.
    pub off: Option<bool>,
    /// The keys that only its host knows.
    pub extras: Extras,
}

/// One edge. With only a `reason` and `off`, it switches a base's edge of that reason.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EdgeFile {
    /// The state that it leads to.
    pub to: Option<String>,
    /// Whether it leads back to where its state was entered from.
    pub back: Option<bool>,
    /// Its label, which is also its name within its list.
    pub reason: String,
    /// Its condition.
    pub when: Option<Expression>,
    /// Its share in a choice among the edges beside it.
    pub weight: Option<Expression>,
    /// Actions that run as it is taken.
    pub then: Items<Expression>,
    /// Whether it is left out of the machine.
    pub off: Option<bool>,
}

/// One ability. With only a `name` and `off`, it switches a base's ability of that name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AbilityFile {
    /// Its name within its list.
    pub name: String,
    /// Its condition.
    pub when: Option<Expression>,
    /// What it does.
    pub actions: Items<Expression>,
    /// Whether it is left out of the machine.
    pub off: Option<bool>,
}

/// Things by name, in the order in which they are written.
pub type ByName<T> = IndexMap<String, T>;

/// A note for people.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct About(pub String);

/// A condition, an action or a value, before it is checked.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    /// What it says.
    pub text: String,
    /// Whether it is a number or a flag with no quotes round it.
    is_bare: bool,
}

impl<T: Into<String>> From<T> for Expression {
    fn from(text: T) -> Self {
        Self { text: text.into(), is_bare: false }
    }
}

impl MachineFile {
    /// Whatever may have edges: the machine itself, as `None`, and each state.
    pub fn owners(&self) -> impl Iterator<Item = Option<&str>> {
        [None].into_iter().chain(self.states.keys().map(|name| Some(&**name)))
    }

    /// Whether it is a machine of its own, and not only some changes to one of its name.
    pub fn is_whole(&self) -> bool {
        self.start.is_some() || self.extends.is_some()
    }

    /// The edges of a state, or else those from any state.
    pub fn edges(&self, owner: Option<&str>) -> &[EdgeFile] {
        match owner {
            Some(name) => self.states.get(name).map_or(&[], |state| &state.check_conditions),
            None => &self.from_any_state,
        }
    }

    fn edges_mut(&mut self, owner: Option<&str>) -> Option<&mut Items<EdgeFile>> {
        match owner {
            Some(name) => self.states.get_mut(name).map(|state| &mut state.check_conditions),
            None => Some(&mut self.from_any_state),
        }
    }

    fn edge_lists_mut(&mut self) -> impl Iterator<Item = &mut Items<EdgeFile>> {
        [&mut self.from_any_state].into_iter().chain(self.states.values_mut().map(|state| &mut state.check_conditions))
    }

    /// The names of its constants, memories and `let`s.
    pub fn own_names(&self) -> impl Iterator<Item = &str> {
        let memories = self.memory.keys().chain(self.shared.keys());
        self.constants.keys().chain(memories).chain(self.lets.keys()).map(String::as_str)
    }

    /// The constants and `let`s that some of its expressions use, directly or through one another.
    pub fn names_behind(&self, is_chosen: impl Fn(&KeyPath) -> bool) -> BTreeSet<String> {
        let chosen = self.expressions().into_iter().filter(|(path, _)| is_chosen(path));
        let mut waiting = Vec::from_iter(chosen.filter_map(|(_, text)| syntax::parse(&text).ok()));
        let mut names = BTreeSet::new();
        while let Some(part) = waiting.pop() {
            if let Form::Name(Name { text: name, .. }) = &part.form
                && (self.constants.contains_key(name) || self.lets.contains_key(name))
                && names.insert(name.clone())
            {
                waiting.extend(self.lets.get(name).and_then(|expression| syntax::parse(&expression.text).ok()));
            }
            waiting.extend(part.parts().into_iter().cloned());
        }
        names
    }

    /// Every expression, switched off or not, with the way to it.
    pub fn expressions(&self) -> Vec<(KeyPath, String)> {
        self.clone().expressions_mut().into_iter().map(|(path, text)| (path, std::mem::take(text))).collect()
    }

    fn expressions_mut(&mut self) -> Vec<(KeyPath, &mut String)> {
        let top = KeyPath::default();
        let mut found = Expressions(self.extras.expressions_mut());
        for (name, expression) in &mut self.lets {
            found.add(top.key("let").key(name), Some(expression));
        }
        found.add_actions(top.key("born"), &mut self.born);
        found.add_edges(top.key("from_any_state"), &mut self.from_any_state);
        for (name, state) in &mut self.states {
            let path = top.key("states").key(name);
            found.add_actions(path.key("entry"), &mut state.entry);
            found.add_actions(path.key("think"), &mut state.think);
            found.add_actions(path.key("exit"), &mut state.exit);
            found.add_edges(path.key("check_conditions"), &mut state.check_conditions);
            for ability in state.can.iter_mut() {
                let path = ability.path_in(&path.key("can"));
                found.add(path.key("when"), ability.when.as_mut());
                found.add_actions(path.key("do"), &mut ability.actions);
            }
        }
        found.0
    }
}

struct Expressions<'a>(Vec<(KeyPath, &'a mut String)>);

impl<'a> Expressions<'a> {
    fn add(&mut self, path: KeyPath, expression: Option<&'a mut Expression>) {
        self.0.extend(expression.map(|expression| (path, &mut expression.text)));
    }

    fn add_actions(&mut self, list: KeyPath, actions: &'a mut [Expression]) {
        for (place, action) in actions.iter_mut().enumerate() {
            self.add(list.item(place), Some(action));
        }
    }

    fn add_edges(&mut self, list: KeyPath, edges: &'a mut [EdgeFile]) {
        for edge in edges {
            let path = edge.path_in(&list);
            self.add(path.key("when"), edge.when.as_mut());
            self.add(path.key("weight"), edge.weight.as_mut());
            self.add_actions(path.key("then"), &mut edge.then);
        }
    }
}
