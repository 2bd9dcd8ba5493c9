//! The one way to files. Whatever builds or stores a world is given a [`Files`], and does not know what is behind it.

mod bundle;
pub(crate) mod disk;
mod store;

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

pub(crate) use self::bundle::{Behind, Bundle};
pub(crate) use self::disk::Disk;
pub(crate) use self::store::{FolderStore, KeyStore, MemoryStore};
use crate::error::{Error, Result};
use crate::limits::Limit;
use crate::text::numbered_stems;

/// Differs whenever a file has been written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Revision(pub u64);

pub(crate) trait Files {
    /// Reads a file whose first bytes say what it is, and so how large it may be.
    fn read_by_start(&self, path: &Path, limit: &dyn Fn(&[u8]) -> Limit) -> Result<Vec<u8>>;

    /// Replaces a file whole, or not at all.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()>;

    /// Removes a file, if it can.
    fn remove(&self, path: &Path);

    /// Makes a folder, with those round it, unless it is there.
    fn make_folder(&self, path: &Path) -> Result<()>;

    /// Whether anything has this name, be it a folder, a pipe or a broken link.
    fn is_taken(&self, path: &Path) -> bool;

    /// A file's present stamp. Anything but a plain file has none.
    fn stamp(&self, path: &Path) -> Option<Revision>;

    /// The one name that all the paths to a file or a folder share. It need not exist yet.
    fn resolve(&self, path: &Path) -> PathBuf;

    fn read(&self, path: &Path, limit: Limit) -> Result<Vec<u8>> {
        self.read_by_start(path, &|_| limit)
    }

    /// `STEM.EXTENSION`, or else the first of `STEM-2.EXTENSION` and so on that is not taken.
    fn free_name(&self, stem: &str, extension: &str) -> PathBuf {
        let mut names = numbered_stems(stem).map(|stem| PathBuf::from(format!("{stem}.{extension}")));
        names.find(|path| !self.is_taken(path)).unwrap_or_default()
    }
}

/// Reads a file that has been handed in. A pipe is refused, as it might never end.
pub(crate) fn read_a_plain_file(files: &dyn Files, path: &Path, limit: Limit) -> Result<Vec<u8>> {
    if files.is_taken(path) && files.stamp(path).is_none() {
        return Err(Error::input("this is not a plain file", "hand in a .toml file").at(path.display()));
    }
    files.read(path, limit)
}

/// A path as a document writes it, on any system.
pub(crate) fn with_forward_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
