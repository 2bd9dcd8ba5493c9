#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod check;
mod game;
mod geometry;

// These are for a host that keeps its own clock and storage.
pub mod chart;
pub mod diagram;
pub mod error;
pub mod language;
pub mod limits;
pub mod names;

// These are public only so that `antnest` can share them.
#[doc(hidden)]
pub mod file;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub use game::tape::replay as tape;

#[doc(inline)]
pub use chart::Odds;
pub use check::Check;
#[doc(inline)]
pub use error::Error;
pub use game::{
    Brain, Changes, Deed, Explanation, Finding, FindingKind, Game, Lent, Machine, Memory, Message, MessagePart,
    Possibility, Recorder, Shared, Step, Trial, Watch, WayOut,
};
pub use geometry::{Region, Span};
pub use glam::{Vec2, vec2};
#[doc(inline)]
pub use language::{Value, Words};
#[doc(hidden)]
pub use serde_json;
