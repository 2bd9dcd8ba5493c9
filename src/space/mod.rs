//! What exists, and where: ids, time, bodies, nests, walls, scent, and the frozen view of them all.

mod body;
mod command;
mod dice;
mod grid;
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
pub use id::Id;
pub(crate) use id::{Colony, IdMap, Mixer, NestIndex, SpeciesIndex};
pub use nest::Nest;
pub(crate) use nest::{Ground, NestConstants, WorldConstants};
pub use region::Region;
pub(crate) use route::Way;
pub use scent::Scent;
pub(crate) use scent::Trails;
pub use tick::{TICKS_PER_SECOND, Tick};
pub(crate) use view::{Group, Slot, View};
pub use view::{Controls, Seen};
pub(crate) use walls::{Wall, Walls, first_touch};

/// Red, green and blue, in sRGB.
pub(crate) type Colour = [u8; 3];

/// The unit vector that is `degrees` clockwise from rightwards.
#[inline]
pub(crate) fn direction(degrees: f32) -> glam::Vec2 {
    glam::Vec2::from_angle(degrees.to_radians())
}
