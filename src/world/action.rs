//! Everything that a user can do to a running world.
//!
//! Replay and rewind repeat these actions, so a change that is made in any other way would be lost.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Placement, Timed, Validate, World};
use crate::constants::ConstantValue;
use crate::entity::Entity;
use crate::error::{Error, Result};
use crate::language::{Machines, Renaming, saved_machines};
use crate::meter::{self, price};
use crate::space::{Blow, Controls, Id, Message, Side, Wall, Walls};
use crate::time::Tick;
use crate::{limits, names};

/// One thing done to a world between ticks, with [`World::apply`]. It serialises as a timed action is written in a
/// scenario file, so a list of actions and their ticks replays a run exactly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
#[must_use]
pub struct Action(pub(crate) ActionKind);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum ActionKind {
    Set {
        key: String,
        value: ConstantValue,
    },
    Add(Placement),
    Move {
        id: Id,
        to: Vec2,
    },
    Remove {
        id: Id,
    },
    AddWall(Wall),
    RemoveWall {
        name: String,
    },
    ReplaceWall {
        old: Wall,
        new: Vec<Wall>,
    },
    Erase {
        at: Vec2,
        radius: f32,
    },
    Paint {
        scent: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        nest: Option<String>,
        at: Vec2,
        radius: f32,
        amount: f32,
    },
    Steer(Controls),
    /// Replaces the machines that come from files. `species` holds all of them, and not only those that have changed.
    Remodel {
        #[serde(deserialize_with = "saved_machines")]
        species: Machines,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        renaming: Option<Renaming>,
    },
    Hurt {
        id: Id,
        damage: u32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        from: Option<Vec2>,
    },
    Send {
        id: Id,
        message: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        point: Option<Vec2>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        entity: Option<Id>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        number: Option<f32>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        delay: Option<f32>,
    },
}

impl Action {
    /// Changes a constant. The value is written as in TOML. One that needs a restart is refused.
    pub fn set(key: &str, value: impl std::fmt::Display) -> Self {
        Self(ActionKind::Set { key: key.to_owned(), value: ConstantValue::parse(&value.to_string()) })
    }

    /// Adds an entity.
    pub fn add(placement: Placement) -> Self {
        Self(ActionKind::Add(placement))
    }

    /// Puts an entity somewhere else.
    pub fn move_to(id: Id, to: Vec2) -> Self {
        Self(ActionKind::Move { id, to })
    }

    /// Removes an entity.
    pub fn remove(id: Id) -> Self {
        Self(ActionKind::Remove { id })
    }

    /// Adds a wall. Whatever stood there is moved out of it.
    pub fn add_wall(from: Vec2, to: Vec2, thickness: f32) -> Self {
        Self(ActionKind::AddWall(Wall { name: None, from, to, thickness }))
    }

    /// Removes the wall that a scenario gave this name, on every tile. If there is none, it does nothing.
    pub fn remove_wall(name: &str) -> Self {
        Self(ActionKind::RemoveWall { name: name.to_owned() })
    }

    /// Removes the walls, the scent and the neutral things, such as food, that a circle touches.
    pub fn erase(at: Vec2, radius: f32) -> Self {
        Self(ActionKind::Erase { at, radius })
    }

    /// Lays a cloud of scent, for every colony, that is `amount` strong in the middle.
    pub fn paint(scent: &str, at: Vec2, radius: f32, amount: f32) -> Self {
        Self(ActionKind::Paint { scent: scent.to_owned(), nest: None, at, radius, amount })
    }

    /// Takes health from an entity, as a bite `from` that point would.
    pub fn hurt(id: Id, damage: u32, from: Vec2) -> Self {
        Self(ActionKind::Hurt { id, damage, from: Some(from) })
    }

    /// Sends an entity a message, which it hears in the next tick unless others are waiting.
    pub fn send(id: Id, message: impl Into<Message>) -> Self {
        let Message { name, point, entity, number, delay, .. } = message.into();
        Self(ActionKind::Send {
            id,
            message: name.to_owned(),
            point,
            entity,
            number,
            delay: Some(delay).filter(|&it| it > 0.0),
        })
    }

    /// Sets the [`Controls`] of whatever is being played. They hold until they are set again.
    pub fn steer(walk: Vec2, aim: Option<Vec2>, fire: bool) -> Self {
        Self(ActionKind::Steer(Controls { walk, aim, fire }))
    }
}

impl World {
    /// Does an action now. An action that is refused changes nothing.
    pub fn apply(&mut self, action: &Action) -> Result<()> {
        let done = self.carry_out(action.0.clone());
        self.deliver_mail();
        self.check_for_panic()?;
        done
    }

