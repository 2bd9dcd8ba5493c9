//! Entities that arrive at a steady rate, set by their species' `per_second` or by one of the scenario's spawners.

use glam::Vec2;

use super::World;
use super::birth::Birth;
use crate::error::Result;
use crate::space::{Dice, Id, NestIndex, Outbox, Region, SpeciesIndex, Stream, name_key};
use crate::time::TICKS_PER_SECOND;

/// How fast one species comes to each tile.
struct Rate {
    /// Gives this rate a sequence of random draws of its own.
    key: u64,
    species: SpeciesIndex,
    per_second: f32,
    /// None come while this many belong to the tile.
    most: u32,
}

/// The arrivals that are due in this tick, each with the id that it will have.
type Due = Vec<(Id, Birth)>;

impl World {
    /// A tick's arrivals come together: each one's first `entry` sees the world as it was before any of them.
    pub(super) fn bring_arrivals(&mut self) {
        let due = self.due_arrivals();
        if due.is_empty() {
            return;
        }
        let context = self.catalogue.context(&self.view);
        let mut outbox = Outbox::default();
        let newborns = Vec::from_iter(due.iter().map(|(id, birth)| self.newborn(*id, birth, &context, &mut outbox)));
        self.note_mistakes(context.mistakes.take());
        for (newborn, (_, birth)) in newborns.into_iter().zip(due) {
            if let Some(newborn) = newborn {
                self.admit(newborn, birth);
            }
        }
        if !outbox.is_empty() {
            let spawned = self.resolve_between_ticks(&mut outbox);
            self.bring_spawned(spawned);
        }
    }

    pub(super) fn has_arrivals(&self) -> bool {
        !self.plan.spawners.is_empty() || self.catalogue.all_species().any(|(it, _)| self.rate_of(it).is_some())
    }

    fn rate_of(&self, species: SpeciesIndex) -> Option<Rate> {
        let numbers = &self.configs.get(self.configs.plain(species, Default::default())).numbers;
        let name = self.catalogue.species(species).name;
        let per_second = numbers.per_second;
        let most = numbers.most;
        (per_second > 0.0).then(|| Rate { key: name_key(name), species, per_second, most })
    }

    fn due_arrivals(&mut self) -> Due {
        let catalogue = self.catalogue.clone();
        let plan = self.plan.clone();
        let mut due = Due::new();
        for (species, _) in catalogue.all_species() {
            if let Some(rate) = self.rate_of(species) {
                self.add_due(&mut due, rate, |world, tile, dice| {
                    let nest = tile * plan.colonies() + (dice.roll() * plan.colonies() as f32) as usize;
                    Ok(world.plain_birth(species, NestIndex(nest as u32)))
                });
            }
        }
        for (number, spawner) in plan.spawners.iter().enumerate() {
            let Ok(species) = catalogue.find_species(&spawner.entity.species) else { continue };
            let key = name_key("spawner").wrapping_add(number as u64);
            let most = spawner.most.unwrap_or(u32::MAX);
            self.add_due(&mut due, Rate { key, species, per_second: spawner.per_second, most }, |world, tile, dice| {
                let within = |region: Region| region.min + region.size() * Vec2::new(dice.roll(), dice.roll());
                let at = spawner.region.map(within).or(spawner.entity.at);
                world.birth_for(&spawner.entity, tile, at.map(|at| at + world.view.ground.tile(tile).min))
            });
        }
        // `add_due` counted these as residents, and `insert` will count them again.
        for (_, birth) in &due {
            self.residents.leave(self.configs.get(birth.config).species, self.plan.tile_of(birth.nest));
        }
        due
    }

    /// Adds one rate's arrivals to `due`. Each is counted as a resident at once, so that no rate passes its `most`.
    fn add_due(&mut self, due: &mut Due, rate: Rate, birth: impl Fn(&mut Self, usize, &Dice) -> Result<Birth>) {
        let dice = Dice::new(self.view.dice_key, rate.key, Stream::Arrival);
        let per_tick = rate.per_second / TICKS_PER_SECOND;
        // At 2.4 a tick, two are certain to come, and a third comes with odds of 0.4.
        let certain = per_tick as u32;
        let odds = per_tick.fract();
        let by_tile = (0..self.view.ground.tile_count()).map(|tile| (tile, certain + u32::from(dice.roll() < odds)));
        for (tile, count) in by_tile.filter(|&(_, count)| count > 0) {
            for _ in 0..count {
                if self.residents.count(rate.species, tile) >= rate.most {
                    break;
                }
                let birth = match birth(self, tile, &dice) {
                    Ok(birth) if self.has_room_for(due.len() + 1) => birth,
                    Ok(_) => return,
                    Err(error) => return self.notice(error.to_string()),
                };
                self.residents.join(rate.species, tile);
                due.push((self.next_id, birth));
                self.next_id = self.next_id.next();
            }
        }
    }
}
