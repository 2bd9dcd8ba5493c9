//! One tick of the world: decide, resolve, spawn.

use super::World;
use crate::brain::Panic;
use crate::error::Error;
use crate::space::Moves;

impl World {
    /// Runs one tick, which is a thirtieth of a second.
    ///
    /// # Panics
    ///
    /// If a creature's own code does. The message names the creature, its state, the tick and the seed.
    pub fn process(&mut self) {
        self.run_tick();
        self.write_journal();
        if let Err(panic) = self.check_for_panic() {
            panic!("{}", Error::from(panic));
        }
    }

    fn run_tick(&mut self) {
        // 1. Decide: every entity checks its conditions, thinks and moves. Each writes only to itself and reads the
        //    frozen view, so any order gives the same result.
        //    A large world takes the same turns by the fast path, so read the `else` first.
        let mut output = std::mem::take(&mut self.output.0);
        if self.is_large() {
            self.process_in_batches(&mut output);
        } else {
            let context = self.catalogue.context(&self.view);
            let mut moves = Moves::new(&self.view);
            for entity in self.entities.values_mut() {
                let config = self.configs.get(entity.config);
                if !entity.only_waits(config.idle_ticks[entity.brain.current().index()], self.view.tick) {
                    entity.process(&*config.rules, config, &context, &mut moves, &mut output);
                }
            }
            output.gather(context);
        }
        self.record(&mut output);
        self.view.show_moves();

        // 2. Resolve what they asked of each other, in id order.
        let spawned = self.resolve(&mut output.outbox);
        self.carry_talk(&mut output.outbox.talk, self.tick());
        self.lines.sort_by_key(|line| line.who);
        self.view.trails.fade();
        self.view.set_tick(self.tick().plus(1));
        self.output.0 = output;

        // 3. Spawn, do what the scenario has planned for now, and deliver the next tick's messages.
        self.bring_spawned(spawned);
        self.bring_arrivals();
        self.run_the_contest();
        self.do_timed_actions();
        self.deliver_mail();
        self.check_goal();
        self.watch_for_bugs();
    }

    /// As [`Self::process`]. The tick is finished even if a creature panics, with the rest of its turn left out.
    pub(crate) fn try_process(&mut self) -> Result<(), Box<Panic>> {
        self.run_tick();
        self.check_for_panic()
    }

    pub(super) fn check_for_panic(&mut self) -> Result<(), Box<Panic>> {
        let Some(mut panic) = self.troubles.take_panic() else { return Ok(()) };
        panic.tick = self.tick();
        self.report_panic(&panic);
        Err(panic)
    }
}
