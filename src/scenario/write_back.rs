//! Making a file's text say what a machine says, and leaving alone all that it can: comments, order and layout.

use std::path::Path;

use toml::{Table, Value};
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, TableLike};

use super::Scenario;
use super::source::Source;
use crate::error::{Error, Result};
use crate::language::Edit;
use crate::{files, limits};

/// The lists that are written with one item to a line.
const TALL: [&str; 9] =
    ["check_conditions", "from_any_state", "can", "nests", "walls", "gates", "entities", "spawners", "actions"];

impl Scenario {
    /// The text of a file, with a change made to one of its machines, and the scenario that this gives. The file then
    /// holds that whole machine. With no file, it is a new one that has this scenario for its base.
    pub(crate) fn with_edit(&self, path: &Path, species: &str, edit: &Edit) -> Result<(String, Self)> {
        let bytes = match self.own_file().filter(|&own| own == path) {
            Some(own) => files::read(own, limits::SCENARIO_BYTES)?,
            None => self.text_for(path)?.into_bytes(),
        };
        // It is read afresh, as it may have been saved a moment ago.
        let (mut text, current) =
            (Source::of_file(path, &bytes)?.text, Self::from_bytes(path, &bytes, &self.catalogue)?);
        let mut machine = current.machine(species)?;
        edit.apply(&mut machine)?;

        let shipped =
            current.catalogue.machine_file(species).ok().filter(|_| !current.plan.machines.contains_key(species));
        if let Some(start) = shipped.and_then(|file| file.find("\n[species.").map(|start| &file[start..])) {
            let with_comments = format!("{}\n{}", text.trim_end(), start.split("\n[[tests]]").next().unwrap_or(start));
            text = if with_comments.parse::<DocumentMut>().is_ok() { with_comments } else { text };
        }
        text = with_machine(&text, species, machine)?;
        if bytes.contains(&b'\r') {
            text = text.replace('\n', "\r\n");
        }
        let edited = Self::from_bytes(path, text.as_bytes(), &self.catalogue)?;
        Ok((text, edited))
    }
}

pub(super) fn with_machine(text: &str, species: &str, mut machine: Table) -> Result<String> {
    let mut document: DocumentMut = text.parse().map_err(|error| Error::input(error, "mend the file"))?;
    let all = document.entry("species").or_insert_with(heading);
    let look = all.get(species).and_then(|machine| machine.get("look"));
    if look.is_some_and(|look| look.get("picture").is_none() && look.get("sprite").is_some())
        && let Some(Value::Table(look)) = machine.get_mut("look")
    {
        look.remove("picture");
    }
    if let Some(all) = all.as_table_like_mut() {
        set(all, species, &Value::Table(machine), Level::Species);
    }
    Ok(document.to_string())
}

#[derive(Clone, Copy, PartialEq)]
enum Level {
    Species,
    States,
    /// A table under a heading of its own, whose values are all on their keys' lines.
    Section,
    Inline,
}

impl Level {
    fn of(self, key: &str) -> Self {
        match (self, key) {
            (Self::Species, "states") => Self::States,
            (Self::Species, "constants" | "let") | (Self::States, _) => Self::Section,
            _ => Self::Inline,
        }
    }
}

/// A table whose heading shows once it has a key of its own.
fn heading() -> Item {
    let mut table = toml_edit::Table::new();
    table.set_implicit(true);
    Item::Table(table)
}

pub(super) fn put(table: &mut dyn TableLike, key: &str, value: &Value) {
    set(table, key, value, Level::Inline);
}

fn set(table: &mut dyn TableLike, key: &str, value: &Value, level: Level) {
    if !table.contains_key(key) {
        let blank = match value {
            Value::Table(_) if level == Level::States => heading(),
            Value::Table(_) if level != Level::Inline => toml_edit::table(),
            Value::Array(_) => toml_edit::value(Array::new()),
            _ => toml_edit::value(inline(value)),
        };
        table.insert(key, blank);
    }
    match (table.get_mut(key), value) {
        (Some(Item::ArrayOfTables(old)), Value::Array(new)) => update_headed_list(old, new),
        (Some(Item::Value(toml_edit::Value::Array(old))), Value::Array(new)) => {
            update_list(old, new, TALL.contains(&key))
        }
        (Some(Item::Value(old)), _) if !old.is_inline_table() || !value.is_table() => update_value(old, value),
        (Some(old), _) => match (old.as_table_like_mut(), value) {
            (Some(old), Value::Table(new)) => update_table(old, new, level),
            _ => *old = toml_edit::value(inline(value)),
        },
        (None, _) => {}
    }
}

