//! Bringing across what was kept before works had ids, when the store held plain files by name.
//!
//! The old keys are only read. Each old level gives an id of its own, and is copied unless the library has ever held
//! that id. So this runs at every start, and if it is cut short or finds the store full, the next start goes on with it.
//!
//! | Kept | In the page | On the desktop |
//! |---|---|---|
//! | Levels, bases and sprites | `antnest/PATH` | `unsaved/NAME.toml`, which names files on the disk |
//! | Recent files, drafts and finished lessons | Under `antnest/.shelf/` | At the top |
//! | The way back from an address | `antnest:open:HASH` | |

use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::Deserialize;

use super::draft::{Draft, Field};
use super::gather::{gather, is_a_picture, needs_of};
use super::library::Library;
use super::work::{Digest, Provenance, Timestamp, Work, WorkId, first_values_of};
use crate::catalogue::Catalogue;
use crate::document::{Document, Origin};
use crate::error::Result;
use crate::files::{Behind, Bundle, Files};
use crate::limits;
use crate::scenario::{LESSONS, Scenario};

const PAGE_FILES: &str = "antnest/";
const PAGE_SHELF: &str = "antnest/.shelf/";

/// `desktop` has the disk, and the folder on it that the store is in.
pub(crate) fn migrate(library: &Library, desktop: Option<(&dyn Files, &Path)>, catalogue: &Catalogue) -> Result<()> {
    let old_page = files_of_the_page(library);
    let (files, shelf) = desktop.map_or((&old_page as &dyn Files, PAGE_SHELF), |(disk, _)| (disk, ""));
    let old = Old { library, files, shelf, catalogue };
    for (lesson, _) in LESSONS.iter().filter(|(lesson, _)| old.shelved(&format!("finished/{lesson}")).is_some()) {
        library.note_finished(lesson)?;
    }

    let recent = old.shelved("recent.json").and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let recent: Vec<PathBuf> = recent.unwrap_or_default();
    let levels = match desktop {
        Some((disk, folder)) => levels_of_the_desktop(library, &recent, &disk.resolve(folder)),
        None => levels_of_the_page(&old_page, &recent, catalogue),
    };
    for (age, level) in levels.iter().enumerate() {
        old.bring_level(level, Timestamp::unknown((levels.len() - age) as u32))?;
    }
    old.bring_other_drafts(&levels)
}

/// The work that an earlier release would have gone back to from an address, which is a page's path, `#` and its link.
pub(crate) fn work_left_at(library: &Library, address: &str) -> Option<WorkId> {
    #[derive(Deserialize)]
    struct Left {
        scenario: String,
    }

    let fnv =
        address.encode_utf16().fold(0x811c_9dc5_u32, |hash, unit| (hash ^ u32::from(unit)).wrapping_mul(0x0100_0193));
    let Left { scenario } = serde_json::from_slice(&library.0.get(&format!("antnest:open:{fnv}"))?).ok()?;
    Some(id_of(Path::new(&scenario), &library.0.get(&format!("{PAGE_FILES}{scenario}"))?))
}

/// A saved page holds its own release, which can still change an old file. That then comes across as another work.
fn id_of(path: &Path, bytes: &[u8]) -> WorkId {
    WorkId(Digest::of([path.as_os_str().as_encoded_bytes(), b"\0", bytes].concat()))
}

struct OldLevel {
    path: PathBuf,
    /// Whether it is the user's own file on the disk, and not a copy.
    is_at_home: bool,
    /// Files that no level uses, and that go with this one so as not to be lost.
    strays: Vec<PathBuf>,
}

fn levels_of_the_desktop(library: &Library, recent: &[PathBuf], folder: &Path) -> Vec<OldLevel> {
    let unsaved = Vec::from_iter(library.0.list("unsaved/").into_iter().map(|(key, _)| folder.join(key)));
    let paths = recent.iter().chain(unsaved.iter().filter(|path| !recent.contains(path)));
    let levels = paths.filter(|path| path.extension().is_none_or(|it| it != "save"));
    levels
        .map(|path| OldLevel { path: path.clone(), is_at_home: !unsaved.contains(path), strays: Vec::new() })
        .collect()
}

fn files_of_the_page(library: &Library) -> Bundle {
    let files = Bundle::default();
    for (key, _) in library.0.list(PAGE_FILES).into_iter().filter(|(key, _)| !key.starts_with(PAGE_SHELF)) {
        files.hold(key[PAGE_FILES.len()..].to_owned(), library.0.get(&key).unwrap_or_default().into());
    }
    files
}

