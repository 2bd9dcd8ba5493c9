//! What a turn runs in: the tick's context, the entity's constants, and its dice.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::sync::Arc;

use glam::Vec2;

use super::mistakes::Doing;
use super::rules::AnyRules;
use super::{ActionResult, Attempt, BehaviourKind, Effect, Mistakes, Panic, Slip};
use crate::constants::Settings;
use crate::meter::{self, price};
use crate::panics::{self, Caught};
use crate::space::{Asker, Colony, Dice, FairPlay, Hint, Id, Intent, Recall, Side, SpeciesIndex, Stream, View};
use crate::time::Tick;
use antnest_machine::chart::{Chart, EdgeIndex, StateIndex};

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

impl Numbers {
    pub const NAMES: [&str; 3] = ["count", "per_second", "most"];
}

/// Which of a world's configs an entity has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ConfigIndex(pub u16);

impl ConfigIndex {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A species with its constants resolved. Entities of one colony share one, unless they have values of their own.
#[derive(Clone)]
pub(crate) struct Config {
    pub species: SpeciesIndex,
    /// A hash of the species' name, which is quicker to compare.
    pub key: u64,
    pub colony: Colony,
    /// The constants that are set for these entities alone.
    pub own: Settings,
    pub chart: Arc<Chart>,
    pub rules: Arc<dyn AnyRules>,
    /// By state: for how long after entry nothing can happen.
    pub idle_ticks: Vec<u32>,
    /// Each behaviour's constants, in the catalogue's order.
    pub behaviours: Vec<Arc<dyn Any + Send + Sync>>,
    pub numbers: Numbers,
    /// Those of its constants that are lists of points, for drawing.
    pub routes: Vec<Vec<Vec2>>,
    /// A test holds it still, so it takes no turns.
    pub is_held: bool,
    pub health: u32,
    pub radius: f32,
    /// The limits of fair play, if that binds the species.
    pub limits: Option<Arc<FairPlay>>,
    /// The `sight` of those limits, or else infinity, so that a search can be cut to it with no branch.
    pub sight: f32,
    /// The actions in its species' file.
    pub actions_written: Arc<[String]>,
}

/// What a creature's code made of the message that it hears, for the inspector.
pub(crate) enum Listened {
    /// A condition on this edge found it. That counts only if the edge then fires.
    ByEdge(EdgeIndex),
    /// Code that is not a condition, such as a `think`, found it.
    ByPart,
    /// It listened for this other name, which is much like the message's.
    ForAlike(String),
}

/// What all the turns of one tick share.
pub(crate) struct Context<'a> {
    pub view: &'a View,
    /// The name of each species.
    pub names: &'a [&'static str],
    pub(super) charts: &'a [Arc<Chart>],
    pub behaviours: &'a [BehaviourKind],
    /// Whether checks should put their reasons into words.
    pub(super) explaining: bool,
    /// Nothing is being explained, and no test has rigged the dice.
    pub(super) is_ordinary: bool,
    /// Whether work is being counted. Code that runs in every turn asks this, which is quicker than asking the meter.
    pub(super) is_metered: bool,
    pub mistakes: Cell<Mistakes>,
    pub listened: RefCell<Vec<(Id, Listened)>>,
    /// Edges that held, each with the earlier one that won.
    pub outranked: RefCell<Vec<(SpeciesIndex, EdgeIndex, EdgeIndex)>>,
    /// While an action from a file is watched: what has come of it so far.
    pub(super) effect: Cell<Option<Effect>>,
    pub attempts: RefCell<Vec<Attempt>>,
    /// What the actions have done, in an explanation.
    pub(super) deeds: RefCell<Vec<ActionResult>>,
    /// While a condition from a file is explained: the numbers that are written in it, with the constants' names.
    pub(super) limit_names: RefCell<Vec<(f32, &'static str)>>,
    /// The latest search that anyone could repeat, with its answer.
    pub(super) last_search: Cell<Recall>,
    /// Where the latest search found its entity, which is often the next to be asked for by id.
    pub(super) last_found: Cell<Hint>,
}

