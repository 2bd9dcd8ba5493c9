//! The words for time, chance and messages, which every game gets.

use glam::Vec2;
use serde_json::Value as Json;

use super::host::{Game, rigged_luck};
use super::message::Message;
use super::mind::{Mind, Running};
use crate::check::Check;
use crate::file::NameKind;
use crate::geometry::{Region, Span};
use crate::language::{Acting, Datum, Host, Looking, Text, Value, Words};

impl<G: Game> Words<G> {
    /// Timers, chance, messages, logic, numbers, points, regions and lists. [`page`](Self::page) lists them.
    pub fn standard() -> Self {
        Self::none().adding_standard(Self::with_time_and_messages).with_basics().section("Your words")
    }

    fn with_time_and_messages(self) -> Self {
        crate::words! { self, turn: Looking<G>, &mut Acting<G>;
            "Time and chance" {
                /// Holds once it has spent this long in the state that this belongs to.
                Call after(seconds: f32) -> Check = turn.mind.after(seconds);
                /// Holds, on average, so many times a second, at any frame rate.
                Call chance(per_second: f32) -> Check = chance(turn, per_second);
                /// Holds if the parent that this belongs to has come to a final child.
                Call is_done() -> Check = turn.fact("a final child is active", turn.mind.is_done());
                /// The time since it entered the state that this belongs to.
                Call time_in_state() -> f64 = turn.mind.now - turn.mind.since;
                /// How long this tick lasts. Multiply a speed by it.
                Call frame_time() -> f32 = turn.mind.frame;
                /// The time since the brain started.
                Call age() -> f64 = turn.mind.now;
                /// The present moment, to keep in a memory.
                Call now() -> BrainTime = BrainTime(turn.mind.now);
                /// The time since a moment, or infinity if it is none.
                Call seconds_since(moment: Option<BrainTime>) -> f64 = moment.map_or(f64::INFINITY, |it| turn.mind.now - it.0);
                /// A random number from 0 up to 1.
                Call random() -> f32 = turn.mind.roll(), rolls();
                /// A random number within a span.
                Call draw(span: Span) -> f32 = span.at(turn.mind.roll()), rolls();
                /// A random point of a region.
                Call point_in(region: Region) -> Vec2 = region.min + region.size() * Vec2::new(turn.mind.roll(), turn.mind.roll()), rolls();
            }
            "Messages" {
                /// Holds if the message that it hears in this tick has this name. It hears one a tick, the oldest.
                Call hears(heard: Text) -> Check = turn.mind.hears(heard), takes_a(NameKind::HEARD);
                /// The message that it hears in this tick, or none.
                Call message() -> Option<Message> = turn.mind.heard().copied().inspect(|_| turn.mind.has_noticed.raise()), reads_messages();
                /// Sends a message to itself.
                Call remind(message: Message) = turn.mind.post(message);
                /// Withdraws its delayed messages of this name.
                Call cancel(name: Text) = turn.mind.cancel(name);
                /// A new message of this name, to add to and send.
                Call new_message(name: Text) -> Message = Message::new(name), takes_a(NameKind::SENT);
                /// The message, carrying a point.
                Method at(message: Message, point: Option<Vec2>) -> Message = message.at_perhaps(point);
                /// The message, carrying a number.
                Method with_number(message: Message, number: Option<f32>) -> Message = message.with_perhaps(number);
                /// The message, to arrive after so many seconds.
                Method delayed(message: Message, seconds: f32) -> Message = message.delayed(seconds);
                /// Its name.
                Field name(message: Message) -> Text = message.name, gives_a(NameKind::HEARD);
                /// The point that it carries, or none.
                Field point(message: Message) -> Option<Vec2> = message.point;
                /// The number that it carries, or none.
                Field number(message: Message) -> Option<f32> = message.number;
            }
        }
    }
}

fn chance<G: Game>(look: Looking<G>, per_second: f32) -> Check {
    let mind = look.mind;
    let holds = match rigged_luck(look) {
        Some(rig) => {
            let is_favoured = matches!(mind.running, Running::Condition(edge) if rig.favoured.contains(&edge));
            per_second > 0.0 && (rig.is_lucky || is_favoured)
        }
        None => mind.roll() < per_second * mind.frame,
    };
    Check::new(holds, mind.is_explaining, || format!("a chance of {per_second} a second"))
}

impl Mind {
    #[inline]
    fn after(&self, seconds: f32) -> Check {
        let ends = self.since + f64::from(seconds);
        // Sixty frames of 1/60 s make a second, though their sum as `f32`s may fall short by a rounding.
        let holds = self.now + 1e-6 >= ends;
        self.note_timer(ends, holds);
        if !self.is_explaining {
            return holds.into();
        }
        Check::comparison(holds, ("time in state", (self.now - self.since) as f32), "≥", ("", seconds)).counting()
    }

    #[inline]
    fn hears(&self, name: &str) -> Check {
        let heard = self.heard().map(|message| message.name);
        if heard == Some(name) {
            self.has_noticed.raise();
        }
        Check::new(heard == Some(name), self.is_explaining, || match heard.filter(|&heard| heard != name) {
            Some(other) => format!("hears {name} (it hears {other})"),
            None => format!("hears {name}"),
        })
    }

    fn cancel(&mut self, name: &str) {
        if let Some(mail) = &mut self.mail {
            mail.cancel(name);
        }
    }
}

/// In seconds since the brain started.
#[derive(Clone, Copy)]
struct BrainTime(f64);

impl<H: Host> Value<H> for BrainTime {
    const NAME: &'static str = "moment";
    const ABOUT: &'static str = "A time, from `now()`.";

    fn blank() -> Option<Datum> {
        Some(Datum::None)
    }

    fn from_datum(datum: &Datum) -> Option<Self> {
        if let Datum::Moment(seconds) = *datum { Some(Self(seconds)) } else { None }
    }

    fn to_datum(self) -> Option<Datum> {
        Some(Datum::Moment(self.0))
    }

    fn read(json: Json) -> Option<Self> {
        json.as_f64().map(Self)
    }
}
