//! Writing what a user does to a running world into its scenario, so that a restart builds what is on screen.
//!
//! A plan's lists are repeated on each tile. So in a world of several tiles, a change becomes an action at 0 seconds.

use std::collections::{BTreeMap, HashSet};

use super::{Scenario, renumber};
use crate::document::{Document, Origin};
use crate::error::Result;
use crate::files::Files;
use crate::save::{Save, SavedLevel};
use crate::space::{Id, Wall};
use crate::world::{Action, ActionKind, Placement, Plan, Timed, World};

/// A scenario, and which of a running world's entities it placed.
#[derive(Clone)]
pub(crate) struct Level {
    pub scenario: Scenario,
    /// By an entity's id: the line of the plan that put it there, and that must change if it is moved or removed.
    pub placed: BTreeMap<Id, Placement>,
}

impl Level {
    /// `world` must have been built from `scenario`, and not opened from a save.
    pub fn new(scenario: Scenario, world: &World) -> Self {
        let placed = world.placed_ids().iter().copied().zip(placements(&scenario.plan).cloned()).collect();
        Self { scenario, placed }
    }

    /// A save from the window holds its level. For any other save, the level is worked out from the world.
    pub fn of_save(Save { world, level }: &Save, files: &dyn Files) -> Result<Self> {
        let mut scenario = match level {
            Some(level) => {
                let document = Document::new(Origin::Text(world.plan().name.clone()), &level.text);
                Scenario::read(files, document, world.catalogue())?
            }
            None => Scenario::of(world).standing_alone(files)?,
        };
        let mut plan = scenario.plan.clone();
        take_constants_of(world, &mut plan);
        if level.is_none() {
            take_walls_of(world, &mut plan);
        }
        scenario = scenario.with_plan(&plan)?;
        Ok(match level {
            Some(level) => Self { scenario, placed: level.placed.clone() },
            None if placements(&plan).next().is_none() => Self { scenario, placed: BTreeMap::new() },
            // Only building the world again tells which ids its placements got.
            None => Self::new(scenario, &World::new(world.plan(), world.catalogue().clone(), world.seed())?),
        })
    }

    pub fn for_a_save(&self, files: &dyn Files) -> Result<SavedLevel> {
        Ok(SavedLevel {
            text: self.scenario.standing_alone(files)?.document.text().to_owned(),
            placed: self.placed.clone(),
        })
    }

    /// This level with an action written into it. `world` must not have been given the action yet.
    pub fn after(&self, Action(action): &Action, world: &World) -> Result<Self> {
        let mut level = self.clone();
        let mut plan = self.scenario.plan.clone();
        match action.clone() {
            ActionKind::Set { key, value } => level.scenario = self.scenario.with_constant(&key, &value)?,
            ActionKind::Add(placement) => {
                level.placed.insert(world.next_id(), placement.clone());
                let place = if is_tiled(world) {
                    at_the_start(action, &mut plan);
                    placements(&plan).count() - 1
                } else {
                    plan.entities.push(placement);
                    plan.entities.len() - 1
                };
                renumber::make_room(&mut plan, place, &self.scenario.catalogue);
            }
            ActionKind::Move { id, .. } | ActionKind::Remove { id } => level.follow(id, action, &mut plan, world),
            ActionKind::AddWall(wall) => replace_wall(None, vec![wall], &mut plan, world),
            ActionKind::ReplaceWall { old, new } => replace_wall(Some(&old), new, &mut plan, world),
            ActionKind::Erase { at, radius } => {
                for wall in world.walls().iter().filter(|wall| wall.touches(at, radius)) {
                    replace_wall(Some(wall), Vec::new(), &mut plan, world);
                }
                for id in world.things_touching(at, radius) {
                    level.follow(id, &ActionKind::Remove { id }, &mut plan, world);
                }
            }
            _ => {}
        }
        if plan != self.scenario.plan {
            level.scenario = self.scenario.with_plan(&plan)?;
        }
        Ok(level)
    }

    /// Writes an entity's move or removal into the plan, if the level placed that entity.
    fn follow(&mut self, id: Id, action: &ActionKind, plan: &mut Plan, world: &World) {
        let place = id.number() as usize - 1;
        let population = first_population(world);
        let per_tile = (population / world.view().ground.tile_count()).max(1);
        // Each tile is filled in turn, and the plan's own entities come first on it.
        let is_listed = place < population && place % per_tile < plan.entities.len();
        if is_tiled(world) && is_listed {
            let moves_it = |timed: &Timed| matches!(timed.kind, ActionKind::Move { id: moved, .. } if moved == id);
            plan.actions.retain(|timed| timed.seconds > 0.0 || !moves_it(timed));
            at_the_start(action, plan);
        } else if let ActionKind::Move { to, .. } = action {
            self.replace(id, self.placed.get(&id).map(|placement| placement.clone().at(*to)), plan);
        } else {
            self.replace(id, None, plan);
        }
    }

