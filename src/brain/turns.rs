//! The turns of a troop: entities of one breed that are in one state, and so run the same code on the same constants.

use std::any::Any;

use super::machine::tick;
use super::table::Table;
use super::{Breed, Creature, EdgeIndex, Entity, Lookahead, Me, Mistakes, Stage, State, Turn};
use crate::space::{Id, Outbox, SpeciesIndex, Tick};

/// What came of some entities' turns.
#[derive(Default)]
pub(crate) struct News {
    pub outbox: Outbox,
    pub fired: Vec<Fired>,
    pub mistakes: Mistakes,
}

/// One transition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fired {
    pub id: Id,
    pub species: SpeciesIndex,
    pub edge: EdgeIndex,
    /// How many transitions its entity has taken in the last second, this one included.
    pub lately: u8,
}

/// When in the last second one entity changed state: bit n is n ticks before its latest transition.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pulse(u32);

pub(crate) type TakeTurns = fn(&mut [&mut Entity], Lookahead, &Breed, &Stage, &mut News);

pub(super) fn take_turns<C: Creature>(
    troop: &mut [&mut Entity],
    lookahead: Lookahead,
    breed: &Breed,
    stage: &Stage,
    news: &mut News,
) {
    let (Some(first), constants) = (troop.first(), breed.constants::<C>()) else { return };
    Table::<C>::with_state(
        first.brain.state,
        #[inline(always)]
        |state| {
            for place in 0..troop.len() {
                lookahead.before_turn(troop, place);
                troop[place].take_turn(state, constants, breed, stage, news);
            }
        },
    );
}

impl Entity {
    /// Runs one tick of its machine, and then moves its body.
    #[inline(always)]
    fn take_turn<C: Creature>(
        &mut self,
        state: &'static State<C>,
        constants: &C::Constants,
        breed: &Breed,
        stage: &Stage,
        news: &mut News,
    ) {
        let Self { id, born, hint, body, brain, .. } = self;
        let turn = &Turn::new(*id, *born, brain.entered, breed, stage);
        let memory = (&mut *brain.mind as &mut dyn Any).downcast_mut().expect("a troop is of one species");
        let (behaviour, outbox) = (&mut brain.behaviour, &mut news.outbox);
        turn.hint.set(*hint);
        let way_out = tick(state, &mut Me { memory, constants, behaviour, turn, body, outbox });
        *hint = turn.hint.get();
        if let Some(position) = way_out {
            news.fired.push(self.take_way_out(position, stage));
        }
        if let Some(to) = self.body.advance(breed.radius, &stage.view.walls, turn.intent.get()) {
            stage.view.report_move(self.slot, to);
        }
    }

    #[cold]
    fn take_way_out(&mut self, position: usize, stage: &Stage) -> Fired {
        let (chart, now) = (&stage.catalogue.species(self.species).chart, stage.view.tick);
        let edge = chart.way_out(self.brain.state, position);
        let earlier = self.pulse.0.checked_shl(now.ticks_since(self.brain.entered)).unwrap_or(0);
        self.pulse = Pulse((earlier | 1) & ((1 << Tick::SECOND) - 1));
        (self.brain.state, self.brain.entered) = (chart.edge(edge).to, now);
        Fired { id: self.id, species: self.species, edge, lately: self.pulse.0.count_ones() as u8 }
    }
}
