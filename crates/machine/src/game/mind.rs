//! What the standard words work on during one turn.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::cells::{Bits, Locked, Signal};
use super::mail::Mailbox;
use super::message::Message;
use super::outline::Outline;
use super::rehearsal::Rehearsal;
use super::shared::Shared;
use crate::chart::{EdgeIndex, StateIndex};
use crate::language::{Datum, Listening};

/// One brain's insides. Times are in seconds since the brain started. What few brains have is boxed, as a tick of
/// thousands goes at the speed of the cache.
#[derive(Clone, Default)]
pub struct Mind {
    pub(super) outline: Arc<Outline>,
    pub(super) memory: Box<[Datum]>,
    pub(super) constants: Arc<[Datum]>,
    pub(super) mail: Option<Box<Mailbox>>,
    pub(super) now: f64,
    /// How long this tick lasts.
    pub(super) frame: f32,
    pub(super) dice: Bits,
    /// What the dice began as. It ranks the brain among those that write a shared memory.
    pub(super) seed: u64,

    // The rest is set afresh in each turn.
    /// The innermost state.
    pub(super) state: StateIndex,
    pub(super) running: Running,
    /// When the state that owns the running code was entered.
    pub(super) since: f64,
    /// Whether the running code has taken notice of the message that is heard.
    pub(super) has_noticed: Signal,
    /// Whether a timer in the running condition has run out within this tick, and the bits of the time when.
    has_timed_out: Signal,
    timer_ended: Bits,
    /// Whether an edge's condition has asked about a timer that has yet to run out.
    pub(super) is_counting: Signal,
    pub(super) slip: Locked<Option<&'static str>>,
    /// Whether there has been a slip since a recorder last lowered this.
    pub(super) has_slipped: Signal,
    pub(super) is_explaining: bool,
    pub(super) rig: Option<Box<Rig>>,
    pub(super) journal: Option<Box<Rehearsal>>,
}

/// Whose code is running.
#[derive(Clone, Copy, Default)]
pub(super) enum Running {
    /// That of `born`, or the `then` of an edge from any state.
    #[default]
    Machine,
    State(StateIndex),
    Condition(EdgeIndex),
}

/// What an edge's condition made of a tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Cause {
    /// When a timer in it ran out, if that was within this tick.
    pub timer_ended: Option<f64>,
    /// Whether it took notice of the message.
    pub has_noticed: bool,
}

/// What a test puts in the place of the game and the dice.
#[derive(Clone, Default)]
pub(super) struct Rig {
    /// The values that senses are given, by a word's name or by a whole call with its spaces left out.
    pub given: BTreeMap<String, Datum>,
    pub is_lucky: bool,
    /// Whether the brain's own dice decide its chances, as they do in a game.
    pub has_real_dice: bool,
    /// The edges whose chances succeed, and which win their choices.
    pub favoured: Vec<EdgeIndex>,
    /// The game's words that have been used.
    pub used: Locked<BTreeSet<String>>,
    /// Whether the latest sense lacks a value only because the test has given it none.
    pub is_unknown: Signal,
    pub shared: Shared,
}

impl Rig {
    pub fn key(call: &str) -> String {
        call.split_whitespace().collect::<String>().replace('"', "'").trim_end_matches("()").to_owned()
    }
}

impl Mind {
    pub(super) fn new(seed: u64) -> Self {
        Self { seed, dice: Bits::new(seed), ..Self::default() }
    }

    /// Forgets what belongs to the last turn, even if a panic has cut that short.
    #[inline]
    pub(super) fn begin_a_turn(&mut self) {
        self.is_counting.lower();
        *self.slip.get_mut() = None;
        if let Some(mail) = &mut self.mail {
            mail.heard = None;
        }
    }

