//! The log of what was said, sent and heard.

use std::collections::BTreeMap;

use super::World;
use crate::brain::Listened;
use crate::meter::{self, price};
use crate::space::{Actor, Address, Id, Message, SpeciesIndex, Utterance};
use crate::time::Tick;

#[derive(Clone, Debug)]
pub(crate) struct LogLine {
    /// The tick that it happened in, or just after. The first is 1.
    pub tick: Tick,
    /// This is `None` if the line came from a scenario or a user.
    pub who: Option<(Id, SpeciesIndex)>,
    pub what: Talk,
}

#[derive(Clone, Debug)]
pub(crate) enum Talk {
    Say(String),
    Send(Message, Address),
    Hear { message: Message, is_ignored: bool },
}

impl World {
    /// What has been said, sent and heard since the last tick began, in order.
    pub(crate) fn lines(&self) -> &[LogLine] {
        &self.lines
    }

    /// Logs what was said and posts what was sent, in the tick `sent`.
    pub(super) fn carry_talk(&mut self, talk: &mut Vec<(Actor, Utterance)>, sent: Tick) {
        if talk.is_empty() {
            return;
        }
        talk.sort_by_key(|(actor, _)| actor.id);
        self.post_and_cancel(talk, sent);
        self.lines.extend(talk.drain(..).filter_map(|(actor, utterance)| {
            let what = match utterance {
                Utterance::Say(text) => Talk::Say(text),
                Utterance::Send(message, address) => Talk::Send(message, address),
                Utterance::Cancel(_) => return None,
            };
            Some(LogLine { tick: Tick(sent.0.wrapping_add(1)), who: Some((actor.id, actor.species)), what })
        }));
    }

    /// Cancelling withdraws the delayed messages that were sent before it, even in the same tick, but not later ones.
    fn post_and_cancel(&mut self, talk: &[(Actor, Utterance)], sent: Tick) {
        let mut last_cancelled = BTreeMap::new();
        for (place, (actor, utterance)) in talk.iter().enumerate() {
            if let Utterance::Cancel(name) = *utterance {
                last_cancelled.insert((actor.id, name), place);
            }
        }
        if !last_cancelled.is_empty() {
            self.mail.cancel(&last_cancelled);
        }
        let letters = talk.iter().enumerate().filter_map(|(place, (actor, utterance))| {
            let Utterance::Send(message, address) = *utterance else { return None };
            let is_cancelled = last_cancelled.get(&(actor.id, message.name)).is_some_and(|&last| last > place);
            (message.delay == 0.0 || !is_cancelled).then_some((message, address))
        });
        self.post(letters, sent);
    }

    /// Posts and logs a message that a scenario or a user sends between ticks.
    pub(super) fn send_from_outside(&mut self, to: Id, message: Message) {
        self.post([(message, Address::One(to))], self.tick().minus(1));
        self.lines.push(LogLine { tick: self.tick(), who: None, what: Talk::Send(message, Address::One(to)) });
    }

    /// Logs a message that has come for a creature which could never hear it.
    pub(super) fn log_unheard(&mut self, id: Id, message: Message) {
        let Some(species) = self.get(id).map(|entity| entity.species) else { return };
        let kind = self.catalogue.species(species);
        meter::charge(price::NAME_COMPARED, kind.hears.len());
        if let Some(alike) = kind.hears.iter().find(|name| message.is_much_like(name)) {
            self.notice(not_listened_for(kind.name, message.name, alike));
        }
        let what = Talk::Hear { message, is_ignored: true };
        self.lines.push(LogLine { tick: self.tick(), who: Some((id, species)), what });
    }

    /// Takes the messages that were heard in this tick out of their inboxes, and starts the tick's log with them and with
    /// whether anything came of each.
    pub(super) fn log_hearing(&mut self, listened: &mut Vec<(Id, Listened)>) {
        self.lines.clear();
        listened.sort_by_key(|&(id, _)| id);
        let mut heard = Vec::from_iter(self.view.heard.drain());
        heard.sort_unstable_by_key(|&(id, _)| id);
        for (id, message) in heard {
            let Some(species) = self.get(id).map(|entity| entity.species) else { continue };
            let fired = self.fired.binary_search_by_key(&id, |fired| fired.id).ok().map(|place| self.fired[place]);
            let edge = fired.map(|fired| self.catalogue.species(species).chart.transition(fired.transition).edge);
            self.bill_for(id);
            meter::charge(price::MESSAGE, 1);
            let first = listened.partition_point(|&(other, _)| other < id);
            let end = listened.partition_point(|&(other, _)| other <= id);
            let own = &listened[first..end];
            let is_ignored = !own.iter().any(|(_, listened)| match *listened {
                Listened::ByEdge(by) => Some(by) == edge,
                Listened::ByPart => true,
                Listened::ForAlike(_) => false,
            });
            if !self.mail.finish_tick(id, message.name, edge.is_some(), !is_ignored) {
                continue;
            }
            let kind = self.catalogue.species(species);
            if let Some((_, Listened::ForAlike(alike))) = own.first()
                && own.iter().all(|(_, listened)| matches!(listened, Listened::ForAlike(_)))
                && meter::affords(price::NAME_COMPARED, kind.hears.len())
                && !kind.hears.contains(&message.name)
            {
                self.notice(not_listened_for(kind.name, message.name, alike));
            }
            let what = Talk::Hear { message, is_ignored };
            self.lines.push(LogLine { tick: self.tick().plus(1), who: Some((id, species)), what });
        }
        listened.clear();
    }
}

fn not_listened_for(species: &str, message: &str, alike: &str) -> String {
    format!("a `{species}` does not listen for the message `{message}`: did you mean `{alike}`?")
}
