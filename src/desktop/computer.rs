//! The desktop as the workbench's host: the disk, the clock and the terminal.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::files::{Disk, Files};
use crate::text::visible_lines;
use crate::workbench::{Host, HostKind};

pub(super) struct Computer {
    shelf: Option<PathBuf>,
    started: Instant,
}

impl Computer {
    /// If `remembers` is set, the shelf is the folder that the system gives this program for its data. Otherwise there
    /// is no shelf.
    pub fn new(remembers: bool) -> Self {
        let folders = directories::ProjectDirs::from("", "", "antnest").filter(|_| remembers);
        Self { shelf: folders.map(|it| it.data_local_dir().to_owned()), started: Instant::now() }
    }
}

impl Host for Computer {
    fn kind(&self) -> HostKind {
        HostKind::Desktop
    }

    fn files(&self) -> Rc<dyn Files> {
        Rc::new(Disk)
    }

    fn shelf(&self) -> Option<PathBuf> {
        self.shelf.clone()
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn hand_over(&self, name: &Path, bytes: &[u8]) -> Result<()> {
        Disk.write(name, bytes)
    }

    fn log(&self, error: &Error) {
        let _ = writeln!(std::io::stderr(), "error: {}", visible_lines(error));
    }
}
