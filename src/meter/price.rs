//! What each piece of work costs, in the units of a word's own cost. One is about a nanosecond on the computer of
//! `docs/performance.md`, and `benches/judging` shows whether a price has become too low.

// A tick.
pub const TICK: u64 = 1_000;
pub const TURN_OF_A_CREATURE: u64 = 80;
pub const TURN_OF_A_THING: u64 = 8;
pub const BIRTH: u64 = 800;
/// Asking the referee for something, and its being done.
pub const COMMAND: u64 = 60;

// A file's code. Its words and parts cost what the checker says.
pub const WATCHED_ACTION: u64 = 15;
/// Noting what came of a watched action.
pub const ATTEMPT: u64 = 80;
pub const EXPLAINED_ACTION: u64 = 700;
/// Checking one letter of an expression, and making its code.
pub const LETTER_OF_CODE: u64 = 500;
/// One item, in finding the nearest.
pub const PLACE_IN_A_LIST: u64 = 12;
pub const VAST_ANGLE: u64 = 150;
pub const SLIP: u64 = 700;

// Searching.
pub const LOOK_AT_A_GROUP: u64 = 30;
/// An entity that is near enough to be considered.
pub const CANDIDATE: u64 = 10;
pub const CANDIDATE_FOR_A_CONE: u64 = 40;
/// An entity that is only measured, or put in a grid.
pub const POINT: u64 = 2;
pub const SORTED_ITEM: u64 = 20;
pub const LOOK_UP: u64 = 20;

// Walls and routes.
pub const PIECE_OF_A_RAY: u64 = 25;
pub const WALL_TESTED: u64 = 10;
pub const NEW_WALL: u64 = 2_000;
pub const ENTRY_OF_A_GRID: u64 = 50;
pub const START_OF_A_ROUTE: u64 = 1_000;
pub const STEP_OF_A_ROUTE: u64 = 200;
pub const WALL_IN_A_PATCH: u64 = 50_000;
/// Any two walls in one patch may cross.
pub const PAIR_OF_WALLS_IN_A_PATCH: u64 = 1_000;

// Scent.
pub const PAINTED_CELL: u64 = 10;
pub const CELL_OF_A_LAYER: u64 = 1;

// Talk.
pub const MESSAGE: u64 = 200;
pub const HEARER: u64 = 60;
/// A message that is delayed or in an inbox, each time that it is looked at.
pub const WAITING_MESSAGE: u64 = 10;
pub const LETTER_SAID: u64 = 40;
pub const NAME_COMPARED: u64 = 4;
/// One letter against another, in finding whether a name is a misspelling.
pub const PAIR_OF_LETTERS: u64 = 5;
/// The same in choosing a name to suggest, which takes more care.
pub const PAIR_OF_LETTERS_FOR_ADVICE: u64 = 25;

// Findings.
pub const NOTICE: u64 = 300;
pub const REPORT: u64 = 1_000;
pub const FINDING_COMPARED: u64 = 200;
pub const TRANSITION_FOLLOWED: u64 = 150;
pub const TRANSITION_IN_A_REPORT: u64 = 1_000;
pub const EDGE_RECOUNTED: u64 = 50;

// Building a world.
pub const WORLD: u64 = 200_000;
/// A state, an edge, an action or a name in a machine.
pub const PART_OF_A_MACHINE: u64 = 1_000;
pub const CONSTANT: u64 = 300;
/// One byte of a memory that a test sets.
pub const BYTE_REMEMBERED: u64 = 20;
