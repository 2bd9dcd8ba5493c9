//! The workbench: a running world with its panels and tools, drawn as egui shapes and a few batches of triangles.
//!
//! It names no species, and reaches the desktop or the browser only through a [`Host`].

mod bench;
mod camera;
mod clock;
mod host;
mod keys;
mod level_tools;
mod numbers;
mod overlay;
mod panels;
pub(crate) mod scene;
mod session;
mod speech;
mod steering;
mod style;
pub(crate) mod theme;
mod tools;
mod typeahead;

pub(crate) use self::bench::Workbench;
pub(crate) use self::host::{Host, HostKind};
pub(crate) use self::session::{Opening, Session};
