//! How a creature thinks: states, conditions, the machine that runs them, and what it can sense and do.
//!
//! Start with `state.rs` and `machine.rs`.

mod act;
mod behaviour;
mod breed;
mod catalogue;
mod chart;
mod check;
mod creature;
mod entity;
mod explain;
mod look;
mod lookahead;
mod machine;
mod me;
mod memory;
mod mind;
mod mistakes;
mod search;
mod sense;
mod species;
mod state;
mod table;
mod turns;

pub use behaviour::{Behaviour, Moving};
pub(crate) use breed::{Breed, BreedIndex, Breeds};
pub use catalogue::Catalogue;
pub(crate) use catalogue::Layers;
pub(crate) use chart::{Chart, EdgeIndex, StateIndex};
pub use check::Check;
pub use creature::{Creature, Senses};
pub use entity::Entity;
pub use explain::{Explanation, Possibility, WayOut};
pub use look::Look;
pub(crate) use lookahead::Lookahead;
pub use machine::StateMachine;
pub use me::Me;
pub(crate) use me::{Stage, Turn};
pub use memory::Memory;
pub(crate) use mind::Limbs;
pub(crate) use mistakes::{Mistakes, Panic, Part};
pub use search::{Search, Who};
pub use species::Species;
pub use state::{Ability, Condition, State};
pub(crate) use turns::{Fired, News};
