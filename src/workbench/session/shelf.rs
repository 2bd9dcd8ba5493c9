//! What is kept from one start to the next: the recent files, finished lessons, and levels that have not been saved.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::error::Result;
use crate::files::Files;
use crate::limits;

/// In a page, this list is the only way to a file, so it is long.
const MOST_RECENT: usize = 200;

pub(crate) struct Shelf {
    pub files: Rc<dyn Files>,
    /// The shelf's folder. If there is none, nothing is kept.
    pub folder: Option<PathBuf>,
}

impl Shelf {
    /// The recent files that still exist, latest first.
    pub fn recent(&self) -> Vec<PathBuf> {
        let read = |folder: &PathBuf| self.files.read(&folder.join("recent.json"), limits::SCENARIO_BYTES).ok();
        let list = self.folder.as_ref().and_then(read).and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let list: Vec<PathBuf> = list.unwrap_or_default();
        list.into_iter().filter(|path| self.files.stamp(path).is_some()).take(MOST_RECENT).collect()
    }

    /// Puts a file first among the recent ones. The list is only a convenience, so a failure to write it is ignored.
    pub fn remember(&self, path: &Path) {
        let Some(folder) = self.folder.as_ref().filter(|_| self.files.stamp(path).is_some()) else { return };
        let path = self.files.resolve(path);
        let others = self.recent().into_iter().filter(|other| *other != path);
        let list = serde_json::to_vec(&Vec::from_iter([path.clone()].into_iter().chain(others))).unwrap_or_default();
        let _ = self.files.make_folder(folder).and_then(|()| self.files.write(&folder.join("recent.json"), &list));
    }

    /// Notes that a lesson has been finished. A failure to write that is ignored.
    pub fn note_finished(&self, lesson: &str) {
        if let Some(folder) = self.folder.as_ref().map(|folder| folder.join("finished")) {
            let _ = self.files.make_folder(&folder).and_then(|()| self.files.write(&folder.join(lesson), &[]));
        }
    }

    pub fn is_finished(&self, lesson: &str) -> bool {
        self.folder.as_ref().is_some_and(|folder| self.files.is_taken(&folder.join("finished").join(lesson)))
    }

    /// A free path for an unsaved level. It also leaves the marker file that `has_news` looks for.
    pub fn place_for(&self, name: &str) -> Result<Option<PathBuf>> {
        let Some(folder) = self.folder.as_ref().map(|folder| folder.join("unsaved")) else { return Ok(None) };
        self.files.make_folder(&folder)?;
        self.files.write(&folder.join(".news"), &[])?;
        Ok(Some(self.files.free_name(&folder.join(name).to_string_lossy(), "toml")))
    }

    pub fn holds(&self, path: &Path) -> bool {
        let unsaved = |folder: &PathBuf| self.files.resolve(folder).join("unsaved");
        self.folder.as_ref().is_some_and(|folder| self.files.resolve(path).starts_with(unsaved(folder)))
    }

    /// Whether the latest of the recent files is an unsaved level that has been kept since this was last asked.
    pub fn has_news(&self) -> bool {
        let Some(mark) = self.folder.as_ref().map(|folder| folder.join("unsaved/.news")) else { return false };
        let is_marked = self.files.is_taken(&mark);
        self.files.remove(&mark);
        is_marked && self.recent().first().is_some_and(|path| self.holds(path))
    }
}
