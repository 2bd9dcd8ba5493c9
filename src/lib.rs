//! An ant nest for learning, testing and playing with state-machine game AI.
//!
//! A creature's state machine is written once, as data. That one text is what runs, what is drawn, what explains
//! itself and what is tested. The goals, in order: code that is easy to read, runs that repeat exactly, and speed.
//!
//! # Run a world
//!
//! ```
//! use antnest::Scenario;
//!
//! let mut world = Scenario::builtin("classic")?.set("ant.count", 30)?.build(1)?;
//! world.run_for(20.0);
//! assert!(world.summary().counts["leaf.delivered"] > 0);
//! # Ok::<(), antnest::Error>(())
//! ```
//!
//! # Write a creature, and test it
//!
//! ```
//! use antnest::testing::Lab;
//! use antnest::{Condition, Creature, Species, State};
//!
//! #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
//! struct Snail;
//!
//! static CRAWLING: State<Snail> = State::<Snail>::new("crawling")
//!     .think(|snail| snail.step(snail.facing() * 5.0))
//!     .check_conditions(&[Condition::new(&HIDING, "I see an ant", |snail| snail.look_for("ant", 40.0).any())]);
//!
//! static HIDING: State<Snail> = State::<Snail>::new("hiding")
//!     .check_conditions(&[Condition::after(&CRAWLING, "I feel brave", |_| 3.0)]);
//!
//! impl Creature for Snail {
//!     type Constants = ();
//!     const START: &'static State<Self> = &CRAWLING;
//! }
//!
//! let mut lab = Lab::with(Species::new::<Snail>("snail"));
//! let snail = lab.place("snail", [100.0, 100.0]);
//! lab.place("ant", [130.0, 100.0]);
//! lab.expect(snail, "hiding", "I see an ant");
//! ```
//!
//! Add the species to a [`Catalogue`] and hand that to [`main`]. It then has the window, the inspector, sliders,
//! rewind, saves, diagrams and sweeps.
//!
//! # Features
//!
//! `window`, on by default, is the only part that needs ggez, wgpu and egui. Built for WebAssembly, it is a web
//! page in their place, and [`main`] starts that.

#![forbid(unsafe_code)]
#![warn(missing_docs)]
// The core keeps a few things that only the workbench reads, and some that only the command line does.
#![cfg_attr(any(not(feature = "window"), target_family = "wasm"), allow(dead_code, unused_imports))]

mod behaviours;
mod brain;
mod builtin;
mod catalogue;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod constants;
mod creatures;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
mod desktop;
mod document;
mod entity;
mod experiment;
mod files;
mod history;
mod interrupt;
mod job;
mod language;
mod limits;
mod meter;
mod panics;
mod save;
mod scenario;
mod shell;
mod space;
mod species;
mod tagging;
mod tapes;
mod teaching;
pub mod testing;
mod text;
mod time;
#[cfg(all(feature = "window", target_family = "wasm"))]
mod web;
#[cfg(feature = "window")]
mod workbench;
mod world;

use antnest_machine::{error, names};

pub use behaviours::{Chase, Flee, Jump, Patrol, UpDown};
pub use brain::{
    Ability, Behaviour, Check, Condition, Creature, Explanation, Me, Memory, Moving, Odds, Possibility, Search, Senses,
    Shareable, Shared, State, StateMachine, WayOut,
};
pub use catalogue::{Catalogue, WordFn};
#[cfg(not(target_family = "wasm"))]
pub use cli::main;
pub use constants::{BehaviourName, Constants, Pick, Span, SpeciesName, Unit};
pub use entity::Entity;
pub use error::Error;
pub use glam::{Vec2, vec2};
pub use language::FileMe;
pub use scenario::Scenario;
pub use space::{Controls, Id, Message, Nest, Pose, Region, Scent, Seen, Side, Wall, Who};
pub use species::{Look, Species};
pub use time::{TICKS_PER_SECOND, Tick};
#[cfg(all(feature = "window", target_family = "wasm"))]
pub use web::main;
pub use world::{
    Action, ColonySummary, Edge, Finding, FindingKind, Flapping, Outcome, Placement, Saying, Summary, Transition, World,
};

/// What `constants!` and the benchmarks need. It is not part of the API, and may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::constants::{Constant, ConstantValue, Setting};
    #[cfg(feature = "window")]
    pub use crate::workbench::scene::FrameBench;
}

/// Compiles the code in the manual.
#[cfg(doctest)]
#[doc = concat!(include_str!("../README.md"), include_str!("../docs/tutorial.md"))]
struct Manual;
