//! The numbers of a contest between two colonies, and the map that a seed makes for it.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::space::{Dice, Nest, Stream, Wall, direction, name_key};
use crate::time::Tick;

/// The rules of a contest, which the larger store at the end wins. A file that leaves a key out keeps its map
/// in every release, so the defaults never change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Contest {
    /// How many ants each side has.
    pub ants: u32,
    /// The seconds until an ant that has died is back at its nest.
    pub comeback: f32,
    /// The health that an ant regains in each second at home.
    pub healing: u32,
    /// How many walls stand on each half of the field.
    pub walls: u32,
    /// How many piles lie near each nest.
    pub safe_piles: u32,
    /// The loads in each of the safe piles.
    pub safe_loads: u32,
    /// The loads in the pile in the middle of the field.
    pub rich_loads: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub windfalls: Option<Windfalls>,
    /// What the other side is called.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub rival: String,
    /// Whether the two sides have changed ends.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub plays_second: bool,
}

impl Default for Contest {
    fn default() -> Self {
        Self {
            ants: 40,
            comeback: 15.0,
            healing: 1,
            walls: 3,
            safe_piles: 3,
            safe_loads: 25,
            rich_loads: 600,
            windfalls: None,
            rival: String::new(),
            plays_second: false,
        }
    }
}

/// Piles that fall all through a game, two at a time, and rot if they are left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Windfalls {
    /// The seconds from one pair to the next. The first falls as the game begins.
    pub every: f32,
    /// The loads in each pile.
    pub loads: u32,
    /// The seconds for which each lies.
    pub lasts: f32,
}

/// A contest's walls and piles. A half turn about the field's middle leaves them the same, so neither end is better.
pub(crate) struct Map {
    pub walls: Vec<Wall>,
    /// Each pile's place, and its number of loads.
    pub piles: Vec<(Vec2, u32)>,
}

/// The room that a wall leaves round a pile, a nest or another wall, so that none is shut in.
const CLEARANCE: f32 = 45.0;
/// After so many tries, a pile or a wall that finds no room is left out.
const TRIES: usize = 200;

impl Contest {
    /// The species of each colony.
    pub const SIDES: [&str; 2] = crate::language::SIDES;
    /// The species of the piles.
    pub const FOOD: &str = "food";

    /// What the other side is called. One that the level itself defines goes by its species.
    pub fn name_of_the_rival(&self) -> &str {
        if self.rival.is_empty() { Self::SIDES[1] } else { &self.rival }
    }

    pub fn with_nothing_in_it(&self) -> Self {
        Self { ants: 0, walls: 0, safe_piles: 0, rich_loads: 0, windfalls: None, plays_second: false, ..self.clone() }
    }

    /// The colony that plays from the first end, and the one that plays from the second.
    pub fn ends(&self) -> [usize; 2] {
        if self.plays_second { [1, 0] } else { [0, 1] }
    }

    pub fn map(&self, seed: u64, nests: &[Nest]) -> Map {
        let dice = Dice::new(Dice::key_of(seed, Tick(0)), name_key("map"), Stream::Birth);
        let between = |low: f32, high: f32| low + (high - low) * dice.roll();
        let Nest { centre: home, radius, field, .. } = nests[self.ends()[0]];
        let turned = |point: Vec2| 2.0 * field.centre() - point;
        let ground = field.grown(-CLEARANCE);
        let to_the_middle = home.distance(field.centre());

        let mut piles = vec![(field.centre(), self.rich_loads)];
        for _ in 0..self.safe_piles {
            let near_home = || home + direction(between(0.0, 360.0)) * (radius + to_the_middle * between(0.2, 0.55));
            let has_room =
                |&at: &Vec2| ground.contains(at) && piles.iter().all(|pile| pile.0.distance(at) > 2.0 * CLEARANCE);
            if let Some(at) = std::iter::repeat_with(near_home).take(TRIES).map(Vec2::round).find(has_room) {
                piles.extend([at, turned(at)].map(|at| (at, self.safe_loads)));
            }
        }

        let mut walls: Vec<Wall> = Vec::new();
        let any_wall = || {
            let middle = vec2(between(ground.min.x, ground.max.x), between(ground.min.y, ground.max.y));
            let half = direction(between(0.0, 180.0)) * to_the_middle * between(0.12, 0.24);
            Wall { name: None, from: (middle - half).round(), to: (middle + half).round(), thickness: 10.0 }
        };
        let twin_of = |wall: &Wall| Wall { from: turned(wall.from), to: turned(wall.to), ..wall.clone() };
        for _ in 0..self.walls {
            let has_room = |wall: &Wall| {
                let is_near = |other: &Wall| {
                    (0..=8).any(|step| other.touches(wall.from.lerp(wall.to, step as f32 / 8.0), CLEARANCE))
                };
                ground.contains(wall.from)
                    && ground.contains(wall.to)
                    && piles.iter().all(|&(at, _)| !wall.touches(at, CLEARANCE))
                    && nests.iter().all(|nest| !wall.touches(nest.centre, nest.radius + CLEARANCE))
                    && !walls.iter().chain([&twin_of(wall)]).any(is_near)
            };
            if let Some(wall) = std::iter::repeat_with(any_wall).take(TRIES).find(has_room) {
                walls.extend([twin_of(&wall), wall]);
            }
        }
        piles.retain(|&(_, loads)| loads > 0);
        Map { walls, piles }
    }
}

impl Windfalls {
    /// Where the pair of one tick falls: clear of the walls, and further than `keep_off` from both nests' centres. Each is
    /// where the other would be after a half turn about the field's middle.
    pub fn places(seed: u64, tick: Tick, nests: &[Nest], keep_off: f32, walls: &[Wall]) -> Option<[Vec2; 2]> {
        let dice = Dice::new(Dice::key_of(seed, tick), name_key("windfall"), Stream::Birth);
        let field = nests.first()?.field;
        let ground = field.grown(-CLEARANCE);
        let any_pair = || {
            let at = (ground.min + ground.size() * vec2(dice.roll(), dice.roll())).round();
            [at, 2.0 * field.centre() - at]
        };
        let has_room = |at: &Vec2| {
            nests.iter().all(|nest| nest.centre.distance(*at) > keep_off.max(nest.radius) + CLEARANCE)
                && walls.iter().all(|wall| !wall.touches(*at, CLEARANCE / 2.0))
        };
        let are_apart = |[one, other]: &[Vec2; 2]| one.distance(*other) > 2.0 * CLEARANCE;
        std::iter::repeat_with(any_pair).take(TRIES).find(|pair| are_apart(pair) && pair.iter().all(has_room))
    }
}
