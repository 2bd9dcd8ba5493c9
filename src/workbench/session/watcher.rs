//! Noticing that a scenario's files have been saved.
//!
//! It polls each path. That works on any file system, and with an editor that saves by renaming.

use std::path::PathBuf;

use crate::files::{Files, Revision};
use crate::scenario::Scenario;

#[derive(Clone, Default)]
pub(super) struct FileWatcher {
    paths: Vec<PathBuf>,
    /// The files' stamps when a change was last reported.
    reported: Vec<Option<Revision>>,
    /// The files' stamps at the last look.
    latest: Vec<Option<Revision>>,
}

impl FileWatcher {
    pub fn of(scenario: &Scenario, files: &dyn Files) -> Self {
        let paths = scenario.files();
        let stamps = Vec::from_iter(paths.iter().map(|path| files.stamp(path)));
        Self { paths, reported: stamps.clone(), latest: stamps }
    }

    /// A change counts once it has held for two looks, so that a half-written file is not read.
    pub fn has_news(&mut self, files: &dyn Files) -> bool {
        let before = std::mem::replace(&mut self.latest, self.paths.iter().map(|path| files.stamp(path)).collect());
        if before != self.latest || before == self.reported {
            return false;
        }
        self.reported = before;
        true
    }
}
