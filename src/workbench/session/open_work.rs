//! The work that is open: who it is, its files and its drafts, and keeping the store's copy up to date.
//!
//! Its level is in the [`Run`](super::Run), which has that for each moment.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::drafts::Drafts;
use super::watcher::FileWatcher;
use crate::constants::{Constant, ConstantValue};
use crate::document::Document;
use crate::error::Result;
use crate::files::{Behind, Bundle, Files};
use crate::scenario::Scenario;
use crate::workbench::works::{Digest, Library, Provenance, Timestamp, Work, WorkId, gather, needs_of};

/// How many earlier texts are remembered, to merge the edits of two tabs that crossed.
const LINEAGE: usize = 16;

#[derive(Clone)]
pub(crate) struct OpenWork {
    /// The work as it was last read from the store or written to it, or else as it was opened.
    record: Rc<Work>,
    is_stored: bool,
    /// Whether the store listed it when that was last looked at.
    is_listed: bool,
    /// Whether a change has come from another tab or window.
    pub(super) is_open_elsewhere: bool,
    /// A record in the store that is older than `record`, and so is no news.
    superseded: Option<Rc<Work>>,
    /// The texts that `record` had before, latest last.
    earlier_texts: Vec<Rc<str>>,
    pub files: Rc<Bundle>,
    /// Whether `files` has changed since `record` was made.
    has_new_files: bool,
    pub drafts: Drafts,
    pub(super) home: Option<Home>,
}

/// On the desktop: the user's own file.
#[derive(Clone)]
pub(super) struct Home {
    /// What the file held when it was last read or written.
    pub saved: Arc<Document>,
    pub watcher: FileWatcher,
}

impl OpenWork {
    /// A work as it is opened, with any files and drafts that the library has of it.
    pub(super) fn new(record: Work, library: &Library, disk: Option<Rc<dyn Files>>) -> Self {
        let document = record.document();
        let behind = match (disk.clone(), &record.home) {
            (Some(disk), Some(_)) => Behind::Preferred(disk),
            (Some(disk), None) => Behind::Fallback(disk),
            (None, _) => Behind::Nothing,
        };
        let files = Bundle::new(document.folder(), behind);
        for (name, bytes) in library.files_of(&record) {
            files.hold(name, bytes);
        }
        let home = record.home.as_ref().map(|(_, saved)| Arc::new(document.with_text(saved)));
        Self {
            is_stored: library.find(record.id).is_some(),
            is_listed: false,
            is_open_elsewhere: false,
            superseded: None,
            earlier_texts: Vec::new(),
            files: Rc::new(files),
            has_new_files: false,
            drafts: Drafts::stored(library, record.id),
            home: home.map(|saved| Home { saved, watcher: FileWatcher::default() }),
            record: Rc::new(record),
        }
    }

    pub fn id(&self) -> WorkId {
        self.record.id
    }

    pub fn origin(&self) -> &Provenance {
        &self.record.origin
    }

    /// The file that Save writes, if it has one.
    pub fn file(&self) -> Option<&Path> {
        self.home.as_ref()?.saved.file()
    }

    /// Whether the level has something that is in no file of the user's.
    pub fn is_unsaved(&self, scenario: &Scenario) -> bool {
        let text = scenario.document.text();
        self.home.as_ref().map_or(self.is_stored || text != self.record.text, |home| text != home.saved.text())
    }

    /// A constant's value in the work's origin. One that has been declared since has its declared value.
    pub fn first_value(&self, constant: &Constant, scenario: &Scenario) -> ConstantValue {
        let usual = || &scenario.catalogue.program().constant(&constant.key).unwrap_or(constant).default;
        let first = self.record.first_values.0.get(&constant.key).unwrap_or_else(usual);
        constant.check(first, &scenario.catalogue.names()).unwrap_or_else(|_| constant.default.clone())
    }

    /// Adds a file, under another name if a different one has its own. Returns its name.
    pub(super) fn add_a_file(&mut self, path: &Path, bytes: &[u8]) -> Result<std::path::PathBuf> {
        let is_there = self.files.read(path, crate::limits::SAVE_BYTES).is_ok_and(|old| old == bytes);
        let [stem, extension] = [path.with_extension("").as_os_str(), path.extension().unwrap_or_default()]
            .map(|part| part.to_string_lossy().into_owned());
        let path = if is_there { path.to_owned() } else { self.files.free_name(&stem, &extension) };
        self.has_new_files = true;
        self.files.write(&path, bytes).map(|()| path)
    }

    /// Takes copies of the files that a level needs, as `from` has them now.
    pub(super) fn gather_from(&mut self, from: &dyn Files, scenario: &Scenario) {
        gather(needs_of(scenario), from, &self.files);
        self.has_new_files = true;
    }

    /// Takes some files in the place of any that it has of those names.
    pub(super) fn take_files(&mut self, from: &Bundle) {
        let before = self.files.held();
        from.held().into_iter().for_each(|(name, bytes)| self.files.hold(name, bytes));
        self.has_new_files |= self.files.held() != before;
    }

    pub(super) fn keep_even_if_unchanged(&mut self) {
        self.has_new_files = true;
    }

    /// Makes a scenario's file the work's home. It holds just that scenario, or will at its first edit.
    pub(super) fn settle_in(&mut self, saved: &Scenario, disk: &Rc<dyn Files>) {
        if self.file() != saved.own_file() {
            self.files = Rc::new(Bundle::new(saved.document.folder(), Behind::Preferred(disk.clone())));
        }
        self.gather_from(&**disk, saved);
        // A file that has yet to be written is not listed.
        self.has_new_files = saved.own_file().is_some_and(|path| disk.is_taken(path));
        self.home = Some(Home { saved: saved.document.clone(), watcher: FileWatcher::of(saved, &**disk) });
    }

