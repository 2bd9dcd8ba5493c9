//! All that can be asked of the workbench. A key, a view or the host sends a [`Command`], and nothing else changes
//! the session. A view may change only how it is shown, such as its tab.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::PathBuf;

use glam::Vec2;
use serde::Deserialize;

use super::works::{Field, Upload, WorkId};
use crate::constants::ConstantValue;
use crate::error::{Error, Result};
use crate::scenario::Fixture;
use crate::space::Id;
use crate::teaching::Pile;
use crate::testing::Replay;
use crate::time::Tick;
use crate::world::{Action, Finding, World};
use antnest_machine::file::Edit;

/// Declares `Command`, and lets each group of commands be sent as one.
macro_rules! groups {
    ($($group:ident),*) => {
        pub(crate) enum Command {
            $($group($group)),*
        }

        $(impl From<$group> for Command {
            fn from(command: $group) -> Self {
                Self::$group(command)
            }
        })*
    };
}

groups!(Play, Alter, Typing, Learn, OnTape, Open, Keep, JobCommand, Notice, Show, HostRequest);

/// Moving through the run, and choosing what to watch in it. None of these changes the level.
pub(crate) enum Play {
    TogglePause,
    Resume,
    /// Pause, and move this many ticks along the timeline.
    Skip(i32),
    Seek(Tick),
    /// Go this many steps up or down the list of speeds.
    Speed(isize),
    BeforeTheEnd,
    /// Run as fast as the world can until the goal's time is up, and pause there.
    ToTheDeadline,
    Select(Option<Id>),
    /// Select an entity, and pause.
    PauseOn(Id),
    Follow(bool),
    ToggleBreakpoint(Breakpoint),
    /// Go to a finding of this run.
    GoTo(Finding),
}

