//! Numbering a species' states at compile time.
//!
//! A state's parts are function pointers, and a call through a pointer that keeps changing is slow. But states are
//! `static`s, so once the compiler knows which state it has, it knows those functions too and can inline them.

use super::{Condition, Creature, State, StateIndex};
use crate::space::name_key;

/// The most states that one species may have.
const MOST: usize = 256;

/// A species' states, in the order in which a reader of the tables would meet them. The first is the start.
pub(super) struct Table<C: Creature> {
    states: [&'static State<C>; MOST],
    count: usize,
}

impl<C: Creature> Table<C> {
    const OF_SPECIES: &'static Self = &{
        let mut table = Self { states: [C::START; MOST], count: 1 };
        table.follow(C::START.conditions);
        table.follow(C::FROM_ANY_STATE);
        table
    };

    pub const fn states() -> &'static [&'static State<C>] {
        Self::OF_SPECIES.states.split_at(Self::OF_SPECIES.count).0
    }

    #[inline]
    pub fn state(index: StateIndex) -> &'static State<C> {
        Self::states()[usize::from(index.0)]
    }

    /// Adds the states that these conditions lead to. A `const fn` can't compare addresses, so it goes by name.
    const fn follow(&mut self, mut conditions: &[Condition<C>]) {
        while let [Condition { to, .. }, rest @ ..] = conditions {
            let mut place = 0;
            while place < self.count && name_key(self.states[place].name) != name_key(to.name) {
                place += 1;
            }
            if place == self.count {
                assert!(place < MOST, "a species may have at most 256 states");
                (self.states[place], self.count) = (to, place + 1);
                self.follow(to.conditions);
            }
            conditions = rest;
        }
    }

    /// Calls `tick` with a state. Each of the first dozen gets its own copy of `tick`, with its parts inlined.
    #[inline(always)]
    pub fn with_state<T>(index: StateIndex, tick: impl FnOnce(&'static State<C>) -> T) -> T {
        macro_rules! one_copy_each {
            ($($number:literal)*) => {
                match index.0 {
                    $($number if const { $number < Self::OF_SPECIES.count } => tick(const { Self::OF_SPECIES.states[$number] }),)*
                    _ => tick(Self::state(index)),
                }
            };
        }
        one_copy_each!(0 1 2 3 4 5 6 7 8 9 10 11)
    }
}
