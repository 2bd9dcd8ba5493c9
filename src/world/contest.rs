//! The rules of a contest: how it starts, healing at home, and coming back from the dead.

use std::cmp::Ordering;

use glam::Vec2;

use super::birth::Birth;
use super::{Contest, Entity, Outcome, World};
use crate::error::{KeyPath, Result};
use crate::space::{Colony, Id, NestIndex, Scent, Wall};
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
        Ok(())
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
        let Some(dead) = self.entities.get_mut(&id) else { return };
        if !Contest::SIDES.contains(&self.catalogue.species(dead.species).name) {
            return;
        }
        let nest = dead.body.nest;
        let at = dead.body.location;
        if let Some(load) = dead.body.load.take() {
            self.bring(self.one_load(load, nest, at));
        }
        self.due_back.push((self.tick().plus(comeback.0), self.colony_at(nest)));
    }

    /// At the end of each tick: brings back the dead who are due, heals those at home, and notes the scores.
    pub(super) fn run_the_contest(&mut self) {
        let Some(healing) = self.plan.contest().map(|contest| contest.healing) else { return };
        let now = self.tick();
        for (_, colony) in Vec::from_iter(self.due_back.extract_if(.., |&mut (due, _)| due <= now)) {
            if let Ok(birth) = self.contestant(colony) {
                self.bring(birth);
            }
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
