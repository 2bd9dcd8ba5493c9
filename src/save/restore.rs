//! From the save format to a live world. Nothing in the file is trusted, checksum or not.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::Arc;

use glam::{UVec2, Vec2};

use super::format::{SavedEntity, SavedFigures, SavedNest, SavedScent, SavedWorld};
use crate::brain::StateMachine;
use crate::catalogue::Catalogue;
use crate::error::{Error, Result};
use crate::limits;
use crate::space::{Body, Colony, SpeciesIndex, Trails, Way};
use crate::text::shortened;
use crate::world::{Action, ActionKind, Census, Decision, ResumedEntity, SavedProgress, Validate, World};

/// Far above any real total, and far enough below `u64::MAX` that no sum overflows.
const LARGEST: u64 = 1 << 53;

pub(super) fn damaged(cause: impl Display) -> Error {
    Error::input(format!("the save is damaged: {}", shortened(&cause.to_string())), "use an unchanged copy")
}

pub(super) fn ensure(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(damaged(otherwise)) }
}

fn unknown(what: &str, name: &str) -> Error {
    let cause = format!("the save has the {what} `{}`, which this program does not know", shortened(name));
    Error::input(cause, "open it with the program that wrote it")
}

fn species_named(catalogue: &Catalogue, name: &str) -> Result<SpeciesIndex> {
    catalogue.find_species(name).map_err(|_| unknown("species", name))
}

fn is_sane(point: Vec2) -> bool {
    point.abs().cmplt(Vec2::splat(1e12)).all()
}

/// The keys of constants that the program no longer has are added to `gone`.
pub(super) fn world(mut saved: SavedWorld, catalogue: Arc<Catalogue>, gone: &mut BTreeSet<String>) -> Result<World> {
    let catalogue = catalogue.with_machines(&saved.scenario.machines)?;
    for name in saved.figures.keys() {
        species_named(&catalogue, name)?;
    }
    saved.scenario.forget_unknown(&catalogue, gone);
    saved.changed.forget_unknown(&catalogue, gone);
    let mut world = World::unpeopled(&saved.scenario, catalogue.clone(), saved.seed)?;
    for (key, value) in std::mem::take(&mut saved.changed.0) {
        world.apply(&Action(ActionKind::Set { key, value }))?;
    }
    ensure(
        saved.next_id.number() < LARGEST && saved.tick.0 < 1 << 30 && saved.gates.iter().all(|&count| count < LARGEST),
        "a total is too large",
    )?;
    ensure(saved.gates.len() == world.census().gates.len(), "its gates are not its scenario's")?;
    ensure(saved.nests.len() == world.view().nests.len(), "its nests are not its scenario's")?;
    ensure(saved.due_back.iter().all(|colony| colony.index() < 2), "one of the dead belongs to no side")?;
    ensure(saved.ledger.is_within_limits(), "a total is too large")?;
    limits::WALLS.check(saved.walls.len() as u64, "walls")?;
    for wall in &saved.walls {
        let is_in_range = is_sane(wall.from) && is_sane(wall.to) && (0.0..1e4).contains(&wall.thickness);
        ensure(is_in_range, "a wall is out of range")?;
    }
    ActionKind::Steer(saved.controls).validate(world.plan(), &catalogue)?;

    let load = |(name, at): (String, Vec2)| Ok((species_named(&catalogue, &name)?, at));
    let nest = |nest: SavedNest| Ok((nest.store, nest.heap.into_iter().map(load).collect::<Result<_>>()?));
    let mut trails = world.view().trails.clone();
    for layer in saved.scent {
        scent(&mut trails, layer)?;
    }
    let mut census =
        Census { gates: saved.gates, scores: saved.scores, ledger: saved.ledger, ..world.census().clone() };
    for (name, saved) in saved.figures {
        figures(&mut census, &catalogue, &name, saved)?;
    }
    world.resume(SavedProgress {
        tick: saved.tick,
        next_id: saved.next_id,
        walls: saved.walls,
        nests: saved.nests.into_iter().map(nest).collect::<Result<_>>()?,
        trails,
        controls: saved.controls,
        game: Decision { won: saved.won, lost: saved.lost, drawn: saved.drawn, ending: saved.ending },
        due_back: saved.due_back,
        due_to_rot: saved.due_to_rot,
        census,
        flapping: saved.flapping,
        findings: saved.findings,
        suspects: saved.suspects,
        shared: saved.shared,
        actions: saved.actions,
        notices: saved.notices.into_iter().collect(),
    });
    Ok(world)
}

