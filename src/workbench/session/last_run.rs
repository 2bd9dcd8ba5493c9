//! The run before a restart, to compare this one with.

use std::sync::Arc;

use super::run::Run;
use crate::history::Sample;
use crate::scenario::{Level, Scenario};
use crate::shell;
use crate::time::Tick;

pub(crate) struct LastRun {
    pub samples: Vec<Sample>,
    /// The tick at which the user first changed that run while it ran, if they did.
    pub first_edit: Option<Tick>,
    began_as: Arc<Level>,
}

impl LastRun {
    pub(super) fn of(run: &Run) -> Self {
        let samples = run.history.all_samples().cloned().collect();
        let first_edit = run.history.edits().find(|&tick| tick > run.start.0);
        Self { samples, first_edit, began_as: run.start.1.clone() }
    }

    /// How the present run's level at a tick differs from the one that the last run began with, one line for each change.
    pub fn changes(&self, run: &Run, tick: Tick) -> Vec<String> {
        let old = &self.began_as.scenario;
        let new = &run.level_at(tick).scenario;
        let constants = old
            .constants_unlike(new)
            .into_iter()
            .map(|(key, old, new)| format!("{key}: {} → {}", old.bare(), new.bare()));
        let machines = new.plan.machines.iter().filter(|&(name, it)| old.plan.machines.get(name) != Some(it));
        let lists = old.lists_unlike(new).chain((old.plan.goal != new.plan.goal).then_some("goal"));
        let machines = machines.map(|(name, _)| format!("the machine of {name}"));
        constants.chain(machines).chain(lists.map(|list| format!("the {list}"))).collect()
    }

    /// The `antnest sweep` command that shows whether the change in a figure was luck, or why no command can. `file` is
    /// the level as the command line would open it.
    pub fn sweep(&self, run: &Run, file: Option<&Scenario>, figure: &str) -> Result<String, &'static str> {
        let old = &self.began_as.scenario;
        let new = &run.level_now().scenario;
        let varied = old.constants_unlike(new);
        if old.plan.layout() != new.plan.layout() {
            return Err(
                "A sweep varies only constants. To tell this from luck, save each level, and sweep both files.",
            );
        }
        if varied.is_empty() {
            return Err("With the same seed and the same level, the same run comes.");
        }
        let Some(file) = file.filter(|file| file.plan.layout() == new.plan.layout()) else {
            return Err("Save the level, and the command that tells whether this was luck will be here.");
        };
        let mut words = vec!["sweep".to_owned(), file.own_file().map_or(file.plan.name.clone(), shell::path)];
        let is_varied = |key: &String| varied.iter().any(|it| it.0 == *key);
        for (key, _, value) in file.constants_unlike(new).into_iter().filter(|(key, ..)| !is_varied(key)) {
            words.extend(["--set".to_owned(), format!("{key}={}", value.bare())]);
        }
        for (key, old, new) in &varied {
            words.extend(["--vary".to_owned(), format!("{key}={},{}", old.bare(), new.bare())]);
        }
        let seconds = self.samples.last().map_or(0.0, |(end, _)| end.seconds()).round().max(1.0).to_string();
        words.extend(["--seconds", &seconds, "--show", figure].map(str::to_owned));
        Ok(shell::command(words))
    }
}
