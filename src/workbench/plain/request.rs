//! What the page can ask for, and the commands that each request stands for.

use antnest_machine::file::Edit;
use serde::{Deserialize, Serialize};

use super::PlainView;
use crate::error::{Error, Result};
use crate::scenario::LESSONS;
use crate::space::Id;
use crate::teaching::checked_name;
use crate::time::Tick;
use crate::workbench::command::{Alter, HostRequest, Keep, Learn, Notice, Open, Play, Show, Typing};
use crate::workbench::panels::listed_species;
use crate::workbench::session::Session;
use crate::workbench::works::{Field, WorkId};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Request {
    /// The level's text is now this.
    Type(String),
    Discard(Field),
    BringBack,
    Undo,
    Redo,
    StartOver,
    /// Copy the built-in machine that is on show into the level's text.
    CopyTheMachine,
    Hint,
    Check,
    Watch(usize),
    TogglePause,
    StepBack,
    Step,
    StepASecond,
    Speed(isize),
    Restart,
    BackToTheLevel,
    /// Play from the start, to see what the answer does.
    Replay,
    Inspect(Option<Id>),
    /// Inspect whoever is at this point of the world's picture.
    InspectAt([f32; 2]),
    ShowTheMachineOf(String),
    Lesson(String),
    Scenario(String),
    Work(WorkId),
    ChooseAFile,
    /// Download the answer under this name, which may be empty.
    HandIn(String),
    Download,
    ConfirmTheDownload,
    CopyALink,
    Dismiss,
}

#[derive(Clone, Serialize)]
pub(super) struct Button {
    label: String,
    /// With none, the button is there but does nothing, so that whoever is on it keeps their place.
    request: Option<Request>,
}

impl Button {
    pub fn new(label: impl Into<String>, request: Request) -> Self {
        Self { label: label.into(), request: Some(request) }
    }

    pub fn only_if(self, is_of_use: bool) -> Self {
        Self { request: self.request.filter(|_| is_of_use), ..self }
    }
}

impl PlainView {
    /// Sends the commands that a request stands for.
    pub fn take(&mut self, request: Request, session: &Session) {
        self.message = None;
        if !matches!(request, Request::Type(_)) {
            self.shelf = None;
        }
        if let Err(error) = self.send(request, session) {
            session.send(Notice::Complain(error));
        }
    }

    fn send(&mut self, request: Request, session: &Session) -> Result<()> {
        match request {
            Request::Type(text) => session.send(Typing::Type(Field::Text, text)),
            Request::Discard(field) => session.send(Typing::Discard(field)),
            Request::BringBack => session.send(Typing::BringBack),
            Request::Undo => session.send(Alter::Undo),
            Request::Redo => session.send(Alter::Redo),
            Request::StartOver => session.send(Open::AFreshAnswer),
            Request::CopyTheMachine => {
                // Any edit of a built-in machine brings its text into the level, and so does one that changes nothing.
                if let Some(species) = self.species_on_show(session) {
                    session.send(Alter::Machine { species, places: Vec::new(), edit: Edit::Several(Vec::new()) });
                }
            }
            Request::Hint => session.send(Learn::AnotherHint),
            Request::Check => session.send(Learn::Check),
            Request::Watch(number) => session.send(Learn::Watch(number)),
            Request::TogglePause => session.send(Play::TogglePause),
            Request::StepBack => session.send(Play::Skip(-1)),
            Request::Step => session.send(Play::Skip(1)),
            Request::StepASecond => (0..Tick::SECOND).for_each(|_| session.send(Play::Skip(1))),
            Request::Speed(steps) => session.send(Play::Speed(steps)),
            Request::Restart => session.send(Alter::Restart),
            Request::BackToTheLevel => session.send(Alter::BackToTheLevel),
            Request::Replay => {
                session.send(Alter::BackToTheLevel);
                session.send(Play::Resume);
            }
            Request::Inspect(id) => session.send(id.map_or(Play::Select(None), Play::PauseOn)),
            Request::InspectAt(point) => session.send(Show::InspectAt(point.into())),
            Request::ShowTheMachineOf(name) => {
                self.species = listed_species(session.world()).into_iter().find(|&species| species == name);
            }
            Request::Lesson(name) => session.send(Open::Lesson(name_in(&LESSONS, "lesson", &name)?)),
            Request::Scenario(name) => {
                session.send(Open::BuiltIn(name_in(&session.world().catalogue().scenarios, "scenario", &name)?));
            }
            Request::Work(id) => session.send(Open::Stored(id)),
            Request::ChooseAFile => session.send(HostRequest::ChooseALevel),
            Request::HandIn(name) if name.trim().is_empty() => session.send(Keep::HandInWithNoName),
            Request::HandIn(name) => {
                session.send(Keep::Sign(checked_name(&name)?));
                session.send(Keep::HandIn);
            }
            Request::Download => session.send(Keep::Save),
            Request::ConfirmTheDownload => session.send(Keep::ConfirmTheDownload),
            Request::CopyALink => session.send(Keep::CopyALink),
            Request::Dismiss => session.send(Notice::Dismiss),
        }
        Ok(())
    }
}

fn name_in(files: &[(&'static str, &str)], kind: &str, name: &str) -> Result<&'static str> {
    let names = files.iter().map(|&(name, _)| name);
    names.clone().find(|&known| known == name).ok_or_else(|| Error::unknown(kind, name, names))
}
