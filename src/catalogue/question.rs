//! A condition that is no part of a machine, such as a test's `holds`, asked in one creature's own terms.

use std::any::Any;

use antnest_machine::file::{MachineFile, Mention};
use antnest_machine::language::{Checker, Test};

use super::Catalogue;
use crate::brain::{Check, Rules, StateMachine, Turn};
use crate::error::{KeyPath, Result};
use crate::language::dialect::{AntDialect, Known};
use crate::language::host::{FromFile, looking};
use crate::language::seat::Seat;
use crate::meter::{self, price};
use crate::space::{Body, Variables};

/// A condition that has been checked for one species.
pub(crate) struct Question(Test<FromFile>);

impl Catalogue {
    /// Checks a condition against the words, and against a species' own names if its machine is in a file.
    pub(crate) fn question(&self, species: &str, condition: &str) -> Result<Question> {
        let nameless = MachineFile::default();
        let machine = self.machine_of(species).unwrap_or(&nameless);
        let letters_of_lets: usize = machine.lets.values().map(|it| it.text.len()).sum();
        meter::charge(price::LETTER_OF_CODE, condition.len() + letters_of_lets);
        meter::charge(price::PART_OF_A_MACHINE, self.species.len() + machine.constants.len() + machine.memory.len());

        let known = Known { names: self.names(), scents: self.scents() };
        let mut checker = Checker::new(machine, self.vocabulary(), AntDialect::new(&known, Seat::of(machine)?))?;
        checker.condition(&KeyPath::default(), condition).map(Question)
    }

    /// Every use of a name in such a condition.
    pub(crate) fn mentions_in_a_question(&self, species: &str, condition: &str) -> Vec<Mention> {
        // The checker follows values through a whole machine's memories, so the condition is lent a place in it.
        let mut machine = self.machine_of(species).cloned().unwrap_or_default();
        let path = KeyPath::default().key("born").item(machine.born.len());
        machine.born.push(condition.into());
        let mut mentions = self.mentions_in(&machine);
        mentions.retain(|mention| mention.path == path);
        mentions
    }
}

impl Question {
    /// Its answer for a creature of that species, as one of the creature's own edges would get it.
    pub fn ask(&self, brain: &StateMachine, turn: &Turn, body: &Body) -> Check {
        let memory = (brain.memory.creature() as &dyn Any).downcast_ref::<Variables>();
        let rules = (&*turn.config.rules as &dyn Any).downcast_ref::<Rules<FromFile>>();
        let constants = rules.map(|rules| rules.constants.clone()).unwrap_or_default();
        turn.entered.set(brain.entered());
        turn.with_a_copy::<FromFile, _>(memory.cloned().unwrap_or_default(), &constants, body, |me| {
            self.0.ask(looking(me))
        })
    }
}
