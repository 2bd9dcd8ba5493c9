//! Sharing the entities' turns among threads.

use std::collections::hash_map::ValuesMut;
use std::num::NonZero;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::World;
use super::troops::Troops;
use crate::brain::{Entity, News, Stage};
use crate::space::{Id, IdMap};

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

    /// Gives every entity its turn, in no particular order. Returns each thread's news.
    pub(super) fn give_turns(&mut self) -> Vec<News> {
        self.threads.share(&mut self.entities, |waiting, news| {
            let stage = Stage::new(&self.view, &self.catalogue);
            let (mut troops, mut batch) = (Troops::new(&stage, &self.breeds, news), Vec::new());
            while take_batch(waiting, &mut batch) {
                troops.enlist(&mut batch);
            }
            troops.finish();
            news.mistakes = stage.mistakes.take();
        })
    }
}

type Waiting<'a> = Mutex<ValuesMut<'a, Id, Entity>>;

impl Threads {
    pub fn new(most: usize) -> Self {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZero::get));
        Self { most: if most == 0 { cores() } else { most }, pool: Arc::default(), spare: Vec::new() }
    }

    fn share(&mut self, entities: &mut IdMap<Entity>, work: impl Fn(&Waiting, &mut News) + Sync) -> Vec<News> {
        let wanted = self.most.min(entities.len() / ENTITIES_PER_THREAD).max(1);
        let start = || ThreadPoolBuilder::new().num_threads(self.most - 1).build().ok();
        let mut news = std::mem::take(&mut self.spare);
        news.resize_with(wanted, News::default);

        let waiting = Mutex::new(entities.values_mut());
        let work = |shared: &mut News| {
            // On its own stack, so that two threads never write to one cache line.
            let mut own = std::mem::take(shared);
            work(&waiting, &mut own);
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
#[inline(never)]
fn take_batch<'a>(waiting: &Mutex<ValuesMut<'a, Id, Entity>>, batch: &mut Vec<&'a mut Entity>) -> bool {
    let mut waiting = waiting.lock().unwrap_or_else(PoisonError::into_inner);
    // Working on a local iterator keeps it in registers.
    let mut local = std::mem::take(&mut *waiting);
    batch.extend((0..local.len().min(BATCH)).map(|_| local.next().expect("the iterator knows its length")));
    *waiting = local;
    !batch.is_empty()
}

impl Clone for Threads {
    fn clone(&self) -> Self {
        Self { most: self.most, pool: self.pool.clone(), spare: Vec::new() }
    }
}
