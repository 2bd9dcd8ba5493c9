//! Walking left and right.

use serde::{Deserialize, Serialize};

use super::shuttle::Shuttle;
use crate::{Behaviour, Moving, Span, Vec2};

crate::constants! {
    #[non_exhaustive]
    pub struct PatrolConstants {
        /// The ends of the walk, as offsets rightwards from where it starts.
        range: Span = [-80.0, 0.0], -5000.0..=5000.0, Pixels;
        /// How fast it walks.
        speed: f32 = 45.0, 0.0..=5000.0, PixelsPerSecond;
        /// Whether it sets off to the left.
        leftwards: bool = true;
    }
}

/// The built-in behaviour `patrol`, which walks left and right.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Patrol(Shuttle);

impl Behaviour for Patrol {
    const NAME: &'static str = "patrol";
    type Constants = PatrolConstants;

    fn enter(&mut self, me: &mut Moving<Self>) {
        self.0 = Shuttle::new(me.location(), me.constants.leftwards);
    }

    fn update(&mut self, me: &mut Moving<Self>) {
        self.0.step(me, Vec2::X, me.constants.range, me.constants.speed);
    }
}
