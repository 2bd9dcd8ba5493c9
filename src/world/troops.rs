//! Sorting entities into troops of one breed and state. A troop's turns run the same code one after another, which
//! a processor does much more quickly than a mixture.

use crate::brain::{Breeds, Entity, News, Stage};
use crate::space::{View, prefetch};

/// A troop takes its turns as soon as it is this large, while its entities are still in the cache.
const FULL: usize = 32;
/// How many entities ahead to start fetching from memory.
const AHEAD: usize = 48;

pub(super) struct Troops<'a, 'e> {
    stage: &'a Stage<'a>,
    breeds: &'a Breeds,
    news: &'a mut News,
    troops: Vec<Vec<&'e mut Entity>>,
}

impl<'a, 'e> Troops<'a, 'e> {
    pub fn new(stage: &'a Stage<'a>, breeds: &'a Breeds, news: &'a mut News) -> Self {
        Self { stage, breeds, news, troops: std::iter::repeat_with(Vec::new).take(breeds.troops()).collect() }
    }

    /// Empties the batch. An entity that stands still and only waits is left out, with little of it read.
    #[inline(never)]
    pub fn enlist(&mut self, batch: &mut Vec<&'e mut Entity>) {
        let (now, roll, mut coming) = (self.stage.view.tick, self.breeds.roll(), batch.drain(..));
        while let Some(entity) = coming.next() {
            if let Some(later) = coming.as_slice().get(AHEAD) {
                prefetch(&later.breed);
            }
            let (number, idle_ticks) = roll(entity.breed, entity.brain.state);
            if idle_ticks > 0 && now.ticks_since(entity.brain.entered) < idle_ticks && entity.body.is_at_rest() {
                continue;
            }
            // Its first field and its last.
            prefetch(&entity.id);
            prefetch(&entity.pulse);
            let troop = &mut self.troops[number];
            troop.push(entity);
            if troop.len() == FULL {
                self.take_turns(number);
            }
        }
    }

    pub fn finish(mut self) {
        (0..self.troops.len()).for_each(|number| self.take_turns(number));
    }

    #[inline]
    fn take_turns(&mut self, number: usize) {
        let troop = &mut self.troops[number];
        if let Some(first) = troop.first() {
            let breed = self.breeds.get(first.breed);
            prefetch_for(troop, self.stage.view);
            (self.stage.catalogue.species(breed.species).take_turns)(troop, breed, self.stage, self.news);
            troop.clear();
        }
    }
}

/// Starts fetching what lies far apart in memory: targets if this troop seems to have them, and scent if there is any.
fn prefetch_for(troop: &[&mut Entity], view: &View) {
    if troop[0].hint.is_set() {
        for entity in troop {
            prefetch(&*entity.brain.mind);
            view.prefetch(entity.hint);
        }
    }
    if view.trails.is_in_use {
        for entity in troop {
            prefetch(&*entity.brain.mind);
            view.trails.prefetch_ahead_of(&entity.body);
        }
    }
}
