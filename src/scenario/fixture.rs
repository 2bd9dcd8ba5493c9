//! Edits to a level's nests, gates, goal and routes. A running world can't take these, so each needs a restart.

use glam::Vec2;

use super::Level;
use crate::constants::{ConstantValue, Kind};
use crate::error::{Error, Result};
use crate::space::{Id, Region, Wall};
use crate::world::{Gate, NestPlan, Plan, World};

/// How near a click must be to a gate, or to a small nest, in pixels.
const NEAR: f32 = 12.0;

/// A change that only a restart can make. Its points are measured from the corner of a field.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fixture {
    /// Moves the nest that is at `from`, or else adds one.
    Nest {
        from: Vec2,
        to: Vec2,
    },
    Gate {
        from: Vec2,
        to: Vec2,
    },
    Goal(Region),
    /// Adds a point to a creature's route. `None` empties the route.
    Waypoint(Id, Option<Vec2>),
    /// Takes away the nest, gate or goal that is there.
    Clear(Vec2),
}

impl Level {
    pub fn with(&self, fixture: Fixture, world: &World) -> Result<Self> {
        let mut level = self.clone();
        let mut plan = self.scenario.plan.clone();
        match fixture {
            Fixture::Nest { from, to } => match nest_at(from, &plan, world) {
                Some(nest) => plan.nests[nest].at = Some((world.nests()[nest].centre + to - from).round()),
                None => plan.nests.push(NestPlan { at: Some(to), ..NestPlan::default() }),
            },
            Fixture::Gate { from, to } => {
                let mut names = (1..).map(|number| format!("line-{number}"));
                let name = names.find(|name| plan.gates.iter().all(|gate| gate.name != *name)).unwrap_or_default();
                plan.gates.push(Gate { name, from, to });
            }
            Fixture::Goal(region) => plan.goal.get_or_insert_default().reach = Some(region),
            Fixture::Clear(point) => clear(point, &mut plan, world)?,
            Fixture::Waypoint(id, point) => {
                let refusal = || {
                    Error::input(format!("{} can't have a route", world.name_of(id)), "drop a sentry, and select that")
                };
                let mut placement = self.placed.get(&id).ok_or_else(refusal)?.clone();
                let mut lists = self.scenario.catalogue.constants.iter().filter(|it| it.kind == Kind::Points);
                let key = &lists.find(|it| it.section_and_name().0 == placement.species).ok_or_else(refusal)?.key;
                let old = placement.set.0.get(key).map(ConstantValue::points).unwrap_or_default();
                let route = point.map(|point| [old, vec![point]].concat()).unwrap_or_default();
                let route = route.iter().map(|point| ConstantValue::pair(point.as_dvec2().into()));
                placement.set.0.insert(key.clone(), ConstantValue::List(route.collect()));
                level.replace(id, Some(placement), &mut plan);
            }
        }
        level.scenario = self.scenario.with_plan(&plan)?;
        Ok(level)
    }
}

fn nest_at(point: Vec2, plan: &Plan, world: &World) -> Option<usize> {
    world.nests().iter().take(plan.nests.len()).position(|nest| nest.centre.distance(point) < nest.radius.max(NEAR))
}

fn clear(point: Vec2, plan: &mut Plan, world: &World) -> Result<()> {
    let is_near = |gate: &Gate| Wall { name: None, from: gate.from, to: gate.to, thickness: 0.0 }.touches(point, NEAR);
    match (plan.gates.iter().position(is_near), nest_at(point, plan, world), &mut plan.goal) {
        (Some(gate), ..) => {
            plan.gates.remove(gate);
        }
        (_, _, Some(goal)) if goal.reach.is_some_and(|region| region.contains(point)) => {
            goal.reach = None;
            plan.goal.take_if(|goal| !goal.can_be_won() && goal.fair_play.is_none());
        }
        (_, Some(nest), _) => {
            plan.nests.remove(nest);
        }
        _ => return Err(Error::input("there is no nest, gate or goal there", "click on one")),
    }
    Ok(())
}
