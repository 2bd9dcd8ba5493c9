//! Laying some changes over a machine, and finding the changes that would turn one machine into another.
//!
//! States and declarations merge by name, edges by reason and abilities by name. Any other key replaces.

use std::collections::HashMap;
use std::sync::Arc;

use toml::Value;

use super::{
    AbilityFile, About, ByName, ConstantFile, EdgeFile, Expression, Extras, Items, MachineFile, NamedItem, StateFile,
};
use crate::error::{Aim, Error, KeyPath, Result};

impl MachineFile {
    /// This machine with some changes laid over it.
    pub fn with_changes(mut self, changes: &Self) -> Self {
        self.lay(changes);
        self
    }

    /// The changes that turn `base` into this machine. What is in `own` already stays, even if it changes nothing.
    /// There are none if a part of the base has been deleted or moved, which changes can't say.
    pub(super) fn changes_from(&self, base: &Self, own: &Self) -> Option<Self> {
        Some(Self { extends: own.extends.clone(), ..Self::difference(base, self, own)? })
    }

    /// Refuses changes that switch a state, an edge or an ability which this machine lacks.
    pub fn check_switches(&self, changes: &Self) -> Result<()> {
        let top = KeyPath::default();
        check_list(&self.from_any_state, &changes.from_any_state, &top.key("from_any_state"))?;
        let blank = StateFile::default();
        for (name, change) in &changes.states {
            let path = top.key("states").key(name);
            if change.is_a_switch() && !self.states.contains_key(name) {
                let error = Error::unknown("state", name, self.states.keys().map(String::as_str));
                return Err(path.blame(error.adding_to_cause(" to switch".to_owned())).aiming_at(Aim::Key));
            }
            let state = self.states.get(name).unwrap_or(&blank);
            check_list(&state.check_conditions, &change.check_conditions, &path.key("check_conditions"))?;
            check_list(&state.can, &change.can, &path.key("can"))?;
        }
        Ok(())
    }

    /// Takes out of these changes the switches that [`check_switches`](Self::check_switches) would refuse. `whole` is
    /// the machine that they gave, in which such a switch has come to rest on nothing.
    pub fn drop_idle_switches(&mut self, whole: &Self) {
        fn keep_the_rest<T: NamedItem>(changes: &mut Items<T>, whole: &[T]) {
            changes.retain(|change| !(change.is_a_switch() && whole.contains(change)));
        }
        let targets =
            Vec::from_iter(whole.owners().flat_map(|owner| whole.edges(owner)).filter_map(|edge| edge.to.as_ref()));
        keep_the_rest(&mut self.from_any_state, &whole.from_any_state);
        self.states.retain(|name, change| {
            let Some(state) = whole.states.get(name) else { return true };
            keep_the_rest(&mut change.check_conditions, &state.check_conditions);
            keep_the_rest(&mut change.can, &state.can);
            !state.is_a_switch() || targets.contains(&name)
        });
    }
}

impl StateFile {
    fn is_a_switch(&self) -> bool {
        self.off.is_some() && *self == Self { off: self.off, ..Self::default() }
    }
}

fn check_list<T: NamedItem>(list: &[T], changes: &[T], path: &KeyPath) -> Result<()> {
    let places = places_by_name(list);
    match changes.iter().find(|change| change.is_a_switch() && !places.contains_key(change.name())) {
        Some(switch) => {
            let error = Error::unknown(T::CALLED, switch.name(), list.iter().map(T::name));
            Err(switch.path_in(path).key(T::NAMING).blame(error.adding_to_cause(" to switch".to_owned())))
        }
        None => Ok(()),
    }
}

fn places_by_name<T: NamedItem>(list: &[T]) -> HashMap<String, usize> {
    list.iter().enumerate().map(|(place, item)| (item.name().to_owned(), place)).collect()
}

/// A part of a file that changes can be laid over.
trait Overlay: Sized {
    fn lay(&mut self, changes: &Self);
    /// See [`MachineFile::changes_from`].
    fn difference(base: &Self, whole: &Self, own: &Self) -> Option<Self>;
}

macro_rules! key_by_key {
    ($type:ident: $($field:ident),*) => {
        impl Overlay for $type {
            fn lay(&mut self, changes: &Self) {
                $(self.$field.lay(&changes.$field);)*
            }

            fn difference(base: &Self, whole: &Self, own: &Self) -> Option<Self> {
                Some(Self { $($field: Overlay::difference(&base.$field, &whole.$field, &own.$field)?),* })
            }
        }
    };
}

key_by_key!(MachineFile: extends, about, start, constants, memory, shared, lets, born, from_any_state, states, extras);
key_by_key!(StateFile: about, within, first, remembers, is_final, patient, at_most, defers, entry, think, can,
    check_conditions, exit, colour, at, off, extras);

/// A value that a change replaces whole.
trait Plain: Clone + PartialEq {
    /// The value that means the same as leaving the key out, if there is one.
    fn nothing() -> Option<Self> {
        None
    }
}

impl Plain for String {}
impl Plain for f64 {}
impl Plain for [f64; 2] {}
impl Plain for [u8; 3] {}
impl Plain for Expression {}
impl Plain for ConstantFile {}

impl Plain for bool {
    fn nothing() -> Option<Self> {
        Some(false)
    }
}

