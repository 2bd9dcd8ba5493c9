//! What a machine from a file needs of `Me`, beyond what a Rust creature does.

use super::me::Role;
use super::{Check, Me, Search, Slip, Turn};
use crate::meter;
use crate::space::{Body, Outbox, Who};

impl Turn<'_> {
    /// Hands `look` a copy of the creature that has this memory and these constants.
    pub(crate) fn with_a_copy<R: Role, T>(
        &self,
        mut memory: R::Memory,
        constants: &R::Constants,
        body: &Body,
        look: impl FnOnce(&Me<R>) -> T,
    ) -> T {
        let (body, outbox) = (&mut body.clone(), &mut Outbox::default());
        look(&Me { memory: &mut memory, constants, behaviour: &mut None, turn: self, body, outbox })
    }
}

/// It is apart, so that the code of a turn that is not metered stays small.
#[cold]
#[inline(never)]
fn affords(price: u64, count: usize) -> bool {
    meter::affords(price, count)
}

impl<'a, R: Role> Me<'a, R> {
    /// As [`look_for`](Self::look_for), with a key that was worked out at loading.
    #[inline(always)]
    pub(crate) fn look_for_key(&self, who: Who<'a>, key: u64, range: f32) -> Search<'a> {
        Search::with_key(self.turn, self.body, who, key, range)
    }

    /// As [`meter::affords`].
    #[inline(always)]
    pub(crate) fn affords(&self, price: u64, count: usize) -> bool {
        !self.turn.context.is_metered || affords(price, count)
    }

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

    /// Explains what a tick would not work out. An explanation's slips are never told of, so only the dice and a panic
    /// need care.
    pub(crate) fn aside(&self, explain: impl FnOnce() -> Check) -> Option<Check> {
        self.turn.dice.aside(|| crate::panics::catch(explain).ok())
    }

    #[cold]
    pub(crate) fn note_slip(&self, what: &str) {
        self.turn.note_slip(Slip::Other(format!("{what} in {}", self.turn.place())));
    }
}
