//! Running a machine's code: the state machine says which part comes next, and this calls that part.

use super::host::{self, Game};
use super::machine::Step;
use super::mind::{Cause, Mind, Running};
use super::program::Program;
use crate::chart::{EdgeIndex, Lot, Parts, StateIndex, Transition};
use crate::language::{Acting, Actions};

/// How much of the game a turn has.
pub(super) enum Access<'x, 'a, G: Game> {
    Whole(&'x mut G::Me<'a>),
    /// An explanation may run senses, but no actions.
    Senses(&'x G::Me<'a>),
    /// A trial has no game.
    Nothing,
}

impl<'x, 'a, G: Game> Access<'x, 'a, G> {
    /// The creature, for its senses.
    pub fn seen(&self) -> Option<&G::Me<'a>> {
        match self {
            Self::Whole(me) => Some(me),
            Self::Senses(me) => Some(me),
            Self::Nothing => None,
        }
    }

    /// The same access, for a while.
    #[inline]
    pub fn lend(&mut self) -> Access<'_, 'a, G> {
        match self {
            Self::Whole(me) => Access::Whole(&mut **me),
            Self::Senses(me) => Access::Senses(*me),
            Self::Nothing => Access::Nothing,
        }
    }

    pub fn only_to_see(me: Option<&'x G::Me<'a>>) -> Self {
        me.map_or(Self::Nothing, Self::Senses)
    }

    #[inline]
    pub fn acting(self, mind: &'x mut Mind) -> Acting<'x, 'a, G> {
        match self {
            Self::Whole(me) => Acting { mind, me: Some(me), only_seen: None },
            Self::Senses(me) => Acting { mind, me: None, only_seen: Some(me) },
            Self::Nothing => Acting { mind, me: None, only_seen: None },
        }
    }
}

/// A machine's code, for one brain in its turn.
pub(super) struct MachineRunner<'x, 'a, G: Game> {
    pub program: &'x Program<G>,
    pub acting: Acting<'x, 'a, G>,
    /// What the condition of the edge that is taken made of the tick.
    taken: Cause,
}

impl<'x, 'a, G: Game> MachineRunner<'x, 'a, G> {
    #[inline]
    pub fn new(program: &'x Program<G>, mind: &'x mut Mind, access: Access<'x, 'a, G>) -> Self {
        Self { program, acting: access.acting(mind), taken: Cause::default() }
    }

    #[inline]
    pub fn run(&mut self, actions: &Option<Actions<G>>, running: Running, since: f64) {
        if let Some(actions) = actions {
            self.acting.mind.begin(running, since);
            actions.run(&mut self.acting);
        }
    }

    /// Ends a tick that has taken this transition, or none.
    #[inline(always)]
    pub fn finish(self, transition: Option<Transition>) -> Option<Step> {
        let mind = self.acting.mind;
        if let Some(mail) = &mut mind.mail {
            mail.finish_a_tick(transition.is_some(), self.taken.has_noticed || mind.has_noticed.is_raised());
        }
        Some(Step::along(self.program.chart(), transition?, self.taken.timer_ended.is_some()))
    }
}

impl<G: Game> Parts<f64> for MachineRunner<'_, '_, G> {
    /// A timer runs out between two frames, and the next state begins then. If it began at the frame, a chain of
    /// timers would fall further behind with every link, and more so at a low frame rate.
    fn now(&self) -> f64 {
        self.taken.timer_ended.unwrap_or(self.acting.mind.now)
    }

    #[inline(always)]
    fn holds(&mut self, edge: EdgeIndex, _: usize, since: f64) -> bool {
        self.acting.mind.begin_a_condition(edge, since);
        self.program.edges[edge.index()].when.holds(self.acting.look())
    }

    fn weight(&mut self, edge: EdgeIndex) -> f32 {
        self.program.weight(edge, self.acting.look())
    }

    fn wins(&mut self, edge: EdgeIndex, lot: Lot) -> bool {
        host::wins(self.acting.look(), edge, lot)
    }

    fn leads(&mut self) {
        self.taken = self.acting.mind.cause();
    }

    fn begin_to_change(&mut self) {
        self.acting.mind.has_noticed.lower();
    }

    fn exit(&mut self, state: StateIndex, since: f64) {
        self.run(&self.program.states[state.index()].exit, Running::State(state), since);
    }

    fn then(&mut self, edge: EdgeIndex, since: f64) {
        let owner = self.program.chart().edge(edge).owner;
        self.run(&self.program.edges[edge.index()].then, owner.map_or(Running::Machine, Running::State), since);
    }

    fn entry(&mut self, state: StateIndex) {
        self.acting.mind.state = state;
        self.run(&self.program.states[state.index()].entry, Running::State(state), self.now());
    }

    #[inline(always)]
    fn think(&mut self, state: StateIndex, _: usize, since: f64) {
        let code = &self.program.states[state.index()];
        self.run(&code.think, Running::State(state), since);
        for ability in &code.abilities {
            self.acting.mind.begin(Running::State(state), since);
            if ability.test.holds(self.acting.look()) {
                ability.action.run(&mut self.acting);
            }
        }
    }
}
