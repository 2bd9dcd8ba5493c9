//! Noticing that a scenario's files have been saved.
//!
//! It asks by path a few times a second. That also sees an editor that saves by renaming, on any file system.

use std::path::PathBuf;
use std::time::Duration;

use crate::files::{Files, Stamp};
use crate::scenario::Scenario;

const INTERVAL: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub(super) struct Watcher {
    paths: Vec<PathBuf>,
    /// As they were when last reported, and as they were at the last look.
    reported: Vec<Option<Stamp>>,
    latest: Vec<Option<Stamp>>,
    looked: Duration,
}

impl Watcher {
    pub fn of(scenario: &Scenario, files: &dyn Files) -> Self {
        let paths = scenario.files();
        let stamps = Vec::from_iter(paths.iter().map(|path| files.stamp(path)));
        Self { paths, reported: stamps.clone(), latest: stamps, looked: Duration::ZERO }
    }

    /// A change counts once it has held for two looks, so that a half-written file is not read.
    pub fn has_news(&mut self, files: &dyn Files, now: Duration) -> bool {
        if now < self.looked + INTERVAL {
            return false;
        }
        self.looked = now;
        let before = std::mem::replace(&mut self.latest, self.paths.iter().map(|path| files.stamp(path)).collect());
        before == self.latest && std::mem::replace(&mut self.reported, before) != self.latest
    }
}
