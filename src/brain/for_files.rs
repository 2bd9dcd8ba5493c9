//! What a machine from a file needs of `Me`, beyond what a Rust creature does.

use super::me::Role;
use super::{Check, Me, Slip};

impl<R: Role> Me<'_, R> {
    #[inline]
    pub(crate) fn is_explaining(&self) -> bool {
        self.turn.context.explaining
    }

    /// Within `explain`, a limit that has one of these values, and only one, is shown with its name.
    pub(crate) fn with_limits_named(&self, names: Vec<(f32, &'static str)>, explain: impl FnOnce() -> Check) -> Check {
        self.turn.context.limit_names.replace(names);
        let check = explain();
        self.turn.context.limit_names.take();
        check
    }

    #[cold]
    pub(crate) fn note_slip(&self, what: &str) {
        self.turn.note_slip(Slip::Other(format!("{what} in {}", self.turn.place())));
    }
}
