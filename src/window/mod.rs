//! The window: ggez draws the world, and egui draws the panels over it. It names no species.

mod app;
mod camera;
mod capture;
mod clock;
mod dialog;
mod fonts;
mod gpu;
mod keys;
mod level_tools;
mod life_cycle;
mod overlay;
mod palette;
mod panels;
mod placing;
mod scene;
mod screen;
mod session;
mod showing;
mod speech;
mod steering;
mod style;
mod surface;
mod theme;
mod tools;
mod words;
mod workbench;

pub use scene::FrameBench;
pub(crate) use screen::Screen;
pub(crate) use showing::Showing;
