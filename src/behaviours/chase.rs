//! Moving towards prey.

use serde::{Deserialize, Serialize};

use crate::{Behaviour, Id, Moving, SpeciesName};

crate::constants! {
    #[non_exhaustive]
    pub struct ChaseConstants {
        /// How fast it chases.
        speed: f32 = 70.0, 0.0..=5000.0, PixelsPerSecond;
        /// It stops this far from its prey.
        keep_off: f32 = 24.0, 0.0..=1000.0, Pixels;
        /// The species that it looks for, when its holder has picked no prey.
        prey: SpeciesName = "player";
        /// How far it looks for that.
        sight: f32 = 200.0, 0.0..=5000.0, Pixels;
    }
}

/// The built-in behaviour `chase`, which moves towards prey. Its catalogue needs a species called `player`, which is
/// the default of `chase.prey`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Chase {
    prey: Option<Id>,
}

impl Chase {
    /// A chase of this entity. With none, or once it is gone, it looks for `chase.prey`.
    pub fn of(prey: impl Into<Option<Id>>) -> Self {
        Self { prey: prey.into() }
    }
}

impl Behaviour for Chase {
    const NAME: &'static str = "chase";
    type Constants = ChaseConstants;

    fn update(&mut self, me: &mut Moving<Self>) {
        let prey = me.find(self.prey).or_else(|| me.look_for(&*me.constants.prey, me.constants.sight).nearest());
        me.walk_at(me.constants.speed);
        match prey.filter(|prey| prey.location.distance(me.location()) > me.constants.keep_off) {
            Some(prey) => me.head_for(prey.location),
            None => me.stop(),
        }
    }
}
