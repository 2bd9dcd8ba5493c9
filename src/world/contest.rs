//! The rules of a contest: how it starts, windfalls, healing at home, and coming back from the dead.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use glam::Vec2;

use super::birth::Birth;
use super::{Contest, LoadSource, Outcome, Windfalls, World};
use crate::entity::Entity;
use crate::error::{KeyPath, Result};
use crate::meter::{self, price};
use crate::space::{Body, Colony, Id, NestIndex, Scent, SpeciesIndex, Wall};
use crate::time::Tick;

impl World {
    /// Lays out the map, and brings both sides.
    pub(super) fn begin_the_contest(&mut self, contest: &Contest) -> Result<()> {
        let map = contest.map(self.seed(), &self.view.nests);
        if !map.walls.is_empty() {
            self.change_walls(|walls| {
                for wall in map.walls {
                    walls.add(wall);
                }
            });
        }
        for colony in contest.ends() {
            for _ in 0..contest.ants {
                let birth = self.contestant(Colony(colony as u8))?;
                self.bring(birth);
            }
        }
        let food = self.plain_birth(self.catalogue.find_species(Contest::FOOD)?, NestIndex(0));
        for (at, loads) in map.piles {
            self.bring(Birth { at: Some(at), health: Some(loads), ..food.clone() });
        }
        if let Some(windfalls) = contest.windfalls {
            self.tend_the_windfalls(windfalls);
        }
        self.census.scores = Some(self.scores());
        Ok(())
    }

    /// Takes away the piles that have lain for too long, and brings a new pair if one is due.
    fn tend_the_windfalls(&mut self, windfalls: Windfalls) {
        let Ok(food) = self.catalogue.find_species(Contest::FOOD) else { return };
        let now = self.tick();
        for pile in self.due_to_rot.take_due(now) {
            self.take_out(pile, Some("rotted"));
        }
        let is_due = now.0.is_multiple_of(Tick::nearest(windfalls.every.into()).0);
        // A pair that fell as the time ran out would be of no use to anyone.
        if !is_due || self.view.deadline == Some(now) {
            return;
        }
        let haven = self.plan.fair_play().and_then(|limits| limits.haven).unwrap_or(0.0);
        let places = Windfalls::places(self.seed(), now, &self.view.nests, haven, self.walls());
        let rots_at = now.plus(Tick::nearest(windfalls.lasts.into()).0);
        for at in places.into_iter().flatten() {
            let birth = Birth { at: Some(at), health: Some(windfalls.loads), ..self.plain_birth(food, NestIndex(0)) };
            if let Some(pile) = self.bring(birth) {
                self.due_to_rot.add(rots_at, pile);
            }
        }
    }

    /// Which side of a contest a species is, counted from 0.
    pub(super) fn side_in_the_contest(&self, species: SpeciesIndex) -> Option<usize> {
        self.plan.contest()?;
        Contest::SIDES.iter().position(|&side| side == self.catalogue.species(species).name)
    }

    /// Gives a contestant the lowest number that no living ant of its side has, unless it has such a number already.
    #[cold]
    pub(super) fn give_a_number(&self, species: SpeciesIndex, body: &mut Body) {
        if self.side_in_the_contest(species).is_none() || body.is_dead() {
            return;
        }
        meter::charge_all(price::SORTED_ITEM, self.entities.len());
        let comrades = self.entities.values().filter(|entity| entity.species == species && !entity.body.is_dead());
        let taken = BTreeSet::from_iter(comrades.filter_map(|entity| entity.body.particulars().number));
        let number = &mut body.particulars_mut().number;
        *number = number.iter().copied().chain(0..=u16::MAX).find(|number| !taken.contains(number));
    }

    /// The walls that the seed has made, whether or not they still stand.
    pub(crate) fn walls_of_the_map(&self) -> Vec<Wall> {
        self.plan.contest().map(|contest| contest.map(self.seed(), &self.view.nests).walls).unwrap_or_default()
    }

    /// The birth of one of a colony's ants. It faces the middle of the field, so that both ends start alike.
    fn contestant(&self, colony: Colony) -> Result<Birth> {
        let species = self.catalogue.find_species(Contest::SIDES[colony.index()])?;
        let nest = &self.view.nests[colony.index()];
        let facing = (nest.field.centre() - nest.centre).normalize_or(Vec2::X);
        Ok(Birth { facing, ..self.plain_birth(species, NestIndex(colony.0.into())) })
    }

