//! Why, and why not: watching a tick of a copy of a brain, with every condition asked and no action done.

use std::fmt;

use super::brain::{Brain, KeptName};
use super::machine::Machine;
use super::mind::{Game, Mind};
use crate::chart::{EdgeIndex, Odds, Parts, StateIndex, StateMachine, Tally};
use crate::check::Check;
use crate::language::Looking;

/// Every way out of a brain's state as things stand, with the figures behind each. It prints as:
///
/// ```text
/// shooting, for 0.4 s
///   to reloading (the gun is empty): ammo() 3 = 0: no
///   can fire: time in state 0.4 ≥ 0.5: no
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The innermost state.
    pub state: &'static str,
    /// The seconds that it has been there.
    pub time_in_state: f32,
    /// Every edge of its active states, in the order checked.
    pub ways_out: Vec<WayOut>,
    /// The abilities of its active states.
    pub abilities: Vec<Possibility>,
}

/// One edge, as it stands now.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WayOut {
    /// The innermost state that it would lead to.
    pub to: &'static str,
    /// The edge's reason.
    pub reason: &'static str,
    /// Whether it holds. Print it for the values and the limits.
    pub check: Check,
    /// Its weight and its chance, if it is part of a weighted choice.
    pub odds: Option<Odds>,
}

/// One ability, as it stands now.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Possibility {
    /// The ability's name.
    pub name: &'static str,
    /// Whether it can be used. Print it for the values and the limits.
    pub check: Check,
}

impl Explanation {
    /// The way out that wins: the first that holds, or else the one that is drawn from its choice.
    pub fn next(&self) -> Option<&WayOut> {
        self.ways_out.iter().find(|way| way.check.holds() && way.odds.is_none_or(|odds| odds.is_drawn))
    }
}

impl<G: Game> Machine<G> {
    /// Says why each edge out of a brain's state does or does not hold now. It changes nothing, and no time passes.
    pub fn explain(&self, brain: &Brain, me: &G::Me<'_>) -> Explanation {
        self.explain_with(brain, Some(me))
    }

    pub(super) fn explain_with(&self, brain: &Brain, me: Option<&G::Me<'_>>) -> Explanation {
        let mut copy = brain.clone();
        let (place, mind, lost) = copy.in_version(&self.program.version);
        if let Some(KeptName(lost)) = *lost {
            let check = Check::new(true, true, || "its state is gone, or is now a parent".to_owned());
            let way = WayOut { to: copy.state(), reason: "the machine has changed", check, odds: None };
            return Explanation {
                state: lost,
                time_in_state: copy.time_in_state(),
                ways_out: vec![way],
                abilities: Vec::new(),
            };
        }
        let chart = self.chart();
        mind.wake(chart, place.current(), &self.program.listens_for);
        mind.is_explaining = true;
        let mut watcher = Watcher {
            machine: self,
            place,
            mind,
            me,
            tally: Tally::default(),
            ways_out: Vec::new(),
            abilities: Vec::new(),
        };
        place.clone().tick(chart, &mut watcher);
        let Watcher { tally, mut ways_out, abilities, .. } = watcher;
        for (way, outlet) in ways_out.iter_mut().zip(chart.ways_out(place.current())) {
            way.odds = tally.odds_of(chart, outlet.edge);
        }
        Explanation { state: copy.state(), time_in_state: copy.time_in_state(), ways_out, abilities }
    }
}

/// Parts that note each answer, and then say no, so that the machine goes on to ask them all.
struct Watcher<'x, 'a, G: Game> {
    machine: &'x Machine<G>,
    place: &'x StateMachine<f64>,
    mind: &'x mut Mind,
    me: Option<&'x G::Me<'a>>,
    tally: Tally,
    ways_out: Vec<WayOut>,
    abilities: Vec<Possibility>,
}

impl<G: Game> Parts<f64> for Watcher<'_, '_, G> {
    fn now(&self) -> f64 {
        self.mind.now
    }

    fn holds(&mut self, edge: EdgeIndex, _: usize, since: f64) -> bool {
        let chart = self.machine.chart();
        let program = &self.machine.program;
        self.mind.begin_a_condition(chart, edge, since);
        let check = program.edges[edge.index()].when.ask(Looking { mind: self.mind, me: self.me });
        self.mind.end_a_condition();
        let (to, check) = self.place.explained(chart, edge, check);
        if check.holds() {
            let look = Looking { mind: self.mind, me: self.me };
            self.tally.add(chart, edge, program.weight(edge, look), |lot| Mind::wins(look, edge, lot));
        }
        self.ways_out.push(WayOut { to, reason: chart.edge(edge).reason, check, odds: None });
        false
    }

    fn think(&mut self, state: StateIndex, _: usize, since: f64) {
        for ability in &self.machine.program.states[state.index()].abilities {
            self.mind.begin(self.machine.chart(), Some(state), since);
            let check = ability.test.ask(Looking { mind: self.mind, me: self.me });
            self.abilities.push(Possibility { name: ability.name, check });
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, for {:.1} s", self.state, self.time_in_state)?;
        self.ways_out.iter().try_for_each(|way| write!(f, "\n  {way}"))?;
        self.abilities.iter().try_for_each(|ability| write!(f, "\n  {ability}"))
    }
}

impl fmt::Display for WayOut {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "to {} ({}): {}", self.to, self.reason, self.check)?;
        self.odds.filter(|_| self.check.holds()).map_or(Ok(()), |odds| write!(f, "; {odds}"))
    }
}

impl fmt::Display for Possibility {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "can {}: {}", self.name, self.check)
    }
}
