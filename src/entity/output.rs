//! What entities' turns produce.

use antnest_machine::chart::{EdgeIndex, TransitionIndex};

use crate::brain::{Attempt, Context, Listened, Mistakes};
use crate::space::{Id, Outbox, SpeciesIndex};

/// What some entities' turns have produced, for the rest of the tick to deal with.
#[derive(Default)]
pub(crate) struct Output {
    pub outbox: Outbox,
    pub fired: Vec<Fired>,
    pub mistakes: Mistakes,
    pub listened: Vec<(Id, Listened)>,
    /// Each edge that held but lost: its species, the edge itself, and the earlier edge that won.
    pub outranked: Vec<(SpeciesIndex, EdgeIndex, EdgeIndex)>,
    pub attempts: Vec<Attempt>,
}

impl Output {
    /// Adds what the turns have noted in their context.
    pub fn gather(&mut self, context: Context) {
        self.mistakes = context.mistakes.take();
        self.outranked.append(&mut context.outranked.take());
        self.attempts.append(&mut context.attempts.take());
        self.listened.append(&mut context.listened.take());
    }

    /// Moves everything in `other` into this output.
    pub fn append(&mut self, other: &mut Self) {
        self.outbox.commands.append(&mut other.outbox.commands);
        self.outbox.deposits.append(&mut other.outbox.deposits);
        self.outbox.talk.append(&mut other.outbox.talk);
        self.outranked.append(&mut other.outranked);
        self.attempts.append(&mut other.attempts);
        self.listened.append(&mut other.listened);
        self.fired.append(&mut other.fired);
        self.mistakes = std::mem::take(&mut self.mistakes).and(std::mem::take(&mut other.mistakes));
    }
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
