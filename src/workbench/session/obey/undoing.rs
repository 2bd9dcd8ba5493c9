//! Making a change so that it can be undone, and undoing it.

use crate::error::{Error, Result};
use crate::history::BUDGET;
use crate::language::Renaming;
use crate::scenario::Scenario;
use crate::workbench::session::run::{Run, WorldIs};
use crate::workbench::session::undo::{Direction, UndoStep};
use crate::workbench::session::{Event, Session};

impl Session {
    /// The step that leads back to how things are now.
    fn step_back_to_now(&self, what: &str) -> UndoStep {
        let led_to = self.scenario().document.clone();
        UndoStep {
            what: what.to_owned(),
            work: self.work.clone(),
            run: self.run.clone(),
            led_to,
            saves: false,
            deleted: None,
        }
    }

    /// Changes the run in a way that is not the user's to undo.
    pub(super) fn change_the_run(&mut self, change: impl FnOnce(&mut Run) -> Result<WorldIs>) -> Result<WorldIs> {
        let unborn = self.world().next_id();
        let world_is = change(&mut self.run)?;
        if world_is == WorldIs::Replaced {
            self.playback.forget_the_world();
            self.notices.tell(Event::WorldReplaced);
        } else if !self.run.is_in_the_past() {
            self.playback.forget_ids_from(unborn);
        }
        self.work.drafts.try_again();
        Ok(world_is)
    }

    /// Changes the run as a step called `what`, or as part of the step that the mouse is still down from. A world that
    /// is too large to rewind is too large to undo.
    pub(super) fn undoably(&mut self, what: &str, change: impl FnOnce(&mut Run) -> Result<WorldIs>) -> Result<()> {
        let step = (!self.undo.is_open() && self.world().bytes() <= BUDGET).then(|| self.step_back_to_now(what));
        self.change_the_run(change)?;
        self.undo.record(step, &self.run);
        self.notices.dismiss();
        Ok(())
    }

    /// As [`undoably`](Self::undoably), for a change that is part of no drag.
    pub(super) fn as_one_step(&mut self, what: &str, change: impl FnOnce(&mut Run) -> Result<WorldIs>) -> Result<()> {
        self.as_a_step_that(what, change, |_| {})
    }

    /// As [`as_one_step`](Self::as_one_step), with `also` to note what else the step does.
    pub(super) fn as_a_step_that(
        &mut self,
        what: &str,
        change: impl FnOnce(&mut Run) -> Result<WorldIs>,
        also: impl FnOnce(&mut UndoStep),
    ) -> Result<()> {
        self.undo.close();
        self.undoably(what, change)?;
        if let Some(step) = self.undo.open_step() {
            also(step);
        }
        self.undo.close();
        Ok(())
    }

    /// Switches to a new scenario as one step. On the desktop, that is written to the user's file.
    pub(super) fn change_and_save(&mut self, what: &str, new: Scenario, renaming: Option<Renaming>) -> Result<()> {
        let was_visiting = self.run.visit.is_some();
        self.as_a_step_that(what, |run| run.take_up(new, renaming), |step| step.saves = true)?;
        if was_visiting && self.run.visit.is_none() {
            self.playback.set_paused(false);
        }
        if let Err(error) = self.save_by_itself() {
            self.notices.complain(error);
        }
        Ok(())
    }

    /// Undoes a step, or redoes one.
    pub(super) fn undo_or_redo(&mut self, way: Direction) -> Result<()> {
        let (verb, past_tense) = match way {
            Direction::Back => ("undo", "Undid"),
            Direction::Forward => ("redo", "Redid"),
        };
        self.store()?;
        let Some(step) = self.undo.take(way) else {
            self.notices.say(format!("There is nothing to {verb}."));
            return Ok(());
        };
        let is_in_part =
            step.work.id() == self.work.id() && self.scenario().clashes_with(&step.led_to, step.run.scenario())?;
        let rest = if is_in_part { ", except where that has been changed from outside since" } else { "" };
        let message = format!("{past_tense} {}{rest}.", step.what);
        let back = UndoStep { saves: step.saves, deleted: step.deleted, ..self.step_back_to_now(&step.what) };
        self.notices.dismiss();
        self.go_back_to(step)?;
        self.playback.return_to(self.run.world());
        let saves = back.saves;
        self.undo.keep_the_return(way, UndoStep { led_to: self.scenario().document.clone(), ..back });
        self.notices.say(message);
        if saves { self.save_by_itself() } else { Ok(()) }
    }

    /// Takes back what the present drag has done, and leaves no trace of it.
    pub(super) fn cancel_the_gesture(&mut self) -> Result<()> {
        let step = self.undo.is_open().then(|| self.undo.take(Direction::Back)).flatten();
        step.map_or(Ok(()), |step| self.go_back_to(step))
    }

    fn go_back_to(&mut self, step: UndoStep) -> Result<()> {
        match step.deleted {
            Some(id) if self.library.find(id).is_none() && id != step.work.id() => {
                return Err(Error::input("that work has been erased", "open a download of it, if you have one"));
            }
            Some(id) if self.library.find(id).is_none() => {}
            Some(id) if self.library.is_deleted(id) => self.library.restore(id),
            Some(id) => self.library.delete(id, self.host.date())?,
            None => {}
        }
        self.notices.tell(Event::WorldReplaced);
        if step.work.id() != self.work.id() {
            self.work = step.work;
            self.work.come_back(&self.library);
            self.run = step.run;
            self.begin_the_work();
            return self.take_in_other_tabs();
        }
        let wanted = self.without_the_step(&step)?;
        self.run = step.run;
        self.change_the_run(|run| wanted.map_or(Ok(WorldIs::Kept), |wanted| run.take_up(wanted, None))).map(|_| ())
    }

    /// If the level has moved or been changed from outside since a step: the level as it is now, with that step taken out.
    fn without_the_step(&self, step: &UndoStep) -> Result<Option<Scenario>> {
        let (now, before) = (self.scenario(), step.run.scenario());
        let files = &*self.work.files;
        if now.document == step.led_to {
            Ok(None)
        } else if now.document.text() == step.led_to.text() {
            now.with_text(before.document.text(), files).map(Some)
        } else {
            now.with_changes(&step.led_to, before, files).map(Some)
        }
    }
}
