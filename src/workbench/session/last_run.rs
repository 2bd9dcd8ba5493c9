//! The run before a restart, to compare this one with.

use std::sync::Arc;

use super::Session;
use crate::history::Sample;
use crate::scenario::Level;
use crate::shell;
use crate::time::Tick;

pub(crate) struct LastRun {
    pub samples: Vec<Sample>,
    /// The tick at which the user first changed that run, if they did.
    pub first_edit: Option<Tick>,
    began_as: Arc<Level>,
}

impl LastRun {
    pub(super) fn of(session: &Session) -> Self {
        let samples = session.history.all_samples();
        let first_edit = session.history.edits().next();
        Self { samples, first_edit, began_as: session.began_as.clone() }
    }

    /// How the start of the session's present run differs from the start of the last, one line for each change.
    pub fn changes(&self, session: &Session) -> Vec<String> {
        let old = &self.began_as.scenario;
        let new = &session.began_as.scenario;
        let constants = old
            .constants_unlike(new)
            .into_iter()
            .map(|(key, old, new)| format!("{key}: {} → {}", old.bare(), new.bare()));
        let machines = new.plan.machines.iter().filter(|&(name, it)| old.plan.machines.get(name) != Some(it));
        let lists = old.lists_unlike(new).chain((old.plan.goal != new.plan.goal).then_some("goal"));
        let machines = machines.map(|(name, _)| format!("the machine of {name}"));
        constants.chain(machines).chain(lists.map(|list| format!("the {list}"))).collect()
    }

    /// The `antnest sweep` command that shows whether the change in a figure was luck, or why no command can.
    pub fn sweep(&self, session: &Session, figure: &str, length: Tick) -> Result<String, &'static str> {
        let old = &self.began_as.scenario;
        let new = &session.began_as.scenario;
        let file = session.saved();
        let varied = old.constants_unlike(new);
        if old.plan.layout() != new.plan.layout() {
            return Err(
                "A sweep varies only constants. To tell this from luck, save each level, and sweep both files.",
            );
        }
        if varied.is_empty() {
            return Err("With the same seed and the same level, the same run comes.");
        }
        let name = file.own_file().map_or(file.plan.name.clone(), shell::path);
        let reopened = crate::Scenario::open_in(&*session.files, name.as_ref(), &file.catalogue).ok();
        let Some(file) = reopened.filter(|file| file.plan.layout() == new.plan.layout()) else {
            return Err("Save the level, and the command that tells whether this was luck will be here.");
        };
        let mut words = vec!["sweep".to_owned(), name];
        let is_varied = |key: &String| varied.iter().any(|it| it.0 == *key);
        for (key, _, value) in file.constants_unlike(new).into_iter().filter(|(key, ..)| !is_varied(key)) {
            words.extend(["--set".to_owned(), format!("{key}={}", value.bare())]);
        }
        for (key, old, new) in &varied {
            words.extend(["--vary".to_owned(), format!("{key}={},{}", old.bare(), new.bare())]);
        }
        let seconds = length.seconds().round().max(1.0).to_string();
        words.extend(["--seconds", &seconds, "--show", figure].map(str::to_owned));
        Ok(shell::command(words))
    }
}
