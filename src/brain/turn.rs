//! What a turn runs in: the tick's context, the entity's constants, and its dice.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::sync::Arc;

use glam::Vec2;

use super::mistakes::Doing;
use super::rules::AnyRules;
use super::search::Recall;
use super::{BehaviourKind, Listened, Mistakes};
use crate::constants::Settings;
use crate::machine::{Chart, EdgeIndex};
use crate::space::{Colony, Dice, Hint, Id, Intent, SpeciesIndex, Stream, View};
use crate::time::Tick;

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

/// A species with its constants resolved. Entities of one colony share one, unless they have values of their own.
#[derive(Clone)]
pub(crate) struct Config {
    pub species: SpeciesIndex,
    /// Stands for the species' name.
    pub key: u64,
    pub colony: Colony,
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
}

/// What all the turns of one tick share.
pub(crate) struct Context<'a> {
    pub view: &'a View,
    /// By species.
    pub names: &'a [&'static str],
    pub(super) charts: &'a [Arc<Chart>],
    pub behaviours: &'a [BehaviourKind],
    /// Whether checks should put their reasons into words.
    pub(super) explaining: bool,
    /// Nothing is being explained, and no test has rigged the dice.
    pub(super) is_ordinary: bool,
    pub mistakes: Cell<Mistakes>,
    pub listened: RefCell<Vec<(Id, Listened)>>,
    /// Edges that held, each with the earlier one that won.
    pub outranked: RefCell<Vec<(SpeciesIndex, EdgeIndex, EdgeIndex)>>,
    /// While a condition from a file is explained: the numbers that are written in it, with the constants' names.
    pub(super) limit_names: RefCell<Vec<(f32, &'static str)>>,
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
        let (mistakes, listened, outranked, limit_names, last_search, last_found) = Default::default();
        Self {
            view,
            names,
            charts,
            behaviours,
            explaining: false,
            is_ordinary: view.forced_chance.is_none() && view.lucky_edges.is_empty(),
            mistakes,
            listened,
            outranked,
            limit_names,
            last_search,
            last_found,
        }
    }

    /// The same, but with checks that put their reasons into words.
    pub fn explaining(self) -> Self {
        Self { explaining: true, is_ordinary: false, ..self }
    }

    /// A limit with its constant's name, if that can be told.
    #[cold]
    pub(super) fn named(&self, limit: f32) -> (&'static str, f32) {
        let names = self.limit_names.borrow();
        let mut matching = names.iter().filter(|(value, _)| *value == limit);
        (matching.next().filter(|_| matching.next().is_none()).map_or("", |&(_, name)| name), limit)
    }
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
    pub(super) entered: Cell<Tick>,
    /// Which code is running, in case it panics.
    pub(super) doing: Cell<Doing>,
}

impl<'a> Turn<'a> {
    #[inline]
    pub fn new(id: Id, born: Tick, config: &'a Config, context: &'a Context<'a>) -> Self {
        let dice = Dice::new(context.view.dice_key, id.number(), Stream::Birth);
        let (hint, intent, entered, doing) = Default::default();
        Self { id, born, config, context, dice, hint, intent, entered, doing }
    }

    #[inline]
    pub fn now(&self) -> Tick {
        self.context.view.tick
    }

    #[inline]
    pub(super) fn begin(&self, doing: Doing, since: Tick) {
        self.doing.set(doing);
        self.entered.set(since);
    }
}
