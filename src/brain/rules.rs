//! Running a table: the machine says which part comes next, and this calls that part's code.

use std::any::Any;
use std::sync::Arc;

use glam::Vec2;

use super::explain::{Explanation, Watcher};
use super::memory::{Blank, Stored};
use super::mistakes::Doing;
use super::table::{CodeTypes, When};
use super::{Me, Memories, Senses, StateMachine, Table, Turn};
use crate::constants::Lookup;
use crate::panics;
use crate::space::{Body, Outbox, Stream};
use crate::time::{TICKS_PER_SECOND, Tick};
use antnest_machine::chart::{self, EdgeIndex, Lot, Outlet, Parts, StateIndex, Transition};

/// A table with one set of constants.
pub(crate) struct Rules<R: CodeTypes> {
    pub table: Arc<Table<R>>,
    pub constants: R::Constants,
    /// The one memory that is shared by all the entities that have nothing to remember.
    blank: Blank,
}

pub(crate) trait TakeTurn {
    /// One tick of one machine. A panic ends the turn, and is noted for the world to report.
    fn take_turn(&self, brain: &mut StateMachine, turn: &Turn, body: &mut Body, out: &mut Outbox)
    -> Option<Transition>;
}

impl<R: CodeTypes> TakeTurn for Rules<R> {
    #[inline]
    fn take_turn(
        &self,
        brain: &mut StateMachine,
        turn: &Turn,
        body: &mut Body,
        out: &mut Outbox,
    ) -> Option<Transition> {
        let mut runner = self.runner(&mut brain.memory, turn, body, out);
        turn.unless_it_panics(|| brain.place.tick(&self.table.chart, &mut runner))?
    }
}

/// A table's code, for one creature in its turn.
pub(crate) struct Runner<'a, R: CodeTypes> {
    pub table: &'a Table<R>,
    pub me: Me<'a, R>,
}

impl<R: CodeTypes> Parts<Tick> for Runner<'_, R> {
    fn now(&self) -> Tick {
        self.me.now()
    }

    #[inline(always)]
    fn holds(&mut self, edge: EdgeIndex, position: usize, since: Tick) -> bool {
        self.me.turn.entered.set(since);
        check(&self.me, &self.table.edges[edge.index()].when, Doing::Condition(edge), position)
    }

    fn weight(&mut self, edge: EdgeIndex) -> f32 {
        self.table.weight(edge, &self.me)
    }

    fn wins(&mut self, _: EdgeIndex, lot: Lot) -> bool {
        self.me.wins(lot)
    }

    fn passed_over(&mut self, edge: EdgeIndex, position: usize, since: Tick, winner: EdgeIndex) {
        let context = self.me.turn.context;
        let species = self.me.turn.config.species;
        if context.view.edges_yet_to_hold[species.index()][edge.index()] {
            // A real tick would never ask this condition, and it may assume that the earlier ones failed. So any
            // panic or slip in it is thrown away.
            let mistakes = context.mistakes.take();
            if panics::catch(|| self.holds(edge, position, since)).unwrap_or(false) {
                context.outranked.borrow_mut().push((species, edge, winner));
            }
            context.mistakes.set(mistakes);
            self.me.turn.dice.start(Stream::Transition);
        }
    }

    fn exit(&mut self, state: StateIndex, since: Tick) {
        self.me.turn.begin(Doing::Exit(state), since);
        if let Some(exit) = &self.table.states[state.index()].exit {
            R::act(exit, &mut self.me);
        }
    }

    fn then(&mut self, edge: EdgeIndex, since: Tick) {
        self.me.turn.begin(Doing::Then(edge), since);
        if let Some(then) = &self.table.edges[edge.index()].then {
            R::act(then, &mut self.me);
        }
    }

    fn entry(&mut self, state: StateIndex) {
        self.me.turn.begin(Doing::Entry(state), self.me.now());
        self.me.turn.hint.take();
        self.me.turn.state.set(state);
        if let Some(entry) = &self.table.states[state.index()].entry {
            R::act(entry, &mut self.me);
        }
    }

    #[inline(always)]
    fn think(&mut self, state: StateIndex, depth: usize, since: Tick) {
        let code = &self.table.states[state.index()];
        let abilities = code.abilities.iter().map(|ability| (&ability.test, &ability.action));
        self.me.turn.entered.set(since);
        think(&mut self.me, code.think.as_ref(), abilities, state, depth);
    }
}

/// Asks one condition. Each has dice of its own, and so has the transition that it starts.
#[inline(always)]
pub(crate) fn check<R: CodeTypes>(me: &Me<R>, when: &When<R>, doing: Doing, position: usize) -> bool {
    me.turn.doing.set(doing);
    me.turn.dice.start(Stream::Condition(position));
    let holds = when.holds(me);
    if holds {
        me.turn.dice.start(Stream::Transition);
    }
    holds
}

/// Runs one state's `think`, and then each of its abilities whose test holds.
#[inline(always)]
pub(crate) fn think<'a, R: CodeTypes>(
    me: &mut Me<R>,
    think: Option<&R::Action>,
    abilities: impl Iterator<Item = (&'a R::Test, &'a R::Action)>,
    state: StateIndex,
    depth: usize,
) {
    me.turn.doing.set(Doing::Think(state));
    me.turn.dice.start(Stream::Think(depth));
    if let Some(think) = think {
        R::act(think, me);
    }
    for (number, (test, action)) in abilities.enumerate() {
        me.turn.doing.set(Doing::Ability(number as u8, state));
        if R::holds(test, me) {
            R::act(action, me);
        }
    }
}