fn update_table(old: &mut dyn TableLike, new: &Table, level: Level) {
    let gone: Vec<String> = old.iter().map(|(key, _)| key.to_owned()).filter(|key| !new.contains_key(key)).collect();
    let added: Vec<&String> = new.keys().filter(|key| !old.contains_key(key)).collect();
    for key in &gone {
        // One state out and one in is a new name.
        if let (Some(item), [_], [name], Level::States) = (old.remove(key), &gone[..], &added[..], level) {
            old.insert(name, item);
        }
    }
    new.iter().for_each(|(key, value)| set(old, key, value, level.of(key)));
}

fn update_value(old: &mut toml_edit::Value, new: &Value) {
    if plain(old).as_ref() == Some(new) {
        return;
    }
    match (old, new) {
        (toml_edit::Value::InlineTable(old), Value::Table(new)) => {
            let length = old.len();
            update_table(old, new, Level::Inline);
            if old.len() != length && !old.to_string().contains('#') {
                old.fmt();
            }
        }
        (old, _) => {
            let decor = old.decor().clone();
            *old = inline(new);
            *old.decor_mut() = decor;
        }
    }
}

/// By new item: the old one that it is. That is the one with its name or its value, or else the one in its place.
fn match_up(old: &[Option<Value>], new: &[Value]) -> Vec<Option<usize>> {
    let identity = |item: &Value| item.get("reason").or(item.get("name")).unwrap_or(item).clone();
    let mut matches: Vec<Option<usize>> = Vec::new();
    for item in new {
        let is_it = |&place: &usize| {
            old[place].as_ref().map(identity) == Some(identity(item)) && !matches.contains(&Some(place))
        };
        matches.push((0..old.len()).find(is_it));
    }
    for place in 0..new.len().min(old.len()) {
        if matches[place].is_none() && !matches.contains(&Some(place)) {
            matches[place] = Some(place);
        }
    }
    matches
}

fn update_list(list: &mut Array, new: &[Value], is_tall: bool) {
    let old: Vec<toml_edit::Value> = list.iter().cloned().collect();
    let matches = match_up(&Vec::from_iter(old.iter().map(plain)), new);
    let is_reshaped = !matches.iter().copied().eq((0..old.len()).map(Some));
    let is_tall = is_tall || list.to_string().trim().contains('\n');
    let before =
        |item: &toml_edit::Value| item.decor().prefix().and_then(|it| it.as_str()).unwrap_or_default().to_owned();

    // The comments of the items that go are kept, at the end.
    let dropped = (0..old.len()).filter(|&place| !matches.contains(&Some(place))).map(|place| before(&old[place]));
    let comments: String = dropped.filter(|text| text.contains('#')).map(|text| text.trim_end().to_owned()).collect();
    let mut trailing = comments + list.trailing().as_str().unwrap_or_default();
    list.clear();
    for (value, place) in new.iter().zip(matches) {
        let mut item = place.map_or_else(|| inline(value), |place| old[place].clone());
        update_value(&mut item, value);
        if is_reshaped && is_tall {
            if !before(&item).contains('\n') {
                item.decor_mut().set_prefix("\n    ");
            }
            trailing.insert_str(0, item.decor().suffix().and_then(|it| it.as_str()).unwrap_or_default().trim_end());
            item.decor_mut().set_suffix("");
        }
        list.push_formatted(item);
    }
    match (is_reshaped, is_tall) {
        (true, true) => {
            list.set_trailing_comma(!new.is_empty());
            list.set_trailing(format!("{}\n", trailing.trim_end()));
        }
        (true, false) => list.fmt(),
        _ => {}
    }
}

