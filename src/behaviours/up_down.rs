//! Flying up and down the screen.

use serde::{Deserialize, Serialize};

use super::shuttle::Shuttle;
use crate::{Behaviour, Moving, Pose, Span, Vec2};

crate::constants! {
    #[non_exhaustive]
    pub struct UpDownConstants {
        /// The ends of the flight, as offsets downwards from where it starts.
        range: Span = [-80.0, 0.0], -5000.0..=5000.0, Pixels;
        /// How fast it flies.
        speed: f32 = 50.0, 0.0..=5000.0, PixelsPerSecond;
        /// Whether it sets off upwards.
        upwards: bool = true;
        /// How far above its shadow it is drawn.
        height: f32 = 10.0, 0.0..=200.0, Pixels;
    }
}

/// The built-in behaviour `up-down`, which flies up and down the screen.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct UpDown(Shuttle);

impl Behaviour for UpDown {
    const NAME: &'static str = "up-down";
    type Constants = UpDownConstants;

    fn enter(&mut self, me: &mut Moving<Self>) {
        self.0 = Shuttle::new(me.location(), me.constants.upwards);
    }

    fn update(&mut self, me: &mut Moving<Self>) {
        me.show(Pose::Fly, me.constants.height);
        self.0.step(me, Vec2::Y, me.constants.range, me.constants.speed);
    }
}
