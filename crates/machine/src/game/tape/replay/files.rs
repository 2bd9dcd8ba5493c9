//! The game's files, for an editor: what each says, its diagram, its words, and what an edit makes of them all.

use std::collections::BTreeMap;
use std::sync::Arc;

use toml::{Table, Value};

use super::Tape;
use super::edited::{Texts, load};
use super::playhead::Taped;
use crate::chart::Chart;
use crate::error::{Error, KeyPath, Result};
use crate::file::{Edit, Family, MachineFile, Renamed, Renaming};
use crate::game::dialect::GameDialect;
use crate::game::sheets::ReadFile;
use crate::language::{Checker, Words};

fn outside(name: &str) -> Result<MachineFile> {
    Err(Error::unknown("file", name, []))
}

fn family_of(texts: &Texts) -> Result<Family> {
    texts.iter().map(|(label, text)| Ok((label.clone(), ReadFile::read(label.clone(), text)?.file))).collect()
}

impl Tape {
    /// The words of the machine that has this file, or else of one that reads it.
    pub fn words_of(&self, file: &str) -> &Words<Taped> {
        let machines = self.versions_in_order().map(|index| &self.index.version(index).machine);
        let nearest = machines
            .rev()
            .min_by_key(|it| it.program.sheets.iter().position(|sheet| sheet.label == file).unwrap_or(usize::MAX));
        &nearest.expect("a tape has a brain, and so a machine").words
    }

    /// The machine of one of some files, with all that it extends written out, and its chart.
    pub fn machine_in(&self, texts: &Texts, file: &str) -> Result<(MachineFile, Arc<Chart>)> {
        let machine = load(file, texts, self.words_of(file))?;
        Ok((machine.program.whole()?, Arc::new(machine.chart().clone())))
    }

    /// What an edit to one file makes each file say, of those that it changes. A renaming reaches heirs and tests.
    pub fn tables_after(&self, texts: &Texts, file: &str, edit: &Edit) -> Result<BTreeMap<String, Table>> {
        let before = family_of(texts)?;
        let mut family = before.clone();
        self.make_the_edit(&mut family, file, edit)?;
        let changed = family.iter().filter(|&(label, machine)| before.get(label) != Some(machine));
        Ok(changed.map(|(label, machine)| (label.clone(), machine.to_table())).collect())
    }

    fn make_the_edit(&self, family: &mut Family, file: &str, edit: &Edit) -> Result<()> {
        let renaming = match (edit, Renaming::by(edit, file, family)) {
            (_, None) => return family.edit(file, edit, &outside),
            (Edit::Several(edits), _) => {
                return edits.iter().try_for_each(|edit| self.make_the_edit(family, file, edit));
            }
            (_, Some(renaming)) => renaming,
        };
        let words = self.words_of(file);
        let before = family.written_out(&outside)?;
        family.rename(&renaming, &outside, &|machine| Checker::mentions_in(machine, words, GameDialect::PLAIN), &[])?;
        for (label, machine) in family.iter_mut().filter(|(label, _)| renaming.is_of(label)) {
            if let Some(mut tests) = machine.extras.get(&KeyPath::default(), "tests").map(|tests| tests.value.clone()) {
                TestRenamer { renaming: &renaming, label, machine: &before[label], words }.rename_in(&mut tests);
                machine.extras.set("tests", tests);
            }
        }
        Ok(())
    }
}

/// Carries a renaming into one machine's tests.
struct TestRenamer<'a> {
    renaming: &'a Renaming,
    label: &'a str,
    /// As it was before.
    machine: &'a MachineFile,
    words: &'a Words<Taped>,
}

impl TestRenamer<'_> {
    /// `value` is a test, an expectation, or a list of either.
    fn rename_in(&self, value: &mut Value) {
        let table = match value {
            Value::Array(items) => return items.iter_mut().for_each(|item| self.rename_in(item)),
            Value::Table(table) => table,
            _ => return,
        };
        let to = table.get("to").and_then(Value::as_str).map(str::to_owned);
        for (key, value) in table.iter_mut() {
            match (&self.renaming.what, key.as_str()) {
                (_, "expect") => self.rename_in(value),
                (Renamed::State, "state" | "to" | "is_in") => self.rename_the_value(value),
                (Renamed::State, "time_in_state") | (Renamed::Declared, "memory" | "constants") => {
                    self.rename_a_key(value)
                }
                (Renamed::State, "came_from") => {
                    self.rename_a_key(value);
                    value.as_table_mut().into_iter().flatten().for_each(|(_, origin)| self.rename_the_value(origin));
                }
                (Renamed::Edge(owner), "reason" | "lucky") if self.is_the_edge(owner.as_deref(), to.as_deref()) => {
                    self.rename_the_value(value);
                }
                (Renamed::Declared, "holds") if let Value::String(text) = value => *text = self.rewritten(text),
                (Renamed::Declared, "given") if let Value::Table(given) = value => {
                    *given = std::mem::take(given)
                        .into_iter()
                        .map(|(call, value)| (self.rewritten_call(call), value))
                        .collect();
                }
                _ => {}
            }
        }
    }

    fn rename_the_value(&self, value: &mut Value) {
        if value.as_str() == Some(&self.renaming.from) {
            *value = self.renaming.to.as_str().into();
        }
    }

    fn rename_a_key(&self, value: &mut Value) {
        let Renaming { from, to, .. } = self.renaming;
        if let Value::Table(table) = value {
            *table = std::mem::take(table)
                .into_iter()
                .map(|(key, it)| (if key == *from { to.clone() } else { key }, it))
                .collect();
        }
    }

    /// Edges of several states may have one reason. Then it is the state that the test expects that tells them apart.
    fn is_the_edge(&self, owner: Option<&str>, to: Option<&str>) -> bool {
        let target_in = |owner| {
            self.machine
                .edges(owner)
                .iter()
                .find(|edge| edge.reason == self.renaming.from)
                .map(|edge| edge.to.as_deref())
        };
        let mut namesakes = self.machine.owners().filter(|&other| other != owner).filter_map(target_in);
        (to.is_some() && target_in(owner) == Some(to)) || namesakes.next().is_none()
    }

    /// A bare name in `given` is a word's, and not the machine's own.
    fn rewritten_call(&self, call: String) -> String {
        if call.contains(['(', '.']) { self.rewritten(&call) } else { call }
    }

    fn rewritten(&self, expression: &str) -> String {
        let machine = MachineFile { born: [expression.into()].into_iter().collect(), ..self.machine.clone() };
        let mut mentions = Checker::mentions_in(&machine, self.words, GameDialect::PLAIN);
        mentions.retain(|mention| mention.path == KeyPath::default().key("born").item(0));
        self.renaming.rewritten(self.label, expression, &mentions, &[])
    }
}