impl<R: CodeTypes> Rules<R> {
    #[inline]
    pub fn runner<'a>(
        &'a self,
        memories: &'a mut Memories,
        turn: &'a Turn,
        body: &'a mut Body,
        out: &'a mut Outbox,
    ) -> Runner<'a, R> {
        Runner { table: &self.table, me: self.me(memories, turn, body, out) }
    }

    /// Hands `look` a copy of the creature, so that nothing it does has any effect.
    fn imagine<T>(&self, mut memories: Memories, turn: &Turn, body: &Body, look: impl FnOnce(Me<R>) -> T) -> T {
        look(self.me(&mut memories, turn, &mut body.clone(), &mut Outbox::default()))
    }

    #[inline]
    pub fn me<'a>(
        &'a self,
        memories: &'a mut Memories,
        turn: &'a Turn,
        body: &'a mut Body,
        outbox: &'a mut Outbox,
    ) -> Me<'a, R> {
        let Stored { creature: memory, behaviour, .. } = memories.downcast();
        Me { memory, constants: &self.constants, behaviour, turn, body, outbox }
    }
}

/// A [`Table`] with its types forgotten, so that one catalogue can hold every species.
pub(crate) trait AnyTable: Send + Sync {
    fn with_constants(self: Arc<Self>, value_of: Lookup) -> Arc<dyn AnyRules>;
}

impl<R: CodeTypes> AnyTable for Table<R> {
    fn with_constants(self: Arc<Self>, value_of: Lookup) -> Arc<dyn AnyRules> {
        Arc::new(Rules { constants: (self.read_constants)(value_of), table: self, blank: Blank::default() })
    }
}

/// [`Rules`] with their types forgotten, so that one map can hold every entity.
pub(crate) trait AnyRules: TakeTurn + Any + Send + Sync {
    /// Runs `born`, and enters the first state.
    fn start(&self, turn: &Turn, body: &mut Body, out: &mut Outbox) -> StateMachine;
    fn jump(&self, to: StateIndex, brain: &mut StateMachine, turn: &Turn, body: &mut Body, out: &mut Outbox);
    fn explain(&self, brain: &StateMachine, turn: &Turn, body: &Body) -> Explanation;
    fn senses(&self, brain: &StateMachine, turn: &Turn, body: &Body) -> Senses;
    fn arrival(&self, turn: &Turn, body: &Body) -> Vec2;
    fn new_memories(&self) -> Memories;
    fn ability_name(&self, state: StateIndex, number: usize) -> &'static str;
    fn health(&self) -> u32;
    /// For how many ticks after entry nothing at all can happen in a state, so that its turns may be skipped.
    fn idle_ticks(&self, state: StateIndex) -> u32;
}

impl<R: CodeTypes> AnyRules for Rules<R> {
    fn start(&self, turn: &Turn, body: &mut Body, out: &mut Outbox) -> StateMachine {
        let mut memories = self.new_memories();
        let runner = &mut self.runner(&mut memories, turn, body, out);
        turn.begin(Doing::Born, turn.now());
        turn.dice.start(Stream::Birth);
        if let Some(born) = &self.table.born {
            R::act(born, &mut runner.me);
        }
        let place = chart::StateMachine::start(&self.table.chart, runner);
        StateMachine { place, memory: memories.or_blank::<R::Memory>(&self.blank) }
    }

    fn jump(&self, to: StateIndex, brain: &mut StateMachine, turn: &Turn, body: &mut Body, out: &mut Outbox) {
        brain.place.jump(&self.table.chart, to, &mut self.runner(&mut brain.memory, turn, body, out));
    }

    fn explain(&self, brain: &StateMachine, turn: &Turn, body: &Body) -> Explanation {
        self.imagine(brain.memory.clone(), turn, body, |me| Watcher::explain(&self.table, &brain.place, me))
    }

    fn senses(&self, brain: &StateMachine, turn: &Turn, body: &Body) -> Senses {
        turn.entered.set(brain.entered());
        self.imagine(brain.memory.clone(), turn, body, |me| {
            panics::catch(|| (self.table.senses)(&me)).unwrap_or_default()
        })
    }

    fn arrival(&self, turn: &Turn, body: &Body) -> Vec2 {
        turn.begin(Doing::Arrival, turn.now());
        turn.dice.start(Stream::Arrival);
        self.imagine(self.new_memories(), turn, body, |me| (self.table.arrival)(&me))
    }

    fn new_memories(&self) -> Memories {
        Memories::new(self.table.chart.clone(), (self.table.new_memory)())
    }

    fn ability_name(&self, state: StateIndex, number: usize) -> &'static str {
        self.table.states[state.index()].abilities[number].name
    }

    fn health(&self) -> u32 {
        (self.table.health)(&self.constants)
    }

    fn idle_ticks(&self, state: StateIndex) -> u32 {
        let chart = &self.table.chart;
        let code = &self.table.states[state.index()];
        let wait = |way: &Outlet| match self.table.edges[way.edge.index()].when {
            // The wait is rounded down, so the entity wakes a little early and the condition picks the exact tick.
            When::After(seconds) => {
                (panics::catch(|| seconds(&self.constants)).unwrap_or(0.0) * TICKS_PER_SECOND * 0.999) as u32
            }
            When::Holds(_) => 0,
        };
        let is_busy = code.think.is_some() || !code.abilities.is_empty() || chart.depth(state) > 0;
        if is_busy { 0 } else { chart.ways_out(state).iter().map(wait).min().unwrap_or(u32::MAX) }
    }
}
