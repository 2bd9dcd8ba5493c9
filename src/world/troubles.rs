//! What has gone wrong in a run: the notices that it has given, and a panic that has yet to be reported.

use std::collections::BTreeSet;

use crate::brain::Panic;
use crate::space::SpeciesIndex;

/// The most different notices that one run gives.
const MOST_NOTICES: usize = 32;

#[derive(Clone, Default)]
pub(super) struct Troubles {
    notices: BTreeSet<String>,
    /// The species of the last notice about a full inbox, so that the text is not made again for every message.
    full_inbox: Option<SpeciesIndex>,
    panic: Option<Box<Panic>>,
}

impl Troubles {
    pub fn notices(&self) -> &BTreeSet<String> {
        &self.notices
    }

    /// Returns whether the notice is new, and there was room for it.
    pub fn add_notice(&mut self, text: &str) -> bool {
        self.notices.len() < MOST_NOTICES && self.notices.insert(text.to_owned())
    }

    pub fn withdraw_notice(&mut self, text: &str) {
        self.notices.remove(text);
    }

    pub fn restore_notices(&mut self, notices: BTreeSet<String>) {
        self.notices = notices;
    }

    /// Returns whether the last full inbox was of another species, or there was none.
    pub fn note_full_inbox(&mut self, species: SpeciesIndex) -> bool {
        self.full_inbox.replace(species) != Some(species)
    }

    /// Of several panics in one tick, only the first is kept.
    pub fn note_panic(&mut self, panic: Option<Box<Panic>>) {
        self.panic = Panic::first(self.panic.take(), panic);
    }

    pub fn has_a_panic(&self) -> bool {
        self.panic.is_some()
    }

    pub fn take_panic(&mut self) -> Option<Box<Panic>> {
        self.panic.take()
    }
}
