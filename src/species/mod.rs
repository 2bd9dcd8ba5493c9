//! Species, each a kind of brain with a name, a side, a body and a look.

mod look;
mod picture;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use look::Look;
pub(crate) use picture::Picture;

use crate::brain::{AnyRules, AnyTable, CodeTypes, Creature, Numbers, Shareable, Shared, Table};
use crate::constants::{Constant, ConstantValue, Constants};
use crate::entity::TakeTurns;
use crate::error::{Error, Result};
use crate::space::{Scent, Side, Variables};
use antnest_machine::chart::Chart;
use antnest_machine::language::Listening;

/// A [`Creature`] with a name, ready for a [`Catalogue`](crate::Catalogue). Several species may share one brain.
///
/// Beside its own constants, every species has `NAME.count`, `NAME.per_second` and `NAME.most`.
#[derive(Clone)]
#[must_use]
pub struct Species {
    pub(crate) name: &'static str,
    pub(crate) chart: Arc<Chart>,
    /// A malformed machine is refused when its catalogue is first used.
    pub(crate) table: Result<Arc<dyn AnyTable>>,
    pub(crate) take_turns: TakeTurns,
    pub(crate) side: Side,
    pub(crate) radius: u8,
    pub(crate) look: Look,
    /// The states that have a look of their own.
    pub(crate) state_looks: Vec<(&'static str, Look)>,
    /// The memories that the species has in common within a colony, with the values that they start with.
    pub(crate) shared: Variables,
    pub(crate) written: Written,
    pub(crate) counts: Vec<&'static str>,
    pub(crate) brings: Vec<&'static str>,
    pub(crate) sends: Vec<&'static str>,
    pub(crate) hears: Vec<&'static str>,
    pub(crate) scents: Vec<Scent>,
    /// A scenario file that holds the same machine, for users to change.
    pub(crate) file: Option<&'static str>,
    pub(crate) leaves_remains: bool,
    pub(crate) is_played: bool,
    pub(crate) constants: Vec<Constant>,
    pub(crate) defaults: Vec<(&'static str, ConstantValue)>,
}

/// What is known of a species' code because that is in a file. For one in Rust, it is all empty.
#[derive(Clone, Default)]
pub(crate) struct Written {
    /// The states of other creatures that it asks about, each with whether it may be a parent.
    pub asks_about: Vec<(&'static str, bool)>,
    /// The names of the words that it calls.
    pub words: BTreeSet<String>,
    /// The text of each action.
    pub actions: Arc<[String]>,
    /// The most work that one of its turns can be.
    pub work: u64,
    /// The messages that it could hear.
    pub listens_for: Listening,
    /// What the checker found that is probably not meant.
    pub notices: Vec<String>,
    /// The error for the first word that fair play refuses.
    pub unfair: Option<Error>,
    /// The error for the first word that only a contest refuses.
    pub unfair_in_a_contest: Option<Error>,
}

impl Species {
    /// A neutral species with the brain `C`. The name is in lower case, with digits, `-` and `_` allowed.
    pub fn new<C: Creature>(name: &'static str) -> Self {
        Self::of_table(name, Table::<C>::of_creature(), C::Constants::declare(), |turns| turns.take_inlined::<C>())
    }

    pub(crate) fn of_table<R: CodeTypes>(
        name: &'static str,
        table: Result<Table<R>>,
        constants: Vec<Constant>,
        take_turns: TakeTurns,
    ) -> Self {
        Self {
            name,
            chart: table.as_ref().map(|table| table.chart.clone()).unwrap_or_default(),
            table: table.map(|table| Arc::new(table) as _),
            take_turns,
            side: Side::Neutral,
            radius: 8,
            look: Look::disc([235, 235, 235], 16.0),
            state_looks: Vec::new(),
            shared: Variables::default(),
            written: Written::default(),
            counts: Vec::new(),
            brings: Vec::new(),
            sends: Vec::new(),
            hears: Vec::new(),
            scents: Vec::new(),
            file: None,
            leaves_remains: false,
            is_played: false,
            constants: [constants, Numbers::declare()].concat(),
            defaults: Vec::new(),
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

    /// How it is drawn while it is in a state, or in one within that.
    pub fn look_in(mut self, state: &'static str, look: Look) -> Self {
        put(&mut self.state_looks, (state, look), |look| look.0);
        self
    }

    /// Gives it a memory that all of the species have in common, within one colony.
    pub fn shares<T: Shareable>(self, memory: Shared<T>) -> Self {
        Self { shared: memory.added_to(self.shared), ..self }
    }

    /// The words that it is counted under, such as `"delivered"` or one given to [`Me::leave`](crate::Me::leave).
    /// Listing them makes them show as 0 from the start, and gives them columns in CSV files.
    pub fn counts(self, words: &'static [&'static str]) -> Self {
        Self { counts: words.to_vec(), ..self }
    }

    /// The species that it spawns. Listing them gives them figures from the start, as with `counts`.
    pub fn brings(self, species: &'static [&'static str]) -> Self {
        Self { brings: species.to_vec(), ..self }
    }

    /// The names of the messages that it sends. With `hears`, they let a scenario file's names be checked.
    pub fn sends(self, messages: &[&'static str]) -> Self {
        Self { sends: messages.to_vec(), ..self }
    }

    /// The names of the messages that it listens for.
    pub fn hears(self, messages: &[&'static str]) -> Self {
        Self { hears: messages.to_vec(), ..self }
    }

    /// The scents that it lays or smells.
    pub fn scents(self, scents: &'static [Scent]) -> Self {
        Self { scents: scents.to_vec(), ..self }
    }

    /// It stays in the world when it is killed, so that a state can deal with its death. Others are removed at once.
    pub fn leaves_remains(self) -> Self {
        Self { leaves_remains: true, ..self }
    }

    /// A person steers it. The window then sends [`Controls`](crate::Controls), and the message `call`
    /// for the E key. The game is lost when it dies.
    pub fn played(self) -> Self {
        Self { is_played: true, ..self }
    }

    /// Changes the default of one of its constants, named without the species. The value is written as in TOML.
    pub fn with_default(mut self, constant: &'static str, value: impl std::fmt::Display) -> Self {
        self.defaults.push((constant, ConstantValue::parse(&value.to_string())));
        self
    }

    /// Whether the window treats it as a thing, like a leaf, and not as a creature whose states are worth showing.
    #[cfg(feature = "window")]
    #[inline]
    pub(crate) fn is_thing(&self) -> bool {
        let has_ways_out = |&state: &_| !self.chart.ways_out(state).is_empty();
        self.side == Side::Neutral && self.chart.all_states().filter(has_ways_out).count() < 2
    }

    /// Its own look, and then those of its states.
    #[cfg(feature = "window")]
    pub(crate) fn looks(&self) -> impl Iterator<Item = &Look> {
        [&self.look].into_iter().chain(self.state_looks.iter().map(|(_, look)| look))
    }

    /// The look of the innermost active state that has one, with its place among [`Self::looks`].
    #[cfg(feature = "window")]
    #[inline]
    pub(crate) fn look_when(&self, state: antnest_machine::chart::StateIndex) -> (usize, &Look) {
        let place_of = |&level: &_| self.state_looks.iter().position(|(name, _)| *name == self.chart.state(level).name);
        match self.chart.path_to(state).iter().rev().find_map(place_of) {
            Some(place) => (place + 1, &self.state_looks[place].1),
            None => (0, &self.look),
        }
    }

    /// About how many states, edges, actions and names its machine has.
    pub(crate) fn parts(&self) -> usize {
        let Self { chart, written, hears, sends, .. } = self;
        let deferred: usize = chart.states.iter().map(|state| state.defers.len()).sum();
        let names = deferred + hears.len() + sends.len() + written.asks_about.len();
        chart.states.len() + chart.edges.len() + written.actions.len() + names
    }

    /// Its code, with the constants that `value` gives by their whole keys.
    pub(crate) fn rules(&self, value: &dyn Fn(&str) -> ConstantValue) -> Arc<dyn AnyRules> {
        let table = self.table.clone().expect("the catalogue has been validated");
        table.with_constants(&|name| value(&format!("{}.{name}", self.name)))
    }
}

/// Adds an item, or replaces the one of the same name.
pub(crate) fn put<T>(list: &mut Vec<T>, item: T, name: impl Fn(&T) -> &'static str) {
    match list.iter_mut().find(|other| name(other) == name(&item)) {
        Some(other) => *other = item,
        None => list.push(item),
    }
}