    /// If the killed entity is a contestant, drops its load and sets the tick at which it comes back.
    pub(super) fn schedule_comeback(&mut self, id: Id) {
        let Some(comeback) = self.plan.contest().map(|contest| Tick::nearest(contest.comeback.into())) else { return };
        let Some(side) = self.get(id).and_then(|dead| self.side_in_the_contest(dead.species)) else { return };
        let Some(dead) = self.entities.get_mut(&id) else { return };
        let nest = dead.body.nest;
        let at = dead.body.location;
        let state = dead.brain.state();
        let dropped = dead.body.load.take().and_then(|load| self.bring(self.one_load(load, nest, at)));
        self.census.ledger.note_death(side, state, at, dropped);
        self.due_back.add(self.tick().plus(comeback.0), self.colony_at(nest));
    }

    /// Notes in the ledger that a contestant has taken a load: from a pile, or else from the other side's store.
    pub(super) fn note_taking(&mut self, carrier: Id, pile: Option<Id>) {
        let Some(taker) = self.plan.contest().and_then(|_| self.get(carrier)) else { return };
        let Some(side) = self.side_in_the_contest(taker.species) else { return };
        let [own, other] = [side, 1 - side].map(|colony| self.view.nests[colony].centre);
        let (source, at) = match pile.and_then(|pile| self.get(pile)) {
            None => (LoadSource::Stolen, other),
            Some(pile) if self.census.ledger.was_dropped(pile.id) => (LoadSource::Dropped, pile.location()),
            Some(pile) if pile.location().distance(own) <= pile.location().distance(other) => {
                (LoadSource::OwnHalf, pile.location())
            }
            Some(pile) => (LoadSource::OtherHalf, pile.location()),
        };
        self.census.ledger.note_taking(carrier, source, at);
    }

    /// At the end of each tick: brings back the dead who are due, tends the windfalls, heals those at home, and notes the scores.
    pub(super) fn run_the_contest(&mut self) {
        let Some(&Contest { healing, windfalls, .. }) = self.plan.contest() else { return };
        let now = self.tick();
        for colony in self.due_back.take_due(now) {
            if let Ok(birth) = self.contestant(colony) {
                self.bring(birth);
            }
        }
        if let Some(windfalls) = windfalls {
            self.tend_the_windfalls(windfalls);
        }
        if now.0.is_multiple_of(Tick::SECOND) {
            let is_bound = |entity: &&Entity| self.config_of(entity).limits.is_some();
            let is_at_home = |entity: &&Entity| self.view.nests[entity.body.nest.index()].contains(entity.location());
            let at_home = self.entities.values().filter(is_bound).filter(is_at_home);
            for id in Vec::from_iter(at_home.map(|entity| entity.id)) {
                self.heal(id, healing);
            }
        }
        if self.outcome().is_none() || self.census.scores.is_none() {
            self.census.scores = Some([0, 1].map(|colony| self.view.nests[colony].store));
        }
    }

    /// The entrant's store and the rival's, as they are or as they were at the end.
    pub(crate) fn scores(&self) -> [u32; 2] {
        self.census.scores.unwrap_or_else(|| [0, 1].map(|colony| self.view.nests.get(colony).map_or(0, |it| it.store)))
    }

    pub(super) fn outcome_of_the_contest(&self) -> Outcome {
        let [own, rival] = self.scores();
        match own.cmp(&rival) {
            Ordering::Greater => Outcome::Won,
            Ordering::Equal => Outcome::Drawn,
            Ordering::Less => Outcome::Lost,
        }
    }

    /// A scent as one side has declared it, or else as the program has, so that neither can spoil the other's.
    pub(super) fn scent_of_a_side(&self, colony: usize, name: &str) -> Option<Scent> {
        let side = self.plan.contest().and(Contest::SIDES.get(colony))?;
        let own = self.catalogue.machine_of(side)?.extras.get(&KeyPath::default(), "scents");
        let is_declared = own.is_some_and(|own| own.get(name).is_some());
        let known = match is_declared {
            true => self.catalogue.species(self.catalogue.find_species(side).ok()?).scents.clone(),
            false => self.catalogue.program().scents(),
        };
        known.into_iter().find(|scent| scent.name == name)
    }
}
