//! Asking a brain what it will do next, and why. It runs on a copy, so looking never changes the run.

use glam::Vec2;

use super::machine::{Brain, run};
use super::{Check, Creature, Me, Search, Senses, Turn};
use crate::space::{Body, Outbox, Stream, direction};

/// What a creature will do in the next tick, unless an action comes first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Every way out of its state, in the order checked.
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
    /// The state that it leads to.
    pub to: &'static str,
    /// The condition's label.
    pub reason: &'static str,
    /// Whether it holds. Print it for the value and the limit.
    pub check: Check,
}

/// One ability, as it stands now.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Possibility {
    /// The ability's name.
    pub name: &'static str,
    /// Whether the creature can use it. Print it for the value and the limit.
    pub check: Check,
}

pub(crate) trait Explain {
    fn explain(&self, turn: &Turn, body: &Body) -> Explanation;
    fn senses(&self, turn: &Turn, body: &Body) -> Senses;
    fn arrival(&self, turn: &Turn, body: &Body) -> Vec2;
    /// Runs the current state's `entry`, for a test that has put the creature there.
    fn enter(&mut self, turn: &Turn, body: &mut Body, outbox: &mut Outbox);
}

impl<C: Creature> Brain<C> {
    fn imagine<T>(&self, turn: &Turn, body: &Body, look: impl FnOnce(&mut Me<C>) -> T) -> T {
        let (mut copy, mut body, mut outbox) = (self.clone(), body.clone(), Outbox::default());
        look(&mut Me::new(&mut copy.memory, &mut copy.behaviour, turn, &mut body, &mut outbox))
    }
}

impl<C: Creature> Explain for Brain<C> {
    fn explain(&self, turn: &Turn, body: &Body) -> Explanation {
        self.imagine(turn, body, |me| {
            let way_out = |(position, condition): (usize, &super::Condition<C>)| {
                turn.dice.start(Stream::Condition(position));
                WayOut { to: condition.to.name, reason: condition.reason, check: (condition.test)(me) }
            };
            let ways_out = self.state.ways_out().enumerate().map(way_out).collect();
            turn.dice.start(Stream::Think);
            run(self.state.think, me);
            let abilities = self.state.abilities.iter().map(|ability| {
                let check = (ability.test)(me);
                run(check.holds().then_some(ability.deed), me);
                Possibility { name: ability.name, check }
            });
            Explanation { ways_out, abilities: abilities.collect() }
        })
    }

    fn senses(&self, turn: &Turn, body: &Body) -> Senses {
        self.imagine(turn, body, |me| C::senses(me))
    }

    fn arrival(&self, turn: &Turn, body: &Body) -> Vec2 {
        turn.dice.start(Stream::Arrival);
        self.imagine(turn, body, |me| C::arrival(me))
    }

    fn enter(&mut self, turn: &Turn, body: &mut Body, outbox: &mut Outbox) {
        run(self.state.entry, &mut Me::new(&mut self.memory, &mut self.behaviour, turn, body, outbox));
    }
}

impl Senses {
    /// Where each ray of the cone ends, from left to right. Empty if there is no cone.
    pub(crate) fn fan(&self, turn: &Turn, body: &Body) -> Vec<Vec2> {
        let (Some(range), Some(cone)) = (self.sight, self.cone) else { return Vec::new() };
        let search = Search::new(turn, body, cone.cut_by, range);
        let ray = |ray: u32| {
            let angle = cone.degrees * (ray as f32 / (cone.rays - 1) as f32 - 0.5);
            let end = body.location + direction(angle).rotate(body.facing) * range;
            let at_wall = || turn.view.walls.first_hit(body.location, end, 0.0).map(|hit| hit.stop);
            search.first_along(end).map(|(_, touch)| touch).or_else(at_wall).unwrap_or(end)
        };
        (0..cone.rays).map(ray).collect()
    }
}
