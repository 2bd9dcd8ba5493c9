//! Laying some changes over a whole machine.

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
            ("memory" | "constants" | "let" | "scents", Some(Value::Table(named)), Value::Table(changed)) => {
                named.extend(changed.clone());
            }
            ("check_conditions" | "from_any_state", Some(edges), _) => merge_by("reason", edges, change),
            ("can", Some(abilities), _) => merge_by("name", abilities, change),
            _ => drop(machine.insert(key.clone(), change.clone())),
        }
    }
}

/// A match is replaced where it stands, and new ones go first. One with only its name and `off` is just switched.
fn merge_by(naming: &str, list: &mut Value, changes: &Value) {
    let (mut items, mut new, mut matched) = (as_list(list).to_vec(), Vec::new(), Vec::new());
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

/// A list of one may be written with no brackets.
fn as_list(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}
