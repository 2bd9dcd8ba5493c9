//! How a species looks, as data. Only the window reads it.

use std::ops::Range;
use std::sync::Arc;

use crate::space::{Colour, Pose};

/// A species' sprite: a strip of square frames, side by side, each facing right.
///
/// ```
/// use antnest::{Look, Pose};
///
/// const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10">
///     <circle cx="5" cy="5" r="4" fill="teal"/> <circle cx="15" cy="5" r="4" fill="gray"/> </svg>"#;
/// let look = Look::sprite(SVG.as_bytes(), 24.0).pose(Pose::Walk, 0..1).pose(Pose::Dead, 1..2);
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "window"), expect(dead_code))]
pub struct Look {
    pub(crate) picture: Option<Arc<[u8]>>,
    pub(crate) size: f32,
    pub(crate) poses: Vec<(Pose, Range<u32>)>,
    pub(crate) dot: Colour,
    pub(crate) tinted: bool,
    /// Its picture is pale, and is multiplied by its colour.
    pub(crate) pale: bool,
    pub(crate) paint: Option<Colour>,
    pub(crate) hidden: bool,
    pub(crate) pile: bool,
    pub(crate) nest: Option<&'static [u8]>,
}

impl Look {
    /// A plain disc of this colour and diameter.
    pub fn disc(colour: [u8; 3], size: f32) -> Self {
        Self {
            picture: None,
            size,
            poses: Vec::new(),
            dot: colour,
            tinted: false,
            pale: true,
            paint: None,
            hidden: false,
            pile: false,
            nest: None,
        }
    }

    /// An SVG or PNG strip, drawn `size` pixels across. Unless told otherwise, all its frames are the walk.
    pub fn sprite(picture: &'static [u8], size: f32) -> Self {
        Self { picture: Some(picture.into()), pale: false, ..Self::disc([40, 30, 25], size) }
    }

    /// The frames that show a pose. A pose with none uses the walk's. [`Pose::Dead`] also shows it as a load.
    pub fn pose(mut self, pose: Pose, frames: Range<u32>) -> Self {
        self.poses.push((pose, frames));
        self
    }

    /// Its colour when it is too far away to be more than a dot.
    pub fn dot(self, colour: [u8; 3]) -> Self {
        Self { dot: colour, ..self }
    }

    /// Multiplies the sprite, which should be pale, by the colour of the entity's side.
    pub fn tinted(self) -> Self {
        Self { tinted: true, ..self }
    }

    /// Multiplies the sprite, which should be pale, by this colour. An entity's own colour takes the place of that.
    pub fn pale(self, colour: [u8; 3]) -> Self {
        Self { pale: true, dot: colour, ..self }
    }

    /// Draws it in this colour. As a state's look, this wins even over an entity's own colour.
    pub fn painted(self, colour: [u8; 3]) -> Self {
        Self { paint: Some(colour), dot: colour, ..self }
    }

    /// Draws nothing, as for a referee. It can still be searched for.
    pub fn hidden(self) -> Self {
        Self { hidden: true, ..self }
    }

    /// Shows health by shrinking, and not with a bar.
    pub fn pile(self) -> Self {
        Self { pile: true, ..self }
    }

    /// A square SVG or PNG that takes the place of the mound, in any world where this species takes part.
    pub fn nest(self, picture: &'static [u8]) -> Self {
        Self { nest: Some(picture), ..self }
    }
}
