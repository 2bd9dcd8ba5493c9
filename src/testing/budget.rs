//! Limits on a run that is being marked. Work is counted and not timed, so the verdict is the same on any computer.

use crate::limits;
use crate::world::World;

/// The work of any turn, beside that of its species' file.
const TURN: u64 = 5;
/// The work of a test's tick, which is explained as it goes.
const TICK: u64 = 1000;

#[derive(Clone, Copy)]
pub(crate) struct Budget {
    work_left: u64,
}

impl Budget {
    pub const OF_A_RUN: Self = Self { work_left: limits::JUDGED_WORK.most };
    /// For all of a learner's own tests together: about an hour of small scenes.
    pub const OF_OWN_TESTS: Self = Self { work_left: limits::JUDGED_WORK.most / 30 };

    /// Pays for a world's next tick, or says why it may not have one.
    pub fn pay_for_a_tick(&mut self, world: &World) -> Result<(), String> {
        // Searching a crowd is more work, and spawning is how a brain can make one.
        let crowding = 1 + world.view().spawned_count() as u64 / 100;
        let of_species = world
            .species_taking_part()
            .map(|(index, species)| world.census().population(index) * (TURN + species.written.work * crowding));
        let work = TICK + of_species.sum::<u64>();
        let why = if world.is_overrun(0) {
            format!("its creatures had spawned {} others, which is the limit", limits::JUDGED_SPAWNS.most)
        } else if work > self.work_left {
            "it had used up all the work that marking allows".to_owned()
        } else if world.tick().0.is_multiple_of(8) && world.bytes() as u64 > limits::JUDGED_BYTES.most {
            format!("it had taken over {} MiB of memory", limits::JUDGED_BYTES.most >> 20)
        } else {
            self.work_left -= work;
            return Ok(());
        };
        Err(format!("it was stopped at {:.1} s, as {why}", world.tick().seconds()))
    }
}
