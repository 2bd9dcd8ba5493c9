//! Running a machine's code: the state machine says which part comes next, and this calls that part.

use super::mind::{Game, Mind};
use super::program::Program;
use crate::chart::{EdgeIndex, Lot, Parts, StateIndex};
use crate::language::{Acting, Actions};

/// A machine's code, for one brain in its turn.
pub(super) struct Runner<'x, 'a, G: Game> {
    program: &'x Program<G>,
    acting: Acting<'x, 'a, G>,
    /// What the latest condition made of the tick.
    latest: Cause,
    /// The same for the edge that is taken.
    pub taken: Cause,
}

/// What an edge's condition made of a tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Cause {
    /// When a timer in it ran out, if that was within this tick.
    pub timer_ended: Option<f64>,
    /// Whether it took notice of the message.
    pub has_noticed: bool,
}

impl<'x, 'a, G: Game> Runner<'x, 'a, G> {
    #[inline]
    pub fn new(program: &'x Program<G>, mind: &'x mut Mind, me: Option<&'x mut G::Me<'a>>) -> Self {
        Self { program, acting: Acting { mind, me }, latest: Cause::default(), taken: Cause::default() }
    }

    #[inline]
    pub fn run(&mut self, actions: &Option<Actions<G>>, owner: Option<StateIndex>, since: f64) {
        if let Some(actions) = actions {
            self.acting.mind.begin(self.program.chart(), owner, since);
            actions.run(&mut self.acting);
        }
    }
}

impl<G: Game> Parts<f64> for Runner<'_, '_, G> {
    /// A timer runs out between two frames, and the next state begins then. If it began at the frame, a chain of
    /// timers would fall further behind with every link, and more so at a low frame rate.
    fn now(&self) -> f64 {
        self.taken.timer_ended.unwrap_or(self.acting.mind.now)
    }

    #[inline]
    fn holds(&mut self, edge: EdgeIndex, _: usize, since: f64) -> bool {
        self.acting.mind.begin_a_condition(self.program.chart(), edge, since);
        let holds = self.program.edges[edge.index()].when.holds(self.acting.look());
        self.latest = self.acting.mind.end_a_condition();
        holds
    }

    fn weight(&mut self, edge: EdgeIndex) -> f32 {
        self.program.weight(edge, self.acting.look())
    }

    fn wins(&mut self, edge: EdgeIndex, lot: Lot) -> bool {
        Mind::wins(self.acting.look(), edge, lot)
    }

    fn leads(&mut self) {
        self.taken = self.latest;
    }

    fn exit(&mut self, state: StateIndex, since: f64) {
        self.run(&self.program.states[state.index()].exit, Some(state), since);
    }

    fn then(&mut self, edge: EdgeIndex, since: f64) {
        self.run(&self.program.edges[edge.index()].then, self.program.chart().edge(edge).owner, since);
    }

    fn entry(&mut self, state: StateIndex) {
        self.acting.mind.state = state;
        self.run(&self.program.states[state.index()].entry, Some(state), self.now());
    }

    #[inline]
    fn think(&mut self, state: StateIndex, _: usize, since: f64) {
        let code = &self.program.states[state.index()];
        self.run(&code.think, Some(state), since);
        for ability in &code.abilities {
            self.acting.mind.begin(self.program.chart(), Some(state), since);
            if ability.test.holds(self.acting.look()) {
                ability.action.run(&mut self.acting);
            }
        }
    }
}
