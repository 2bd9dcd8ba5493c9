//! The state machine: one tick of one creature's brain.
//!
//! `#[inline(always)]` and `#[repr(C)]` are only for speed. `table.rs` and `entity.rs` say how.

use super::behaviour::Held;
use super::mind::Mind;
use super::{Condition, Creature, Me, Part, State, StateIndex};
use crate::space::{Stream, Tick};

/// An entity's brain: its current state, its memory and its behaviour.
#[derive(Clone)]
#[repr(C)]
pub struct StateMachine {
    pub(crate) mind: Box<dyn Mind>,
    pub(crate) behaviour: Held,
    pub(crate) state: StateIndex,
    pub(crate) entered: Tick,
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
        (&*self.mind as &dyn std::any::Any).downcast_ref()
    }

    /// The name of the behaviour that it holds.
    pub fn behaviour(&self) -> Option<&'static str> {
        self.behaviour.as_ref().map(|behaviour| behaviour.name())
    }
}

/// One tick in `state`: take the first way out whose condition holds, if any, and then think. Returns that way's
/// position among the state's ways out.
#[inline(always)]
pub(super) fn tick<C: Creature>(state: &'static State<C>, me: &mut Me<C>) -> Option<usize> {
    let Some((position, way_out)) = check_conditions(state, me) else {
        think(state, me);
        return None;
    };
    change_state(state, way_out.to, me);
    Some(position)
}

#[inline(always)]
fn check_conditions<C: Creature>(state: &'static State<C>, me: &Me<C>) -> Option<(usize, &'static Condition<C>)> {
    state.find_way_out(
        #[inline(always)]
        |position, condition| condition.check(state, position, me).holds(),
    )
}

#[cold]
fn change_state<C: Creature>(old: &'static State<C>, new: &'static State<C>, me: &mut Me<C>) {
    me.turn.dice.start(Stream::Transition);
    run(old, Part::Exit, old.exit, me);
    me.turn.entered.set(me.now());
    me.turn.hint.take();
    run(new, Part::Entry, new.entry, me);
    think(new, me);
}

#[inline(always)]
fn think<C: Creature>(state: &'static State<C>, me: &mut Me<C>) {
    me.turn.dice.start(Stream::Think);
    run(state, Part::Think, state.think, me);
    for ability in state.abilities {
        let _ = ability.try_it(state, me);
    }
}

/// Runs one of a state's parts, if it has that part.
#[inline(always)]
pub(super) fn run<C: Creature>(state: &State<C>, part: Part, code: Option<fn(&mut Me<C>)>, me: &mut Me<C>) {
    if let Some(code) = code {
        me.turn.attempt(state.name, part, || code(me));
    }
}
