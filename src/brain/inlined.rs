//! Only for speed: a copy of the turn for each of a Rust creature's first states, in which the compiler knows that
//! state's conditions and parts, and need not look them up. It is the same `StateMachine::tick` that runs.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::mistakes::Doing;
use super::rules::{Rules, Runner};
use super::{AnyRules, Condition, Creature, State, StateMachine, TakeTurn, Turn};
use crate::machine::{EdgeIndex, Parts, StateIndex, Transition};
use crate::panics::Catching;
use crate::space::{Body, Outbox, Stream, name_key};
use crate::time::Tick;

const COPIES: usize = 10;

pub(crate) trait UseRules {
    fn with(self, rules: &(impl TakeTurn + ?Sized));
}

/// Hands `user` the quickest rules that there are for entities in this state.
pub(crate) fn with_inlined<C: Creature>(any_rules: &dyn AnyRules, state: StateIndex, user: impl UseRules) {
    let Some(rules) = (any_rules as &dyn Any).downcast_ref::<Rules<C>>() else { return user.with(any_rules) };
    let chart = &rules.table.chart;
    macro_rules! try_each {
        ($($number:literal)*) => {$(
            if const { $number < Outermost::<C>::FOUND.count }
                && chart.state(state).name == Inlined::<C, $number>::STATE.name
                && chart.ways_out(state).len() == Inlined::<C, $number>::WAYS_OUT
            {
                return user.with(&Inlined::<C, $number>(rules));
            }
        )*};
    }
    try_each!(0 1 2 3 4 5 6 7 8 9);
    user.with(any_rules);
}

/// The first states to be met that have no parent, no child and some way out.
struct Outermost<C: Creature> {
    states: [&'static State<C>; COPIES],
    count: usize,
}

impl<C: Creature> Outermost<C> {
    const FOUND: Self = {
        let mut found = Self { states: [C::START; COPIES], count: 0 };
        found.follow(C::START);
        found
    };

    /// A `const fn` can't compare addresses, so it goes by name.
    const fn follow(&mut self, state: &'static State<C>) {
        let mut place = 0;
        while place < self.count && name_key(self.states[place].name) != name_key(state.name) {
            place += 1;
        }
        let is_flat = state.parent.is_none() && state.first.is_none();
        if place == self.count && place < COPIES && is_flat && !state.is_final {
            (self.states[place], self.count) = (state, place + 1);
            let mut conditions = state.conditions;
            while let [condition, rest @ ..] = conditions {
                if let Some(to) = condition.to {
                    self.follow(to);
                }
                conditions = rest;
            }
        }
    }
}

struct Inlined<'a, C: Creature, const N: usize>(&'a Rules<C>);

impl<C: Creature, const N: usize> Inlined<'_, C, N> {
    const STATE: &'static State<C> = Outermost::<C>::FOUND.states[N];
    const WAYS_OUT: usize = C::FROM_ANY_STATE.len() + Self::STATE.conditions.len();

    #[inline(always)]
    fn condition(position: usize) -> &'static Condition<C> {
        C::FROM_ANY_STATE.get(position).unwrap_or_else(|| &Self::STATE.conditions[position - C::FROM_ANY_STATE.len()])
    }
}

impl<C: Creature, const N: usize> TakeTurn for Inlined<'_, C, N> {
    #[inline(always)]
    fn take_turn(
        &self,
        brain: &mut StateMachine,
        turn: &Turn,
        body: &mut Body,
        out: &mut Outbox,
    ) -> Option<Transition> {
        let (table, mut memories) = (&*self.0.table, std::mem::take(&mut brain.memory));
        let runner = Runner { table, me: self.0.me(&mut memories, turn, body, out) };
        let parts = &mut KnownParts::<C, N> { runner, has_left: false };
        let tick = AssertUnwindSafe(
            #[inline(always)]
            || {
                // This tells the compiler how often the machine's loop goes round.
                assert!(table.chart.ways_out(brain.current()).len() == Self::WAYS_OUT);
                brain.tick(&table.chart, turn.now(), parts)
            },
        );
        let transition = Catching::start().finish(catch_unwind(tick)).unwrap_or_else(|panic| {
            turn.note_panic(*panic);
            None
        });
        // What it replaces is empty.
        std::mem::forget(std::mem::replace(&mut brain.memory, memories));
        transition
    }
}

struct KnownParts<'a, C: Creature, const N: usize> {
    runner: Runner<'a, C>,
    has_left: bool,
}

impl<C: Creature, const N: usize> Parts for KnownParts<'_, C, N> {
    #[inline(always)]
    fn holds(&mut self, edge: EdgeIndex, position: usize, since: Tick) -> bool {
        self.runner.check(&Inlined::<C, N>::condition(position).when, edge, position, since)
    }

    fn passed_over(&mut self, edge: EdgeIndex, position: usize, since: Tick, winner: EdgeIndex) {
        self.runner.passed_over(edge, position, since, winner);
    }

    fn exit(&mut self, state: StateIndex, since: Tick) {
        self.has_left = true;
        self.runner.exit(state, since);
    }

    fn then(&mut self, edge: EdgeIndex, since: Tick) {
        self.runner.then(edge, since);
    }

    fn entry(&mut self, state: StateIndex) {
        self.runner.entry(state);
    }

    #[inline(always)]
    fn think(&mut self, state: StateIndex, depth: usize, since: Tick) {
        if self.has_left {
            return think_elsewhere(&mut self.runner, state, depth, since);
        }
        let (known, me) = (Inlined::<C, N>::STATE, &mut self.runner.me);
        me.turn.begin(Doing::Think(state), since);
        me.turn.dice.start(Stream::Think(0));
        if let Some(think) = known.think {
            think(me);
        }
        for (number, ability) in known.abilities.iter().enumerate() {
            me.turn.doing.set(Doing::Ability(number as u8, state));
            if (ability.test)(me).holds() {
                (ability.action)(me);
            }
        }
    }
}

#[cold]
#[inline(never)]
fn think_elsewhere<C: Creature>(runner: &mut Runner<C>, state: StateIndex, depth: usize, since: Tick) {
    runner.think(state, depth, since);
}
