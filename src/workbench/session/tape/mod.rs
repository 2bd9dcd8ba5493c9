//! A tape of another game. While one is open it takes the place of the world, which waits as it is.
//!
//! | Owner | Holds |
//! |---|---|
//! | [`Viewing`] | The chosen brain and tick, and the clock |
//! | [`GameEdits`] | The game's files with their edits and drafts, and where each is saved |
//! | [`Tryout`] | Where the edits first make a difference |

mod edits;
mod obey;
mod tryout;
mod viewing;

use std::cell::Cell;
use std::rc::Rc;

use self::edits::GameEdits;
use self::tryout::Tryout;
use self::viewing::Viewing;
pub(crate) use self::viewing::times_of;
use crate::error::Result;
use crate::job::Job;
use crate::tapes::{self, Tape};

/// A tape's file, and where in it to start.
pub(crate) struct TapeFile {
    pub name: String,
    pub bytes: Vec<u8>,
    pub id: Option<u64>,
    pub seconds: Option<f64>,
}

impl TapeFile {
    pub fn new(name: impl ToString, bytes: Vec<u8>) -> Self {
        Self { name: name.to_string(), bytes, id: None, seconds: None }
    }
}

#[derive(Default)]
pub(crate) struct Tapes {
    /// A tape that is being read. Any that is open stays so until that has gone well.
    pub reading: Option<Reading>,
    pub open: Option<OpenTape>,
}

pub(crate) struct Reading {
    /// It has no bytes, as the job has those.
    pub file: TapeFile,
    done: Rc<Cell<f32>>,
    job: Option<Job<Result<Tape>>>,
}

pub(crate) struct OpenTape {
    pub name: String,
    pub tape: Rc<Tape>,
    pub viewing: Viewing,
    pub edits: GameEdits,
    pub tryout: Tryout,
}

impl Tapes {
    /// Whether a tape has the screen.
    pub fn is_in_use(&self) -> bool {
        self.reading.is_some() || self.open.is_some()
    }

    pub(super) fn are_busy(&self) -> bool {
        let is_busy =
            |it: &OpenTape| !it.viewing.clock.paused || it.tryout.progress().is_some() || it.edits.has_untried_drafts();
        self.reading.is_some() || self.open.as_ref().is_some_and(is_busy)
    }
}

impl Reading {
    fn of(mut file: TapeFile) -> Self {
        let done = Rc::new(Cell::new(0.0));
        let (name, bytes, progress) = (file.name.clone(), std::mem::take(&mut file.bytes), done.clone());
        Self { job: Some(Job::new(async move { tapes::read(&name, bytes, &progress).await })), file, done }
    }

    /// The share of it that has been read, from 0 to 1.
    pub fn done(&self) -> f32 {
        self.done.get()
    }
}
