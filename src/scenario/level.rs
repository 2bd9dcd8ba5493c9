//! A level: a scenario with all that a user has placed and changed since it was opened. It is what a restart builds.

use std::collections::HashSet;

use glam::Vec2;

use super::Scenario;
use crate::constants::{Kind, Value};
use crate::error::{Error, Result};
use crate::space::{Id, Region, Wall};
use crate::world::{Action, ActionKind, Gate, NestPlan, Placement, Plan, World};

#[derive(Clone)]
pub(crate) struct Level {
    pub scenario: Scenario,
    /// By the plan's entity: which it is in the running world.
    placed: Vec<Option<Id>>,
}

/// A change that only a restart can make. Its points are measured from the corner of a field.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fixture {
    /// It moves the nest that is at `from`, or else adds one.
    Nest {
        from: Vec2,
        to: Vec2,
    },
    Gate {
        from: Vec2,
        to: Vec2,
    },
    Goal(Region),
    /// Adds a point to a creature's route. With none, it empties that.
    Waypoint(Id, Option<Vec2>),
    /// Takes away the nest, gate or goal that is there.
    Clear(Vec2),
}

impl Level {
    /// The world has been built from the scenario.
    pub fn new(scenario: Scenario, world: &World) -> Self {
        let id = |(place, placement): (usize, &Placement)| {
            Id::new(place as u64 + 1)
                .filter(|&id| world.get(id).is_some_and(|it| world.species_of(it) == placement.species))
        };
        Self { placed: scenario.plan.entities.iter().enumerate().map(id).collect(), scenario }
    }

    /// For a world that has been running, as a save's has. It keeps the changes to constants and walls, except those
    /// that the scenario's own timed actions make.
    pub fn resumed(mut scenario: Scenario, world: &World) -> Self {
        let Plan { actions, walls, settings, .. } = &mut scenario.plan;
        let timed = || actions.iter().map(|timed| &timed.kind);
        let is_timed = |key: &str| timed().any(|it| matches!(it, ActionKind::Set { key: set, .. } if set == key));
        settings.0.extend(world.settings().0.clone().into_iter().filter(|(key, _)| !is_timed(key)));

        let (ground, bits) =
            (world.view().ground, |wall: &Wall| [wall.from, wall.to].map(|end| end.to_array().map(f32::to_bits)));
        let copies =
            (0..ground.tile_count()).flat_map(|tile| walls.iter().map(move |wall| wall.shifted(ground.tile(tile).min)));
        let added = timed().flat_map(|it| match it {
            ActionKind::AddWall(wall) => std::slice::from_ref(wall),
            ActionKind::ReplaceWall { new, .. } => new,
            _ => &[],
        });
        let planned: HashSet<_> = copies.chain(added.cloned()).map(|wall| bits(&wall)).collect();
        let standing: HashSet<_> = world.walls().iter().map(bits).collect();
        walls.retain(|wall| standing.contains(&bits(wall)) || timed().any(|it| takes_away(it, wall)));
        walls.extend(
            world
                .walls()
                .iter()
                .filter(|wall| !planned.contains(&bits(wall)))
                .map(|wall| wall.shifted(-corner(world, wall.from))),
        );
        Self::new(scenario, world)
    }

    /// The entities that it has placed and that are in the world.
    pub fn present(&self, world: &World) -> Vec<Id> {
        self.placed.iter().flatten().copied().filter(|&id| world.get(id).is_some()).collect()
    }

