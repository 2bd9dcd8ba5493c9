//! Jumping to a finding, such as a stuck creature, and writing a moment out as a test.

use std::path::Path;

use super::Session;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::space::Id;
use crate::testing::{Extract, Moment};
use crate::time::Tick;
use crate::workbench::host::{Host, HostKind};
use crate::world::{Finding, FindingKind};

impl Session {
    /// The findings that were seen within the last second, each with the entity concerned.
    pub fn findings_now(&self) -> Vec<(Finding, Id)> {
        let world = self.world();
        let going_on = |finding: &Finding| {
            let (id, _) = finding.latest.0.filter(|&(_, tick)| world.tick().ticks_since(tick) <= Tick::SECOND)?;
            Some((finding.clone(), id))
        };
        world.findings().iter().filter(|it| it.kind != FindingKind::Notice).filter_map(going_on).collect()
    }

    pub fn go_to(&mut self, finding: &Finding) {
        self.clock.paused = true;
        self.history.seek(finding.tick);
        if let Some(id) = finding.id {
            self.select(id);
        }
    }

    /// Starts again on a finding's seed, and runs to its moment.
    pub fn go_to_its_run(&mut self, finding: &Finding) {
        self.restart(Ok(finding.seed));
        self.clock.paused = true;
        self.hurrying_to = Some((finding.tick, finding.id)).filter(|_| self.problem.is_none());
    }

    /// Runs towards the tick in `hurrying_to` for as long as this frame has time.
    pub(super) fn hurry(&mut self, has_time: impl Fn() -> bool) {
        let Some((tick, id)) = self.hurrying_to else { return };
        while self.world().tick() < tick && self.problem.is_none() {
            if !has_time() {
                return self.say(format!("Running to {:.1} s. Esc stops here.", tick.seconds()));
            }
            self.step();
            self.message = None;
        }
        self.hurrying_to = None;
        match id.filter(|_| self.selection.is_none()) {
            Some(id) if self.world().get(id).is_some() => self.select(id),
            Some(id) => self.say(format!("There is no entity {id} at this tick.")),
            None => {}
        }
    }

    /// Gives up running to a finding, and writing a test. Returns whether either was under way.
    pub fn cancel(&mut self) -> bool {
        let was_busy = self.hurrying_to.take().is_some() | self.jobs.writing_a_test.take().is_some();
        self.message.take_if(|_| was_busy);
        was_busy
    }

    /// Starts a job that writes a test of what an entity does next after a tick.
    pub fn write_test(&mut self, id: Id, tick: Tick) {
        let Some(world) = self.history.world_at(tick) else {
            let forgotten = Error::input("that moment is further back than rewind reaches", "choose a later one");
            return self.show_any_error::<()>(Err(forgotten));
        };
        // The test uses the user's file as its base, so that it sees later fixes to the machine. A download has no file
        // beside it, so there the test includes its own machines.
        let file = self.file().filter(|_| !self.is_in_a_page());
        let file = file.and_then(|path| crate::Scenario::open_in(&*self.files, path, &self.saved().catalogue).ok());
        let file = file.filter(|file| file.plan.machines == world.plan().machines);
        let [path, save] = ["test.toml", "test.save"].map(|extension| self.new_file(extension));
        let host = self.host.clone();
        self.say("Looking for the smallest scene that repeats this moment. Esc gives up.".to_owned());
        self.jobs.writing_a_test = Some(Job::new(async move {
            let moment = Moment::next(&world, id).await?;
            let extract = Extract::new(&moment, file.as_ref()).await;
            if extract.needs_a_save() {
                write_and_hand_over(&*host, &save, &crate::save::to_bytes(&moment.world, None)?)?;
            }
            let text = extract.toml(&save, true)?;
            extract.verify(&text, &path, &*host.files()).await?;
            write_and_hand_over(&*host, &path, text.as_bytes())?;
            Ok((path, extract.needs_a_save()))
        }));
    }

    pub(super) fn tell_of_a_test(&mut self, path: &Path, has_a_save: bool) {
        self.shelf.remember(path);
        let beside = if has_a_save { ", with a save beside it, as no small scene would do" } else { "" };
        self.say(format!("Wrote {}{beside}. Open it from the File menu, and Tests runs it.", path.display()));
    }
}

/// Writes a file where the workbench can open it. In a page, the user gets it as a download too.
fn write_and_hand_over(host: &dyn Host, path: &Path, bytes: &[u8]) -> Result<()> {
    host.files().write(path, bytes)?;
    if host.kind() == HostKind::Page { host.hand_over(path, bytes) } else { Ok(()) }
}
