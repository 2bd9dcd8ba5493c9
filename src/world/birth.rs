//! Bringing an entity into the world, whether it is placed or spawned by another.

use std::sync::Arc;

use glam::Vec2;

use super::{Contest, Placement, Validate, World};
use crate::brain::ConfigIndex;
use crate::brain::{Context, Turn};
use crate::entity::Entity;
use crate::error::{Error, Result};
use crate::limits;
use crate::meter::{self, price};
use crate::panics;
use crate::space::{
    Address, Body, Colour, GroupKind, Id, Message, NestIndex, Outbox, Particulars, Side, SpeciesIndex, direction,
};
use crate::species::Species;

/// A newborn's `entry` may spawn another, and so on, this many times in one tick.
const GENERATIONS: usize = 8;

/// All that is known of an entity before it is born.
#[derive(Clone)]
pub(super) struct Birth {
    pub config: ConfigIndex,
    pub nest: NestIndex,
    /// Where it appears. If this is `None`, its species chooses.
    pub at: Option<Vec2>,
    pub facing: Vec2,
    pub side: Side,
    /// If this is `None`, it has its species' full health.
    pub health: Option<u32>,
    pub invulnerable: bool,
    pub colour: Option<Colour>,
    pub spawner: Option<Id>,
    /// A message that it hears in its first tick.
    pub brief: Option<Box<Message>>,
    /// The census counts the birth under this word, such as `spawned` or `dropped`.
    pub word: &'static str,
}

impl World {
    /// Puts a new entity in the world and runs its first `entry`.
    pub fn add_entity(&mut self, placement: &Placement) -> Result<Id> {
        let added = self.place(placement);
        self.deliver_mail();
        self.check_for_panic()?;
        added
    }

    pub(super) fn place(&mut self, placement: &Placement) -> Result<Id> {
        let mut placement = placement.clone();
        placement.validate(&self.plan, &self.catalogue)?;
        let tile = placement.at.map_or(0, |at| self.view.ground.tile_at(at));
        let birth = self.birth_for(&placement, tile, placement.at)?;
        self.bring(birth).ok_or_else(|| Error::input(at_the_limit(), "remove some first"))
    }

    pub(super) fn plain_birth(&self, species: SpeciesIndex, nest: NestIndex) -> Birth {
        let config = self.configs.plain(species, self.colony_at(nest));
        let side = self.catalogue.species(species).side;
        Birth {
            config,
            nest,
            at: None,
            facing: Vec2::X,
            side,
            health: None,
            invulnerable: false,
            colour: None,
            spawner: None,
            brief: None,
            word: "spawned",
        }
    }

    /// The birth of a load that has been dropped. A load that came from a pile becomes a pile of one.
    pub(super) fn one_load(&self, load: SpeciesIndex, nest: NestIndex, at: Vec2) -> Birth {
        let plain = self.plain_birth(load, nest);
        Birth { at: Some(at), health: Some(self.configs.get(plain.config).health.min(1)), word: "dropped", ..plain }
    }

    /// The birth of a placed entity. It belongs to the nest that the placement names, or to its side's nest in a
    /// contest, or else to the nearest nest on the tile.
    pub(super) fn birth_for(&mut self, placement: &Placement, tile: usize, at: Option<Vec2>) -> Result<Birth> {
        let first = tile * self.plan.colonies();
        let distance = |&nest: &usize| at.map_or(0, |at| self.view.nests[nest].centre.distance(at).to_bits());
        let side = self.plan.contest().and(Contest::SIDES.iter().position(|&side| side == placement.species));
        let nest = match (&placement.nest, side) {
            (Some(name), _) => first + self.plan.find_colony(name)?.index(),
            (None, Some(side)) => side,
            (None, None) => (first..first + self.plan.colonies()).min_by_key(distance).unwrap_or(first),
        };
        let plain = self.plain_birth(self.catalogue.find_species(&placement.species)?, NestIndex(nest as u32));
        Ok(Birth {
            config: self.config_with(plain.config, &placement.set)?,
            at,
            facing: placement.facing.map_or(plain.facing, direction),
            side: placement.side.unwrap_or(plain.side),
            invulnerable: placement.invulnerable,
            colour: placement.colour,
            ..plain
        })
    }

    pub(super) fn config_with(&mut self, plain: ConfigIndex, own: &crate::constants::Settings) -> Result<ConfigIndex> {
        if let Some(known) = self.configs.find(plain, own) {
            return Ok(known);
        }
        Arc::make_mut(&mut self.configs).add(&self.catalogue, &self.settings, plain, own)
    }

    /// Gives birth between ticks, and carries out whatever the newborn's first `entry` asks for.
    pub(super) fn bring(&mut self, birth: Birth) -> Option<Id> {
        let mut outbox = Outbox::default();
        let id = self.give_birth(birth, &mut outbox);
        if !outbox.is_empty() {
            let spawned = self.resolve_between_ticks(&mut outbox);
            self.bring_spawned(spawned);
        }
        id
    }

