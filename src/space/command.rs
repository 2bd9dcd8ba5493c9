//! What an entity asks of the world. It writes only to itself, so anything else waits here for the referee.

use antnest_machine::language::Change;
use glam::Vec2;

use super::scent::Deposit;
use super::{Dice, Id, Message, NestIndex, Side, SpeciesIndex, Stream, Utterance};

/// Who gave a command. The command is still resolved if its giver has left the world by then.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Actor {
    pub id: Id,
    pub species: SpeciesIndex,
    pub nest: NestIndex,
    pub side: Side,
}

#[derive(Clone, Debug)]
pub(crate) enum Command {
    PickUp(Id),
    /// Take one point of the target's health as a load.
    TakeFrom(Id),
    /// Take one load from this nest's store.
    Steal(NestIndex),
    Hurt {
        target: Id,
        damage: u32,
        from: Vec2,
        blow: Blow,
    },
    Deliver {
        load: SpeciesIndex,
        at: Vec2,
    },
    Heal(Id, u32),
    PutDown {
        load: SpeciesIndex,
        at: Vec2,
    },
    UseUp(SpeciesIndex),
    Eat(u32),
    Spawn {
        species: &'static str,
        at: Vec2,
        facing: Vec2,
        cost: u32,
        /// A message that the newborn hears in its first tick. It is boxed to keep every command small.
        brief: Option<Box<Message>>,
    },
    Puff {
        layer: usize,
        at: Vec2,
        radius: f32,
        amount: f32,
    },
    Count(&'static str, u32),
    /// Change the field of the species' shared memory that has this index.
    Share(usize, Change),
    /// Leave the world, and count it under this word.
    Leave(Option<&'static str>),
    /// A mistake in the creature's code, to be told to the user.
    Complain(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blow {
    Bite,
    /// A bite that carries off what it kills.
    Hunt,
    Shot,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Outbox {
    pub commands: Vec<(Actor, Command)>,
    /// Scent is kept apart from the commands, because there is much of it and its order does not matter.
    pub deposits: Vec<Deposit>,
    pub talk: Vec<(Actor, Utterance)>,
}

impl Outbox {
    pub fn is_empty(&self) -> bool {
        self.commands.is_empty() && self.deposits.is_empty() && self.talk.is_empty()
    }

    /// The sort is stable, so one entity's commands keep their order.
    pub fn sort_commands(&mut self) {
        self.commands.sort_by_key(Self::order);
    }

    /// Puts those who reach for a load last, in an order that the dice choose, so that age wins no race.
    pub fn draw_lots(&mut self, dice_key: u64) {
        self.commands.sort_by_key(|(actor, command)| {
            let is_a_race = matches!(command, Command::PickUp(_) | Command::TakeFrom(_) | Command::Steal(_));
            let lot = is_a_race.then(|| Dice::new(dice_key, actor.id.number(), Stream::Lot).roll().to_bits());
            (matches!(command, Command::Leave(_)), lot)
        });
    }

    /// The key that commands are sorted by: the actor's id, except that every `Leave` comes after all other commands.
    pub fn order((actor, command): &(Actor, Command)) -> (bool, Id) {
        (matches!(command, Command::Leave(_)), actor.id)
    }
}
