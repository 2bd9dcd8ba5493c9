//! Only for speed: a compiled copy of the quiet turn for each state of a Rust creature.
//!
//! A quiet turn is one in which no condition holds, so the active states just think. In a state's own copy, the
//! compiler knows its conditions and its `think`, and can inline them. If a condition does hold,
//! `StateMachine::tick` takes over.
//!
//! It makes the large world about 1.25 times as quick on one thread and 1.5 on two, and `swarm` 1.15.

use std::any::Any;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::brain::{
    AnyRules, Condition, Creature, Doing, Me, Rules, Runner, State, StateMachine, TakeTurn, Turn, check, think,
};
use crate::panics::Catching;
use crate::space::{Body, Outbox, name_key};
use crate::time::Tick;
use antnest_machine::chart::{EdgeIndex, Outlet, Parts, StateIndex, Transition};

/// How many of a creature's states get a copy. The others take the ordinary turn.
const COPIES: usize = 10;
/// The most states that may be active in one of the copies.
const LEVELS: usize = 3;
/// A state with more ways out than this gets no copy.
const MOST_WAYS_OUT: usize = 16;

/// Stands in for a closure that is generic over the type of the rules, which Rust does not have.
pub(super) trait UseRules {
    fn with(self, rules: &(impl TakeTurn + ?Sized));
}

/// Hands `user` the quickest rules that there are for entities in this state.
pub(super) fn with_inlined<C: Creature>(any_rules: &dyn AnyRules, state: StateIndex, user: impl UseRules) {
    let Some(rules) = (any_rules as &dyn Any).downcast_ref::<Rules<C>>() else { return user.with(any_rules) };
    let chart = &rules.table.chart;
    macro_rules! try_each {
        ($($number:literal)*) => {$(
            if const { $number < Innermost::<C>::FOUND.count && Inlined::<C, $number>::WAYS_OUT <= MOST_WAYS_OUT }
                && chart.state(state).name == Innermost::<C>::FOUND.states[$number].name
                && let (path, ways_out) = (chart.path_to(state), chart.ways_out(state))
                && (path.len(), ways_out.len()) == (Inlined::<C, $number>::DEPTH, Inlined::<C, $number>::WAYS_OUT)
            {
                return user.with(&Inlined::<C, $number>::new(rules, path, ways_out));
            }
        )*};
    }
    try_each!(0 1 2 3 4 5 6 7 8 9);
    user.with(any_rules);
}

/// The states that get a copy, found at compile time by following edges from the start. Parents and final states are
/// left out.
struct Innermost<C: Creature> {
    states: [&'static State<C>; COPIES],
    count: usize,
}

impl<C: Creature> Innermost<C> {
    const FOUND: Self = {
        let mut found = Self { states: [C::START; COPIES], count: 0 };
        found.add(C::START);
        let mut next = 0;
        while next < found.count {
            let levels = levels_of(found.states[next]);
            let mut level = 0;
            while level < LEVELS {
                if let Some(state) = levels[level] {
                    found.add_targets(state.conditions);
                }
                level += 1;
            }
            next += 1;
        }
        found.add_targets(C::FROM_ANY_STATE);
        found
    };

    const fn add_targets(&mut self, mut conditions: &[Condition<C>]) {
        while let [condition, rest @ ..] = conditions {
            if let Some(to) = condition.to {
                self.add(to);
            }
            conditions = rest;
        }
    }

    /// Adds the innermost state that entering `state` leads to, unless it is known already.
    ///
    /// A `const fn` can't compare addresses, so states are compared by name. In a malformed machine, first children may
    /// lead round in a circle, so at most `LEVELS` are followed.
    const fn add(&mut self, mut state: &'static State<C>) {
        let mut level = 1;
        while let (Some(first), ..LEVELS) = (state.first, level) {
            state = first;
            level += 1;
        }
        let mut place = 0;
        while place < self.count && name_key(self.states[place].name) != name_key(state.name) {
            place += 1;
        }
        if place == self.count && place < COPIES && state.first.is_none() && !state.is_final {
            self.states[place] = state;
            self.count = place + 1;
        }
    }
}

/// A state and its parents, from the outside in. The state itself is always last, so the list may start with `None`s.
const fn levels_of<C: Creature>(state: &'static State<C>) -> [Option<&'static State<C>>; LEVELS] {
    let mut levels = [Some(state); LEVELS];
    let mut level = LEVELS - 1;
    while level > 0 {
        levels[level - 1] = if let Some(inner) = levels[level] { inner.parent } else { None };
        level -= 1;
    }
    levels
}

/// The turn of state number `N` of [`Innermost`]. It is used only if the chart skips none of that state's ways out.
struct Inlined<'a, C: Creature, const N: usize> {
    rules: &'a Rules<C>,
    path: [StateIndex; LEVELS],
    /// For each way out, what to report if its condition panics.
    conditions: [Doing; MOST_WAYS_OUT],
}

