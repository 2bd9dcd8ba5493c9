//! Undo and redo. Each step keeps all that the session was, which is cheap, as histories share their copies.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::watcher::Watcher;
use super::{LastRun, Session};
use crate::constants::Settings;
use crate::error::Result;
use crate::files;
use crate::history::{BUDGET, History};
use crate::scenario::{Level, Scenario};
use crate::time::Tick;

const MOST_STEPS: usize = 500;

#[derive(Default)]
pub(super) struct Undo {
    past: Vec<Step>,
    future: Vec<Step>,
    /// The mouse is still down from the last edit, so more edits join its step.
    is_open: bool,
}

struct Step {
    what: &'static str,
    history: History,
    levels: Vec<(Tick, Arc<Level>)>,
    began_as: Arc<Level>,
    last_run: Option<Arc<LastRun>>,
    scenario: Scenario,
    overrides: Settings,
    /// A file that the step rewrote: what it holds now, and what it should hold after this is taken.
    rewrite: Option<(PathBuf, [Vec<u8>; 2])>,
}

impl Undo {
    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.past.len()
    }

    /// Makes the steps that belong to one file belong to another, after Save as.
    pub fn rename(&mut self, old: &Scenario, new: &Scenario) {
        for step in self.past.iter_mut().chain(&mut self.future).filter(|step| is_same_file(&step.scenario, old)) {
            step.scenario = new.clone();
        }
    }

    pub fn note_rewrite(&mut self, path: PathBuf, now: Vec<u8>, before: Vec<u8>) {
        if let Some(step) = self.past.last_mut() {
            step.rewrite = Some((path, [now, before]));
        }
    }
}

fn is_same_file(one: &Scenario, other: &Scenario) -> bool {
    one.own_file() == other.own_file() && one.plan.name == other.plan.name
}

impl Session {
    fn step_for(&self, what: &'static str) -> Step {
        Step {
            what,
            history: self.history.clone(),
            levels: self.levels.clone(),
            began_as: self.began_as.clone(),
            last_run: self.last_run.clone(),
            scenario: self.scenario.clone(),
            overrides: self.overrides.clone(),
            rewrite: None,
        }
    }

    /// A world that is too large to rewind is too large to undo.
    pub(super) fn undoably<T>(&mut self, what: &'static str, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let before = (!self.undo.is_open && self.world().bytes() <= BUDGET).then(|| self.step_for(what));
        let result = change(self)?;
        self.undo.past.extend(before);
        self.undo.future.clear();
        self.undo.is_open = true;

        let (mut counted, mut bytes) = (HashSet::new(), 0);
        self.history.bytes_beyond(&mut counted);
        let fits = |step: &&Step| {
            bytes += step.history.bytes_beyond(&mut counted);
            bytes <= BUDGET
        };
        let kept = self.undo.past.iter().rev().take_while(fits).count().clamp(1, MOST_STEPS);
        self.undo.past.drain(..self.undo.past.len().saturating_sub(kept));
        Ok(result)
    }

    /// The next edit is a step of its own.
    pub fn end_step(&mut self) {
        self.undo.is_open = false;
    }

    /// What undo would take back, and what redo would bring back.
    pub fn steps(&self) -> [Option<&'static str>; 2] {
        [&self.undo.past, &self.undo.future].map(|steps| steps.last().map(|step| step.what))
    }

    pub fn undo(&mut self) {
        let Some(step) = self.undo.past.pop() else { return self.say("There is nothing to undo.".to_owned()) };
        self.say(format!("Undid {}.", step.what));
        let step = self.take(step);
        self.undo.future.push(step);
    }

    pub fn redo(&mut self) {
        let Some(step) = self.undo.future.pop() else { return self.say("There is nothing to redo.".to_owned()) };
        self.say(format!("Redid {}.", step.what));
        let step = self.take(step);
        self.undo.past.push(step);
    }

    /// Returns the step that leads back here.
    fn take(&mut self, step: Step) -> Step {
        let mut back = self.step_for(step.what);
        self.problem = None;
        // A file that has been edited since is left alone.
        let rewrite = step.rewrite.filter(|(path, [now, _])| std::fs::read(path).is_ok_and(|bytes| bytes == *now));
        if let Some((path, [now, wanted])) = rewrite {
            let written = files::write_atomically(&path, |file| file.write_all(&wanted));
            self.conclude(written);
            back.rewrite = Some((path, [wanted, now]));
        }
        let is_another_file = !is_same_file(&step.scenario, &self.scenario);
        if is_another_file || back.rewrite.is_some() {
            (self.watcher, self.scenario) = (Watcher::of(&step.scenario.files), step.scenario);
        }
        if !Arc::ptr_eq(&step.began_as, &self.began_as) {
            self.selection = None;
        }
        (self.history, self.levels, self.began_as) = (step.history, step.levels, step.began_as);
        (self.last_run, self.overrides) = (step.last_run, step.overrides);
        self.selection =
            self.selection.filter(|it| self.world().get(it.id).is_some_and(|entity| entity.species == it.species));
        (self.rebuilds, self.clock.paused, self.undo.is_open) = (self.rebuilds + 1, true, false);
        back
    }
}
