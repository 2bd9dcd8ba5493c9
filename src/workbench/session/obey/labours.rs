//! Starting long work, and acting on its results.

use std::time::Duration;

use crate::document::Origin;
use crate::error::{Error, Result};
use crate::scenario::LESSONS;
use crate::space::Id;
use crate::teaching::{HandIn, Pile, own_entry};
use crate::time::Tick;
use crate::workbench::command::{JobCommand, Purpose};
use crate::workbench::session::jobs::WrittenTest;
use crate::workbench::session::{BugHunt, Class, Event, Session};

/// The most time that one frame gives to marking and other long work.
const JOB_BUDGET: Duration = Duration::from_millis(20);

impl Session {
    pub(super) fn labour(&mut self, command: JobCommand) -> Result<()> {
        let (level, files) = (self.run.scenario(), self.work.files.clone());
        match command {
            JobCommand::Mark => self.jobs.mark(level, files),
            JobCommand::HuntBugs { seeds, length } => {
                self.jobs.bug_hunt = Some(BugHunt::start(level.clone(), seeds, length))
            }
            JobCommand::CancelTheHunt => self.jobs.bug_hunt = None,
            JobCommand::WriteATest(id, tick) => self.write_a_test(id, tick)?,
            JobCommand::Judge(purpose, pile) => self.judge(purpose, pile?)?,
            JobCommand::WriteFeedback => {
                self.jobs
                    .judging
                    .class
                    .iter_mut()
                    .filter(|class| class.is_finished_for(level))
                    .for_each(Class::write_feedback);
            }
            JobCommand::ForgetTheClass => self.jobs.judging.class = None,
            JobCommand::ClimbTheLadder { seeds } => {
                let mut own = Pile::default();
                own.add_a_document(own_entry(level)?.with_origin(Origin::Text("your entry".to_owned())));
                self.jobs.judging.hold_a_match(level, &own, seeds)?;
            }
            JobCommand::StopJudging => self.jobs.judging.stop(),
            JobCommand::GiveUp => {
                self.playback.hurry_to(None);
                self.jobs.give_up_the_test();
                self.notices.clear_the_message();
            }
        }
        Ok(())
    }

    fn judge(&mut self, purpose: Purpose, pile: Pile) -> Result<()> {
        let level = self.run.scenario();
        match purpose {
            Purpose::Answers => self.jobs.judging.mark_a_class(level, self.work.files.clone(), pile)?,
            Purpose::Entries(seeds) => self.jobs.judging.hold_a_match(level, &pile, seeds)?,
            Purpose::Rival => return pile.files().take(1).try_for_each(|rival| self.play_against_a_file(rival)),
        }
        self.notices.dismiss();
        self.notices.tell(Event::Judging(purpose));
        Ok(())
    }

    /// A level can name only a `.toml` file on the disk. Any other becomes one of the work's own files.
    fn play_against_a_file(&mut self, rival: &HandIn) -> Result<()> {
        let document = rival.document.clone()?;
        let can_be_named = rival.on_the_disk.is_some() && rival.path.ends_with(".toml");
        self.play_against(&if can_be_named { document } else { document.with_origin(Origin::Text(document.name())) })
    }

    pub(in crate::workbench::session) fn advance_the_jobs(&mut self) {
        let host = self.host.clone();
        let deadline = host.now() + JOB_BUDGET;
        let had_passed = self.jobs.has_passed(self.scenario());
        let written = self.jobs.advance(self.run.scenario(), || host.now() < deadline);
        let mut done = written.and_then(|test| test.map_or(Ok(()), |test| self.add_the_test(test)));
        let feedback = self.jobs.judging.advance(|| host.now() < deadline);
        done = done.and(feedback.and_then(|zip| zip.map_or(Ok(()), |zip| self.give_the_feedback(&zip))));
        if let Some(lesson) = self.built_in_lesson().filter(|_| !had_passed && self.jobs.has_passed(self.scenario())) {
            done = done.and(self.library.note_finished(LESSONS[lesson].0));
        }
        if let Err(error) = done {
            self.notices.complain(error);
        }
    }

    fn give_the_feedback(&mut self, zip: &[u8]) -> Result<()> {
        self.hand_over(&self.name_for_a_copy(&(self.name_of_the_task() + "-feedback"), "zip"), zip)
    }

    fn write_a_test(&mut self, id: Id, tick: Tick) -> Result<()> {
        if !self.run.has_own_machines() {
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
