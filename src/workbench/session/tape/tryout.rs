//! Trying the edits on every brain of a tape, in a slice of each frame.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::job::{Job, pause};
use crate::tapes::{Difference, GameFiles, Tape};

#[derive(Default)]
pub(crate) struct Tryout {
    /// How many brains have a machine that the edits change.
    pub reached: usize,
    /// How many of those have been tried.
    tried: Rc<Cell<usize>>,
    /// By brain.
    differences: Rc<RefCell<BTreeMap<usize, Difference>>>,
    job: Option<Job<()>>,
}

impl Tryout {
    pub(super) fn start(tape: &Rc<Tape>, files: &GameFiles) -> Self {
        let (tape, edited) = (tape.clone(), files.edited.clone());
        let brains = Vec::from_iter((0..tape.stories.len()).filter(|&brain| tape.is_reached_by(&edited, brain)));
        let tryout = Self { reached: brains.len(), ..Self::default() };
        let (tried, differences) = (tryout.tried.clone(), tryout.differences.clone());
        let work = async move {
            for brain in brains {
                let difference = tape.try_out(&edited, brain, pause).await;
                differences.borrow_mut().extend(difference.map(|difference| (brain, difference)));
                tried.set(tried.get() + 1);
                pause().await;
            }
        };
        Self { job: (tryout.reached > 0).then(|| Job::new(work)), ..tryout }
    }

    pub(super) fn advance(&mut self, has_time: impl Fn() -> bool) {
        Job::advance(&mut self.job, has_time);
    }

    /// The share that is done, until all is.
    pub fn progress(&self) -> Option<f32> {
        self.job.as_ref().map(|_| self.tried.get() as f32 / self.reached as f32)
    }

    pub fn of(&self, brain: usize) -> Option<Difference> {
        self.differences.borrow().get(&brain).cloned()
    }

    /// How many brains have a difference.
    pub fn count(&self) -> usize {
        self.differences.borrow().len()
    }

    /// The earliest difference, and its brain. Of those at one time, one that is certain comes first.
    pub fn first(&self) -> Option<(usize, Difference)> {
        let all = self.differences.borrow();
        let order = |one: &Difference, other: &Difference| {
            one.at.seconds.total_cmp(&other.at.seconds).then(other.is_certain.cmp(&one.is_certain))
        };
        all.iter().min_by(|one, other| order(one.1, other.1)).map(|(&brain, difference)| (brain, difference.clone()))
    }
}
