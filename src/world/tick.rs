//! One tick: decide, resolve, spawn.

use glam::Vec2;

use super::{Entity, Fired, Gate, World};
use crate::brain::{Breeds, Catalogue, Turn};
use crate::space::{Outbox, Slot, View};

/// What came of some entities' turns.
#[derive(Default)]
pub(super) struct News {
    pub outbox: Outbox,
    pub fired: Vec<Fired>,
    pub moves: Vec<(Slot, Vec2)>,
    /// A gate's number for each crossing.
    pub crossings: Vec<usize>,
}

impl World {
    /// Runs one tick, which is a thirtieth of a second.
    pub fn process(&mut self) {
        // 1. Decide. Each entity writes only to itself and reads the frozen view, so any order gives the same result.
        let (view, catalogue, breeds, gates) = (&self.view, &*self.catalogue, &*self.breeds, &self.plan.gates[..]);
        let mut news = self.threads.for_each(&mut self.entities, |entity, news| {
            entity.take_turn(view, catalogue, breeds, gates, news);
        });

        // 2. Resolve what they asked of each other, in id order.
        self.record(&mut news);
        self.resolve(news.iter_mut().map(|news| &mut news.outbox));
        self.threads.recycle(news);
        self.view.trails.fade();
        self.view.set_tick(self.tick().plus(1));

        // 3. Spawn, and do what the scenario has planned for now.
        self.bring_arrivals();
        self.do_timed_actions();
        self.check_goal();
    }

    /// Brings the view and the statistics up to date with what entities did to themselves.
    fn record(&mut self, news: &mut [News]) {
        self.fired.clear();
        for news in news {
            news.moves.drain(..).for_each(|(slot, location)| self.view.update(slot, |seen| seen.location = location));
            news.crossings.drain(..).for_each(|gate| self.census.gates[gate] += 1);
            self.fired.append(&mut news.fired);
        }
        self.fired.sort_unstable_by_key(|fired| fired.id);
        self.census.record_tick(&self.fired, &self.catalogue);
        self.flaps.record_tick(&self.fired, &self.catalogue, self.view.tick.plus(1));
    }
}

impl Entity {
    /// Checks conditions, takes at most one transition, thinks, and moves.
    #[inline]
    fn take_turn(&mut self, view: &View, catalogue: &Catalogue, breeds: &Breeds, gates: &[Gate], news: &mut News) {
        let (breed, chart) = (breeds.get(self.breed), &catalogue.species(self.species).chart);
        let turn = Turn::new(self.id, self.born, self.brain.entered, breed, view, catalogue);

        if let Some(edge) = self.brain.process(chart, &turn, &mut self.body, &mut news.outbox) {
            news.fired.push(Fired { id: self.id, species: self.species, edge });
        }

        self.body.advance(breed.radius, &view.walls, turn.keeps_facing.get());
        let (from, to) = (self.body.came_from, self.body.location);
        if from != to {
            news.moves.push((self.slot, to));
            news.crossings.extend((0..gates.len()).filter(|&gate| gates[gate].is_crossed(from, to, view.ground)));
        }
    }
}
