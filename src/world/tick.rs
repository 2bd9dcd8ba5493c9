//! One tick: decide, resolve, spawn.

use super::World;
use crate::brain::{Mistakes, News, Panic};

impl World {
    /// Runs one tick, which is a thirtieth of a second.
    ///
    /// # Panics
    ///
    /// If a creature's own code does. The message names the creature, its state, the tick and the seed.
    pub fn process(&mut self) {
        if let Err(panic) = self.try_process() {
            panic!("{}", crate::error::Error::from(panic));
        }
    }

    /// The tick is finished even if a creature panics, with the rest of that one part left out.
    pub(crate) fn try_process(&mut self) -> Result<(), Box<Panic>> {
        // 1. Decide: every entity checks its conditions, thinks and moves. Each writes only to itself and reads the
        //    frozen view, so any order gives the same result.
        let mut news = self.give_turns();
        self.view.show_moves();
        self.record(&mut news);

        // 2. Resolve what they asked of each other, in id order.
        self.resolve(news.iter_mut().map(|news| &mut news.outbox));
        self.threads.recycle(news);
        self.view.trails.fade();
        self.view.set_tick(self.tick().plus(1));

        // 3. Spawn, and do what the scenario has planned for now.
        self.bring_arrivals();
        self.do_timed_actions();
        self.check_goal();
        self.check_for_panic()
    }

    pub(crate) fn check_for_panic(&mut self) -> Result<(), Box<Panic>> {
        let Some(mut panic) = self.panic.take() else { return Ok(()) };
        panic.tick = self.tick();
        Err(panic)
    }

    /// Adds the tick's transitions and crossings of gates to the statistics.
    fn record(&mut self, news: &mut [News]) {
        self.note(
            news.iter_mut().map(|news| std::mem::take(&mut news.mistakes)).fold(Mistakes::default(), Mistakes::and),
        );
        self.fired.clear();
        news.iter_mut().for_each(|news| self.fired.append(&mut news.fired));
        self.fired.sort_unstable_by_key(|fired| fired.id);
        self.census.record_tick(&self.fired, &self.catalogue);
        self.flaps.record_tick(&self.fired, &self.catalogue, self.view.tick.plus(1));
        if !self.plan.gates.is_empty() {
            self.census.record_crossings(&self.plan.gates, self.entities.values(), &self.view.ground);
        }
    }
}
