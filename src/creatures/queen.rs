//! The queen: she turns stored food into foragers.

use serde::{Deserialize, Serialize};

use crate::{Condition, Creature, Look, Me, Side, Species, State, Vec2};

crate::constants! {
    pub struct QueenConstants {
        /// The time from one egg to the next.
        interval: f32 = 0.7, 0.0..=3600.0, Seconds;
        /// What one new forager takes from the store.
        cost: u32 = 4, 0..=10_000, Loads;
        /// She lays only while the store holds more than this, which leaves food for the living.
        reserve: u32 = 40, 0..=1_000_000, Loads;
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Queen;

static WAITING: State<Queen> = State::<Queen>::new("waiting")
    .about("She waits for the store to fill.")
    .check_conditions(&[Condition::new(&LAYING, "there is food to spare", |queen| {
        queen.above("store", queen.nest().store as f32, queen.constants.reserve as f32)
    })]);

static LAYING: State<Queen> = State::<Queen>::new("laying")
    .about("She tends an egg until it hatches.")
    .check_conditions(&[Condition::<Queen>::after(&WAITING, "the egg has hatched", |queen| queen.interval)
        .then(|queen| queen.hatch("forager", queen.constants.cost))]);

impl Creature for Queen {
    type Constants = QueenConstants;
    const START: &'static State<Self> = &WAITING;

    fn arrival(queen: &Me<Self>) -> Vec2 {
        queen.nest().centre
    }
}

pub fn species() -> Species {
    let look = Look::sprite(include_bytes!("../../resources/queen.svg"), 40.0).tinted();
    Species::new::<Queen>("queen").side(Side::Nest).radius(10).brings(&["forager"]).look(look)
}
