//! A brain's link to its track, and the tick of a brain that has one.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use super::taping::{NOTES, Taping};
use super::track::Track;
use crate::error::Error;
use crate::game::brain::Brain;
use crate::game::host::Game;
use crate::game::machine::{Machine, Step};
use crate::game::message::Message;
use crate::game::mind::Mind;
use crate::game::outline::{Outline, Values, value_in};
use crate::game::runner::Access;
use crate::game::shared::Shared;
use crate::game::tape::format::{Head, Intervention, Join, TapeTime, in_groups};
use crate::language::{Datum, Text};

/// Past so many lanes of writes between two ticks, as in a long pause, a copy of the brain is the shorter.
const MOST_WRITES: usize = 16 << 10;

/// What the track knows of the brain that has this. It goes with each clone of the brain.
#[derive(Clone)]
pub(in crate::game) struct Tap {
    pub(super) track: Arc<Track>,
    /// The track's count of ticks after this brain's last.
    ticks: u64,
    /// When its stretch began.
    copied: TapeTime,
    /// The slip of the last tick in this stretch that went no further. The track is not given it again.
    mishap: Option<Text>,
    /// Why the next tick must begin with a copy, if that is known already.
    needs_a_copy: Option<Join>,
    /// The machine, the constants and the squad's values that the track has. Each is known by its address.
    outline: Arc<Outline>,
    constants: Option<Arc<[Datum]>>,
    shared: Option<Option<Arc<Values>>>,
    /// The lanes of what the game has written since the last tick.
    writes: Vec<u32>,
}

impl Tap {
    pub(super) fn new(track: Arc<Track>, brain: &Brain) -> Self {
        let outline = brain.mind.outline.clone();
        Self {
            track,
            ticks: 0,
            copied: TapeTime::default(),
            mishap: None,
            needs_a_copy: Some(Join::Followed),
            outline,
            constants: None,
            shared: None,
            writes: Vec::new(),
        }
    }

    #[inline(never)]
    pub fn note_a_message(&mut self, message: &Message) {
        self.make_room();
        Intervention::put_a_message(message, &mut self.writes);
    }

    #[inline(never)]
    pub fn note_a_memory(&mut self, place: usize, value: &Datum) {
        self.make_room();
        Intervention::put_a_memory(place, value, &mut self.writes);
    }

    fn make_room(&mut self) {
        if self.writes.len() > MOST_WRITES {
            self.writes.clear();
            self.needs_a_copy.get_or_insert(Join::Resumed);
        }
    }

    /// Why the track can't go on from its last tick to this brain's next, if it can't.
    #[inline]
    fn break_before(&self, mind: &Mind, now: TapeTime) -> Option<Join> {
        match self.needs_a_copy {
            Some(join) => Some(join),
            None if self.ticks != self.track.ticks.get() => Some(Join::RolledBack),
            None if !Arc::ptr_eq(&self.outline, &mind.outline) => Some(Join::Reloaded),
            // A recorder of the last seconds may have dropped so old a copy.
            None => (now.0 > self.copied.0 + self.track.deck.longest_wait.0).then_some(Join::Resumed),
        }
    }

    /// Begins a stretch, whose copy has all that has been written so far.
    fn begin_a_stretch(&mut self, mind: &Mind) {
        self.needs_a_copy = None;
        self.copied = TapeTime(self.track.deck.now.get());
        self.mishap = None;
        self.outline = mind.outline.clone();
        self.constants = None;
        self.shared = None;
        self.writes.clear();
    }

    #[inline]
    fn note_the_constants(&mut self, constants: &Arc<[Datum]>) {
        if !self.constants.as_ref().is_some_and(|known| Arc::ptr_eq(known, constants)) {
            Intervention::put_the_constants(constants, &mut self.writes);
            self.constants = Some(constants.clone());
        }
    }

    fn note_the_squad(&mut self, squad: Option<&Shared>) {
        let values = squad.map(|squad| &squad.values);
        if self.shared.as_ref().is_none_or(|known| known.as_ref().map(Arc::as_ptr) != values.map(Arc::as_ptr)) {
            let slots = self.outline.shared.iter();
            let own = values.map(|values| slots.map(|(slot, blank)| value_in(values, *slot).unwrap_or(blank)));
            Intervention::put_the_shared(own, &mut self.writes);
            self.shared = Some(values.cloned());
        }
    }
}

