//! Admitting many newborns at once. They keep their order, but one thread can fill the map while another tells the view
//! and the census.

use crate::machine::StateIndex;
use crate::space::{Body, Id, SpeciesIndex};
use crate::world::{Entity, World};

/// Entities that have yet to enter the world.
pub(in crate::world) struct Newborns {
    entities: Vec<Entity>,
    /// What the second thread needs of each, as the first takes the entities themselves.
    copies: Vec<(Id, SpeciesIndex, StateIndex, Body)>,
}

impl Newborns {
    /// There are at `most` so many.
    pub fn new(newborns: impl Iterator<Item = Entity>, most: usize) -> Self {
        let mut entities = Vec::with_capacity(most);
        entities.extend(newborns);
        let copies = entities.iter().map(|it| (it.id, it.species, it.brain.current(), it.body.clone())).collect();
        Self { entities, copies }
    }
}

impl World {
    /// Inserts each, and counts its coming as `word`.
    pub(in crate::world) fn admit_all(&mut self, shares: Vec<Newborns>, word: &str) {
        let (newborns, copies): (Vec<_>, Vec<_>) = shares.into_iter().map(|it| (it.entities, it.copies)).unzip();
        let (threads, count) = (self.threads.clone(), copies.iter().map(Vec::len).sum());
        let team = threads.team_for_list(self.entities.len(), count);
        let (mut entities, mut slots) = (std::mem::take(&mut self.entities), Vec::with_capacity(count));
        team.run_both(
            || newborns.into_iter().flatten().for_each(|newborn| drop(entities.insert(newborn.id, newborn))),
            || {
                for &(id, species, state, ref body) in copies.iter().flatten() {
                    self.census.count(species, self.colony_at(body.nest), word);
                    slots.push((id, self.enrol(id, species, state, body)));
                }
            },
        );
        for (id, slot) in slots {
            entities.entry(id).and_modify(|newborn| newborn.slot = slot);
        }
        self.entities = entities;
    }
}
