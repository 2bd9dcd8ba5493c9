//! Reading a zip in memory, within limits. The names within it are only labels, and nothing is written by them.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::{Given, Pile, kinds};
use crate::error::{Error, Result};
use crate::limits::{self, Limit};

/// What each entry of a zip's list starts with.
const ENTRY_MARK: &[u8] = b"PK\x01\x02";

/// How much more may be unpacked.
pub(super) struct Allowance {
    /// How many zips are open.
    depth: u64,
    entries: u64,
    bytes: u64,
}

impl Allowance {
    pub fn for_an_outer_zip() -> Self {
        Self { depth: 0, entries: 0, bytes: 0 }
    }

    /// A zip within another is a learner's, and has smaller limits, so that it fails alone.
    fn limits(&self) -> [Limit; 2] {
        match self.depth {
            0 => [limits::HANDED_IN_FILES, limits::ZIP_BYTES],
            _ => [limits::INNER_ZIP_FILES, limits::INNER_ZIP_BYTES],
        }
    }

    pub fn of_a_zip(&self) -> Limit {
        self.limits()[1]
    }
}

/// All that is unpacked is charged to `outer` too, even if this zip is then refused.
pub(super) fn unpack(path: &str, bytes: &[u8], outer: &mut Allowance) -> Result<Pile> {
    let mut own = Allowance { depth: outer.depth + 1, entries: 0, bytes: 0 };
    let pile = unpack_within(outer.limits(), path, bytes, &mut own);
    outer.entries += own.entries;
    outer.bytes += own.bytes;
    pile.map_err(|error| error.at(path))
}

fn unpack_within(
    [most_entries, most_bytes]: [Limit; 2],
    path: &str,
    bytes: &[u8],
    used: &mut Allowance,
) -> Result<Pile> {
    limits::ZIP_NESTING.check(used.depth, "")?;
    // Opening a zip reads its whole list into memory, so that is counted first.
    most_entries.check(count_of_entries(bytes) as u64, "").map_err(too_large)?;
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    // Of the entries that have one name, the reader keeps only the last.
    if count_of_entries(bytes.get(zip.central_directory_start() as usize..).unwrap_or_default()) > zip.len() {
        return Err(Error::input(
            "several files in the zip have one name",
            "zip them again, each in a folder of its own",
        ));
    }
    let mut names = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(unreadable)?;
        // A Mac writes UTF-8 without saying so.
        let name = std::str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).replace('\\', "/");
        names.extend((!name.ends_with('/') && !name.split('/').any(kinds::is_litter)).then_some((name, index)));
    }
    names.sort();

    let mut pile = Pile::default();
    for (name, index) in names {
        let inner = format!("{path}/{name}");
        let mut unpacked = 0;
        let mut read = |limit: Limit| {
            let mut bytes = Vec::new();
            let entry = zip.by_index(index).map_err(unreadable)?;
            // A size can be a lie, so the read itself is bounded too.
            limit.check(entry.size(), "size").map_err(too_large)?;
            let ended = entry.take(limit.most + 1).read_to_end(&mut bytes);
            unpacked = bytes.len() as u64;
            ended.map_err(unreadable).and_then(|_| limit.check(unpacked, "size")).map(|()| bytes)
        };
        pile.take(inner.clone(), None, Given::WithOthers, |limit| read(limit).map_err(|error| error.at(&inner)), used);
        used.entries += 1;
        used.bytes += unpacked;
        most_entries.check(used.entries, "").map_err(too_large)?;
        most_bytes.check(used.bytes, "").map_err(too_large)?;
    }
    if pile.files.is_empty() { Err(Error::input("the zip is empty", "zip the files again")) } else { Ok(pile) }
}

fn count_of_entries(bytes: &[u8]) -> usize {
    bytes.windows(ENTRY_MARK.len()).filter(|&it| it == ENTRY_MARK).count()
}

fn too_large(error: Error) -> Error {
    error.with_fix("zip the answers again, with nothing else")
}

fn unreadable(error: impl std::fmt::Display) -> Error {
    Error::input(format!("the zip can't be read: {error}"), "unpack it, or zip the files again with no password")
}
