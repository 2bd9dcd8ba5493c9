//! The `[[tests]]` of a machine's own file.

use super::dialect::GameDialect;
use super::host::Game;
use super::message::Message;
use super::message_part::WITH;
use super::mind::{Mind, Running};
use super::sheets::located;
use super::trial::{LONGEST, MEND, Trial};
use crate::error::{Error, KeyPath, Result};
use crate::file::{Expectation, Expected, Extras, MessageFile, Node, Setup, TestFile, TestKeys};
use crate::language::{Checker, Looking, Term, Word};
use crate::names;

/// With no game, a test gives the game's senses their values, and sees which of its actions are called.
const KEYS: TestKeys = TestKeys {
    test: &["given", "constants", "time_in_state", "age", "came_from", "frame", "dice"],
    outcomes: &["holds"],
    expectation: &["given", "does"],
    longest: LONGEST as f64,
};

impl<'m, G: Game> Trial<'m, G> {
    /// Runs the `[[tests]]` in the machine's file, and returns how many there are. The first to fail is the error.
    /// The crate's front page has their keys.
    ///
    /// ```toml
    /// [[tests]]
    /// name = "an empty gun is loaded, which takes two seconds"
    /// state = "shooting"
    /// given = { ammo = 0 }
    /// expect = [
    ///     { to = "loading", reason = "it is empty", does = "load" },
    ///     { stays = true, within = 1.9 },
    ///     { given = { ammo = 6 }, to = "shooting", within = 0.2 },
    /// ]
    /// ```
    pub fn run_file_tests(&mut self) -> Result<usize> {
        let own = &self.machine.program.sheets[..1];
        let tests = own[0].file.extras.get(&KeyPath::default(), "tests").map(|list| list.items()).unwrap_or_default();
        for test in &tests {
            self.run_test(test).map_err(|error| located(error, own))?;
        }
        Ok(tests.len())
    }

    pub(super) fn run_test(&mut self, node: &Node) -> Result<()> {
        let parts = Vec::from_iter(self.message_parts().map(|(name, _)| name));
        let test = TestFile::read_with_parts(node, &KEYS, &parts)?;
        self.restart().give(&test.extras, &node.path)?;
        for (name, value) in node.entries_of("constants")? {
            let set = self.machine.set_constant_of(&mut self.brain, name, value.plain());
            set.map_err(|error| value.blame(error))?;
        }
        if let Some(state) = &test.state {
            self.enter(state).map_err(|error| node.path.key("state").blame(error))?;
        }
        self.give_it_a_past(node)?;
        self.set_up(&test.setup, node)?;
        for (expectation, node) in test.expect.iter().zip(node.items_of("expect")) {
            let path = &node.path;
            self.give(&expectation.extras, path)?;
            self.set_up(&expectation.setup, &node)?;
            let in_the_test = format!("\n  in the test `{}`", test.name);
            self.check(expectation, path).map_err(|error| path.blame(error.adding_to_cause(in_the_test)))?;
        }
        Ok(())
    }

    fn check(&mut self, Expectation { outcome, within, extras, .. }: &Expectation, path: &KeyPath) -> Result<()> {
        let seconds = within.unwrap_or(0.0) as f32;
        match outcome {
            Some(Expected::To(state, reason)) => self.expect_step(seconds, state, reason.as_deref())?,
            Some(Expected::IsIn(state)) => self.expect_to_be_in(seconds, state)?,
            None if let Some(condition) = extras.get(path, "holds") => self.expect_to_hold(seconds, &condition)?,
            Some(Expected::Stays) | None => self.expect_to_stay(seconds)?,
        };
        for action in extras.get(path, "does").iter().flat_map(Node::items) {
            self.expect_done(&action.name()?)?;
        }
        Ok(())
    }

    /// A condition must hold after so many seconds, whatever the brain does meanwhile.
    fn expect_to_hold(&mut self, seconds: f32, condition: &Node) -> Result<&mut Self> {
        let file = self.machine.program.whole()?;
        let mut checker = Checker::new(&file, &self.machine.words, GameDialect::PLAIN)?;
        let test = checker.condition(&condition.path, &condition.expression()?.text)?;
        self.wait(seconds);

        let mut copy = self.brain.clone();
        let (place, mind) = copy.parts();
        mind.begin(Running::State(place.current()), place.entered());
        mind.is_explaining = true;
        let check = test.ask(Looking { mind, me: None });
        match check.holds() {
            true => Ok(self),
            false => Err(Error::input(format!("the condition should hold, but it does not\n  {check}"), MEND)),
        }
    }

    fn give(&mut self, extras: &Extras, path: &KeyPath) -> Result<()> {
        for (word, value) in extras.get(path, "given").map_or(Ok(Vec::new()), |given| given.entries())? {
            self.given(word, value.plain()).map_err(|error| value.blame(error))?;
        }
        Ok(())
    }

    /// This comes after a state's `entry`, which might have overwritten a memory or used a message up.
    fn set_up(&mut self, setup: &Setup, node: &Node) -> Result<()> {
        let path = &node.path;
        for (name, value) in &setup.memory {
            self.remember(name, value).map_err(|error| path.key("memory").key(name).blame(error))?;
        }
        for (MessageFile { name, point, number }, node) in setup.hears.iter().zip(node.items_of("hears")) {
            let message = Message::new(names::keep(name)?).at_perhaps(*point).with_perhaps(*number);
            self.send(self.with_parts(message, &node)?).map_err(|error| node.blame(error))?;
        }
        if let Some(is_lucky) = setup.chance {
            self.lucky(is_lucky);
        }
        if let Some(reason) = &setup.lucky {
            self.favour(reason).map_err(|error| path.key("lucky").blame(error))?;
        }
        Ok(())
    }

    /// The name of each part that a message may have, and the word that adds it.
    pub(super) fn message_parts(&self) -> impl Iterator<Item = (&'m str, &'m Word<G>)> + use<'m, G> {
        let adds_a_part = |word: &&Word<G>| {
            matches!(word.takes[..], [owner, _] if owner.is::<Message>())
                && word.gives.is::<Message>()
                && !word.needs_the_game
        };
        self.machine
            .words
            .iter()
            .filter(adds_a_part)
            .filter_map(|word| Some((word.usage.name.strip_prefix(WITH)?, word)))
    }

    /// A message, with the parts that a test gives it in the game's own types.
    fn with_parts(&self, mut message: Message, node: &Node) -> Result<Message> {
        for (word, node) in self.message_parts().filter_map(|(name, word)| Some((word, node.get(name)?))) {
            let kind = word.takes[1];
            let Some((kind, value)) = kind.value().zip(kind.read(node.plain())) else {
                return node.not(&kind.in_words());
            };
            let with_it = word.applied_to(&[Term::fixed(message), kind.fixed(&value)]);
            message = with_it.eval().get(Looking { mind: &Mind::default(), me: None }).unwrap_or(message);
        }
        Ok(message)
    }
}
