//! Version 1 of the save format. These types are apart from the live ones, and name things where those use indices.
//!
//! A field added here needs `#[serde(default)]`. Any other change needs a new version and a migration.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::constants::Settings;
use crate::entity::Recent;
use crate::space::{Colony, Controls, Id, NestIndex, Particulars, Pose, Side, Wall};
use crate::time::Tick;
use crate::world::{
    ActionRecords, Finding, Flapping, Followed, Ledger, Mail, NamedShared, Placement, Plan, Schedule, Still,
};
use antnest_machine::chart::NamedRecords;

#[derive(Serialize, Deserialize)]
pub(super) struct SavedWorld {
    pub seed: u64,
    pub tick: Tick,
    pub next_id: Id,
    /// The plan, with every constant written out, so that a default which changes later does not change the run.
    pub scenario: Plan,
    /// The constants that have changed since the start.
    pub changed: Settings,
    pub walls: Vec<Wall>,
    pub nests: Vec<SavedNest>,
    pub scent: Vec<SavedScent>,
    pub controls: Controls,
    pub won: bool,
    #[serde(default)]
    pub lost: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub drawn: bool,
    /// When the game ended, and the score then.
    #[serde(default)]
    pub ending: Option<(Tick, Option<f64>)>,
    /// In a contest: when each of the dead comes back, and to which colony.
    #[serde(default, skip_serializing_if = "Schedule::is_empty")]
    pub due_back: Schedule<Colony>,
    /// In a contest: when each windfall rots.
    #[serde(default, skip_serializing_if = "Schedule::is_empty")]
    pub due_to_rot: Schedule<Id>,
    #[serde(default, skip_serializing_if = "Ledger::is_empty")]
    pub ledger: Ledger,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scores: Option<[u32; 2]>,
    #[serde(default, skip_serializing_if = "Mail::is_empty")]
    pub mail: Mail,
    pub figures: BTreeMap<String, SavedFigures>,
    pub gates: Vec<u64>,
    pub flapping: Vec<Flapping>,
    #[serde(default)]
    pub findings: Option<Vec<Finding>>,
    /// The creatures that may turn out to be stuck.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub suspects: BTreeMap<Id, Still>,
    /// The creatures that may turn out to be flapping or in a loop.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub followed: BTreeMap<Id, Followed>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shared: Vec<NamedShared>,
    /// Which actions in files have had an effect.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub actions: ActionRecords,
    pub notices: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<SavedLevel>,
}

/// What a restart builds, if the save was made in the workbench.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedLevel {
    /// A scenario file that needs no other.
    pub text: String,
    /// Which entities it placed.
    pub placed: BTreeMap<Id, Placement>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedNest {
    pub store: u32,
    pub heap: Vec<(String, Vec2)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedScent {
    pub kind: String,
    pub colony: u8,
    pub worth: f32,
    /// Each run of cells that are not empty, after the number of its first cell, counted row by row.
    pub runs: Vec<(usize, Vec<u32>)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedFigures {
    pub ticks_in_state: BTreeMap<String, u64>,
    #[serde(default)]
    pub ticks_in_gone_states: u64,
    /// From, to, reason, and how often.
    pub fired: Vec<(String, String, String, u64)>,
    /// The owner, target and reason of each edge that was outranked, and the reason of the winner.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub outranked: Vec<([String; 3], String)>,
    /// By colony.
    pub counts: Vec<BTreeMap<String, u64>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedEntity {
    pub id: Id,
    pub species: String,
    pub born: Tick,
    pub state: String,
    pub entered: Tick,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nesting: Option<NamedRecords<Tick>>,
    #[serde(default, skip_serializing_if = "Recent::is_empty")]
    pub recent: Recent,
    pub memory: Json,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub behaviour: Option<(String, Json)>,
    #[serde(default, skip_serializing_if = "Settings::is_empty")]
    pub set: Settings,
    pub nest: NestIndex,
    pub side: Side,
    pub location: Vec2,
    pub destination: Vec2,
    pub facing: Vec2,
    pub speed: f32,
    pub health: u32,
    pub pose: Pose,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub load: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub particulars: Option<Particulars>,
}
