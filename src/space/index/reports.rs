//! What each entity tells the view of itself in its own turn, on whichever thread that runs.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use glam::Vec2;

use crate::space::Body;
use crate::time::Tick;

/// Where a member is, and which way it faces.
#[derive(Debug, Default)]
pub(in crate::space) struct Stance {
    location: AtomicU64,
    facing: AtomicU64,
}

impl Stance {
    #[inline]
    pub fn location(&self) -> Vec2 {
        unpacked(self.location.load(Relaxed))
    }

    pub fn facing(&self) -> Vec2 {
        unpacked(self.facing.load(Relaxed))
    }

    #[inline]
    pub fn set(&self, body: &Body) {
        self.location.store(packed(body.location), Relaxed);
        self.facing.store(packed(body.facing), Relaxed);
    }
}

impl Clone for Stance {
    fn clone(&self) -> Self {
        Self { location: self.location.load(Relaxed).into(), facing: self.facing.load(Relaxed).into() }
    }
}

/// The state that a member left, the one that it entered, and the tick, in one word. Others see the old state until
/// that tick is over, so it does not matter whose turn comes first.
#[derive(Debug, Default)]
pub(super) struct LatestTransition(AtomicU64);

impl LatestTransition {
    #[inline]
    pub fn set(&self, from: u16, to: u16, now: Tick) {
        self.0.store(u64::from(now.0) << 32 | u64::from(from) << 16 | u64::from(to), Relaxed);
    }

    pub fn state_seen(&self, now: Tick) -> u16 {
        let word = self.0.load(Relaxed);
        if word >> 32 == u64::from(now.0) { (word >> 16) as u16 } else { word as u16 }
    }
}

impl Clone for LatestTransition {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}

/// A point's bits in one word.
#[inline]
pub(crate) fn packed(point: Vec2) -> u64 {
    u64::from(point.x.to_bits()) | u64::from(point.y.to_bits()) << 32
}

#[inline]
fn unpacked(bits: u64) -> Vec2 {
    Vec2::new(f32::from_bits(bits as u32), f32::from_bits((bits >> 32) as u32))
}
