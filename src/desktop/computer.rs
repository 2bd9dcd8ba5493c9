//! The desktop as the workbench's host: the disk, the clock and the terminal.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant, SystemTime};

use crate::error::{Error, Result};
use crate::files::{Disk, Files, FolderStore, KeyStore, MemoryStore};
use crate::text::visible_lines;
use crate::workbench::{Platform, Timestamp};

pub(super) struct Computer {
    /// The folder that the system gives this program for its data.
    folder: Option<PathBuf>,
    started: Instant,
}

impl Computer {
    /// Unless `remembers` is set, nothing is kept for the next start.
    pub fn new(remembers: bool) -> Self {
        let folders = directories::ProjectDirs::from("", "", "antnest").filter(|_| remembers);
        Self { folder: folders.map(|it| it.data_local_dir().to_owned()), started: Instant::now() }
    }
}

impl Platform for Computer {
    fn disk(&self) -> Option<Rc<dyn Files>> {
        Some(Rc::new(Disk))
    }

    fn store(&self) -> Rc<dyn KeyStore> {
        match &self.folder {
            Some(folder) => Rc::new(FolderStore(folder.clone())),
            None => Rc::new(MemoryStore::default()),
        }
    }

    fn folder_of_the_store(&self) -> Option<PathBuf> {
        self.folder.clone()
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn date(&self) -> Timestamp {
        Timestamp(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64)
    }

    fn hand_over(&self, name: &Path, bytes: &[u8]) -> Result<()> {
        Disk.write(name, bytes)
    }

    fn log(&self, error: &Error) {
        let _ = writeln!(std::io::stderr(), "error: {}", visible_lines(error));
    }
}
