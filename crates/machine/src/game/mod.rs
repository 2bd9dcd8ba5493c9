//! Machines for a game that has its own loop: each brain carries its own clock, dice, memory and messages.
//!
//! Start with `machine.rs`.

mod brain;
mod cells;
mod explain;
mod file_tests;
mod machine;
mod message;
mod mind;
mod program;
mod runner;
mod standard;
mod trial;
mod watch;

pub use brain::Brain;
pub use explain::{Explanation, Possibility, WayOut};
pub use machine::{Machine, Step};
pub use message::Message;
pub use mind::Game;
pub use trial::Trial;
pub use watch::{Finding, FindingKind, Watch};