impl<G: Game> Machine<G> {
    /// The same tick as any other, which also goes onto the brain's track.
    #[inline(never)]
    pub(in crate::game) fn tick_on_tape(&self, brain: &mut Brain, me: &mut G::Me<'_>, seconds: f32) -> Option<Step> {
        let Some(taping) = self.taping_for(brain) else {
            brain.tap = None;
            return self.tick_with(brain, Access::Whole(me), seconds);
        };
        let age = brain.mind.now;
        match catch_unwind(AssertUnwindSafe(|| self.begin_a_tick(brain, Access::Whole(me), seconds))) {
            Ok(ControlFlow::Continue(())) => {}
            Ok(ControlFlow::Break(step)) => {
                note_any_mishap(brain, brain.slip(), step);
                return step;
            }
            Err(panic) => {
                note_any_mishap(brain, Some("was moving to a changed machine when the game panicked"), None);
                resume_unwind(panic)
            }
        }
        let tap = brain.tap.as_ref()?;
        let now = TapeTime(tap.track.deck.now.get());
        let join = tap.break_before(&brain.mind, now);
        let copy = join.map(|join| (join, begin_with_a_copy(brain, age)));

        let tap = brain.tap.as_mut()?;
        tap.note_the_constants(&brain.mind.constants);
        if !tap.outline.shared.is_empty() {
            tap.note_the_squad(G::shared(me));
        }
        let place = G::place(me);
        let start = NOTES.with_borrow_mut(|notes| {
            let start = notes.len();
            Head::begin(now, seconds, place, notes);
            start
        });
        // The tick in which a word panics is the one that a tape is most wanted for.
        let turn = catch_unwind(AssertUnwindSafe(|| taping.program.take_a_turn(brain, Access::Whole(me))));

        let tap = brain.tap.as_mut()?;
        let is_time_for_a_copy = NOTES.with_borrow_mut(|notes| {
            Head::finish(&mut notes[start..], turn.is_err());
            if !tap.writes.is_empty() {
                notes.append(&mut tap.writes);
            }
            let waiting = &mut *tap.track.waiting.lock();
            let mut is_time_for_a_copy = false;
            if let Some((join, copy)) = &copy {
                tap.track.add_a_copy(waiting, *join, &taping.described, now, copy);
            }
            // Otherwise a clone has ticked meanwhile, on another thread, and this brain's next tick is a rollback.
            if copy.is_some() || tap.ticks == tap.track.ticks.get() {
                is_time_for_a_copy = tap.track.add_a_tick(waiting, in_groups(notes, start), now);
                tap.ticks = tap.track.ticks.get();
            }
            notes.truncate(start);
            is_time_for_a_copy
        });
        let step = turn.unwrap_or_else(|panic| {
            tap.needs_a_copy = Some(Join::Resumed);
            resume_unwind(panic)
        });
        if is_time_for_a_copy {
            end_with_a_copy(brain, taping, now);
        }
        step
    }

    /// The code that records a brain, unless its recorder has stopped.
    #[inline]
    fn taping_for(&self, brain: &Brain) -> Option<&Taping<G>> {
        let deck = &brain.tap.as_ref()?.track.deck;
        if deck.has_stopped.is_raised() {
            return None;
        }
        self.program.taping(&self.words).as_deref().inspect_err(|&error| deck.fail(error.clone())).ok()
    }
}

/// Notes the slip of a tick that has gone no further, with any step that a reload has made in it.
#[cold]
fn note_any_mishap(brain: &mut Brain, slip: Option<Text>, step: Option<Step>) {
    let Some((tap, slip)) = brain.tap.as_mut().zip(slip) else { return };
    if tap.mishap.replace(slip) != Some(slip) {
        let step = step.map(|step| format!(", and went from `{}` to `{}`", step.from, step.to)).unwrap_or_default();
        tap.track.add_a_mishap(&format!("{slip}{step}"));
    }
}

/// Copies a brain whose tick has begun, with its clock put back to `age`, as a reader will begin that tick again.
#[cold]
fn begin_with_a_copy(brain: &mut Brain, age: f64) -> Vec<u8> {
    let now = std::mem::replace(&mut brain.mind.now, age);
    let copy = copy_of(brain);
    brain.mind.now = now;
    if let (Some(slip), Some(tap)) = (brain.slip(), &mut brain.tap) {
        Intervention::put_a_slip(slip, &mut tap.writes);
    }
    copy
}

#[cold]
fn end_with_a_copy<G: Game>(brain: &mut Brain, taping: &Taping<G>, now: TapeTime) {
    let copy = copy_of(brain);
    let Some(Tap { track, ticks, .. }) = brain.tap.as_deref() else { return };
    let waiting = &mut *track.waiting.lock();
    if *ticks == track.ticks.get() {
        track.add_a_copy(waiting, Join::Seamless, &taping.described, now, &copy);
    }
}

/// Saves a brain, to begin a stretch with.
fn copy_of(brain: &mut Brain) -> Vec<u8> {
    let Some(mut tap) = brain.tap.take() else { return Vec::new() };
    let copy = serde_json::to_vec(brain).unwrap_or_else(|why| {
        let cause = format!("brain {} can't be saved: {why}", tap.track.id);
        tap.track.deck.fail(Error::failure(cause, "keep in its memory only what serde can write as JSON"));
        Vec::new()
    });
    tap.begin_a_stretch(&brain.mind);
    brain.tap = Some(tap);
    copy
}
