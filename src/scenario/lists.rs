//! Reading and writing a plan's lists, such as its nests and walls. A document's items are added to those of its base.

use std::collections::{HashMap, HashSet};

use serde::de::DeserializeOwned;
use toml::{Table, Value};

use super::Scenario;
use crate::document::{decode, match_up, to_toml};
use crate::error::{Error, PathStep, Result};
use crate::world::{Plan, Validate};

pub(super) struct PlanList {
    pub name: &'static str,
    /// Adds a document's items to those of its base.
    pub lay: fn(&Value, &mut Scenario) -> Result<()>,
    pub differs: fn(&Plan, &Plan) -> bool,
    clear: fn(&mut Plan),
    items: fn(&Plan) -> Option<Value>,
    /// Whether an item takes the place of its base's namesake.
    goes_by_name: bool,
}

macro_rules! list {
    ($field:ident, goes_by_name: $goes_by_name:literal) => {
        PlanList {
            name: stringify!($field),
            lay: |items, scenario| lay(items, scenario, $goes_by_name, |plan| &mut plan.$field),
            differs: |one, other| one.$field != other.$field,
            clear: |plan| plan.$field.clear(),
            items: |plan| to_toml(&plan.$field),
            goes_by_name: $goes_by_name,
        }
    };
}

/// In the order in which they are read: a later one may name something from an earlier one.
pub(super) const LISTS: [PlanList; 6] = [
    list!(nests, goes_by_name: true),
    list!(walls, goes_by_name: true),
    list!(gates, goes_by_name: true),
    list!(entities, goes_by_name: false),
    list!(spawners, goes_by_name: false),
    list!(actions, goes_by_name: false),
];

impl Scenario {
    pub(super) fn leave_out(&mut self, lists: &Value) -> Result<()> {
        for name in decode::<Vec<String>>(lists)? {
            match LISTS.iter().find(|list| list.name == name) {
                Some(list) => (list.clear)(&mut self.plan),
                None if name == "goal" => self.plan.goal = None,
                None => return Err(Error::unknown("list", &name, LISTS.iter().map(|list| list.name).chain(["goal"]))),
            }
        }
        Ok(())
    }

    /// The names of the lists that differ in another.
    pub(crate) fn lists_unlike(&self, other: &Self) -> impl Iterator<Item = &'static str> {
        LISTS.iter().filter(|list| (list.differs)(&self.plan, &other.plan)).map(|list| list.name)
    }
}

fn lay<T: DeserializeOwned + serde::Serialize + Validate + Clone>(
    written: &Value,
    Scenario { plan, catalogue, .. }: &mut Scenario,
    goes_by_name: bool,
    items: fn(&mut Plan) -> &mut Vec<T>,
) -> Result<()> {
    let own = written.as_array().ok_or_else(|| {
        Error::input("it is a list", "start each item with its name in double brackets, as in `[[walls]]`")
    })?;
    if own.is_empty() && !items(plan).is_empty() {
        return Err(Error::input("a list adds to its base's", "to empty it, name it in `without = [\"…\"]`"));
    }
    let inherited = as_items(to_toml(items(plan)));
    let places = places_of(own, &inherited, goes_by_name);
    let mut names = HashSet::new();
    for (number, (item, &place)) in decode::<Vec<T>>(written)?.into_iter().zip(&places).enumerate() {
        if name_of(&own[number]).is_some_and(|name| goes_by_name && !names.insert(name)) {
            return Err(Error::input("the name is used twice", "rename one")
                .about("name")
                .under(PathStep::Item(number)));
        }
        if place < inherited.len() { items(plan)[place] = item } else { items(plan).push(item) }
    }
    plan.check_lengths().map_err(|error| error.with_path(Vec::new()))?;
    for (number, place) in places.into_iter().enumerate() {
        let mut item = items(plan)[place].clone();
        item.validate(plan, catalogue).map_err(|error| error.under(PathStep::Item(number)))?;
        items(plan)[place] = item;
    }
    Ok(())
}

fn as_items(list: Option<Value>) -> Vec<Value> {
    if let Some(Value::Array(items)) = list { items } else { Vec::new() }
}

fn name_of(item: &Value) -> Option<&str> {
    item.get("name")?.as_str()
}

/// Where each of a document's own items goes in the whole list.
fn places_of(own: &[Value], inherited: &[Value], goes_by_name: bool) -> Vec<usize> {
    let named = inherited.iter().enumerate().filter_map(|(place, item)| Some((name_of(item)?, place)));
    let named = HashMap::<_, _>::from_iter(named.filter(|_| goes_by_name));
    let mut next = inherited.len()..;
    own.iter()
        .filter_map(|item| name_of(item).and_then(|name| named.get(name).copied()).or_else(|| next.next()))
        .collect()
}

impl PlanList {
    /// Changes the values of a scenario's document so that, over `base`, they give the `wanted` list.
    pub fn put(&self, values: &mut Table, scenario: &Scenario, wanted: &Plan, base: &Plan) {
        let [old, new, base] = [&scenario.plan, wanted, base].map(|plan| as_items((self.items)(plan)));
        let own = as_items(values.get(self.name).cloned());
        let old_base = scenario.base.as_ref().filter(|_| !is_left_out(values, self.name));
        let inherited = as_items(old_base.and_then(|base| (self.items)(&base.plan)));
        let written = HashMap::<_, _>::from_iter(places_of(&own, &inherited, self.goes_by_name).into_iter().zip(own));

        let stands_for = |(old, new): (&Value, &Value)| {
            old == new || (self.goes_by_name && name_of(old).is_some() && name_of(old) == name_of(new))
        };
        let inherits =
            !is_left_out(values, self.name) && base.len() <= new.len() && base.iter().zip(&new).all(stands_for);
        let mut items = Vec::new();
        for (place, (item, was)) in new.iter().zip(match_up(&old, &new)).enumerate() {
            match was.and_then(|was| Some((written.get(&was)?, &old[was]))) {
                Some((written, old)) => items.push(changed_alike(written, old, item)),
                None if inherits && base.get(place) == Some(item) => {}
                None => items.push(item.clone()),
            }
        }
        if !inherits {
            leave_out(values, self.name);
        }
        if items.is_empty() {
            values.remove(self.name);
        } else {
            values.insert(self.name.to_owned(), items.into());
        }
    }
}

/// An item as its user wrote it, with only those keys changed that differ between its `old` and `new` standard forms.
pub(super) fn changed_alike(written: &Value, old: &Value, new: &Value) -> Value {
    let mut item = written.as_table().cloned().unwrap_or_default();
    item.retain(|key, _| old.get(key).is_none() || new.get(key).is_some());
    let changed = new.as_table().into_iter().flatten().filter(|&(key, value)| old.get(key) != Some(value));
    item.extend(changed.map(|(key, value)| (key.clone(), value.clone())));
    item.into()
}

fn is_left_out(values: &Table, list: &str) -> bool {
    values.get("without").and_then(Value::as_array).is_some_and(|lists| lists.contains(&list.into()))
}

pub(super) fn leave_out(values: &mut Table, list: &str) {
    if !is_left_out(values, list) {
        let mut lists = as_items(values.get("without").cloned());
        lists.push(list.into());
        values.insert("without".to_owned(), lists.into());
    }
}
