//! The disk: reading files within a limit, and writing them so that nothing is lost.

use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::{Files, Revision};
use crate::error::{Error, Result};
use crate::interrupt::DeleteOnInterrupt;
use crate::limits::Limit;

pub(crate) struct Disk;

impl Files for Disk {
    fn read_by_start(&self, path: &Path, limit: &dyn Fn(&[u8]) -> Limit) -> Result<Vec<u8>> {
        let unreadable =
            |error: io::Error| Error::input(format!("cannot be read: {error}"), "check the path").at(path.display());
        let file = File::open(path).map_err(unreadable)?;
        let mut bytes = Vec::new();
        (&file).take(64).read_to_end(&mut bytes).map_err(unreadable)?;
        let limit = limit(&bytes);
        let within = |size: u64| limit.check(size, "size").map_err(|error| error.at(path.display()));
        within(file.metadata().map_err(unreadable)?.len())?;
        // A pipe has no length to ask for, so the read itself is bounded too.
        file.take(limit.most).read_to_end(&mut bytes).map_err(unreadable)?;
        within(bytes.len() as u64)?;
        Ok(bytes)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        write_atomically(path, |file| file.write_all(bytes))
    }

    fn remove(&self, path: &Path) {
        let _ = fs::remove_file(path);
    }

    fn make_folder(&self, path: &Path) -> Result<()> {
        fs::create_dir_all(path).map_err(|error| Error::writing(path, error))
    }

    fn is_taken(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok()
    }

    fn stamp(&self, path: &Path) -> Option<Revision> {
        let found = path.metadata().ok().filter(fs::Metadata::is_file)?;
        Some(Revision(BuildHasherDefault::<DefaultHasher>::new().hash_one((found.modified().ok(), found.len()))))
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        let by_its_folder = || Some(fs::canonicalize(folder_of(path)).ok()?.join(path.file_name()?));
        fs::canonicalize(path).ok().or_else(by_its_folder).unwrap_or_else(|| path.to_owned())
    }
}

/// Every file in a folder and in those within it, in order of path. It follows no link to a folder, so it can't go round.
pub(crate) fn files_within(folder: &Path, limit: Limit, is_left_out: &dyn Fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    let (mut files, mut waiting, mut seen) = (Vec::new(), vec![folder.to_owned()], 0);
    while let Some(inner) = waiting.pop() {
        let unreadable = |error| Error::input(format!("cannot be read: {error}"), "check the path").at(inner.display());
        for entry in fs::read_dir(&inner).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            seen += 1;
            limit.check(seen, "").map_err(|error| error.at(folder.display()))?;
            match entry.file_type().map_err(unreadable)?.is_dir() {
                _ if is_left_out(&entry.file_name().to_string_lossy()) => {}
                true => waiting.push(entry.path()),
                false => files.push(entry.path()),
            }
        }
    }
    files.sort();
    Ok(files)
}

/// Replaces `path` whole or not at all: a kill or a full disk leaves the old file as it was.
pub(crate) fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let attempt = || -> io::Result<()> {
        let fill = |file: &File| {
            let mut buffer = BufWriter::new(file);
            write(&mut buffer)?;
            buffer.flush()
        };
        if is_stream(path) {
            return fill(&create(path)?);
        }
        let draft = Temporary::beside(path)?;
        fill(draft.file.as_file())?;
        draft.file.as_file().sync_all()?;
        draft.file.persist(draft.target)?;
        Ok(())
    };
    attempt().map_err(|error| Error::writing(path, error))
}

/// Finds out before a long run whether its result can be written, and changes nothing.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    if is_stream(path) {
        return Ok(());
    }
    Temporary::beside(path).map(drop).map_err(|error| Error::writing(path, error))
}

/// Whether two paths lead to one file, which need not exist yet. A link of either kind counts.
pub(crate) fn are_the_same(one: &Path, other: &Path) -> bool {
    let are_linked = one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false);
    are_linked || (!is_stream(one) && Disk.resolve(one) == Disk.resolve(other))
}

/// A pipe, a device, or a file that the shell has opened for us. It must be written to, and never replaced.
pub(crate) fn is_stream(path: &Path) -> bool {
    let is_a_descriptor = path.starts_with("/dev/fd") || path.starts_with("/proc/self/fd");
    let is_special = fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir());
    is_a_descriptor || is_special || own_output(path).is_some()
}

/// Standard output or standard error, if the shell has sent that to this plain file.
fn own_output(path: &Path) -> Option<File> {
    let file = path.is_file().then(|| Handle::from_path(path))?.ok()?;
    let output = [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|output| *output == file)?;
    output.as_file().try_clone().ok()
}

/// Opens a file for writing. A stream goes on after what it holds, and any other file is emptied.
pub(crate) fn create(path: &Path) -> io::Result<File> {
    match own_output(path) {
        Some(output) => Ok(output),
        None if is_stream(path) => File::options().append(true).open(path),
        None => File::create(path),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A temporary file in its target's own folder.
struct Temporary {
    file: NamedTempFile,
    /// The file to replace, with its links followed.
    target: PathBuf,
    _doomed: DeleteOnInterrupt,
}

impl Temporary {
    fn beside(path: &Path) -> io::Result<Self> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if target.is_dir() || target.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let create = |draft: &Path| File::options().write(true).create_new(true).open(draft);
        let (file, _doomed) = DeleteOnInterrupt::create(|| {
            tempfile::Builder::new().prefix(".antnest-").make_in(folder_of(&target), create)
        })?;
        if let Ok(old) = fs::metadata(&target) {
            if old.permissions().readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { file, target, _doomed })
    }
}
