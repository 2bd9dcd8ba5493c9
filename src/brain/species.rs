//! A species: a kind of brain with a name, a side, a body and a look.

use std::any::Any;
use std::sync::Arc;

use super::mind::Mind;
use super::table::Table;
use super::turns::{TakeTurns, take_turns};
use super::{Breed, Catalogue, Chart, Creature, Layers, Look};
use crate::constants::{Constant, Constants, Value};
use crate::space::{Scent, Side};

/// Some struct of constants.
pub(crate) type AnyConstants = Arc<dyn Any + Send + Sync>;
pub(super) type ReadConstants = fn(&dyn Fn(&str) -> Value) -> AnyConstants;

crate::constants! {
    /// The constants that every species has.
    pub(crate) struct Numbers {
        /// How many there are for each nest at the start.
        count: u32 = 0, 0..=3_000_000, Plain, at_restart;
        /// Arrivals on each field.
        per_second: f32 = 0.0, 0.0..=10_000.0, PerSecond;
        /// Arrivals pause while there are this many to a field.
        most: u32 = 1_000_000, 0..=3_000_000, Plain;
    }
}

/// A [`Creature`] with a name, ready for a [`Catalogue`](crate::Catalogue). Several species may share one brain.
///
/// Beside its own constants, every species has `NAME.count`, `NAME.per_second` and `NAME.most`.
#[derive(Clone)]
#[must_use]
pub struct Species {
    pub(crate) name: &'static str,
    pub(crate) chart: Chart,
    pub(crate) side: Side,
    pub(crate) radius: u8,
    pub(crate) look: Look,
    pub(crate) counts: &'static [&'static str],
    pub(crate) brings: &'static [&'static str],
    pub(crate) scents: &'static [Scent],
    pub(crate) leaves_remains: bool,
    pub(crate) is_played: bool,
    pub(super) constants: Vec<Constant>,
    pub(super) defaults: Vec<(&'static str, Value)>,
    pub(super) read: ReadConstants,
    pub(super) health: fn(&dyn Any) -> u32,
    /// By state: for how long after entry nothing can happen.
    pub(super) idle_ticks: fn(&Breed) -> Vec<u32>,
    pub(crate) take_turns: TakeTurns,
    pub(crate) new_mind: fn() -> Box<dyn Mind>,
}

impl Species {
    /// A neutral species with the brain `C`. The name is in lower case, with digits, `-` and `_` allowed.
    pub fn new<C: Creature>(name: &'static str) -> Self {
        Self {
            name,
            chart: Chart::of::<C>(),
            side: Side::Neutral,
            radius: 8,
            look: Look::disc([235, 235, 235], 16.0),
            counts: &[],
            brings: &[],
            scents: &[],
            leaves_remains: false,
            is_played: false,
            constants: [Numbers::declare(), C::Constants::declare()].concat(),
            defaults: Vec::new(),
            read: |value_of| Arc::new(C::Constants::read(value_of)),
            health: |constants| constants.downcast_ref().map_or(0, C::health),
            idle_ticks: |breed| Table::<C>::states().iter().map(|it| it.idle_ticks(breed.constants::<C>())).collect(),
            take_turns: take_turns::<C>,
            new_mind: || Box::new(C::default()),
        }
    }

    /// The side that it is on, unless a scenario says otherwise.
    pub fn side(self, side: Side) -> Self {
        Self { side, ..self }
    }

    /// How far its body reaches, for walls, shots and clicks: up to 255 pixels, and 8 by default.
    pub fn radius(self, pixels: u32) -> Self {
        Self { radius: pixels.min(255) as u8, ..self }
    }

    /// How it is drawn.
    pub fn look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    /// The words that it is counted under, such as `"delivered"` or one given to [`Me::leave`](crate::Me::leave).
    /// Listing them makes them show as 0 from the start, and gives them columns in CSV files.
    pub fn counts(self, words: &'static [&'static str]) -> Self {
        Self { counts: words, ..self }
    }

    /// The species that it spawns. Listing them gives them figures from the start, as with `counts`.
    pub fn brings(self, species: &'static [&'static str]) -> Self {
        Self { brings: species, ..self }
    }

    /// The scents that it lays or smells.
    pub fn scents(self, scents: &'static [Scent]) -> Self {
        Self { scents, ..self }
    }

    /// It stays in the world when it is killed, so that a state can deal with its death. Others are removed at once.
    pub fn leaves_remains(self) -> Self {
        Self { leaves_remains: true, ..self }
    }

    /// A person steers it. The window then sends [`Controls`](crate::Controls), and the game is lost when it dies.
    pub fn played(self) -> Self {
        Self { is_played: true, ..self }
    }

    /// Changes the default of one of its constants, named without the species. The value is written as in TOML.
    pub fn with_default(mut self, constant: &'static str, value: impl std::fmt::Display) -> Self {
        self.defaults.push((constant, Value::parse(&value.to_string())));
        self
    }

    /// Whether the window treats it as a thing, like a leaf, and not as a creature whose states are worth showing.
    #[cfg(feature = "window")]
    #[inline]
    pub(crate) fn is_thing(&self) -> bool {
        self.side == Side::Neutral && self.chart.states.iter().filter(|state| !state.ways_out.is_empty()).count() < 2
    }

    /// Whether it is born with health, going by its defaults.
    pub(crate) fn has_health(&self, catalogue: &Catalogue) -> bool {
        let defaults = Layers { catalogue, layers: &[] };
        (self.health)(&*(self.read)(&|name| defaults.value(&format!("{}.{name}", self.name)))) > 0
    }
}
