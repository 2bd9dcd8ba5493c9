//! What a species' brain is made of.

use glam::Vec2;

use super::{Condition, Me, Memory, State};
use crate::constants::Constants;
use crate::space::{Id, Who};

/// A kind of brain. Implement it on the struct that holds one creature's memory.
///
/// The states are found by following conditions, parents and first children from `START`. [`Species`](crate::Species) gives the brain a name
/// and a body.
pub trait Creature: Memory {
    /// A struct made by [`constants!`](crate::constants), or `()`.
    type Constants: Constants;

    /// The state that it is born in.
    const START: &'static State<Self>;

    /// Conditions that apply from any other state, such as death. They are checked before the state's own.
    const FROM_ANY_STATE: &'static [Condition<Self>] = &[];

    /// The health that it is born with. With 0, the default, nothing can hurt it.
    fn health(_constants: &Self::Constants) -> u32 {
        0
    }

    /// Where it appears when no place is given. The default is anywhere on its field.
    fn arrival(me: &Me<Self>) -> Vec2 {
        me.point_in(me.nest().field)
    }

    /// Runs once at birth, before the first state's `entry`.
    fn born(_me: &mut Me<Self>) {}

    /// What the window should draw of its senses. It has no effect on the rules.
    fn senses(_me: &Me<Self>) -> Senses {
        Senses::new()
    }
}

/// A picture of what a creature senses, for the window.
#[derive(Clone, Debug, Default)]
pub struct Senses {
    pub(crate) sight: Option<f32>,
    pub(crate) cone: Option<Cone>,
    pub(crate) target: Option<Id>,
    pub(crate) feelers: Vec<Vec2>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cone {
    pub degrees: f32,
    pub rays: u32,
    pub cut_by: Who<'static>,
}

impl Senses {
    /// Nothing to draw.
    pub fn new() -> Self {
        Self::default()
    }

    /// It sees this far.
    pub fn sight(self, range: f32) -> Self {
        Self { sight: Some(range), ..self }
    }

    /// Its sight is a cone this wide. The cone is always drawn, as a fan of rays that stop at walls and at `cut_by`.
    pub fn cone(self, degrees: f32, rays: u32, cut_by: impl Into<Who<'static>>) -> Self {
        Self { cone: Some(Cone { degrees, rays: rays.clamp(2, 1000), cut_by: cut_by.into() }), ..self }
    }

    /// It is after this entity.
    pub fn target(self, target: Option<Id>) -> Self {
        Self { target, ..self }
    }

    /// It smells at these points. The inspector lists the scents there.
    pub fn feelers(self, points: impl IntoIterator<Item = Vec2>) -> Self {
        Self { feelers: points.into_iter().collect(), ..self }
    }
}
