//! One tick: decide, resolve, spawn.

use super::{Entity, Fired, Gate, World};
use crate::brain::{Breed, Stage, Turn};
use crate::space::Outbox;

/// What came of some entities' turns.
#[derive(Default)]
pub(super) struct News {
    pub outbox: Outbox,
    pub fired: Vec<Fired>,
    /// A gate's number for each crossing.
    pub crossings: Vec<usize>,
}

impl World {
    /// Runs one tick, which is a thirtieth of a second.
    pub fn process(&mut self) {
        // 1. Decide. Each entity writes only to itself and reads the frozen view, so any order gives the same result.
        let (view, catalogue, breeds, gates) = (&self.view, &*self.catalogue, &*self.breeds, &self.plan.gates[..]);
        let mut news = self.threads.for_each(
            &mut self.entities,
            || Stage::new(view, catalogue),
            #[inline(always)]
            |entity, stage, news| entity.take_turn(stage, breeds.get(entity.breed), gates, news),
        );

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
        self.view.show_moves();
        self.fired.clear();
        for news in news {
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
    #[inline(always)]
    fn take_turn(&mut self, stage: &Stage, breed: &Breed, gates: &[Gate], news: &mut News) {
        let view = stage.view;
        if self.brain.is_idle(breed, view.tick) && self.body.is_at_rest() {
            return;
        }
        let entered = self.brain.entered;
        let turn = Turn::new(self.id, self.born, entered, breed, stage);
        turn.hint.set(self.hint);
        if let Some(edge) = self.brain.process(&turn, &mut self.body, &mut news.outbox) {
            let is_restless = self.pulse.beat(view.tick.ticks_since(entered));
            news.fired.push(Fired { id: self.id, species: self.species, edge, is_restless });
        }
        self.hint = turn.hint.get();

        if let Some(to) = self.body.advance(breed.radius, &view.walls, turn.intent.get()) {
            view.report_move(self.slot, to);
            for (number, gate) in gates.iter().enumerate() {
                if gate.is_crossed(self.body.came_from, to, &view.ground) {
                    news.crossings.push(number);
                }
            }
        }
    }
}