    fn carry_out(&mut self, mut kind: ActionKind) -> Result<()> {
        kind.validate(&self.plan, &self.catalogue)?;
        let missing =
            |id: Id| Error::input(format!("there is no entity {id} now"), "use the id of one that is in the world");
        match kind {
            ActionKind::Set { key, value } => {
                Arc::make_mut(&mut self.settings).0.insert(key, value);
                self.retune();
            }
            ActionKind::Add(placement) => {
                self.place(&placement)?;
            }
            ActionKind::Move { id, to } => self.put(id, to).ok_or_else(|| missing(id))?,
            ActionKind::Remove { id } => {
                self.remove_entity(id).ok_or_else(|| missing(id))?;
            }
            ActionKind::AddWall(wall) => self.add_wall(wall)?,
            ActionKind::RemoveWall { name } => self.remove_walls(|wall| wall.name.as_ref() == Some(&name)),
            ActionKind::ReplaceWall { old, new } => {
                limits::WALLS.check((self.walls().len() + new.len()) as u64, "walls")?;
                self.remove_walls(|wall| *wall == old);
                for wall in new {
                    self.add_wall(wall)?;
                }
            }
            ActionKind::Erase { at, radius } => self.erase(at, radius),
            ActionKind::Paint { scent, nest, at, radius, amount } => {
                let only = nest.map(|name| self.plan.find_colony(&name)).transpose()?;
                for layer in self.view.trails.layers_named(&scent, only) {
                    self.view.trails.puff(layer, at, radius, amount, &self.view.walls);
                }
            }
            ActionKind::Remodel { species, renaming } => self.remodel(species, renaming.as_ref())?,
            ActionKind::Steer(controls) => self.view.controls = controls,
            ActionKind::Hurt { id, damage, from } => {
                let on_its_left = self.get(id).ok_or_else(|| missing(id))?.location() - Vec2::X * 10.0;
                if self.hurt(id, damage, from.unwrap_or(on_its_left), Blow::Bite) {
                    self.kill(id, None);
                }
            }
            ActionKind::Send { id, message, point, entity, number, delay } => {
                self.get(id).ok_or_else(|| missing(id))?;
                let message = Message::new(names::keep(&message)?).at(point).about(entity).with_number(number);
                self.send_from_outside(id, message.delayed(delay.unwrap_or(0.0)));
            }
        }
        Ok(())
    }

    pub(super) fn do_timed_actions(&mut self) {
        let plan = self.plan.clone();
        let now = self.tick();
        let first = plan.actions.partition_point(|timed| Tick::nearest(timed.seconds) < now);
        let due = plan.actions[first..].iter().take_while(|timed| Tick::nearest(timed.seconds) == now);
        let is_set = |timed: &Timed| matches!(timed.kind, ActionKind::Set { .. });
        for (timed, next) in due.clone().zip(due.skip(1).map(Some).chain([None])) {
            if timed.added_at_the_start().is_some() {
                Arc::make_mut(&mut self.placed_ids).push(self.next_id);
            }
            // Reading every entity's constants again is slow, so only the last of several changes does it.
            if let ActionKind::Set { key, value } = &timed.kind
                && next.is_some_and(is_set)
            {
                Arc::make_mut(&mut self.settings).0.insert(key.clone(), value.clone());
            } else if let Err(error) = self.carry_out(timed.kind.clone()) {
                self.notice(format!("the action at {} s was not done: {error}", timed.seconds));
            }
        }
    }

    fn put(&mut self, id: Id, to: Vec2) -> Option<()> {
        let entity = self.entities.get_mut(&id)?;
        let to = self.view.free_point(to, self.configs.get(entity.config).radius);
        entity.body.put_at(to);
        self.view.update(entity.slot, id, &entity.body);
        Some(())
    }

    fn add_wall(&mut self, wall: Wall) -> Result<()> {
        limits::WALLS.check(self.view.walls.all().len() as u64 + 1, "walls")?;
        meter::charge(price::POINT, self.entities.len());
        if !meter::affords(price::NEW_WALL, 1) {
            return Ok(());
        }
        let is_under = |entity: &&Entity| wall.touches(entity.location(), self.configs.get(entity.config).radius);
        let under: Vec<_> =
            self.entities.values().filter(is_under).map(|entity| (entity.id, entity.location())).collect();
        self.change_walls(|walls| walls.add(wall));
        for (id, location) in under {
            self.put(id, location);
        }
        Ok(())
    }

    fn remove_walls(&mut self, goes: impl Fn(&Wall) -> bool) {
        if self.view.walls.all().iter().any(&goes) {
            self.change_walls(|walls| walls.remove(goes));
        }
    }

    pub(super) fn change_walls(&mut self, change: impl FnOnce(&mut Walls)) {
        change(Arc::make_mut(&mut self.view.walls));
        for entity in self.entities.values_mut() {
            entity.body.forget_way();
        }
    }

    fn erase(&mut self, at: Vec2, radius: f32) {
        self.remove_walls(|wall| wall.touches(at, radius));
        self.view.trails.erase(at, radius);
        for id in self.things_touching(at, radius) {
            self.remove_entity(id);
        }
    }

    /// The neutral things that a circle touches, which are the entities that the eraser removes.
    pub(crate) fn things_touching(&self, at: Vec2, radius: f32) -> Vec<Id> {
        let things =
            self.view.groups.iter().filter(|group| group.kind.side == Side::Neutral).flat_map(|group| group.living());
        things.filter(|seen| seen.location.distance(at) < radius + seen.radius()).map(|seen| seen.id).collect()
    }
}

impl Timed {
    pub fn added_at_the_start(&self) -> Option<&Placement> {
        match &self.kind {
            ActionKind::Add(placement) if self.seconds == 0.0 => Some(placement),
            _ => None,
        }
    }
}
