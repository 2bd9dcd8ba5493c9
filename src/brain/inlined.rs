//! Only for speed: a copy of the turn for each of a Rust creature's first flat states, in which the compiler knows that
//! state's conditions and parts, and need not look them up. If no condition holds, the state thinks, and that is the
//! whole turn. If one does, `StateMachine::tick` takes over.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::mistakes::Doing;
use super::rules::{Rules, Runner};
use super::{AnyRules, Creature, Me, State, StateMachine, TakeTurn, Turn};
use crate::machine::{EdgeIndex, Parts, StateIndex, Transition, WayOut};
use crate::panics::{self, Catching};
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
                return user.with(&Inlined::<C, $number> { rules, ways_out: chart.ways_out(state) });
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

struct Inlined<'a, C: Creature, const N: usize> {
    rules: &'a Rules<C>,
    ways_out: &'a [WayOut],
}

impl<C: Creature, const N: usize> Inlined<'_, C, N> {
    const STATE: &'static State<C> = Outermost::<C>::FOUND.states[N];
    const WAYS_OUT: usize = C::FROM_ANY_STATE.len() + Self::STATE.conditions.len();

    /// Returns the position of the first way out that holds. If there is none, it thinks.
    #[inline(always)]
    fn check_or_think(&self, state: StateIndex, me: &mut Me<C>) -> Option<usize> {
        for (position, way) in self.ways_out[..Self::WAYS_OUT].iter().enumerate() {
            let condition = (C::FROM_ANY_STATE.get(position))
                .unwrap_or_else(|| &Self::STATE.conditions[position - C::FROM_ANY_STATE.len()]);
            me.turn.doing.set(Doing::Condition(way.edge));
            me.turn.dice.start(Stream::Condition(position));
            if condition.when.check(me).holds() {
                return Some(position);
            }
        }
        me.turn.dice.start(Stream::Think(0));
        if let Some(think) = Self::STATE.think {
            me.turn.doing.set(Doing::Think(state));
            think(me);
        }
        for (number, ability) in Self::STATE.abilities.iter().enumerate() {
            me.turn.doing.set(Doing::Ability(number as u8, state));
            if (ability.test)(me).holds() {
                (ability.action)(me);
            }
        }
        None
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
        turn.entered.set(brain.entered());
        let (state, me) = (brain.current(), &mut self.rules.me(&mut brain.memory, turn, body, out));
        let quiet_turn = AssertUnwindSafe(
            #[inline(always)]
            || self.check_or_think(state, me),
        );
        let winner = Catching::start().finish(catch_unwind(quiet_turn)).unwrap_or_else(|panic| {
            turn.note_panic(*panic);
            None
        })?;
        change_state(self.rules, winner, brain, turn, body, out)
    }
}

#[cold]
#[inline(never)]
fn change_state<C: Creature>(
    rules: &Rules<C>,
    winner: usize,
    brain: &mut StateMachine,
    turn: &Turn,
    body: &mut Body,
    out: &mut Outbox,
) -> Option<Transition> {
    let mut memories = std::mem::take(&mut brain.memory);
    let runner = Runner { table: &rules.table, me: rules.me(&mut memories, turn, body, out) };
    let ticked = panics::catch(|| brain.tick(&rules.table.chart, turn.now(), &mut Answered { runner, winner }));
    brain.memory = memories;
    ticked.map_err(|panic| turn.note_panic(*panic)).ok()?
}

/// A creature's parts, with the conditions up to the winner's not asked again.
struct Answered<'a, C: Creature> {
    runner: Runner<'a, C>,
    winner: usize,
}

impl<C: Creature> Parts for Answered<'_, C> {
    fn holds(&mut self, edge: EdgeIndex, position: usize, since: Tick) -> bool {
        if position > self.winner {
            return self.runner.holds(edge, position, since);
        }
        self.runner.me.turn.dice.start(Stream::Transition);
        position == self.winner
    }

    fn passed_over(&mut self, edge: EdgeIndex, position: usize, since: Tick, winner: EdgeIndex) {
        self.runner.passed_over(edge, position, since, winner);
    }

    fn exit(&mut self, state: StateIndex, since: Tick) {
        self.runner.exit(state, since);
    }

    fn then(&mut self, edge: EdgeIndex, since: Tick) {
        self.runner.then(edge, since);
    }

    fn entry(&mut self, state: StateIndex) {
        self.runner.entry(state);
    }

    fn think(&mut self, state: StateIndex, depth: usize, since: Tick) {
        self.runner.think(state, depth, since);
    }
}
