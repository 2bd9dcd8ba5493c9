//! Running from a game's own loop: real time in, and out whatever has happened since that loop last asked.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Talk, Transition, World};
use crate::space::Id;
use crate::time::{TICKS_PER_SECOND, Tick};

/// More time than this in one call was a stall, and is not made up.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// The most transitions, and the most sayings, that are kept for a loop that never takes them. The oldest go first.
const MOST: usize = 1_000_000;

/// Something that a creature said, with [`Me::say`](crate::Me::say) or a file's `say`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Saying {
    /// The tick that it was said in. The first is 1.
    pub tick: Tick,
    /// Who said it.
    pub id: Id,
    /// What was said.
    pub text: String,
}

/// Each list is `None` until a game's loop first advances the world or takes that list, so other runs keep nothing.
#[derive(Clone, Default)]
pub(super) struct Journal {
    transitions: Option<VecDeque<Transition>>,
    sayings: Option<VecDeque<Saying>>,
    /// What [`World::advance`] has left over.
    part_of_a_tick: f64,
}

impl World {
    /// Runs the ticks that a frame's real time calls for, and returns how many those were. What is left over is kept
    /// for the next call, so any frame rate gives 30 ticks a second. Time beyond a quarter of a second is dropped.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        self.open_journal();
        let due = self.journal.part_of_a_tick + elapsed.min(LONGEST_FRAME).as_secs_f64() * f64::from(TICKS_PER_SECOND);
        self.journal.part_of_a_tick = due.fract();
        for _ in 0..due as u32 {
            self.process();
        }
        due as u32
    }

    /// How much of a tick [`advance`](Self::advance) has left over, for [`Entity::location_at`](crate::Entity::location_at).
    pub fn blend(&self) -> f32 {
        self.journal.part_of_a_tick as f32
    }

    /// Every transition since the last call, in order and each exactly once, whether that was no tick or many.
    ///
    /// They are kept from the first [`advance`](Self::advance), or else from the tick before the first call. Only the
    /// latest million are kept.
    pub fn take_transitions(&mut self) -> Vec<Transition> {
        self.journal.transitions.replace(VecDeque::new()).map_or_else(|| self.transitions().collect(), Vec::from)
    }

    /// As [`take_transitions`](Self::take_transitions), for what creatures have said.
    pub fn take_sayings(&mut self) -> Vec<Saying> {
        self.journal.sayings.replace(VecDeque::new()).map_or_else(|| self.sayings().collect(), Vec::from)
    }

    fn open_journal(&mut self) {
        self.journal.transitions.get_or_insert_default();
        self.journal.sayings.get_or_insert_default();
    }

    /// Adds the tick that has just been run.
    pub(super) fn write_journal(&mut self) {
        self.journal.transitions = self.journal.transitions.take().map(|kept| with_latest(kept, self.transitions()));
        self.journal.sayings = self.journal.sayings.take().map(|kept| with_latest(kept, self.sayings()));
    }

    fn sayings(&self) -> impl Iterator<Item = Saying> {
        self.lines.iter().filter_map(|line| match (&line.what, line.who) {
            (Talk::Say(text), Some((id, _))) => Some(Saying { tick: line.tick, id, text: text.clone() }),
            _ => None,
        })
    }
}

fn with_latest<T>(mut kept: VecDeque<T>, latest: impl Iterator<Item = T>) -> VecDeque<T> {
    kept.extend(latest);
    kept.drain(..kept.len().saturating_sub(MOST));
    kept
}