    /// Starts to watch the user's file, and those that it is built on.
    pub(super) fn watch(&mut self, scenario: &Scenario, disk: Option<&dyn Files>) {
        if let Some((home, disk)) = self.home.as_mut().zip(disk) {
            home.watcher = FileWatcher::of(scenario, disk);
        }
    }

    /// Lets this work be stored over an older record of it, with no merging.
    pub(super) fn take_the_place_of(&mut self, older: Option<Work>) {
        self.superseded = older.map(Rc::new);
    }

    /// Whether another work is this one as it was opened, and has never been changed.
    pub(super) fn is_a_copy_of(&self, other: &Work) -> bool {
        let files = self.files.held().into_iter().map(|(name, bytes)| (name, Digest::of(bytes)));
        let is_alike = (&other.origin, &other.text) == (&self.record.origin, &self.record.text);
        is_alike && other.changed.is_none() && files.eq(other.files.clone())
    }

    /// Whether the store lacks something. A work that was not opened from a file is stored from its first edit.
    pub(super) fn needs_storing(&self, scenario: &Scenario) -> bool {
        self.has_new_files || self.drafts.differ_from_the_store() || scenario.document.text() != self.record.text
    }

    /// Brings the store's copy up to date. Whatever another tab has stored must have been taken in first.
    pub(super) fn store(&mut self, scenario: &Scenario, library: &Library, now: Timestamp) -> Result<()> {
        gather(needs_of(scenario).into_iter().filter(|path| !self.files.holds(path)), &*self.files, &self.files);
        let files = self.files.held();
        let old = &*self.record;
        let is_edited = scenario.document.text() != old.text;
        let mut lineage = old.lineage.clone();
        lineage.extend(is_edited.then(|| Digest::of(&old.text)));
        lineage.drain(..lineage.len().saturating_sub(LINEAGE));
        let record = Work {
            first_values: old.first_values.clone(),
            begun: old.begun,
            changed: if is_edited || self.drafts.differ_from_the_store() { Some(now) } else { old.changed },
            lineage,
            files: files.iter().map(|(name, bytes)| (name.clone(), Digest::of(bytes))).collect(),
            home: self.home_to_store(),
            ..Work::new(old.id, old.origin.clone(), &scenario.document, now)
        };
        // In this order, nothing that was typed is ever out of the store.
        self.drafts.store_the_new(library, record.id)?;
        library.put(&record, &files)?;
        self.drafts.remove_the_outdated(library, record.id);
        self.has_new_files = false;
        self.agree_on(record);
        Ok(())
    }

    /// A path that is not Unicode can't be stored, and the work is then kept as a copy that has no file.
    fn home_to_store(&self) -> Option<(std::path::PathBuf, String)> {
        let path = Some(self.files.resolve(self.file()?)).filter(|path| path.to_str().is_some())?;
        Some((path, self.home.as_ref()?.saved.text().to_owned()))
    }

    pub(super) fn has_just_been_deleted_from(&mut self, library: &Library) -> bool {
        let was_listed = std::mem::replace(&mut self.is_listed, library.lists(self.record.id));
        was_listed && !self.is_listed
    }

    /// For when undo has come back to this work. If it has been erased since, it is stored again.
    pub(super) fn come_back(&mut self, library: &Library) {
        if self.is_stored && library.find(self.id()).is_none() {
            self.has_new_files = true;
            self.drafts.forget_the_store();
        } else {
            self.drafts = Drafts::stored(library, self.id());
        }
    }

    /// What another tab or window has stored of this work, if that is new here.
    pub(super) fn news_in(&self, library: &Library) -> Option<Work> {
        library.find(self.id()).filter(|theirs| *theirs != *self.record && Some(theirs) != self.superseded.as_deref())
    }

    /// The latest text that both this tab and another have had, which is where their edits part.
    pub(super) fn text_in_common_with(&self, theirs: &Work) -> &str {
        let is_theirs_too = |text: &&str| *text == theirs.text || theirs.lineage.contains(&Digest::of(text));
        let ours = self.earlier_texts.iter().map(|text| &**text).chain([&*self.record.text]);
        ours.rev().find(is_theirs_too).unwrap_or(&self.record.text)
    }

    /// Takes in another tab's files. Returns `false` if that has moved the work to another home.
    pub(super) fn take_files_of(&mut self, theirs: &Work, library: &Library) -> bool {
        if theirs.home.as_ref().map(|(path, _)| path) != self.record.home.as_ref().map(|(path, _)| path) {
            return false;
        }
        for (name, bytes) in library.files_of(theirs) {
            self.files.hold(name, bytes);
        }
        self.has_new_files |= self.files.held().len() > theirs.files.len();
        if let Some((home, (_, saved))) = self.home.as_mut().zip(theirs.home.as_ref()) {
            home.saved = Arc::new(home.saved.with_text(saved));
        }
        true
    }

    /// Notes that this is what the store has.
    pub(super) fn agree_on(&mut self, record: Work) {
        if record.text != self.record.text {
            self.earlier_texts.push(self.record.text.as_str().into());
            self.earlier_texts.drain(..self.earlier_texts.len().saturating_sub(LINEAGE));
        }
        self.record = Rc::new(record);
        self.is_stored = true;
    }

    /// Goes on as a work of its own, and leaves the stored one as it is.
    pub(super) fn part_from_the_store(&mut self) -> Result<()> {
        self.record = Rc::new(Work { id: WorkId::random()?, ..(*self.record).clone() });
        (self.has_new_files, self.is_listed, self.is_open_elsewhere) = (true, false, false);
        self.drafts.forget_the_store();
        Ok(())
    }
}
