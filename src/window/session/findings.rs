//! Going to what has been found, and keeping a moment as a test.

use super::Session;
use crate::error::Error;
use crate::job::Job;
use crate::space::Id;
use crate::testing::{Extract, Moment};
use crate::time::Tick;
use crate::world::{Finding, FindingKind};

impl Session {
    /// What has been seen going on within the last second, each with who was doing it.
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
        finding.id.into_iter().for_each(|id| self.select(id));
    }

    /// From `--pause-at` and `--select`.
    pub(super) fn open_on(&mut self, tick: Option<Tick>, id: Option<Id>) {
        while tick.is_some_and(|tick| self.world().tick() < tick) && self.problem.is_none() {
            self.step();
        }
        self.clock.paused |= tick.is_some();
        match id.filter(|_| self.selection.is_none()) {
            Some(id) if self.world().get(id).is_some() => self.select(id),
            Some(id) => self.say(format!("There is no entity {id} at this tick.")),
            None => {}
        }
    }

    /// Begins to write what an entity does next after a tick.
    pub fn write_test(&mut self, id: Id, tick: Tick) {
        let Some(world) = self.history.world_at(tick) else {
            let forgotten = Error::input("that moment is further back than rewind reaches", "choose a later one");
            return self.conclude::<()>(Err(forgotten));
        };
        // With the user's file for its base, the test follows the machine as that is mended.
        let file =
            self.file().and_then(|path| crate::Scenario::open_in(&*self.files, path, &self.saved().catalogue).ok());
        let file = file.filter(|file| file.plan.machines == world.plan().machines);
        let [path, save] = ["test.toml", "test.save"].map(|extension| self.new_file(extension));
        let files = self.files.clone();
        self.say("Looking for the smallest scene that repeats this moment…".to_owned());
        self.jobs.writing_a_test = Some(Job::new(async move {
            let moment = Moment::next(&world, id).await?;
            let extract = Extract::new(&moment, file.as_ref()).await;
            if extract.needs_a_save() {
                files.write(&save, &crate::save::to_bytes(&moment.world, None)?)?;
            }
            let text = extract.toml(&save, true)?;
            extract.verify(&text, &path, &*files).await?;
            files.write(&path, text.as_bytes())?;
            Ok(match extract.needs_a_save() {
                true => format!("Wrote {}, with a save beside it, as no small scene would do.", path.display()),
                false => format!("Wrote {}. `antnest test` runs it.", path.display()),
            })
        }));
    }
}
