//! Building a world from a plan, within the limits.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec2;

use super::threads::Threads;
use super::{Census, Deed, Plan, World};
use crate::brain::{Breeds, Catalogue, Layers};
use crate::constants::{Settings, Value};
use crate::error::Result;
use crate::limits;
use crate::space::{
    Colony, Ground, Id, IdMap, Nest, NestConstants, NestIndex, Region, SpeciesIndex, Trails, View, Wall, Walls,
    WorldConstants,
};

impl Plan {
    /// The constants as one colony has them.
    fn for_colony<T>(&self, catalogue: &Catalogue, world: &Settings, colony: usize, read: impl Fn(Layers) -> T) -> T {
        let own = self.nests.get(colony).map(|nest| &nest.set);
        read(Layers { catalogue, layers: &[world].into_iter().chain(own).collect::<Vec<_>>() })
    }

    fn value(&self, catalogue: &Catalogue, key: &str) -> Value {
        Layers { catalogue, layers: &[&self.settings] }.value(key)
    }

    fn ground(&self, catalogue: &Catalogue) -> Ground {
        let world: WorldConstants = Layers { catalogue, layers: &[&self.settings] }.read("world");
        Ground { field: world.size, tiles: world.tiles.into() }
    }

    /// How many of a species each field starts with, over all its nests.
    fn count(&self, catalogue: &Catalogue, species: &str) -> u64 {
        let of = |colony| {
            self.for_colony(catalogue, &self.settings, colony, |layers| layers.value(&format!("{species}.count")))
        };
        (0..self.colonies()).map(|colony| of(colony).number() as u64).sum()
    }

    /// The species that take part, and so have figures from the start.
    pub(crate) fn full_cast(&self, catalogue: &Catalogue) -> Vec<SpeciesIndex> {
        let mut names: Vec<&str> = self.cast.iter().map(String::as_str).collect();
        let has_numbers = |name: &&str| {
            self.count(catalogue, name) > 0 || self.value(catalogue, &format!("{name}.per_second")).number() > 0.0
        };
        names.extend(catalogue.species_names().filter(has_numbers));
        let placed = self.entities.iter().chain(self.spawners.iter().map(|spawner| &spawner.entity));
        names.extend(placed.map(|placement| placement.species.as_str()));
        names.extend(self.actions.iter().filter_map(|timed| match &timed.deed {
            Deed::Add(placement) => Some(placement.species.as_str()),
            Deed::Set { key, .. } => key.strip_suffix(".per_second"),
            _ => None,
        }));
        let mut cast = Vec::new();
        while let Some(name) = names.pop() {
            if let Some(species) = catalogue.find_species(name).ok().filter(|species| !cast.contains(species)) {
                cast.push(species);
                names.extend(catalogue.species(species).brings);
            }
        }
        cast
    }

    /// Refuses a world that is too large, before anything is allocated. Returns how many entities it starts with.
    pub(crate) fn check_size(&self, catalogue: &Catalogue) -> Result<u64> {
        let ground = self.ground(catalogue);
        let tiles = ground.tile_count() as u64;
        limits::TILES.check(tiles, "world.tiles")?;
        limits::WORLD_SIDE.check(ground.bounds().max.max_element() as u64, "world.tiles × world.size")?;
        limits::WALLS.check(tiles * self.walls.len() as u64, "world.tiles × walls")?;
        limits::SPAWNERS.check(tiles * self.spawners.len() as u64, "world.tiles × spawners")?;

        let mut numbers: Vec<_> =
            catalogue.species_names().map(|name| (self.count(catalogue, name), format!("{name}.count"))).collect();
        numbers.push((self.entities.len() as u64, "entities".to_owned()));
        let entities = tiles * numbers.iter().map(|(count, _)| count).sum::<u64>();
        let largest = numbers.into_iter().max().unwrap_or_default().1;
        limits::ENTITIES.check(entities, &if tiles > 1 { format!("world.tiles × {largest}") } else { largest })?;

        if self.full_cast(catalogue).iter().any(|&species| !catalogue.species(species).scents.is_empty()) {
            let trails = self.trails(catalogue);
            let cells = trails.cell_count() * trails.layers.len() as u64;
            limits::SCENT_CELLS.check(cells, "world.tiles × world.size ÷ scent.cell")?;
        }
        Ok(entities)
    }

    /// A notice for each thing that is placed outside its field.
    fn strays(&self, ground: Ground) -> Vec<String> {
        let field = ground.tile(0);
        let nests = self.nests.iter().map(|nest| ("nest", nest.at, field));
        let entities = self.entities.iter().map(|it| (&*it.species, it.at, field));
        let spawned =
            self.spawners.iter().map(|it| (&*it.entity.species, it.region.map(Region::centre).or(it.entity.at), field));
        let added = self.actions.iter().filter_map(|timed| match &timed.deed {
            Deed::Add(it) => Some((&*it.species, it.at, ground.bounds())),
            _ => None,
        });
        let notice = |(what, at, region): (&str, Option<Vec2>, Region)| {
            let (at, size) = (at.filter(|&at| !region.contains(at))?, region.max);
            Some(format!(
                "the {what} at {at} is outside the field, which ends at {size}: move it, or change `world.size`"
            ))
        };
        nests.chain(entities).chain(spawned).chain(added).filter_map(notice).collect()
    }

