//! The user's works, and how they are kept.
//!
//! A work is one level with all that belongs to it: the files that it needs, and whatever is half typed. It is known
//! by its id, and never by its name. All that is written here is a stored format, which later releases must read.

mod draft;
mod gather;
mod library;
mod line;
mod migrate;
mod work;

pub(crate) use self::draft::{Draft, Field};
pub(crate) use self::gather::{Upload, gather, is_a_picture, levels_among, needs_of};
pub(crate) use self::library::{Bookmark, CopyStatus, Download, GameEdit, Library, Listing, Tag};
pub(crate) use self::line::{Line, WhichLine};
pub(crate) use self::migrate::{migrate, work_left_at};
pub(crate) use self::work::{Digest, Provenance, Timestamp, Work, WorkId, first_values_of};
