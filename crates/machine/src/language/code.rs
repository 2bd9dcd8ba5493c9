//! The code of a machine, as the checker makes it and a host runs it.

use std::collections::BTreeSet;

use super::datum::Text;
use super::host::{Acting, Host, Looking};
use super::origin::{Makeup, WrittenNumber};
use super::term::{Eval, FlagCode, Perform};
use crate::chart::{Chart, StateIndex};
use crate::check::Check;

/// A machine's chart, and its code in the chart's order.
pub struct Code<H: Host> {
    /// The machine's shape.
    pub chart: Chart,
    /// The code of each state.
    pub states: Vec<StateCode<Test<H>, Actions<H>>>,
    /// The code of each edge.
    pub edges: Vec<EdgeCode<Test<H>, Actions<H>>>,
    /// The weight of each edge, if it has one.
    #[doc(hidden)]
    pub weights: Vec<Option<Weight<H>>>,
    /// Runs once, before the first `entry`.
    pub born: Option<Actions<H>>,
    /// The messages that it could hear.
    #[doc(hidden)]
    pub listens_for: Listening,
    /// What is allowed in it, but is probably not meant.
    #[doc(hidden)]
    pub notices: Vec<String>,
}

impl<H: Host> Code<H> {
    /// The most work that one tick can be, where one addition is 1.
    pub fn work(&self) -> u64 {
        let of = |actions: &Option<Actions<H>>| actions.as_ref().map_or(0, |it| it.makeup.work);
        let most = |work: &dyn Fn(StateIndex) -> u64| self.chart.all_states().map(work).max().unwrap_or(0);
        let along_a_path = |work: &dyn Fn(&StateCode<_, _>) -> u64| {
            most(&|state| self.chart.path_to(state).iter().map(|level| work(&self.states[level.index()])).sum())
        };
        let of_an_edge = |edge: usize| {
            self.edges[edge].when.makeup.work + self.weights[edge].as_ref().map_or(0, |it| it.makeup.work)
        };
        let asking = most(&|state| self.chart.ways_out(state).iter().map(|way| of_an_edge(way.edge.index())).sum());
        let leaving = along_a_path(&|state| of(&state.exit));
        let crossing = self.edges.iter().map(|edge| of(&edge.then)).chain([of(&self.born)]).max().unwrap_or(0);
        let entering = along_a_path(&|state| of(&state.entry));
        let thinking = along_a_path(&|state| {
            of(&state.think) + state.abilities.iter().map(|it| it.test.makeup.work + it.action.makeup.work).sum::<u64>()
        });
        asking + leaving + crossing + entering + thinking
    }

    /// Whether any of its code could look at a message that no `hears` has let through.
    pub(super) fn reads_any_message(&self) -> bool {
        let reads = |actions: &Option<Actions<H>>| actions.as_ref().is_some_and(|it| it.makeup.reads_any_message);
        let in_a_state = self.states.iter().any(|state| {
            let in_an_ability = |ability: &AbilityCode<Test<H>, Actions<H>>| {
                let AbilityCode { test, action, .. } = ability;
                test.makeup.reads_any_message || (action.makeup.reads_any_message && !test.needs_a_message)
            };
            reads(&state.think) || state.abilities.iter().any(in_an_ability)
        });
        let on_the_way = self.chart.transitions.iter().any(|&transition| {
            let EdgeCode { when, then } = &self.edges[transition.edge.index()];
            let weight = self.weights[transition.edge.index()].as_ref();
            let follows_from_it = reads(then)
                || weight.is_some_and(|weight| weight.makeup.reads_any_message)
                || self.chart.exited_by(transition).iter().any(|state| reads(&self.states[state.index()].exit))
                || self.chart.entered_by(transition).iter().any(|state| reads(&self.states[state.index()].entry));
            when.makeup.reads_any_message || (follows_from_it && !when.needs_a_message)
        });
        in_a_state || on_the_way
    }
}