    #[must_use]
    pub(super) fn resolve_between_ticks(&mut self, outbox: &mut Outbox) -> Vec<Birth> {
        self.carry_talk(&mut outbox.talk, self.tick().minus(1));
        self.resolve(outbox)
    }

    /// Births come between ticks, however they were asked for, so every newborn takes its first turn at age 0.
    pub(super) fn bring_spawned(&mut self, mut spawned: Vec<Birth>) {
        for _ in 0..GENERATIONS {
            if spawned.is_empty() {
                return;
            }
            let mut outbox = Outbox::default();
            for birth in spawned {
                self.give_birth(birth, &mut outbox);
            }
            spawned = self.resolve_between_ticks(&mut outbox);
        }
        if let Some(birth) = spawned.first() {
            let name = self.catalogue.species(self.configs.get(birth.config).species).name;
            self.notice(format!("a `{name}` is spawned at birth without end, and that was stopped"));
        }
    }

    pub(super) fn has_room_for(&mut self, newcomers: usize) -> bool {
        let has_room = (self.entities.len() + newcomers) as u64 <= limits::ENTITIES.most;
        if !has_room {
            self.notice(format!("{}, so newcomers are turned away", at_the_limit()));
        }
        has_room
    }

    /// Whether a run that is being marked has reached its limit of spawned entities, counting `unborn` more.
    pub(crate) fn is_overrun(&self, unborn: usize) -> bool {
        self.plan.is_judged && (self.view.spawned_count() + unborn) as u64 >= limits::JUDGED_SPAWNS.most
    }

    fn give_birth(&mut self, birth: Birth, outbox: &mut Outbox) -> Option<Id> {
        if !self.has_room_for(1) {
            return None;
        }
        let context = self.catalogue.context(&self.view);
        let newborn = self.newborn(self.next_id, &birth, &context, outbox);
        self.note_mistakes(context.mistakes.take());
        let id = self.next_id;
        self.admit(newborn?, birth);
        self.next_id = id.next();
        Some(id)
    }

    /// An entity that has run its first `entry`, but is not yet in the world. There is none if that panics.
    pub(super) fn newborn(&self, id: Id, birth: &Birth, context: &Context, outbox: &mut Outbox) -> Option<Entity> {
        let now = self.tick();
        let config = self.configs.get(birth.config);
        let turn = Turn::new(id, now, config, context);
        meter::charge(price::BIRTH, 1);
        let mut body = Body::at(self.view.nests[birth.nest.index()].centre, birth.nest, birth.side);
        body.facing = birth.facing;
        body.health = birth.health.unwrap_or(config.health);
        if birth.invulnerable || birth.spawner.is_some() || birth.colour.is_some() {
            let Birth { invulnerable, spawner, colour, .. } = *birth;
            *body.particulars_mut() = Particulars { invulnerable, spawner, colour, ..Particulars::default() };
        }
        if self.plan.contest().is_some() {
            self.give_a_number(config.species, &mut body);
        }
        // If the `entry` panics, whatever it has added to the outbox is taken out again.
        let commands_before = outbox.commands.len();
        let deposits_before = outbox.deposits.len();
        let talk_before = outbox.talk.len();
        let started = panics::catch(|| {
            let at = birth.at.unwrap_or_else(|| config.rules.arrival(&turn, &body));
            body.put_at(self.view.free_point(if at.is_finite() { at } else { body.location }, config.radius));
            config.rules.start(&turn, &mut body, outbox)
        });
        let Ok(brain) = started.map_err(|panic| turn.note_panic(*panic)) else {
            outbox.commands.truncate(commands_before);
            outbox.deposits.truncate(deposits_before);
            outbox.talk.truncate(talk_before);
            return None;
        };
        Some(Entity::new(id, config.species, birth.config, now, body, brain))
    }

    pub(super) fn admit(&mut self, newborn: Entity, birth: Birth) {
        self.census.count(newborn.species, self.colony_at(birth.nest), birth.word);
        if let Some(message) = birth.brief {
            self.post([(*message, Address::One(newborn.id))], self.tick().minus(1));
        }
        self.insert(newborn);
    }

    /// Puts a newborn or a loaded entity into the map, the view and the census.
    pub(super) fn insert(&mut self, mut entity: Entity) {
        let &Species { name, radius, .. } = self.catalogue.species(entity.species);
        let colony = self.colony_at(entity.body.nest);
        let state = entity.brain.current();
        if self.plan.contest().is_some() {
            // Those that arrive together have been given the same number, and those of an older save have none.
            self.give_a_number(entity.species, &mut entity.body);
        }
        entity.slot = self.view.insert(GroupKind::of(name, radius, colony, &entity.body), entity.id, &entity.body);
        self.view.show_state(entity.slot, state.0);
        self.census.join(entity.species, colony, state);
        self.residents.join(entity.species, self.plan.tile_of(entity.body.nest));
        self.entities.insert(entity.id, entity);
    }
}

fn at_the_limit() -> String {
    format!("the world has reached its limit of {} entities", limits::ENTITIES.most)
}
