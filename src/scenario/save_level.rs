//! Writing a level as a scenario file that a person can read.

use std::path::Path;

use serde::Serialize;
use toml::Value;
use toml_edit::{DocumentMut, Item};

use super::Scenario;
use super::source::Source;
use super::write_back::{put, with_machine};
use crate::error::{Error, Result};
use crate::{files, limits};

impl Scenario {
    /// The same level, as belonging to another scenario's file.
    pub(crate) fn in_the_file_of(&self, other: &Self) -> Self {
        Self { files: other.files.clone(), root: other.root, ..self.clone() }
    }

    /// The text to save at a path. It is its own file's, with no more changed than must be, wherever that file's base and
    /// sprites can still be found. Otherwise it holds what differs from a built-in scenario.
    pub(crate) fn text_for(&self, path: &Path) -> Result<String> {
        let is_portable = |own: &&Path| {
            self.files.len() == 1 || files::are_the_same(&own.with_file_name("."), &path.with_file_name("."))
        };
        let bytes = match self.own_file().filter(|own| own.is_file()).filter(is_portable) {
            Some(own) => files::read(own, limits::SCENARIO_BYTES)?,
            None => format!("# A level. Open it with `antnest THIS_FILE`.\nbase = {}\n", Value::from(self.root))
                .into_bytes(),
        };
        let old = Self::from_bytes(path, &bytes, &self.catalogue)?;
        let mut document: DocumentMut =
            Source::of_file(path, &bytes)?.text.parse().map_err(|error| Error::input(error, "mend the file"))?;
        self.put_lists(&mut document, &old);
        if let Some(all) = document.get_mut("species").and_then(Item::as_table_like_mut) {
            old.plan
                .machines
                .keys()
                .filter(|&name| !self.plan.machines.contains_key(name))
                .for_each(|name| drop(all.remove(name)));
        }
        for constant in &self.catalogue.constants {
            let (key, before) = (&constant.key, old.plan.settings.0.get(&constant.key).unwrap_or(&constant.default));
            if self.value(key) != *before {
                put_constant(&mut document, key, &self.value(key).to_string().parse().unwrap_or(Value::Boolean(false)));
            }
        }

        let mut text = document.to_string();
        for (name, machine) in
            self.plan.machines.iter().filter(|&(name, machine)| old.plan.machines.get(name) != Some(machine))
        {
            text = with_machine(&text, name, machine.as_table().cloned().unwrap_or_default())?;
        }
        if bytes.contains(&b'\r') {
            text = text.replace('\n', "\r\n");
        }
        match Self::from_bytes(path, text.as_bytes(), &self.catalogue)?.is_like(self) {
            true => Ok(text),
            false => {
                Err(Error::failure("the level can't be written over that file's base", "save it in another folder"))
            }
        }
    }

    fn put_lists(&self, document: &mut DocumentMut, old: &Self) {
        let (own, now, base) = (&self.plan, &old.plan, old.base.as_ref().map_or(&old.plan, |base| &base.plan));
        let lists = [
            ("nests", own_part(&own.nests, &now.nests, &base.nests)),
            ("walls", own_part(&own.walls, &now.walls, &base.walls)),
            ("gates", own_part(&own.gates, &now.gates, &base.gates)),
            ("entities", own_part(&own.entities, &now.entities, &base.entities)),
            ("spawners", own_part(&own.spawners, &now.spawners, &base.spawners)),
            ("actions", own_part(&own.actions, &now.actions, &base.actions)),
            ("goal", own_part(own.goal.as_slice(), now.goal.as_slice(), base.goal.as_slice())),
        ];
        for (list, (items, drops_the_base)) in lists.into_iter().filter_map(|(list, part)| Some((list, part?))) {
            let without =
                document.get("without").and_then(Item::as_array).into_iter().flatten().filter_map(|it| it.as_str());
            let without = Vec::from_iter(
                without.filter(|&other| other != list).chain(drops_the_base.then_some(list)).map(Value::from),
            );
            for (key, items) in [("without", without), (list, items)] {
                match (key, items.first()) {
                    (_, None) => drop(document.remove(key)),
                    ("goal", Some(goal)) => put(document.as_table_mut(), key, goal),
                    _ => put(document.as_table_mut(), key, &items.into()),
                }
            }
        }
        if let Some(ground) = own.ground.as_ref().filter(|_| own.ground != now.ground) {
            put(document.as_table_mut(), "ground", &plain(ground));
        }
    }
}

/// If a list has changed: the items that the file must hold, and whether it must drop its base's.
fn own_part<T: Serialize + PartialEq>(list: &[T], now: &[T], base: &[T]) -> Option<(Vec<Value>, bool)> {
    let added = list.strip_prefix(base);
    (list != now).then(|| (added.unwrap_or(list).iter().map(plain).collect(), added.is_none()))
}

fn plain(item: impl Serialize) -> Value {
    let mut value = super::to_toml(item).unwrap_or(Value::Boolean(false));
    super::file::make_whole(&mut value);
    value
}

fn put_constant(document: &mut DocumentMut, key: &str, value: &Value) {
    let Some((section, name)) = key.split_once('.').filter(|_| !document.contains_key(key)) else {
        return put(document.as_table_mut(), key, value);
    };
    let mut dotted = toml_edit::Table::new();
    dotted.set_dotted(true);
    if let Some(section) = document.entry(section).or_insert(Item::Table(dotted)).as_table_like_mut() {
        put(section, name, value);
    }
}
