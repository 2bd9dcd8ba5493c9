//! What a plan comes to, before anything is built: its ground, its species and its size.

use glam::Vec2;

use super::{ActionKind, Contest, Plan};
use crate::catalogue::{Catalogue, Layers};
use crate::constants::{ConstantValue, Settings};
use crate::error::{Error, Result};
use crate::limits;
use crate::space::{Ground, Region, SpeciesIndex, Trails, WorldConstants};

impl Plan {
    /// The constants as one colony has them.
    pub(in crate::world) fn for_colony<T>(
        &self,
        catalogue: &Catalogue,
        world: &Settings,
        colony: usize,
        read: impl Fn(Layers) -> T,
    ) -> T {
        let own = self.nests.get(colony).map(|nest| &nest.set);
        read(Layers { catalogue, layers: &[world].into_iter().chain(own).collect::<Vec<_>>() })
    }

    fn value(&self, catalogue: &Catalogue, key: &str) -> ConstantValue {
        Layers { catalogue, layers: &[&self.settings] }.value(key)
    }

    pub(crate) fn ground(&self, catalogue: &Catalogue) -> Ground {
        let world: WorldConstants = Layers { catalogue, layers: &[&self.settings] }.read("world");
        Ground { field: world.size, tiles: world.tiles.into() }
    }

    /// How many of a species each field starts with, over all its nests.
    fn count(&self, catalogue: &Catalogue, species: &str) -> u64 {
        (0..self.colonies()).map(|colony| self.count_in(colony, species, catalogue)).sum()
    }

    /// How many of a species each nest of one colony starts with.
    pub(crate) fn count_in(&self, colony: usize, species: &str, catalogue: &Catalogue) -> u64 {
        let count =
            self.for_colony(catalogue, &self.settings, colony, |layers| layers.value(&format!("{species}.count")));
        count.number() as u64
    }

    /// The species that take part, and so have figures from the start.
    pub(crate) fn species_taking_part(&self, catalogue: &Catalogue) -> Vec<SpeciesIndex> {
        let mut names: Vec<&str> = self.reported.iter().map(String::as_str).collect();
        let has_numbers = |name: &&str| {
            self.count(catalogue, name) > 0 || self.value(catalogue, &format!("{name}.per_second")).number() > 0.0
        };
        names.extend(catalogue.species_names().filter(has_numbers));
        let placed = self.entities.iter().chain(self.spawners.iter().map(|spawner| &spawner.entity));
        names.extend(placed.map(|placement| placement.species.as_str()));
        names.extend(self.actions.iter().filter_map(|timed| match &timed.kind {
            ActionKind::Add(placement) => Some(placement.species.as_str()),
            ActionKind::Set { key, .. } => key.strip_suffix(".per_second"),
            _ => None,
        }));
        if self.contest().is_some() {
            names.extend(Contest::SIDES.into_iter().chain([Contest::FOOD]));
        }
        let mut present = Vec::new();
        while let Some(name) = names.pop() {
            if let Some(species) = catalogue.find_species(name).ok().filter(|species| !present.contains(species)) {
                present.push(species);
                names.extend(&catalogue.species(species).brings);
            }
        }
        present
    }

    /// Refuses a world that is too large, before anything is allocated. Returns how many entities it starts with.
    pub(crate) fn check_size(&self, catalogue: &Catalogue) -> Result<u64> {
        let ground = self.ground(catalogue);
        let tiles = ground.tile_count() as u64;
        limits::TILES.check(tiles, "world.tiles")?;
        if self.contest().is_some() && tiles > 1 {
            return Err(Error::input("a contest has one field", "leave this out").about("world.tiles"));
        }
        limits::WORLD_SIDE.check_together(ground.bounds().max.max_element() as u64, &["world.tiles", "world.size"])?;
        limits::WALLS.check_together(tiles * self.walls.len() as u64, &["world.tiles", "walls"])?;
        limits::SPAWNERS.check_together(tiles * self.spawners.len() as u64, &["world.tiles", "spawners"])?;

        let mut numbers: Vec<_> =
            catalogue.species_names().map(|name| (self.count(catalogue, name), format!("{name}.count"))).collect();
        numbers.push((self.entities.len() as u64, "entities".to_owned()));
        let entities = tiles * numbers.iter().map(|(count, _)| count).sum::<u64>();
        let largest = numbers.into_iter().max().unwrap_or_default().1;
        let culprits = ["world.tiles", &largest];
        limits::ENTITIES.check_together(entities, if tiles > 1 { &culprits } else { &culprits[1..] })?;

        if self.species_taking_part(catalogue).iter().any(|&species| !catalogue.species(species).scents.is_empty()) {
            let trails = self.trails(catalogue);
            let cells = trails.cell_count() * trails.layers.len() as u64;
            limits::SCENT_CELLS.check_together(cells, &["world.tiles", "world.size", "scent.cell"])?;
        }
        Ok(entities)
    }

    /// A notice for each thing that is placed outside its field.
    pub(in crate::world) fn strays(&self, ground: Ground) -> Vec<String> {
        let field = ground.tile(0);
        let nests = self.nests.iter().map(|nest| ("nest", nest.at, field));
        let entities = self.entities.iter().map(|it| (&*it.species, it.at, field));
        let spawned =
            self.spawners.iter().map(|it| (&*it.entity.species, it.region.map(Region::centre).or(it.entity.at), field));
        let added = self.actions.iter().filter_map(|timed| match &timed.kind {
            ActionKind::Add(it) => Some((&*it.species, it.at, ground.bounds())),
            _ => None,
        });
        let notice = |(what, at, region): (&str, Option<Vec2>, Region)| {
            let at = at.filter(|&at| !region.contains(at))?;
            let size = region.max;
            Some(format!(
                "the {what} at {at} is outside the field, which ends at {size}: move it, or change `world.size`"
            ))
        };
        nests.chain(entities).chain(spawned).chain(added).filter_map(notice).collect()
    }

    pub(in crate::world) fn trails(&self, catalogue: &Catalogue) -> Trails {
        let cell = self.value(catalogue, "scent.cell").number() as f32;
        Trails::new(catalogue.scents(), self.colonies(), self.ground(catalogue).bounds().max, cell)
    }
}
