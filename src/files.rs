//! Reading files within a limit, and writing them so that nothing is lost.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Error, Result};
use crate::interrupt::DeleteOnInterrupt;
use crate::limits::Limit;

pub(crate) fn read(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    read_by_start(path, |_| limit)
}

/// Reads a file whose first bytes say what it is, and so how large it may be.
pub(crate) fn read_by_start(path: &Path, limit: impl FnOnce(&[u8]) -> Limit) -> Result<Vec<u8>> {
    let unreadable =
        |error: io::Error| Error::input(format!("cannot be read: {error}"), "check the path").at(path.display());
    let (file, mut bytes) = (File::open(path).map_err(unreadable)?, Vec::new());
    (&file).take(64).read_to_end(&mut bytes).map_err(unreadable)?;
    let limit = limit(&bytes);
    let within = |size: u64| limit.check(size, "size").map_err(|error| error.at(path.display()));
    within(file.metadata().map_err(unreadable)?.len())?;
    // A pipe has no length to ask for, so the read itself is bounded too.
    file.take(limit.most).read_to_end(&mut bytes).map_err(unreadable)?;
    within(bytes.len() as u64)?;
    Ok(bytes)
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
            return fill(&File::create(path)?);
        }
        let draft = Draft::beside(path)?;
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
    Draft::beside(path).map(drop).map_err(|error| Error::writing(path, error))
}

/// A name in the working folder that is not taken.
pub(crate) fn free_name(stem: &str, extension: &str) -> PathBuf {
    let name = |copy: u32| if copy == 1 { format!("{stem}.{extension}") } else { format!("{stem}-{copy}.{extension}") };
    (1..).map(name).map(PathBuf::from).find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

/// Whether two paths lead to one file, which need not exist yet. A link of either kind counts.
pub(crate) fn are_the_same(one: &Path, other: &Path) -> bool {
    let resolved = |path: &Path| {
        fs::canonicalize(path).ok().or_else(|| Some(fs::canonicalize(folder_of(path)).ok()?.join(path.file_name()?)))
    };
    if one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false) {
        return true;
    }
    !is_stream(one) && resolved(one).is_some_and(|one| Some(one) == resolved(other))
}

/// A pipe or a device, such as `/dev/stdout`, which must be written to and never replaced.
pub(crate) fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A temporary file in its target's own folder.
struct Draft {
    file: NamedTempFile,
    /// With its links followed.
    target: PathBuf,
    _doomed: DeleteOnInterrupt,
}

impl Draft {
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

/// A user's text, made safe to put in an SVG file.
pub(crate) fn xml_text(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    text.replace(char::is_control, " ")
}
