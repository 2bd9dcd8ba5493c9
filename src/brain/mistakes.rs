//! Mistakes in a creature's own code. A panic is caught where it happens, so the rest of the tick is whole.

use std::collections::BTreeSet;
use std::fmt;

use super::{Check, Turn};
use crate::error::Error;
use crate::panics::{self, Caught};
use crate::space::{Id, SpeciesIndex, Tick};

/// What went wrong in some turns. It does not depend on their order.
#[derive(Default)]
pub(crate) struct Mistakes {
    pub panic: Option<Box<Panic>>,
    /// Each species that looked for a name which is no species', with that name.
    pub unknown_names: BTreeSet<(SpeciesIndex, String)>,
}

impl Mistakes {
    pub fn and(mut self, later: Self) -> Self {
        self.unknown_names.extend(later.unknown_names);
        Self { panic: Panic::first(self.panic, later.panic), ..self }
    }
}

/// A piece of a creature's own code.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    Arrival,
    Born,
    Entry,
    Think,
    Ability(&'static str),
    Condition(&'static str),
    Exit,
}

/// Who panicked, where and when.
#[derive(Clone, Debug)]
pub(crate) struct Panic {
    pub id: Id,
    pub species: SpeciesIndex,
    species_name: &'static str,
    state: &'static str,
    part: Part,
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
    /// Runs one part of a state. If that panics, the panic is noted for the world to report.
    #[inline(always)]
    pub fn attempt<T>(&self, state: &'static str, part: Part, work: impl FnOnce() -> T) -> Option<T> {
        panics::catch(work).map_err(|caught| self.note_panic(state, part, *caught)).ok()
    }

    /// As [`Self::attempt`]. A test that panics does not hold.
    #[inline(always)]
    pub fn attempt_test(&self, state: &'static str, part: Part, test: impl FnOnce() -> Check) -> Check {
        self.attempt(state, part, test).unwrap_or_else(|| Check::new(false, true, || "it panics".to_owned()))
    }

    #[cold]
    fn note_panic(&self, state: &'static str, part: Part, caught: Caught) {
        let (view, species) = (self.stage.view, self.breed.species);
        let species_name = self.stage.catalogue.species(species).name;
        let panic = Panic { id: self.id, species, species_name, state, part, tick: view.tick, seed: view.seed, caught };
        self.note(Mistakes { panic: Some(Box::new(panic)), ..Mistakes::default() });
    }

    pub(super) fn note(&self, mistakes: Mistakes) {
        self.stage.mistakes.set(self.stage.mistakes.take().and(mistakes));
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
        let Self { id, species_name, state, part, tick, seed, caught, .. } = self;
        writeln!(f, "{species_name} {id} panicked in {part} of state `{state}`, at tick {} of seed {seed}", tick.0)?;
        write!(f, "  {}: {}", caught.location.as_deref().unwrap_or("it says"), caught.message)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Arrival => write!(f, "`arrival`, ahead"),
            Self::Born => write!(f, "`born`, ahead"),
            Self::Entry => write!(f, "`entry`"),
            Self::Think => write!(f, "`think`"),
            Self::Ability(name) => write!(f, "the ability `{name}`"),
            Self::Condition(reason) => write!(f, "the condition `{reason}`"),
            Self::Exit => write!(f, "`exit`"),
        }
    }
}
