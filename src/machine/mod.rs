//! The state machine itself. It knows nothing of worlds, bodies or ants.
//!
//! Start with `state_machine.rs`.

mod chart;
mod colours;
mod faults;
mod mermaid;
mod nesting;
mod state_machine;
#[cfg(test)]
mod tests;

pub(crate) use chart::{Chart, Edge, EdgeIndex, Node, StateIndex, Target, Transition, TransitionIndex, WayOut};
pub(crate) use colours::usual_colour;
pub(crate) use nesting::NamedRecords;
pub(crate) use state_machine::Parts;
pub use state_machine::StateMachine;
