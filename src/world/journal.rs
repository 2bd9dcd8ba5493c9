//! What has happened since a game's own loop last asked, however many ticks that was.

use std::collections::VecDeque;

use super::{Talk, Transition, World};
use crate::space::Id;
use crate::time::Tick;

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
}

impl World {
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

    pub(super) fn open_journal(&mut self) {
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
