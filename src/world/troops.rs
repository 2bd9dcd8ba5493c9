//! Sorting entities into troops of one breed and state. A troop's turns run the same code one after another, which
//! a processor does much more quickly than a mixture.

use crate::brain::{Breeds, Entity, Lookahead, News, Stage};
use crate::space::prefetch;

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
        // How many, at the end of the batch, no turn has fetched yet.
        let mut unfetched = coming.len();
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
                unfetched = unfetched.min(coming.len().saturating_sub(AHEAD));
                self.take_turns(number, &coming.as_slice()[coming.len() - unfetched..]);
                unfetched = unfetched.saturating_sub(FULL);
            }
        }
    }

    pub fn finish(mut self) {
        (0..self.troops.len()).for_each(|number| self.take_turns(number, &[]));
    }

    #[inline]
    fn take_turns(&mut self, number: usize, coming: &[&mut Entity]) {
        let troop = &mut self.troops[number];
        if let Some(first) = troop.first() {
            let breed = self.breeds.get(first.breed);
            let lookahead = Lookahead::new(troop, coming, self.stage.view);
            (self.stage.catalogue.species(breed.species).take_turns)(troop, lookahead, breed, self.stage, self.news);
            troop.clear();
        }
    }
}