    /// Follows an action that the world has accepted. `present` and `unborn` are from just before it.
    pub fn follow(&mut self, Action(action): &Action, world: &World, present: &[Id], unborn: Id) {
        let (plan, local) = (&mut self.scenario.plan, |point: Vec2| point - corner(world, point));
        match action.clone() {
            ActionKind::Set { key, value } => drop(self.scenario.set_value(&key, &value)),
            ActionKind::Add(placement) => {
                plan.entities.push(Placement { at: placement.at.map(local), ..placement });
                self.placed.push(Some(unborn));
            }
            ActionKind::Move { id, to } => {
                self.placed
                    .iter()
                    .zip(&mut plan.entities)
                    .filter(|(it, _)| **it == Some(id))
                    .for_each(|(_, it)| it.at = Some(local(to)));
            }
            ActionKind::AddWall(wall) => plan.walls.push(wall.shifted(-corner(world, wall.from))),
            ActionKind::ReplaceWall { old, new } => {
                let ground = world.view().ground;
                let corners =
                    [old.from, old.to, old.from.midpoint(old.to), Vec2::ZERO].map(|it| ground.corner_under(it));
                if let Some(corner) = corners.into_iter().find(|&corner| plan.walls.contains(&old.shifted(-corner))) {
                    plan.walls.retain(|wall| *wall != old.shifted(-corner));
                    plan.walls.extend(new.iter().map(|wall| wall.shifted(-corner)));
                }
            }
            ActionKind::Erase { at, radius } => plan.walls.retain(|wall| !wall.touches(local(at), radius)),
            _ => {}
        }
        for place in (0..self.placed.len()).rev() {
            if self.placed[place].is_some_and(|id| world.get(id).is_none() && present.contains(&id)) {
                self.placed.remove(place);
                let _ = self.scenario.plan.entities.remove(place);
            }
        }
        // A timed action can't remove a wall that is gone.
        let Plan { actions, walls, .. } = &mut self.scenario.plan;
        let added =
            actions.iter().filter_map(|it| if let ActionKind::AddWall(wall) = &it.kind { Some(wall) } else { None });
        let names = Vec::from_iter(walls.iter().chain(added).filter_map(|wall| wall.name.clone()));
        actions.retain(|timed| !matches!(&timed.kind, ActionKind::RemoveWall { name } if !names.contains(name)));
    }

    /// The id that a placed entity will have after a restart.
    pub fn next_id_of(&self, id: Id) -> Option<Id> {
        Id::new(self.placed.iter().position(|&placed| placed == Some(id))? as u64 + 1)
    }

    /// The scenario with one more change.
    pub fn with(&self, fixture: Fixture, world: &World) -> Result<Scenario> {
        let mut scenario = self.scenario.clone();
        let plan = &mut scenario.plan;
        let nest_at = |point: Vec2| {
            world.nests()[..plan.nests.len()].iter().position(|it| it.centre.distance(point) < it.radius.max(12.0))
        };
        match fixture {
            Fixture::Nest { from, to } => match nest_at(from) {
                Some(nest) => plan.nests[nest].at = Some((world.nests()[nest].centre + to - from).round()),
                None => plan.nests.push(NestPlan { at: Some(to), ..NestPlan::default() }),
            },
            Fixture::Gate { from, to } => {
                let name = (1..)
                    .map(|number| format!("line-{number}"))
                    .find(|name| plan.gates.iter().all(|it| it.name != *name));
                plan.gates.push(Gate { name: name.unwrap_or_default(), from, to });
            }
            Fixture::Goal(region) => plan.goal.get_or_insert_default().reach = Some(region),
            Fixture::Clear(point) => {
                let is_near = |gate: &Gate| {
                    Wall { name: None, from: gate.from, to: gate.to, thickness: 0.0 }.touches(point, 12.0)
                };
                match (plan.gates.iter().position(is_near), nest_at(point), &mut plan.goal) {
                    (Some(gate), ..) => drop(plan.gates.remove(gate)),
                    (_, _, Some(goal)) if goal.reach.is_some_and(|region| region.contains(point)) => {
                        goal.reach = None;
                        plan.goal
                            .take_if(|goal| goal.rid_of.is_none() && goal.at_least.is_empty() && goal.rule.is_none());
                    }
                    (_, Some(nest), _) => drop(plan.nests.remove(nest)),
                    _ => return Err(Error::input("there is no nest, gate or goal there", "click on one")),
                }
            }
            Fixture::Waypoint(id, point) => {
                let refusal = || {
                    Error::input(format!("{} can't have a route", world.name_of(id)), "drop a sentry, and select that")
                };
                let placement =
                    &mut plan.entities[self.placed.iter().position(|&it| it == Some(id)).ok_or_else(refusal)?];
                let mut lists = scenario.catalogue.constants.iter().filter(|it| it.kind == Kind::Points);
                let key = &lists.find(|it| it.section_and_name().0 == placement.species).ok_or_else(refusal)?.key;
                let mut route =
                    placement.set.0.get(key).map(Value::points).filter(|_| point.is_some()).unwrap_or_default();
                route.extend(point);
                placement.set.0.insert(
                    key.clone(),
                    Value::List(route.iter().map(|it| Value::pair(it.as_dvec2().into())).collect()),
                );
            }
        }
        Ok(scenario)
    }

