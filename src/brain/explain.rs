//! Asking a brain what it will do next, and why. It runs on a copy, so looking never changes the run.

use glam::Vec2;

use super::mistakes::Doing;
use super::rules::Rules;
use super::table::Code;
use super::{Check, Me, Memories, Search, Senses, StateMachine, Turn};
use crate::machine::{self, EdgeIndex, StateIndex};
use crate::panics;
use crate::space::{Body, Outbox, Stream, direction};

/// What a creature will do in the next tick, unless an action comes first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Every way out of its active states, in the order checked.
    pub ways_out: Vec<WayOut>,
    /// What it can do if it stays in its state.
    pub abilities: Vec<Possibility>,
}

impl Explanation {
    /// The way out that it will take: the first that holds.
    pub fn next(&self) -> Option<&WayOut> {
        self.ways_out.iter().find(|way| way.check.holds())
    }
}

/// One condition, as it stands now.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WayOut {
    /// The innermost state that the creature would land in.
    pub to: &'static str,
    /// The condition's label.
    pub reason: &'static str,
    /// Whether it holds. Print it for the value and the limit.
    pub check: Check,
    /// The state that it is written in, which may be a parent. One from any state has none.
    pub owner: Option<&'static str>,
    pub(crate) edge: EdgeIndex,
}

/// One ability, as it stands now.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Possibility {
    /// The ability's name.
    pub name: &'static str,
    /// Whether the creature can use it. Print it for the value and the limit.
    pub check: Check,
    /// The state that it is written in, which may be a parent.
    pub owner: &'static str,
}

impl<R: Code> Rules<R> {
    pub fn imagine<T>(
        &self,
        mut memories: Memories,
        turn: &Turn,
        body: &Body,
        look: impl FnOnce(&mut Me<R>) -> T,
    ) -> T {
        look(&mut self.me(&mut memories, turn, &mut body.clone(), &mut Outbox::default()))
    }

    pub fn explain(&self, brain: &StateMachine, turn: &Turn, body: &Body) -> Explanation {
        let chart = &self.table.chart;
        self.imagine(brain.memory.clone(), turn, body, |me| {
            let edges = chart.ways_out(brain.current()).iter().enumerate();
            let ways_out = edges.map(|(position, &way)| self.way_out(way, position, brain, me)).collect();
            let states = chart.path_to(brain.current()).iter();
            Explanation {
                ways_out,
                abilities: states.flat_map(|&state| self.possibilities(state, brain, me)).collect(),
            }
        })
    }

    fn way_out(
        &self,
        machine::WayOut { edge, owner }: machine::WayOut,
        position: usize,
        brain: &StateMachine,
        me: &Me<R>,
    ) -> WayOut {
        let chart = &self.table.chart;
        me.turn.begin(Doing::Condition(edge), brain.since(chart, owner));
        me.turn.dice.start(Stream::Condition(position));
        let check = unless_it_panics(|| self.table.edges[edge.index()].when.check(me));
        let [_, target, reason] = chart.names_of_edge(edge);
        let (to, check) = match brain.landing(chart, edge) {
            Some(to) => (chart.state(to).name, check),
            None => (target, check.and(me.fact("somewhere to go back to", false))),
        };
        WayOut { to, reason, check, owner: chart.edge(edge).owner.map(|owner| chart.state(owner).name), edge }
    }

    /// The state thinks first, and uses each ability that it can, as what comes later may depend on that.
    fn possibilities(&self, state: StateIndex, brain: &StateMachine, me: &mut Me<R>) -> Vec<Possibility> {
        let (chart, code) = (&self.table.chart, &self.table.states[state.index()]);
        me.turn.begin(Doing::Think(state), brain.since(chart, state));
        me.turn.dice.start(Stream::Think(chart.depth(state)));
        let _ = panics::catch(|| code.think.iter().for_each(|think| think(me)));
        let abilities = code.abilities.iter().map(|ability| {
            let check = unless_it_panics(|| {
                let check = (ability.test)(me);
                if check.holds() {
                    (ability.action)(me);
                }
                check
            });
            Possibility { name: ability.name, check, owner: chart.state(state).name }
        });
        abilities.collect()
    }
}

fn unless_it_panics(test: impl FnOnce() -> Check) -> Check {
    panics::catch(test).unwrap_or_else(|_| Check::new(false, true, || "it panics".to_owned()))
}

impl Senses {
    /// Where each ray of the cone ends, from left to right. Empty if there is no cone.
    pub(crate) fn fan(&self, turn: &Turn, body: &Body) -> Vec<Vec2> {
        let (Some(range), Some(cone)) = (self.sight, self.cone) else { return Vec::new() };
        let search = Search::new(turn, body, cone.cut_by, range);
        let ray = |ray: u32| {
            let angle = cone.degrees * (ray as f32 / (cone.rays - 1) as f32 - 0.5);
            let end = body.location + direction(angle).rotate(body.facing) * range;
            let at_wall = || turn.context.view.walls.first_hit(body.location, end, 0.0).map(|hit| hit.stop);
            search.first_along(end).map(|(_, touch)| touch).or_else(at_wall).unwrap_or(end)
        };
        (0..cone.rays).map(ray).collect()
    }
}
