//! Noticing that a scenario file has been saved.
//!
//! It asks by path a few times a second. That also sees an editor that saves by renaming, on any file system.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

const INTERVAL: Duration = Duration::from_millis(200);

type Stamps = Vec<Option<(SystemTime, u64)>>;

pub(super) struct Watcher {
    files: Vec<PathBuf>,
    /// As they were when last reported, and as they were at the last look.
    reported: Stamps,
    latest: Stamps,
    looked: Instant,
}

fn stamps(files: &[PathBuf]) -> Stamps {
    let stamp = |file: &PathBuf| {
        file.metadata().ok().filter(|it| it.is_file()).and_then(|it| Some((it.modified().ok()?, it.len())))
    };
    files.iter().map(stamp).collect()
}

impl Watcher {
    pub fn of(files: &[PathBuf]) -> Self {
        Self { files: files.to_vec(), reported: stamps(files), latest: stamps(files), looked: Instant::now() }
    }

    /// A change counts once it has held for two looks, so that a half-written file is not read.
    pub fn has_news(&mut self) -> bool {
        if self.looked.elapsed() < INTERVAL {
            return false;
        }
        self.looked = Instant::now();
        let before = std::mem::replace(&mut self.latest, stamps(&self.files));
        before == self.latest && std::mem::replace(&mut self.reported, before) != self.latest
    }
}
