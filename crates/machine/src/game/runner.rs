//! Running a machine's code: the state machine says which part comes next, and this calls that part.

use super::mind::{Game, Mind};
use crate::chart::{Chart, EdgeIndex, Parts, StateIndex};
use crate::language::{Acting, Actions, EdgeCode, StateCode, Test};

/// The code of a machine, in its chart's order.
pub(super) struct Program<G: Game> {
    pub states: Vec<StateCode<Test<G>, Actions<G>>>,
    pub edges: Vec<EdgeCode<Test<G>, Actions<G>>>,
    pub born: Option<Actions<G>>,
}

/// That code, for one brain in its turn.
pub(super) struct Runner<'x, 'a, G: Game> {
    chart: &'x Chart,
    program: &'x Program<G>,
    pub acting: Acting<'x, 'a, G>,
    /// When the timer ran out that has made an edge fire.
    pub timer_ended: Option<f64>,
    /// Whether the latest condition to be asked took notice of the message.
    pub edge_has_noticed: bool,
}

impl<'x, 'a, G: Game> Runner<'x, 'a, G> {
    #[inline]
    pub fn new(chart: &'x Chart, program: &'x Program<G>, mind: &'x mut Mind, me: Option<&'x mut G::Me<'a>>) -> Self {
        Self { chart, program, acting: Acting { mind, me }, timer_ended: None, edge_has_noticed: false }
    }

    #[inline]
    pub fn run(&mut self, actions: &Option<Actions<G>>, owner: Option<StateIndex>, since: f64) {
        if let Some(actions) = actions {
            self.acting.mind.begin(self.chart, owner, since);
            actions.run(&mut self.acting);
        }
    }
}

impl<G: Game> Parts<f64> for Runner<'_, '_, G> {
    /// A timer runs out between two frames, and the next state begins then. If it began at the frame, a chain of
    /// timers would fall further behind with every link, and more so at a low frame rate.
    fn now(&self) -> f64 {
        self.timer_ended.unwrap_or(self.acting.mind.now)
    }

    #[inline]
    fn holds(&mut self, edge: EdgeIndex, _: usize, since: f64) -> bool {
        self.acting.mind.begin(self.chart, self.chart.edge(edge).owner, since);
        let holds = self.program.edges[edge.index()].when.ask(self.acting.look()).holds();
        self.timer_ended = self.acting.mind.timer_ended.take().filter(|_| holds);
        self.edge_has_noticed = self.acting.mind.has_noticed.take();
        holds
    }

    fn exit(&mut self, state: StateIndex, since: f64) {
        self.run(&self.program.states[state.index()].exit, Some(state), since);
    }

    fn then(&mut self, edge: EdgeIndex, since: f64) {
        self.run(&self.program.edges[edge.index()].then, self.chart.edge(edge).owner, since);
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
            self.acting.mind.begin(self.chart, Some(state), since);
            if ability.test.ask(self.acting.look()).holds() {
                ability.action.run(&mut self.acting);
            }
        }
    }
}
