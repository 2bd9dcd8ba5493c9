//! From a live world to the save format.

use super::format::{SavedEntity, SavedFigures, SavedNest, SavedScent, SavedWorld};
use crate::constants::Settings;
use crate::entity::Entity;
use crate::world::World;

pub(super) fn world(world: &World) -> SavedWorld {
    let view = world.view();
    let catalogue = world.catalogue();
    let species = || catalogue.species.iter().zip(&world.census().species);

    let mut scenario = world.plan().clone();
    for constant in &catalogue.constants {
        let is_absent =
            species().any(|(kind, figures)| kind.name == constant.section_and_name().0 && !figures.takes_part);
        if !is_absent {
            scenario.settings.0.entry(constant.key.clone()).or_insert(constant.default.clone());
        }
    }

    let changed = world.settings().0.iter().filter(|&(key, value)| scenario.settings.0.get(key) != Some(value));
    let nests = view.nests.iter().zip(world.heaps()).map(|(nest, heap)| SavedNest {
        store: nest.store,
        heap: heap.iter().map(|&(load, at)| (catalogue.species(load).name.to_owned(), at)).collect(),
    });
    let scent =
        view.trails.named_layers().filter(|(_, _, layer)| !layer.cells.is_empty()).map(|(kind, colony, layer)| {
            SavedScent {
                kind: kind.name.to_owned(),
                colony: colony.0,
                worth: layer.worth,
                runs: runs(&view.trails.by_rows().map(|cell| layer.cells[cell]).collect::<Vec<_>>()),
            }
        });
    let figures = species().filter(|(_, figures)| figures.takes_part).map(|(kind, figures)| {
        let states = kind.chart.states.iter().map(|state| state.name.to_owned());
        let fired = figures.transitions().map(|(transition, count)| {
            let [from, to, reason] = kind.chart.names_of(transition);
            (from.to_owned(), to.to_owned(), reason.to_owned(), count)
        });
        let ticks_in_state = states.zip(figures.ticks_in_state.iter().copied()).collect();
        let outranked =
            figures.outranked.iter().map(|(names, &winner)| (names.map(str::to_owned), winner.to_owned())).collect();
        (
            kind.name.to_owned(),
            SavedFigures {
                ticks_in_state,
                ticks_in_gone_states: figures.ticks_in_gone_states,
                outranked,
                fired: fired.collect(),
                counts: figures.counts.clone(),
            },
        )
    });

    SavedWorld {
        seed: view.seed,
        tick: view.tick,
        next_id: world.next_id(),
        changed: Settings(changed.map(|(key, value)| (key.clone(), value.clone())).collect()),
        scenario,
        walls: view.walls.all().to_vec(),
        nests: nests.collect(),
        scent: scent.collect(),
        controls: view.controls,
        won: world.game().won,
        lost: world.game().lost,
        drawn: world.game().drawn,
        ending: world.game().ending,
        due_back: world.due_back().clone(),
        due_to_rot: world.due_to_rot().clone(),
        ledger: world.census().ledger.clone(),
        scores: world.census().scores,
        mail: world.mail().clone(),
        figures: figures.collect(),
        gates: world.census().gates.clone(),
        flapping: world.flapping().to_vec(),
        actions: world.records_of_actions(),
        findings: Some(world.findings().to_vec()),
        suspects: world.suspects(),
        followed: world.followed(),
        shared: world.named_shared(),
        level: None,
        notices: world.notices().iter().cloned().collect(),
    }
}

fn runs(cells: &[u32]) -> Vec<(usize, Vec<u32>)> {
    let mut runs = Vec::new();
    let mut start = 0;
    for run in cells.split(|&steps| steps == 0) {
        runs.extend((!run.is_empty()).then(|| (start, run.to_vec())));
        start += run.len() + 1;
    }
    runs
}

pub(super) fn entity(world: &World, entity: &Entity) -> serde_json::Result<SavedEntity> {
    let body = &entity.body;
    let brain = &entity.brain;
    let behaviour =
        brain.memory.behaviour().as_ref().map(|held| held.to_exact_json().map(|json| (held.name().to_owned(), json)));
    Ok(SavedEntity {
        id: entity.id,
        species: world.species_of(entity).to_owned(),
        born: entity.born,
        state: brain.state().to_owned(),
        entered: brain.entered(),
        nesting: brain.records(),
        recent: entity.recent,
        memory: brain.memory.creature().to_exact_json()?,
        behaviour: behaviour.transpose()?,
        set: world.config_of(entity).own.clone(),
        nest: body.nest,
        side: body.side,
        location: body.location,
        destination: body.destination,
        facing: body.facing,
        speed: body.speed,
        health: body.health,
        pose: body.pose,
        load: world.load_of(entity).map(str::to_owned),
        particulars: body.particulars.as_deref().cloned(),
    })
}
