//! The built-in behaviours. They use only the public API.

mod chase;
mod flee;
mod jump;
mod patrol;
mod shuttle;
mod up_down;

pub(crate) use chase::Chase;
pub(crate) use flee::Flee;
pub(crate) use jump::Jump;
pub(crate) use patrol::Patrol;
pub(crate) use up_down::UpDown;
