//! What exists, and where: ids, bodies, nests, walls, scent, and the frozen view of them all.

mod angle;
mod body;
mod command;
mod dice;
mod id;
mod index;
mod message;
mod nest;
mod routes;
mod scent;
mod view;
mod walls;
mod who;

pub(crate) use angle::{angle_between, direction};
pub use antnest_machine::Region;
pub(crate) use antnest_machine::chart::Colour;
pub(crate) use body::{Body, Intent, Particulars, Wound};
pub use body::{Pose, Side};
pub(crate) use command::{Actor, Blow, Command, Outbox};
pub(crate) use dice::{Dice, Stream, name_key};
pub use id::Id;
pub(crate) use id::{Colony, IdMap, NestIndex, SpeciesIndex};
pub(crate) use index::{Group, GroupKind, Recall, packed, prefetch};
pub use message::Message;
pub(crate) use message::{Address, Shout, Utterance};
pub use nest::Nest;
pub(crate) use nest::{Ground, NestConstants, WorldConstants};
pub(crate) use routes::Way;
pub use scent::Scent;
pub(crate) use scent::Trails;
pub use view::{Controls, Seen};
pub(crate) use view::{Hint, Moves, Slot, View};
pub use walls::Wall;
pub(crate) use walls::{Walls, first_touch};
pub use who::Who;
