//! One tick of the world: decide, resolve, spawn.

use super::World;
use crate::brain::{Mistakes, Panic};
use crate::error::Error;
use crate::machine::TransitionIndex;
use crate::space::{Id, Outbox, SpeciesIndex};

/// What came of some entities' turns.
#[derive(Default)]
pub(crate) struct Output {
    pub outbox: Outbox,
    pub fired: Vec<Fired>,
    pub mistakes: Mistakes,
}

/// One entity's transition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fired {
    pub id: Id,
    pub species: SpeciesIndex,
    pub transition: TransitionIndex,
    /// How many transitions its entity has taken in the last second, this one included.
    pub lately: u8,
}

impl World {
    /// Runs one tick, which is a thirtieth of a second.
    ///
    /// # Panics
    ///
    /// If a creature's own code does. The message names the creature, its state, the tick and the seed.
    pub fn process(&mut self) {
        self.run_tick();
        if let Err(panic) = self.check_for_panic() {
            panic!("{}", Error::from(panic));
        }
    }

    fn run_tick(&mut self) {
        // 1. Decide: every entity checks its conditions, thinks and moves. Each writes only to itself and reads the
        //    frozen view, so any order gives the same result.
        let mut output = std::mem::take(&mut self.output.0);
        if self.is_large() {
            self.process_in_batches(&mut output);
        } else {
            let context = self.catalogue.context(&self.view);
            for entity in self.entities.values_mut() {
                let config = self.configs.get(entity.config);
                if !entity.only_waits(config.idle_ticks[entity.brain.current().index()], self.view.tick) {
                    entity.process(&*config.rules, config, &context, &mut output);
                }
            }
            output.mistakes = context.mistakes.take();
        }
        self.view.show_moves();
        self.record(&mut output);

        // 2. Resolve what they asked of each other, in id order.
        let spawned = self.resolve(&mut output.outbox);
        self.view.trails.fade();
        self.view.set_tick(self.tick().plus(1));
        self.output.0 = output;

        // 3. Spawn, and do what the scenario has planned for now.
        self.bring_spawned(spawned);
        self.bring_arrivals();
        self.do_timed_actions();
        self.check_goal();
    }

    /// As [`Self::process`]. The tick is finished even if a creature panics, with the rest of its turn left out.
    pub(crate) fn try_process(&mut self) -> Result<(), Box<Panic>> {
        self.run_tick();
        self.check_for_panic()
    }

    pub(super) fn check_for_panic(&mut self) -> Result<(), Box<Panic>> {
        let Some(mut panic) = self.panic.take() else { return Ok(()) };
        panic.tick = self.tick();
        Err(panic)
    }
}
