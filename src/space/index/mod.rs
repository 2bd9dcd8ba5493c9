//! The search index: which entities, walls or triangles lie near a point. It changes no result.

mod grid;
mod group;
mod points;
mod prefetch;
mod reports;

pub(super) use grid::{Cells, Grid};
pub(crate) use group::{Details, Group, GroupKind};
pub(crate) use prefetch::prefetch;
pub(super) use prefetch::prefetch_item;
pub(super) use reports::Stance;
pub(crate) use reports::packed;

/// A search and its result. Nest-mates take their turns together, and often ask the same thing about their nest.
#[derive(Clone, Copy, Default)]
pub(crate) struct Recall {
    /// The species, and the bits of the centre and the range.
    pub question: [u64; 3],
    pub answer: Option<super::Seen>,
}
