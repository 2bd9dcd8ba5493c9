//! What exists, and where: ids, time, bodies, nests, walls, scent, and the frozen view of them all.

mod body;
mod command;
mod dice;
mod grid;
mod group;
mod id;
mod nest;
mod region;
mod route;
mod scent;
mod tick;
mod view;
mod walls;

pub(crate) use body::{Body, Particulars, Wound};
pub use body::{Pose, Side};
pub(crate) use command::{Actor, Blow, Command, Outbox};
pub(crate) use dice::{Dice, Stream, name_key};
pub(crate) use group::Group;
pub use id::Id;
pub(crate) use id::{Colony, IdMap, NestIndex, QuickMap, SpeciesIndex};
pub use nest::Nest;
pub(crate) use nest::{Ground, NestConstants, WorldConstants};
pub use region::Region;
pub(crate) use route::Way;
pub use scent::Scent;
pub(crate) use scent::Trails;
pub use tick::{TICKS_PER_SECOND, Tick};
pub use view::{Controls, Seen};
pub(crate) use view::{Hint, Slot, View};
pub(crate) use walls::{Wall, Walls, first_touch};

/// Red, green and blue, in sRGB.
pub(crate) type Colour = [u8; 3];

/// The unit vector that is `degrees` clockwise from rightwards.
#[inline]
pub(crate) fn direction(degrees: f32) -> glam::Vec2 {
    glam::Vec2::from_angle(degrees.to_radians())
}

/// The degrees from one way to another, positive if clockwise.
#[inline(never)]
pub(crate) fn angle_between(one: glam::Vec2, other: glam::Vec2) -> f32 {
    // Adding zero turns -0 into 0, so that no way at all is no angle at all.
    libm::atan2f(one.perp_dot(other), one.dot(other) + 0.0).to_degrees()
}