    /// Changes or removes what the plan says of a placed entity.
    pub(super) fn replace(&mut self, id: Id, new: Option<Placement>, plan: &mut Plan) {
        let Some(old) = self.placed.remove(&id) else { return };
        self.placed.extend(new.clone().map(|new| (id, new)));
        // Placements that are alike are told apart by their order.
        let alike_before = self.placed.range(..id).filter(|(_, other)| **other == old).count();
        let alike = placements(plan).enumerate().filter(|(_, other)| **other == old);
        let Some(place) = alike.map(|(place, _)| place).nth(alike_before) else { return };
        if new.is_none() {
            renumber::close_the_gap(plan, place, &self.scenario.catalogue);
        }
        let Some(added_before) = place.checked_sub(plan.entities.len()) else {
            plan.entities.splice(place..=place, new);
            return;
        };
        let mut adding = (0..plan.actions.len()).filter(|&row| plan.actions[row].added_at_the_start().is_some());
        if let Some(row) = adding.nth(added_before) {
            let new = new.map(|placement| Timed { seconds: 0.0, kind: ActionKind::Add(placement) });
            plan.actions.splice(row..=row, new);
        }
    }
}

/// What a plan puts in the world before the first tick, in the order of [`World::placed_ids`].
fn placements(plan: &Plan) -> impl Iterator<Item = &Placement> {
    plan.entities.iter().chain(plan.actions.iter().filter_map(Timed::added_at_the_start))
}

fn is_tiled(world: &World) -> bool {
    world.view().ground.tile_count() > 1
}

/// How many entities a world is built with, before any action.
fn first_population(world: &World) -> usize {
    world.plan().check_size(world.catalogue()).unwrap_or_default() as usize
}

fn at_the_start(action: &ActionKind, plan: &mut Plan) {
    plan.actions.push(Timed { seconds: 0.0, kind: action.clone() });
}

/// Puts the `new` walls in the place of the `old` one. With no old wall this adds, and with no new ones it removes.
fn replace_wall(old: Option<&Wall>, new: Vec<Wall>, plan: &mut Plan, world: &World) {
    let listed = old.and_then(|old| plan.walls.iter().position(|wall| wall == old)).filter(|_| !is_tiled(world));
    match (old.cloned(), listed) {
        (_, Some(place)) => {
            plan.walls.splice(place..=place, new);
        }
        (Some(old), None) => {
            // The replacement must come after any action that makes the old wall.
            let making = plan.actions.iter().rfind(|timed| walls_made_by(&timed.kind).contains(&old));
            let seconds = making.map_or(0.0, |timed| timed.seconds);
            plan.actions.push(Timed { seconds, kind: ActionKind::ReplaceWall { old, new } });
        }
        (None, _) if is_tiled(world) => {
            for wall in new {
                at_the_start(&ActionKind::AddWall(wall), plan);
            }
        }
        (None, _) => plan.walls.extend(new),
    }
    // A timed action can't remove a wall that is gone.
    let made = plan.actions.iter().flat_map(|timed| walls_made_by(&timed.kind));
    let names = HashSet::<String>::from_iter(plan.walls.iter().chain(made).filter_map(|wall| wall.name.clone()));
    plan.actions.retain(|timed| !matches!(&timed.kind, ActionKind::RemoveWall { name } if !names.contains(name)));
}

fn walls_made_by(action: &ActionKind) -> &[Wall] {
    match action {
        ActionKind::AddWall(wall) => std::slice::from_ref(wall),
        ActionKind::ReplaceWall { new, .. } => new,
        _ => &[],
    }
}

/// Writes into the plan each constant that has changed since a world began, except those that its timed actions set.
fn take_constants_of(world: &World, plan: &mut Plan) {
    let original = world.plan();
    for (key, value) in &world.settings().0 {
        let sets_it = |timed: &Timed| matches!(&timed.kind, ActionKind::Set { key: set, .. } if set == key);
        let has_changed = original.settings.0.get(key) != Some(value);
        if has_changed && !original.actions.iter().any(sets_it) {
            plan.settings.0.insert(key.clone(), value.clone());
        }
    }
}

/// Writes into the plan each wall that has been added to a world or removed from it, except by its timed actions.
fn take_walls_of(world: &World, plan: &mut Plan) {
    let ground = world.view().ground;
    let timed = || world.plan().actions.iter().map(|timed| &timed.kind);
    let corners = (0..ground.tile_count()).map(|tile| ground.tile(tile).min);
    let listed = corners.flat_map(|corner| world.plan().walls.iter().map(move |wall| wall.shifted(corner)));
    let built = Vec::from_iter(listed.chain(world.walls_of_the_map()));
    let ends = |wall: &Wall| [wall.from, wall.to].map(|end| end.to_array().map(f32::to_bits));
    let planned = HashSet::<_>::from_iter(built.iter().chain(timed().flat_map(walls_made_by)).map(ends));
    let standing = HashSet::<_>::from_iter(world.walls().iter().map(ends));
    let removes = |action: &ActionKind, wall: &Wall| match action {
        ActionKind::RemoveWall { name } => wall.name.as_ref() == Some(name),
        ActionKind::ReplaceWall { old, .. } => old == wall,
        ActionKind::Erase { at, radius } => wall.touches(*at, *radius),
        _ => false,
    };
    let is_gone = |wall: &&Wall| !standing.contains(&ends(wall)) && !timed().any(|action| removes(action, wall));
    for gone in built.iter().filter(is_gone) {
        replace_wall(Some(gone), Vec::new(), plan, world);
    }
    let added = world.walls().iter().filter(|wall| !planned.contains(&ends(wall)));
    replace_wall(None, added.cloned().collect(), plan, world);
}
