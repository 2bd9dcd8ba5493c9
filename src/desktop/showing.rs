//! What the command line asks the window to show.

use std::path::PathBuf;

use crate::workbench::Opening;

pub(crate) struct Showing {
    pub opening: Opening,
    pub screenshot: Option<PathBuf>,
    pub record: Option<PathBuf>,
}
