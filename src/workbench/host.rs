//! What the workbench needs from the program that shows it.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use super::works::Timestamp;
use crate::error::{Error, Result};
use crate::files::{Files, Store};

pub(crate) trait Host {
    /// The user's own files. A page has none.
    fn disk(&self) -> Option<Rc<dyn Files>>;

    /// Where works are kept.
    fn store(&self) -> Rc<dyn Store>;

    /// The folder that the store is in, if it is on the disk.
    fn folder_of_the_store(&self) -> Option<PathBuf> {
        None
    }

    /// What was last noted in this tab, which outlasts a reload. A window has no such thing.
    fn recall_for_the_tab(&self) -> Option<String> {
        None
    }

    fn note_for_the_tab(&self, _text: &str) {}

    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    fn date(&self) -> Timestamp;

    /// Gives the user a file that they have asked for, such as a picture or a plot.
    fn hand_over(&self, name: &Path, bytes: &[u8]) -> Result<()>;

    /// Puts an error where its text can be copied.
    fn log(&self, error: &Error);

    fn kind(&self) -> HostKind {
        if self.disk().is_some() { HostKind::Desktop } else { HostKind::Page }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HostKind {
    /// A desktop has a terminal and a disk, and the user says when to save.
    Desktop,
    /// A web page gives files as downloads, and leaves the function keys to its browser.
    Page,
}
