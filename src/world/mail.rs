//! Messages on their way: the delayed queue, the inboxes, and what each entity hears next.

use std::collections::BTreeMap;

use antnest_machine::chart::Inbox;
use serde::{Deserialize, Serialize};

use super::World;
use crate::entity::Entity;
use crate::limits;
use crate::meter::{self, price};
use crate::space::{Address, Group, Id, Message, Shout, Who};
use crate::time::Tick;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Mail {
    /// By the tick that they are due in, and then in the order sent.
    delayed: BTreeMap<Tick, Vec<(Message, Address)>>,
    /// An inbox is removed once it is empty.
    inboxes: BTreeMap<Id, Inbox<Message>>,
}

impl Mail {
    pub fn is_empty(&self) -> bool {
        self.delayed.is_empty() && self.inboxes.is_empty()
    }

    fn delayed_count(&self) -> usize {
        meter::charge_all(price::WAITING_MESSAGE, self.delayed.len());
        self.delayed.values().map(Vec::len).sum()
    }

    fn timers_by_sender(&self) -> BTreeMap<Id, u64> {
        let mut counts = BTreeMap::new();
        meter::charge_all(price::LOOK_UP, self.delayed_count());
        for (message, _) in self.delayed.values().flatten().filter(|(message, _)| message.delay > 0.0) {
            if let Some(sender) = message.sender {
                *counts.entry(sender).or_default() += 1;
            }
        }
        counts
    }

    pub fn is_within_limits(&self) -> bool {
        self.delayed_count() as u64 <= limits::DELAYED.most
            && self.inboxes.values().all(|inbox| inbox.iter().len() <= Inbox::<Message>::ROOM)
    }

    pub fn inbox_of(&self, id: Id) -> impl Iterator<Item = &Message> {
        self.inboxes.get(&id).into_iter().flat_map(Inbox::iter)
    }

    /// Returns whether the message is gone. See [`Inbox::finish_tick`].
    pub(super) fn finish_tick(&mut self, id: Id, heard: &str, took_an_edge: bool, took_notice: bool) -> bool {
        self.inboxes.get_mut(&id).is_none_or(|inbox| inbox.finish_tick(heard, took_an_edge, took_notice))
    }

