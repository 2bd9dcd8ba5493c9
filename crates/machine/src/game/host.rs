//! What a game is, and how that makes it a host of the language.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::mind::{Mind, Rig};
use super::outline::value_in;
use super::rehearsal;
use super::shared::{PendingWrite, Shared};
use crate::chart::{EdgeIndex, Lot};
use crate::check::Check;
use crate::language::{Acting, Call, Change, Datum, Host, Looking, Skipped};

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

    /// The memory that a creature has in common with its squad. [`Shared`] has an example.
    ///
    /// With none, a shared memory keeps its first value, and each use of one is a [slip](crate::Brain::slip).
    fn shared<'x>(_me: &'x Self::Me<'_>) -> Option<&'x Shared> {
        None
    }

    /// Where a creature is, seen from above. A [`Recorder`](crate::Recorder) keeps that, for a tape's map.
    fn place(_me: &Self::Me<'_>) -> Option<[f32; 2]> {
        None
    }
}

/// What stands in for the game, if there is no game.
fn rig_of<'x, G: Game>(look: Looking<'x, '_, G>) -> Option<&'x Rig> {
    look.mind.rig.as_deref().filter(|_| look.me.is_none())
}

/// What stands in for the dice, if anything does.
pub(super) fn rigged_luck<'x, G: Game>(look: Looking<'x, '_, G>) -> Option<&'x Rig> {
    rig_of(look).filter(|rig| !rig.has_real_dice)
}

/// Whether an edge takes the lead in its choice.
pub(super) fn wins<G: Game>(look: Looking<G>, edge: EdgeIndex, lot: Lot) -> bool {
    match rigged_luck(look) {
        Some(rig) => lot.wins_in_a_test(rig.favoured.contains(&edge)),
        None => lot.wins(|| look.mind.roll()),
    }
}

/// A creature's squad, or a test's own.
fn squad_of<'x, G: Game>(look: Looking<'x, '_, G>) -> Option<&'x Shared> {
    let squad = look.me.map_or(rig_of(look).map(|rig| &rig.shared), G::shared);
    if squad.is_none() {
        look.mind.note_slip("used a shared memory, but `Game::shared` gives it none");
    }
    squad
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
    fn constants<'x>(look: Looking<'x, '_, Self>) -> &'x [Datum] {
        &look.mind.constants
    }

    fn shared_memory<'x>(look: Looking<'x, '_, Self>, place: usize) -> Option<&'x Datum> {
        let (slot, blank) = look.mind.outline.shared.get(place)?;
        squad_of(look).and_then(|squad| value_in(&squad.values, *slot)).or(Some(blank))
    }

    fn share(acting: &mut Acting<Self>, place: usize, change: Change) {
        let look = acting.look();
        let (slot, blank) = look.mind.outline.shared[place].clone();
        let Some(squad) = squad_of(look) else { return };
        if let Some(journal) = &look.mind.journal {
            journal.note_shared(slot, &change);
        } else if let Err(slip) = squad.write(PendingWrite { seed: look.mind.seed, slot, blank, change }) {
            look.mind.note_slip(slip);
        }
    }

    #[inline]
    fn is_explaining(look: Looking<Self>) -> bool {
        look.mind.is_explaining
    }

    #[inline]
    fn note_slip(look: Looking<Self>, what: &'static str) {
        look.mind.note_slip(what);
    }

    #[inline(always)]
    fn perform(acting: &mut Acting<Self>, number: usize, action: impl FnOnce(&mut Acting<Self>)) {
        if acting.mind.journal.is_none() { action(acting) } else { rehearsal::watch(acting, number, action) }
    }

    #[inline]
    fn note_skipped(look: Looking<Self>, why: Skipped) {
        if let Some(journal) = &look.mind.journal {
            journal.note_skipped(why);
        }
    }

    fn aside(look: Looking<Self>, explain: impl FnOnce() -> Check) -> Option<Check> {
        let explain = || catch_unwind(AssertUnwindSafe(explain)).ok();
        look.mind.leaving_no_trace(|| match &look.mind.journal {
            Some(journal) => journal.aside(explain),
            None => explain(),
        })
    }

    fn note_arguments(mind: &Mind, arguments: &[Option<Datum>]) {
        if let Some(journal) = &mind.journal {
            journal.note_call(arguments);
        }
    }

    fn stand_in(mind: &Mind, call: &Call) -> Option<Datum> {
        let rig = mind.rig.as_ref()?;
        let keys = [Rig::key(&call.text), call.word.clone()];
        rig.used.lock().extend(keys.clone());
        keys.iter().find_map(|key| rig.given.get(key)).cloned()
    }

    fn swap_unknown(mind: &Mind, is_unknown: bool) -> bool {
        mind.rig.as_ref().is_some_and(|rig| rig.is_unknown.swap(is_unknown))
    }
}
