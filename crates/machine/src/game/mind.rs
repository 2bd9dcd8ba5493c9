//! What the standard words work on during one turn, and how that makes any game a host.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::cells::{Bits, Locked, Signal};
use super::message::{Mail, Message};
use super::runner::Cause;
use crate::chart::{Chart, EdgeIndex, Lot, StateIndex};
use crate::check::Check;
use crate::language::{Acting, Call, Datum, Host, Listening, Looking};

/// Names what your words are handed: one creature, with whatever it may see or change.
///
/// If that is a plain struct, it can stand for the game itself:
///
/// ```
/// struct Guard { ammo: u32 }
///
/// impl antnest_machine::Game for Guard {
///     type Me<'a> = Guard;
/// }
/// ```
///
/// More often it borrows from the world, and is made afresh for each tick:
///
/// ```
/// # struct Body; struct Level;
/// struct Enemy<'a> { body: &'a mut Body, level: &'a Level }
///
/// struct Dungeon;
///
/// impl antnest_machine::Game for Dungeon {
///     type Me<'a> = Enemy<'a>;
/// }
/// ```
pub trait Game: Sized + 'static {
    /// What a word's closure is handed: `&Me` in a sense, and `&mut Me` in an action.
    type Me<'a>;
}

/// One brain's insides. Times are in seconds since the brain started.
#[derive(Clone, Default)]
pub struct Mind {
    pub(super) memory: Box<[Datum]>,
    pub(super) mail: Mail,
    pub(super) now: f64,
    /// How long this tick lasts.
    pub(super) frame: f32,
    pub(super) dice: Bits,

    // The rest is set afresh in each turn.
    /// The message that it hears in this tick.
    pub(super) heard: Option<Message>,
    /// Whether the running code has taken notice of that message.
    pub(super) has_noticed: Signal,
    /// The innermost state.
    pub(super) state: StateIndex,
    /// The edge whose condition is running.
    pub(super) asking: Option<EdgeIndex>,
    /// Whether the state that owns the running code has a final child active.
    pub(super) is_done: bool,
    /// When the state that owns the running code was entered.
    pub(super) since: f64,
    /// Whether a timer in the running condition has run out within this tick, and the bits of the time when.
    has_timed_out: Signal,
    timer_ended: Bits,
    /// Whether an edge's condition has asked about a timer that has yet to run out.
    pub(super) is_counting: Signal,
    pub(super) slip: Locked<Option<&'static str>>,
    pub(super) is_explaining: bool,
    pub(super) rig: Option<Box<Rig>>,
}

/// What a test puts in the place of the game and the dice.
#[derive(Clone, Default)]
pub(super) struct Rig {
    /// The values that senses are given, by a word's name or by a whole call with its spaces left out.
    pub given: BTreeMap<String, Datum>,
    pub is_lucky: bool,
    /// The edges whose chances succeed, and which win their choices.
    pub favoured: Vec<EdgeIndex>,
    /// The game's words that have been used.
    pub used: Locked<Vec<String>>,
}

impl Rig {
    pub fn key(call: &str) -> String {
        call.split_whitespace().collect::<String>().replace('"', "'").trim_end_matches("()").to_owned()
    }
}

impl Mind {
    pub(super) fn new(memory: Box<[Datum]>, mail: Mail, now: f64, frame: f32, dice: u64) -> Self {
        Self { memory, mail, now, frame, dice: Bits::new(dice), ..Self::default() }
    }

    /// Forgets what belongs to the last turn.
    #[inline]
    pub(super) fn begin_a_turn(&mut self, state: StateIndex) {
        self.state = state;
        self.heard = None;
        self.is_counting.take();
        *self.slip.get_mut() = None;
    }

    /// Gets ready for a tick in a state. It brings in the messages that are due, and chooses the one to be heard.
    #[inline]
    pub(super) fn wake(&mut self, chart: &Chart, state: StateIndex, listening: &Listening) {
        self.begin_a_turn(state);
        if !self.mail.is_empty() {
            self.listen(chart, listening);
        }
    }

    fn listen(&mut self, chart: &Chart, listening: &Listening) {
        let state = self.state;
        let defers = |name: &str| chart.defers(state, name);
        if !self.mail.deliver(self.now, listening, defers) {
            *self.slip.get_mut() = Some("its inbox was full, so a message was dropped");
        }
        self.heard = self.mail.inbox.next(defers).map(|message| message.delayed(0.0));
        self.has_noticed.take();
    }