impl Plain for About {
    fn nothing() -> Option<Self> {
        Some(Self::default())
    }
}

impl<T: Plain> Overlay for Option<T> {
    fn lay(&mut self, changes: &Self) {
        if changes.is_some() {
            self.clone_from(changes);
        }
    }

    fn difference(base: &Self, whole: &Self, own: &Self) -> Option<Self> {
        match (base, whole) {
            (Some(_), None) => T::nothing().map(Some),
            _ if base == whole && own.is_none() => Some(None),
            _ => Some(whole.clone()),
        }
    }
}

impl<T: Plain> Overlay for Items<T> {
    fn lay(&mut self, changes: &Self) {
        if changes.is_written() {
            self.clone_from(changes);
        }
    }

    fn difference(base: &Self, whole: &Self, own: &Self) -> Option<Self> {
        Some(match whole.is_written() {
            _ if base == whole && !own.is_written() => Self::default(),
            false if base.is_written() => Self::from_iter([]),
            _ => whole.clone(),
        })
    }
}

impl<T: Plain> Overlay for ByName<T> {
    fn lay(&mut self, changes: &Self) {
        self.extend(changes.clone());
    }

    fn difference(base: &Self, whole: &Self, own: &Self) -> Option<Self> {
        let mut changes = whole.clone();
        changes.retain(|name, value| base.get(name) != Some(value) || own.contains_key(name));
        base.keys().all(|name| whole.contains_key(name)).then_some(changes)
    }
}

impl Overlay for ByName<StateFile> {
    fn lay(&mut self, changes: &Self) {
        for (name, change) in changes {
            self.entry(name.clone()).or_default().lay(change);
        }
    }

    fn difference(base: &Self, whole: &Self, own: &Self) -> Option<Self> {
        let blank = StateFile::default();
        let change = |(name, state): (&String, &StateFile)| {
            let [base, own] = [base, own].map(|states| states.get(name).unwrap_or(&blank));
            Some((name.clone(), StateFile::difference(base, state, own)?))
        };
        let changed = whole.iter().filter(|&(name, state)| base.get(name) != Some(state) || own.contains_key(name));
        changed.map(change).collect::<Option<Self>>().filter(|_| base.keys().all(|name| whole.contains_key(name)))
    }
}

macro_rules! item_by_item {
    ($($type:ty),*) => {$(
        impl Overlay for Items<$type> {
            fn lay(&mut self, changes: &Self) {
                lay_list(self, changes);
            }

            fn difference(base: &Self, whole: &Self, own: &Self) -> Option<Self> {
                list_difference(base, whole, own)
            }
        }
    )*};
}

item_by_item!(EdgeFile, AbilityFile);

/// A change replaces its namesake where that stands, or only switches it. New items go first.
fn lay_list<T: NamedItem>(list: &mut Items<T>, changes: &Items<T>) {
    if !list.is_written() {
        return list.clone_from(changes);
    }
    let places = places_by_name(list);
    let mut new = Vec::new();
    for change in changes.iter() {
        match places.get(change.name()) {
            Some(&place) if change.is_a_switch() => list[place] = list[place].with_off(change.off()),
            Some(&place) => list[place] = change.clone(),
            None => new.push(change.clone()),
        }
    }
    list.splice(..0, new);
}

fn list_difference<T: NamedItem>(base: &Items<T>, whole: &Items<T>, own: &Items<T>) -> Option<Items<T>> {
    let inherited = places_by_name(base);
    let written = places_by_name(own);
    let change = |item: &T| {
        let old = inherited.get(item.name()).map(|&place| &base[place]);
        let own = written.get(item.name()).map(|&place| &own[place]);
        match old {
            _ if own == Some(item) => Some(item.clone()),
            Some(old) if old == item && own.is_none() => None,
            Some(old) if old.with_off(item.off()) == *item => Some(item.switch(item.off() == Some(true))),
            _ => Some(item.clone()),
        }
    };
    let names_with = |changes: &Items<T>| {
        let mut merged = base.clone();
        lay_list(&mut merged, changes);
        Vec::from_iter(merged.iter().map(|item| item.name().to_owned()))
    };
    let is_right = |changes: &Items<T>| names_with(changes).iter().eq(whole.iter().map(T::name));
    let changes = Items { all: whole.iter().filter_map(change).collect(), written: own.written };
    // They stay in the order in which they were written, unless the edit is to that order.
    let mut as_written = changes.clone();
    as_written.sort_by_key(|item| written.get(item.name()).copied());
    [as_written, changes].into_iter().find(is_right)
}

impl Extras {
    fn merges_by_name(&self, key: &str) -> bool {
        self.keys.is_some_and(|host| host.merged_by_name.contains(&key))
    }
}

impl Overlay for Extras {
    fn lay(&mut self, changes: &Self) {
        for (key, change) in changes.values.iter() {
            match (Arc::make_mut(&mut self.values).get_mut(key), change) {
                (Some(Value::Table(named)), Value::Table(more)) if changes.merges_by_name(key) => {
                    named.extend(more.clone());
                }
                _ => self.set(key, change.clone()),
            }
        }
    }

    /// No edit reaches a host's keys, so what it had is still its difference.
    fn difference(base: &Self, whole: &Self, own: &Self) -> Option<Self> {
        let mut merged = base.clone();
        merged.lay(own);
        (merged == *whole).then(|| own.clone())
    }
}
