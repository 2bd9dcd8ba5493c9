//! Sorting entities into batches that share a config and a state.
//!
//! A batch's turns run the same code one after another, which a processor does much more quickly than a mixture.

use std::vec::Drain;

use crate::brain::Context;
use crate::catalogue::{Catalogue, Configs};
use crate::entity::{Entity, Lookahead, Output, Turns};
use crate::space::prefetch;
use crate::time::Tick;

/// A batch takes its turns as soon as it is this large, while its entities are still in the cache.
const FULL: usize = 64;
/// How many entities ahead to start fetching from memory.
const AHEAD: usize = 48;

pub(super) struct Batches<'a, 'e> {
    context: &'a Context<'a>,
    catalogue: &'a Catalogue,
    configs: &'a Configs,
    output: &'a mut Output,
    batches: Vec<Batch<'e>>,
}

struct Batch<'e> {
    /// For how long after entry nothing can happen in its state.
    idle_ticks: u32,
    entities: Vec<&'e mut Entity>,
}

impl<'a, 'e> Batches<'a, 'e> {
    pub fn new(
        context: &'a Context<'a>,
        catalogue: &'a Catalogue,
        configs: &'a Configs,
        output: &'a mut Output,
    ) -> Self {
        let batches = configs.idle_ticks().map(|idle_ticks| Batch { idle_ticks, entities: Vec::new() }).collect();
        Self { context, catalogue, configs, output, batches }
    }

    /// Empties `entities`, and gives each batch that fills up its turns.
    pub fn add(&mut self, entities: &mut Vec<&'e mut Entity>) {
        let mut coming = entities.drain(..);
        // How many entities at the end of `coming` have yet to be prefetched.
        let mut unfetched = coming.len();
        while let Some(full) =
            fill_a_batch(&mut coming, &mut self.batches, self.configs.first_states(), self.context.view.tick)
        {
            unfetched = unfetched.min(coming.len().saturating_sub(AHEAD));
            self.take_turns(full, &coming.as_slice()[coming.len() - unfetched..]);
            unfetched = unfetched.saturating_sub(FULL);
        }
    }

    pub fn finish(mut self) {
        for number in 0..self.batches.len() {
            self.take_turns(number, &[]);
        }
    }

    #[inline(never)]
    fn take_turns(&mut self, number: usize, coming: &[&mut Entity]) {
        let batch = &mut self.batches[number].entities;
        let Some(first) = batch.first() else { return };
        let config = self.configs.get(first.config);
        let lookahead = Lookahead::new(batch, coming, config, self.context.view);
        let turns = Turns { batch, lookahead, config, context: self.context, output: self.output };
        (self.catalogue.species(config.species).take_turns)(turns);
        batch.clear();
    }
}

/// Puts entities in their batches until a batch is full, and returns that batch's number. An entity that only waits
/// gets no turn.
#[inline(never)]
fn fill_a_batch<'e>(
    coming: &mut Drain<&'e mut Entity>,
    batches: &mut [Batch<'e>],
    first_states: &[u32],
    now: Tick,
) -> Option<usize> {
    loop {
        if let Some(later) = coming.as_slice().get(AHEAD) {
            prefetch(&later.config);
        }
        let entity = coming.next()?;
        let number = first_states[entity.config.index()] as usize + entity.brain.current().index();
        let Batch { idle_ticks, entities: batch } = &mut batches[number];
        if !entity.only_waits(*idle_ticks, now) {
            // An entity lies across two cache lines, and these fields are at its two ends.
            prefetch(&entity.id);
            prefetch(&entity.recent);
            batch.push(entity);
            if batch.len() == FULL {
                return Some(number);
            }
        }
    }
}