/// The recent files, and any other level that is not just a part of one of those.
fn levels_of_the_page(files: &Bundle, recent: &[PathBuf], catalogue: &Catalogue) -> Vec<OldLevel> {
    let all = Vec::from_iter(files.held().into_keys().map(PathBuf::from));
    let (pictures, texts): (Vec<_>, Vec<_>) = all.into_iter().partition(|path| is_a_picture(path));
    let readable = texts.iter().filter_map(|path| Scenario::open_in(files, path, catalogue).ok());
    let used = Vec::from_iter(readable.flat_map(|it| needs_of(&it)).map(|path| files.resolve(&path)));
    let unlisted = texts.iter().filter(|path| !recent.contains(path) && !used.contains(path));

    let mut strays = Vec::from_iter(pictures.into_iter().filter(|path| !used.contains(path)));
    let level = |path: &PathBuf| {
        let beside_it = strays.extract_if(.., |stray| stray.parent() == path.parent());
        OldLevel { path: path.clone(), is_at_home: false, strays: beside_it.collect() }
    };
    recent.iter().filter(|path| texts.contains(path)).chain(unlisted).map(level).collect()
}

struct Old<'a> {
    library: &'a Library,
    files: &'a dyn Files,
    /// What the keys of the recent list, the drafts and the finished lessons start with.
    shelf: &'static str,
    catalogue: &'a Catalogue,
}

impl Old<'_> {
    fn shelved(&self, name: &str) -> Option<Vec<u8>> {
        self.library.0.get(&format!("{}{name}", self.shelf))
    }

    fn bring_level(&self, OldLevel { path, is_at_home, strays }: &OldLevel, date: Timestamp) -> Result<()> {
        let is_a_file = self.files.stamp(path).is_some();
        let Some(Ok(bytes)) = is_a_file.then(|| self.files.read(path, limits::SCENARIO_BYTES)) else { return Ok(()) };
        let id = id_of(path, if *is_at_home { &[] } else { &bytes });
        let Some(Ok(document)) = (!self.library.has_ever_held(id)).then(|| Document::of_file(path, &bytes)) else {
            return Ok(());
        };
        let mut work = Work::new(id, Provenance::Earlier, &document, date);
        work.home = is_at_home.then(|| (path.clone(), work.text.clone()));
        if let Some((lesson, _)) = LESSONS.iter().find(|(lesson, _)| *path == Path::new(lesson).with_extension("toml"))
        {
            work.origin = Provenance::Lesson((*lesson).to_owned());
            work.changed = Some(date);
        }

        let bundle = Bundle::new(document.folder(), Behind::Nothing);
        gather(strays.clone(), self.files, &bundle);
        if let Ok(scenario) = Scenario::read(self.files, document, self.catalogue) {
            gather(needs_of(&scenario), self.files, &bundle);
            work.first_values = first_values_of(&scenario);
        }
        let draft = self.draft(&draft_name(path), date);
        self.put(work, &bundle, draft)
    }

    /// A level that was never saved left only its draft, which holds the level's text as its original.
    fn bring_other_drafts(&self, levels: &[OldLevel]) -> Result<()> {
        let names = self.library.0.list(self.shelf).into_iter().map(|(key, _)| key[self.shelf.len()..].to_owned());
        let is_of_a_level =
            |name: &String| levels.iter().any(|it| draft_name(&it.path) == *name && self.files.is_taken(&it.path));
        for name in names.filter(|name| name.starts_with("draft-") && !is_of_a_level(name)) {
            let Some(draft) = self.draft(&name, Timestamp::unknown(0)) else { continue };
            let id = id_of(Path::new(&name), draft.text.as_bytes());
            let built_in = self.catalogue.scenario_names().find(|it| draft_name(Path::new(it)) == name);
            // The built-in `empty` names no base, and a level that names none is built on `classic`.
            let text = if built_in == Some("empty") { "base = \"empty\"\n" } else { &draft.original };
            let document = Document::new(Origin::Text(built_in.unwrap_or("unfinished").to_owned()), text);
            if !self.library.has_ever_held(id) {
                self.put(
                    Work::new(id, Provenance::Earlier, &document, Timestamp::unknown(0)),
                    &Bundle::default(),
                    Some(draft),
                )?;
            }
        }
        Ok(())
    }

    fn draft(&self, name: &str, typed: Timestamp) -> Option<Draft> {
        #[derive(Deserialize)]
        struct OldDraft {
            text: String,
            original: String,
        }

        let OldDraft { text, original } = serde_json::from_slice(&self.shelved(name)?).ok()?;
        Some(Draft { field: Field::Text, text, original, typed })
    }

    /// The work goes last, as it is what says that the rest has come across.
    fn put(&self, mut work: Work, bundle: &Bundle, draft: Option<Draft>) -> Result<()> {
        if let Some(draft) = draft {
            self.library.put_draft(work.id, &draft)?;
        }
        let files: std::collections::BTreeMap<String, Rc<[u8]>> = bundle.held();
        work.files = files.iter().map(|(name, bytes)| (name.clone(), Digest::of(bytes))).collect();
        self.library.put(&work, &files)
    }
}

/// A draft was kept by a hash of its level's path, or of its name if it had no file.
fn draft_name(level: &Path) -> String {
    format!("draft-{:016x}.json", xxhash_rust::xxh3::xxh3_64(level.as_os_str().as_encoded_bytes()))
}
