//! A leaf: it lies where it fell until it is picked up or withers.

use serde::{Deserialize, Serialize};

use crate::{Condition, Creature, Look, Me, Species, State};

crate::constants! {
    pub struct LeafConstants {
        /// How long a leaf lies on the ground before it withers.
        lifespan: f32 = 300.0, 0.0..=1_000_000.0, Seconds;
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Leaf;

static LYING: State<Leaf> = State::<Leaf>::new("lying")
    .about("It lies where it fell.")
    .colour([150, 220, 90])
    .check_conditions(&[Condition::after(&WITHERED, "I am old", |leaf| leaf.lifespan)]);

static WITHERED: State<Leaf> = State::<Leaf>::new("withered")
    .final_state()
    .about("It has withered, and leaves the world.")
    .colour([190, 150, 90])
    .entry(|leaf| leaf.leave("withered"));

impl Creature for Leaf {
    type Constants = LeafConstants;
    const START: &'static State<Self> = &LYING;

    fn born(leaf: &mut Me<Self>) {
        leaf.face(leaf.bearing(360.0 * leaf.random()));
    }
}

pub fn species() -> Species {
    let look = Look::sprite(include_bytes!("../../resources/leaf.svg"), 19.0).dot([150, 220, 80]);
    Species::new::<Leaf>("leaf").radius(5).counts(&["delivered", "withered"]).look(look)
}