    fn trails(&self, catalogue: &Catalogue) -> Trails {
        let cell = self.value(catalogue, "scent.cell").number() as f32;
        Trails::new(catalogue.scents(), self.colonies(), self.ground(catalogue).bounds().max, cell)
    }
}

impl World {
    /// The world at tick 0.
    pub(crate) fn new(plan: &Plan, catalogue: Arc<Catalogue>, seed: u64) -> Result<Self> {
        let mut world = Self::unpeopled(plan, catalogue, seed)?;
        let (plan, catalogue) = (world.plan.clone(), world.catalogue.clone());
        world.reserve(plan.check_size(&catalogue)? as usize);
        for tile in 0..world.view.ground.tile_count() {
            let origin = world.view.ground.tile(tile).min;
            for placement in &plan.entities {
                let birth = world.birth_for(placement, tile, placement.at.map(|at| at + origin))?;
                world.bring(birth);
            }
            for nest in tile * plan.colonies()..(tile + 1) * plan.colonies() {
                for (species, _) in catalogue.all_species() {
                    let birth = world.plain_birth(species, NestIndex(nest as u32));
                    for _ in 0..world.breeds.get(birth.breed).numbers.count {
                        world.bring(birth);
                    }
                }
            }
        }
        plan.strays(world.view.ground).into_iter().for_each(|notice| world.notice(notice));
        world.do_timed_actions();
        world.check_for_panic()?;
        Ok(world)
    }

    /// The ground, nests and walls, with no entities yet.
    pub(crate) fn unpeopled(plan: &Plan, catalogue: Arc<Catalogue>, seed: u64) -> Result<Self> {
        crate::panics::set_hook();
        let plan = plan.validated(&catalogue)?;
        plan.check_size(&catalogue)?;
        let ground = plan.ground(&catalogue);
        let read =
            |colony| plan.for_colony(&catalogue, &plan.settings, colony, |layers| layers.read::<NestConstants>("nest"));
        let stores: Vec<u32> = (0..plan.colonies()).map(|colony| read(colony).food).collect();
        let (mut nests, mut walls) = (Vec::new(), Vec::new());
        for field in (0..ground.tile_count()).map(|tile| ground.tile(tile)) {
            for (colony, &store) in stores.iter().enumerate() {
                let centre =
                    plan.nests.get(colony).and_then(|nest| nest.at).map_or(field.centre(), |at| field.min + at);
                nests.push(Nest { centre, radius: 0.0, field, store, colony: Colony(colony as u8) });
            }
            walls.extend(plan.walls.iter().map(|wall| Wall {
                from: wall.from + field.min,
                to: wall.to + field.min,
                ..wall.clone()
            }));
        }
        let own =
            (0..plan.colonies()).map(|colony| plan.nests.get(colony).map(|nest| nest.set.clone()).unwrap_or_default());
        let mut world = Self {
            entities: IdMap::default(),
            next_id: Id::FIRST,
            heaps: vec![VecDeque::new(); nests.len()],
            view: View::new(seed, ground, nests, Walls::new(walls, ground.bounds()), plan.trails(&catalogue)),
            breeds: Arc::new(Breeds::new(&catalogue, &plan.settings, own.collect())),
            settings: Arc::new(plan.settings.clone()),
            residents: vec![0; ground.tile_count() * catalogue.species.len()],
            won: false,
            census: Census::new(&catalogue, &plan),
            flaps: Default::default(),
            fired: Vec::new(),
            notices: Default::default(),
            panic: None,
            threads: Threads::new(0),
            plan: Arc::new(plan),
            catalogue,
        };
        world.retune_ground();
        Ok(world)
    }

    /// Leaves room for half as many again, because a large map that doubles mid-run stalls a tick.
    pub(crate) fn reserve(&mut self, entities: usize) {
        self.entities.reserve(entities + entities / 2);
        self.view.reserve(entities + entities / 2);
    }

    /// Makes everything follow the constants, after they have changed.
    pub(crate) fn retune(&mut self) {
        Arc::make_mut(&mut self.breeds).retune(&self.catalogue, &self.settings);
        self.retune_ground();
    }

    fn retune_ground(&mut self) {
        let scents = self.catalogue.scents();
        for colony in 0..self.plan.colonies() {
            let value = |key: String| {
                self.plan.for_colony(&self.catalogue, &self.settings, colony, |layers| layers.value(&key))
            };
            if colony < self.plan.nests.len() {
                let NestConstants { radius, .. } =
                    self.plan.for_colony(&self.catalogue, &self.settings, colony, |layers| layers.read("nest"));
                self.view
                    .nests
                    .iter_mut()
                    .skip(colony)
                    .step_by(self.plan.colonies())
                    .for_each(|nest| nest.radius = radius);
            }
            for (kind, scent) in scents.iter().enumerate() {
                let half_life = value(format!("scent.{}_half_life", scent.name)).number() as f32;
                let laid = value(format!("scent.{}_trail", scent.name)) == Value::Flag(true);
                self.view.trails.tune(colony * scents.len() + kind, half_life, laid);
            }
        }
    }

    /// A constant's value for the world as a whole.
    pub(crate) fn constant(&self, key: &str) -> Value {
        Layers { catalogue: &self.catalogue, layers: &[&self.settings] }.value(key)
    }
}
