//! Sharing the entities' turns among threads.

use std::collections::hash_map::ValuesMut;
use std::num::NonZero;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::tick::News;
use super::{Entity, World};
use crate::space::{Id, IdMap};

/// With fewer entities than this to a thread, waking the thread costs more than it saves.
const ENTITIES_PER_THREAD: usize = 2048;
/// How many entities a thread takes from the map at a time.
const BATCH: usize = 256;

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
    pub fn for_each(
        &mut self,
        entities: &mut IdMap<Entity>,
        turn: impl Fn(&mut Entity, &mut News) + Sync,
    ) -> Vec<News> {
        let wanted = self.most.min(entities.len() / ENTITIES_PER_THREAD).max(1);
        let start = || ThreadPoolBuilder::new().num_threads(self.most).build().ok();
        let mut news = std::mem::take(&mut self.spare);
        news.resize_with(wanted, News::default);
        let size = entities.len().min(BATCH);
        let waiting = Mutex::new(entities.values_mut());
        let work = |shared: &mut News| {
            // On its own stack, so that two threads never write to one cache line.
            let (mut news, mut batch) = (std::mem::take(shared), Vec::with_capacity(size));
            loop {
                take_batch(&mut waiting.lock().unwrap_or_else(PoisonError::into_inner), &mut batch);
                if batch.is_empty() {
                    break *shared = news;
                }
                like_with_like(&mut batch, |entity| turn(entity, &mut news));
                batch.clear();
            }
        };
        match (wanted > 1).then(|| self.pool.get_or_init(start)) {
            Some(Some(pool)) => pool.install(|| news.par_iter_mut().for_each(work)),
            _ => work(&mut news[0]),
        }
        news
    }

    pub fn recycle(&mut self, news: Vec<News>) {
        self.spare = news;
    }
}

fn take_batch<'a>(waiting: &mut ValuesMut<'a, Id, Entity>, batch: &mut Vec<&'a mut Entity>) {
    // Working on a local copy of the iterator keeps it in registers.
    let mut local = std::mem::take(waiting);
    let count = local.len().min(BATCH);
    batch.extend((0..count).map(|_| local.next().expect("the iterator knows its length")));
    *waiting = local;
}

/// Visits a batch so that entities of one species and state come together. They run the same code, which the
/// processor then predicts. The first pass also draws the whole batch into its cache at once.
#[inline]
fn like_with_like(batch: &mut [&mut Entity], mut visit: impl FnMut(&mut Entity)) {
    const KINDS: usize = 64;
    const END: u16 = u16::MAX;
    let (mut first, mut next, mut used) = ([END; KINDS], [END; BATCH], 0_u64);
    for (place, entity) in batch.iter().enumerate().rev() {
        let kind = (entity.species.index() * 9 + usize::from(entity.brain.state.0)) % KINDS;
        next[place] = std::mem::replace(&mut first[kind], place as u16);
        used |= 1 << kind;
    }
    while used != 0 {
        let mut place = usize::from(first[used.trailing_zeros() as usize]);
        while let Some(entity) = batch.get_mut(place) {
            visit(entity);
            place = next[place].into();
        }
        used &= used - 1;
    }
}

impl Clone for Threads {
    fn clone(&self) -> Self {
        Self { most: self.most, pool: self.pool.clone(), spare: Vec::new() }
    }
}