    /// The level after its file has gone from `old` to `new`. What the user has changed and the file has not is kept.
    pub fn rebased(&self, old: &Scenario, new: &Scenario) -> Self {
        fn merge<T: Clone + PartialEq>(own: &[T], old: &[T], new: &[T]) -> Vec<T> {
            if old == new {
                return own.to_vec();
            }
            let kept = new.iter().filter(|item| own.contains(item) || !old.contains(item));
            kept.chain(own.iter().filter(|item| !old.contains(item) && !new.contains(item))).cloned().collect()
        }
        let (mut scenario, own) = (new.clone(), &self.scenario.plan);
        for (key, value) in
            own.settings.0.iter().filter(|&(key, value)| *value != old.value(key) && old.value(key) == new.value(key))
        {
            // One that the new file's machine refuses goes back to the file's value.
            let _ = scenario.set_value(key, value);
        }
        let (plan, old, new) = (&mut scenario.plan, &old.plan, &new.plan);
        plan.nests = merge(&own.nests, &old.nests, &new.nests);
        plan.walls = merge(&own.walls, &old.walls, &new.walls);
        plan.entities = merge(&own.entities, &old.entities, &new.entities);
        plan.gates = merge(&own.gates, &old.gates, &new.gates);
        plan.actions = merge(&own.actions, &old.actions, &new.actions);
        plan.goal = if old.goal == new.goal { own.goal.clone() } else { new.goal.clone() };
        plan.entities.retain(|placement| scenario.catalogue.find_species(&placement.species).is_ok());
        plan.forget_unknown(&scenario.catalogue, &mut Default::default());
        Self { scenario, placed: self.placed.clone() }
    }
}

/// The corner of the field that a point is on.
fn corner(world: &World, point: Vec2) -> Vec2 {
    world.view().ground.corner_under(point)
}

fn takes_away(action: &ActionKind, wall: &Wall) -> bool {
    match action {
        ActionKind::RemoveWall { name } => wall.name.as_ref() == Some(name),
        ActionKind::ReplaceWall { old, .. } => old == wall,
        ActionKind::Erase { at, radius } => wall.touches(*at, *radius),
        _ => false,
    }
}

impl Scenario {
    /// Each constant whose value differs in another: its key, its value here, and its value there.
    pub(crate) fn constants_unlike(&self, other: &Self) -> Vec<(String, Value, Value)> {
        let keys: std::collections::BTreeSet<_> =
            self.plan.settings.0.keys().chain(other.plan.settings.0.keys()).collect();
        let shared =
            keys.into_iter().filter(|key| self.catalogue.constant(key).and(other.catalogue.constant(key)).is_ok());
        shared
            .map(|key| (key.clone(), self.value(key), other.value(key)))
            .filter(|(_, here, there)| here != there)
            .collect()
    }

    /// Whether the two build the same world.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.plan.layout() == other.plan.layout() && self.constants_unlike(other).is_empty()
    }
}
