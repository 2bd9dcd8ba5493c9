//! Files that are held in memory, so that a level can carry its bases, sprites and saves with it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::{Files, Revision};
use crate::error::{Error, Result};
use crate::limits::Limit;

/// Writing to a bundle changes only what it holds, and never the disk behind it.
#[derive(Clone, Default)]
pub(crate) struct Bundle {
    /// The level's folder. The files are named by their paths from here.
    folder: PathBuf,
    held: RefCell<BTreeMap<String, Rc<[u8]>>>,
    behind: Behind,
}

/// Where else a bundle looks for a file.
#[derive(Clone, Default)]
pub(crate) enum Behind {
    #[default]
    Nothing,
    /// The disk is asked for what the bundle lacks.
    Fallback(Rc<dyn Files>),
    /// The user edits these files on the disk, so the bundle's copies serve only once they have gone from there.
    Preferred(Rc<dyn Files>),
}

impl Bundle {
    pub fn new(folder: &Path, behind: Behind) -> Self {
        Self { folder: folder.to_owned(), held: RefCell::default(), behind }
    }

    /// What it holds, each by its path from the level's folder.
    pub fn held(&self) -> BTreeMap<String, Rc<[u8]>> {
        self.held.borrow().clone()
    }

    pub fn hold(&self, name: String, bytes: Rc<[u8]>) {
        self.held.borrow_mut().insert(name, bytes);
    }

    pub fn holds(&self, path: &Path) -> bool {
        self.held.borrow().contains_key(&self.name_of(path))
    }

    fn name_of(&self, path: &Path) -> String {
        let path = pathdiff::diff_paths(tidied(path), tidied(&self.folder)).unwrap_or_else(|| tidied(path));
        super::with_forward_slashes(&path)
    }

    /// The disk, if that is where this file is to be read from.
    fn disk_for(&self, path: &Path) -> Option<&dyn Files> {
        match &self.behind {
            Behind::Preferred(disk) if disk.is_taken(path) => Some(&**disk),
            Behind::Preferred(disk) | Behind::Fallback(disk) if !self.holds(path) => Some(&**disk),
            _ => None,
        }
    }
}

impl Files for Bundle {
    fn read_by_start(&self, path: &Path, limit: &dyn Fn(&[u8]) -> Limit) -> Result<Vec<u8>> {
        if let Some(disk) = self.disk_for(path) {
            return disk.read_by_start(path, limit);
        }
        let missing = || Error::input("this level has no such file", "open it together with the file that names it");
        let bytes = self.held.borrow().get(&self.name_of(path)).cloned().ok_or_else(|| missing().at(path.display()))?;
        limit(&bytes).check(bytes.len() as u64, "size").map_err(|error| error.at(path.display()))?;
        Ok(bytes.to_vec())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.hold(self.name_of(path), bytes.into());
        Ok(())
    }

    fn remove(&self, path: &Path) {
        self.held.borrow_mut().remove(&self.name_of(path));
    }

    fn make_folder(&self, _: &Path) -> Result<()> {
        Ok(())
    }

    fn is_taken(&self, path: &Path) -> bool {
        self.disk_for(path).map_or_else(|| self.holds(path), |disk| disk.is_taken(path))
    }

    fn stamp(&self, path: &Path) -> Option<Revision> {
        match self.disk_for(path) {
            Some(disk) => disk.stamp(path),
            None => {
                self.held.borrow().get(&self.name_of(path)).map(|bytes| Revision(xxhash_rust::xxh3::xxh3_64(bytes)))
            }
        }
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        match &self.behind {
            Behind::Preferred(disk) | Behind::Fallback(disk) => disk.resolve(path),
            Behind::Nothing => tidied(path),
        }
    }
}

/// A path with no `.`, and with no `..` that can be worked out.
fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => _ = tidy.pop(),
            other => tidy.push(other),
        }
    }
    tidy
}
