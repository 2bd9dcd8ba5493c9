//! Telling the host of work that depends on the length of a list or a text, which a word's own cost leaves out.

use std::sync::Arc;

use super::datum::{Datum, Text};
use super::host::{Host, Looking};
use super::term::Term;

/// The work of going once through a list of this length.
#[inline]
pub(super) fn work_of_items(items: usize) -> u64 {
    3 * items as u64
}

/// The work of making room for a list of this length, and of freeing that later.
pub(super) fn work_of_a_new_list(items: usize) -> u64 {
    100 + 15 * items as u64
}

/// The work of using a text, beyond that of a name, which a word's own cost allows for.
pub(super) fn work_of_text(text: &str) -> u64 {
    text.len().saturating_sub(100) as u64
}

impl<H: Host> Term<H> {
    /// The same term. If it is a list, it pays for so many passes over its items each time that it is worked out.
    pub(super) fn paying_for_passes(&self, passes: usize) -> Self {
        let Some(kind) = self.kind.value().filter(|_| self.kind.item().is_some()) else { return self.clone() };
        let list = self.datum();
        let work =
            move |list: &Datum| if let Datum::List(items) = list { work_of_items(passes * items.len()) } else { 0 };
        kind.of_datum(Arc::new(move |look: Looking<H>| list(look).filter(|list| H::affords(look, work(list)))))
    }

    /// The same term. If it is a text, it pays for its length each time that it is worked out.
    pub(super) fn paying_for_letters(self) -> Self {
        if !self.kind.is::<Text>() {
            return self;
        }
        let text = self.eval::<Text>();
        self.with_quicker_code(move |look| text.get(look).filter(|text| H::affords(look, work_of_text(text))))
    }
}