fn scent(trails: &mut Trails, saved: SavedScent) -> Result<()> {
    let kind = trails.kinds.iter().find(|kind| kind.name == saved.kind).ok_or_else(|| unknown("scent", &saved.kind))?;
    let number = trails.layer_of(*kind, Colony(saved.colony)).filter(|&number| number < trails.layers.len());
    let number = number.ok_or_else(|| damaged("a scent belongs to no colony"))?;
    ensure((0.25..=1.0).contains(&saved.worth) && trails.layers[number].cells.is_empty(), "a scent is out of range")?;
    trails.make_room(number);
    trails.layers[number].worth = saved.worth;
    let size = trails.size.as_u64vec2();
    for (start, run) in saved.runs {
        let fits =
            start.saturating_add(run.len()) as u64 <= size.element_product() && !trails.layers[number].cells.is_empty();
        ensure(fits, "a scent lies off the ground")?;
        for (steps, place) in run.into_iter().zip(start as u64..) {
            let cell = trails.index(UVec2::new((place % size.x) as u32, (place / size.x) as u32));
            trails.layers[number].cells[cell] = steps;
        }
    }
    Ok(())
}

/// Totals follow names. Those of an edge whose reason has been reworded go to the first edge between the same states.
fn figures(census: &mut Census, catalogue: &Catalogue, name: &str, saved: SavedFigures) -> Result<()> {
    let species = species_named(catalogue, name)?;
    let chart = &catalogue.species(species).chart;
    let figures = &mut census.species[species.index()];
    let totals = saved.counts.iter().flat_map(|counts| counts.values()).chain(saved.ticks_in_state.values());
    let totals = totals.chain([&saved.ticks_in_gone_states]);
    ensure(totals.chain(saved.fired.iter().map(|edge| &edge.3)).all(|&total| total < LARGEST), "a total is too large")?;
    ensure(saved.counts.len() == figures.counts.len(), "its colonies are not its scenario's")?;
    figures.takes_part = true;
    figures.ticks_in_gone_states = saved.ticks_in_gone_states;
    for (counts, saved) in figures.counts.iter_mut().zip(saved.counts) {
        counts.extend(saved);
    }
    for (state, ticks) in chart.states.iter().zip(&mut figures.ticks_in_state) {
        *ticks = saved.ticks_in_state.get(state.name).copied().unwrap_or(0);
    }
    for (loser, winner) in saved.outranked {
        let loser = chart.all_edges().map(|edge| chart.names_of_edge(edge)).find(|names| *names == loser);
        let winner = chart.edges.iter().map(|edge| edge.reason).find(|&reason| reason == winner);
        figures.outranked.extend(loser.zip(winner));
    }
    for (from, to, reason, count) in saved.fired {
        let joining = chart.transitions.iter().map(|&it| chart.names_of(it)).enumerate();
        let joining = joining.filter(|(_, names)| names[..2] == [&from, &to]);
        if let Some((number, _)) = joining.min_by_key(|(_, names)| names[2] != reason) {
            figures.fired[number] = (figures.fired[number] + count).min(LARGEST);
        }
    }
    Ok(())
}

pub(super) fn entity(world: &mut World, mut saved: SavedEntity, gone: &mut BTreeSet<String>) -> Result<()> {
    let catalogue = world.catalogue().clone();
    saved.set.forget_unknown(&catalogue, gone);
    let species = species_named(&catalogue, &saved.species)?;
    let kind = catalogue.species(species);
    let particulars = saved.particulars.clone().unwrap_or_default();
    let via = if let Way::Via(point) = particulars.way { point } else { Vec2::ZERO };
    let points = [saved.location, saved.destination, via, Vec2::new(saved.speed, particulars.height)];
    ensure(
        points.into_iter().chain(particulars.route).all(is_sane) && saved.facing.is_normalized() && saved.speed >= 0.0,
        "a body is out of range",
    )?;
    ensure(saved.id < world.next_id() && world.get(saved.id).is_none(), "an id is used twice or too soon")?;
    ensure(saved.nest.index() < world.view().nests.len(), "an entity belongs to no nest")?;
    saved.set.validate(&catalogue, "", |_, _| true)?;

    let state =
        kind.chart.state_named(&saved.state).ok_or_else(|| unknown(&format!("{}'s state", kind.name), &saved.state))?;
    let mut behaviour = None;
    if let Some((name, memory)) = saved.behaviour {
        let known =
            catalogue.behaviours.iter().find(|known| known.name == name).ok_or_else(|| unknown("behaviour", &name))?;
        behaviour.insert(Box::new((known.fresh)())).read_json(memory).map_err(damaged)?;
    }

    let body = Body {
        destination: saved.destination,
        facing: saved.facing,
        speed: saved.speed,
        health: saved.health,
        load: saved.load.map(|name| species_named(&catalogue, &name)).transpose()?,
        pose: saved.pose,
        particulars: saved.particulars.map(Box::new),
        ..Body::at(saved.location, saved.nest, saved.side)
    };
    let resumed =
        ResumedEntity { id: saved.id, species, born: saved.born, own_constants: saved.set, body, recent: saved.recent };
    world.resume_entity(resumed, |config| {
        let mut memories = config.rules.new_memories();
        memories.creature_mut().read_json(saved.memory).map_err(damaged)?;
        *memories.behaviour_mut() = behaviour;
        Ok(StateMachine::resume(memories, state, saved.entered, &saved.nesting.unwrap_or_default()))
    })
}
