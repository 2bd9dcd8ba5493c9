//! Mistakes in a creature's own code. A panic ends only that creature's turn, so the rest of the tick is whole.

use std::collections::BTreeSet;
use std::fmt;

use super::Turn;
use crate::error::Error;
use crate::machine::{Chart, EdgeIndex, StateIndex};
use crate::panics::Caught;
use crate::space::{Id, SpeciesIndex};
use crate::time::Tick;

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
pub(super) enum Doing {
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
    species_name: &'static str,
    /// Such as "`think` of state `hunting`".
    place: String,
    /// The tick that was being run. The first is 1, and 0 is the making of the world.
    pub tick: Tick,
    seed: u64,
    caught: Caught,
}

impl Panic {
    /// Of two panics, keeps the oldest creature's first, which is the same on any number of threads.
    pub fn first(one: Option<Box<Self>>, later: Option<Box<Self>>) -> Option<Box<Self>> {
        one.into_iter().chain(later).min_by_key(|panic| panic.id)
    }
}

impl Turn<'_> {
    #[cold]
    pub fn note_panic(&self, caught: Caught) {
        let (view, species) = (self.context.view, self.config.species);
        let (species_name, place) = (self.context.names[species.index()], self.place());
        let panic = Panic { id: self.id, species, species_name, place, tick: view.tick, seed: view.seed, caught };
        self.note(Mistakes { panic: Some(Box::new(panic)), ..Mistakes::default() });
    }

    /// The code that is running, in words.
    pub(super) fn place(&self) -> String {
        let chart = &self.config.chart;
        let of = |state: StateIndex| format!("of state `{}`", chart.state(state).name);
        let condition = |edge: EdgeIndex| {
            let owner = chart.edge(edge).owner.map_or("from any state".to_owned(), of);
            format!("the condition `{}` {owner}", chart.edge(edge).reason)
        };
        match self.doing.get() {
            Doing::Arrival => format!("`arrival`, ahead {}", of(Chart::START)),
            Doing::Born => format!("`born`, ahead {}", of(Chart::START)),
            Doing::Condition(edge) => condition(edge),
            Doing::Exit(state) => format!("`exit` {}", of(state)),
            Doing::Then(edge) => format!("`then` of {}", condition(edge)),
            Doing::Entry(state) => format!("`entry` {}", of(state)),
            Doing::Think(state) => format!("`think` {}", of(state)),
            Doing::Ability(number, state) => {
                format!("the ability `{}` {}", self.config.rules.ability_name(state, number.into()), of(state))
            }
        }
    }

    pub(super) fn note_slip(&self, slip: Slip) {
        self.note(Mistakes { slips: [(self.config.species, slip, self.id)].into(), ..Mistakes::default() });
    }

    fn note(&self, mistakes: Mistakes) {
        self.context.mistakes.set(self.context.mistakes.take().and(mistakes));
    }
}

impl From<Box<Panic>> for Error {
    fn from(panic: Box<Panic>) -> Self {
        let error = Error::panic(&panic, "mend the code at that line");
        panic.caught.backtrace.iter().fold(error, |error, backtrace| error.showing(backtrace.to_string()))
    }
}

impl fmt::Display for Panic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { id, species_name, place, tick, seed, caught, .. } = self;
        writeln!(f, "{species_name} {id} panicked in {place}, at tick {} of seed {seed}", tick.0)?;
        write!(f, "  {}: {}", caught.location.as_deref().unwrap_or("it says"), caught.message)
    }
}
