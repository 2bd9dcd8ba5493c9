//! Playing a goal to its end, within a budget.

use super::budget::{self, Budget};
use crate::error::Result;
use crate::job::pause;
use crate::world::Contest;
use crate::{Outcome, Scenario, World};

pub(crate) struct Played {
    pub world: World,
    /// Why it did not reach its end, if it did not.
    pub stop: Option<String>,
    /// In a contest: whether the entrant, and the rival, has forfeited the game by passing a limit.
    pub forfeits: [bool; 2],
    /// In a contest: the two scores, as they were before the tick in which either side forfeited.
    stores: [u32; 2],
}

impl Played {
    pub async fn of(scenario: &Scenario, seed: u64) -> Result<Self> {
        let is_a_contest = scenario.plan.contest().is_some();
        let mut budget = if is_a_contest { Budget::OF_A_GAME } else { Budget::OF_A_RUN };
        let played = budget.pay_for(Self::to_the_end(scenario, seed)).await?;
        let forfeits = match played.stop {
            Some(_) if is_a_contest && budget.is_used_up() => budget.overspent(),
            // Nothing is spawned in a contest, so it was stopped for its memory.
            Some(_) if is_a_contest => remembers_most(&played.world),
            _ => [false; 2],
        };
        Ok(Self { forfeits, ..played })
    }

    async fn to_the_end(scenario: &Scenario, seed: u64) -> Result<Self> {
        let seconds = scenario.plan.goal.as_ref().and_then(|goal| goal.within).unwrap_or(0.0);
        let mut world = scenario.build(seed)?;
        world.set_threads(1);
        let mut stores = world.scores();
        let mut stop = budget::check(&world).err();
        while stop.is_none() && world.outcome().is_none() {
            budget::provide_for(&world, seconds.into());
            budget::pay_for_a_tick(&world);
            world.try_process()?;
            stop = budget::check(&world).err();
            if stop.is_none() {
                stores = world.scores();
            }
            pause().await;
        }
        Ok(Self { world, stop, forfeits: [false; 2], stores })
    }

    /// The entrant's score and the rival's. A side that forfeits gets nothing, and loses to one that does not.
    pub fn scores(&self) -> [u32; 2] {
        [0, 1].map(|side| match (self.forfeits[side], self.forfeits[1 - side]) {
            (true, _) => 0,
            (false, true) => self.stores[side].max(1),
            (false, false) => self.stores[side],
        })
    }

    pub fn is_won(&self) -> bool {
        match self.stop {
            Some(_) => self.forfeits == [false, true],
            None => self.world.outcome() == Some(Outcome::Won),
        }
    }
}

/// By side: whether its creatures have at least as much in their memories as the other's.
fn remembers_most(world: &World) -> [bool; 2] {
    let [own, rival] = Contest::SIDES.map(|side| {
        let creatures = world.entities_in_any_order().filter(|entity| world.species_of(entity) == side);
        creatures.map(|entity| entity.brain.memory.creature().bytes()).sum::<usize>()
    });
    [own >= rival, rival >= own]
}
