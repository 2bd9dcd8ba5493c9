//! A species' whole machine: its chart, and the code of each state and edge.

use std::sync::Arc;

use glam::Vec2;

use super::me::Role;
use super::memory::AnyMemory;
use super::{Check, Creature, EdgeCode, Me, Senses, StateCode};
use crate::constants::Lookup;
use antnest_machine::chart::Chart;

/// The types that a machine's code is made of.
pub(crate) trait Code: Role<Memory: AnyMemory + Clone, Constants: Send + Sync> + Sized {
    type Action: Fn(&mut Me<Self>) + Send + Sync;
    type Test: Fn(&Me<Self>) -> Check + Send + Sync;
}

impl<C: Creature> Code for C {
    type Action = fn(&mut Me<C>);
    type Test = fn(&Me<C>) -> Check;
}

pub(crate) type Question<R, Answer> = Box<dyn Fn(&Me<R>) -> Answer + Send + Sync>;
type ReadConstants<Constants> = Box<dyn Fn(Lookup) -> Constants + Send + Sync>;
type Health<Constants> = Box<dyn Fn(&Constants) -> u32 + Send + Sync>;

pub(crate) struct Table<R: Code> {
    pub chart: Arc<Chart>,
    /// In the chart's order.
    pub states: Vec<StateCode<R::Test, R::Action>>,
    pub edges: Vec<EdgeCode<When<R>, R::Action>>,
    pub new_memory: Box<dyn Fn() -> R::Memory + Send + Sync>,
    pub read_constants: ReadConstants<R::Constants>,
    pub health: Health<R::Constants>,
    pub arrival: Question<R, Vec2>,
    pub born: R::Action,
    pub senses: Question<R, Senses>,
}

pub(crate) enum When<R: Code> {
    Holds(R::Test),
    After(fn(&R::Constants) -> f32),
}

impl<C: Creature> Clone for When<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C: Creature> Copy for When<C> {}

impl<R: Code> When<R> {
    #[inline(always)]
    pub fn check(&self, me: &Me<R>) -> Check {
        match self {
            Self::Holds(test) => test(me),
            Self::After(seconds) => me.after(seconds(me.constants)),
        }
    }
}
