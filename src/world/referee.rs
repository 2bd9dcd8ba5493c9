//! The referee, which carries out the commands that entities have queued in their turns.
//!
//! Commands go in id order, so the oldest entity wins any race. Under fair play, dice decide a race for a load.

use glam::Vec2;

use super::birth::Birth;
use super::{Contest, World};
use crate::entity::Entity;
use crate::limits;
use crate::space::{Actor, Blow, Colony, Command, Id, NestIndex, Outbox, Side, SpeciesIndex, Wound};

impl World {
    /// Carries out everything in the outbox, and leaves it empty. Returns those who have been spawned, yet to be born.
    #[must_use]
    pub(super) fn resolve(&mut self, outbox: &mut Outbox) -> Vec<Birth> {
        for deposit in outbox.deposits.drain(..) {
            self.view.trails.add(deposit);
        }
        outbox.sort_commands();
        if self.plan.fair_play().is_some() {
            outbox.draw_lots(self.view.dice_key);
        }
        let mut spawned = Vec::new();
        for (actor, command) in &outbox.commands {
            if !matches!(command, Command::Complain(_) | Command::Share(..)) {
                self.watch.has_acted(*actor, self.view.tick);
            }
            self.obey(*actor, command, &mut spawned);
        }
        outbox.commands.clear();
        if std::mem::take(&mut self.view.trails.overflowed) {
            self.notice(format!("the world is too large for scent: the limit is {} cells", limits::SCENT_CELLS.most));
        }
        spawned
    }

    fn obey(&mut self, actor: Actor, command: &Command, spawned: &mut Vec<Birth>) {
        // A carrier lets go in its own turn, and others see that from now on.
        if matches!(command, Command::Deliver { .. } | Command::PutDown { .. } | Command::UseUp(_))
            && let Some(carrier) = self.entities.get(&actor.id)
        {
            self.view.show_load(carrier.slot, carrier.body.load);
        }
        match *command {
            Command::PickUp(target) | Command::TakeFrom(target) if self.has_just_been_put_down(target) => {}
            Command::Steal(nest) => self.steal(actor.id, nest),
            Command::PickUp(target) => self.pick_up(actor.id, target),
            Command::TakeFrom(pile) => self.take_from(actor.id, pile),
            Command::Hurt { target, damage, from, blow } => {
                if self.hurt(target, damage, from, blow) {
                    self.census.credit(actor.species, "killed", self.entities[&target].species);
                    self.kill(target, (blow == Blow::Hunt).then_some(actor.id));
                }
            }
            Command::Deliver { load, at } => {
                self.census.credit(actor.species, "delivered", load);
                self.deliver(actor.nest, load, at);
                if let Some(side) = self.side_in_the_contest(actor.species) {
                    self.census.ledger.note_delivery(side, actor.id);
                }
            }
            Command::Heal(target, amount) => self.heal(target, amount),
            Command::PutDown { load, at } if self.plan.fair_play().is_some() => {
                // Only a neutral thing goes back on the ground. A creature that was killed would come back to life.
                if self.catalogue.species(load).side == Side::Neutral {
                    spawned.push(Birth { spawner: Some(actor.id), ..self.one_load(load, actor.nest, at) });
                } else {
                    self.census.count(load, self.colony_at(actor.nest), "lost");
                }
            }
            Command::PutDown { load, at } => {
                let plain = self.plain_birth(load, actor.nest);
                spawned.push(Birth { at: Some(at), spawner: Some(actor.id), word: "dropped", ..plain });
            }
            Command::UseUp(load) => self.census.count(load, self.colony_at(actor.nest), "used"),
            Command::Eat(loads) => {
                let store = &mut self.view.nests[actor.nest.index()].store;
                if let Some(eater) = self.entities.get_mut(&actor.id).filter(|_| *store >= loads) {
                    *store -= loads;
                    eater.body.particulars_mut().last_meal = Some(self.view.tick);
                }
            }
            Command::Spawn { species, at, facing, cost, ref brief } => match self.catalogue.find_species(species) {
                Ok(species) if self.view.nests[actor.nest.index()].store >= cost => {
                    if !self.is_overrun(spawned.len()) && self.has_room_for(spawned.len() + 1) {
                        self.view.nests[actor.nest.index()].store -= cost;
                        let plain = self.plain_birth(species, actor.nest);
                        let spawner = Some(actor.id);
                        let brief = brief.clone();
                        spawned.push(Birth { at: Some(at), facing, side: actor.side, spawner, brief, ..plain });
                    }
                }
                Ok(_) => {}
                Err(_) => self.complain(
                    actor.id,
                    actor.species,
                    &format!("spawned `{species}`, which is not in the catalogue"),
                ),
            },
            Command::Puff { layer, at, radius, amount } => {
                self.bill_for(actor.id);
                self.view.trails.puff(layer, at, radius, amount, &self.view.walls)
            }
            Command::Count(word, amount) => {
                self.census.count_by(actor.species, self.colony_at(actor.nest), word, amount.into())
            }
            Command::Share(place, ref change) => self.change_shared(actor, place, change.clone()),
            Command::Leave(word) => {
                self.take_out(actor.id, word);
            }
            Command::Complain(what) => self.complain(actor.id, actor.species, what),
        }
    }

