//! One brain's messages, from when they are sent until they are heard.

use serde::{Deserialize, Serialize};

use super::message::Message;
use crate::chart::Inbox;
use crate::language::Listening;
use crate::limits;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Mailbox {
    /// With the times at which they are due, soonest first.
    on_their_way: Vec<(f64, Message)>,
    inbox: Inbox<Message>,
    /// The one that is heard in this tick.
    #[serde(skip)]
    pub heard: Option<Message>,
}

impl Mailbox {
    /// Takes a message, or says why not. Room is counted here and by name, so that nothing need be dropped later, and
    /// a flood of one message can't keep out another.
    pub fn post(&mut self, message: Message, now: f64) -> Result<(), &'static str> {
        message.parts.check()?;
        let waiting = self.on_their_way.iter().map(|(_, other)| other).chain(self.inbox.iter());
        let alike = waiting.filter(|other| other.name == message.name && other.is_delayed() == message.is_delayed());
        if alike.count() as u64 >= limits::INBOX.most {
            return Err("refused a message, as 32 of that name were waiting");
        }
        let due = now + f64::from(message.delay);
        // A message is large, and most brains have one at a time.
        self.on_their_way.reserve_exact(1);
        self.on_their_way.insert(self.on_their_way.partition_point(|(other, _)| *other <= due), (due, message));
        self.inbox.reserve(self.on_their_way.len());
        Ok(())
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.on_their_way.is_empty() && self.inbox.is_empty()
    }

    /// The messages that have come, oldest first, and then those that are on their way with when they are due.
    pub fn waiting(&self) -> impl Iterator<Item = (Option<f64>, &Message)> {
        let later = self.on_their_way.iter().map(|(due, message)| (Some(*due), message));
        self.inbox.iter().map(|message| (None, message)).chain(later)
    }

    /// Brings in the messages that are due and could be heard, and chooses the one for this tick.
    #[inline(never)]
    pub fn begin_a_tick(&mut self, now: f64, listening: &Listening, defers: impl Fn(&str) -> bool) {
        let due = self.on_their_way.partition_point(|(due, _)| *due <= now);
        for (_, message) in self.on_their_way.drain(..due).filter(|(_, message)| listening.hears(message.name)) {
            self.inbox.add_promised(message);
        }
        self.heard = self.inbox.next(defers).map(|message| message.delayed(0.0));
    }

    /// See [`Inbox::finish_tick`].
    pub fn finish_a_tick(&mut self, took_an_edge: bool, took_notice: bool) {
        if let Some(heard) = self.heard.take() {
            self.inbox.finish_tick(heard.name, took_an_edge, took_notice);
        }
    }

    /// Withdraws the delayed messages of this name, even those that have just come.
    pub fn cancel(&mut self, name: &str) {
        let goes = |message: &Message| message.name == name && message.is_delayed();
        self.on_their_way.retain(|(_, message)| !goes(message));
        self.inbox.withdraw(goes);
    }
}
