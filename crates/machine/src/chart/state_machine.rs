//! One tick of one machine: check the conditions, change state if one holds, and think.

use super::nesting::Nesting;
use super::{Chart, EdgeIndex, Lot, Outlet, StateIndex, Target, Transition};
use crate::check::Check;

/// Where one creature is in its chart. `Time` is the host's own, such as a count of ticks or of seconds.
#[derive(Clone)]
pub struct StateMachine<Time> {
    /// The innermost state. The machine is in every state round it too.
    pub(super) state: StateIndex,
    pub(super) entered: Time,
    pub(super) nesting: Nesting<Time>,
}

/// The code behind a chart.
///
/// `since` is when the state that owns the edge or the part was entered.
pub trait Parts<Time> {
    /// The time at which a state that is entered now begins.
    fn now(&self) -> Time;
    /// Whether an edge's condition holds. `position` is the edge's place among the present ways out.
    fn holds(&mut self, edge: EdgeIndex, position: usize, since: Time) -> bool;
    /// The weight of an edge of a choice, whose condition has just held.
    #[doc(hidden)]
    fn weight(&mut self, _edge: EdgeIndex) -> f32 {
        1.0
    }
    /// Whether that edge takes the lead in its choice.
    #[doc(hidden)]
    fn wins(&mut self, _edge: EdgeIndex, lot: Lot) -> bool {
        lot.wins_in_a_test(false)
    }
    /// Tells that the edge which was asked last will be taken, unless a later one of its choice wins.
    #[doc(hidden)]
    fn leads(&mut self) {}
    /// Tells that the conditions are over, and an edge is about to be taken.
    #[doc(hidden)]
    fn begin_to_change(&mut self) {}
    /// Runs as a state is left.
    fn exit(&mut self, _state: StateIndex, _since: Time) {}
    /// Runs as an edge is taken, between the exits and the entries.
    fn then(&mut self, _edge: EdgeIndex, _since: Time) {}
    /// Runs as a state is entered.
    fn entry(&mut self, _state: StateIndex) {}
    /// Runs a state's `think`, and tries its abilities. `depth` is how many parents the state has.
    fn think(&mut self, state: StateIndex, depth: usize, since: Time);
    /// Tells of an edge that was not asked, because an earlier one held. It is only for finding bugs.
    fn passed_over(&mut self, _edge: EdgeIndex, _position: usize, _since: Time, _winner: EdgeIndex) {}
}

impl<Time: Copy + Default> StateMachine<Time> {
    /// A machine that has just entered the chart's start.
    pub fn start(chart: &Chart, parts: &mut impl Parts<Time>) -> Self {
        let mut machine = Self { state: Chart::START, entered: parts.now(), nesting: Nesting::default() };
        machine.state = machine.innermost(chart, Chart::START);
        machine.enter(chart, chart.path_to(machine.state), parts);
        machine
    }

    /// Takes at most one transition, and then every active state thinks, from the outside in.
    pub fn tick(&mut self, chart: &Chart, parts: &mut impl Parts<Time>) -> Option<Transition> {
        let transition = self.check_conditions(chart, parts);
        if let Some(transition) = transition {
            self.change_state(chart, transition, parts);
        }
        for (depth, &state) in chart.path_to(self.state).iter().enumerate() {
            parts.think(state, depth, self.since(chart, state));
        }
        transition
    }

    /// The first way out that holds wins, or else the one that is drawn from its choice. The chart lists them
    /// outermost first.
    fn check_conditions(&self, chart: &Chart, parts: &mut impl Parts<Time>) -> Option<Transition> {
        for (position, &Outlet { edge, owner }) in chart.ways_out(self.state).iter().enumerate() {
            if parts.holds(edge, position, self.since(chart, owner))
                && let Some(transition) = self.taken(chart, position, parts)
            {
                return Some(transition);
            }
        }
        None
    }

