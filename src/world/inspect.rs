//! Looking into a world without changing it.

use glam::Vec2;

use super::World;
use crate::brain::{Entity, Explanation, Fired, Senses, Stage, Turn};
use crate::space::{Id, Tick};

/// One entity taking one edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transition {
    /// The tick that it happened in. The first is 1.
    pub tick: Tick,
    /// Who took it.
    pub id: Id,
    /// Its species.
    pub species: &'static str,
    /// The state that it left.
    pub from: &'static str,
    /// The state that it entered.
    pub to: &'static str,
    /// The label of the condition that held.
    pub reason: &'static str,
}

impl World {
    /// Every way out of an entity's state, with its live value and limit, and so what it will do next.
    pub fn explain(&self, id: Id) -> Option<Explanation> {
        let entity = self.get(id)?;
        Some(self.imagine(entity, true, |turn| entity.brain.mind.explain(&entity.brain, turn, &entity.body)))
    }

    /// The transitions of the last tick, in id order.
    pub fn transitions(&self) -> impl Iterator<Item = Transition> {
        self.fired.iter().map(|&fired| self.describe(fired, self.tick()))
    }

    /// The name of an entity's species.
    pub fn species_of(&self, entity: &Entity) -> &str {
        self.catalogue.species(entity.species).name
    }

    /// The species of what an entity carries.
    pub fn load_of(&self, entity: &Entity) -> Option<&str> {
        entity.body.load.map(|load| self.catalogue.species(load).name)
    }

    pub(crate) fn senses_of(&self, entity: &Entity) -> Senses {
        self.imagine(entity, false, |turn| entity.brain.mind.senses(turn, &entity.body))
    }

    /// Where each ray of an entity's cone of sight ends.
    pub(crate) fn fan_of(&self, entity: &Entity) -> Vec<Vec2> {
        self.imagine(entity, false, |turn| self.senses_of(entity).fan(turn, &entity.body))
    }

    fn imagine<T>(&self, entity: &Entity, explaining: bool, look: impl FnOnce(&Turn) -> T) -> T {
        let mut stage = Stage::new(&self.view, &self.catalogue);
        stage.explaining = explaining;
        look(&Turn::new(entity.id, entity.born, entity.brain.entered, self.breeds.get(entity.breed), &stage))
    }

    pub(crate) fn describe(&self, fired: Fired, tick: Tick) -> Transition {
        let species = self.catalogue.species(fired.species);
        let edge = species.chart.edge(fired.edge);
        let (from, to) = species.chart.ends(edge);
        Transition { tick, id: fired.id, species: species.name, from, to, reason: edge.reason }
    }
}
