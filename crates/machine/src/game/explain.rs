//! Why, and why not: watching a tick of a copy of a brain, with every condition asked and no action done.

use std::fmt;

use super::brain::{Brain, KeptName};
use super::machine::Machine;
use super::mind::{Game, Mind, Rig};
use crate::chart::{EdgeIndex, Parts, StateIndex, StateMachine};
use crate::check::Check;
use crate::language::{Looking, Test};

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
    /// The way out that wins: the first that holds.
    pub fn next(&self) -> Option<&WayOut> {
        self.ways_out.iter().find(|way| way.check.holds())
    }
}

impl<G: Game> Machine<G> {
    /// Says why each edge out of a brain's state does or does not hold now. It changes nothing, and no time passes.
    pub fn explain(&self, brain: &Brain, me: &G::Me<'_>) -> Explanation {
        self.explain_with(brain, Some(me), None)
    }

    pub(super) fn explain_with(&self, brain: &Brain, me: Option<&G::Me<'_>>, mut rig: Option<Box<Rig>>) -> Explanation {
        let mut copy = brain.clone();
        copy.machine_in(&self.version);
        if let Some(KeptName(lost)) = copy.lost {
            let check = Check::new(true, true, || "its state is gone, or is now a parent".to_owned());
            let way = WayOut { to: copy.state(), reason: "the machine has changed", check };
            return Explanation {
                state: lost,
                time_in_state: copy.time_in_state(),
                ways_out: vec![way],
                abilities: Vec::new(),
            };
        }
        let (ways_out, abilities) = self.in_turn(&mut copy, &mut rig, |place, mind| {
            mind.listen(self.chart());
            mind.is_explaining = true;
            let mut watcher = Watcher { machine: self, place, mind, me, ways_out: Vec::new(), abilities: Vec::new() };
            place.clone().tick(self.chart(), &mut watcher);
            (watcher.ways_out, watcher.abilities)
        });
        Explanation { state: copy.state(), time_in_state: copy.time_in_state(), ways_out, abilities }
    }
}

/// Parts that note each answer, and then say no, so that the machine goes on to ask them all.
struct Watcher<'x, 'a, G: Game> {
    machine: &'x Machine<G>,
    place: &'x StateMachine<f64>,
    mind: &'x mut Mind,
    me: Option<&'x G::Me<'a>>,
    ways_out: Vec<WayOut>,
    abilities: Vec<Possibility>,
}

impl<G: Game> Watcher<'_, '_, G> {
    fn ask(&mut self, test: &Test<G>, owner: Option<StateIndex>, since: f64) -> Check {
        self.mind.begin(self.machine.chart(), owner, since);
        test.ask(Looking { mind: self.mind, me: self.me })
    }
}

impl<G: Game> Parts<f64> for Watcher<'_, '_, G> {
    fn now(&self) -> f64 {
        self.mind.now
    }

    fn holds(&mut self, edge: EdgeIndex, _: usize, since: f64) -> bool {
        let chart = self.machine.chart();
        let when = &self.machine.program.edges[edge.index()].when;
        let check = self.ask(when, chart.edge(edge).owner, since);
        let (to, check) = self.place.explained(chart, edge, check);
        self.ways_out.push(WayOut { to, reason: chart.edge(edge).reason, check });
        false
    }

    fn think(&mut self, state: StateIndex, _: usize, since: f64) {
        for ability in &self.machine.program.states[state.index()].abilities {
            let check = self.ask(&ability.test, Some(state), since);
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
        write!(f, "to {} ({}): {}", self.to, self.reason, self.check)
    }
}

impl fmt::Display for Possibility {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "can {}: {}", self.name, self.check)
    }
}
