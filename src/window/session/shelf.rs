//! What is kept from one start to the next: the recent files, and levels that were left unsaved.

use std::fs;
use std::path::{Path, PathBuf};

use crate::files::{self, free_name};

const MOST_RECENT: usize = 8;

/// The default keeps nothing.
#[derive(Default)]
pub(in crate::window) struct Shelf {
    folder: Option<PathBuf>,
}

impl Shelf {
    /// In the folder that the system gives this program for its data.
    pub fn of_the_user() -> Self {
        Self { folder: directories::ProjectDirs::from("", "", "antnest").map(|it| it.data_local_dir().to_owned()) }
    }

    /// Those that are still there, latest first.
    pub fn recent(&self) -> Vec<PathBuf> {
        let list = self.folder.as_ref().and_then(|folder| fs::read(folder.join("recent.json")).ok());
        let list: Vec<PathBuf> = list.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default();
        list.into_iter().filter(|path| path.is_file()).take(MOST_RECENT).collect()
    }

    /// The list is only a convenience, so a failure to write it is passed over.
    pub fn remember(&self, path: &Path) {
        let (Some(folder), Ok(path), true) = (&self.folder, std::path::absolute(path), path.is_file()) else { return };
        let list =
            Vec::from_iter([path.clone()].into_iter().chain(self.recent().into_iter().filter(|other| *other != path)));
        let _ = fs::create_dir_all(folder);
        let _ = files::write_atomically(&folder.join("recent.json"), |file| Ok(serde_json::to_writer(file, &list)?));
    }

    /// A new name for an unsaved level.
    pub fn place_for(&self, name: &str) -> Option<PathBuf> {
        let folder = self.folder.as_ref()?.join("unsaved");
        let _ = fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join(".news"), ""));
        Some(free_name(&folder.join(name).to_string_lossy(), "toml"))
    }

    pub fn holds(&self, path: &Path) -> bool {
        self.folder.as_ref().is_some_and(|folder| path.starts_with(folder))
    }

    /// Whether a level has been kept since this was last asked.
    pub fn is_news(&self) -> bool {
        self.folder.as_ref().is_some_and(|folder| fs::remove_file(folder.join("unsaved/.news")).is_ok())
    }
}
