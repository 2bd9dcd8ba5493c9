//! Writing a scenario back out as a file that stands by itself.

use std::fmt::Write;

use serde::Serialize;

use super::Scenario;
use crate::constants::{Applies, Value};
use crate::error::Result;
use crate::species::Layers;

impl Scenario {
    pub(crate) fn value(&self, key: &str) -> Value {
        Layers { catalogue: &self.catalogue, layers: &[&self.plan.settings] }.value(key)
    }

    /// The text of a file, with this scenario's machines added to it.
    pub(crate) fn with_its_machines(&self, text: String) -> Result<String> {
        let mut machines = self.plan.machines.iter().filter_map(|(name, machine)| Some((name, machine.as_table()?)));
        machines.try_fold(text, |text, (name, machine)| super::write_back::with_machine(&text, name, machine.clone()))
    }

    /// A file whose base is built in, so that it can be moved, or can overwrite the file that it came from.
    pub(crate) fn with_every_constant(&self) -> Result<String> {
        let base = Self::open(self.root, &self.catalogue)?;
        let (own, old) = (&self.plan, &base.plan);
        let lists = [
            changed("nests", &own.nests, &old.nests),
            changed("walls", &own.walls, &old.walls),
            changed("gates", &own.gates, &old.gates),
            changed("entities", &own.entities, &old.entities),
            changed("spawners", &own.spawners, &old.spawners),
            changed("actions", &own.actions, &old.actions),
            changed("goal", own.goal.as_slice(), old.goal.as_slice()),
        ];
        let mut text = String::from("# An antnest scenario. Edit any value, then run `antnest THIS_FILE`.\n");
        let _ = writeln!(
            text,
            "# A line that you delete takes its value from the base.\nbase = {}",
            Value::Text(self.root.into())
        );
        let cleared: Vec<Value> = lists.iter().flatten().map(|(list, _)| Value::Text((*list).into())).collect();
        if !cleared.is_empty() {
            let _ = writeln!(text, "without = {}", Value::List(cleared));
        }

        if let Some(ground) = own.ground.as_ref().filter(|_| own.ground != old.ground) {
            let _ = writeln!(text, "ground = {}", serde_json::to_string(ground).unwrap_or_default());
        }

        let (names, mut section) = (self.catalogue.names(), "");
        for constant in &self.catalogue.constants {
            let ((its_section, name), value) = (constant.section_and_name(), self.value(&constant.key));
            if std::mem::replace(&mut section, its_section) != its_section {
                let _ = writeln!(text, "\n[{section}]");
            }
            let when = if constant.applies == Applies::AtRestart { "; needs a restart" } else { "" };
            let name = toml_edit::Key::new(name);
            let _ = writeln!(text, "# {} ({}{when})\n{name} = {value}", constant.meaning, constant.accepts(&names));
        }
        text.extend(lists.into_iter().flatten().map(|(_, items)| items));
        for (name, machine) in own.machines.iter().filter(|&(name, machine)| old.machines.get(name) != Some(machine)) {
            text = super::write_back::with_machine(&text, name, machine.as_table().cloned().unwrap_or_default())?;
        }
        Ok(text)
    }
}

/// A list's name and its items as TOML, if it differs from the base's.
fn changed<T: Serialize + PartialEq>(list: &'static str, own: &[T], old: &[T]) -> Option<(&'static str, String)> {
    let heading = if list == "goal" { format!("[{list}]") } else { format!("[[{list}]]") };
    let item = |item: &T| {
        let table = super::to_toml(item).and_then(|value| value.as_table().cloned());
        let lines: String = table.into_iter().flatten().map(|(key, value)| format!("{key} = {value}\n")).collect();
        format!("\n{heading}\n{lines}")
    };
    (own != old).then(|| (list, own.iter().map(item).collect()))
}
