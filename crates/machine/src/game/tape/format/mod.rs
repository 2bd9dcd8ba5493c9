//! How a tape is laid out. `docs/tapes.md` has the same for people.
//!
//! | Layer | Holds |
//! |---|---|
//! | `parts.rs` | The file: a heading, and then parts that each have a length and a checksum |
//! | `description.rs` | One version of a machine, with its words and types as data |
//! | `tick.rs` | One tick of one brain, as 32-bit lanes |
//! | `values.rs` | The lanes of a value |
//! | `forecast.rs` | The bytes of a tick's lanes, which are few if it is much like the last |

mod description;
mod forecast;
mod parts;
mod tick;
mod values;

pub(super) use self::description::{Description, Folded, OwnType, OwnWord, TypeEntry, WordEntry};
pub(super) use self::forecast::{Forecast, ForecastGroup, in_groups};
pub use self::parts::Join;
pub(super) use self::parts::{Bytes, HEADING, MachineKey, PartReader, Piece, PieceKind, TapePart};
pub(super) use self::tick::{Head, Intervention, LONGEST_STRETCH, TapeTime, put_answer};
pub(super) use self::values::{Lanes, WordAnswer, plain_message};

/// What is wrong with a tape, as the end of a sentence that starts "it is damaged:".
#[derive(Clone, Copy, Debug)]
pub(super) struct Damage(pub &'static str);
