//! Ctrl-C: ending the program with no row half written, and no draft left behind.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// What a shell reports for a program that Ctrl-C has ended.
pub(crate) const EXIT_CODE: u8 = 130;
/// How long a listener gets to finish. A state that loops for ever must not make the program deaf.
const GRACE: Duration = Duration::from_secs(5);

/// The files to delete. Whoever holds the lock keeps the program from ending.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static HAS_LISTENER: AtomicBool = AtomicBool::new(false);
static IS_ASKED: AtomicBool = AtomicBool::new(false);

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes over Ctrl-C, unless the program has its own handler, or was started with it ignored.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn handle() {
    let _ = ctrlc::try_set_handler(|| {
        IS_ASKED.store(true, Relaxed);
        if HAS_LISTENER.load(Relaxed) {
            std::thread::sleep(GRACE);
        }
        let drafts = drafts();
        for draft in drafts.iter() {
            let _ = std::fs::remove_file(draft);
        }
        std::process::exit(EXIT_CODE.into());
    });
}

/// Whether Ctrl-C has been pressed. Once anyone has asked, they get a few seconds to end the program themselves.
pub(crate) fn listen() -> bool {
    HAS_LISTENER.store(true, Relaxed);
    IS_ASKED.load(Relaxed)
}

/// Runs `work`, which Ctrl-C waits for, and which must therefore be brief.
pub(crate) fn held_off<T>(work: impl FnOnce() -> T) -> T {
    let _held = drafts();
    work()
}

/// While this lives, Ctrl-C deletes its file.
pub(crate) struct DeleteOnInterrupt(PathBuf);

impl DeleteOnInterrupt {
    /// Ctrl-C can't come between making the file and noting it.
    pub fn create<F: AsRef<Path>, E>(create: impl FnOnce() -> Result<F, E>) -> Result<(F, Self), E> {
        let mut drafts = drafts();
        let file = create()?;
        let path = file.as_ref().to_owned();
        drafts.push(path.clone());
        Ok((file, Self(path)))
    }
}

impl Drop for DeleteOnInterrupt {
    fn drop(&mut self) {
        drafts().retain(|draft| *draft != self.0);
    }
}
