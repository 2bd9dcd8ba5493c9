//! The desktop's window: ggez draws the workbench's scene, and egui draws its panels over that.

mod app;
mod computer;
mod dialog;
mod fonts;
mod gpu;
mod life_cycle;
mod palette;
mod placing;
mod recorder;
mod screen;
mod showing;
mod surface;

#[cfg(test)]
pub(crate) use dialog::Dialog;
pub(crate) use screen::Screen;
pub(crate) use showing::Showing;
