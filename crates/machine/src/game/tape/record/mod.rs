//! Making a tape.
//!
//! A [`Recorder`] gives each brain that it follows a [`Tap`]. A tick of such a brain runs a second loading of its machine,
//! the [`Taping`], whose words note their answers. The tick then goes onto the brain's own `Track`, so brains on different
//! threads never wait for each other. Once a second, the recorder gathers all the tracks into a reel.

mod describe;
mod recorder;
mod tap;
mod taping;
mod track;

pub use self::recorder::Recorder;
pub(in crate::game) use self::tap::Tap;
pub(in crate::game) use self::taping::{LoadingNotes, Taping};
