//! Going to and fro along one axis, which patrol, up-down and jump all do.

use serde::{Deserialize, Serialize};

use crate::{Behaviour, Moving, Span, TICKS_PER_SECOND, Vec2};

/// Where a creature is in going to and fro.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Shuttle {
    /// Where the range is measured from.
    origin: Vec2,
    /// Whether it is going towards the low end of the range.
    to_low_end: bool,
}

impl Shuttle {
    pub fn new(origin: Vec2, to_low_end: bool) -> Self {
        Self { origin, to_low_end }
    }

    /// Turns round at the end of the range or at a wall, then takes one step that stops at the end.
    pub fn step(&mut self, me: &mut Moving<impl Behaviour>, axis: Vec2, range: Span, speed: f32) {
        for _ in 0..2 {
            let (way, end) = if self.to_low_end { (-axis, range.low) } else { (axis, range.high) };
            let to_go = (self.origin + axis * end - me.location()).dot(way);
            let stride = to_go.min(speed / TICKS_PER_SECOND);
            if to_go > 0.05 && me.can_walk_to(me.location() + way * stride) {
                me.face(way);
                return me.step(way * stride * TICKS_PER_SECOND);
            }
            self.to_low_end = !self.to_low_end;
        }
        me.stop();
    }
}
