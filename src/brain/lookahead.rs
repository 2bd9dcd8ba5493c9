//! Fetching from memory, a little before each turn, what later turns will read. It changes no result.
//!
//! A processor drops prefetches that come in a burst. Spread among the turns, they arrive while it is busy thinking.

use super::Entity;
use crate::space::{View, prefetch};

/// How many turns ahead to fetch what an entity points to.
const TURNS: usize = 5;

pub(crate) struct Lookahead<'a> {
    view: &'a View,
    /// Entities that the walk through the map has yet to reach. Each turn fetches one.
    coming: &'a [&'a mut Entity],
    /// What this troop seems to need, going by its first and last entities.
    has_targets: bool,
    is_scattered: bool,
    has_needs: bool,
}

impl<'a> Lookahead<'a> {
    #[inline]
    pub fn new(troop: &[&mut Entity], coming: &'a [&'a mut Entity], view: &'a View) -> Self {
        let (first, last) = (&troop[0], &troop[troop.len() - 1]);
        let has_targets = first.hint.is_set();
        let is_scattered = first.body.nest.index().abs_diff(last.body.nest.index()) >= troop.len();
        let has_needs = has_targets || is_scattered || view.trails.is_in_use;
        let lookahead = Self { view, coming, has_targets, is_scattered, has_needs };
        if has_needs {
            troop.iter().take(TURNS).for_each(|entity| lookahead.fetch_needs_of(entity));
        }
        lookahead
    }

    #[inline(always)]
    pub(super) fn before_turn(&self, troop: &[&mut Entity], place: usize) {
        if self.has_needs
            && let Some(entity) = troop.get(place + TURNS)
        {
            self.fetch_needs_of(entity);
        }
        if let Some(entity) = self.coming.get(place) {
            // Fields from its first half and its second.
            prefetch(&entity.breed);
            prefetch(&entity.hint);
        }
    }

    #[inline(always)]
    fn fetch_needs_of(&self, entity: &Entity) {
        if self.has_targets {
            prefetch(&*entity.brain.mind);
            self.view.prefetch_target(entity.hint);
        }
        if self.is_scattered {
            self.view.prefetch_home(entity.slot, entity.body.nest);
        }
        if self.view.trails.is_in_use {
            prefetch(&*entity.brain.mind);
            self.view.trails.prefetch_ahead_of(&entity.body);
        }
    }
}
