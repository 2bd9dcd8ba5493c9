//! The `[[tests]]` of a machine's own file.

use serde_json::Value as Json;

use super::message::Message;
use super::mind::Game;
use super::trial::Trial;
use crate::error::Result;
use crate::language::Node;

impl<G: Game> Trial<'_, G> {
    /// Runs the `[[tests]]` in the machine's file, and returns how many there are. The first to fail is the error.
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
    ///
    /// A test and each of its expectations may have `given`, `memory`, `hears = "NAME"` and `chance = true`. An
    /// expectation has `to`, with perhaps a `reason`, or else `stays = true`. It lasts one tick, or `within` seconds.
    /// `does` names an action that must be called in that time. In `given`, the text `"none"` is `none`. A
    /// message that carries something is `hears = { name = "noise", point = [1, 2], number = 3 }`.
    pub fn run_file_tests(&mut self) -> Result<usize> {
        let machine = self.machine;
        let tests = Node::new(&[], &machine.file).items_of("tests");
        for test in &tests {
            self.run_test(test).map_err(|error| machine.located(error))?;
        }
        Ok(tests.len())
    }

    fn run_test(&mut self, test: &Node) -> Result<()> {
        test.only(&["name", "state", "given", "memory", "hears", "chance", "expect"])?;
        let name = test.need("name", "\"what it shows\"")?.name()?;
        self.restart().give(test)?;
        if let Some(state) = test.get("state") {
            self.enter(state.name()?).map_err(|error| state.blame(error))?;
        }
        self.stage(test)?;
        let expectations = test.items_of("expect");
        if expectations.is_empty() {
            return test.refuse("the test expects nothing", "add `expect = { to = \"STATE\" }`");
        }
        expectations.iter().try_for_each(|expectation| self.run_expectation(expectation, name))
    }

    fn run_expectation(&mut self, node: &Node, test: &str) -> Result<()> {
        node.only(&["given", "memory", "hears", "chance", "to", "reason", "stays", "does", "within"])?;
        self.give(node)?;
        self.stage(node)?;
        let seconds = node.maybe("within", "a number of seconds")?.unwrap_or(0.0);
        let name_of = |key: &str| node.get(key).map(|node| node.name()).transpose();
        let mut result = match (name_of("to")?, node.flag("stays")?) {
            (Some(to), false) => self.expect_step(seconds, to, name_of("reason")?),
            (None, true) => self.expect_to_stay(seconds),
            _ => return node.refuse("an expectation needs just one of `to` and `stays`", "write `to = \"STATE\"`"),
        };
        for action in node.names_of("does")? {
            result = result.and_then(|trial| trial.expect_done(action));
        }
        result.map(drop).map_err(|error| node.blame(error.adding_to_cause(format!("\n  in the test `{test}`"))))
    }

    fn give(&mut self, node: &Node) -> Result<()> {
        for (word, value) in node.entries_of("given")? {
            self.given(word, value_of(&value)?).map_err(|error| value.blame(error))?;
        }
        Ok(())
    }

    /// Sets what a state's `entry` might have overwritten or used up.
    fn stage(&mut self, node: &Node) -> Result<()> {
        for (name, value) in node.entries_of("memory")? {
            self.remember(name, value_of(&value)?).map_err(|error| value.blame(error))?;
        }
        for message in node.items_of("hears") {
            self.send(message_of(&message)?).map_err(|error| message.blame(error))?;
        }
        if let Some(is_lucky) = node.maybe("chance", "true or false")? {
            self.lucky(is_lucky);
        }
        Ok(())
    }
}

fn value_of(node: &Node) -> Result<Json> {
    node.read("a plain value").map(|json: Json| if json == "none" { Json::Null } else { json })
}

fn message_of(node: &Node) -> Result<Message> {
    if !node.value.is_table() {
        return node.name().map(Message::new);
    }
    node.only(&["name", "point", "number"])?;
    let mut message = Message::new(node.need("name", "\"alarm\"")?.name()?);
    message.point = node.maybe("point", "[x, y]")?;
    message.number = node.maybe("number", "a number")?;
    Ok(message)
}
