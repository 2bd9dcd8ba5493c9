//! What the session has to tell: a message or an error for the user, and events for the views.

use std::rc::Rc;
use std::time::Duration;

use crate::error::Error;
use crate::workbench::command::Purpose;
use crate::workbench::host::Platform;
use antnest_machine::file::{Edit, Renaming};

const MESSAGE_TIME: Duration = Duration::from_secs(6);

/// Something that has just happened, which a view may want to follow.
pub(crate) enum Event {
    /// Another work has been opened.
    Opened,
    /// The user has started afresh, which a restart for the sake of an edit is not.
    Restarted,
    /// Another world has taken the place of the one on show.
    WorldReplaced,
    Selected,
    MachineEdited(Edit),
    /// An edit of a machine, or a new species, was refused.
    Refused(Error),
    Renamed(Renaming),
    SpeciesAdded(String),
    TestAdded,
    /// Files are being marked or played.
    Judging(Purpose),
    /// Something can't be handed in until the user gives their name.
    NameWanted,
    TapeOpened,
    /// There is a new message or error.
    Told,
}

pub(crate) struct Notices {
    host: Rc<dyn Platform>,
    /// A passing message, and when it passes.
    message: Option<(String, Duration)>,
    /// An error, which stays until it is dismissed or put right.
    problem: Option<String>,
    events: Vec<Event>,
}

impl Notices {
    pub(super) fn new(host: Rc<dyn Platform>) -> Self {
        Self { host, message: None, problem: None, events: Vec::new() }
    }

    /// The last message while it is fresh, and for how much longer it will be.
    pub fn message(&self) -> Option<(&str, Duration)> {
        let (text, end) = self.message.as_ref()?;
        Some((text, end.checked_sub(self.host.now())?))
    }

    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    pub(super) fn say(&mut self, message: impl Into<String>) {
        self.message = Some((message.into(), self.host.now() + MESSAGE_TIME));
        self.tell(Event::Told);
    }

    pub(super) fn clear_the_message(&mut self) {
        self.message = None;
    }

    pub(super) fn complain(&mut self, problem: impl ToString) {
        let problem = Some(problem.to_string());
        if self.problem != problem {
            self.problem = problem;
            self.tell(Event::Told);
        }
    }

    pub(super) fn dismiss(&mut self) {
        self.problem = None;
    }

    pub(super) fn tell(&mut self, event: Event) {
        self.events.push(event);
    }

    pub(super) fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }
}
