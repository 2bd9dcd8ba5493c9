//! The state machine: one tick of one creature's brain.

use super::behaviour::Held;
use super::explain::Explain;
use super::memory::Stored;
use super::{Chart, Creature, EdgeIndex, Me, State, StateIndex, Turn};
use crate::space::{Body, Outbox, Stream, Tick};

/// The brain of a creature of species `C`.
#[derive(Clone)]
pub(super) struct Brain<C: Creature> {
    pub state: &'static State<C>,
    pub memory: C,
    pub behaviour: Held,
}

impl<C: Creature> Mind for Brain<C> {
    fn process(&mut self, turn: &Turn, body: &mut Body, outbox: &mut Outbox) -> Option<usize> {
        let me = &mut Me::new(&mut self.memory, &mut self.behaviour, turn, body, outbox);

        let taken = self.state.ways_out().enumerate().find(|(position, condition)| {
            turn.dice.start(Stream::Condition(*position));
            (condition.test)(me).holds()
        });
        if let Some((_, condition)) = taken {
            turn.dice.start(Stream::Transition);
            run(self.state.exit, me);
            self.state = condition.to;
            turn.entered.set(turn.view.tick);
            run(self.state.entry, me);
        }

        turn.dice.start(Stream::Think);
        run(self.state.think, me);
        for ability in self.state.abilities {
            if (ability.test)(me).holds() {
                (ability.deed)(me);
            }
        }
        taken.map(|(position, _)| position)
    }

    fn be_born(&mut self, turn: &Turn, body: &mut Body, outbox: &mut Outbox) {
        let me = &mut Me::new(&mut self.memory, &mut self.behaviour, turn, body, outbox);
        C::born(me);
        run(self.state.entry, me);
    }

    fn state(&self) -> &'static str {
        self.state.name
    }
}

#[inline]
pub(super) fn run<C: Creature>(part: Option<fn(&mut Me<C>)>, me: &mut Me<C>) {
    if let Some(part) = part {
        part(me);
    }
}

/// A `Brain` of any species, so that one map can hold them all.
pub(crate) trait Mind: Explain + Stored + Send + Sync {
    /// Takes at most one transition, then thinks. Returns the position of the way out that it took.
    fn process(&mut self, turn: &Turn, body: &mut Body, outbox: &mut Outbox) -> Option<usize>;
    fn be_born(&mut self, turn: &Turn, body: &mut Body, outbox: &mut Outbox);
    fn state(&self) -> &'static str;
}

/// An entity's brain: its current state, its memory and its behaviour.
pub struct StateMachine {
    pub(crate) mind: Box<dyn Mind>,
    /// The current state's place in the species' chart.
    pub(crate) state: StateIndex,
    pub(crate) entered: Tick,
}

impl StateMachine {
    /// The name of the current state.
    pub fn state(&self) -> &str {
        self.mind.state()
    }

    /// When the current state was entered.
    pub fn entered(&self) -> Tick {
        self.entered
    }

    /// The creature's memory, if it is a `C`.
    pub fn memory<C: Creature>(&self) -> Option<&C> {
        self.mind.memory().as_any().downcast_ref()
    }

    /// The name of the behaviour that it holds.
    pub fn behaviour(&self) -> Option<&str> {
        self.mind.behaviour().as_ref().map(|behaviour| behaviour.name())
    }

    /// Runs one tick, and returns the edge that fired.
    #[inline]
    pub(crate) fn process(&mut self, chart: &Chart, turn: &Turn, body: &mut Body, outbox: &mut Outbox) -> Option<EdgeIndex> {
        let edge = chart.way_out(self.state, self.mind.process(turn, body, outbox)?);
        (self.state, self.entered) = (chart.edge(edge).to, turn.view.tick);
        Some(edge)
    }
}

impl Clone for StateMachine {
    fn clone(&self) -> Self {
        Self { mind: self.mind.copy(), ..*self }
    }
}
