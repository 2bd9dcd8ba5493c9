//! The ant world as a host of the language. It keeps the memory, the clock and the dice itself.

use antnest_machine::language::{Acting, Actions, Change, Datum, Host, Looking, Skipped, Test, Text};

use crate::brain::{Check, CodeTypes, Effect, Me, Role};
use crate::space::Variables;

/// What stands in the place of a Rust creature's type.
pub struct FromFile;

/// A creature from a file during its turn, as a program's [own word](crate::Catalogue::with_word) is handed it.
pub type FileMe<'a> = Me<'a, FromFile>;

/// What fair play makes of one action.
#[derive(Clone, Copy)]
pub enum Rule {
    /// The engine keeps it within any limits.
    Allowed,
    /// Only a contest refuses it. A carrier that could let go would empty a rival's store without the walk home.
    NotInAContest,
    /// It is always refused. The text finishes the sentence "it would …".
    Refused(&'static str),
}

impl Role for FromFile {
    type Memory = Variables;
    /// In the order in which they are declared.
    type Constants = Box<[Datum]>;
}

impl CodeTypes for FromFile {
    type Action = Actions<Self>;
    type Test = Test<Self>;

    #[inline(always)]
    fn act(action: &Actions<Self>, me: &mut FileMe) {
        action.run(&mut Acting { mind: &mut (), me: Some(me), only_seen: None });
    }

    #[inline(always)]
    fn holds(test: &Test<Self>, me: &FileMe) -> bool {
        test.holds(looking(me))
    }

    fn ask(test: &Test<Self>, me: &FileMe) -> Check {
        test.ask(looking(me))
    }
}

/// What a file's values are worked out from, in a creature's turn.
#[inline]
pub(crate) fn looking<'x, 'a>(me: &'x FileMe<'a>) -> Looking<'x, 'a, FromFile> {
    Looking { mind: &(), me: Some(me) }
}

impl Host for FromFile {
    type Me<'a> = FileMe<'a>;
    type Mind = ();
    type Rule = Rule;

    #[inline]
    fn memory<'x>(look: Looking<'x, '_, Self>) -> &'x [Datum] {
        look.me.map_or(&[], |me| &me.memory.values)
    }

    #[inline]
    fn memory_mut<'x>(acting: &'x mut Acting<'_, '_, Self>) -> &'x mut [Datum] {
        acting.me.as_mut().map_or(&mut [], |me| &mut me.memory.values)
    }

    #[inline]
    fn constants<'x>(look: Looking<'x, '_, Self>) -> &'x [Datum] {
        look.me.map_or(&[], |me| me.constants)
    }

    fn shared_memory<'x>(look: Looking<'x, '_, Self>, place: usize) -> Option<&'x Datum> {
        look.me?.all_shared().get(place)
    }

    fn share(acting: &mut Acting<Self>, place: usize, change: Change) {
        if let Some(me) = &mut acting.me {
            me.change_shared(place, change);
        }
    }

    #[inline]
    fn is_explaining(look: Looking<Self>) -> bool {
        look.me.is_some_and(Me::is_explaining)
    }

    fn note_slip(look: Looking<Self>, what: &'static str) {
        if let Some(me) = look.me {
            me.note_slip(what);
        }
    }

    #[inline(always)]
    fn perform(acting: &mut Acting<Self>, number: usize, action: impl FnOnce(&mut Acting<Self>)) {
        match acting.me.as_deref_mut().filter(|me| me.wants_watching(number)) {
            Some(me) => me.watch(number, |me| action(&mut Acting { mind: &mut (), me: Some(me), only_seen: None })),
            None => action(acting),
        }
    }

    #[inline(always)]
    fn affords(look: Looking<Self>, work: u64) -> bool {
        look.me.is_none_or(|me| me.affords(work, 1))
    }

    #[inline]
    fn note_skipped(look: Looking<Self>, why: Skipped) {
        let Some(me) = look.me else { return };
        match why {
            Skipped::Unwanted => me.note_effect(Effect::Unwanted),
            Skipped::Missing("entity") => me.in_vain("its target is none"),
            Skipped::NoValue => me.note_effect(Effect::Kept),
            _ => me.in_vain("a value that it needs is none"),
        }
    }

    fn aside(look: Looking<Self>, explain: impl FnOnce() -> Check) -> Option<Check> {
        look.me?.aside(explain)
    }

    fn with_limits_named(look: Looking<Self>, names: Vec<(f32, Text)>, explain: impl FnOnce() -> Check) -> Check {
        match look.me {
            Some(me) => me.with_limits_named(names, explain),
            None => explain(),
        }
    }
}
