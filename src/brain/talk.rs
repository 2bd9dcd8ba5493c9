//! Sending and hearing messages, and saying things.

use super::me::Role;
use super::mistakes::Doing;
use super::{Check, Listened, Me, Slip};
use crate::meter::{self, price};
use crate::space::{Address, Id, Message, Shout, Utterance, Who};
use crate::text::shortened;

/// # Messages
///
/// Messages are delivered between ticks. A creature hears one a tick, the oldest. Every condition and part sees it for
/// that whole tick, and then it is gone. But if the tick takes an edge, and nothing but another edge's condition has
/// taken notice of the message, the new state hears it next.
impl<R: Role> Me<'_, R> {
    /// Sends a message to one entity, which may be itself.
    pub fn send(&mut self, to: impl Into<Option<Id>>, message: impl Into<Message>) {
        match to.into() {
            Some(to) if !self.may_talk_to(to) => {
                self.in_vain("under fair play, it may talk only to the living of its own colony")
            }
            Some(to) if !self.has_in_earshot(to) => self.in_vain("its hearer is out of earshot"),
            Some(to) => self.post(message.into(), Address::One(to)),
            None => self.in_vain("there is no one to send it to"),
        }
    }

    /// Sends a message to all the living of a kind that are strictly within `range`, through walls, but not to itself.
    pub fn shout<'w>(&mut self, who: impl Into<Who<'w>>, range: f32, message: impl Into<Message>) {
        let who = match who.into() {
            Who::Species("none") => return,
            Who::Species(name) => match self.turn.context.names.iter().find(|known| **known == name) {
                Some(name) => Who::Species(name),
                None => return self.turn.note_slip(Slip::UnknownSpecies(name.to_owned())),
            },
            Who::Side(side) => Who::Side(side),
            Who::Rivals => Who::Rivals,
            Who::Enemies => Who::Enemies,
            Who::Friends => Who::Friends,
        };
        let earshot = self.limits().and_then(|limits| limits.earshot).unwrap_or(1e9);
        let range = if range > 0.0 { range.min(earshot) } else { 0.0 };
        let among_friends = self.limits().is_some();
        let shout = Shout { who, centre: self.location(), range, among_friends, sender: self.turn.asker(self.side()) };
        self.post(message.into(), Address::InRange(shout));
    }

    /// Withdraws the delayed messages of this name that it has sent, and that have yet to arrive or to be heard by itself.
    pub fn cancel(&mut self, name: &'static str) {
        meter::charge(price::MESSAGE, 1);
        self.outbox.talk.push((self.actor(), Utterance::Cancel(name)));
    }

    fn post(&mut self, message: Message, address: Address) {
        if !self.is_out_of_play() && self.affords(price::MESSAGE, 1) {
            self.outbox.talk.push((self.actor(), Utterance::Send(self.signed(message), address)));
        }
    }

    /// The message with this creature as its sender, and without any NaN that was written straight into a field.
    pub(super) fn signed(&self, message: Message) -> Message {
        Message { sender: Some(self.id()), ..message.at(message.point).with_number(message.number) }
    }

    /// Holds if the message that it hears in this tick has this name.
    pub fn hears(&self, name: &str) -> Check {
        let message = self.turn.context.view.heard.get(&self.id()).filter(|_| self.affords(price::LOOK_UP, 1));
        let heard = message.map(|message| message.name);
        if heard == Some(name) {
            self.note_listening(None);
        } else if message.is_some_and(|message| message.is_much_like(name)) {
            self.note_listening(Some(name));
        }
        Check::new(heard == Some(name), self.turn.context.explaining, || match heard.filter(|&heard| heard != name) {
            Some(other) => format!("hears {name} (it hears {other})"),
            None => format!("hears {name}"),
        })
    }

    /// The message that it hears in this tick.
    pub fn message(&self) -> Option<Message> {
        self.turn.context.view.heard.get(&self.id()).copied().inspect(|_| self.note_listening(None))
    }

    #[cold]
    fn note_listening(&self, alike: Option<&str>) {
        meter::charge(price::COMMAND, 1);
        let listened = match (alike, self.turn.doing.get()) {
            (Some(name), _) => Listened::ForAlike(name.to_owned()),
            (None, Doing::Condition(edge)) => Listened::ByEdge(edge),
            (None, _) => Listened::ByPart,
        };
        self.turn.context.listened.borrow_mut().push((self.id(), listened));
    }

    /// Shows a speech bubble of up to 100 characters, and writes a row in `run --log`. It changes nothing else.
    pub fn say(&mut self, text: impl std::fmt::Display) {
        let text = shortened(&text.to_string());
        meter::charge(price::MESSAGE, 1);
        meter::charge(price::LETTER_SAID, text.len());
        self.outbox.talk.push((self.actor(), Utterance::Say(text)));
    }
}