impl<'a> Context<'a> {
    pub fn new(
        view: &'a View,
        names: &'a [&'static str],
        charts: &'a [Arc<Chart>],
        behaviours: &'a [BehaviourKind],
    ) -> Self {
        Self {
            view,
            names,
            charts,
            behaviours,
            explaining: false,
            is_ordinary: view.forced_chance.is_none() && view.lucky_edges.is_empty(),
            is_metered: meter::is_running(),
            mistakes: Cell::default(),
            listened: RefCell::default(),
            outranked: RefCell::default(),
            effect: Cell::default(),
            attempts: RefCell::default(),
            deeds: RefCell::default(),
            limit_names: RefCell::default(),
            last_search: Cell::default(),
            last_found: Cell::default(),
        }
    }

    /// The same, but with checks that put their reasons into words.
    pub fn explaining(self) -> Self {
        Self { explaining: true, is_ordinary: false, ..self }
    }

    /// A limit with its constant's name. The name is empty unless exactly one number in the condition has that value.
    #[cold]
    pub(super) fn named(&self, limit: f32) -> (&'static str, f32) {
        let names = self.limit_names.borrow();
        let mut matching = names.iter().filter(|(value, _)| *value == limit);
        match (matching.next(), matching.next()) {
            (Some(&(_, name)), None) => (name, limit),
            _ => ("", limit),
        }
    }
}

#[cold]
#[inline(never)]
fn bill(colony: Colony) {
    meter::bill(Some(colony.index()));
}

/// The circumstances of one entity's turn.
pub(crate) struct Turn<'a> {
    pub id: Id,
    pub born: Tick,
    pub config: &'a Config,
    pub context: &'a Context<'a>,
    pub dice: Dice,
    pub hint: Cell<Hint>,
    pub intent: Cell<Intent>,
    /// When the state that owns the running code was entered.
    pub entered: Cell<Tick>,
    /// The innermost state.
    pub state: Cell<StateIndex>,
    /// Which code is running, in case it panics.
    pub(super) doing: Cell<Doing>,
}

impl<'a> Turn<'a> {
    #[inline]
    pub fn new(id: Id, born: Tick, config: &'a Config, context: &'a Context<'a>) -> Self {
        if context.is_metered {
            bill(config.colony);
        }
        let dice = Dice::new(context.view.dice_key, id.number(), Stream::Birth);
        Self {
            id,
            born,
            config,
            context,
            dice,
            hint: Cell::default(),
            intent: Cell::default(),
            entered: Cell::default(),
            state: Cell::default(),
            doing: Cell::default(),
        }
    }

    #[inline]
    pub fn now(&self) -> Tick {
        self.context.view.tick
    }

    #[inline]
    pub(super) fn asker(&self, side: Side) -> Asker {
        Asker { side, colony: self.config.colony, species: self.config.key }
    }

    /// The state that the running code belongs to.
    pub(super) fn owner(&self) -> Option<StateIndex> {
        match self.doing.get() {
            Doing::Arrival | Doing::Born => None,
            Doing::Condition(edge) | Doing::Then(edge) => self.config.chart.edge(edge).owner,
            Doing::Exit(state) | Doing::Entry(state) | Doing::Think(state) | Doing::Ability(_, state) => Some(state),
        }
    }

    #[inline]
    pub(super) fn begin(&self, doing: Doing, since: Tick) {
        self.doing.set(doing);
        self.entered.set(since);
    }
}

impl Turn<'_> {
    /// Runs a creature's own code. If that panics, the panic is noted for the world to report.
    #[inline]
    pub fn unless_it_panics<T>(&self, code: impl FnOnce() -> T) -> Option<T> {
        panics::catch(code).map_err(|panic| self.note_panic(*panic)).ok()
    }

    #[cold]
    pub fn note_panic(&self, caught: Caught) {
        let view = self.context.view;
        let species = self.config.species;
        let species_name = self.context.names[species.index()];
        let place = self.place();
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
        meter::charge(price::SLIP, 1);
        self.note(Mistakes { slips: [(self.config.species, slip, self.id)].into(), ..Mistakes::default() });
    }

    fn note(&self, mistakes: Mistakes) {
        self.context.mistakes.set(self.context.mistakes.take().and(mistakes));
    }
}