    /// Gets ready for a tick in a state. It brings in the messages that are due, and chooses the one to be heard.
    #[inline]
    pub(super) fn wake(&mut self, state: StateIndex, listening: &Listening) {
        self.state = state;
        if let Some(mail) = self.mail.as_mut().filter(|mail| !mail.is_empty()) {
            mail.begin_a_tick(self.now, listening, |name| self.outline.chart.defers(state, name));
        }
    }

    /// The message that it hears in this tick.
    #[inline]
    pub(super) fn heard(&self) -> Option<&Message> {
        self.mail.as_ref()?.heard.as_ref()
    }

    /// Returns whether the message was taken.
    pub(super) fn post(&mut self, message: Message) -> bool {
        let posted = self.mail.get_or_insert_default().post(message, self.now);
        posted.inspect_err(|why| self.note_slip(why)).is_ok()
    }

    #[cold]
    pub(super) fn note_slip(&self, what: &'static str) {
        *self.slip.lock() = Some(what);
        self.has_slipped.raise();
    }

    /// Gets ready for code whose state was entered at `since`.
    #[inline]
    pub(super) fn begin(&mut self, running: Running, since: f64) {
        self.running = running;
        self.since = since;
    }

    #[inline]
    pub(super) fn begin_a_condition(&mut self, edge: EdgeIndex, since: f64) {
        self.begin(Running::Condition(edge), since);
        self.has_noticed.lower();
        self.has_timed_out.lower();
    }

    /// Runs some code that only looks, and then puts back all that looking can change.
    pub(super) fn leaving_no_trace<T>(&self, look: impl FnOnce() -> T) -> T {
        let bits = [&self.dice, &self.timer_ended].map(|bits| (bits, bits.get()));
        let signals = [&self.has_noticed, &self.has_timed_out, &self.is_counting].map(|it| (it, it.is_raised()));
        let slip = *self.slip.lock();
        let seen = look();
        bits.into_iter().for_each(|(bits, before)| bits.set(before));
        signals.into_iter().for_each(|(signal, was_raised)| _ = signal.swap(was_raised));
        *self.slip.lock() = slip;
        seen
    }

    /// What the latest condition has made of the tick.
    pub(super) fn cause(&self) -> Cause {
        Cause { timer_ended: self.timer_ended(), has_noticed: self.has_noticed.is_raised() }
    }

    fn timer_ended(&self) -> Option<f64> {
        self.has_timed_out.is_raised().then(|| f64::from_bits(self.timer_ended.get()))
    }

    /// Notes how a timer stands that runs out at `ends`, if an edge is asking about it.
    #[inline]
    pub(super) fn note_timer(&self, ends: f64, has_ended: bool) {
        match (self.running, has_ended) {
            (Running::Condition(_), false) => self.is_counting.raise(),
            (Running::Condition(_), true) if self.now - ends < f64::from(self.frame) => {
                self.timer_ended.set(self.timer_ended().map_or(ends, |other| other.max(ends)).min(self.now).to_bits());
                self.has_timed_out.raise();
            }
            _ => {}
        }
    }

    /// Whether the state that owns the running code has a final child active.
    pub(super) fn is_done(&self) -> bool {
        let chart = &self.outline.chart;
        let owner = match self.running {
            Running::Machine => None,
            Running::State(state) => Some(state),
            Running::Condition(edge) => chart.edge(edge).owner,
        };
        owner.is_some_and(|owner| chart.is_done(owner, self.state))
    }

    /// A number from 0 up to 1, by Steele, Lea and Flood's SplitMix64.
    pub(super) fn roll(&self) -> f32 {
        self.dice.set(self.dice.get().wrapping_add(0x9e37_79b9_7f4a_7c15));
        let mix = |bits: u64, shift: u32, by: u64| (bits ^ (bits >> shift)).wrapping_mul(by);
        let bits = mix(mix(self.dice.get(), 30, 0xbf58_476d_1ce4_e5b9), 27, 0x94d0_49bb_1331_11eb);
        (bits >> 40) as f32 / (1 << 24) as f32
    }
}
