//! The sizes past which a machine is refused.

use crate::error::{Error, PathStep, Result};

/// The most there may be of one thing.
#[derive(Clone, Copy)]
pub struct Limit {
    /// How many.
    pub most: u64,
    /// Of what, for a message.
    pub of: &'static str,
}

pub const MACHINE_BYTES: Limit = Limit { most: 4 << 20, of: "bytes in a machine's file" };
pub const STATES: Limit = Limit { most: 256, of: "states in a machine" };
pub const EDGES: Limit = Limit { most: 4_096, of: "edges in a machine" };
pub const TRANSITIONS: Limit = Limit { most: 65_000, of: "ways from one innermost state to another" };
pub const ABILITIES: Limit = Limit { most: 256, of: "abilities in a state" };
pub const OWN_NAMES: Limit = Limit { most: 100, of: "constants, memories and `let`s in a machine" };
pub const EXPRESSION: Limit = Limit { most: 1_000, of: "characters in an expression" };
pub const BRACKETS: Limit = Limit { most: 32, of: "brackets within each other" };
pub const EXPRESSION_DEPTH: Limit = Limit { most: 64, of: "levels in an expression, with its `let`s" };
pub const EXPRESSION_PARTS: Limit = Limit { most: 2_000, of: "parts in an expression, with its `let`s written out" };
pub const ARROWS: Limit = Limit { most: 200, of: "arrows in a drawing" };
pub const NAME_BYTES: Limit = Limit { most: 64 << 20, of: "bytes of different names since the program began" };
pub const INBOX: Limit = Limit { most: 32, of: "messages in an inbox" };
pub const LIST: Limit = Limit { most: 1_000, of: "items in a list" };

impl Limit {
    /// Refuses `asked` if it is past the limit, and blames `key`.
    pub fn check(self, asked: u64, key: &str) -> Result<()> {
        self.check_together(asked, &[key])
    }

    /// The same for a number that several keys make between them.
    pub fn check_together(self, asked: u64, keys: &[&str]) -> Result<()> {
        if asked <= self.most {
            return Ok(());
        }
        let cause = format!("that makes {asked} {}, and the limit is {}", self.of, self.most);
        let culprit = match keys {
            [key] => PathStep::from(*key),
            _ => PathStep::AnyOf(keys.iter().map(|&key| key.to_owned()).collect()),
        };
        Err(Error::input(cause, "ask for less").under(culprit))
    }
}
