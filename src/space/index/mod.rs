//! The search index: which entities, walls or triangles lie near a point. It changes no result.

mod grid;
mod group;
mod points;
mod prefetch;

pub(super) use grid::{Cells, Grid};
pub(crate) use group::{Details, Group, packed};
pub(crate) use prefetch::prefetch;
pub(super) use prefetch::prefetch_item;
