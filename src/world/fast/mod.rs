//! Only for speed: the turns of a large world, on several threads, in batches of one state, and with prefetching.
//!
//! The result is the same as that of the plain loop in `tick.rs`, which is the one to read first.

mod batches;
mod threads;

use self::batches::Batches;
use self::threads::{SharedIter, Team, Threads};
use super::World;
use crate::entity::{Entity, Output};
use crate::space::{Outbox, prefetch};

#[derive(Clone, Default)]
pub(super) struct FastPath {
    threads: Threads,
    /// One for each thread.
    outputs: Spare<Vec<Output>>,
}

/// A buffer that is kept from tick to tick only for its capacity, and so is not copied with its world.
#[derive(Default)]
pub(super) struct Spare<T>(pub T);

impl<T: Default> Clone for Spare<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl World {
    /// Sets the most threads that a tick may use. 0, the default, means one for each core. The run is the same on any
    /// number, and a small world uses only one.
    pub fn set_threads(&mut self, most: usize) {
        self.fast_path.threads = Threads::new(most);
    }

    pub(super) fn is_large(&self) -> bool {
        self.entities.len() >= self.fast_path.threads.least_entities / 8
    }

    /// Gives every entity its turn, in no particular order.
    pub(super) fn process_in_batches(&mut self, output: &mut Output) {
        let team = self.fast_path.threads.team_for(self.entities.len());
        let mut outputs = std::mem::take(&mut self.fast_path.outputs.0);
        outputs.resize_with(team.size, Output::default);
        // Long shares suit the prefetching, but each thread needs several so that they all finish together.
        let least = self.fast_path.threads.least_entities;
        let share_size = (self.entities.len() / team.size / 8).clamp(least / 2, least * 2);
        let waiting = SharedIter::new(self.entities.values_mut());
        team.run(outputs.iter_mut(), |shared| {
            self.view.prepare_grids();
            // The output moves to this thread's own stack, so that two threads never write to one cache line.
            let mut own = std::mem::take(shared);
            let context = self.catalogue.context(&self.view);
            let mut batches = Batches::new(&context, &self.catalogue, &self.configs, &mut own);
            let mut share = Vec::new();
            while waiting.take(share_size, &mut share) {
                batches.add(&mut share);
            }
            batches.finish();
            own.gather(context);
            // Each thread sorts its own lists, so that they need only be merged afterwards.
            own.fired.sort_unstable_by_key(|fired| fired.id);
            own.outbox.sort_commands();
            *shared = own;
        });

        let deposits = Vec::from_iter(outputs.iter().map(|output| &output.outbox.deposits[..]));
        if deposits.iter().any(|list| !list.is_empty()) {
            let mut bands = self.view.trails.bands(team.size);
            team.run(bands.iter_mut(), |band| band.add(&deposits));
            output.outbox.deposits.append(&mut bands[0].left_over);
        }
        for other in outputs.iter_mut() {
            other.outbox.deposits.clear();
        }
        merge_outputs(team, &mut outputs, output);
        self.fast_path.outputs.0 = outputs;
    }

    /// Adds each entity to one of several totals, in no particular order, and returns the totals.
    pub(super) fn fold_entities<'a, T: Default + Send>(&'a self, add: impl Fn(&mut T, &'a Entity) + Sync) -> Vec<T> {
        /// How many entities ahead to start fetching from memory.
        const AHEAD: usize = 16;
        let team = self.fast_path.threads.team_for(self.entities.len());
        let waiting = SharedIter::new(self.entities.values());
        let mut totals = Vec::from_iter((0..team.size).map(|_| T::default()));
        team.run(totals.iter_mut(), |total| {
            let mut share = Vec::new();
            let mut own = T::default();
            while waiting.take(self.fast_path.threads.least_entities / 2, &mut share) {
                for (place, &entity) in share.iter().enumerate() {
                    if let Some(later) = share.get(place + AHEAD) {
                        prefetch(&later.config);
                    }
                    add(&mut own, entity);
                }
                share.clear();
            }
            *total = own;
        });
        totals
    }
}

/// Empties `outputs` into `merged`. Transitions and commands stay sorted, so the tick's later sorts cost little.
fn merge_outputs(team: Team, outputs: &mut [Output], merged: &mut Output) {
    let (fired, commands) = outputs.iter_mut().map(|it| (&mut it.fired, &mut it.outbox.commands)).unzip();
    team.run_both(
        || merge(fired, &mut merged.fired, |fired| fired.id),
        || merge(commands, &mut merged.outbox.commands, Outbox::order),
    );
    for other in outputs.iter_mut() {
        merged.append(other);
    }
}

/// Joins lists that are each sorted by `key`. The standard stable sort finds those runs, and only merges them.
fn merge<T, K: Ord>(lists: Vec<&mut Vec<T>>, merged: &mut Vec<T>, key: impl Fn(&T) -> K) {
    for list in lists {
        if merged.is_empty() { std::mem::swap(merged, list) } else { merged.append(list) }
    }
    merged.sort_by_key(key);
}

#[cfg(test)]
mod tests {
    use crate::{Catalogue, Scenario};

    #[test]
    fn the_plain_loop_and_the_fast_path_give_one_checksum_on_any_number_of_threads() {
        for name in Catalogue::builtin().scenario_names() {
            let mut scenario = Scenario::builtin(name).unwrap();
            scenario.set("world.tiles", if name == "arena" { "[1, 1]" } else { "[2, 1]" }).unwrap();
            let checksum = |threads: usize, least_entities: usize| {
                let mut world = scenario.build(3).unwrap();
                world.set_threads(threads);
                world.fast_path.threads.least_entities = least_entities;
                assert_eq!(world.is_large(), least_entities == 2);
                world.run_for(if name == "swarm" { 3.0 } else { 15.0 });
                world.checksum()
            };
            let plain = checksum(1, usize::MAX);
            assert!([1, 2, 7].into_iter().all(|threads| checksum(threads, 2) == plain), "{name}");
        }
    }
}
