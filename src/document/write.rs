//! The one writer: it makes a document say new values, and leaves alone all the text that it can.

use std::collections::HashSet;

use toml::{Table, Value};
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Key, RawString, TableLike};

use super::{Document, make_whole, match_up, removal};
use crate::error::{Error, Result};

impl Document {
    /// This document, edited so that it parses to `values`. What is unchanged keeps its layout and comments.
    pub fn saying(&self, values: Table) -> Result<Self> {
        self.saying_as(Section::Top, values)
    }

    /// The same for another game's file, which is one machine.
    pub fn saying_as_a_machine(&self, values: Table) -> Result<Self> {
        self.saying_as(Section::Species, values)
    }

    fn saying_as(&self, whole: Section, mut values: Table) -> Result<Self> {
        let unwritable = || Error::failure("the change can't be put into this text", "make it in a text editor");
        for (_, value) in values.iter_mut() {
            make_whole(value);
        }
        let old = self.values()?;
        if old == values {
            return Ok(self.clone());
        }
        let mut text: DocumentMut = self.text.parse().map_err(|_| unwritable())?;
        write_table(text.as_table_mut(), &old, &values, whole);
        let written = self.with_text(&removal::finish(&text.to_string()));
        if written.values()? == values { Ok(written) } else { Err(unwritable().at(self.label())) }
    }
}

/// Which part of a scenario a table is. That decides how it is laid out when it is new.
#[derive(Clone, Copy, PartialEq)]
enum Section {
    Top,
    AllSpecies,
    Species,
    States,
    /// It has a heading, and its values are all on their keys' lines.
    Headed,
    /// Constants, as in `ant.sight = 40`.
    Dotted,
    /// Its tables are written in braces.
    Inline,
    /// It is in braces itself.
    InBraces,
}

impl Section {
    fn of(self, key: &str) -> Self {
        match (self, key) {
            (Self::Top, "species") => Self::AllSpecies,
            (Self::AllSpecies, _) => Self::Species,
            (Self::Species, "states") => Self::States,
            (Self::Top, "goal") | (Self::Species, "constants" | "let") | (Self::States, _) => Self::Headed,
            (Self::Top, _) => Self::Dotted,
            _ => Self::Inline,
        }
    }
}

/// The lists that are written with one item to a line.
const TALL: [&str; 9] =
    ["check_conditions", "from_any_state", "can", "nests", "walls", "gates", "entities", "spawners", "actions"];

/// A table with a heading, or one in braces.
trait WrittenTable: TableLike {
    /// Adds an entry whose key keeps its quotes, its spaces and its comments. In braces, `entry_format` loses those.
    fn push(&mut self, key: &Key, item: Item);
}

impl WrittenTable for toml_edit::Table {
    fn push(&mut self, key: &Key, item: Item) {
        self.insert_formatted(key, item);
    }
}

impl WrittenTable for toml_edit::InlineTable {
    fn push(&mut self, key: &Key, item: Item) {
        if let Item::Value(value) = item {
            self.insert_formatted(key, value);
        }
    }
}

fn write_table(text: &mut impl WrittenTable, old: &Table, new: &Table, part: Section) {
    let mut old = old.clone();
    let gone = Vec::from_iter(old.keys().filter(|&key| !new.contains_key(key)).cloned());
    let added = Vec::from_iter(new.keys().filter(|&key| !old.contains_key(key)));
    match (&gone[..], &added[..]) {
        ([from], [to]) if part == Section::States || old[from] == new[*to] => {
            rename(text, from, to);
            old.insert((*to).clone(), old[from].clone());
        }
        _ => {
            for key in &gone {
                if part == Section::InBraces { _ = text.remove(key) } else { removal::remove(text, key) }
            }
        }
    }
    for (key, value) in new.iter().filter(|&(key, value)| old.get(key) != Some(value)) {
        let blank = match value {
            Value::Table(_) => Value::Table(Table::new()),
            Value::Array(_) => Value::Array(Vec::new()),
            _ => value.clone(),
        };
        let item = text.entry(key).or_insert_with(|| new_item(&blank, part.of(key)));
        write_item(item, key, old.get(key).unwrap_or(&blank), value, part.of(key));
    }
}

