//! The one writer: it makes a document say new values, and leaves alone all the text that it can.

use toml::{Table, Value};
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Key, RawString, TableLike};

use super::{Document, make_whole, match_up};
use crate::error::{Error, Result};

impl Document {
    /// This document, edited so that it parses to `values`. What is unchanged keeps its layout and comments.
    pub fn saying(&self, mut values: Table) -> Result<Self> {
        let unwritable = || Error::failure("the change can't be put into this text", "make it in a text editor");
        for (_, value) in values.iter_mut() {
            make_whole(value);
        }
        let old = self.values()?;
        if old == values {
            return Ok(self.clone());
        }
        let mut text: DocumentMut = self.text.parse().map_err(|_| unwritable())?;
        let mut writer = Writer::default();
        writer.table(text.as_table_mut(), &old, &values, Section::Top);
        text.set_trailing(raw(Some(text.trailing())).to_owned() + &writer.orphans);
        let written = self.with_text(&text.to_string());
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
    Inline,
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

#[derive(Default)]
struct Writer {
    /// The comments that stood above keys and tables that have gone. They are kept at the end.
    orphans: String,
}

impl Writer {
    fn table(&mut self, text: &mut dyn TableLike, old: &Table, new: &Table, part: Section) {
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
                    self.remove(text, key);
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
            self.item(item, key, old.get(key).unwrap_or(&blank), value, part.of(key));
        }
    }

    fn remove(&mut self, text: &mut dyn TableLike, key: &str) {
        self.keep_comments(text.key(key).and_then(|key| key.leaf_decor().prefix()));
        if let Some(Item::Table(table)) = text.remove(key) {
            self.keep_comments(table.decor().prefix());
        }
    }

    fn keep_comments(&mut self, above: Option<&RawString>) {
        if raw(above).contains('#') {
            self.orphans += &format!("\n{}\n", raw(above).trim());
        }
    }

    fn item(&mut self, text: &mut Item, key: &str, old: &Value, new: &Value, part: Section) {
        match (text, old, new) {
            (Item::Table(text), Value::Table(old), Value::Table(new)) => self.table(text, old, new, part),
            (Item::ArrayOfTables(text), Value::Array(old), Value::Array(new)) if !new.is_empty() => {
                self.headed_list(text, old, new);
            }
            (Item::Value(text), ..) => self.value(text, TALL.contains(&key), old, new),
            (text @ Item::ArrayOfTables(_), Value::Array(old), _) => {
                if let Some(list) = text.as_array_of_tables_mut() {
                    self.headed_list(list, old, &[]);
                }
                *text = toml_edit::value(inline(new));
            }
            (text, ..) => {
                self.keep_comments(text.as_table().and_then(|table| table.decor().prefix()));
                *text = toml_edit::value(inline(new));
            }
        }
    }

    fn value(&mut self, text: &mut toml_edit::Value, is_tall: bool, old: &Value, new: &Value) {
        match (text, old, new) {
            _ if old == new => {}
            (toml_edit::Value::Array(text), Value::Array(old), Value::Array(new)) => self.list(text, is_tall, old, new),
            (toml_edit::Value::InlineTable(text), Value::Table(old), Value::Table(new)) => {
                self.table(text, old, new, Section::Inline);
                if !old.keys().eq(new.keys()) && !has_comments(text) {
                    text.fmt();
                }
            }
            (text, ..) => {
                let decor = text.decor().clone();
                *text = inline(new);
                *text.decor_mut() = decor;
            }
        }
    }

    fn list(&mut self, text: &mut Array, is_tall: bool, old: &[Value], new: &[Value]) {
        let matches = match_up(old, new);
        let gaps = gaps_of(text);
        let items = Vec::from_iter(text.iter().cloned());
        text.clear();
        for (value, &place) in new.iter().zip(&matches) {
            let mut item = place.map_or_else(|| inline(value), |place| items[place].clone());
            self.value(&mut item, false, place.map_or(value, |place| &old[place]), value);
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
        let kept = std::collections::HashSet::<usize>::from_iter(matches.iter().flatten().copied());
        let left_over = gaps.iter().enumerate().filter(|(place, _)| !kept.contains(place));
        let left_over = String::from_iter(left_over.map(|(_, gap)| gap.above_next.trim_end()));
        text.set_trailing_comma(!new.is_empty());
        text.set_trailing(format!("{beside}{left_over}\n"));
    }

    /// A list that is written with `[[headings]]`.
    fn headed_list(&mut self, text: &mut ArrayOfTables, old: &[Value], new: &[Value]) {
        let matches = match_up(old, new);
        let mut tables = Vec::from_iter(text.iter().cloned().map(Some));
        // The tables that stay take each other's places in the file, in their new order.
        let mut positions = Vec::from_iter(matches.iter().flatten().filter_map(|&at| tables[at].as_ref()?.position()));
        positions.sort_unstable_by(|one, other| other.cmp(one));
        text.clear();
        for (value, place) in new.iter().zip(matches) {
            let mut table = place.and_then(|place| tables[place].take()).unwrap_or_default();
            keep_together(&mut table);
            table.set_position(if place.is_some() { positions.pop() } else { positions.last().copied() });
            let [old, new] = [place.map(|place| &old[place]), Some(value)].map(|it| it.and_then(Value::as_table));
            self.table(&mut table, old.unwrap_or(&Table::new()), new.unwrap_or(&Table::new()), Section::Inline);
            text.push(table);
        }
        for table in tables.iter().flatten() {
            self.keep_comments(table.decor().prefix());
        }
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
fn rename(table: &mut dyn TableLike, from: &str, to: &str) {
    let entries = table.iter().filter_map(|(key, item)| Some((table.key(key)?.clone(), item.clone())));
    let entries = Vec::from_iter(entries);
    table.clear();
    for (mut key, item) in entries {
        if key.get() == from {
            key = Key::new(to).with_leaf_decor(key.leaf_decor().clone()).with_dotted_decor(key.dotted_decor().clone());
        }
        table.entry_format(&key).or_insert(item);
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

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

/// Whether there is a comment between an inline table's braces.
fn has_comments(table: &toml_edit::InlineTable) -> bool {
    toml_edit::Value::from(table.clone()).decorated("", "").to_string().contains('#')
}
