//! Catching a panic together with its message and its line.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Once};

/// What Rust would have printed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Caught {
    pub message: String,
    /// The file, line and column. It is unknown if the program has set a hook of its own since ours.
    pub location: Option<String>,
    /// Present if `RUST_BACKTRACE` asks for one.
    pub backtrace: Option<Arc<Backtrace>>,
}

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static LATEST: Cell<Caught> = Cell::default();
}

/// Sets a panic hook, since only a hook is told a panic's line. A panic outside [`catch`] goes on to the earlier hook.
pub(crate) fn set_hook() {
    static ONCE: Once = Once::new();
    // With `panic = "abort"` nothing is caught, so Rust must still print it. A hook can't be set during a panic.
    if cfg!(panic = "abort") || std::thread::panicking() {
        return;
    }
    ONCE.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_CATCHING.get() {
                return usual(panic);
            }
            let backtrace = Some(Backtrace::capture()).filter(|it| it.status() == BacktraceStatus::Captured);
            let location = panic.location().map(ToString::to_string);
            LATEST.set(Caught { message: String::new(), location, backtrace: backtrace.map(Arc::new) });
        }));
    });
}

/// Runs `work`. After [`set_hook`], a panic in it prints nothing.
#[inline]
pub(crate) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Box<Caught>> {
    Catching::start().finish(panic::catch_unwind(AssertUnwindSafe(work)))
}

/// Surrounds a call of `catch_unwind`, to keep the hook quiet and to fetch what it heard.
pub(crate) struct Catching {
    was_catching: bool,
}

impl Catching {
    #[inline]
    pub fn start() -> Self {
        Self { was_catching: IS_CATCHING.replace(true) }
    }

    #[inline]
    pub fn finish<T>(self, result: std::thread::Result<T>) -> Result<T, Box<Caught>> {
        IS_CATCHING.set(self.was_catching);
        result.map_err(caught)
    }
}

#[cold]
fn caught(payload: Box<dyn std::any::Any + Send>) -> Box<Caught> {
    let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    Box::new(Caught { message: text.unwrap_or("(it gave no message)").to_owned(), ..LATEST.take() })
}
