//! The sizes past which input is refused. `docs/scenarios.md` lists them for users.

use crate::error::{Error, Result, Step};

/// The most there may be of one thing.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub most: u64,
    pub of: &'static str,
}

pub(crate) const SCENARIO_BYTES: Limit = Limit { most: 4 << 20, of: "bytes in a scenario file" };
pub(crate) const SAVE_BYTES: Limit = Limit { most: 2 << 30, of: "bytes in a save" };
pub(crate) const BASES: Limit = Limit { most: 16, of: "files in a chain of bases" };
pub(crate) const ENTITIES: Limit = Limit { most: 3_000_000, of: "entities" }.in_a_page(500_000);
pub(crate) const OWN_CONSTANTS: Limit = Limit { most: 10_000, of: "different sets of own constants" };
pub(crate) const TILES: Limit = Limit { most: 100_000, of: "tiles" };
pub(crate) const WORLD_SIDE: Limit = Limit { most: 500_000, of: "pixels along a side of the world" };
pub(crate) const WALLS: Limit = Limit { most: 200_000, of: "walls" };
pub(crate) const COLONIES: Limit = Limit { most: 16, of: "nests in a field" };
pub(crate) const GATES: Limit = Limit { most: 64, of: "gates in a field" };
pub(crate) const SPAWNERS: Limit = Limit { most: 1_000_000, of: "spawners" };
pub(crate) const ACTIONS: Limit = Limit { most: 10_000, of: "timed actions" };
pub(crate) const SCENT_CELLS: Limit = Limit { most: 100_000_000, of: "scent cells" };
pub(crate) const STATES: Limit = Limit { most: 256, of: "states in a machine" };
pub(crate) const EDGES: Limit = Limit { most: 4_096, of: "edges in a machine" };
pub(crate) const TRANSITIONS: Limit = Limit { most: 65_000, of: "ways from one innermost state to another" };
pub(crate) const ABILITIES: Limit = Limit { most: 256, of: "abilities in a state" };
pub(crate) const MACHINES: Limit = Limit { most: 64, of: "species from files" };
pub(crate) const OWN_NAMES: Limit = Limit { most: 100, of: "constants, memories and `let`s in a species" };
pub(crate) const OWN_SCENTS: Limit = Limit { most: 8, of: "scents of one species" };
pub(crate) const EXPRESSION: Limit = Limit { most: 1_000, of: "characters in an expression" };
pub(crate) const BRACKETS: Limit = Limit { most: 32, of: "brackets within each other" };
pub(crate) const EXPRESSION_DEPTH: Limit = Limit { most: 64, of: "levels in an expression, with its `let`s" };
pub(crate) const EXPRESSION_PARTS: Limit =
    Limit { most: 2_000, of: "parts in an expression, with its `let`s written out" };
pub(crate) const SPRITE_BYTES: Limit = Limit { most: 1 << 20, of: "bytes in a sprite" };
pub(crate) const SPRITE_PIXELS: Limit = Limit { most: 16_777_216, of: "pixels in a PNG" };
pub(crate) const ARROWS: Limit = Limit { most: 200, of: "arrows in a drawing" };
pub(crate) const NAME_BYTES: Limit = Limit { most: 64 << 20, of: "bytes of different names since the program began" };
pub(crate) const INBOX: Limit = Limit { most: 32, of: "messages in an inbox" };
pub(crate) const DELAYED: Limit = Limit { most: 100_000, of: "delayed messages" };
pub(crate) const DELIVERIES: Limit = Limit { most: 1_000_000, of: "hearers of shouts in one tick" };
pub(crate) const POINTS: Limit = Limit { most: 1_000, of: "points in a list" };
pub(crate) const SECONDS: Limit = Limit { most: 10_000_000, of: "simulated seconds in a run" };
pub(crate) const SWEEP_RUNS: Limit = Limit { most: 100_000, of: "runs in a sweep" };

impl Limit {
    /// A page can have only a few gigabytes of memory, and running out of that would end it.
    const fn in_a_page(self, most: u64) -> Self {
        if cfg!(target_family = "wasm") { Self { most, ..self } } else { self }
    }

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
            [key] => Step::from(*key),
            _ => Step::AnyOf(keys.iter().map(|&key| key.to_owned()).collect()),
        };
        Err(Error::input(cause, "ask for less").under(culprit))
    }
}
