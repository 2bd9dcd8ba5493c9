//! Only for speed: before each turn, prefetching a little of what later turns will read.
//!
//! A processor drops prefetches that come in a burst. Spread among the turns, they arrive while it is busy thinking.
//! Prefetching makes the large world about 1.15 times as quick on one thread, and 1.3 on two.

use crate::brain::Config;
use crate::entity::Entity;
use crate::space::{View, prefetch};

/// How many turns ahead to fetch what an entity points to.
const TURNS: usize = 8;

pub(crate) struct Lookahead<'a> {
    view: &'a View,
    /// Entities that the walk through the map has yet to reach. Each turn fetches one.
    coming: &'a [&'a mut Entity],
    // These flags guess what the whole batch needs, from its first and last entities.
    has_targets: bool,
    is_scattered: bool,
    is_nested: bool,
    has_needs: bool,
}

impl<'a> Lookahead<'a> {
    #[inline]
    pub fn new(batch: &[&mut Entity], coming: &'a [&'a mut Entity], config: &Config, view: &'a View) -> Self {
        let first = &batch[0];
        let last = &batch[batch.len() - 1];
        let has_targets = first.hint.is_set();
        let is_scattered = first.body.nest.index().abs_diff(last.body.nest.index()) >= batch.len();
        let is_nested = config.chart.depth(first.brain.current()) > 0;
        let has_needs = has_targets || is_scattered || is_nested || view.trails.is_in_use;
        let lookahead = Self { view, coming, has_targets, is_scattered, is_nested, has_needs };
        if has_needs {
            for entity in batch.iter().take(TURNS) {
                lookahead.fetch_needs_of(entity);
            }
        }
        lookahead
    }

    #[inline(always)]
    pub(super) fn before_turn(&self, batch: &[&mut Entity], place: usize) {
        if self.has_needs
            && let Some(entity) = batch.get(place + TURNS)
        {
            self.fetch_needs_of(entity);
        }
        if let Some(entity) = self.coming.get(place) {
            // An entity lies across two cache lines, and one of these fields is in each.
            prefetch(&entity.config);
            prefetch(&entity.hint);
        }
    }

    #[inline(always)]
    fn fetch_needs_of(&self, entity: &Entity) {
        entity.brain.memory.prefetch();
        if self.has_targets {
            self.view.prefetch_target(entity.hint);
        }
        if self.is_scattered {
            self.view.prefetch_home(entity.slot, entity.body.nest);
        }
        if self.is_nested {
            prefetch(entity.brain.place.clocks());
        }
        if self.view.trails.is_in_use {
            self.view.trails.prefetch_ahead_of(&entity.body);
        }
    }
}
