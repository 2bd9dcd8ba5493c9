//! What an author writes with: states, conditions, checks and behaviours, and what a creature can sense and do.
//!
//! Start with `state.rs`.

mod act;
mod behaviour;
mod creature;
mod effects;
mod explain;
mod fair_play;
mod footprint;
mod for_files;
mod gather;
mod me;
mod memory;
mod mistakes;
mod rules;
mod search;
mod sense;
mod shared;
mod state;
mod state_machine;
mod table;
mod talk;
mod turn;

pub(crate) use antnest_machine::language::{AbilityCode, EdgeCode, StateCode};
pub use antnest_machine::{Check, Odds};
pub(crate) use behaviour::BehaviourKind;
pub use behaviour::{Behaviour, Moving};
pub use creature::{Creature, Senses};
pub(crate) use effects::{ActionResult, Attempt, Effect};
pub use explain::{Explanation, Possibility, WayOut};
pub use me::Me;
pub(crate) use me::Role;
pub use memory::Memory;
pub(crate) use memory::{AnyMemory, Memories};
pub(crate) use mistakes::{Doing, Mistakes, Panic, Slip};
pub(crate) use rules::{AnyRules, AnyTable, Rules, Runner, TakeTurn, check, think};
pub use search::Search;
pub use shared::{Shareable, Shared};
pub use state::{Ability, Condition, State};
pub use state_machine::StateMachine;
pub(crate) use table::{Ask, CodeTypes, Table, When};
pub(crate) use turn::{Config, ConfigIndex, Context, Listened, Numbers, Turn};
