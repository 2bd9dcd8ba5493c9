//! A species' whole machine: its chart, and the code of each state and edge.

use std::sync::Arc;

use glam::Vec2;

use super::me::Role;
use super::memory::AnyMemory;
use super::{Check, Creature, EdgeCode, Me, Senses, StateCode};
use crate::constants::Lookup;
use crate::space::Stream;
use antnest_machine::chart::{Chart, EdgeIndex};

/// The types that a machine's code is made of.
pub(crate) trait CodeTypes: Role<Memory: AnyMemory + Clone, Constants: Send + Sync> + Sized {
    type Action: Send + Sync;
    type Test: Send + Sync;

    fn act(action: &Self::Action, me: &mut Me<Self>);
    fn holds(test: &Self::Test, me: &Me<Self>) -> bool;
    /// As `holds`, with the reasons if they are wanted.
    fn ask(test: &Self::Test, me: &Me<Self>) -> Check;
}

impl<C: Creature> CodeTypes for C {
    type Action = fn(&mut Me<C>);
    type Test = fn(&Me<C>) -> Check;

    #[inline(always)]
    fn act(action: &Self::Action, me: &mut Me<C>) {
        action(me);
    }

    #[inline(always)]
    fn holds(test: &Self::Test, me: &Me<C>) -> bool {
        test(me).holds()
    }

    fn ask(test: &Self::Test, me: &Me<C>) -> Check {
        test(me)
    }
}

pub(crate) type Ask<R, Answer> = Box<dyn Fn(&Me<R>) -> Answer + Send + Sync>;
type ReadConstants<Constants> = Box<dyn Fn(Lookup) -> Constants + Send + Sync>;
type ReadHealth<Constants> = Box<dyn Fn(&Constants) -> u32 + Send + Sync>;

pub(crate) struct Table<R: CodeTypes> {
    pub chart: Arc<Chart>,
    /// In the chart's order.
    pub states: Vec<StateCode<R::Test, R::Action>>,
    pub edges: Vec<EdgeCode<When<R>, R::Action>>,
    /// By edge. It is empty if no edge has a weight.
    pub weights: Vec<Option<Ask<R, f32>>>,
    pub new_memory: Box<dyn Fn() -> R::Memory + Send + Sync>,
    pub read_constants: ReadConstants<R::Constants>,
    pub health: ReadHealth<R::Constants>,
    pub arrival: Ask<R, Vec2>,
    pub born: Option<R::Action>,
    pub senses: Ask<R, Senses>,
}

pub(crate) enum When<R: CodeTypes> {
    Holds(R::Test),
    After(fn(&R::Constants) -> f32),
}

impl<C: Creature> Clone for When<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C: Creature> Copy for When<C> {}

impl<R: CodeTypes> When<R> {
    #[inline(always)]
    pub fn holds(&self, me: &Me<R>) -> bool {
        match self {
            Self::Holds(test) => R::holds(test, me),
            Self::After(seconds) => me.after(seconds(me.constants)).holds(),
        }
    }

    pub fn ask(&self, me: &Me<R>) -> Check {
        match self {
            Self::Holds(test) => R::ask(test, me),
            Self::After(seconds) => me.after(seconds(me.constants)),
        }
    }
}

impl<R: CodeTypes> Table<R> {
    /// An edge's weight. That and its place in the draw have dice of their own.
    pub fn weight(&self, edge: EdgeIndex, me: &Me<R>) -> f32 {
        me.turn.dice.start(Stream::Choice(edge.index()));
        self.weights.get(edge.index()).and_then(Option::as_ref).map_or(0.0, |weight| weight(me))
    }
}