    /// Under fair play, a load that has been put down must lie for a moment before anyone can pick it up.
    fn has_just_been_put_down(&self, load: Id) -> bool {
        let Some(limits) = self.plan.fair_play() else { return false };
        let put_down = self.get(load).filter(|entity| entity.body.particulars().spawner.is_some());
        put_down.is_some_and(|entity| self.tick().seconds_since(entity.born) < limits.seconds_to_lie())
    }

    /// A store is only a number, so what is stolen is of the kind that was last delivered.
    fn steal(&mut self, thief: Id, nest: NestIndex) {
        let latest = self.heaps.latest(nest);
        if let Some(load) = latest.or_else(|| self.catalogue.find_species(Contest::FOOD).ok())
            && self.has_free_hands(thief)
            && self.view.nests[nest.index()].store > 0
        {
            self.view.nests[nest.index()].store -= 1;
            self.census.count(load, self.colony_at(nest), "stolen");
            self.load_with(thief, load);
            self.note_taking(thief, None);
        }
    }

    fn has_free_hands(&self, id: Id) -> bool {
        self.get(id).is_some_and(|entity| entity.body.load.is_none())
    }

    fn load_with(&mut self, id: Id, load: SpeciesIndex) {
        if let Some(carrier) = self.entities.get_mut(&id) {
            carrier.body.load = Some(load);
            self.view.show_load(carrier.slot, Some(load));
        }
    }

    fn pick_up(&mut self, carrier: Id, target: Id) {
        if carrier != target
            && self.has_free_hands(carrier)
            && let Some(taken) = self.take_out(target, None)
        {
            self.load_with(carrier, taken.species);
        }
    }

    fn take_from(&mut self, carrier: Id, pile: Id) {
        if carrier == pile || !self.has_free_hands(carrier) {
            return;
        }
        let Some(Entity { body, slot, species, .. }) = self.entities.get_mut(&pile).filter(|pile| pile.body.health > 0)
        else {
            return;
        };
        body.health -= u32::from(!body.particulars().invulnerable);
        let left = body.health;
        let species = *species;
        self.view.update(*slot, pile, body);
        self.load_with(carrier, species);
        self.note_taking(carrier, Some(pile));
        if left == 0 {
            self.take_out(pile, Some("emptied"));
        }
    }

    /// Returns whether this blow was the one that killed.
    pub(super) fn hurt(&mut self, target: Id, damage: u32, from: Vec2, blow: Blow) -> bool {
        let Some(Entity { body, slot, species, .. }) = self.entities.get_mut(&target) else { return false };
        if body.health == 0 || body.particulars().invulnerable {
            return false;
        }
        body.health = body.health.saturating_sub(damage);
        body.particulars_mut().wound = Some(Wound { from, when: self.view.tick });
        self.view.update(*slot, target, body);
        let colony = self.plan.colony_at(body.nest);
        self.census.count(*species, colony, if blow == Blow::Shot { "struck" } else { "bitten" });
        if body.is_dead() {
            self.census.count(*species, colony, "killed");
        }
        body.is_dead()
    }

    pub(super) fn heal(&mut self, target: Id, amount: u32) {
        let living = self.entities.get_mut(&target).filter(|entity| entity.body.health > 0);
        let Some(Entity { body, slot, config, .. }) = living else { return };
        let most = self.configs.get(*config).health.max(body.health);
        body.health = body.health.saturating_add(amount).min(most);
        self.view.update(*slot, target, body);
    }

    /// What is killed becomes its hunter's load, or stays as remains, or leaves the world.
    pub(super) fn kill(&mut self, target: Id, hunter: Option<Id>) {
        self.schedule_comeback(target);
        if let Some(hunter) = hunter {
            self.pick_up(hunter, target);
        }
        if self.get(target).is_some_and(|dead| !self.catalogue.species(dead.species).leaves_remains) {
            self.take_out(target, None);
        }
    }

    fn deliver(&mut self, nest: NestIndex, load: SpeciesIndex, at: Vec2) {
        let home = &mut self.view.nests[nest.index()];
        home.store = home.store.saturating_add(1);
        self.heaps.add(nest, load, at);
        self.census.count(load, home.colony, "delivered");
    }

    /// The one way out of the world. The dead were counted when they were killed, so they are not counted again.
    pub(super) fn take_out(&mut self, id: Id, word: Option<&'static str>) -> Option<Entity> {
        let entity = self.entities.remove(&id)?;
        let colony = self.colony_at(entity.body.nest);
        self.view.remove(id);
        if self.plan.contest().is_some() {
            self.census.ledger.forget(id);
        }
        self.residents.leave(entity.species, self.plan.tile_of(entity.body.nest));
        self.census.leave(entity.species, colony, entity.brain.current());
        if let Some(word) = word.filter(|_| !entity.body.is_dead()) {
            self.census.count(entity.species, colony, word);
        }
        if let Some(load) = entity.body.load {
            self.census.count(load, colony, "lost");
        }
        Some(entity)
    }

    pub(crate) fn colony_at(&self, nest: NestIndex) -> Colony {
        self.plan.colony_at(nest)
    }
}
