//! Mistakes in a creature's own code. A panic ends only that creature's turn, so the rest of the tick is whole.

use std::collections::BTreeSet;
use std::fmt;

use crate::error::Error;
use crate::panics::Caught;
use crate::space::{Id, SpeciesIndex};
use crate::time::Tick;
use antnest_machine::chart::{EdgeIndex, StateIndex};

/// What went wrong in some turns. It does not depend on their order.
#[derive(Default)]
pub(crate) struct Mistakes {
    pub panic: Option<Box<Panic>>,
    pub slips: BTreeSet<(SpeciesIndex, Slip, Id)>,
}

/// A mistake that a creature carries on after.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Slip {
    /// It looked for a name that is no species'.
    UnknownSpecies(String),
    Other(String),
}

impl Mistakes {
    pub fn is_empty(&self) -> bool {
        self.panic.is_none() && self.slips.is_empty()
    }

    pub fn and(mut self, later: Self) -> Self {
        self.slips.extend(later.slips);
        Self { panic: Panic::first(self.panic, later.panic), ..self }
    }
}

/// A piece of a creature's own code.
#[derive(Clone, Copy, Default)]
pub(crate) enum Doing {
    Arrival,
    #[default]
    Born,
    Condition(EdgeIndex),
    Exit(StateIndex),
    Then(EdgeIndex),
    Entry(StateIndex),
    Think(StateIndex),
    Ability(u8, StateIndex),
}

/// Who panicked, where and when.
#[derive(Clone, Debug)]
pub(crate) struct Panic {
    pub id: Id,
    pub species: SpeciesIndex,
    pub(super) species_name: &'static str,
    /// Such as "`think` of state `hunting`".
    pub(super) place: String,
    /// The tick that was being run. The first is 1, and 0 is the making of the world.
    pub tick: Tick,
    pub(super) seed: u64,
    pub(super) caught: Caught,
}

impl Panic {
    /// Of two panics, keeps that of the creature with the lower id, so the choice is the same on any number of threads.
    pub fn first(one: Option<Box<Self>>, later: Option<Box<Self>>) -> Option<Box<Self>> {
        one.into_iter().chain(later).min_by_key(|panic| panic.id)
    }
}

impl From<Box<Panic>> for Error {
    fn from(panic: Box<Panic>) -> Self {
        let error = Error::panic(&panic, "mend the code at that line");
        match &panic.caught.backtrace {
            Some(backtrace) => error.showing(backtrace.to_string()),
            None => error,
        }
    }
}

impl fmt::Display for Panic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { id, species_name, place, tick, seed, caught, .. } = self;
        writeln!(f, "{species_name} {id} panicked in {place}, at tick {} of seed {seed}", tick.0)?;
        write!(f, "  {}: {}", caught.location.as_deref().unwrap_or("it says"), caught.message)
    }
}
