//! The sizes past which input is refused. `docs/scenarios.md` lists them for users.

pub(crate) use antnest_machine::limits::*;

pub(crate) const SCENARIO_BYTES: Limit = Limit { most: 4 << 20, of: "bytes in a scenario file" };
pub(crate) const SAVE_BYTES: Limit = Limit { most: 2 << 30, of: "bytes in a save" };
pub(crate) const BASES: Limit = Limit { most: 16, of: "files in a chain of bases" };
pub(crate) const ENTITIES: Limit = Limit { most: MOST_ENTITIES, of: "entities" };
pub(crate) const OWN_CONSTANTS: Limit = Limit { most: 10_000, of: "different sets of own constants" };
pub(crate) const TILES: Limit = Limit { most: 100_000, of: "tiles" };
pub(crate) const WORLD_SIDE: Limit = Limit { most: 500_000, of: "pixels along a side of the world" };
pub(crate) const WALLS: Limit = Limit { most: 200_000, of: "walls" };
pub(crate) const COLONIES: Limit = Limit { most: 16, of: "nests in a field" };
pub(crate) const GATES: Limit = Limit { most: 64, of: "gates in a field" };
pub(crate) const SPAWNERS: Limit = Limit { most: 1_000_000, of: "spawners" };
pub(crate) const ACTIONS: Limit = Limit { most: 10_000, of: "timed actions" };
pub(crate) const SCENT_CELLS: Limit = Limit { most: 100_000_000, of: "scent cells" };
pub(crate) const MACHINES: Limit = Limit { most: 64, of: "species from files" };
pub(crate) const OWN_SCENTS: Limit = Limit { most: 8, of: "scents of one species" };
pub(crate) const SPRITE_BYTES: Limit = Limit { most: 1 << 20, of: "bytes in a sprite" };
pub(crate) const SPRITE_PIXELS: Limit = Limit { most: 16_777_216, of: "pixels in a PNG" };
pub(crate) const DELAYED: Limit = Limit { most: 100_000, of: "delayed messages" };
pub(crate) const DELIVERIES: Limit = Limit { most: 1_000_000, of: "hearers of shouts in one tick" };
pub(crate) const HANDED_IN_BYTES: Limit = Limit { most: 1 << 20, of: "bytes in a file that is handed in" };
pub(crate) const HANDED_IN_FILES: Limit = Limit { most: 10_000, of: "files in a class's folder or zip" };
pub(crate) const ZIP_BYTES: Limit = Limit { most: 128 << 20, of: "bytes in a zip, packed or unpacked" };
pub(crate) const INNER_ZIP_FILES: Limit = Limit { most: 500, of: "files in a zip that is within another" };
pub(crate) const INNER_ZIP_BYTES: Limit = Limit { most: 8 << 20, of: "bytes in a zip that is within another" };
pub(crate) const ZIP_NESTING: Limit = Limit { most: 3, of: "zips, one within another" };
pub(crate) const NAME_OF_A_LEARNER: Limit = Limit { most: 100, of: "letters in a learner's name" };
pub(crate) const WORK: Limit = Limit { most: 4_000, of: "units of work in one turn, where a search is 150" };
pub(crate) const TIMERS: Limit = Limit { most: 16, of: "delayed messages from one creature under fair play" };
pub(crate) const JUDGED_SPAWNS: Limit = Limit { most: 5_000, of: "spawned entities in a run that is judged" };
pub(crate) const JUDGED_WORK: Limit = Limit { most: 4_000_000_000, of: "units of work in a run that is judged" };
pub(crate) const JUDGED_TURN: Limit = Limit { most: 3_000, of: "units of work for each turn in a run that is judged" };
pub(crate) const OWN_TESTS_WORK: Limit = Limit { most: 300_000_000, of: "units of work in all a learner's own tests" };
pub(crate) const JUDGED_BYTES: Limit = Limit { most: 200 << 20, of: "bytes in a run that is judged" };
pub(crate) const SECONDS: Limit = Limit { most: 10_000_000, of: "simulated seconds in a run" };
pub(crate) const SWEEP_RUNS: Limit = Limit { most: 100_000, of: "runs in a sweep" };
pub(crate) const MATCH_GAMES: Limit = Limit { most: 1_000_000, of: "games in a match" };

/// A page can have only a few gigabytes of memory, and running out of that would end it.
const MOST_ENTITIES: u64 = if cfg!(target_family = "wasm") { 500_000 } else { 3_000_000 };
