//! What the workbench needs from the program that shows it.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::files::Files;

pub(crate) trait Host {
    fn kind(&self) -> HostKind;

    fn files(&self) -> Rc<dyn Files>;

    /// The folder for the list of recent files and for unsaved work. If there is no folder, neither is kept.
    fn shelf(&self) -> Option<PathBuf>;

    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// Gives the user a file that they have asked for, such as a picture or a plot.
    fn hand_over(&self, name: &Path, bytes: &[u8]) -> Result<()>;

    /// Puts an error where its text can be copied.
    fn log(&self, error: &Error);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HostKind {
    /// A desktop has a terminal and a disk, and the user says when to save.
    Desktop,
    /// A web page stores every edit at once, and leaves the function keys to its browser.
    Page,
}