/// A place to pause. It holds names and not indices, as names outlast a change to the machine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Breakpoint {
    pub species: &'static str,
    /// The one creature to pause for. `None` means any creature of the species.
    pub only: Option<Id>,
    pub on: Trigger,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trigger {
    /// An edge fires. It is named by its owner, its target and its reason.
    Edge([&'static str; 3]),
    State(&'static str),
}

/// Changing the level or the run. Each of these can be undone.
pub(crate) enum Alter {
    Act(Action),
    /// Have each played creature make a noise.
    Call,
    /// Cut a circle out of each wall that it touches.
    CutWalls {
        centre: Vec2,
        radius: f32,
    },
    Constant(String, ConstantValue),
    Fixture(Fixture),
    /// Edit a species' machine. `places` keep its states where they are drawn.
    Machine {
        species: &'static str,
        places: Vec<Edit>,
        edit: Edit,
    },
    NewSpecies {
        name: String,
        copy_of: Option<&'static str>,
        look: &'static str,
    },
    /// Start the level again, or the game of a match if one is being watched.
    Restart,
    BackToTheLevel,
    RestartOnANewSeed,
    /// Start again on the seed of a finding, and run to its moment.
    Replay(Finding),
    /// Play the contest against a rung of the ladder, or with `None` against the same rival.
    Rival {
        rung: Option<&'static str>,
        plays_second: bool,
    },
    RivalInALink(String),
    /// Play a game of a match to its end, where it can be rewound. The level is left alone.
    WatchAGame {
        caption: String,
        world: Box<Result<World>>,
    },
    WatchACheck {
        caption: String,
        scene: Box<Replay>,
        has_own_machines: bool,
    },
    Undo,
    Redo,
    /// The mouse is up, so the next change is another step of undo.
    EndTheGesture,
    /// A drag has turned out to be a pinch, so what it did is taken back.
    CancelTheGesture,
}

pub(crate) enum Typing {
    /// A field now holds this text.
    Type(Field, String),
    /// Enter was pressed in a field.
    Accept(Field),
    /// A field lost the focus. That accepts it too, unless the level has changed under it.
    Leave(Field),
    Discard(Field),
    /// Undoes the last discarding of the whole text.
    BringBack,
}

/// Asking a lesson for help.
pub(crate) enum Learn {
    AnotherHint,
    /// Show how the checks stand, though nothing has been changed yet.
    Check,
    /// Play the scene of a failed check, by its place in the list.
    Watch(usize),
}

/// What only a tape has. While one is open, playing, typing, undoing and saving are about that too.
pub(crate) enum OnTape {
    /// Choose a brain, by its place in the list.
    Choose(usize),
    GoTo {
        brain: usize,
        tick: u32,
        shows_the_edit: bool,
    },
    /// Go to the next or the last time that a trigger is set off, or with none to any transition.
    Jump {
        to: Option<Trigger>,
        is_forward: bool,
    },
    /// Edit another of the game's files, by its label.
    ShowAFile(String),
    /// `places` keep the machine's states where they are drawn.
    Edit {
        places: Vec<Edit>,
        edit: Box<Edit>,
    },
    WriteATest {
        brain: usize,
        tick: u32,
    },
    Close,
}

/// Putting another work in the place of the open one.
#[allow(dead_code, reason = "each host sends only some of these")]
pub(crate) enum Open {
    BuiltIn(&'static str),
    Lesson(&'static str),
    Stored(WorkId),
    /// The user's own answer to the open task.
    AnAnswer,
    /// Another answer to the task that the open one is for, from its starter.
    AFreshAnswer,
    /// The task that the open answer is for, to be edited.
    TheTask,
    TheSampleTape,
    /// A scenario, a save or a tape on the disk.
    File(PathBuf),
    Uploads(Vec<Upload>),
    /// The address that a page starts with. A tab that is reloaded comes back to whatever it had open.
    FirstAddress(PageAddress),
    Address(PageAddress),
}

/// What a page's address asks for, or what a saved page holds.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct PageAddress {
    /// The page's path, `#`, and the link as it was written.
    pub whole: String,
    pub is_of_a_saved_page: bool,
    pub scenario: Option<String>,
    pub lesson: Option<String>,
    /// A whole level, and what to call it.
    pub text: Option<String>,
    pub name: Option<String>,
    /// It comes as text, because JavaScript's numbers can't hold every seed.
    pub seed: Option<String>,
}

/// Giving the user a copy of something, and looking after the stored works.
pub(crate) enum Keep {
    /// Write the level to its file, or in a page download it.
    Save,
    SaveAs(PathBuf),
    /// Write a copy of the level under a new name.
    Export,
    SaveTheWorld,
    CopyALink,
    SaveAsAPage,
    /// Give the open task as a file for learners.
    HandOut,
    /// Give the open answer or entry as a file for a teacher, once its author's name is known.
    HandIn,
    HandInWithNoName,
    /// Take this for the user's name.
    Sign(String),
    /// The user says that the level's last download has arrived, which the host could not tell.
    ConfirmTheDownload,
    Gradebook,
    Standings,
    /// Give the user a file with this extension, named for this moment.
    HandOver(&'static str, Result<Vec<u8>>),
    Delete(WorkId),
    Restore(WorkId),
    Erase(WorkId),
}

/// Long work, which goes on beside the world.
pub(crate) enum JobCommand {
    /// Run the level's tests and its lesson's checks.
    Mark,
    HuntBugs {
        seeds: u64,
        length: Tick,
    },
    CancelTheHunt,
    /// Add a test of what an entity does next after a tick.
    WriteATest(Id, Tick),
    /// Take the files that the user has chosen. Answers join those that are there, and any that need it are marked.
    Judge(Purpose, Result<Pile>),
    WriteFeedback,
    ForgetTheClass,
    ClimbTheLadder {
        seeds: u64,
    },
    StopJudging,
    /// Give up running to a finding, and writing a test.
    GiveUp,
}

/// What the user is choosing files for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Answers,
    /// Entries for a match on this many seeds.
    Entries(u64),
    Rival,
}

pub(crate) enum Notice {
    Say(String),
    Complain(Error),
    Dismiss,
}

/// Changing only what is on show.
pub(crate) enum Show {
    Zoom(f32),
    Fit,
    Tint,
    Tab(Tab),
    View(WideView),
    /// The report on the contest that is being played.
    Report,
    Tool(Tool),
    /// Go to where some text was typed.
    Field(Field),
    /// Pause on whoever is drawn at this point of the screen.
    InspectAt(egui::Pos2),
    /// Remove what is chosen in the editor, or else the selected entity.
    Remove,
    Close,
    Help,
    /// Let the user change their name.
    Name,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Tab {
    #[default]
    Tallies,
    Colony,
    Constants,
}

/// A wide panel that replaces the tabs beside the world while it is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WideView {
    Machine,
    Text,
    Tests,
    BugHunt,
    Arena,
    Class,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    Inspect,
    Drop,
    Wall,
    Scent,
    Erase,
    Play,
    Place,
}

/// What only the host can do. If that has a result, such as a chosen file, the host sends it as another command.
#[derive(Debug, PartialEq)]
pub(crate) enum HostRequest {
    ChooseALevel,
    ChooseWhereToSave,
    ChooseFiles(Purpose),
    /// A browser's dialog takes either files or a folder.
    ChooseAFolder(Purpose),
    CopyALink(SharedLevel),
    SaveAsAPage(SharedLevel),
    ShowThePlainView,
    Screenshot,
    ToggleRecording,
    ToggleFullScreen,
    Quit,
}

/// A level that needs no other file.
#[derive(Debug, PartialEq)]
pub(crate) struct SharedLevel {
    pub name: String,
    pub text: String,
    pub seed: u64,
}

#[derive(Default)]
pub(super) struct Queue(RefCell<VecDeque<Command>>);

impl Queue {
    pub fn push(&self, command: Command) {
        self.0.borrow_mut().push_back(command);
    }

    /// Typing goes first. It was done in the work that was on screen, which a click in the same frame may replace.
    pub fn pop(&self) -> Option<Command> {
        let mut waiting = self.0.borrow_mut();
        let next = waiting.iter().position(|command| matches!(command, Command::Typing(_)));
        waiting.remove(next.unwrap_or(0))
    }
}
