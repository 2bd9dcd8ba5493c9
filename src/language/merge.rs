//! Laying some changes over a whole machine, and finding the changes that would give another.

use toml::{Table, Value};

/// States, memory, constants, scents and `let`s merge by name, edges by reason and abilities by name. Other keys replace.
pub(crate) fn overlay(machine: &mut Table, changes: &Table) {
    for (key, change) in changes {
        match (key.as_str(), machine.get_mut(key), change) {
            ("states", Some(Value::Table(states)), Value::Table(changed)) => {
                for (name, change) in changed {
                    match (states.get_mut(name), change) {
                        (Some(Value::Table(state)), Value::Table(change)) => overlay(state, change),
                        _ => drop(states.insert(name.clone(), change.clone())),
                    }
                }
            }
            (
                "memory" | "shared" | "constants" | "let" | "scents",
                Some(Value::Table(named)),
                Value::Table(changed),
            ) => {
                named.extend(changed.clone());
            }
            ("check_conditions" | "from_any_state", Some(edges), _) => merge_by("reason", edges, change),
            ("can", Some(abilities), _) => merge_by("name", abilities, change),
            _ => drop(machine.insert(key.clone(), change.clone())),
        }
    }
}

/// Merges edges or abilities by the key `naming`. A change replaces its namesake where that stands, and new items go
/// first. A change that has only a name and `off` just switches its namesake on or off.
fn merge_by(naming: &str, list: &mut Value, changes: &Value) {
    let mut items = as_list(list).to_vec();
    let mut new = Vec::new();
    let mut matched = Vec::new();
    for change in as_list(changes) {
        let place = items.iter().position(|item| item.get(naming) == change.get(naming));
        // A name that is given twice is kept twice, to be refused.
        match (place.filter(|place| !matched.contains(place)).map(|place| &mut items[place]), change) {
            (Some(Value::Table(item)), Value::Table(switch)) if switch.len() == 2 && switch.contains_key("off") => {
                item.extend(switch.clone());
            }
            (Some(item), _) => *item = change.clone(),
            (None, _) => new.push(change.clone()),
        }
        matched.extend(place);
    }
    *list = [new, items].concat().into();
}

/// The changes that turn `base` into `whole` when [`overlay`] applies them. What is in `own` already stays, even if it
/// changes nothing. It is `None` if a part of the base has been deleted, renamed or moved, which changes can't say.
pub(crate) fn difference(base: &Table, whole: &Table, own: Option<&Value>) -> Option<Table> {
    let own_at = |key: &str| own.and_then(|own| own.get(key));
    let mut changes = Table::from_iter(own_at("extends").map(|parent| ("extends".to_owned(), parent.clone())));
    for (key, value) in whole.iter().filter(|&(key, value)| base.get(key) != Some(value) || own_at(key).is_some()) {
        let change = match (key.as_str(), base.get(key), value) {
            (
                "states" | "memory" | "shared" | "constants" | "let" | "scents",
                Some(Value::Table(old)),
                Value::Table(new),
            ) => changes_by_name(old, new, own_at(key), key == "states")?.into(),
            ("check_conditions" | "from_any_state" | "can", Some(old), new) => {
                let is_changed = |item: &&Value| !as_list(old).contains(item);
                let changed = Value::from(Vec::from_iter(as_list(new).iter().filter(is_changed).cloned()));
                let mut merged = old.clone();
                merge_by(if key == "can" { "name" } else { "reason" }, &mut merged, &changed);
                (as_list(&merged) == as_list(new)).then_some(changed)?
            }
            _ => value.clone(),
        };
        changes.insert(key.clone(), change);
    }
    for (key, gone) in base.iter().filter(|(key, _)| !whole.contains_key(*key)) {
        let nothing = match key.as_str() {
            _ if gone.is_bool() => false.into(),
            "entry" | "think" | "exit" | "born" | "defers" => Value::Array(Vec::new()),
            "about" => "".into(),
            _ => return None,
        };
        changes.insert(key.clone(), nothing);
    }
    Some(changes)
}

fn changes_by_name(old: &Table, new: &Table, own: Option<&Value>, are_states: bool) -> Option<Table> {
    let own_at = |name: &str| own.and_then(|own| own.get(name));
    let change = |(name, value): (&String, &Value)| match (old.get(name), value) {
        (Some(Value::Table(old)), Value::Table(new)) if are_states => {
            Some((name.clone(), difference(old, new, own_at(name))?.into()))
        }
        _ => Some((name.clone(), value.clone())),
    };
    let changed = new.iter().filter(|&(name, value)| old.get(name) != Some(value) || own_at(name).is_some());
    changed.map(change).collect::<Option<Table>>().filter(|_| old.keys().all(|name| new.contains_key(name)))
}

/// A list of one may be written with no brackets.
fn as_list(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}
