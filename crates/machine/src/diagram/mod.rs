//! A machine as a picture: states in layers, parents as boxes, and arrows between them. It is a list of [`Shape`]s, which
//! an engine can draw as they are, or which make an SVG file.

mod arrows;
mod layout;
mod placed;
mod shapes;
mod svg;

pub use self::arrows::{Arrow, End};
pub use self::layout::{Build, Detail, Layout};
pub use self::shapes::{Emphasis, Shape};
