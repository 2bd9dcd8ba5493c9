//! What a world is built from. Scenario files are read into this, and saves carry it.

mod contest;
mod forget;
mod goal;
mod measure;
mod validate;

use glam::Vec2;
use serde::{Deserialize, Serialize};

pub(crate) use self::contest::{Contest, Windfalls};
pub(crate) use self::goal::Goal;
pub(crate) use self::validate::{Validate, check_points};
use super::ActionKind;
use crate::catalogue::Catalogue;
use crate::constants::{ConstantValue, Settings};
use crate::document::NoMoreKeys;
use crate::error::{Error, Result};
use crate::language::{Machines, saved_machines};
use crate::space::{Body, Colony, Colour, Ground, NestIndex, Region, Side, Wall};

/// Positions are measured from the top left of a field, and everything but the actions is repeated on each tile.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Plan {
    pub name: String,
    pub about: String,
    pub settings: Settings,
    /// Species that a base or a setting has given numbers to, which are reported even when those are set to 0.
    #[serde(rename = "cast")]
    pub reported: Vec<String>,
    pub nests: Vec<NestPlan>,
    pub walls: Vec<Wall>,
    pub entities: Vec<Placement>,
    pub spawners: Vec<Spawner>,
    pub gates: Vec<Gate>,
    pub actions: Vec<Timed>,
    pub goal: Option<Goal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ground: Option<GroundLook>,
    #[serde(skip_serializing_if = "Machines::is_empty", deserialize_with = "saved_machines")]
    pub machines: Machines,
    /// Whether the run is being marked. If so, `limits::JUDGED_SPAWNS` caps the entities that creatures spawn.
    #[serde(skip)]
    pub is_judged: bool,
}

/// How the ground looks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a ground's name in quotes, or [red, green, blue], each from 0 to 255")]
pub(crate) enum GroundLook {
    Picture(String),
    Colour(Colour),
}

impl Plan {
    /// A plan with no nest still has one colony, so that every creature has a field.
    pub fn colonies(&self) -> usize {
        self.nests.len().max(1)
    }

    /// Each tile has one nest of each colony, in order.
    pub fn colony_at(&self, nest: NestIndex) -> Colony {
        Colony((nest.0 % self.colonies() as u32) as u8)
    }

    pub fn tile_of(&self, nest: NestIndex) -> usize {
        (nest.0 / self.colonies() as u32) as usize
    }

    pub fn constants_of_colonies(&self) -> Vec<Settings> {
        (0..self.colonies())
            .map(|colony| self.nests.get(colony).map(|nest| nest.set.clone()).unwrap_or_default())
            .collect()
    }

    /// Changes a constant. A species that is given numbers is reported from then on.
    pub fn set(&mut self, key: &str, value: &ConstantValue, catalogue: &Catalogue) -> Result<()> {
        let value = catalogue.check(key, value)?;
        if let Some((species, "count" | "per_second")) = key.split_once('.')
            && value.number() > 0.0
            && !self.reported.iter().any(|known| known == species)
        {
            self.reported.push(species.to_owned());
        }
        self.settings.0.insert(key.to_owned(), value);
        Ok(())
    }

    /// The plan without its name, its description or its constants.
    pub fn layout(&self) -> Self {
        Self {
            name: String::new(),
            about: String::new(),
            settings: Settings::default(),
            reported: Vec::new(),
            ..self.clone()
        }
    }

    pub fn colony_name(&self, colony: Colony) -> String {
        let name = self.nests.get(colony.index()).and_then(|nest| nest.name.clone());
        name.unwrap_or_else(|| format!("nest-{}", colony.0 + 1))
    }

    pub fn colony_names(&self) -> Vec<String> {
        (0..self.colonies()).map(|colony| self.colony_name(Colony(colony as u8))).collect()
    }

    pub fn find_colony(&self, name: &str) -> Result<Colony> {
        let names = self.colony_names();
        let found = names.iter().position(|other| other == name).map(|colony| Colony(colony as u8));
        found.ok_or_else(|| Error::unknown("nest", name, names.iter().map(String::as_str)).about("nest"))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct NestPlan {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// If this is `None`, the nest is at the field's centre.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Vec2>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour: Option<Colour>,
    #[serde(skip_serializing_if = "Settings::is_empty")]
    pub set: Settings,
}

/// One entity to be put in a world: a species, and as much else as you care to say.
///
/// ```
/// use antnest::{Placement, vec2};
///
/// let sentry = Placement::of("soldier").at(vec2(200.0, 120.0)).facing(90.0).set("soldier.sight", 240);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Placement {
    pub(crate) species: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) at: Option<Vec2>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) facing: Option<f32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) nest: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) side: Option<Side>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) invulnerable: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) colour: Option<Colour>,
    #[serde(default, skip_serializing_if = "Settings::is_empty")]
    pub(crate) set: Settings,
}

impl Placement {
    /// An entity of this species, wherever that species usually appears.
    pub fn of(species: &str) -> Self {
        Self { species: species.to_owned(), ..Self::default() }
    }

    /// Where it stands. A point in a wall is moved out of it.
    pub fn at(self, point: Vec2) -> Self {
        Self { at: Some(point), ..self }
    }

    /// The way it faces, in degrees clockwise from rightwards.
    pub fn facing(self, degrees: f32) -> Self {
        Self { facing: Some(degrees), ..self }
    }

    /// The nest that it belongs to, by name. The default is the nearest.
    pub fn nest(self, name: &str) -> Self {
        Self { nest: Some(name.to_owned()), ..self }
    }

    /// A side other than its species' usual one.
    pub fn side(self, side: Side) -> Self {
        Self { side: Some(side), ..self }
    }

    /// Nothing can hurt it.
    pub fn invulnerable(self) -> Self {
        Self { invulnerable: true, ..self }
    }

    /// A colour of its own, which it is drawn in.
    pub fn colour(self, colour: [u8; 3]) -> Self {
        Self { colour: Some(colour), ..self }
    }

    /// Gives it its own value for a constant of its species or of a behaviour, written as in TOML.
    pub fn set(mut self, key: &str, value: impl std::fmt::Display) -> Self {
        self.set.0.insert(key.to_owned(), ConstantValue::parse(&value.to_string()));
        self
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spawner {
    pub per_second: f32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub region: Option<Region>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub most: Option<u32>,
    #[serde(flatten)]
    pub entity: Placement,
    #[serde(flatten)]
    rest: NoMoreKeys,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Gate {
    pub name: String,
    pub from: Vec2,
    pub to: Vec2,
}

impl Gate {
    /// A point on the line belongs to one side of it, so a step onto the line and a step off it count once.
    pub fn is_crossed_by(&self, body: &Body, ground: &Ground) -> bool {
        let origin = ground.corner_under(body.location);
        let from = body.came_from - origin;
        let to = body.location - origin;
        let along = self.to - self.from;
        let step = to - from;
        let changes_side = (along.perp_dot(from - self.from) < 0.0) != (along.perp_dot(to - self.from) < 0.0);
        let passes_between_the_ends = || step.perp_dot(self.from - from) * step.perp_dot(self.to - from) <= 0.0;
        changes_side && passes_between_the_ends()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Timed {
    pub seconds: f64,
    #[serde(flatten)]
    pub kind: ActionKind,
}
