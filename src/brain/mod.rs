//! What an author writes with: states, conditions, checks and behaviours, and what a creature can sense and do.
//!
//! Start with `state.rs`.

mod act;
mod behaviour;
mod check;
mod creature;
mod explain;
mod footprint;
mod for_files;
mod gather;
mod me;
mod memory;
mod mistakes;
mod rules;
mod search;
mod sense;
mod state;
mod table;
mod talk;
mod turn;

pub(crate) use behaviour::BehaviourKind;
pub use behaviour::{Behaviour, Moving};
pub use check::Check;
pub use creature::{Creature, Senses};
pub use explain::{Explanation, Possibility, WayOut};
pub use me::Me;
pub(crate) use me::Role;
pub(crate) use memory::{AnyMemory, Memories};
pub use memory::{Memory, StateMachine};
pub(crate) use mistakes::{Doing, Mistakes, Panic, Slip};
pub(crate) use rules::{AnyRules, AnyTable, Rules, Runner, TakeTurn, check, think};
pub use search::Search;
pub use state::{Ability, Condition, State};
pub(crate) use table::{AbilityCode, Code, EdgeCode, StateCode, Table, When};
pub(crate) use turn::{Config, Context, Listened, Numbers, Turn};
