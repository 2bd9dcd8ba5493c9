//! Asking a brain what it will do next, and why. It runs on a copy, so looking never changes the run.

use glam::Vec2;

use super::behaviour::Held;
use super::machine::run;
use super::table::Table;
use super::{Check, Creature, Limbs, Me, Part, Search, Senses, StateMachine, Turn};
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
    fn explain(&self, brain: &StateMachine, turn: &Turn, body: &Body) -> Explanation;
    fn senses(&self, turn: &Turn, body: &Body) -> Senses;
    fn arrival(&self, turn: &Turn, body: &Body) -> Vec2;
}

fn imagine<C: Creature, T>(
    memory: &C,
    mut behaviour: Held,
    turn: &Turn,
    body: &Body,
    look: impl FnOnce(&mut Me<C>) -> T,
) -> T {
    let limbs = Limbs { behaviour: &mut behaviour, body: &mut body.clone(), outbox: &mut Outbox::default() };
    look(&mut Me::new(&mut memory.clone(), turn, limbs))
}

impl<C: Creature> Explain for C {
    fn explain(&self, brain: &StateMachine, turn: &Turn, body: &Body) -> Explanation {
        let state = Table::<C>::state(brain.state);
        imagine(self, brain.behaviour.clone(), turn, body, |me| {
            let ways_out = state.ways_out().into_iter().enumerate().map(|(position, condition)| WayOut {
                to: condition.to.name,
                reason: condition.reason,
                check: condition.check(state, position, me),
            });
            let ways_out = ways_out.collect();
            turn.dice.start(Stream::Think);
            run(state, Part::Think, state.think, me);
            let abilities = state
                .abilities
                .iter()
                .map(|ability| Possibility { name: ability.name, check: ability.try_it(state, me) });
            Explanation { ways_out, abilities: abilities.collect() }
        })
    }

    fn senses(&self, turn: &Turn, body: &Body) -> Senses {
        imagine(self, None, turn, body, |me| crate::panics::catch(|| <C as Creature>::senses(me)).unwrap_or_default())
    }

    fn arrival(&self, turn: &Turn, body: &Body) -> Vec2 {
        turn.dice.start(Stream::Arrival);
        imagine(self, None, turn, body, |me| {
            turn.attempt(C::START.name, Part::Arrival, || <C as Creature>::arrival(me)).unwrap_or(body.location)
        })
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
            let at_wall = || turn.stage.view.walls.first_hit(body.location, end, 0.0).map(|hit| hit.stop);
            search.first_along(end).map(|(_, touch)| touch).or_else(at_wall).unwrap_or(end)
        };
        (0..cone.rays).map(ray).collect()
    }
}