    /// What comes of the way out at `first`, whose condition holds.
    #[cold]
    fn taken(&self, chart: &Chart, first: usize, parts: &mut dyn Parts<Time>) -> Option<Transition> {
        let ways_out = chart.ways_out(self.state);
        let along = |edge| self.landing(chart, edge).map(|to| Transition { from: self.state, edge, to });
        let mut leader = along(ways_out[first].edge)?;
        let Some(choice) = chart.choice_of(leader.edge) else {
            parts.leads();
            return Some(leader);
        };

        let mut lot = Lot::default().next(parts.weight(leader.edge))?;
        parts.leads();
        let rivals = ways_out.iter().enumerate().skip(first + 1);
        for (position, &Outlet { edge, owner }) in
            rivals.take_while(|(_, way)| chart.choice_of(way.edge) == Some(choice))
        {
            if parts.holds(edge, position, self.since(chart, owner))
                && let Some(transition) = along(edge)
                && let Some(next) = lot.next(parts.weight(edge))
            {
                lot = next;
                if parts.wins(edge, lot) {
                    parts.leads();
                    leader = transition;
                }
            }
        }
        Some(leader)
    }

    /// Exits from the inside out, runs the edge's `then`, changes state, and enters from the outside in.
    fn change_state(&mut self, chart: &Chart, transition: Transition, parts: &mut dyn Parts<Time>) {
        self.tell_of_later_edges(chart, transition.edge, parts);
        parts.begin_to_change();
        for &state in chart.exited_by(transition).iter().rev() {
            parts.exit(state, self.since(chart, state));
        }
        let owner = chart.edge(transition.edge).owner.unwrap_or(self.state);
        parts.then(transition.edge, self.since(chart, owner));

        let entered = chart.entered_by(transition);
        if let Target::State(target) = chart.edge(transition.edge).to {
            self.nesting.note_origin(chart, transition.from, target, entered);
        }
        self.state = transition.to;
        self.enter(chart, entered, parts);
    }

    fn enter(&mut self, chart: &Chart, states: &[StateIndex], parts: &mut dyn Parts<Time>) {
        self.entered = parts.now();
        for &state in states {
            self.nesting.note_entry(chart, state, self.entered);
            parts.entry(state);
        }
    }

    fn tell_of_later_edges(&self, chart: &Chart, winner: EdgeIndex, parts: &mut dyn Parts<Time>) {
        let ways_out = chart.ways_out(self.state).iter().enumerate();
        let later = ways_out.skip_while(|(_, way)| way.edge != winner).skip(1);
        let was_in_the_draw =
            |edge| chart.choice_of(winner).is_some() && chart.choice_of(edge) == chart.choice_of(winner);
        for (position, way) in later.filter(|(_, way)| !was_in_the_draw(way.edge)) {
            parts.passed_over(way.edge, position, self.since(chart, way.owner), winner);
        }
    }

    /// The innermost state that an edge would lead to. A back edge has none until there is somewhere to go back to.
    pub fn landing(&self, chart: &Chart, edge: EdgeIndex) -> Option<StateIndex> {
        match chart.edge(edge).to {
            Target::State(target) => Some(self.innermost(chart, target)),
            Target::Back => {
                let owner = chart.edge(edge).owner?;
                self.nesting.origin_of(owner).filter(|&origin| chart.may_go_back(owner, origin))
            }
        }
    }

    /// The name of the state that an edge would lead to, and its check. A back edge with nowhere to go fails that
    /// check.
    pub fn explained(&self, chart: &Chart, edge: EdgeIndex, check: Check) -> (&'static str, Check) {
        match self.landing(chart, edge) {
            Some(to) => (chart.state(to).name, check),
            None => ("(back)", check.and(Check::new(false, true, || "somewhere to go back to".to_owned()))),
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
    pub fn since(&self, chart: &Chart, state: StateIndex) -> Time {
        if state == self.state { self.entered } else { self.nesting.entered(chart.depth(state)) }
    }

    /// The innermost state.
    pub fn current(&self) -> StateIndex {
        self.state
    }

    /// When the innermost state was entered.
    pub fn entered(&self) -> Time {
        self.entered
    }

    /// Goes straight to a state, with its entries but no exits, as a test may.
    pub fn jump(&mut self, chart: &Chart, target: StateIndex, parts: &mut impl Parts<Time>) {
        let from = self.state;
        let to = self.innermost(chart, target);
        let is_kept = |&&state: &&StateIndex| state != target && chart.is_within(from, state);
        let entered = &chart.path_to(to)[chart.path_to(to).iter().take_while(is_kept).count()..];
        self.nesting.note_origin(chart, from, target, entered);
        self.state = to;
        self.enter(chart, entered, parts);
    }
}
