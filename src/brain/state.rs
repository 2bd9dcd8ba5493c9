//! A state, written once as data. The same table runs, is drawn, explains itself and is tested.

use super::{Check, Creature, Me, Part};
use crate::panics;
use crate::space::{Stream, TICKS_PER_SECOND};

type Deed<C> = fn(&mut Me<C>);
type Test<C> = fn(&Me<C>) -> Check;

/// One state of a creature, in four parts: `entry`, `think`, `check_conditions` and `exit`. Each is optional.
///
/// States are `static`s, shared by every creature of the species. What one creature knows is in its memory.
/// The crate's front page has a whole example.
pub struct State<C: Creature> {
    pub(super) name: &'static str,
    pub(super) entry: Option<Deed<C>>,
    pub(super) think: Option<Deed<C>>,
    pub(super) abilities: &'static [Ability<C>],
    pub(super) conditions: &'static [Condition<C>],
    pub(super) exit: Option<Deed<C>>,
    pub(super) colour: Option<[u8; 3]>,
    is_final: bool,
}

impl<C: Creature> State<C> {
    /// A state that does nothing and is never left. Its name must be the only one of its kind in the species.
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            entry: None,
            think: None,
            abilities: &[],
            conditions: &[],
            exit: None,
            colour: None,
            is_final: false,
        }
    }

    /// Runs once on the way in, and at birth for the first state.
    pub const fn entry(mut self, entry: fn(&mut Me<C>)) -> Self {
        self.entry = Some(entry);
        self
    }

    /// Runs on every tick spent in the state, the first included.
    pub const fn think(mut self, think: fn(&mut Me<C>)) -> Self {
        self.think = Some(think);
        self
    }

    /// The part of thinking that is "if this, do that". Each ability is tried in order, after `think`, and the
    /// inspector shows which of them the creature can use now.
    pub const fn can(mut self, abilities: &'static [Ability<C>]) -> Self {
        self.abilities = abilities;
        self
    }

    /// The ways out, checked in order at the start of each tick. The first that holds wins.
    pub const fn check_conditions(mut self, conditions: &'static [Condition<C>]) -> Self {
        self.conditions = conditions;
        self
    }

    /// Runs once on the way out, before the next state's `entry`.
    pub const fn exit(mut self, exit: fn(&mut Me<C>)) -> Self {
        self.exit = Some(exit);
        self
    }

    /// Marks a state that ends the creature's story, so that [`Creature::FROM_ANY_STATE`] does not apply to it.
    pub const fn final_state(mut self) -> Self {
        self.is_final = true;
        self
    }

    /// The colour that stands for this state in the window. Without one, it gets one from a palette.
    pub const fn colour(mut self, colour: [u8; 3]) -> Self {
        self.colour = Some(colour);
        self
    }

    /// The first way out that `is_it`, with its position. Those that apply from any other state come before this
    /// state's own.
    #[inline(always)]
    pub(super) fn find_way_out(
        &'static self,
        mut is_it: impl FnMut(usize, &'static Condition<C>) -> bool,
    ) -> Option<(usize, &'static Condition<C>)> {
        let mut position = 0;
        for condition in C::FROM_ANY_STATE {
            if !self.is_final && !std::ptr::eq(condition.to, self) {
                if is_it(position, condition) {
                    return Some((position, condition));
                }
                position += 1;
            }
        }
        for condition in self.conditions {
            if is_it(position, condition) {
                return Some((position, condition));
            }
            position += 1;
        }
        None
    }

    /// Every way out, in the order checked.
    pub(super) fn ways_out(&'static self) -> Vec<&'static Condition<C>> {
        let mut all = Vec::new();
        self.find_way_out(|_, condition| {
            all.push(condition);
            false
        });
        all
    }

    /// For how many ticks after entry nothing at all can happen in this state, so that its turns may be skipped.
    pub(super) fn idle_ticks(&'static self, constants: &C::Constants) -> u32 {
        let wait = |condition: &Condition<C>| match condition.when {
            // Rounded down with room to spare, so that the condition itself picks the tick.
            When::After(seconds) => {
                (panics::catch(|| seconds(constants)).unwrap_or(0.0) * TICKS_PER_SECOND * 0.999) as u32
            }
            When::Holds(_) => 0,
        };
        let is_busy = self.think.is_some() || !self.abilities.is_empty();
        if is_busy { 0 } else { C::FROM_ANY_STATE.iter().chain(self.conditions).map(wait).min().unwrap_or(u32::MAX) }
    }
}

/// One edge of the machine: where it leads, why, and when.
pub struct Condition<C: Creature> {
    pub(super) to: &'static State<C>,
    pub(super) reason: &'static str,
    when: When<C>,
}

enum When<C: Creature> {
    Holds(Test<C>),
    After(fn(&C::Constants) -> f32),
}

impl<C: Creature> Condition<C> {
    /// Go `to` a state when `test` holds. The `reason` labels the edge in diagrams, traces and tests.
    pub const fn new(to: &'static State<C>, reason: &'static str, test: fn(&Me<C>) -> Check) -> Self {
        Self { to, reason, when: When::Holds(test) }
    }

    /// Go `to` a state after so many seconds in this one. An entity that only waits for these costs almost nothing.
    pub const fn after(to: &'static State<C>, reason: &'static str, seconds: fn(&C::Constants) -> f32) -> Self {
        Self { to, reason, when: When::After(seconds) }
    }

    /// Its `position` among the state's ways out gives it dice of its own.
    #[inline(always)]
    pub(super) fn check(&self, state: &State<C>, position: usize, me: &Me<C>) -> Check {
        me.turn.dice.start(Stream::Condition(position));
        me.turn.attempt_test(state.name, Part::Condition(self.reason), || match self.when {
            When::Holds(test) => test(me),
            When::After(seconds) => me.after(seconds(me.constants)),
        })
    }
}

/// Something that a creature does in a state whenever it can, such as bite or spit.
pub struct Ability<C: Creature> {
    pub(super) name: &'static str,
    pub(super) test: Test<C>,
    pub(super) deed: Deed<C>,
}

impl<C: Creature> Ability<C> {
    /// Do the `deed` on every tick on which `test` holds.
    pub const fn new(name: &'static str, test: fn(&Me<C>) -> Check, deed: fn(&mut Me<C>)) -> Self {
        Self { name, test, deed }
    }

    /// Does it if it can, and says whether it could.
    #[inline(always)]
    pub(super) fn try_it(&self, state: &State<C>, me: &mut Me<C>) -> Check {
        me.turn.attempt_test(state.name, Part::Ability(self.name), || {
            let check = (self.test)(me);
            if check.holds() {
                (self.deed)(me);
            }
            check
        })
    }
}
