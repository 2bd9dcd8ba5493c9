//! The search index: which entities, walls or triangles lie near a point. It changes no result.

mod grid;
mod group;
mod points;
mod prefetch;
mod reports;

pub(super) use grid::{Cells, Grid};
pub(crate) use group::{Details, Group, Kind};
pub(super) use prefetch::prefetch_item;
pub(crate) use prefetch::{CacheLine, prefetch};
pub(super) use reports::Stance;
pub(crate) use reports::packed;
