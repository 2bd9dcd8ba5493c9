//! A session with no views, and short ways to send it commands.

use std::ops::{Deref, DerefMut};
use std::rc::Rc;
use std::time::Duration;

use super::hosts::{TestHost, opening};
use super::*;
use crate::error::Result;
use crate::workbench::Session;
use crate::workbench::session::Event;

pub(super) struct Driver {
    session: Session,
    pub host: Rc<TestHost>,
    address: PageAddress,
}

pub(super) fn session_on(name: &Path) -> Driver {
    session_with(name, None)
}

/// A desktop that keeps its works in `folder`. If it is opened on a task, that is edited and not tried.
pub(super) fn session_with(name: &Path, folder: Option<PathBuf>) -> Driver {
    let mut driver = Driver::paused(name, Rc::new(TestHost::desktop(folder)), None);
    if driver.scenario().is_an_answer && driver.scenario().base().own_file() == Some(name) {
        driver.obey(Open::TheTask);
        driver.undo = Default::default();
        driver.obey(Play::Skip(0));
    }
    driver
}

impl Browser {
    /// Opens an address in a new tab.
    pub fn open(&self, address: PageAddress) -> Driver {
        Driver::paused(Path::new("empty"), self.new_tab(), Some(address))
    }
}

impl Driver {
    fn paused(name: &Path, host: Rc<TestHost>, address: Option<PageAddress>) -> Self {
        let session = Session::new(opening(name), host.clone()).unwrap();
        let mut driver = Self { session, host, address: address.clone().unwrap_or_default() };
        if let Some(address) = address {
            driver.obey(Open::FirstAddress(address));
        }
        driver.obey(Play::Skip(0));
        driver
    }

    /// Ends the page with no warning, and starts it again in the same tab.
    pub fn reload_the_tab(&mut self) {
        *self = Self::paused(Path::new("empty"), self.host.clone(), Some(self.address.clone()));
    }

    pub fn go_to(&mut self, address: PageAddress) {
        self.address = address.clone();
        self.obey(Open::Address(address));
    }

    /// Carries out a command as a whole gesture.
    pub fn obey(&mut self, command: impl Into<Command>) {
        self.session.send(command);
        self.session.send(Alter::EndTheGesture);
        while let Some(command) = self.session.next_command() {
            self.session.obey(command);
        }
    }

    pub fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds * 10.0).ceil() as u32 {
            self.host.pass(Duration::from_millis(100));
            self.session.advance();
        }
    }

    /// One frame, in which there is time for only one step of each job.
    pub fn advance_in_a_hurry(&mut self) {
        self.host.haste.set(Duration::from_secs(1));
        self.session.advance();
        self.host.haste.set(Duration::ZERO);
    }

    pub fn act(&mut self, action: Action) {
        self.obey(Alter::Act(action));
    }

    pub fn draw_a_wall(&mut self, x: f32) {
        self.act(Action::add_wall(vec2(x, 9.0), vec2(x, 99.0), 10.0));
    }

    pub fn set(&mut self, key: &str, value: ConstantValue) {
        self.obey(Alter::Constant(key.to_owned(), value));
    }

    pub fn place(&mut self, fixture: Fixture) {
        self.obey(Alter::Fixture(fixture));
    }

    pub fn edit(&mut self, species: &'static str, edit: Edit) -> Result<()> {
        self.obey(Alter::Machine { species, places: Vec::new(), edit });
        let refusal = |event| if let Event::Refused(error) = event { Some(error) } else { None };
        self.session.take_events().into_iter().find_map(refusal).map_or(Ok(()), Err)
    }

    pub fn step(&mut self) {
        self.skip(1);
    }

    pub fn skip(&mut self, ticks: i32) {
        self.obey(Play::Skip(ticks));
    }

    pub fn restart(&mut self) {
        self.obey(Alter::Restart);
    }

    pub fn undo(&mut self) {
        self.obey(Alter::Undo);
    }

    pub fn redo(&mut self) {
        self.obey(Alter::Redo);
    }

    pub fn save_as(&mut self, path: &Path) {
        self.obey(Keep::SaveAs(path.to_owned()));
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.work.is_unsaved(self.scenario())
    }

    /// What the Text view shows.
    pub fn text(&self) -> &str {
        self.work.drafts.of(&Field::Text).map_or(self.scenario().document.text(), |held| &held.draft.text)
    }

    /// Where each wall is, from left to right.
    pub fn walls(&self) -> Vec<i32> {
        let mut walls = Vec::from_iter(self.scenario().plan.walls.iter().map(|wall| wall.from.x as i32));
        walls.sort_unstable();
        walls
    }

    /// The labels of the works that are not deleted.
    pub fn listed(&self) -> Vec<String> {
        self.library.list().into_iter().filter(|it| !it.is_deleted).map(|it| it.label).collect()
    }
}

impl Deref for Driver {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl DerefMut for Driver {
    fn deref_mut(&mut self) -> &mut Session {
        &mut self.session
    }
}

/// How many of the level's checks pass, and how many there are, once that is known.
pub(super) fn score_in(session: &Session) -> Option<[usize; 2]> {
    session.jobs.verdict_on(session.scenario()).map(|verdict| [verdict.marks.passed(), verdict.marks.marks.len()])
}
