//! Building a world from a plan, within the limits.

use std::sync::Arc;

use super::homes::{Heaps, Residents};
use super::{Census, Plan, World};
use crate::catalogue::{Catalogue, Configs, Layers};
use crate::constants::ConstantValue;
use crate::error::Result;
use crate::meter::{self, price};
use crate::space::{Colony, Id, IdMap, Nest, NestConstants, NestIndex, View, Walls};
use crate::species::Species;

impl World {
    /// The world at tick 0.
    pub(crate) fn new(plan: &Plan, catalogue: Arc<Catalogue>, seed: u64) -> Result<Self> {
        let mut world = Self::unpeopled(plan, catalogue, seed)?;
        let plan = world.plan.clone();
        let catalogue = world.catalogue.clone();
        // A removed entry goes on using a `HashMap`'s room. The map reclaims that without growing only while it is at
        // most half full, so a world whose entities come and go reserves twice as much.
        let population = plan.check_size(&catalogue)? as usize;
        world.reserve(if world.has_arrivals() { 2 * population } else { population });
        for tile in 0..world.view.ground.tile_count() {
            let origin = world.view.ground.tile(tile).min;
            for placement in &plan.entities {
                let birth = world.birth_for(placement, tile, placement.at.map(|at| at + origin))?;
                if tile == 0 {
                    Arc::make_mut(&mut world.placed_ids).push(world.next_id);
                }
                world.bring(birth);
            }
            for nest in tile * plan.colonies()..(tile + 1) * plan.colonies() {
                for (species, _) in catalogue.all_species() {
                    let birth = world.plain_birth(species, NestIndex(nest as u32));
                    for _ in 0..world.configs.get(birth.config).numbers.count {
                        world.bring(birth.clone());
                    }
                }
            }
        }
        if let Some(contest) = plan.contest() {
            world.begin_the_contest(contest)?;
        }
        for notice in plan.strays(world.view.ground) {
            world.notice(notice);
        }
        for warning in world.warnings() {
            world.notice(warning);
        }
        world.do_timed_actions();
        world.deliver_mail();
        world.check_for_panic()?;
        Ok(world)
    }

    /// The ground, nests and walls, with no entities yet.
    pub(crate) fn unpeopled(plan: &Plan, catalogue: Arc<Catalogue>, seed: u64) -> Result<Self> {
        crate::panics::set_hook();
        meter::charge_all(price::WORLD, 1);
        meter::charge_all(price::PART_OF_A_MACHINE, catalogue.species.iter().map(Species::parts).sum());
        let plan = plan.validated(&catalogue)?;
        plan.check_size(&catalogue)?;
        let ground = plan.ground(&catalogue);
        let read =
            |colony| plan.for_colony(&catalogue, &plan.settings, colony, |layers| layers.read::<NestConstants>("nest"));
        let stores: Vec<u32> = (0..plan.colonies()).map(|colony| read(colony).food).collect();
        let mut nests = Vec::new();
        let mut walls = Vec::new();
        for field in (0..ground.tile_count()).map(|tile| ground.tile(tile)) {
            for (colony, &store) in stores.iter().enumerate() {
                let end = plan.contest().map_or(colony, |contest| contest.ends()[colony]);
                let centre = plan.nests.get(end).and_then(|nest| nest.at).map_or(field.centre(), |at| field.min + at);
                nests.push(Nest { centre, radius: 0.0, field, store, colony: Colony(colony as u8) });
            }
            walls.extend(plan.walls.iter().map(|wall| wall.shifted(field.min)));
        }
        let mut world = Self {
            entities: IdMap::default(),
            next_id: Id::FIRST,
            placed_ids: Arc::default(),
            heaps: Heaps::new(nests.len()),
            view: View::new(seed, ground, nests, Walls::new(walls, ground.bounds()), plan.trails(&catalogue)),
            configs: Arc::new(Configs::new(
                &catalogue,
                &plan.settings,
                plan.constants_of_colonies(),
                plan.limits_by_species(&catalogue),
            )),
            settings: Arc::new(plan.settings.clone()),
            residents: Residents::new(catalogue.species.len(), ground.tile_count()),
            game: Default::default(),
            due_back: Default::default(),
            due_to_rot: Default::default(),
            mail: Default::default(),
            lines: Vec::new(),
            journal: Default::default(),
            census: Census::new(&catalogue, &plan),
            watch: Default::default(),
            fired: Vec::new(),
            troubles: Default::default(),
            fast_path: Default::default(),
            output: Default::default(),
            plan: Arc::new(plan),
            catalogue,
        };
        world.view.deadline = world.plan.deadline();
        world.retune_ground();
        world.declare_shared(&[]);
        world.watch_every_action();
        world.view.edges_yet_to_hold = world.census.edges_yet_to_hold();
        Ok(world)
    }

    /// Leaves room for half as many again, because a large map that doubles mid-run stalls a tick.
    pub(crate) fn reserve(&mut self, entities: usize) {
        self.entities.reserve(entities + entities / 2);
        self.view.reserve(entities + entities / 2);
    }

    /// Makes everything follow the constants, after they have changed.
    pub(crate) fn retune(&mut self) {
        Arc::make_mut(&mut self.configs).retune(&self.catalogue, &self.settings);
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
                for nest in self.view.nests.iter_mut().skip(colony).step_by(self.plan.colonies()) {
                    nest.radius = radius;
                }
            }
            for (kind, scent) in scents.iter().enumerate() {
                let usual = || value(format!("scent.{}_half_life", scent.name)).number() as f32;
                let half_life = self.scent_of_a_side(colony, scent.name).map_or_else(usual, |own| own.half_life);
                let laid = value(format!("scent.{}_trail", scent.name)) == ConstantValue::Flag(true);
                self.view.trails.tune(colony * scents.len() + kind, half_life, laid);
            }
        }
    }

    /// A constant's value for the world as a whole.
    pub(crate) fn constant(&self, key: &str) -> ConstantValue {
        Layers { catalogue: &self.catalogue, layers: &[&self.settings] }.value(key)
    }
}