fn update_headed_list(list: &mut ArrayOfTables, new: &[Value]) {
    let old: Vec<toml_edit::Table> = list.iter().cloned().collect();
    let values = Vec::from_iter(old.iter().map(|table| plain(&table.clone().into_inline_table().into())));
    list.clear();
    for (number, (value, place)) in new.iter().zip(match_up(&values, new)).enumerate() {
        let mut table = place.map_or_else(toml_edit::Table::new, |place| old[place].clone());
        table.set_position(old.get(number).and_then(toml_edit::Table::position));
        value.as_table().into_iter().for_each(|new| update_table(&mut table, new, Level::Inline));
        list.push(table);
    }
}

fn inline(value: &Value) -> toml_edit::Value {
    match value {
        // An expression reads best in double quotes, with its own single ones inside.
        Value::String(text) if !text.contains(['"', '\\']) && !text.contains(char::is_control) => {
            format!("\"{text}\"").parse()
        }
        other => other.to_string().parse(),
    }
    .expect("what one TOML crate writes, the other reads")
}

fn plain(value: &toml_edit::Value) -> Option<Value> {
    value.clone().decorated("", "").to_string().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Catalogue;
    use crate::language::{List, Place};

    const FILE: &str = r#"# Mine.
base = "empty"

[species.snail]
start = "a"  # It begins here.

# The first state.
[species.snail.states.a]
check_conditions = [
    # Soon.
    { to = "b", reason = "one", when = 'after(1)' },
    # Late.
    { to = "b", reason = "two", when = "after(2)" },
]

# The second state.
[species.snail.states.b]
think = ["stop()"]

# The end.
"#;

    fn edited(text: &str, species: &str, edit: Edit) -> String {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.toml");
        std::fs::write(&path, text).unwrap();
        Scenario::open(&path, &Catalogue::builtin()).unwrap().with_edit(&path, species, &edit).unwrap().0
    }

    fn edge(reason: &str) -> Place {
        Place::Item(Some("a".into()), List::Edges, reason.into())
    }

    #[test]
    fn an_edit_changes_only_its_own_text() {
        let set = Edit::Set(edge("two"), "when".into(), Some("hears('x')".into()));
        assert_eq!(edited(FILE, "snail", set.clone()), FILE.replace("after(2)", "hears('x')"));
        let windows = FILE.replace('\n', "\r\n");
        assert_eq!(edited(&windows, "snail", set), windows.replace("after(2)", "hears('x')"));
        let renamed = FILE.replace("states.b", "states.c").replace("\"b\"", "\"c\"");
        assert_eq!(edited(FILE, "snail", Edit::RenameState("b".into(), "c".into())), renamed);
    }

    #[test]
    fn an_edge_that_moves_takes_its_comment_along() {
        let lines = Vec::from_iter(FILE.split_inclusive('\n'));
        let swapped = [&lines[..9], &lines[11..13], &lines[9..11], &lines[13..]].concat().concat();
        assert_eq!(edited(FILE, "snail", Edit::MoveItem(edge("two"), -1)), swapped);
    }

    #[test]
    fn nesting_and_deleting_leave_a_machine_that_is_whole() {
        let nested = edited(
            FILE,
            "snail",
            Edit::Several(vec![Edit::AddState("p".into()), Edit::Nest("b".into(), Some("p".into()))]),
        );
        assert!(nested.contains("within = \"p\"\n\n[species.snail.states.p]\nfirst = \"b\"\n"), "{nested}");
        let deleted = edited(&nested, "snail", Edit::Delete(Place::State("b".into())));
        assert!(
            !deleted.contains("\"b\"") && deleted.contains("# Soon.") && deleted.contains("# The end."),
            "{deleted}"
        );
    }

    #[test]
    fn a_file_of_changes_becomes_the_whole_machine_and_keeps_its_comments() {
        let changes = "# Hasty.\n[[species.ant.states.seeking.check_conditions]]\nto = 'exploring'  # Give up.\nreason = 'bored'\nwhen = 'after(1)'\n";
        let whole = edited(changes, "ant", Edit::AddState("resting".into()));
        assert!(
            whole.contains(changes) && whole.contains("start = \"exploring\"") && whole.contains("the leaf is gone"),
            "{whole}"
        );
        assert!(edited("", "ant", Edit::AddState("resting".into())).contains("# Another ant may get there first."));
    }
}
