//! Asking a brain what it will do next, and why. It runs on a copy, so looking never changes the run.

use glam::Vec2;

use super::mistakes::Doing;
use super::table::CodeTypes;
use super::{ActionResult, Check, Me, Odds, Search, Senses, Table, Turn};
use crate::panics;
use crate::space::{Body, Stream, direction};
use crate::time::Tick;
use antnest_machine::chart::{EdgeIndex, Parts, StateIndex, StateMachine, Tally};

/// What a creature will do in the next tick, unless an action comes first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Every way out of its active states, in the order checked.
    pub ways_out: Vec<WayOut>,
    /// What it can do if it stays in its state.
    pub abilities: Vec<Possibility>,
    /// What each action from a file does then.
    pub(crate) deeds: Vec<ActionResult>,
    /// How it then moves, or why it does not.
    pub(crate) walk: String,
}

impl Explanation {
    /// The way out that it will take: the first that holds, or else the one that is drawn from its choice.
    pub fn next(&self) -> Option<&WayOut> {
        self.ways_out.iter().find(|way| way.check.holds() && way.odds.is_none_or(|odds| odds.is_drawn))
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
    /// Its weight and its chance, if it is part of a weighted choice.
    pub odds: Option<Odds>,
    pub(crate) edge: EdgeIndex,
}

impl WayOut {
    /// Its condition in words, and then its chance if it is in a draw.
    pub(crate) fn in_words(&self) -> String {
        let odds = self.odds.filter(|_| self.check.holds());
        odds.map_or(self.check.to_string(), |odds| format!("{}; {odds}", self.check))
    }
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

/// Watches a tick. It notes each condition's answer and then says no, so the machine asks them all, and stays to think.
pub(super) struct Watcher<'a, 'm, R: CodeTypes> {
    table: &'a Table<R>,
    place: &'a StateMachine<Tick>,
    me: Me<'m, R>,
    tally: Tally,
    seen: Explanation,
}

impl<'a, 'm, R: CodeTypes> Watcher<'a, 'm, R> {
    pub fn explain(table: &'a Table<R>, place: &'a StateMachine<Tick>, me: Me<'m, R>) -> Explanation {
        let seen = Explanation { ways_out: Vec::new(), abilities: Vec::new(), deeds: Vec::new(), walk: String::new() };
        let mut watcher = Self { table, place, me, tally: Tally::default(), seen };
        place.clone().tick(&table.chart, &mut watcher);
        for way in &mut watcher.seen.ways_out {
            way.odds = watcher.tally.odds_of(&table.chart, way.edge);
        }
        Explanation { deeds: watcher.me.turn.context.deeds.take(), walk: watcher.me.walk_in_words(), ..watcher.seen }
    }
}

impl<R: CodeTypes> Parts<Tick> for Watcher<'_, '_, R> {
    fn now(&self) -> Tick {
        self.me.now()
    }

    fn holds(&mut self, edge: EdgeIndex, position: usize, since: Tick) -> bool {
        let chart = &self.table.chart;
        self.me.turn.begin(Doing::Condition(edge), since);
        self.me.turn.dice.start(Stream::Condition(position));
        let check = unless_it_panics(|| self.table.edges[edge.index()].when.ask(&self.me));
        let (to, check) = self.place.explained(chart, edge, check);
        if check.holds() && chart.weight_of(edge).is_some() {
            let weight = panics::catch(|| self.table.weight(edge, &self.me)).unwrap_or(0.0);
            self.tally.add(chart, edge, weight, |lot| self.me.wins(lot));
        }
        let owner = chart.edge(edge).owner.map(|owner| chart.state(owner).name);
        self.seen.ways_out.push(WayOut { to, reason: chart.edge(edge).reason, check, owner, odds: None, edge });
        false
    }

    /// The copy thinks, and uses each ability that it can, as what comes later may depend on that.
    fn think(&mut self, state: StateIndex, depth: usize, since: Tick) {
        let me = &mut self.me;
        let code = &self.table.states[state.index()];
        me.turn.begin(Doing::Think(state), since);
        me.turn.dice.start(Stream::Think(depth));
        if let Some(think) = &code.think {
            let _ = panics::catch(|| R::act(think, me));
        }
        for ability in &code.abilities {
            let check = unless_it_panics(|| {
                let check = R::ask(&ability.test, me);
                if check.holds() {
                    R::act(&ability.action, me);
                }
                check
            });
            self.seen.abilities.push(Possibility {
                name: ability.name,
                check,
                owner: self.table.chart.state(state).name,
            });
        }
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
