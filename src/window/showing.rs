//! What the window is opened on.

use std::path::PathBuf;

use crate::scenario::Level;
use crate::space::Id;
use crate::time::Tick;
use crate::world::World;

/// What the command line asks the window to show.
pub(crate) struct Showing {
    pub world: World,
    pub level: Level,
    pub threads: usize,
    pub seconds: Option<Tick>,
    pub screenshot: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub pause_at: Option<Tick>,
    pub select: Option<Id>,
}
