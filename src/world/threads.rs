//! Sharing the entities' turns among threads.

use std::collections::hash_map::ValuesMut;
use std::num::NonZero;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::tick::News;
use super::{Entity, World};
use crate::brain::Stage;
use crate::space::{Id, IdMap, View, prefetch_once};

/// With fewer entities than this to a thread, waking the thread costs more than it saves.
const ENTITIES_PER_THREAD: usize = 2048;
/// How many entities a thread takes from the map at a time.
const BATCH: usize = 1024;

pub(super) struct Threads {
    most: usize,
    /// The threads beside the caller's own. They start when a world first grows large enough. `None` if the system refuses.
    pool: Arc<OnceLock<Option<ThreadPool>>>,
    /// Emptied buffers, kept for their capacity.
    spare: Vec<News>,
}

impl World {
    /// Sets the most threads that a tick may use. 0, the default, means one for each core. The run is the same on any
    /// number, and a small world uses only one.
    pub fn set_threads(&mut self, most: usize) {
        self.threads = Threads::new(most);
    }
}

impl Threads {
    pub fn new(most: usize) -> Self {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZero::get));
        Self { most: if most == 0 { cores() } else { most }, pool: Arc::default(), spare: Vec::new() }
    }

    /// Gives every entity its turn, in no particular order. Each thread has its own stage, and returns its own news.
    pub fn for_each<'a>(
        &mut self,
        entities: &mut IdMap<Entity>,
        new_stage: impl Fn() -> Stage<'a> + Sync,
        turn: impl Fn(&mut Entity, &Stage, &mut News) + Sync,
    ) -> Vec<News> {
        let wanted = self.most.min(entities.len() / ENTITIES_PER_THREAD).max(1);
        let start = || ThreadPoolBuilder::new().num_threads(self.most - 1).build().ok();
        let mut news = std::mem::take(&mut self.spare);
        news.resize_with(wanted, News::default);

        let waiting = Mutex::new(entities.values_mut());
        let work = |shared: &mut News| {
            // On its own stack, so that two threads never write to one cache line.
            let (stage, mut own, mut batch) = (new_stage(), std::mem::take(shared), Vec::new());
            while take_batch(&waiting, &mut batch) {
                let mut coming = &mut batch[..];
                while let [entity, rest @ ..] = coming {
                    look_ahead(rest, stage.view);
                    turn(entity, &stage, &mut own);
                    coming = rest;
                }
            }
            *shared = own;
        };
        match (wanted > 1).then(|| self.pool.get_or_init(start)) {
            Some(Some(pool)) => pool.in_place_scope(|scope| {
                let (own, others) = news.split_at_mut(1);
                others.iter_mut().for_each(|news| scope.spawn(|_| work(news)));
                work(&mut own[0]);
            }),
            _ => work(&mut news[0]),
        }
        news
    }

    pub fn recycle(&mut self, news: Vec<News>) {
        self.spare = news;
    }
}

/// Returns whether any were left. It reads only the map's index, so the lock is held briefly.
fn take_batch<'a>(waiting: &Mutex<ValuesMut<'a, Id, Entity>>, batch: &mut Vec<&'a mut Entity>) -> bool {
    let mut waiting = waiting.lock().unwrap_or_else(PoisonError::into_inner);
    // Working on a local iterator keeps it in registers.
    let mut local = std::mem::take(&mut *waiting);
    batch.clear();
    batch.extend((0..local.len().min(BATCH)).map(|_| local.next().expect("the iterator knows its length")));
    *waiting = local;
    !batch.is_empty()
}

/// In a large world a turn mostly waits for memory. So fetch an entity well before its turn, and once that has
/// arrived, what the entity will look at.
#[inline(always)]
fn look_ahead(coming: &[&mut Entity], view: &View) {
    if let Some([.., soon, _, _, _, _, _, _, _, later]) = coming.first_chunk::<13>() {
        prefetch_once(&later.brain.mind);
        prefetch_once(&later.body.location);
        prefetch_once(&later.species);
        view.prefetch_for(&soon.body, soon.hint);
    }
}

impl Clone for Threads {
    fn clone(&self) -> Self {
        Self { most: self.most, pool: self.pool.clone(), spare: Vec::new() }
    }
}
