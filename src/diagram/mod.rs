//! A machine as a picture: states in layers, parents as boxes, and arrows between them. The window and the SVG file
//! both draw its `Shape`s.

mod arrows;
mod layout;
mod shapes;
mod svg;

pub(crate) use self::layout::{Build, Detail, Layout};
pub(crate) use self::shapes::{Emphasis, Shape};
