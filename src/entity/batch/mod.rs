//! Only for speed: the turns of several entities that share a config and a state. `world/fast/` makes the batches.

mod inlined;
mod lookahead;

use std::any::Any;

use self::inlined::{UseRules, with_inlined};
pub(crate) use self::lookahead::Lookahead;
use super::{Entity, Output};
use crate::brain::{CodeTypes, Config, Context, Creature, Rules, TakeTurn};
use crate::space::Moves;

/// One batch, ready for its turns.
pub(crate) struct Turns<'a, 'e> {
    pub batch: &'a mut [&'e mut Entity],
    pub lookahead: Lookahead<'a>,
    pub config: &'a Config,
    pub context: &'a Context<'a>,
    pub output: &'a mut Output,
}

/// Takes a batch's turns, with a loop that is compiled for one kind of creature. Each species has one.
pub(crate) type TakeTurns = fn(Turns);

impl Turns<'_, '_> {
    /// Takes the turns of a creature in Rust, with their state's own copy of the turn if it has one.
    pub fn take_inlined<C: Creature>(self) {
        with_inlined::<C>(&*self.config.rules, self.batch[0].brain.current(), self);
    }

    /// Takes the turns with direct calls to their code, unless a test has put other rules in its place.
    pub fn take<C: CodeTypes>(self) {
        let rules = &*self.config.rules;
        match (rules as &dyn Any).downcast_ref::<Rules<C>>() {
            Some(own) => self.with(own),
            None => self.with(rules),
        }
    }
}

impl UseRules for Turns<'_, '_> {
    fn with(self, rules: &(impl TakeTurn + ?Sized)) {
        #[inline(never)]
        fn each(
            batch: &mut [&mut Entity],
            lookahead: Lookahead,
            rules: &(impl TakeTurn + ?Sized),
            config: &Config,
            context: &Context,
            output: &mut Output,
        ) {
            let mut moves = Moves::new(context.view);
            for place in 0..batch.len() {
                lookahead.before_turn(batch, place);
                batch[place].process(rules, config, context, &mut moves, output);
            }
        }
        // These are passed as arguments, and not as fields, so that the compiler knows that no turn changes them.
        each(self.batch, self.lookahead, rules, self.config, self.context, self.output);
    }
}
