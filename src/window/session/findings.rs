//! Going to what has been found, and keeping a moment as a test.

use std::path::PathBuf;

use super::Session;
use crate::error::{Error, Result};
use crate::files;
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

    /// Writes what an entity does next after a tick.
    pub fn write_test(&mut self, id: Id, tick: Tick) {
        match self.extract(id, tick) {
            Ok((path, false)) => self.say(format!("Wrote {}. `antnest test` runs it.", path.display())),
            Ok((path, true)) => {
                self.say(format!("Wrote {}, with a save beside it, as no small scene would do.", path.display()))
            }
            Err(error) => self.problem = Some(error.to_string()),
        }
    }

    fn extract(&mut self, id: Id, tick: Tick) -> Result<(PathBuf, bool)> {
        let forgotten = || Error::input("that moment is further back than rewind reaches", "choose a later one");
        let moment = Moment::next(&self.history.world_at(tick).ok_or_else(forgotten)?, id)?;
        // With the user's file for its base, the test follows the machine as that is mended.
        let file = self.scenario.own_file().and_then(|path| crate::Scenario::open(path, &self.scenario.catalogue).ok());
        let extract =
            Extract::new(&moment, file.as_ref().filter(|file| file.plan.machines == moment.world.plan().machines));
        let (path, save) = (self.new_file("test.toml"), self.new_file("test.save"));
        if extract.needs_a_save() {
            moment.world.save(&save)?;
        }
        let text = extract.toml(&save, true)?;
        extract.verify(&text, &path)?;
        files::write_atomically(&path, |file| file.write_all(text.as_bytes()))?;
        Ok((path, extract.needs_a_save()))
    }
}
