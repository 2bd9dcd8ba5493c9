//! The messages that have reached one creature, and the rules for which of them it hears.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::limits;

/// A message, of whatever type the host uses.
pub trait Named {
    /// The name by which states listen for it and defer it.
    fn name(&self) -> &'static str;
}

/// One creature's waiting messages, oldest first. Where a method takes `defers`, that says whether the creature's
/// present state makes messages of a name wait.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Inbox<M>(VecDeque<M>);

impl<M> Default for Inbox<M> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<M: Named> Inbox<M> {
    /// There is room for the limit's worth of deferred messages, and for as many more that are not.
    pub const ROOM: usize = 2 * limits::INBOX.most as usize;

    /// Returns `false` if a message had to be dropped. A deferred one never keeps out one that would be heard.
    pub fn add(&mut self, message: M, defers: impl Fn(&str) -> bool) -> bool {
        let is_deferred = defers(message.name());
        let alike = self.0.iter().filter(|other| defers(other.name()) == is_deferred).count();
        let is_full = self.0.len() >= Self::ROOM;
        if alike as u64 >= limits::INBOX.most || (is_full && is_deferred) {
            return false;
        }
        if is_full && let Some(newest) = self.0.iter().rposition(|other| defers(other.name())) {
            self.0.remove(newest);
        }
        self.0.push_back(message);
        !is_full
    }

    /// Adds a message whatever the limit, for a host that has promised the sender room.
    pub(crate) fn add_promised(&mut self, message: M) {
        self.0.push_back(message);
    }

    /// Makes sure that so many more can be added with no allocation.
    pub(crate) fn reserve(&mut self, more: usize) {
        self.0.reserve_exact(more);
    }

    /// The message to be heard in the coming tick: the oldest that is not deferred.
    #[inline]
    pub fn next(&self, defers: impl Fn(&str) -> bool) -> Option<&M> {
        self.0.iter().find(|message| !defers(message.name()))
    }

    /// Ends a tick in which a message of this name was heard, and returns whether it is gone.
    ///
    /// If the tick took an edge and nothing took notice of the message, it goes first, for the new state to hear.
    pub fn finish_tick(&mut self, heard: &str, took_an_edge: bool, took_notice: bool) -> bool {
        let place = self.0.iter().position(|message| message.name() == heard);
        let Some(message) = place.and_then(|place| self.0.remove(place)) else { return true };
        let is_heard_again = took_an_edge && !took_notice;
        if is_heard_again {
            self.0.push_front(message);
        }
        !is_heard_again
    }

    /// Removes each message for which `goes` holds.
    pub fn withdraw(&mut self, goes: impl Fn(&M) -> bool) {
        self.0.retain(|message| !goes(message));
    }

    /// The messages, oldest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &M> {
        self.0.iter()
    }

    /// Whether no message is waiting.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
