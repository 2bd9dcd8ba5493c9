//! What the window is opened on.

use std::path::PathBuf;

use crate::constants::Settings;
use crate::scenario::Scenario;
use crate::space::Id;
use crate::time::Tick;
use crate::world::World;

/// What the command line asks the window to show.
pub(crate) struct Showing {
    pub world: World,
    pub scenario: Scenario,
    pub is_a_save: bool,
    pub overrides: Settings,
    pub threads: usize,
    pub seconds: Option<Tick>,
    pub screenshot: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub pause_at: Option<Tick>,
    pub select: Option<Id>,
}
