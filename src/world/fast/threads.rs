//! Sharing the entities among threads.

use std::collections::hash_map::ValuesMut;
use std::num::NonZero;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Spare;
use crate::space::{Id, IdMap};
use crate::world::{Entity, Output};

#[derive(Clone)]
pub(in crate::world) struct Threads {
    most: usize,
    /// With fewer entities than this to a thread, waking the thread costs more than it saves.
    pub(super) least_entities: usize,
    /// The threads beside the caller's own. They start when a world first grows large enough. `None` if the system refuses.
    pool: Arc<OnceLock<Option<ThreadPool>>>,
    outputs: Spare<Vec<Output>>,
}

impl Default for Threads {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Threads {
    pub fn new(most: usize) -> Self {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZero::get));
        let most = if most == 0 { cores() } else { most };
        Self { most, least_entities: 2048, pool: Arc::default(), outputs: Spare::default() }
    }

    /// Runs `work` on each thread, and gathers all their output into one.
    pub(super) fn share(
        &mut self,
        entities: &mut IdMap<Entity>,
        output: &mut Output,
        work: impl Fn(&Waiting, &mut Output) + Sync,
    ) {
        let helpers = self.most.min(entities.len() / self.least_entities).saturating_sub(1);
        let waiting = Waiting { entities: Mutex::new(entities.values_mut()), share: self.least_entities / 2 };
        let start = || ThreadPoolBuilder::new().num_threads(self.most - 1).build().ok();
        let Some(Some(pool)) = (helpers > 0).then(|| self.pool.get_or_init(start)) else {
            return work(&waiting, output);
        };
        let help = |shared: &mut Output| {
            // On its own stack, so that two threads never write to one cache line.
            let mut own = std::mem::take(shared);
            work(&waiting, &mut own);
            *shared = own;
        };
        self.outputs.0.resize_with(helpers, Output::default);
        pool.in_place_scope(|scope| {
            self.outputs.0.iter_mut().for_each(|output| scope.spawn(|_| help(output)));
            work(&waiting, output);
        });
        for other in &mut self.outputs.0 {
            output.outbox.commands.append(&mut other.outbox.commands);
            output.outbox.deposits.append(&mut other.outbox.deposits);
            output.outbox.talk.append(&mut other.outbox.talk);
            output.outranked.append(&mut other.outranked);
            output.listened.append(&mut other.listened);
            output.fired.append(&mut other.fired);
            output.mistakes = std::mem::take(&mut output.mistakes).and(std::mem::take(&mut other.mistakes));
        }
    }
}

/// The entities that no thread has taken yet.
pub(super) struct Waiting<'a> {
    entities: Mutex<ValuesMut<'a, Id, Entity>>,
    /// How many a thread takes at a time.
    share: usize,
}

impl<'a> Waiting<'a> {
    /// Returns whether any were left. It reads only the map's index, so the lock is held briefly.
    #[inline(never)]
    pub fn take(&self, share: &mut Vec<&'a mut Entity>) -> bool {
        let mut waiting = self.entities.lock().unwrap_or_else(PoisonError::into_inner);
        // Working on a local iterator keeps it in registers.
        let mut local = std::mem::take(&mut *waiting);
        share.extend((0..local.len().min(self.share)).map(|_| local.next().expect("the iterator knows its length")));
        *waiting = local;
        !share.is_empty()
    }
}
