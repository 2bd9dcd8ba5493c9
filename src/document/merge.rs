//! Telling which item of a changed list is which, and joining two sets of changes to one document.

use std::collections::{HashMap, VecDeque};

use toml::{Table, Value};

/// For each new item, the index of the old item that it came from, if any.
///
/// Items are matched by their `reason`, their `name` or else their whole value. An item with no match is taken to be an
/// edit of an old item that has gone from the same place.
pub(crate) fn match_up(old: &[Value], new: &[Value]) -> Vec<Option<usize>> {
    let identity = |item: &Value| item.get("reason").or(item.get("name")).unwrap_or(item).to_string();
    let mut unclaimed = HashMap::<String, VecDeque<usize>>::new();
    for (place, item) in old.iter().enumerate() {
        unclaimed.entry(identity(item)).or_default().push_back(place);
    }
    // If the length is unchanged, a first pass matches the items that have not moved, so that twins are not swapped.
    let mut claim = |place: usize, item: &Value, must_stay: bool| {
        let places = unclaimed.get_mut(&identity(item))?;
        places.remove(if must_stay { places.iter().position(|&other| other == place)? } else { 0 })
    };
    let is_as_long = old.len() == new.len();
    let mut matches = vec![None; new.len()];
    for must_stay in [is_as_long, false] {
        for (place, item) in new.iter().enumerate() {
            matches[place] = matches[place].or_else(|| claim(place, item, must_stay));
        }
    }

    let mut is_gone = vec![false; old.len() + 1];
    for place in unclaimed.into_values().flatten() {
        is_gone[place] = true;
    }
    let mut next = 0;
    for found in &mut matches {
        *found = found.or_else(|| std::mem::take(&mut is_gone[next]).then_some(next));
        next = found.map_or(next, |place| place + 1);
    }
    matches
}

/// A three-way merge of two sets of changes to `original`. Where both have changed the same value, theirs wins.
pub(crate) fn merge(original: &Table, ours: &Table, theirs: &Table) -> Table {
    let keys = theirs.keys().chain(ours.keys().filter(|&key| !theirs.contains_key(key)));
    keys.filter_map(|key| Some((key.clone(), merge_values(original.get(key), ours.get(key), theirs.get(key))?)))
        .collect()
}

/// Whether two sets of changes to `original` have changed one value in two ways, so that a merge would lose one.
pub(crate) fn clash(original: &Table, ours: &Table, theirs: &Table) -> bool {
    // Which side's new items come first in a list is no loss.
    fn in_any_order(value: Value) -> Value {
        match value {
            Value::Table(table) => Value::Table(table.into_iter().map(|(key, it)| (key, in_any_order(it))).collect()),
            Value::Array(items) if !is_a_point(&items) => {
                let mut items = Vec::from_iter(items.into_iter().map(in_any_order));
                items.sort_by_cached_key(Value::to_string);
                items.into()
            }
            other => other,
        }
    }
    in_any_order(merge(original, ours, theirs).into()) != in_any_order(merge(original, theirs, ours).into())
}

fn merge_values(original: Option<&Value>, ours: Option<&Value>, theirs: Option<&Value>) -> Option<Value> {
    match (ours, theirs) {
        _ if theirs == original => ours.cloned(),
        _ if ours == original || ours == theirs => theirs.cloned(),
        (Some(Value::Table(ours)), Some(Value::Table(theirs))) => {
            Some(merge(original.and_then(Value::as_table).unwrap_or(&Table::new()), ours, theirs).into())
        }
        // A list that has lost its last item may have lost its key too.
        (Some(Value::Array(_)) | None, Some(Value::Array(_)) | None) if !is_a_point(items(original.or(theirs))) => {
            let merged = merge_lists(items(original), items(ours), items(theirs));
            (!merged.is_empty()).then(|| merged.into())
        }
        _ => theirs.cloned(),
    }
}

fn is_a_point(items: &[Value]) -> bool {
    items.iter().any(|item| item.is_integer() || item.is_float())
}

fn items(list: Option<&Value>) -> &[Value] {
    list.and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

fn merge_lists(original: &[Value], ours: &[Value], theirs: &[Value]) -> Vec<Value> {
    let our_matches = match_up(original, ours);
    let our_own: HashMap<usize, &Value> =
        our_matches.iter().zip(ours).filter_map(|(at, it)| Some(((*at)?, it))).collect();
    let mut merged = Vec::new();
    for (item, place) in theirs.iter().zip(match_up(original, theirs)) {
        merged.extend(match place {
            Some(place) => merge_values(original.get(place), our_own.get(&place).copied(), Some(item)),
            None => Some(item.clone()),
        });
    }
    // What we have put before all the old items stays in front, as the order of edges matters.
    let in_front = our_matches.iter().position(Option::is_some).unwrap_or(0);
    let added = ours.iter().zip(&our_matches).skip(in_front).filter(|(_, place)| place.is_none()).map(|(item, _)| item);
    let added = Vec::from_iter(added.filter(|&item| !item.is_str() || !merged.contains(item)).cloned());
    [&ours[..in_front], &merged, &added].concat()
}
