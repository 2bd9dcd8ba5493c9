//! The pictures in a document's `[species]` tables. The loader puts each sprite's bytes into its look, so that a save
//! opens without the file, and the writer takes them out again.

use toml::{Table, Value};

use super::Scenario;
use crate::document::decode;
use crate::error::{Error, Result};

impl Scenario {
    /// Gives each look of one species' table the `picture` that its `sprite` names.
    pub(super) fn read_sprites(&mut self, machine: &mut Value, sprite: &dyn Fn(&str) -> Result<String>) -> Result<()> {
        for (path, look) in machine.as_table_mut().into_iter().flat_map(looks_of).filter(|(_, it)| is_in_a_file(it)) {
            let blame = |error: Error| error.with_path(vec![path.as_str().into(), "sprite".into()]);
            let file: String = decode(&look["sprite"]).map_err(blame)?;
            let picture = sprite(&file).map_err(blame)?;
            look.insert("picture".to_owned(), picture.as_str().into());
            self.sprites.insert(file, picture);
        }
        Ok(())
    }
}

/// Gives each look the picture that its sprite had in the `old` machines. One that had none loses its sprite.
pub(super) fn keep_old_pictures(machines: &mut Table, mut old: Table) {
    let old_looks = Vec::from_iter(all_looks(&mut old));
    for look in looks_with_files(machines) {
        let same = old_looks.iter().find(|old| old.get("sprite") == look.get("sprite"));
        match same.and_then(|old| old.get("picture")) {
            Some(picture) => _ = look.insert("picture".to_owned(), picture.clone()),
            None => look.retain(|key, _| key != "sprite" && key != "poses"),
        }
    }
}

/// A machine's `look` and those of its states, each with the way to it.
fn looks_of(machine: &mut Table) -> impl Iterator<Item = (String, &mut Table)> {
    let looks = machine.iter_mut().flat_map(|(key, value)| match (key.as_str(), value) {
        ("look", look) => vec![(key.clone(), look)],
        ("states", Value::Table(states)) => states
            .iter_mut()
            .filter_map(|(name, it)| Some((format!("states.{name}.look"), it.get_mut("look")?)))
            .collect(),
        _ => Vec::new(),
    });
    looks.filter_map(|(path, look)| Some((path, look.as_table_mut()?)))
}

fn is_in_a_file(look: &Table) -> bool {
    look.contains_key("sprite") && !look.contains_key("picture")
}

pub(super) fn all_looks(machines: &mut Table) -> impl Iterator<Item = &mut Table> {
    machines.iter_mut().filter_map(|(_, machine)| machine.as_table_mut()).flat_map(looks_of).map(|(_, look)| look)
}

/// The looks whose pictures are in files of their own.
pub(super) fn looks_with_files(machines: &mut Table) -> impl Iterator<Item = &mut Table> {
    all_looks(machines).filter(|look| is_in_a_file(look))
}
