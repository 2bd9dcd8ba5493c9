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

/// The length of a machine's file.
pub const MACHINE_BYTES: Limit = Limit { most: 4 << 20, of: "bytes in a machine's file" };
/// All the machines that are loaded together, as each that extends another is checked whole.
pub const FAMILY_BYTES: Limit = Limit { most: 4 << 20, of: "bytes of machines, with each `extends` written out" };
/// The files in one chain of `extends`.
pub const ANCESTORS: Limit = Limit { most: 16, of: "files that extend one another" };
/// The states in one machine, parents included.
pub const STATES: Limit = Limit { most: 256, of: "states in a machine" };
/// The edges in one machine, as they are written.
pub const EDGES: Limit = Limit { most: 4_096, of: "edges in a machine" };
/// The transitions in one chart. Their indices must fit in 16 bits.
pub const TRANSITIONS: Limit = Limit { most: 65_000, of: "ways from one innermost state to another" };
/// The abilities in one state.
pub const ABILITIES: Limit = Limit { most: 256, of: "abilities in a state" };
/// The names that one machine declares.
pub const OWN_NAMES: Limit = Limit { most: 100, of: "constants, memories and `let`s in a machine" };
/// The length of one expression.
pub const EXPRESSION: Limit = Limit { most: 1_000, of: "characters in an expression" };
/// How deeply brackets may nest. The parser recurses on them.
pub const BRACKETS: Limit = Limit { most: 32, of: "brackets within each other" };
/// How deeply an expression may nest. The checker recurses on it.
pub const EXPRESSION_DEPTH: Limit = Limit { most: 64, of: "levels in an expression, with its `let`s" };
/// The size of one expression, which `let`s that use each other could multiply.
pub const EXPRESSION_PARTS: Limit = Limit { most: 2_000, of: "parts in an expression, with its `let`s written out" };
/// The arrows that a diagram will lay out.
pub const ARROWS: Limit = Limit { most: 200, of: "arrows in a drawing" };
/// All the names that have been [kept](crate::names::keep), as those are never freed.
pub const NAME_BYTES: Limit = Limit { most: 64 << 20, of: "bytes of different names since the program began" };
/// The messages that may wait for one creature. Deferred ones are counted apart.
pub const INBOX: Limit = Limit { most: 32, of: "messages in an inbox" };
/// The length of a list in a memory or a constant.
pub const LIST: Limit = Limit { most: 1_000, of: "items in a list" };
/// The length of a tape. A recorder stops before this.
pub const TAPE_BYTES: Limit = Limit { most: 1 << 30, of: "bytes in a tape" };
/// The ticks of all a tape's brains. A recorder stops before this.
pub const TAPE_TICKS: Limit = Limit { most: 100_000_000, of: "ticks on a tape" };
/// The different ids and labels on a tape.
pub const TAPE_BRAINS: Limit = Limit { most: 100_000, of: "brains on a tape" };
/// The transitions of all a tape's brains, which are kept while it is open.
pub const TAPE_TRANSITIONS: Limit = Limit { most: 10_000_000, of: "transitions on a tape" };
/// Every version of every machine on a tape, each with its words.
pub const TAPE_MACHINE_BYTES: Limit = Limit { most: 16 << 20, of: "bytes of machines and words on a tape" };
/// The vocabulary of one machine on a tape.
pub const TAPE_WORDS: Limit = Limit { most: 2_000, of: "words and types of one machine on a tape" };
/// The most that one tick of a tape's machine could be, where one addition is 1.
pub const TAPE_TICK_WORK: Limit = Limit { most: 100_000, of: "units of work in one tick on a tape" };
/// The same for all its ticks.
pub const TAPE_WORK: Limit = Limit { most: 20_000_000_000, of: "units of work on a tape" };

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
