//! One tick of one machine: check the conditions, change state if one holds, and think.

use super::nesting::Nesting;
use super::{Chart, EdgeIndex, StateIndex, Target, Transition, WayOut};
use crate::time::Tick;

/// Where one creature is in its chart, and what it remembers.
#[derive(Clone)]
pub struct StateMachine<Memory> {
    /// What the parts remember. The machine never looks inside, and lends it to them for each tick.
    pub(crate) memory: Memory,
    /// The innermost state. The machine is in every state round it too.
    pub(super) state: StateIndex,
    pub(super) entered: Tick,
    pub(super) nesting: Nesting,
}

/// The code behind a chart, which `brain/rules.rs` supplies for a creature.
///
/// `since` is when the state that owns the edge or the part was entered.
pub(crate) trait Parts {
    /// `position` is the edge's place among the present ways out.
    fn holds(&mut self, edge: EdgeIndex, position: usize, since: Tick) -> bool;
    fn exit(&mut self, state: StateIndex, since: Tick);
    fn then(&mut self, edge: EdgeIndex, since: Tick);
    fn entry(&mut self, state: StateIndex);
    /// Thinking includes trying the state's abilities.
    fn think(&mut self, state: StateIndex, depth: usize, since: Tick);
    /// Tells of an edge that was not asked, because an earlier one held. It is only for finding bugs.
    fn passed_over(&mut self, _edge: EdgeIndex, _position: usize, _since: Tick, _winner: EdgeIndex) {}
}

impl<Memory> StateMachine<Memory> {
    /// A machine that has just entered the chart's start.
    pub(crate) fn start(chart: &Chart, memory: Memory, now: Tick, parts: &mut impl Parts) -> Self {
        let mut machine = Self { memory, state: Chart::START, entered: now, nesting: Nesting::default() };
        machine.state = machine.innermost(chart, Chart::START);
        machine.enter(chart, chart.path_to(machine.state), now, parts);
        machine
    }

    /// Takes at most one transition, and then every active state thinks, from the outside in.
    pub(crate) fn tick(&mut self, chart: &Chart, now: Tick, parts: &mut impl Parts) -> Option<Transition> {
        let transition = self.check_conditions(chart, parts);
        if let Some(transition) = transition {
            self.change_state(chart, transition, now, parts);
        }
        for (depth, &state) in chart.path_to(self.state).iter().enumerate() {
            parts.think(state, depth, self.since(chart, state));
        }
        transition
    }

    /// The first way out that holds wins. The chart lists them outermost first.
    fn check_conditions(&self, chart: &Chart, parts: &mut impl Parts) -> Option<Transition> {
        for (position, &WayOut { edge, owner }) in chart.ways_out(self.state).iter().enumerate() {
            if parts.holds(edge, position, self.since(chart, owner))
                && let Some(to) = self.landing(chart, edge)
            {
                return Some(Transition { from: self.state, edge, to });
            }
        }
        None
    }

    /// Exits from the inside out, runs the edge's `then`, changes state, and enters from the outside in.
    fn change_state(&mut self, chart: &Chart, transition: Transition, now: Tick, parts: &mut dyn Parts) {
        self.tell_of_later_edges(chart, transition.edge, parts);
        for &state in chart.exited_by(transition).iter().rev() {
            parts.exit(state, self.since(chart, state));
        }
        let owner = chart.edge(transition.edge).owner.unwrap_or(self.state);
        parts.then(transition.edge, self.since(chart, owner));

        let entered = chart.entered_by(transition);
        if chart.edge(transition.edge).to != Target::Back {
            self.nesting.note_origin(chart, transition.from, entered);
        }
        self.state = transition.to;
        self.enter(chart, entered, now, parts);
    }

    fn enter(&mut self, chart: &Chart, states: &[StateIndex], now: Tick, parts: &mut dyn Parts) {
        self.entered = now;
        for &state in states {
            self.nesting.note_entry(chart, state, now);
            parts.entry(state);
        }
    }

    fn tell_of_later_edges(&self, chart: &Chart, winner: EdgeIndex, parts: &mut dyn Parts) {
        let ways_out = chart.ways_out(self.state).iter().enumerate();
        for (position, way) in ways_out.skip_while(|(_, way)| way.edge != winner).skip(1) {
            parts.passed_over(way.edge, position, self.since(chart, way.owner), winner);
        }
    }

    /// The innermost state that an edge would lead to. A back edge has none until there is somewhere to go back to.
    pub(crate) fn landing(&self, chart: &Chart, edge: EdgeIndex) -> Option<StateIndex> {
        match chart.edge(edge).to {
            Target::State(target) => Some(self.innermost(chart, target)),
            Target::Back => self.nesting.origin_of(chart.edge(edge).owner?),
        }
    }

    /// Entering a parent goes on into the child that it remembers, or else into its first.
    fn innermost(&self, chart: &Chart, mut state: StateIndex) -> StateIndex {
        while let Some(first) = chart.state(state).first {
            state = self.nesting.last_child_of(state).unwrap_or(first);
        }
        state
    }

    /// When an active state was entered. Each level has its own clock.
    pub(crate) fn since(&self, chart: &Chart, state: StateIndex) -> Tick {
        if state == self.state { self.entered } else { self.nesting.entered(chart.depth(state)) }
    }

    /// The innermost state.
    pub(crate) fn current(&self) -> StateIndex {
        self.state
    }

    pub(crate) fn current_since(&self) -> Tick {
        self.entered
    }

    /// Goes straight to a state, with its entries but no exits, as a test may.
    pub(crate) fn jump(&mut self, chart: &Chart, target: StateIndex, now: Tick, parts: &mut impl Parts) {
        let (from, to) = (self.state, self.innermost(chart, target));
        let is_kept = |&&state: &&StateIndex| state != target && chart.is_within(from, state);
        let entered = &chart.path_to(to)[chart.path_to(to).iter().take_while(is_kept).count()..];
        self.nesting.note_origin(chart, from, entered);
        self.state = to;
        self.enter(chart, entered, now, parts);
    }
}
