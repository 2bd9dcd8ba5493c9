//! Limits on a run that is judged. Work is counted and not timed, so the verdict is the same on any computer.

use crate::limits;
use crate::meter::{self, Meter, price};
use crate::space::Side;
use crate::species::Species;
use crate::time::Tick;
use crate::world::World;

/// A smaller or a shorter run is allowed as much work as one of so many creatures and ticks.
const FEWEST_CREATURES: u64 = 20;
const FEWEST_TICKS: u64 = 60 * Tick::SECOND as u64;

const OUT_OF_WORK: &str = "it had used up all the work that marking allows";

#[derive(Clone, Copy)]
pub(crate) struct Budget(Meter);

impl Budget {
    /// It grows with the run: see [`provide_for`].
    pub const OF_A_RUN: Self =
        Self(Meter::new(limits::JUDGED_TURN.most * FEWEST_CREATURES * FEWEST_TICKS, limits::JUDGED_WORK.most));
    /// Each side of a contest has as much as a whole run would.
    pub const OF_A_GAME: Self = Self(Self::OF_A_RUN.0.for_a_contest());
    /// For all of a learner's own tests together. The learner chooses their size, so this does not grow.
    pub const OF_OWN_TESTS: Self = Self(Meter::new(limits::OWN_TESTS_WORK.most, limits::OWN_TESTS_WORK.most));

    /// Does some work at this budget's expense.
    pub async fn pay_for<T>(&mut self, work: impl Future<Output = T>) -> T {
        self.0.count(work).await
    }

    /// Whether it has run out: for the entrant and for the rival, or outside a contest only for the first.
    pub fn overspent(&self) -> [bool; 2] {
        self.0.overspent()
    }

    pub fn is_used_up(&self) -> bool {
        self.overspent().contains(&true)
    }

    /// Why work that has used a budget up was stopped, when that was not in a tick.
    pub fn why_it_stopped() -> String {
        format!("it was stopped, as {OUT_OF_WORK}")
    }
}

/// Whether its turns are worth counting. Most things, such as leaves, only wait.
fn is_a_creature(species: &Species) -> bool {
    species.side != Side::Neutral || species.written.work > 0
}

fn creatures_in(world: &World) -> u64 {
    let creatures = world.species_taking_part().filter(|(_, species)| is_a_creature(species));
    creatures.map(|(index, _)| world.census().population(index)).sum()
}

/// Makes the budget in use enough for each of a world's entities to take a turn in each tick of a run.
pub(super) fn provide_for(world: &World, seconds: f64) {
    let for_creatures = creatures_in(world).max(FEWEST_CREATURES) * limits::JUDGED_TURN.most;
    let for_things = world.entities_in_any_order().len() as u64 * (price::TURN_OF_A_THING + price::POINT);
    meter::allow((for_creatures + for_things).saturating_mul(Tick::nearest(seconds).count().max(FEWEST_TICKS)));
}

/// Pays for the part of a world's next tick that does not count itself.
pub(super) fn pay_for_a_tick(world: &World) {
    if !meter::is_running() {
        return;
    }
    meter::charge_all(price::TICK, 1);
    meter::charge_all(price::TURN_OF_A_CREATURE, creatures_in(world) as usize);
    meter::charge_all(price::TURN_OF_A_THING, world.entities_in_any_order().len());
    // A search takes a shortcut if its grid is there, so otherwise whoever searched first would pay more.
    world.view().build_grids();
}

/// Says why a world may not go on, if a budget is in use and the world has passed one of its limits.
pub(super) fn check(world: &World) -> Result<(), String> {
    let why = if !meter::is_running() {
        return Ok(());
    } else if world.is_overrun(0) {
        format!("its creatures had spawned {} others, which is the limit", limits::JUDGED_SPAWNS.most)
    } else if meter::has_run_out() {
        OUT_OF_WORK.to_owned()
    } else if world.tick().0 % 8 == 7 && world.bytes() as u64 > limits::JUDGED_BYTES.most {
        format!("it had taken over {} MiB of memory", limits::JUDGED_BYTES.most >> 20)
    } else {
        return Ok(());
    };
    Err(format!("it was stopped at {:.1} s, as {why}", world.tick().seconds()))
}
