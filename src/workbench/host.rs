//! What the workbench needs from the program that shows it.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use serde::Deserialize;

use super::works::Timestamp;
use crate::error::{Error, Result};
use crate::files::{Files, KeyStore};

pub(crate) trait Platform {
    /// The user's own files. A page has none.
    fn disk(&self) -> Option<Rc<dyn Files>>;

    /// Where works are kept.
    fn store(&self) -> Rc<dyn KeyStore>;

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

    /// Whether a file that is handed over may never arrive, with no sign of that. A course's page can forbid downloads.
    fn may_lose_downloads(&self) -> bool {
        false
    }

    fn storage(&self) -> StorePlace {
        StorePlace::OnThisComputer
    }

    /// Whether the user has asked their system for less motion. A world then waits for them to play it.
    fn prefers_stillness(&self) -> bool {
        false
    }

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

/// Where a host's store is, and how far it can be relied on.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum StorePlace {
    OnThisComputer,
    /// A site's, which its browser has promised not to clear by itself.
    Lasting,
    OfTheSite,
    /// That of a frame in another page, which a tab on the same address may not share.
    OfTheFrame,
    /// That of a page which is opened from a file. Some browsers have one for each file.
    OfTheFile,
    /// It is full or forbidden, so works last only as long as the page.
    Refused,
}

impl StorePlace {
    pub fn in_short(self) -> &'static str {
        match self {
            Self::OnThisComputer => "Edits are kept on this computer.",
            Self::Refused => "This browser can't keep your edits.",
            _ => "Edits are kept in this browser.",
        }
    }

    /// What a user must know, so as not to lose their work or think it lost.
    pub fn caveat(self) -> &'static str {
        match self {
            Self::OnThisComputer => "",
            Self::Lasting => "They are for this site alone, and go if you clear its data.",
            Self::OfTheSite => {
                "They are for this site alone. A browser may clear them, as Safari does after a week away, so download \
                 what matters."
            }
            Self::OfTheFrame => {
                "They are for this course's page, and antnest in a tab of its own may not have them. A browser may clear \
                 them, even as it closes, so download what matters."
            }
            Self::OfTheFile => {
                "If you move or rename this page's file, they may stay behind with the old name. A browser may clear \
                 them too, so download what matters."
            }
            Self::Refused => "Its storage is full or switched off, so download your work before you leave.",
        }
    }
}
