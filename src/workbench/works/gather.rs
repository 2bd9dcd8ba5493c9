//! Finding the files that belong to a level, so that its work is whole.

use std::path::{Path, PathBuf};

use crate::catalogue::Catalogue;
use crate::error::Result;
use crate::files::{Bundle, Files};
use crate::limits::Limit;
use crate::save::Save;
use crate::scenario::Scenario;

const KEPT_BYTES: Limit = Limit { most: 256 << 20, of: "bytes in a file that a work keeps" };

/// A file that the user has chosen or dropped in the page.
pub(crate) struct Upload {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// A level, and the save that holds it if it is in one.
pub(crate) type FoundLevel = (Scenario, Option<Save>);

/// The files that a level needs beside its own: its bases, its sprites, its rival and its tests' saves.
pub(crate) fn needs_of(scenario: &Scenario) -> Vec<PathBuf> {
    let saves = scenario.chain().flat_map(|it| it.tests.iter()).filter_map(|test| test.save.clone());
    scenario.files().into_iter().chain(saves).filter(|path| Some(&**path) != scenario.own_file()).collect()
}

/// Copies files into a bundle. One that can't be read is left out: whatever needs it will say so.
pub(crate) fn gather(paths: impl IntoIterator<Item = PathBuf>, from: &dyn Files, into: &Bundle) {
    // A pipe has no stamp, and might never end.
    for path in paths.into_iter().filter(|path| from.stamp(path).is_some()) {
        let _ = from.read(&path, KEPT_BYTES).and_then(|bytes| into.write(&path, &bytes));
    }
}

pub(crate) fn is_a_picture(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg") || it.eq_ignore_ascii_case("png"))
}

/// Opens the levels and saves among some files, and leaves out those that are only part of another.
pub(crate) fn levels_among(pile: &Bundle, catalogue: &Catalogue) -> Vec<(PathBuf, Result<FoundLevel>)> {
    let paths = pile.held().into_keys().map(PathBuf::from).filter(|path| !is_a_picture(path));
    // With `./` in front, a file that has the name of a built-in scenario is still taken for a file.
    let open = |path: &Path| Scenario::open_any(pile, &Path::new(".").join(path), catalogue);
    let mut levels = Vec::from_iter(paths.map(|path| (path.clone(), open(&path))));
    let needed = levels.iter().filter_map(|(_, opened)| opened.as_ref().ok()).flat_map(|(it, _)| needs_of(it));
    let needed = Vec::from_iter(needed.map(|path| pile.resolve(&path)));
    levels.retain(|(path, _)| !needed.contains(path));
    levels
}
