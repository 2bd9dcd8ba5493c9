//! Breeds: how entities share their constants. A breed is a species, a colony and any values of the entity's own.

use std::collections::BTreeMap;

use super::species::{AnyConstants, Numbers, ReadConstants};
use super::{Catalogue, Creature, Layers, StateIndex};
use crate::constants::Settings;
use crate::error::Result;
use crate::limits;
use crate::space::{Colony, SpeciesIndex, name_key};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BreedIndex(u16);

#[derive(Clone)]
pub(crate) struct Breed {
    pub species: SpeciesIndex,
    /// Stands for the species' name.
    pub key: u64,
    pub colony: Colony,
    pub own: Settings,
    pub constants: AnyConstants,
    /// Each behaviour's constants, in the catalogue's order.
    pub behaviours: Vec<AnyConstants>,
    pub numbers: Numbers,
    pub health: u32,
    pub radius: f32,
}

impl Breed {
    pub(super) fn constants<C: Creature>(&self) -> &C::Constants {
        self.constants.downcast_ref().expect("a breed holds its own species' constants")
    }
}

#[derive(Clone, Default)]
pub(crate) struct Breeds {
    /// The plain breed of each species and colony comes first, then those with values of their own.
    breeds: Vec<Breed>,
    /// By breed: the number of the troop for its first state.
    first_troops: Vec<u32>,
    /// By troop: for how long after entry nothing can happen.
    idle_ticks: Vec<u32>,
    with_own: BTreeMap<(BreedIndex, String), BreedIndex>,
    colonies: Vec<Settings>,
}

impl Breeds {
    pub fn new(catalogue: &Catalogue, world: &Settings, colonies: Vec<Settings>) -> Self {
        let mut breeds = Self { colonies, ..Self::default() };
        for (species, _) in catalogue.all_species() {
            for colony in 0..breeds.colonies.len() {
                breeds
                    .push(catalogue, breeds.make(catalogue, world, species, Colony(colony as u8), Settings::default()));
            }
        }
        breeds
    }

    #[inline]
    pub fn get(&self, breed: BreedIndex) -> &Breed {
        &self.breeds[usize::from(breed.0)]
    }

    /// Tells a pair of a breed and a state its number, below [`Self::troops`], and its idle ticks.
    #[inline]
    pub fn roll(&self) -> impl Fn(BreedIndex, StateIndex) -> (usize, u32) {
        let (first_troops, idle_ticks) = (&self.first_troops[..], &self.idle_ticks[..]);
        move |breed, state| {
            let number = first_troops[usize::from(breed.0)] as usize + usize::from(state.0);
            (number, idle_ticks[number])
        }
    }

    pub fn troops(&self) -> usize {
        self.idle_ticks.len()
    }

    fn push(&mut self, catalogue: &Catalogue, breed: Breed) {
        self.first_troops.push(self.troops() as u32);
        self.idle_ticks.extend((catalogue.species(breed.species).idle_ticks)(&breed));
        self.breeds.push(breed);
    }

    pub fn plain(&self, species: SpeciesIndex, colony: Colony) -> BreedIndex {
        BreedIndex((species.index() * self.colonies.len() + colony.index()) as u16)
    }

    /// The breed that is `plain` with these values of its own, if there is one yet.
    pub fn find(&self, plain: BreedIndex, own: &Settings) -> Option<BreedIndex> {
        if own.is_empty() { Some(plain) } else { self.with_own.get(&(plain, format!("{own:?}"))).copied() }
    }

    pub fn add(
        &mut self,
        catalogue: &Catalogue,
        world: &Settings,
        plain: BreedIndex,
        own: &Settings,
    ) -> Result<BreedIndex> {
        limits::BREEDS.check(self.with_own.len() as u64 + 1, "set")?;
        let (Breed { species, colony, .. }, index) = (self.get(plain), BreedIndex(self.breeds.len() as u16));
        self.push(catalogue, self.make(catalogue, world, *species, *colony, own.clone()));
        self.with_own.insert((plain, format!("{own:?}")), index);
        Ok(index)
    }

    /// Reads every breed's constants again, after the world's have changed.
    pub fn retune(&mut self, catalogue: &Catalogue, world: &Settings) {
        self.first_troops.clear();
        self.idle_ticks.clear();
        for Breed { species, colony, own, .. } in std::mem::take(&mut self.breeds) {
            self.push(catalogue, self.make(catalogue, world, species, colony, own));
        }
    }

    fn make(
        &self,
        catalogue: &Catalogue,
        world: &Settings,
        species: SpeciesIndex,
        colony: Colony,
        own: Settings,
    ) -> Breed {
        let layers = Layers { catalogue, layers: &[world, &self.colonies[colony.index()], &own] };
        let read = |section: &str, read: ReadConstants| read(&|name| layers.value(&format!("{section}.{name}")));
        let kind = catalogue.species(species);
        let constants = read(kind.name, kind.read);
        Breed {
            species,
            key: name_key(kind.name),
            colony,
            behaviours: catalogue.behaviours.iter().map(|behaviour| read(behaviour.name, behaviour.read)).collect(),
            numbers: layers.read(kind.name),
            health: (kind.health)(&*constants),
            radius: kind.radius.into(),
            constants,
            own,
        }
    }
}
