//! The window: ggez draws the world, and egui draws the panels over it. It names no species.

mod app;
mod camera;
mod capture;
mod clock;
mod fonts;
mod gpu;
mod keys;
mod life_cycle;
mod overlay;
mod palette;
mod panels;
mod scene;
mod screen;
mod session;
mod surface;
mod theme;
mod tools;
mod workbench;

use std::path::PathBuf;

pub use scene::FrameBench;
pub(crate) use screen::Screen;

use crate::constants::Settings;
use crate::scenario::Scenario;
use crate::space::Tick;
use crate::world::World;

/// What the command line asks the window to show.
pub(crate) struct Showing {
    pub world: World,
    pub scenario: Scenario,
    pub overrides: Settings,
    pub threads: usize,
    pub seconds: Option<Tick>,
    pub screenshot: Option<PathBuf>,
    pub record: Option<PathBuf>,
}
