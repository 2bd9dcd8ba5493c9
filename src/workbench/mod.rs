//! The workbench: a running world with its panels and tools, as egui shapes and a few batches of triangles. It names no
//! species, and knows nothing of what it runs in but what a [`Host`] tells it.

mod bench;
mod camera;
mod clock;
mod host;
mod keys;
mod level_tools;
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
mod words;

pub(crate) use self::bench::Workbench;
pub(crate) use self::host::{Host, HostKind};
pub(crate) use self::session::{Opening, Session};