impl<'a, C: Creature, const N: usize> Inlined<'a, C, N> {
    const LEVELS: [Option<&'static State<C>>; LEVELS] = levels_of(Innermost::<C>::FOUND.states[N]);
    const DEPTH: usize = 1 + Self::LEVELS[0].is_some() as usize + Self::LEVELS[1].is_some() as usize;
    const WAYS_OUT: usize = Self::position_of(LEVELS);

    fn new(rules: &'a Rules<C>, path: &[StateIndex], ways_out: &[Outlet]) -> Self {
        let mut inlined = Self { rules, path: Default::default(), conditions: Default::default() };
        inlined.path[..Self::DEPTH].copy_from_slice(path);
        for (doing, way) in inlined.conditions.iter_mut().zip(ways_out) {
            *doing = Doing::Condition(way.edge);
        }
        inlined
    }

    /// Where a level's conditions start among the ways out.
    const fn position_of(level: usize) -> usize {
        if level == 0 {
            return C::FROM_ANY_STATE.len();
        }
        Self::position_of(level - 1) + Self::conditions_of(level - 1).len()
    }

    const fn conditions_of(level: usize) -> &'static [Condition<C>] {
        if let Some(state) = Self::LEVELS[level] { state.conditions } else { &[] }
    }

    /// Breaks with the position of the first way out that holds. If none does, the active states think.
    #[inline(always)]
    fn check_or_think(&self, me: &mut Me<C>, clocks: [Tick; LEVELS]) -> ControlFlow<usize> {
        me.turn.entered.set(clocks[2]);
        self.check(me, C::FROM_ANY_STATE, 0, clocks[2])?;
        self.check(me, const { Self::conditions_of(0) }, const { Self::position_of(0) }, clocks[0])?;
        self.check(me, const { Self::conditions_of(1) }, const { Self::position_of(1) }, clocks[1])?;
        self.check(me, const { Self::conditions_of(2) }, const { Self::position_of(2) }, clocks[2])?;
        self.think::<0>(me, clocks[0]);
        self.think::<1>(me, clocks[1]);
        self.think::<2>(me, clocks[2]);
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn check(&self, me: &Me<C>, conditions: &[Condition<C>], first: usize, since: Tick) -> ControlFlow<usize> {
        for (condition, position) in conditions.iter().zip(first..) {
            if Self::DEPTH > 1 {
                me.turn.entered.set(since);
            }
            if check(me, &condition.when, self.conditions[position], position) {
                return ControlFlow::Break(position);
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn think<const LEVEL: usize>(&self, me: &mut Me<C>, since: Tick) {
        if let Some(state) = const { Self::LEVELS[LEVEL] } {
            let depth = LEVEL + Self::DEPTH - LEVELS;
            let abilities = state.abilities.iter().map(|ability| (&ability.test, &ability.action));
            if Self::DEPTH > 1 {
                me.turn.entered.set(since);
            }
            think(me, state.think.as_ref(), abilities, self.path[depth], depth);
        }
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
        let mut clocks = [brain.entered(); LEVELS];
        if Self::DEPTH > 1 {
            clocks[LEVELS - Self::DEPTH..LEVELS - 1].copy_from_slice(&brain.place.clocks()[..Self::DEPTH - 1]);
        }
        let me = &mut self.rules.me(&mut brain.memory, turn, body, out);
        let quiet_turn = AssertUnwindSafe(
            #[inline(always)]
            || self.check_or_think(me, clocks).break_value(),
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
    let mut parts = Answered { runner: rules.runner(&mut brain.memory, turn, body, out), winner };
    turn.unless_it_panics(|| brain.place.tick(&rules.table.chart, &mut parts))?
}

/// A creature's parts, for a tick in which way out number `winner` is already known to be the first that holds. The
/// conditions up to that one are not asked a second time.
struct Answered<'a, C: Creature> {
    runner: Runner<'a, C>,
    winner: usize,
}

impl<C: Creature> Parts<Tick> for Answered<'_, C> {
    fn now(&self) -> Tick {
        self.runner.now()
    }

    fn holds(&mut self, edge: EdgeIndex, position: usize, since: Tick) -> bool {
        if position > self.winner {
            return self.runner.holds(edge, position, since);
        }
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

#[test]
fn every_state_of_the_busiest_creatures_gets_its_own_copy_of_the_turn() {
    use crate::creatures::{ant::Ant, forager::Forager};

    struct Spy;
    impl UseRules for Spy {
        fn with(self, rules: &(impl TakeTurn + ?Sized)) {
            assert!(std::any::type_name_of_val(rules).contains("Inlined"));
        }
    }
    fn spy_on<C: Creature>(scenario: &str, species: &str) {
        let world = crate::Scenario::builtin(scenario).unwrap().build(1).unwrap();
        let config = world.config_of(world.entities().find(|it| world.species_of(it) == species).unwrap());
        let living = config.chart.innermost_states().filter(|&state| !config.chart.state(state).is_final);
        for state in living {
            with_inlined::<C>(&*config.rules, state, Spy);
        }
    }
    spy_on::<Ant>("classic", "ant");
    spy_on::<Forager>("colony", "forager");
}
