//! The messages that a file listens for, so that a misspelling of one can be refused.

use crate::error::{Error, Result};
use crate::language::{Dialect, Host, Parameter, Term, Text};

#[derive(Default)]
pub(super) struct Heard(Vec<Text>);

impl Heard {
    /// A file may read any message, so only a name that is much like one which it listens for is refused.
    pub fn check(&self, name: &str) -> Result<()> {
        match Error::suggestion(name, self.0.iter().copied()).filter(|_| !self.0.contains(&name)) {
            Some(fix) => Err(Error::input(format!("nothing in the machine hears `{name}`"), fix)),
            None => Ok(()),
        }
    }
}

impl<H: Host> Dialect<H> for Heard {
    fn quoted(&mut self, name: Text, parameter: &Parameter<H>) -> Result<Option<Term<H>>> {
        if parameter.name == "heard" {
            self.0.push(name);
        }
        Ok(None)
    }

    fn compared(&mut self, word: &str, name: Text) -> Result<()> {
        if word == "name" {
            self.0.push(name);
        }
        Ok(())
    }
}
