//! Long work that can be done in slices, and cancelled between them.
//!
//! Such work is an `async fn` that awaits [`pause`] after each small step. Nothing else is ever awaited, so there is no
//! runtime: the command line runs it to its end with [`finish`], and the workbench gives it part of each frame.

use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// Lets whoever is running the work stop here for a while.
pub(crate) async fn pause() {
    let mut has_paused = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending })
        .await;
}

fn step<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Does all of some work now.
pub(crate) fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = step(work.as_mut()) {
            return result;
        }
    }
}

/// Work that is under way. Dropping it cancels it.
pub(crate) struct Job<T>(Pin<Box<dyn Future<Output = T>>>);

impl<T> Job<T> {
    pub fn new(work: impl Future<Output = T> + 'static) -> Self {
        Self(Box::pin(work))
    }

    /// Takes at least one step of the job in a slot, and more while there is time. When it is done, the slot is emptied.
    pub fn advance(slot: &mut Option<Self>, has_time: impl Fn() -> bool) -> Option<T> {
        loop {
            if let Some(result) = step(slot.as_mut()?.0.as_mut()) {
                *slot = None;
                return Some(result);
            }
            if !has_time() {
                return None;
            }
        }
    }
}
