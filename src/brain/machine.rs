//! The state machine: one tick of one creature's brain.

use super::behaviour::Held;
use super::explain::Explain;
use super::memory::AnyMemory;
use super::table::Table;
use super::{Breed, Condition, Creature, EdgeIndex, Me, State, StateIndex, Turn};
use crate::space::{Body, Outbox, Stream, Tick};

/// One tick in `state`: take the first way out whose condition holds, if any, and then think. Returns that way's
/// position among the state's ways out.
#[inline(always)]
fn tick<C: Creature>(state: &'static State<C>, me: &mut Me<C>) -> Option<usize> {
    let Some((position, next)) = check_conditions(state, me) else {
        think(state, me);
        return None;
    };
    change_state(state, next, me);
    Some(position)
}

/// Out of line, because most ticks have no transition.
#[inline(never)]
fn change_state<C: Creature>(old: &'static State<C>, new: &'static State<C>, me: &mut Me<C>) {
    me.turn.dice.start(Stream::Transition);
    run(old.exit, me);
    me.turn.entered.set(me.now());
    me.turn.hint.take();
    run(new.entry, me);
    think(new, me);
}

#[inline(always)]
fn check_conditions<C: Creature>(state: &'static State<C>, me: &Me<C>) -> Option<(usize, &'static State<C>)> {
    let mut position = 0;
    for condition in C::FROM_ANY_STATE {
        if state.heeds(condition) {
            if holds(condition, position, me) {
                return Some((position, condition.to));
            }
            position += 1;
        }
    }
    for condition in state.conditions {
        if holds(condition, position, me) {
            return Some((position, condition.to));
        }
        position += 1;
    }
    None
}

#[inline(always)]
fn holds<C: Creature>(condition: &Condition<C>, position: usize, me: &Me<C>) -> bool {
    me.turn.dice.start(Stream::Condition(position));
    condition.check(me).holds()
}

#[inline(always)]
fn think<C: Creature>(state: &'static State<C>, me: &mut Me<C>) {
    me.turn.dice.start(Stream::Think);
    run(state.think, me);
    for ability in state.abilities {
        if (ability.test)(me).holds() {
            (ability.deed)(me);
        }
    }
}

#[inline(always)]
pub(super) fn run<C: Creature>(part: Option<fn(&mut Me<C>)>, me: &mut Me<C>) {
    if let Some(part) = part {
        part(me);
    }
}

/// What a brain works on, beside its own memory.
pub(crate) struct Limbs<'a> {
    pub behaviour: &'a mut Held,
    pub body: &'a mut Body,
    pub outbox: &'a mut Outbox,
}

/// A creature's memory with its species' states, whichever species that is, so that one map can hold them all.
pub(crate) trait Mind: Explain + AnyMemory {
    /// The limbs come one by one here, which keeps them in registers.
    fn process(&mut self, state: StateIndex, turn: &Turn, _: &mut Held, _: &mut Body, _: &mut Outbox) -> Option<usize>;
    fn born(&mut self, turn: &Turn, limbs: Limbs);
    fn enter(&mut self, state: StateIndex, turn: &Turn, limbs: Limbs);
    fn name_of(&self, state: StateIndex) -> &'static str;
    fn copy(&self) -> Box<dyn Mind>;
}

impl<C: Creature> Mind for C {
    fn process(
        &mut self,
        state: StateIndex,
        turn: &Turn,
        behaviour: &mut Held,
        body: &mut Body,
        outbox: &mut Outbox,
    ) -> Option<usize> {
        let me = &mut Me::new(self, turn, Limbs { behaviour, body, outbox });
        Table::with_state(
            state,
            #[inline(always)]
            |state| tick(state, me),
        )
    }

    fn born(&mut self, turn: &Turn, limbs: Limbs) {
        let me = &mut Me::new(self, turn, limbs);
        <C as Creature>::born(me);
        run(C::START.entry, me);
    }

    fn enter(&mut self, state: StateIndex, turn: &Turn, limbs: Limbs) {
        run(Table::state(state).entry, &mut Me::new(self, turn, limbs));
    }

    fn name_of(&self, state: StateIndex) -> &'static str {
        Table::<C>::state(state).name
    }

    fn copy(&self) -> Box<dyn Mind> {
        Box::new(self.clone())
    }
}

/// An entity's brain: its current state, its memory and its behaviour.
pub struct StateMachine {
    pub(crate) mind: Box<dyn Mind>,
    pub(crate) state: StateIndex,
    pub(crate) entered: Tick,
    pub(crate) behaviour: Held,
}

impl StateMachine {
    /// The name of the current state.
    pub fn state(&self) -> &'static str {
        self.mind.name_of(self.state)
    }

    /// When the current state was entered.
    pub fn entered(&self) -> Tick {
        self.entered
    }

    /// The creature's memory, if it is a `C`.
    pub fn memory<C: Creature>(&self) -> Option<&C> {
        self.mind.as_any().downcast_ref()
    }

    /// The name of the behaviour that it holds.
    pub fn behaviour(&self) -> Option<&'static str> {
        self.behaviour.as_ref().map(|behaviour| behaviour.name())
    }

    /// Whether a tick would certainly change nothing in the brain.
    #[inline]
    pub(crate) fn is_idle(&self, breed: &Breed, now: Tick) -> bool {
        now.ticks_since(self.entered) < breed.idle_ticks[usize::from(self.state.0)]
    }

    /// Runs one tick, and returns the edge that fired.
    #[inline]
    pub(crate) fn process(&mut self, turn: &Turn, body: &mut Body, outbox: &mut Outbox) -> Option<EdgeIndex> {
        let position = self.mind.process(self.state, turn, &mut self.behaviour, body, outbox)?;
        let chart = &turn.stage.catalogue.species(turn.breed.species).chart;
        let edge = chart.way_out(self.state, position);
        (self.state, self.entered) = (chart.edge(edge).to, turn.stage.view.tick);
        Some(edge)
    }
}

impl Clone for StateMachine {
    fn clone(&self) -> Self {
        Self { mind: self.mind.copy(), behaviour: self.behaviour.clone(), ..*self }
    }
}
