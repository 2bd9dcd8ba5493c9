//! Machines for a game that has its own loop: each brain carries its own clock, dice, memory and messages.
//!
//! Start with `machine.rs`.

mod brain;
mod cells;
mod changes;
mod constants;
mod dialect;
mod explain;
mod file_tests;
mod host;
mod lent;
mod machine;
mod mail;
mod memories;
mod message;
mod message_part;
mod mind;
mod narrate;
mod notices;
mod outline;
mod past;
mod program;
mod rehearsal;
mod reload;
mod runner;
mod saved;
mod shared;
mod sheets;
mod standard;
pub(crate) mod tape;
mod trial;
mod watch;

pub use brain::Brain;
pub use changes::Changes;
pub use explain::{Explanation, Memory, Possibility, WayOut};
pub use host::Game;
pub use lent::Lent;
pub use machine::{Machine, Step};
pub use message::Message;
pub use message_part::MessagePart;
pub use rehearsal::Deed;
pub use shared::Shared;
pub use tape::record::Recorder;
pub use trial::Trial;
pub use watch::{Finding, FindingKind, Watch};