fn write_item(text: &mut Item, key: &str, old: &Value, new: &Value, part: Section) {
    match (text, old, new) {
        (Item::Table(text), Value::Table(old), Value::Table(new)) => write_table(text, old, new, part),
        (Item::ArrayOfTables(text), Value::Array(old), Value::Array(new)) if !new.is_empty() => {
            write_headed_list(text, old, new);
        }
        (Item::Value(text), ..) => write_value(text, TALL.contains(&key), old, new),
        (text, ..) => *text = toml_edit::value(inline(new)),
    }
}

fn write_value(text: &mut toml_edit::Value, is_tall: bool, old: &Value, new: &Value) {
    match (text, old, new) {
        _ if old == new => {}
        (toml_edit::Value::Array(text), Value::Array(old), Value::Array(new)) => write_list(text, is_tall, old, new),
        (toml_edit::Value::InlineTable(text), Value::Table(old), Value::Table(new)) => {
            write_table(text, old, new, Section::InBraces);
            if is_reshaped(old, new) && !has_comments(text) {
                text.fmt();
            }
        }
        (text, ..) => {
            let decor = text.decor().clone();
            *text = quoted_like(text, new).unwrap_or_else(|| inline(new));
            *text.decor_mut() = decor;
        }
    }
}

fn write_list(text: &mut Array, is_tall: bool, old: &[Value], new: &[Value]) {
    let matches = match_up(old, new);
    let gaps = gaps_of(text);
    let items = Vec::from_iter(text.iter().cloned());
    text.clear();
    for (value, &place) in new.iter().zip(&matches) {
        let mut item = place.map_or_else(|| inline(value), |place| items[place].clone());
        write_value(&mut item, false, place.map_or(value, |place| &old[place]), value);
        text.push_formatted(item);
    }
    if matches.iter().copied().eq((0..old.len()).map(Some)) {
        return;
    }
    if !is_tall && gaps.iter().all(|gap| gap.above_next.is_empty()) {
        return text.fmt();
    }

    let mut beside = &gaps[0].beside_last[..];
    for (item, &place) in text.iter_mut().zip(&matches) {
        let above = place.map(|place| &gaps[place].above_next[..]).filter(|above| !above.is_empty());
        *item.decor_mut() = toml_edit::Decor::new(beside.to_owned() + above.unwrap_or("\n    "), "");
        beside = place.map_or("", |place| &gaps[place + 1].beside_last);
    }
    // A comment above an item may be about those after it too, so it stays in the list when its item goes.
    let kept = HashSet::<usize>::from_iter(matches.iter().flatten().copied());
    let left_over = gaps.iter().enumerate().filter(|(place, _)| !kept.contains(place));
    let left_over = String::from_iter(left_over.map(|(_, gap)| gap.above_next.trim_end()));
    text.set_trailing_comma(!new.is_empty());
    text.set_trailing(format!("{beside}{left_over}\n"));
}

/// A list that is written with `[[headings]]`.
fn write_headed_list(text: &mut ArrayOfTables, old: &[Value], new: &[Value]) {
    let matches = match_up(old, new);
    let mut tables = Vec::from_iter(text.iter().cloned().map(Some));
    // The tables that stay take each other's places in the file, in their new order.
    let mut positions = Vec::from_iter(matches.iter().flatten().filter_map(|&at| tables[at].as_ref()?.position()));
    positions.sort_unstable_by(|one, other| other.cmp(one));
    let kept = HashSet::<usize>::from_iter(matches.iter().flatten().copied());
    text.clear();
    for (_, gone) in tables.iter().enumerate().filter(|(place, _)| !kept.contains(place)) {
        text.extend(gone.clone().map(removal::marked));
    }
    for (value, place) in new.iter().zip(matches) {
        let mut table = place.and_then(|place| tables[place].take()).unwrap_or_default();
        keep_together(&mut table);
        table.set_position(if place.is_some() { positions.pop() } else { positions.last().copied() });
        let [old, new] = [place.map(|place| &old[place]), Some(value)].map(|it| it.and_then(Value::as_table));
        write_table(&mut table, old.unwrap_or(&Table::new()), new.unwrap_or(&Table::new()), Section::Inline);
        text.push(table);
    }
}

