//! What the standard words work on during one turn, and how that makes any game a host.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use super::message::{Mail, Message};
use crate::chart::{Chart, StateIndex};
use crate::language::{Acting, Call, Datum, Host, Looking};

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

/// One brain's insides, for the length of a turn. Times are in seconds since the brain started.
#[derive(Default)]
pub struct Mind {
    pub(super) memory: Box<[Datum]>,
    pub(super) mail: Mail,
    /// The message that it hears in this tick.
    pub(super) heard: Option<Message>,
    /// Whether the running code has taken notice of that message.
    pub(super) has_noticed: Cell<bool>,
    /// The innermost state.
    pub(super) state: StateIndex,
    /// Whether the state that owns the running code has a final child active.
    pub(super) is_done: bool,
    pub(super) now: f64,
    /// How long this tick lasts.
    pub(super) frame: f32,
    /// When the state that owns the running code was entered.
    pub(super) since: f64,
    /// When a timer in the running condition ran out, if that was within this tick.
    pub(super) timer_ended: Cell<Option<f64>>,
    pub(super) dice: Cell<u64>,
    pub(super) slip: Cell<Option<&'static str>>,
    pub(super) is_explaining: bool,
    pub(super) rig: Option<Box<Rig>>,
}

/// What a test puts in the place of the game and the dice.
#[derive(Clone, Default)]
pub(super) struct Rig {
    /// The values that senses are given, by a word's name or by a whole call with its spaces left out.
    pub given: BTreeMap<String, Datum>,
    pub is_lucky: bool,
    /// The game's words that have been used.
    pub used: RefCell<Vec<String>>,
}

impl Rig {
    pub fn key(call: &str) -> String {
        call.split_whitespace().collect::<String>().replace('"', "'").trim_end_matches("()").to_owned()
    }
}

impl Mind {
    /// Brings in the messages that are due, and chooses the one to be heard in this tick.
    #[inline]
    pub(super) fn listen(&mut self, chart: &Chart) {
        let state = self.state;
        let defers = |name: &str| chart.defers(state, name);
        if !self.mail.deliver(self.now, defers) {
            self.slip.set(Some("its inbox was full, so a message was dropped"));
        }
        self.heard = self.mail.inbox.next(defers).map(|message| message.delayed(0.0));
    }

    /// Gets ready for code that belongs to a state, which was entered at `since`.
    #[inline]
    pub(super) fn begin(&mut self, chart: &Chart, owner: Option<StateIndex>, since: f64) {
        self.since = since;
        self.is_done = owner.is_some_and(|owner| chart.is_done(owner, self.state));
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
        look.mind.slip.set(Some(what));
    }

    fn stand_in(mind: &Mind, call: &Call) -> Option<Datum> {
        let rig = mind.rig.as_ref()?;
        let keys = [Rig::key(&call.text), call.word.clone()];
        rig.used.borrow_mut().extend(keys.clone());
        keys.iter().find_map(|key| rig.given.get(key)).cloned()
    }
}
