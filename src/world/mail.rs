//! Messages on their way: the delayed queue, the inboxes, and what each entity hears next.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::World;
use crate::limits;
use crate::space::{Address, Id, Message, Shout, Who, name_key};
use crate::time::Tick;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Mail {
    /// By the tick that they are due in, and then in the order sent.
    delayed: BTreeMap<Tick, Vec<(Message, Address)>>,
    /// Oldest first. None is empty.
    inboxes: BTreeMap<Id, VecDeque<Message>>,
}

impl Mail {
    pub fn is_empty(&self) -> bool {
        self.delayed.is_empty() && self.inboxes.is_empty()
    }

    fn delayed_count(&self) -> usize {
        self.delayed.values().map(Vec::len).sum()
    }

    pub fn is_within_limits(&self) -> bool {
        self.delayed_count() as u64 <= limits::DELAYED.most
            && self.inboxes.values().all(|inbox| inbox.len() as u64 <= limits::INBOX.most)
    }

    pub fn inbox_of(&self, id: Id) -> impl Iterator<Item = &Message> {
        self.inboxes.get(&id).into_iter().flatten()
    }

    pub(super) fn bytes(&self) -> usize {
        let waiting: usize = self.inboxes.values().map(|inbox| inbox.len() + 1).sum();
        waiting * size_of::<Message>() + self.delayed_count() * size_of::<(Message, Address)>()
    }
}

impl World {
    /// Takes messages that were sent in the tick `sent`. They are due in the next one at the soonest.
    pub(super) fn post(&mut self, letters: impl IntoIterator<Item = (Message, Address)>, sent: Tick) {
        let (mut delayed, mut is_full) = (None, false);
        for (message, address) in letters {
            let wait = Tick::nearest(message.delay.into()).0.max(1);
            if wait > 1 {
                let delayed = delayed.get_or_insert_with(|| self.mail.delayed_count() as u64);
                *delayed += 1;
                is_full |= *delayed > limits::DELAYED.most;
            }
            if wait == 1 || !is_full {
                let due = Tick(sent.0.wrapping_add(wait));
                self.mail.delayed.entry(due).or_default().push((message.delayed(0.0), address));
            }
        }
        if is_full {
            self.notice(format!(
                "more than {} messages were delayed, so the newest were dropped",
                limits::DELAYED.most
            ));
        }
    }

    /// Puts what is due in the inboxes, in order of due tick, sender and sending. Then it shows each entity the oldest
    /// message that it does not defer.
    pub(super) fn deliver_mail(&mut self) {
        if self.mail.is_empty() && self.view.heard.is_empty() {
            return;
        }
        let mut hearers_left = limits::DELIVERIES.most as usize;
        while let Some(due) = self.mail.delayed.first_entry().filter(|due| *due.key() <= self.view.tick) {
            let mut letters = due.remove();
            letters.sort_by_key(|(message, _)| message.sender);
            for (message, address) in letters {
                match address {
                    Address::One(id) => self.put_in_inbox(id, message),
                    Address::InRange(_) if hearers_left == 0 => self.notice(format!(
                        "shouts reached over {} hearers in one tick, so the newest were dropped",
                        limits::DELIVERIES.most
                    )),
                    Address::InRange(shout) => {
                        let hearers = self.hearers_of(shout, message.sender);
                        hearers_left = hearers_left.saturating_sub(hearers.len());
                        hearers.into_iter().for_each(|id| self.put_in_inbox(id, message));
                    }
                }
            }
        }

        self.view.heard.clear();
        self.mail.inboxes.retain(|&id, inbox| {
            let Some(brain) = self.entities.get(&id).map(|entity| &entity.brain) else { return false };
            let next = inbox.iter().find(|message| !brain.chart().defers(brain.current(), message.name));
            self.view.heard.extend(next.map(|&message| (id, message)));
            !inbox.is_empty()
        });
    }

    fn hearers_of(&self, Shout { who, centre, range, side, colony }: Shout, sender: Option<Id>) -> Vec<Id> {
        let key = if let Who::Species(name) = who { name_key(name) } else { 0 };
        let mut hearers = Vec::new();
        for group in self.view.groups.iter().filter(|group| who.includes(group, key, side, colony)) {
            group.visit(centre, range, &self.view.ground, |seen, _| hearers.push(seen.id));
        }
        hearers.retain(|&id| Some(id) != sender);
        hearers.sort_unstable();
        hearers.dedup();
        hearers
    }

    fn put_in_inbox(&mut self, id: Id, message: Message) {
        let inbox = self.mail.inboxes.entry(id).or_default();
        if (inbox.len() as u64) < limits::INBOX.most {
            inbox.push_back(message);
        } else if let Some(entity) = self.entities.get(&id)
            && self.warned_of_inbox.replace(entity.species) != Some(entity.species)
        {
            let (name, most) = (self.catalogue.species(entity.species).name, limits::INBOX.most);
            self.notice(format!(
                "a `{name}` had {most} messages waiting, so newer ones were dropped: it hears one a tick"
            ));
        }
    }

    /// Takes the messages that this tick's turns have heard out of their inboxes. Returns them in id order.
    pub(super) fn take_heard(&mut self) -> Vec<(Id, Message)> {
        let heard = |(id, inbox): (&Id, &mut VecDeque<Message>)| {
            let name = self.view.heard.get(id)?.name;
            Some((*id, inbox.remove(inbox.iter().position(|message| message.name == name)?)?))
        };
        let heard = self.mail.inboxes.iter_mut().filter_map(heard).collect();
        self.view.heard.clear();
        heard
    }
}
