//! The world: a map of entities by id, the tick that runs them, and its referee.
//!
//! Start with `tick.rs`.

mod action;
mod birth;
mod census;
mod checksum;
mod flapping;
mod goal;
mod inspect;
mod plan;
mod referee;
mod setup;
mod summary;
mod threads;
mod tick;
mod troops;
mod validate;

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use glam::Vec2;

pub use action::Action;
pub(crate) use action::Deed;
pub(crate) use census::Census;
pub use flapping::Flapping;
pub use goal::Outcome;
pub use inspect::Transition;
pub use plan::Placement;
pub(crate) use plan::{Gate, Goal, NestPlan, Plan, Spawner, Timed};
pub use summary::{ColonySummary, Edge, Summary};
pub(crate) use validate::Validate;

use crate::brain::{Breeds, Catalogue, Entity, Fired, Mistakes, Panic, Species};
use crate::constants::Settings;
use crate::space::{Id, IdMap, SpeciesIndex, Tick, View};

/// A running simulation. Build one with [`Scenario::build`](crate::Scenario::build), and advance it with
/// [`process`](Self::process). A clone has the same future as its original.
#[derive(Clone)]
pub struct World {
    pub(crate) entities: IdMap<Entity>,
    pub(crate) next_id: Id,
    /// What entities know of each other, with the nests, walls and scent.
    pub(crate) view: View,
    pub(crate) catalogue: Arc<Catalogue>,
    /// What the world was built from.
    pub(crate) plan: Arc<Plan>,
    /// The plan's constants, with any changes made since.
    pub(crate) settings: Arc<Settings>,
    pub(crate) breeds: Arc<Breeds>,
    /// The latest loads delivered to each nest, and where they lie.
    pub(crate) heaps: Vec<VecDeque<(SpeciesIndex, Vec2)>>,
    /// By tile, then by species: how many belong to its nests.
    residents: Vec<u32>,
    pub(crate) won: bool,
    pub(crate) census: Census,
    pub(crate) flaps: flapping::Watch,
    /// The last tick's transitions, in id order.
    pub(crate) fired: Vec<Fired>,
    pub(crate) notices: BTreeSet<String>,
    /// A panic that has been caught, until whoever ran the creature reports it.
    pub(crate) panic: Option<Box<Panic>>,
    threads: threads::Threads,
}

impl World {
    /// The entity with this id, if it is in the world.
    pub fn get(&self, id: Id) -> Option<&Entity> {
        self.entities.get(&id)
    }

    /// Every entity, oldest first.
    pub fn entities(&self) -> impl Iterator<Item = &Entity> {
        let mut all: Vec<(Id, &Entity)> = self.entities.iter().map(|(&id, entity)| (id, entity)).collect();
        all.sort_unstable_by_key(|&(id, _)| id);
        all.into_iter().map(|(_, entity)| entity)
    }

    /// The oldest living entity of a species that is strictly within `range` of a point. Walls do not matter.
    pub fn get_close_entity(&self, species: &str, point: Vec2, range: f32) -> Option<&Entity> {
        let mut oldest: Option<Id> = None;
        for group in self.view.groups.iter().filter(|group| group.species == species) {
            group.visit(point, range.max(0.0), &self.view.ground, |seen, _| {
                oldest = oldest.min(Some(seen.id)).or(Some(seen.id))
            });
        }
        self.get(oldest?)
    }

    /// Takes an entity out of the world, counts it as `SPECIES.removed`, and returns it.
    pub fn remove_entity(&mut self, id: Id) -> Option<Entity> {
        self.take_out(id, Some("removed"))
    }

    /// The ticks run so far.
    pub fn tick(&self) -> Tick {
        self.view.tick
    }

    /// The seed that, with the scenario, fixes the run.
    pub fn seed(&self) -> u64 {
        self.view.seed
    }

    /// Runs as many ticks as there are in `seconds`.
    pub fn run_for(&mut self, seconds: f64) {
        (0..Tick::nearest(seconds).count()).for_each(|_| self.process());
    }

    /// The species that take part in this world, in the catalogue's order.
    pub(crate) fn cast(&self) -> impl Iterator<Item = (SpeciesIndex, &Species)> {
        self.catalogue.all_species().filter(|&(index, _)| self.census.of(index).in_cast)
    }

    /// Tells the user of something that the world could not do, and carries on.
    pub(crate) fn notice(&mut self, text: String) {
        if self.notices.len() < 32 {
            self.notices.insert(text);
        }
    }

    pub(crate) fn note(&mut self, mistakes: Mistakes) {
        self.panic = Panic::first(self.panic.take(), mistakes.panic);
        for (species, name) in mistakes.unknown_names {
            let error = crate::error::Error::unknown("species", &name, self.catalogue.species_names());
            self.notice(format!("a `{}` looks in vain: {}", self.catalogue.species(species).name, error.in_a_line()));
        }
    }

    /// Roughly the memory that a copy takes.
    pub(crate) fn bytes(&self) -> usize {
        let slots = self.entities.capacity() * 8 / 7 * (size_of::<(Id, Entity)>() + 1);
        let heaps: usize = self.heaps.iter().map(|heap| 48 + 12 * heap.len()).sum();
        let walls = self.view.walls.all().len() * 160 / Arc::strong_count(&self.view.walls);
        16_384
            + slots
            + self.entities.len() * 112
            + self.view.bytes()
            + heaps
            + 4 * self.residents.len()
            + walls
            + self.flaps.bytes()
    }
}
