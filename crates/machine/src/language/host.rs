//! What a machine's code needs from the program that runs it.

use super::change::Change;
use super::datum::{Datum, Text};
use crate::check::Check;

/// A program that runs machines. Every [`Game`](crate::Game) is one already. Implement this in its place only to keep
/// the memory, the clock and the dice yourself.
pub trait Host: Sized + 'static {
    /// What the host's own words are handed.
    type Me<'a>;
    /// Whatever else a turn needs.
    type Mind: Default;
    /// What the host wants to know of each of its words, such as whether it may be used in a contest.
    type Rule: Copy + Send + Sync;

    /// The memory, in the order in which it is declared.
    fn memory<'x>(look: Looking<'x, '_, Self>) -> &'x [Datum];

    /// The same, to be changed.
    fn memory_mut<'x>(acting: &'x mut Acting<'_, '_, Self>) -> &'x mut [Datum];

    /// The constants, in the order in which they are declared. Only those that have no fixed value are read.
    fn constants<'x>(_: Looking<'x, '_, Self>) -> &'x [Datum] {
        &[]
    }

    /// One of the memories that it has in common with others, by its place among them.
    fn shared_memory<'x>(_: Looking<'x, '_, Self>, _place: usize) -> Option<&'x Datum> {
        None
    }

    /// Asks for a change to a shared memory.
    fn share(_: &mut Acting<Self>, _place: usize, _: Change) {}

    /// Whether checks should put their reasons into words.
    fn is_explaining(look: Looking<Self>) -> bool;

    /// Tells of a mistake that the machine carries on after, such as a division by zero.
    fn note_slip(look: Looking<Self>, what: &'static str);

    /// Does one action, which a host may watch. `number` is its place in [`Checker::actions_written`].
    ///
    /// [`Checker::actions_written`]: super::Checker::actions_written
    #[inline(always)]
    fn perform(acting: &mut Acting<Self>, _number: usize, action: impl FnOnce(&mut Acting<Self>)) {
        action(acting);
    }

    /// Tells of work that is about to be done, where one addition is 1. If the host answers no, a condition does not
    /// hold, and actions are left undone.
    #[inline(always)]
    fn affords(_: Looking<Self>, _work: u64) -> bool {
        true
    }

    /// Tells why the action that is being done comes to nothing.
    #[inline(always)]
    fn note_skipped(_: Looking<Self>, _: Skipped) {}

    /// Runs `explain`, in which the host's words may call a limit by the name of the constant that has its value.
    fn with_limits_named(_: Looking<Self>, _names: Vec<(f32, Text)>, explain: impl FnOnce() -> Check) -> Check {
        explain()
    }

    /// Runs `explain` for a part of a condition that a tick would not work out. Nothing may come of it: no draw of the
    /// dice, no slip and no panic. The default leaves that part unexplained.
    fn aside(_: Looking<Self>, _explain: impl FnOnce() -> Check) -> Option<Check> {
        None
    }

    /// Stands in for one of the host's words that can't be run, and gives its value.
    fn stand_in(_: &Self::Mind, _: &Call) -> Option<Datum> {
        None
    }

    /// Tells what an action that is stood in for would be handed. An argument is `None` if it can't be shown.
    #[doc(hidden)]
    fn note_arguments(_: &Self::Mind, _: &[Option<Datum>]) {}

    /// Notes whether the latest stand-in lacks a value that any game would have had, and returns the last such note.
    #[doc(hidden)]
    fn swap_unknown(_: &Self::Mind, _is_unknown: bool) -> bool {
        false
    }
}

/// Why an action was not done.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Skipped {
    /// Its `if` does not hold.
    Unwanted,
    /// An argument of the type with this name is `none`.
    Missing(&'static str),
    /// What it would store is `none`, so the memory stays as it was.
    NoValue,
}

/// One use of a word in a file.
#[derive(Clone)]
pub struct Call {
    /// The word's name.
    pub word: String,
    /// As it is written, with its arguments.
    pub text: String,
}

/// What a condition or a value is worked out from.
pub struct Looking<'x, 'a, H: Host> {
    /// The host's [`Mind`](Host::Mind).
    pub mind: &'x H::Mind,
    /// The creature, or `None` in a test that has no game.
    pub me: Option<&'x H::Me<'a>>,
}

/// What an action works on.
pub struct Acting<'x, 'a, H: Host> {
    /// The host's [`Mind`](Host::Mind).
    pub mind: &'x mut H::Mind,
    /// The creature, or `None` if the host's own actions are not to be run.
    pub me: Option<&'x mut H::Me<'a>>,
    /// In that case: the creature for its senses alone, unless this is a test that has no game.
    pub only_seen: Option<&'x H::Me<'a>>,
}

impl<H: Host> Looking<'_, '_, H> {
    /// A plain fact, with words for an explanation.
    #[inline]
    pub fn fact(self, what: &str, holds: bool) -> Check {
        Check::new(holds, H::is_explaining(self), || what.to_owned())
    }
}

impl<'a, H: Host> Acting<'_, 'a, H> {
    /// A view that can only look, for working out a value.
    #[inline]
    pub fn look(&self) -> Looking<'_, 'a, H> {
        Looking { mind: self.mind, me: self.me.as_deref().or(self.only_seen) }
    }
}

impl<H: Host> Clone for Looking<'_, '_, H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<H: Host> Copy for Looking<'_, '_, H> {}
