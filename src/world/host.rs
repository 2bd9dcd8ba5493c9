//! What a game's own loop needs: real time in, and the ground to draw out.

use std::time::Duration;

use glam::Vec2;

use super::World;
use crate::error::{Error, Result};
use crate::space::{Nest, Wall};
use crate::time::TICKS_PER_SECOND;

/// More time than this in one call was a stall, and is not made up.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

impl World {
    /// Runs the ticks that a frame's real time calls for, and returns how many those were. What is left over is kept
    /// for the next call, so any frame rate gives 30 ticks a second. Time beyond a quarter of a second is dropped.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        let due = self.part_of_a_tick + elapsed.min(LONGEST_FRAME).as_secs_f64() * f64::from(TICKS_PER_SECOND);
        self.part_of_a_tick = due.fract();
        (0..due as u32).for_each(|_| self.process());
        due as u32
    }

    /// How much of a tick [`advance`](Self::advance) has left over, for [`Entity::location_at`](crate::Entity::location_at).
    pub fn blend(&self) -> f32 {
        self.part_of_a_tick as f32
    }

    /// Every wall.
    pub fn walls(&self) -> &[Wall] {
        self.view.walls.all()
    }

    /// Every nest, tile by tile. A scenario with none has one of radius 0 in each field.
    pub fn nests(&self) -> &[Nest] {
        &self.view.nests
    }

    /// The strength of a scent at a point: that of the colony with this nest's name, or else of all together.
    pub fn scent_at(&self, scent: &str, nest: Option<&str>, point: Vec2) -> Result<f32> {
        let (trails, only) = (&self.view.trails, nest.map(|name| self.plan.find_colony(name)).transpose()?);
        if trails.kinds.iter().all(|kind| kind.name != scent) {
            return Err(Error::unknown("scent", scent, trails.kinds.iter().map(|kind| kind.name)));
        }
        let smell = |layer| trails.smell(layer, point, [point], &self.view.walls)[0];
        Ok(trails.layers_named(scent, only).into_iter().map(smell).sum())
    }
}
