//! Fetching from memory, a little before each turn or command, what later ones will read. It changes no result.
//!
//! A processor drops prefetches that come in a burst. Spread among the turns, they arrive while it is busy thinking.

use std::hint::black_box;

use crate::brain::Config;
use crate::space::{Actor, Command, View, prefetch};
use crate::world::{Entity, World};

/// How many turns ahead to fetch what an entity points to.
const TURNS: usize = 5;
/// How many commands have their entities fetched together, so that the waits overlap.
const COMMANDS: usize = 32;

pub(super) struct Lookahead<'a> {
    view: &'a View,
    /// Entities that the walk through the map has yet to reach. Each turn fetches one.
    coming: &'a [&'a mut Entity],
    /// What this batch seems to need, going by its first and last entities.
    has_targets: bool,
    is_scattered: bool,
    is_nested: bool,
    has_needs: bool,
}

impl<'a> Lookahead<'a> {
    #[inline]
    pub fn new(batch: &[&mut Entity], coming: &'a [&'a mut Entity], config: &Config, view: &'a View) -> Self {
        let (first, last) = (&batch[0], &batch[batch.len() - 1]);
        let has_targets = first.hint.is_set();
        let is_scattered = first.body.nest.index().abs_diff(last.body.nest.index()) >= batch.len();
        let is_nested = config.chart.depth(first.brain.current()) > 0;
        let has_needs = has_targets || is_scattered || is_nested || view.trails.is_in_use;
        let lookahead = Self { view, coming, has_targets, is_scattered, is_nested, has_needs };
        if has_needs {
            batch.iter().take(TURNS).for_each(|entity| lookahead.fetch_needs_of(entity));
        }
        lookahead
    }

    #[inline(always)]
    pub(super) fn before_turn(&self, batch: &[&mut Entity], place: usize) {
        if self.has_needs
            && let Some(entity) = batch.get(place + TURNS)
        {
            self.fetch_needs_of(entity);
        }
        if let Some(entity) = self.coming.get(place) {
            // Fields from its first half and its second.
            prefetch(&entity.config);
            prefetch(&entity.hint);
        }
    }

    #[inline(always)]
    fn fetch_needs_of(&self, entity: &Entity) {
        entity.brain.memory.prefetch();
        if self.has_targets {
            self.view.prefetch_target(entity.hint);
        }
        if self.is_scattered {
            self.view.prefetch_home(entity.slot, entity.body.nest);
        }
        if self.is_nested {
            prefetch(entity.brain.clocks());
        }
        if self.view.trails.is_in_use {
            self.view.trails.prefetch_ahead_of(&entity.body);
        }
    }
}

impl World {
    /// Called before each command is carried out.
    #[inline]
    pub(in crate::world) fn prefetch_for_commands(&self, commands: &[(Actor, Command)], place: usize) {
        if place.is_multiple_of(COMMANDS) {
            self.prefetch_for(&commands[place..commands.len().min(place + COMMANDS)]);
        }
    }

    /// Each step asks for what the step before has found the address of.
    #[inline(never)]
    fn prefetch_for(&self, commands: &[(Actor, Command)]) {
        let mut named = [None; COMMANDS];
        for ((actor, command), named) in commands.iter().zip(&mut named) {
            *named = match *command {
                Command::PickUp(target) | Command::TakeFrom(target) | Command::Hurt { target, .. } => Some(target),
                Command::Leave(_) => Some(actor.id),
                _ => None,
            };
        }
        let targets = named.map(|id| self.get(id?));
        for target in targets.iter().flatten() {
            prefetch(&target.body.location);
            prefetch(&target.body.particulars);
            self.view.prefetch_to_change(target.slot);
        }
        let pick_ups = || {
            commands
                .iter()
                .filter_map(|(actor, it)| if let Command::PickUp(id) = *it { Some((actor.id, id)) } else { None })
        };
        pick_ups().filter_map(|(carrier, _)| self.get(carrier)).for_each(|carrier| prefetch(&carrier.body.load));
        let deliveries = || commands.iter().filter(|(_, command)| matches!(command, Command::Deliver { .. }));
        for (actor, _) in deliveries() {
            prefetch(&self.view.nests[actor.nest.index()].store);
            prefetch(&self.heaps[actor.nest.index()]);
        }
        for target in targets.iter().flatten() {
            prefetch(&self.residents[self.place_among_residents(target.species, self.plan.tile_of(target.body.nest))]);
            prefetch(target.body.particulars());
        }
        black_box(pick_ups().filter(|&(_, target)| self.view.holds(target)).count());
        deliveries().filter_map(|(actor, _)| self.heaps[actor.nest.index()].back()).for_each(|latest| prefetch(latest));
    }
}
