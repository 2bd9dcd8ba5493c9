//! The workbench: a running world with its panels and tools, drawn as egui shapes and a few batches of triangles.
//!
//! It names no species, and reaches the desktop or the browser only through a [`Platform`].

mod bench;
mod briefing;
mod camera;
mod checks;
mod clock;
pub(crate) mod command;
mod host;
mod keys;
mod level_tools;
mod numbers;
mod overlay;
mod panels;
pub(crate) mod plain;
pub(crate) mod scene;
mod session;
mod speech;
mod steering;
mod style;
#[cfg(test)]
mod tests;
pub(crate) mod theme;
mod title;
mod tools;
mod typeahead;
mod works;

pub(crate) use self::bench::{HostState, Workbench};
pub(crate) use self::host::Platform;
pub(crate) use self::session::{Opening, Session, TapeFile};
pub(crate) use self::works::Timestamp;
#[allow(unused_imports, reason = "only a page has uploads, seeds that come as text, and a storage to doubt")]
pub(crate) use self::{host::StorePlace, session::seed_in, works::Upload};