/// The text between two items of a list. Its first line belongs to the item before, and the rest to the item after.
struct Gap {
    beside_last: String,
    above_next: String,
}

/// A list's gaps: one before each item, and one at the end.
fn gaps_of(list: &Array) -> Vec<Gap> {
    let after = [None].into_iter().chain(list.iter().map(|item| item.decor().suffix()));
    let before = list.iter().map(|item| item.decor().prefix()).chain([Some(list.trailing())]);
    let gap = |(after, before)| {
        let text = raw(after).to_owned() + raw(before);
        let (beside, above) = text.split_at(text.find('\n').unwrap_or(text.len()));
        Gap { beside_last: beside.trim_end().to_owned(), above_next: above.to_owned() }
    };
    after.zip(before).map(gap).collect()
}

/// Makes the headings within a table follow it, wherever it goes.
fn keep_together(table: &mut toml_edit::Table) {
    table.set_position(None);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => keep_together(inner),
            Item::ArrayOfTables(list) => {
                for inner in list.iter_mut() {
                    keep_together(inner);
                }
            }
            _ => {}
        }
    }
}

/// Renames a key. Its entry keeps its place and its comments.
fn rename(table: &mut impl WrittenTable, from: &str, to: &str) {
    let entries = table.iter().filter_map(|(key, item)| Some((table.key(key)?.clone(), item.clone())));
    let entries = Vec::from_iter(entries);
    table.clear();
    for (mut key, item) in entries {
        if key.get() == from {
            key = Key::new(to).with_leaf_decor(key.leaf_decor().clone()).with_dotted_decor(key.dotted_decor().clone());
        }
        table.push(&key, item);
    }
}

fn new_item(blank: &Value, part: Section) -> Item {
    if !blank.is_table() || part == Section::Inline {
        return toml_edit::value(inline(blank));
    }
    let mut table = toml_edit::Table::new();
    table.set_implicit(matches!(part, Section::AllSpecies | Section::States));
    table.set_dotted(part == Section::Dotted);
    Item::Table(table)
}

fn inline(value: &Value) -> toml_edit::Value {
    let written = match value {
        // An expression reads best in double quotes, with its own single ones inside.
        Value::String(text) if !text.contains(['"', '\\']) && !text.contains(char::is_control) => format!("\"{text}\""),
        other => other.to_string(),
    };
    written.parse().expect("what one TOML crate writes, the other reads")
}

/// New text in single quotes, if the old had those by choice and they can hold it.
fn quoted_like(old: &toml_edit::Value, new: &Value) -> Option<toml_edit::Value> {
    let toml_edit::Value::String(old) = old else { return None };
    let was_a_choice = old.display_repr().starts_with('\'') && !old.value().contains(['"', '\\']);
    let text = new.as_str().filter(|_| was_a_choice)?;
    format!("'{text}'").parse().ok().filter(|value: &toml_edit::Value| value.as_str() == Some(text))
}

/// Whether a table has gained or lost keys. One that has only had a key renamed keeps its spaces.
fn is_reshaped(old: &Table, new: &Table) -> bool {
    let gone = Vec::from_iter(old.iter().filter(|(key, _)| !new.contains_key(*key)));
    let added = Vec::from_iter(new.iter().filter(|(key, _)| !old.contains_key(*key)));
    !gone.iter().map(|(_, value)| value).eq(added.iter().map(|(_, value)| value))
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

/// Whether there is a comment between an inline table's braces.
fn has_comments(table: &toml_edit::InlineTable) -> bool {
    toml_edit::Value::from(table.clone()).decorated("", "").to_string().contains('#')
}