    /// Gets ready for code that belongs to a state, which was entered at `since`.
    #[inline]
    pub(super) fn begin(&mut self, chart: &Chart, owner: Option<StateIndex>, since: f64) {
        self.since = since;
        self.is_done = owner.is_some_and(|owner| owner != self.state && chart.is_done(owner, self.state));
    }

    #[inline]
    pub(super) fn begin_a_condition(&mut self, chart: &Chart, edge: EdgeIndex, since: f64) {
        self.begin(chart, chart.edge(edge).owner, since);
        self.asking = Some(edge);
    }

    #[inline]
    pub(super) fn end_a_condition(&mut self) -> Cause {
        self.asking = None;
        let timer_ended = self.has_timed_out.take().then(|| f64::from_bits(self.timer_ended.get()));
        Cause { timer_ended, has_noticed: self.has_noticed.take() }
    }

    /// Notes how a timer stands that runs out at `ends`, if an edge is asking about it.
    #[inline]
    pub(super) fn note_timer(&self, ends: f64, has_ended: bool) {
        match (self.asking, has_ended) {
            (Some(_), false) => self.is_counting.raise(),
            (Some(_), true) if self.now - ends < f64::from(self.frame) => {
                let other = self.has_timed_out.is_raised().then(|| f64::from_bits(self.timer_ended.get()));
                self.timer_ended.set(other.map_or(ends, |other| other.max(ends)).min(self.now).to_bits());
                self.has_timed_out.raise();
            }
            _ => {}
        }
    }

    /// What stands in for the dice, if there is no game.
    pub(super) fn rig_of<'x, G: Game>(look: Looking<'x, '_, G>) -> Option<&'x Rig> {
        look.mind.rig.as_deref().filter(|_| look.me.is_none())
    }

    /// Whether an edge takes the lead in its choice.
    pub(super) fn wins<G: Game>(look: Looking<G>, edge: EdgeIndex, lot: Lot) -> bool {
        match Self::rig_of(look) {
            Some(rig) => lot.wins_in_a_test(rig.favoured.contains(&edge)),
            None => lot.wins(|| look.mind.roll()),
        }
    }

    /// A number from 0 up to 1, by Steele, Lea and Flood's SplitMix64.
    pub(super) fn roll(&self) -> f32 {
        self.dice.set(self.dice.get().wrapping_add(0x9e37_79b9_7f4a_7c15));
        let mix = |bits: u64, shift: u32, by: u64| (bits ^ (bits >> shift)).wrapping_mul(by);
        let bits = mix(mix(self.dice.get(), 30, 0xbf58_476d_1ce4_e5b9), 27, 0x94d0_49bb_1331_11eb);
        (bits >> 40) as f32 / (1 << 24) as f32
    }
}

impl<G: Game> Host for G {
    type Me<'a> = G::Me<'a>;
    type Mind = Mind;
    type Rule = ();

    #[inline]
    fn memory<'x>(look: Looking<'x, '_, Self>) -> &'x [Datum] {
        &look.mind.memory
    }

    #[inline]
    fn memory_mut<'x>(acting: &'x mut Acting<'_, '_, Self>) -> &'x mut [Datum] {
        &mut acting.mind.memory
    }

    #[inline]
    fn is_explaining(look: Looking<Self>) -> bool {
        look.mind.is_explaining
    }

    fn note_slip(look: Looking<Self>, what: &'static str) {
        *look.mind.slip.lock() = Some(what);
    }

    /// An explanation runs on a copy of the brain, so only the dice need be put back.
    fn aside(look: Looking<Self>, explain: impl FnOnce() -> Check) -> Option<Check> {
        let dice = look.mind.dice.get();
        let check = catch_unwind(AssertUnwindSafe(explain)).ok();
        look.mind.dice.set(dice);
        check
    }

    fn stand_in(mind: &Mind, call: &Call) -> Option<Datum> {
        let rig = mind.rig.as_ref()?;
        let keys = [Rig::key(&call.text), call.word.clone()];
        rig.used.lock().extend(keys.clone());
        keys.iter().find_map(|key| rig.given.get(key)).cloned()
    }
}
