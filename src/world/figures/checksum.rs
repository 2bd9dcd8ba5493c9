//! One number for the whole state of a world.

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::entity::Entity;
use crate::world::World;

/// Hashes parts and adds the hashes up, so that the order of a map or a catalogue does not matter.
#[derive(Default)]
struct Sum {
    total: u64,
    bytes: Vec<u8>,
}

impl Sum {
    fn write(&mut self, part: impl Serialize) -> &mut Self {
        // Writing plain data to memory can't fail.
        let _ = rmp_serde::encode::write(&mut self.bytes, &part);
        self
    }

    fn finish_part(&mut self) {
        self.total = self.total.wrapping_add(xxh3_64(&self.bytes));
        self.bytes.clear();
    }

    fn add(&mut self, part: impl Serialize) {
        self.write(part).finish_part();
    }
}

impl World {
    /// Sixteen hexadecimal digits that cover the whole state: entities, memories, nests, walls, scent, mail, constants and
    /// totals. Equal runs have equal checksums within one release.
    pub fn checksum(&self) -> String {
        let mut sum = Sum::default();
        let view = &self.view;
        let plan = &self.plan;
        sum.add((
            view.seed,
            view.tick,
            self.next_id,
            view.controls,
            self.game.won,
            view.walls.all(),
            &self.census.gates,
        ));
        sum.add((&plan.nests, &plan.spawners, &plan.gates, &plan.actions, &plan.goal));
        let has_ended_with_no_win = self.game.lost || self.game.drawn;
        if !self.mail.is_empty() || has_ended_with_no_win {
            sum.add((&self.mail, has_ended_with_no_win));
        }
        if !self.due_back.is_empty() {
            sum.add(&self.due_back);
        }
        if !self.due_to_rot.is_empty() {
            sum.add(&self.due_to_rot);
        }
        if !plan.machines.is_empty() {
            sum.add(&plan.machines);
        }
        for constant in &self.catalogue.constants {
            if let Some(value) = self.settings.0.get(&constant.key).filter(|&value| *value != constant.default) {
                sum.add((&constant.key, value));
            }
        }
        for (number, (nest, heap)) in view.nests.iter().zip(self.heaps.all()).enumerate() {
            sum.write((number, nest.store));
            for &(load, at) in heap {
                sum.write((self.catalogue.species(load).name, at));
            }
            sum.finish_part();
        }
        for (scent, colony, layer) in view.trails.named_layers().filter(|(_, _, layer)| !layer.cells.is_empty()) {
            for (number, cells) in layer.cells.chunks(4096).enumerate() {
                sum.write((scent.name, colony, layer.worth, number));
                sum.bytes.extend(cells.iter().flat_map(|cell| cell.to_le_bytes()));
                sum.finish_part();
            }
        }
        for shared in self.named_shared() {
            sum.add(shared);
        }
        self.add_census(&mut sum);
        let of_entities = self.fold_entities(|sum, entity| self.add_entity_to(sum, entity));
        format!("{:016x}", of_entities.iter().map(|it| it.total).fold(sum.total, u64::wrapping_add))
    }

    /// Only what has happened is added, so a species that takes no part changes nothing.
    fn add_census(&self, sum: &mut Sum) {
        for (species, figures) in self.catalogue.species.iter().zip(&self.census.species) {
            for (state, &ticks) in species.chart.states.iter().zip(&figures.ticks_in_state).filter(|(_, n)| **n > 0) {
                sum.add((species.name, state.name, ticks));
            }
            for (&transition, &fired) in species.chart.transitions.iter().zip(&figures.fired).filter(|(_, n)| **n > 0) {
                let [from, to, reason] = species.chart.names_of(transition);
                sum.add((species.name, (from, to), reason, fired));
            }
            for (colony, counts) in figures.counts.iter().enumerate() {
                for count in counts.iter().filter(|(_, n)| **n > 0) {
                    sum.add((species.name, colony, count));
                }
            }
        }
    }

    fn add_entity_to(&self, sum: &mut Sum, entity: &Entity) {
        let body = &entity.body;
        let brain = &entity.brain;
        sum.write((
            entity.id,
            self.species_of(entity),
            entity.born,
            brain.state(),
            brain.entered(),
            &self.configs.get(entity.config).own,
        ));
        sum.write((
            body.location,
            body.destination,
            body.facing,
            body.speed,
            body.health,
            body.nest,
            body.side,
            body.pose,
        ));
        sum.write((
            self.load_of(entity),
            body.particulars.as_deref().filter(|&it| *it != Default::default()),
            brain.behaviour(),
        ));
        if let Some(records) = brain.records() {
            sum.write(records);
        }
        brain.memory.creature().digest(&mut sum.bytes);
        if let Some(behaviour) = brain.memory.behaviour() {
            behaviour.digest(&mut sum.bytes);
        }
        sum.finish_part();
    }
}
