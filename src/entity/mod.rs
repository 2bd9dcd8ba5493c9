//! One thing in the world: a body and a brain.

mod batch;
mod output;
mod recent;

use glam::Vec2;

pub(crate) use self::batch::{Lookahead, TakeTurns, Turns};
pub(crate) use self::output::{Fired, Output};
pub(crate) use self::recent::Recent;
use crate::brain::{Config, ConfigIndex, Context, StateMachine, TakeTurn, Turn};
use crate::space::{Body, Hint, Id, Moves, Side, Slot, SpeciesIndex};
use crate::time::Tick;
use antnest_machine::chart::Transition;

/// A creature or a thing. Every one, a leaf too, has a brain.
// The order of the fields is fixed for speed. All that `only_waits` reads lies together, from the end of `brain` to the
// start of `body`.
#[derive(Clone)]
#[repr(C)]
pub struct Entity {
    pub(crate) id: Id,
    pub(crate) slot: Slot,
    pub(crate) brain: StateMachine,
    pub(crate) config: ConfigIndex,
    pub(crate) species: SpeciesIndex,
    /// Whether it moved or turned in its last turn.
    pub(crate) has_moved: bool,
    pub(crate) born: Tick,
    pub(crate) body: Body,
    pub(crate) hint: Hint,
    pub(crate) recent: Recent,
}

impl Entity {
    /// Gives the entity its turn: one tick of its brain, and then its body moves.
    #[inline(always)]
    pub(crate) fn process(
        &mut self,
        rules: &(impl TakeTurn + ?Sized),
        config: &Config,
        context: &Context,
        moves: &mut Moves,
        output: &mut Output,
    ) {
        let turn = Turn::new(self.id, self.born, config, context);
        turn.hint.set(self.hint);
        turn.state.set(self.brain.current());
        let entered = self.brain.entered();

        if let Some(transition) = rules.take_turn(&mut self.brain, &turn, &mut self.body, &mut output.outbox) {
            self.report_transition(transition, &turn, entered, output);
        }
        self.hint = turn.hint.get();

        let has_moved = turn.move_body(&mut self.body);
        // The view keeps two lists of positions and swaps them, so a move must be reported in two ticks running.
        if std::mem::replace(&mut self.has_moved, has_moved) || has_moved {
            moves.report(self.slot, &self.body);
        }
    }

    #[cold]
    fn report_transition(&mut self, transition: Transition, turn: &Turn, entered: Tick, output: &mut Output) {
        let index = turn.config.chart.index_of(transition);
        let lately = self.recent.add(turn.now().ticks_since(entered));
        output.fired.push(Fired { id: self.id, species: self.species, transition: index, lately });
        turn.context.view.report_transition(self.slot, transition.from.0, transition.to.0);
    }

    /// Whether it stands still, and its state will do nothing but wait until it has lasted `idle_ticks`.
    #[inline]
    pub(crate) fn only_waits(&self, idle_ticks: u32, now: Tick) -> bool {
        idle_ticks > 0
            && now.ticks_since(self.brain.entered()) < idle_ticks
            && !self.has_moved
            && self.body.is_at_rest()
    }

    pub(crate) fn new(
        id: Id,
        species: SpeciesIndex,
        config: ConfigIndex,
        born: Tick,
        body: Body,
        brain: StateMachine,
    ) -> Self {
        Self {
            id,
            species,
            config,
            has_moved: false,
            born,
            slot: Slot::default(),
            hint: Hint::default(),
            recent: Recent::default(),
            body,
            brain,
        }
    }

    /// Roughly the bytes that it owns on the heap.
    pub(crate) fn owned_bytes(&self) -> usize {
        let memory = &self.brain.memory;
        let particulars = self.body.particulars.as_deref();
        let behaviour = memory.behaviour().as_ref().map_or(0, |behaviour| 48 + behaviour.bytes());
        let particulars = particulars.map_or(0, |it| size_of_val(it) + size_of_val(&it.route[..]));
        let nesting = if self.brain.chart().depth(self.brain.current()) > 0 { 96 } else { 0 };
        32 + memory.creature().bytes() + behaviour + particulars + nesting
    }

    /// Its id.
    pub fn id(&self) -> Id {
        self.id
    }

    /// Its state machine.
    pub fn brain(&self) -> &StateMachine {
        &self.brain
    }

    /// Where it is.
    pub fn location(&self) -> Vec2 {
        self.body.location
    }

    /// Where to draw it, `blend` of the way from the last tick but one to the last. See [`World::blend`](crate::World::blend).
    pub fn location_at(&self, blend: f32) -> Vec2 {
        self.body.came_from.lerp(self.body.location, blend)
    }

    /// Where it is going.
    pub fn destination(&self) -> Vec2 {
        self.body.destination
    }

    /// The way it faces, as a unit vector.
    pub fn facing(&self) -> Vec2 {
        self.body.facing
    }

    /// The speed at which it moves when it has somewhere to go, in pixels a second.
    pub fn speed(&self) -> f32 {
        self.body.speed
    }

    /// Its health: 0 if it is dead, or if its species has none.
    pub fn health(&self) -> u32 {
        self.body.health
    }

    /// Its side.
    pub fn side(&self) -> Side {
        self.body.side
    }
}
