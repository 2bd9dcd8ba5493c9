//! What the built-in `dead` states have in common.

use crate::{Creature, Me, Pose};

pub const GREY: [u8; 3] = [150, 150, 150];

pub fn lie_down<C: Creature>(me: &mut Me<C>) {
    me.drop_behaviour();
    me.show(Pose::Dead, 0.0);
}

/// The dead don't stay for ever, or a long run would fill with them.
pub fn rot<C: Creature>(me: &mut Me<C>, seconds: f32) {
    if me.time_in_state() >= seconds {
        me.vanish();
    }
}
