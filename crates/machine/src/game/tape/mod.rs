//! Tapes: what a game's brains were told, so that any tick can be run again and explained with none of the game's code.
//!
//! A brain's behaviour follows from its machine, its dice, each frame's time, its messages, what the game writes to it,
//! and what the game's words answer. A tape has those, with a copy of the brain now and then.

mod format;
pub(super) mod record;
pub mod replay;
#[cfg(test)]
mod tests;
