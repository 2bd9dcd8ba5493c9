//! A pile of food. Its health is the loads left in it.

use serde::{Deserialize, Serialize};

use crate::{Creature, Look, Me, Pose, Region, Species, State, Vec2};

crate::constants! {
    pub struct FoodConstants {
        /// The loads in a new pile.
        amount: u32 = 500, 1..=10_000_000, Loads, at_birth;
        /// A pile that arrives by itself keeps this far from its nest, if there is room.
        away: f32 = 250.0, 0.0..=5000.0, Pixels;
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Food;

const RADIUS: u32 = 20;

static LYING: State<Food> =
    State::<Food>::new("lying").about("It lies there until the last load is taken.").colour([250, 215, 80]);

impl Creature for Food {
    type Constants = FoodConstants;
    const START: &'static State<Self> = &LYING;

    fn health(constants: &FoodConstants) -> u32 {
        constants.amount
    }

    fn arrival(food: &Me<Self>) -> Vec2 {
        let nest = food.nest();
        let inset = 2.0 * RADIUS as f32;
        let tries = [(); 16].map(|()| food.point_in(Region::between(nest.field.min + inset, nest.field.max - inset)));
        tries.into_iter().find(|point| point.distance(nest.centre) >= food.constants.away).unwrap_or(tries[0])
    }
}

pub fn species() -> Species {
    let look =
        Look::sprite(include_bytes!("../../resources/food.svg"), 58.0).pose(Pose::Walk, 0..1).pose(Pose::Dead, 1..2);
    Species::new::<Food>("food").radius(RADIUS).counts(&["delivered", "emptied"]).look(look.pile().dot([255, 225, 120]))
}