/// The messages that a machine could hear. Any other takes no turn.
#[doc(hidden)]
#[derive(Clone, Default)]
pub enum Listening {
    /// It may read whatever comes.
    #[default]
    ForAny,
    /// It hears only those of these names.
    For(BTreeSet<Text>),
}

impl Listening {
    /// Whether it could hear a message of this name.
    pub fn hears(&self, name: &str) -> bool {
        match self {
            Self::ForAny => true,
            Self::For(names) => names.contains(name),
        }
    }
}

/// The parts of one state.
pub struct StateCode<Test, Action> {
    /// Runs as the state is entered.
    pub entry: Option<Action>,
    /// Runs on every tick in the state.
    pub think: Option<Action>,
    /// These are tried in order, after `think`.
    pub abilities: Vec<AbilityCode<Test, Action>>,
    /// Runs as the state is left.
    pub exit: Option<Action>,
}

/// Something that a state does whenever a test holds, with no change of state.
pub struct AbilityCode<Test, Action> {
    /// What explanations call it.
    pub name: &'static str,
    /// Whether it can be used.
    pub test: Test,
    /// What it does.
    pub action: Action,
}

/// The parts of one edge.
pub struct EdgeCode<Test, Action> {
    /// Whether the edge is taken.
    pub when: Test,
    /// Runs between the exits and the entries.
    pub then: Option<Action>,
}

/// The code of a condition.
pub struct Test<H: Host> {
    pub(super) flag: FlagCode<H>,
    pub(super) makeup: Makeup,
    pub(super) needs_a_message: bool,
}

impl<H: Host> Test<H> {
    /// Works the condition out.
    #[inline(always)]
    pub fn holds(&self, look: Looking<H>) -> bool {
        H::affords(look, self.makeup.price(1)) && self.flag.holds(look)
    }

    /// The same, with its reasons if the host [is explaining](Host::is_explaining).
    pub fn ask(&self, look: Looking<H>) -> Check {
        let named = |&written: &WrittenNumber| match written {
            WrittenNumber::Constant(place, name) => {
                (Eval::<H, f32>::Constant(place).get(look).unwrap_or_default(), name)
            }
            WrittenNumber::Number(number) => (number, ""),
        };
        if !H::is_explaining(look) || !H::affords(look, self.makeup.price(1) + self.makeup.price_of_explaining()) {
            return self.holds(look).into();
        }
        H::with_limits_named(look, self.makeup.numbers.iter().map(named).collect(), || self.flag.explain(look))
    }
}

/// The code of an edge's weight.
#[doc(hidden)]
pub struct Weight<H: Host> {
    pub(super) number: Eval<H, f32>,
    pub(super) makeup: Makeup,
}

impl<H: Host> Weight<H> {
    /// Works the weight out. One that is `none` is 0.
    pub fn get(&self, look: Looking<H>) -> f32 {
        if H::affords(look, self.makeup.price(1)) { self.number.get(look).unwrap_or(0.0) } else { 0.0 }
    }
}

/// The code of a list of actions.
pub struct Actions<H: Host> {
    /// Each with its place among all that are written.
    pub(super) all: Vec<(usize, Perform<H>)>,
    pub(super) makeup: Makeup,
}

impl<H: Host> Actions<H> {
    /// Does each in turn.
    #[inline]
    pub fn run(&self, acting: &mut Acting<H>) {
        if !H::affords(acting.look(), self.makeup.price(self.all.len())) {
            return;
        }
        for (number, action) in &self.all {
            H::perform(acting, *number, |acting| action(acting));
        }
    }

    /// The same, with `after_each` between them.
    pub(crate) fn run_one_by_one(&self, acting: &mut Acting<H>, mut after_each: impl FnMut(&mut H::Mind)) {
        for (_, action) in &self.all {
            action(acting);
            after_each(acting.mind);
        }
    }
}
