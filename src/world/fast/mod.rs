//! The same turns as the plain loop in `tick.rs` gives, arranged for a large world: on several threads, in batches of
//! one state, and with memory fetched ahead. Nothing here changes a result.

mod batches;
mod lookahead;
mod threads;

pub(super) use self::threads::Threads;

use self::batches::Batches;
use super::{Output, World};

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
        self.threads = Threads::new(most);
    }

    pub(super) fn is_large(&self) -> bool {
        self.entities.len() >= self.threads.least_entities / 8
    }

    /// Gives every entity its turn, in no particular order.
    pub(super) fn process_in_batches(&mut self, output: &mut Output) {
        self.threads.share(&mut self.entities, output, |waiting, output| {
            let context = self.catalogue.context(&self.view);
            let (mut batches, mut share) = (Batches::new(&context, &self.catalogue, &self.configs, output), Vec::new());
            while waiting.take(&mut share) {
                batches.add(&mut share);
            }
            batches.finish();
            output.gather(context);
        });
    }
}

#[cfg(test)]
mod tests {
    use crate::{Catalogue, Scenario};

    #[test]
    fn the_plain_loop_and_the_fast_path_give_one_checksum_on_any_number_of_threads() {
        for name in Catalogue::builtin().scenario_names() {
            let mut scenario = Scenario::builtin(name).unwrap();
            scenario.set("world.tiles", "[2, 1]").unwrap();
            let checksum = |threads: usize, least_entities: usize| {
                let mut world = scenario.build(3).unwrap();
                world.set_threads(threads);
                world.threads.least_entities = least_entities;
                assert_eq!(world.is_large(), least_entities == 2);
                world.run_for(if name == "swarm" { 3.0 } else { 15.0 });
                world.checksum()
            };
            let plain = checksum(1, usize::MAX);
            assert!([1, 2, 7].into_iter().all(|threads| checksum(threads, 2) == plain), "{name}");
        }
    }
}
