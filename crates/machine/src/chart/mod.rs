//! The state machine itself, with none of its code. It knows nothing of files, words or games.
//!
//! A [`Chart`] is a machine's shape, a [`StateMachine`] is one creature's place in it, and [`Parts`] supplies the code.

mod choice;
mod colours;
mod faults;
mod inbox;
mod mermaid;
mod nesting;
mod pace;
mod records;
mod shape;
mod state_machine;
mod tables;

pub use choice::{Lot, Odds, Tally};
pub use colours::{Colour, usual_colour};
pub use inbox::{Inbox, Named};
pub use pace::{Churn, Pace};
pub use records::NamedRecords;
pub use shape::{Chart, ChartEdge, ChartState, EdgeIndex, Outlet, StateIndex, Target, Transition, TransitionIndex};
pub use state_machine::{Parts, StateMachine};
