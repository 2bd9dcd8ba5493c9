//! Sharing work among threads.

use std::num::NonZero;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, TryLockError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// How many times the caller looks whether the other threads have finished, before it sleeps.
const PATIENCE: usize = 200;

#[derive(Clone)]
pub(super) struct Threads {
    most: usize,
    /// With fewer entities than this to a thread, waking the thread costs more than it saves.
    pub(super) least_entities: usize,
    /// The threads beside the caller's own. They start when a world first grows large enough. `None` if the system
    /// refuses.
    pool: Arc<OnceLock<Option<ThreadPool>>>,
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
        Self { most, least_entities: 2048, pool: Arc::default() }
    }

    /// The threads that are worth waking for so many entities.
    pub(super) fn team_for(&self, entities: usize) -> Team<'_> {
        let size = self.most.min(entities / self.least_entities);
        let start = || ThreadPoolBuilder::new().num_threads(self.most - 1).build().ok();
        let pool = if size > 1 { self.pool.get_or_init(start).as_ref() } else { None };
        Team { size: if pool.is_some() { size } else { 1 }, pool }
    }
}

/// The caller's own thread, and perhaps some more.
#[derive(Clone, Copy)]
pub(super) struct Team<'a> {
    pub size: usize,
    pool: Option<&'a ThreadPool>,
}

impl Team<'_> {
    /// Does every job, each on whichever thread is free first.
    pub fn run<Job>(self, jobs: impl Iterator<Item = Job> + Send, work: impl Fn(Job) + Sync) {
        let Some(pool) = self.pool else {
            for job in jobs {
                work(job);
            }
            return;
        };
        let jobs = SharedIter::new(jobs);
        let working = AtomicUsize::new(self.size);
        let take_jobs = || {
            while let Some(job) = jobs.with(Iterator::next) {
                work(job);
            }
            working.fetch_sub(1, Relaxed);
        };
        pool.in_place_scope(|scope| {
            for _ in 1..self.size {
                scope.spawn(|_| take_jobs());
            }
            take_jobs();
            // The others have nearly finished. Sleeping until they have, as the scope would, takes longer.
            for _ in (0..PATIENCE).take_while(|_| working.load(Relaxed) > 0) {
                std::thread::yield_now();
            }
        });
    }

    pub fn run_both(self, one: impl FnOnce() + Send, other: impl FnOnce() + Send) {
        let jobs: [Box<dyn FnOnce() + Send>; 2] = [Box::new(one), Box::new(other)];
        self.run(jobs.into_iter(), |job| job());
    }
}

/// An iterator that several threads take from.
pub(super) struct SharedIter<I>(Mutex<I>);

impl<I: Iterator> SharedIter<I> {
    pub fn new(items: I) -> Self {
        Self(Mutex::new(items))
    }

    /// The lock is never held for long, so a thread tries again at once. Sleeping and waking would take much longer.
    fn with<T>(&self, take: impl FnOnce(&mut I) -> T) -> T {
        loop {
            match self.0.try_lock() {
                Ok(mut items) => return take(&mut items),
                Err(TryLockError::Poisoned(items)) => return take(&mut items.into_inner()),
                Err(TryLockError::WouldBlock) => std::thread::yield_now(),
            }
        }
    }

    /// Adds up to `most` items to `share`, and returns whether there were any. The last shares are smaller, so
    /// that the threads finish together.
    #[inline(never)]
    pub fn take(&self, most: usize, share: &mut Vec<I::Item>) -> bool
    where
        I: ExactSizeIterator + Default,
    {
        self.with(|items| {
            // Working on a local iterator keeps it in registers.
            let mut local = std::mem::take(items);
            let size = (local.len() / 8).clamp(most.div_ceil(32), most).min(local.len());
            share.extend((0..size).map(|_| local.next().expect("the iterator knows its length")));
            *items = local;
            size > 0
        })
    }
}
