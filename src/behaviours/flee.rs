//! Moving away from what hurt it.

use serde::{Deserialize, Serialize};

use crate::{Behaviour, Moving};

crate::constants! {
    #[non_exhaustive]
    pub struct FleeConstants {
        /// How fast it flees.
        speed: f32 = 110.0, 0.0..=5000.0, PixelsPerSecond;
    }
}

/// The built-in behaviour `flee`, which moves away from what last hurt it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flee {}

impl Behaviour for Flee {
    const NAME: &'static str = "flee";
    type Constants = FleeConstants;

    fn update(&mut self, me: &mut Moving<Self>) {
        let Some(danger) = me.hurt_from() else { return me.stop() };
        let away = (me.location() - danger).normalize_or(me.facing());
        me.step_within(away * me.constants.speed, me.nest().field);
    }
}
