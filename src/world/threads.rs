//! Sharing the entities' turns among threads.

use std::num::NonZero;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::tick::News;
use super::{Entity, World};
use crate::space::IdMap;

/// With fewer entities than this to a thread, waking the thread costs more than it saves.
const ENTITIES_PER_THREAD: usize = 2048;
/// How many entities a thread takes from the map at a time.
const BATCH: usize = 512;

pub(super) struct Threads {
    most: usize,
    /// Started when a world first grows large enough. `None` if the system refuses.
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

    /// Gives every entity its turn, in no particular order. Returns each thread's news.
    pub fn for_each(&mut self, entities: &mut IdMap<Entity>, turn: impl Fn(&mut Entity, &mut News) + Sync) -> Vec<News> {
        let wanted = self.most.min(entities.len() / ENTITIES_PER_THREAD).max(1);
        let start = || ThreadPoolBuilder::new().num_threads(self.most).build().ok();
        let mut news = std::mem::take(&mut self.spare);
        news.resize_with(wanted, News::default);
        match (wanted > 1).then(|| self.pool.get_or_init(start)) {
            Some(Some(pool)) => {
                let waiting = Mutex::new(entities.values_mut());
                let work = |shared: &mut News| {
                    // On its own stack, so that two threads never write to one cache line.
                    let (mut news, mut batch) = (std::mem::take(shared), Vec::with_capacity(BATCH));
                    loop {
                        batch.extend(waiting.lock().unwrap_or_else(PoisonError::into_inner).by_ref().take(BATCH));
                        if batch.is_empty() {
                            break *shared = news;
                        }
                        batch.drain(..).for_each(|entity| turn(entity, &mut news));
                    }
                };
                pool.install(|| news.par_iter_mut().for_each(work));
            }
            _ => entities.values_mut().for_each(|entity| turn(entity, &mut news[0])),
        }
        news
    }

    pub fn recycle(&mut self, news: Vec<News>) {
        self.spare = news;
    }
}

impl Clone for Threads {
    fn clone(&self) -> Self {
        Self { most: self.most, pool: self.pool.clone(), spare: Vec::new() }
    }
}
