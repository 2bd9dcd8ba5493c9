//! What exists, and where: ids, time, bodies, nests, walls, scent, and the frozen view of them all.

mod angle;
mod body;
mod command;
mod dice;
mod grid;
mod group;
mod id;
mod nest;
mod points;
mod prefetch;
mod region;
mod routes;
mod scent;
mod tick;
mod view;
mod walls;

pub(crate) use angle::{angle_between, direction};
pub(crate) use body::{Body, Intent, Particulars, Wound};
pub use body::{Pose, Side};
pub(crate) use command::{Actor, Blow, Command, Outbox};
pub(crate) use dice::{Dice, Stream, name_key};
pub(crate) use group::{Group, packed};
pub use id::Id;
pub(crate) use id::{Colony, IdMap, NestIndex, SpeciesIndex};
pub use nest::Nest;
pub(crate) use nest::{Ground, NestConstants, WorldConstants};
pub(crate) use prefetch::prefetch;
pub use region::Region;
pub(crate) use routes::Way;
pub use scent::Scent;
pub(crate) use scent::Trails;
pub use tick::{TICKS_PER_SECOND, Tick};
pub use view::{Controls, Seen};
pub(crate) use view::{Hint, Slot, View};
pub(crate) use walls::{Wall, Walls, first_touch};

/// Red, green and blue, in sRGB.
pub(crate) type Colour = [u8; 3];
