//! Keeping creatures' colours from flashing.
//!
//! A creature can change state on every tick, and at that rate a large area of colour can bring on a seizure.

use std::time::Duration;

use crate::entity::Entity;
use crate::space::{Id, IdMap};
use crate::time::Tick;
use antnest_machine::chart::StateIndex;

/// The least time for which a colour is shown. A flash is a change and a change back, so this allows fewer than two a
/// second. The usual limit is three.
const HOLD: Duration = Duration::from_millis(300);

/// What an entity's colours show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shown {
    pub state: StateIndex,
    pub is_hurt: bool,
}

/// What each entity in view shows, and the earliest time at which that may change.
#[derive(Default)]
pub(super) struct Steady(IdMap<(Shown, Duration)>);

impl Steady {
    pub fn update(&mut self, in_view: &[&Entity], tick: Tick, now: Duration) {
        let entry = |entity: &&Entity| {
            let is_hurt = entity.body.particulars().wound.is_some_and(|wound| tick.ticks_since(wound.when) <= 2);
            let truth = Shown { state: entity.brain.current(), is_hurt };
            let shown = match self.0.get(&entity.id()) {
                None => (truth, now),
                Some(&(old, until)) if old == truth || now < until => (old, until),
                Some(_) => (truth, now + HOLD),
            };
            (entity.id(), shown)
        };
        self.0 = in_view.iter().map(entry).collect();
    }

    /// The entity must have been in view at the last update.
    pub fn of(&self, id: Id) -> Shown {
        self.0[&id].0
    }
}

#[test]
fn a_flapping_guard_s_cone_flashes_less_than_three_times_a_second() {
    let mut world = crate::Scenario::builtin("twitchy-guard").unwrap().build(1).unwrap();
    world.run_for(5.0);
    let mut steady = Steady::default();
    let frames = Vec::from_iter((0..300).map(|frame| {
        world.process();
        let guard = world.get(Id::FIRST).unwrap();
        steady.update(&[guard], world.tick(), Duration::from_secs(frame) / 30);
        [guard.brain.current(), steady.of(Id::FIRST).state]
    }));
    let [real, shown] = [0, 1].map(|side| frames.windows(2).filter(|pair| pair[0][side] != pair[1][side]).count() / 2);
    assert!(real > 100 && (5..30).contains(&shown), "{shown} flashes in 10 s, of {real}");
}