    /// Withdraws the delayed messages that these senders have sent under these names. A timer that has already reached
    /// its own sender's inbox, but has yet to be heard, is withdrawn too.
    pub(super) fn cancel<T>(&mut self, cancelled: &BTreeMap<(Id, &'static str), T>) {
        let goes = |message: &Message| {
            message.delay > 0.0 && message.sender.is_some_and(|id| cancelled.contains_key(&(id, message.name)))
        };
        self.delayed.retain(|_, letters| {
            meter::charge_all(price::LOOK_UP, letters.len());
            letters.retain(|(message, _)| !goes(message));
            !letters.is_empty()
        });
        for &(id, _) in cancelled.keys() {
            if let Some(inbox) = self.inboxes.get_mut(&id) {
                inbox.withdraw(|message| message.sender == Some(id) && goes(message));
            }
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let waiting: usize = self.inboxes.values().map(|inbox| inbox.iter().len() + 1).sum();
        waiting * size_of::<Message>() + self.delayed_count() * size_of::<(Message, Address)>()
    }
}

/// Charges for asking of each message in an inbox whether its owner defers that, and returns whether to do so.
fn affords_a_look_through(inbox: &Inbox<Message>, Entity { brain, .. }: &Entity) -> bool {
    if !meter::is_running() {
        return true;
    }
    let chart = brain.chart();
    let deferred: usize = chart.path_to(brain.current()).iter().map(|&state| chart.state(state).defers.len()).sum();
    meter::affords(price::WAITING_MESSAGE + price::NAME_COMPARED * deferred as u64, inbox.iter().len() + 1)
}

impl World {
    /// Takes messages that were sent in the tick `sent`. They are due in the next one at the soonest.
    pub(super) fn post(&mut self, letters: impl IntoIterator<Item = (Message, Address)>, sent: Tick) {
        let mut delayed = None;
        let mut timers = None;
        let mut is_full = false;
        for (message, address) in letters {
            let wait = Tick::nearest(message.delay.into()).0.max(1);
            let sender = message.sender.filter(|_| wait > 1).and_then(|id| self.get(id));
            if let Some(sender) = sender.filter(|sender| self.config_of(sender).limits.is_some()) {
                // Under fair play each sender has a limit of its own, so that it can't use up another's room.
                let own = timers.get_or_insert_with(|| self.mail.timers_by_sender()).entry(sender.id).or_default();
                *own += 1;
                if *own > limits::TIMERS.most {
                    let what =
                        format!("had {} delayed messages waiting, so newer ones were dropped", limits::TIMERS.most);
                    self.complain(sender.id, sender.species, &what);
                    continue;
                }
            } else if wait > 1 {
                let delayed = delayed.get_or_insert_with(|| self.mail.delayed_count() as u64);
                *delayed += 1;
                is_full |= *delayed > limits::DELAYED.most;
            }
            if wait == 1 || !is_full {
                let due = Tick(sent.0.wrapping_add(wait));
                self.mail.delayed.entry(due).or_default().push((message, address));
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
                if let Some(sender) = message.sender {
                    self.bill_for(sender);
                }
                match address {
                    _ if !meter::affords(price::HEARER, 1) => {}
                    Address::One(id) if !self.could_hear(id, message) => self.log_unheard(id, message),
                    Address::One(id) => self.put_in_inbox(id, message),
                    Address::InRange(_) if hearers_left == 0 => self.notice(format!(
                        "shouts reached over {} hearers in one tick, so the newest were dropped",
                        limits::DELIVERIES.most
                    )),
                    Address::InRange(shout) => {
                        let hearers = self.hearers_of(shout, message.sender);
                        hearers_left = hearers_left.saturating_sub(hearers.len());
                        meter::charge(price::HEARER, hearers.len());
                        for id in hearers {
                            if self.could_hear(id, message) {
                                self.put_in_inbox(id, message);
                            }
                        }
                    }
                }
            }
        }

        self.view.heard.clear();
        self.mail.inboxes.retain(|&id, inbox| {
            let Some(entity) = self.entities.get(&id) else { return false };
            let brain = &entity.brain;
            meter::bill(Some(self.configs.get(entity.config).colony.index()));
            if !affords_a_look_through(inbox, entity) {
                return true;
            }
            self.view.heard.extend(inbox.next(|name| brain.defers(name)).map(|message| (id, message.delayed(0.0))));
            !inbox.is_empty()
        });
    }

    fn hearers_of(&self, shout: Shout, sender: Option<Id>) -> Vec<Id> {
        let Shout { who, centre, range, among_friends, sender: asker } = shout;
        let key = who.key();
        let mut hearers = Vec::new();
        let may_hear = |group: &&Group| !among_friends || Who::Friends.includes(group, 0, || asker);
        for group in self.view.groups.iter().filter(|group| who.includes(group, key, || asker)).filter(may_hear) {
            group.visit(centre, range, &self.view.ground, |seen, _| hearers.push(seen.id));
        }
        hearers.retain(|&id| Some(id) != sender);
        hearers.sort_unstable();
        hearers.dedup();
        hearers
    }

    /// A message that nothing in a creature's file could hear takes no turn. A creature in Rust could hear any.
    fn could_hear(&self, id: Id, message: Message) -> bool {
        self.get(id).is_none_or(|entity| self.catalogue.species(entity.species).written.listens_for.hears(message.name))
    }

    fn put_in_inbox(&mut self, id: Id, message: Message) {
        let Some(entity) = self.entities.get(&id) else { return };
        let inbox = self.mail.inboxes.entry(id).or_default();
        let had_room = !affords_a_look_through(inbox, entity) || inbox.add(message, |name| entity.brain.defers(name));
        if !had_room && self.troubles.note_full_inbox(entity.species) {
            let name = self.catalogue.species(entity.species).name;
            let most = limits::INBOX.most;
            self.notice(format!(
                "a `{name}` had {most} messages waiting, so newer ones were dropped: it hears one a tick"
            ));
        }
    }
}
