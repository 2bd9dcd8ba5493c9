//! Tests of the workbench, which run with no display.
//!
//! A [`Driver`] sends commands to a session. A [`Screen`] works a whole workbench, and finds its widgets by their labels.

mod arena;
mod document;
mod driver;
mod editing;
mod hosts;
mod making;
mod migration;
mod nothing_lost;
mod origins;
mod plain;
mod playing;
mod runs;
mod screen;
mod stored;
mod tapes;
mod tasks;
mod three_works;
mod timed_actions;
mod typing;
mod views;
mod works;

use std::path::{Path, PathBuf};

use egui::Key;
use glam::{Vec2, vec2};
use rand::{RngExt, SeedableRng};

use self::driver::{Driver, score_in, session_on, session_with};
use self::hosts::{Browser, link, upload};
use self::screen::Screen;
use super::command::*;
use super::works::Field;
use crate::Catalogue;
use crate::constants::ConstantValue;
use crate::entity::Entity;
use crate::files::Disk;
use crate::scenario::{Fixture, Scenario};
use crate::space::{Id, Region};
use crate::time::Tick;
use crate::world::{Action, ActionKind, Placement, World};
use antnest_machine::file::{Edit, NewValue, Part, Place, WhichList};
