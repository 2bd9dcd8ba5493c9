//! The built-in behaviours. They use only the public API.

mod chase;
mod flee;
mod jump;
mod patrol;
mod shuttle;
mod up_down;

pub use chase::Chase;
pub use flee::Flee;
pub use jump::Jump;
pub use patrol::Patrol;
pub use up_down::UpDown;
