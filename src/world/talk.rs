//! The log of what was said, sent and heard.

use super::World;
use crate::brain::Listened;
use crate::space::{Actor, Address, Id, Message, SpeciesIndex, Utterance};
use crate::time::Tick;

#[derive(Clone, Debug)]
pub(crate) struct Line {
    /// The tick that it happened in, or just after. The first is 1.
    pub tick: Tick,
    /// With none, it came from a scenario or a user.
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
    pub(crate) fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Logs what was said and posts what was sent, in the tick `sent`.
    pub(super) fn carry_talk(&mut self, talk: &mut Vec<(Actor, Utterance)>, sent: Tick) {
        if talk.is_empty() {
            return;
        }
        talk.sort_by_key(|(actor, _)| actor.id);
        let letters = talk.iter().filter_map(|(_, utterance)| match *utterance {
            Utterance::Send(message, address) => Some((message, address)),
            Utterance::Say(_) => None,
        });
        self.post(letters, sent);
        let senders = talk.iter().filter(|(_, utterance)| matches!(utterance, Utterance::Send(..)));
        senders.for_each(|(actor, _)| self.watch.stuck.has_acted(actor.id, self.view.tick));
        self.lines.extend(talk.drain(..).map(|(actor, utterance)| {
            let what = match utterance {
                Utterance::Say(text) => Talk::Say(text),
                Utterance::Send(message, address) => Talk::Send(message, address),
            };
            Line { tick: Tick(sent.0.wrapping_add(1)), who: Some((actor.id, actor.species)), what }
        }));
    }

    /// For a message that is sent between ticks, and not by a creature.
    pub(super) fn send_from_outside(&mut self, to: Id, message: Message) {
        self.post([(message, Address::One(to))], self.tick().minus(1));
        self.lines.push(Line { tick: self.tick(), who: None, what: Talk::Send(message, Address::One(to)) });
    }

    /// Starts the tick's log with the messages that were heard in it, and whether anything came of each.
    pub(super) fn log_hearing(&mut self, listened: &mut Vec<(Id, Listened)>) {
        self.lines.clear();
        listened.sort_by_key(|&(id, _)| id);
        for (id, message) in self.take_heard() {
            let Some(species) = self.get(id).map(|entity| entity.species) else { continue };
            let fired = self.fired.binary_search_by_key(&id, |fired| fired.id).ok().map(|place| self.fired[place]);
            let edge = fired.map(|fired| self.catalogue.species(species).chart.transition(fired.transition).edge);
            let own = &listened[listened.partition_point(|it| it.0 < id)..listened.partition_point(|it| it.0 <= id)];
            let is_ignored = !own.iter().any(|(_, listened)| match *listened {
                Listened::ByEdge(by) => Some(by) == edge,
                Listened::ByPart => true,
                Listened::ForAlike(_) => false,
            });
            let kind = self.catalogue.species(species);
            if let Some((_, Listened::ForAlike(alike))) = own.first()
                && own.iter().all(|(_, listened)| matches!(listened, Listened::ForAlike(_)))
                && !kind.hears.contains(&message.name)
            {
                let (species, name) = (kind.name, message.name);
                self.notice(format!("a `{species}` does not listen for the message `{name}`: did you mean `{alike}`?"));
            }
            let what = Talk::Hear { message, is_ignored };
            self.lines.push(Line { tick: self.tick().plus(1), who: Some((id, species)), what });
        }
        listened.clear();
    }
}
