//! Waiting, then leaping, to and fro.

use serde::{Deserialize, Serialize};

use super::shuttle::Shuttle;
use crate::{Behaviour, Moving, Pose, Span, TICKS_PER_SECOND, Tick, Vec2};

crate::constants! {
    #[non_exhaustive]
    pub struct JumpConstants {
        /// The ends of its ground, as offsets rightwards from where it starts.
        range: Span = [-100.0, -10.0], -5000.0..=5000.0, Pixels;
        /// How long it sits between leaps.
        wait: f32 = 2.0, 0.0..=600.0, Seconds;
        /// Its speed forwards in the air.
        forwards: f32 = 110.0, 0.0..=5000.0, PixelsPerSecond;
        /// Its speed upwards as it leaves the ground.
        upwards: f32 = 260.0, 0.0..=5000.0, PixelsPerSecond;
        /// What pulls it down.
        gravity: f32 = 980.0, 1.0..=100_000.0, PixelsPerSecondSquared;
        /// Whether its first leap is to the left.
        leftwards: bool = true;
    }
}

/// The built-in behaviour `jump`, which waits, and then leaps under gravity.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Jump {
    shuttle: Shuttle,
    landed: Tick,
    /// When it left the ground, if it is in the air.
    leapt: Option<Tick>,
}

impl Behaviour for Jump {
    const NAME: &'static str = "jump";
    type Constants = JumpConstants;

    fn enter(&mut self, me: &mut Moving<Self>) {
        *self = Self { shuttle: Shuttle::new(me.location(), me.constants.leftwards), landed: me.now(), leapt: None };
        me.face(if me.constants.leftwards { -Vec2::X } else { Vec2::X });
    }

    fn update(&mut self, me: &mut Moving<Self>) {
        let JumpConstants { range, wait, forwards, upwards, gravity, .. } = *me.constants;
        if self.leapt.is_none() && me.seconds_since(self.landed) >= wait {
            self.leapt = Some(me.now());
        }
        if let Some(leapt) = self.leapt {
            let time = me.seconds_since(leapt) + 1.0 / TICKS_PER_SECOND;
            let height = upwards * time - gravity * time * time / 2.0;
            let climb = upwards - gravity * time;
            if height > 0.0 {
                me.show(if climb > 0.0 { Pose::Jump } else { Pose::Fall }, height);
                return self.shuttle.step(me, Vec2::X, range, forwards);
            }
            self.landed = me.now();
            self.leapt = None;
        }
        me.stop();
        me.show(Pose::Idle, 0.0);
    }
}
