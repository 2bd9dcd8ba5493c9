//! The steps that undo and redo go through.

use std::collections::HashSet;
use std::sync::Arc;

use super::open_work::OpenWork;
use super::run::Run;
use crate::document::Document;
use crate::history::BUDGET;
use crate::workbench::works::WorkId;

pub(super) const MOST_STEPS: usize = 500;

#[derive(Default)]
pub(crate) struct Undo {
    past: Vec<UndoStep>,
    future: Vec<UndoStep>,
    /// The mouse is still down from the last change, so more changes join its step.
    is_open: bool,
}

pub(super) struct UndoStep {
    pub what: String,
    /// The work and its run, as they were before the step.
    pub work: OpenWork,
    pub run: Run,
    /// The level that the step led to. If the level is different now, that came from outside, and undo leaves it in.
    pub led_to: Arc<Document>,
    /// Whether the step wrote the user's file, as a change to a machine does. Undo and redo then write it too.
    pub saves: bool,
    /// The work that the step deleted or restored.
    pub deleted: Option<WorkId>,
}

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Back,
    Forward,
}

impl Undo {
    /// What undo would take back, and what redo would bring back.
    pub fn names(&self) -> [Option<&str>; 2] {
        [&self.past, &self.future].map(|steps| steps.last().map(|step| &*step.what))
    }

    /// As [`names`](Self::names), but for a step that would lead to another work.
    pub fn names_within(&self, work: WorkId) -> [Option<&str>; 2] {
        [&self.past, &self.future]
            .map(|steps| steps.last().filter(|step| step.work.id() == work).map(|step| &*step.what))
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.past.len()
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Makes the next change a step of its own.
    pub(super) fn close(&mut self) {
        self.is_open = false;
    }

    /// The step that is still open.
    pub(super) fn open_step(&mut self) -> Option<&mut UndoStep> {
        self.past.last_mut().filter(|_| self.is_open)
    }

    /// Notes a change that has led to `run`, as a new step or as part of the open one. The oldest steps are dropped if
    /// they don't fit in memory.
    pub(super) fn record(&mut self, step: Option<UndoStep>, run: &Run) {
        self.is_open |= step.is_some();
        self.past.extend(step);
        self.future.clear();
        if let Some(step) = self.open_step() {
            step.led_to = run.scenario().document.clone();
        }

        let mut counted = HashSet::new();
        let mut bytes = 0;
        run.history.bytes_beyond(&mut counted);
        let fits = |step: &&UndoStep| {
            bytes += step.run.history.bytes_beyond(&mut counted);
            bytes <= BUDGET
        };
        let kept = self.past.iter().rev().take_while(fits).count().clamp(1, MOST_STEPS);
        self.past.drain(..self.past.len().saturating_sub(kept));
    }

    pub(super) fn take(&mut self, way: Direction) -> Option<UndoStep> {
        self.close();
        match way {
            Direction::Back => self.past.pop(),
            Direction::Forward => self.future.pop(),
        }
    }

    /// Keeps the step that leads back from where a step has gone.
    pub(super) fn keep_the_return(&mut self, went: Direction, step: UndoStep) {
        match went {
            Direction::Back => self.future.push(step),
            Direction::Forward => self.past.push(step),
        }
    }
}
