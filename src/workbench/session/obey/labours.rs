//! Starting long work, and acting on its results.

use std::time::Duration;

use crate::error::{Error, Result};
use crate::scenario::LESSONS;
use crate::space::Id;
use crate::time::Tick;
use crate::workbench::command::{Labour, Purpose};
use crate::workbench::session::jobs::WrittenTest;
use crate::workbench::session::{BugHunt, Event, Session};

/// The most time that one frame gives to marking and other long work.
const JOB_BUDGET: Duration = Duration::from_millis(20);

impl Session {
    pub(super) fn labour(&mut self, command: Labour) -> Result<()> {
        let (level, files) = (self.run.scenario(), self.work.files.clone());
        match command {
            Labour::Mark => self.jobs.mark(level, files),
            Labour::HuntBugs { seeds, length } => {
                self.jobs.bug_hunt = Some(BugHunt::start(level.clone(), seeds, length))
            }
            Labour::CancelTheHunt => self.jobs.bug_hunt = None,
            Labour::WriteATest(id, tick) => self.write_a_test(id, tick)?,
            Labour::Judge(Purpose::Answers, answers) => self.jobs.judging.mark_a_class(level, files, answers)?,
            Labour::Judge(Purpose::Entries(seeds), entries) => self.jobs.judging.hold_a_match(level, entries, seeds)?,
            Labour::Judge(Purpose::Rival, rivals) => {
                rivals.into_iter().take(1).try_for_each(|(_, rival)| self.play_against(&rival?))?;
            }
            Labour::ClimbTheLadder { seeds } => {
                let entry = (level.plan.name.clone(), Ok(level.own_entry()?));
                self.jobs.judging.hold_a_match(level, vec![entry], seeds)?;
            }
            Labour::StopJudging => self.jobs.judging.stop(),
            Labour::GiveUp => {
                self.playback.hurry_to(None);
                self.jobs.give_up_the_test();
                self.notices.hush();
            }
        }
        Ok(())
    }

    pub(in crate::workbench::session) fn advance_the_jobs(&mut self) {
        let host = self.host.clone();
        let deadline = host.now() + JOB_BUDGET;
        let had_passed = self.jobs.has_passed(self.scenario());
        let written = self.jobs.advance(self.run.scenario(), || host.now() < deadline);
        let mut done = written.and_then(|test| test.map_or(Ok(()), |test| self.add_the_test(test)));
        if let Some(lesson) = self.built_in_lesson().filter(|_| !had_passed && self.jobs.has_passed(self.scenario())) {
            done = done.and(self.library.note_finished(LESSONS[lesson].0));
        }
        if let Err(error) = done {
            self.notices.complain(error);
        }
    }

    fn write_a_test(&mut self, id: Id, tick: Tick) -> Result<()> {
        if self.run.visit.as_ref().is_some_and(|visit| !visit.has_own_machines) {
            return Err(Error::input("this creature is not one of the open level's", "go back to your own level"));
        }
        let forgotten = || Error::input("that moment is further back than rewind reaches", "choose a later one");
        let world = self.run.history.world_at(tick).ok_or_else(forgotten)?;
        self.jobs.write_a_test(world, id, self.run.scenario().clone());
        self.notices.say("Looking for the smallest scene that repeats this moment. Esc gives up.");
        Ok(())
    }

    fn add_the_test(&mut self, WrittenTest { test, save }: WrittenTest) -> Result<()> {
        if let Some((name, bytes)) = &save {
            self.work.add_a_file(&self.scenario().document.folder().join(name), bytes)?;
        }
        self.change_and_save("the new test", test.added_to(self.scenario(), &*self.work.files)?, None)?;
        self.notices.say(format!("Added the test “{}” to this level.", test.name));
        self.notices.tell(Event::TestAdded);
        self.store()
    }
}
