//! Undo and redo. Each step is a snapshot of the session, which is cheap, as histories share their copies of the world.

use std::collections::HashSet;
use std::sync::Arc;

use super::filing::Filing;
use super::{LastRun, Session, Visit};
use crate::error::Result;
use crate::history::{BUDGET, History};
use crate::scenario::Level;
use crate::time::Tick;

const MOST_STEPS: usize = 500;

#[derive(Default)]
pub(super) struct Undo {
    past: Vec<UndoStep>,
    future: Vec<UndoStep>,
    /// The mouse is still down from the last edit, so more edits join its step.
    pub is_open: bool,
}

struct UndoStep {
    what: &'static str,
    history: History,
    levels: Vec<(Tick, Arc<Level>)>,
    began_as: Arc<Level>,
    last_run: Option<Arc<LastRun>>,
    visit: Option<Visit>,
    filing: Filing,
    /// Whether the edit saved the file, as a change to a machine does. Undo and redo then save it too.
    saves: bool,
}

impl Undo {
    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.past.len()
    }
}

impl Session {
    fn snapshot(&self, what: &'static str) -> UndoStep {
        UndoStep {
            what,
            history: self.history.clone(),
            levels: self.levels.clone(),
            began_as: self.began_as.clone(),
            last_run: self.last_run.clone(),
            visit: self.visit.clone(),
            filing: self.filing.clone(),
            saves: false,
        }
    }

    /// Makes a change as an undo step called `what`, and drops the oldest steps that don't fit in memory. No step is
    /// recorded for a world that is too large to rewind.
    pub(super) fn undoably<T>(&mut self, what: &'static str, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let before = (!self.undo.is_open && self.world().bytes() <= BUDGET).then(|| self.snapshot(what));
        let result = change(self)?;
        self.undo.past.extend(before);
        self.undo.future.clear();
        self.undo.is_open = true;

        let mut counted = HashSet::new();
        let mut bytes = 0;
        self.history.bytes_beyond(&mut counted);
        let fits = |step: &&UndoStep| {
            bytes += step.history.bytes_beyond(&mut counted);
            bytes <= BUDGET
        };
        let kept = self.undo.past.iter().rev().take_while(fits).count().clamp(1, MOST_STEPS);
        self.undo.past.drain(..self.undo.past.len().saturating_sub(kept));
        Ok(result)
    }

    pub(super) fn note_that_the_step_saves(&mut self) {
        if let Some(step) = self.undo.past.last_mut() {
            step.saves = true;
        }
    }

    /// Makes the present the furthest that undo goes back to.
    #[allow(dead_code, reason = "only a page opens its first level after the session has begun")]
    pub fn forget_steps(&mut self) {
        self.undo = Undo::default();
    }

    /// Closes the open undo step, so that the next edit starts a new one.
    pub fn end_undo_step(&mut self) {
        self.undo.is_open = false;
    }

    /// What undo would take back, and what redo would bring back.
    pub fn undo_and_redo_names(&self) -> [Option<&'static str>; 2] {
        [&self.undo.past, &self.undo.future].map(|steps| steps.last().map(|step| step.what))
    }

    pub fn undo(&mut self) {
        let Some(step) = self.undo.past.pop() else { return self.say("There is nothing to undo.".to_owned()) };
        self.say(format!("Undid {}.", step.what));
        let step = self.restore(step);
        self.undo.future.push(step);
    }

    pub fn redo(&mut self) {
        let Some(step) = self.undo.future.pop() else { return self.say("There is nothing to redo.".to_owned()) };
        self.say(format!("Redid {}.", step.what));
        let step = self.restore(step);
        self.undo.past.push(step);
    }

    /// Puts the session back as a step has it. Returns the step that leads back to the present.
    fn restore(&mut self, step: UndoStep) -> UndoStep {
        let kept = self.keep_everything();
        self.hurrying_to = None;
        let back = UndoStep { saves: step.saves, ..self.snapshot(step.what) };
        if !Arc::ptr_eq(&step.began_as, &self.began_as) {
            self.selection = None;
        }
        self.history = step.history;
        self.levels = step.levels;
        self.began_as = step.began_as;
        self.last_run = step.last_run;
        self.visit = step.visit;
        self.selection =
            self.selection.filter(|it| self.world().get(it.id).is_some_and(|entity| entity.species == it.species));
        self.rebuilds += 1;
        self.clock.paused = true;
        self.undo.is_open = false;

        let filed = self.refile(step.filing, step.saves);
        self.show_any_error(kept.and(filed));
        back
    }

    /// After an undo or a redo, brings the file into line with the restored level.
    fn refile(&mut self, then: Filing, saves: bool) -> Result<()> {
        if then.opening_number != self.filing.opening_number {
            self.filing = then;
            return Ok(());
        }
        if let Some(path) = self.file().filter(|&path| self.scenario().own_file() != Some(path)) {
            self.set_scenario(self.scenario().moved_to(path, &*self.files)?);
        }
        // What was written from outside since the step is never written over, unless the user saves.
        if saves && then.outside_edits == self.filing.outside_edits && self.is_file_as_saved() {
            self.save_by_itself()?;
        }
        Ok(())
    }
}
