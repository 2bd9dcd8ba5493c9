//! Counting the work of a run that is judged, wherever that work is done.
//!
//! Code whose cost depends on a file calls [`charge`], or [`affords`] if it is dear enough to be worth leaving out once
//! the run is sure to be stopped. Neither does anything unless a [`Meter`] is running on this thread. A charge must not
//! depend on the order of a tick's turns, which differs between computers.

pub(crate) mod price;

use std::cell::RefCell;
use std::pin::pin;

#[derive(Clone, Copy)]
pub(crate) struct Meter {
    /// The units of work that each side may spend.
    allowed: u64,
    /// The most that `allowed` may be raised to.
    ceiling: u64,
    /// By side. Outside a contest, the first pays for everything.
    spent: [u64; 2],
    is_for_a_contest: bool,
    /// The colony whose work is being done, if it is any one's.
    payer: Option<usize>,
}

thread_local! {
    static RUNNING: RefCell<Option<Meter>> = const { RefCell::new(None) };
}

impl Meter {
    pub const fn new(allowed: u64, ceiling: u64) -> Self {
        Self { allowed, ceiling, spent: [0; 2], is_for_a_contest: false, payer: None }
    }

    /// Each side pays for its own work. Neither pays for what they share, so that one can't run up the other's bill.
    pub const fn for_a_contest(self) -> Self {
        Self { is_for_a_contest: true, ..self }
    }

    /// Does some work, and counts all that it charges. The meter does not run while the work is paused.
    pub async fn count<T>(&mut self, work: impl Future<Output = T>) -> T {
        let mut work = pin!(work);
        let step = std::future::poll_fn(|context| {
            let outer = RUNNING.replace(Some(*self));
            let progress = work.as_mut().poll(context);
            *self = RUNNING.replace(outer).unwrap_or(*self);
            progress
        });
        step.await
    }

    /// By side: whether it has spent more than it may.
    pub fn overspent(&self) -> [bool; 2] {
        self.spent.map(|spent| spent > self.allowed)
    }

    /// Returns whether the payer could afford it.
    #[inline]
    fn add(&mut self, payer: Option<usize>, units: u64) -> bool {
        let side = if self.is_for_a_contest { payer } else { Some(0) };
        let Some(spent) = side.and_then(|side| self.spent.get_mut(side)) else { return true };
        *spent = spent.saturating_add(units);
        *spent <= self.allowed
    }
}

/// Uses this thread's meter, if one is running.
#[inline]
fn with_the_meter<T>(change: impl FnOnce(&mut Meter) -> T) -> Option<T> {
    RUNNING.with_borrow_mut(|meter| meter.as_mut().map(change))
}

#[inline]
pub(crate) fn is_running() -> bool {
    with_the_meter(|_| ()).is_some()
}

/// Whether any side has spent more than it may.
pub(crate) fn has_run_out() -> bool {
    with_the_meter(|meter| meter.overspent().contains(&true)).unwrap_or(false)
}

/// Allows so many units in all, up to the meter's ceiling, if that is more than it allows already.
pub(crate) fn allow(units: u64) {
    with_the_meter(|meter| meter.allowed = units.clamp(meter.allowed, meter.ceiling));
}

/// Says which colony pays for the work that follows.
#[inline]
pub(crate) fn bill(colony: Option<usize>) {
    with_the_meter(|meter| meter.payer = colony);
}

/// Counts so many pieces of work, and returns whether they should be done.
#[inline]
#[must_use]
pub(crate) fn affords(price: u64, count: usize) -> bool {
    with_the_meter(|meter| meter.add(meter.payer, price.saturating_mul(count as u64))).unwrap_or(true)
}

/// Counts so many pieces of work.
#[inline]
pub(crate) fn charge(price: u64, count: usize) {
    let _ = affords(price, count);
}

/// As [`affords`], for work that is done once for all, by whoever needs it first.
#[must_use]
pub(crate) fn all_afford(price: u64, count: usize) -> bool {
    with_the_meter(|meter| meter.add(None, price.saturating_mul(count as u64))).unwrap_or(true)
}

/// As [`charge`], for the same.
pub(crate) fn charge_all(price: u64, count: usize) {
    let _ = all_afford(price, count);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::{Job, finish, pause};

    #[test]
    fn a_side_pays_only_for_its_own_work() {
        let mut meter = Meter::new(10, 10).for_a_contest();
        finish(meter.count(async {
            charge_all(99, 1);
            bill(Some(0));
            assert!(affords(5, 2));
            bill(Some(1));
            assert!(!affords(1, 11));
        }));
        assert_eq!(meter.overspent(), [false, true]);
    }

    #[test]
    fn work_that_is_done_while_a_job_is_paused_is_not_counted() {
        let mut job = Some(Job::new(async {
            let mut meter = Meter::new(10, 10);
            meter.count(pause()).await;
            meter.overspent()
        }));
        assert_eq!(Job::advance(&mut job, || false), None);
        assert!(affords(99, 1));
        assert_eq!(Job::advance(&mut job, || true), Some([false; 2]));
    }
}
