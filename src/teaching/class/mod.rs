//! A class's files, as a teacher gets them: loose, in folders or in zips, and whose each is.

mod kinds;
mod learners;
mod sites;
mod zips;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::kinds::FileKind;
pub(crate) use self::learners::Learner;
pub(super) use self::learners::{folder_and_stem, told_apart};
use crate::document::Document;
use crate::error::{Error, Result};
use crate::files::{Disk, Files, disk, read_a_plain_file, with_forward_slashes};
use crate::limits;
use crate::text::numbered_labels;

/// One file of a learner's.
#[derive(Clone)]
pub(crate) struct HandIn {
    /// As the teacher gave it, and then on through any folders and zips. It is only a label.
    pub path: String,
    pub document: Result<Document>,
    /// Where it is, unless that is within a zip or a browser.
    pub on_the_disk: Option<PathBuf>,
    kind: FileKind,
    /// The name that it gives as `by`.
    author: Option<String>,
}

impl HandIn {
    fn new(path: String, kind: FileKind, document: Result<Document>) -> Self {
        let author = document.as_ref().ok().and_then(super::Answer::author_of);
        Self { path, document, on_the_disk: None, kind, author }
    }

    /// Two files that can't be read may be two learners', unless they are in one place on the disk.
    fn is_surely_the_same_as(&self, other: &Self) -> bool {
        match (&self.document, &other.document) {
            (Ok(one), Ok(other)) => one == other,
            (Err(_), Err(_)) => self.on_the_disk.is_some() && self.on_the_disk == other.on_the_disk,
            _ => false,
        }
    }
}

/// All that has been handed in, in the order in which it was given. A folder's or a zip's files are in order of name.
#[derive(Clone, Default)]
pub(crate) struct Pile {
    files: Vec<Arc<HandIn>>,
}

/// How a file came to be in the pile.
#[derive(Clone, Copy, PartialEq)]
enum Given {
    /// The teacher has named it, so it is tried whatever it is called.
    ByName,
    WithOthers,
}

impl Pile {
    /// Some files, zips and folders, in which the teacher's `own` files are passed over.
    pub fn from_the_disk(paths: &[PathBuf], own: &[PathBuf]) -> Result<Self> {
        let mut pile = Self::default();
        // One file may be reached by two paths.
        let [mut given, mut found] = [const { BTreeSet::new() }; 2];
        for path in paths.iter().filter(|path| given.insert(Disk.resolve(path))) {
            pile.add_from_the_disk(path, own)?;
        }
        pile.files.retain(|file| file.on_the_disk.as_ref().is_none_or(|path| found.insert(Disk.resolve(path))));
        pile.check_that_it_is_not_empty().map(|()| pile)
    }

    /// Files and zips that a browser has read. A path with a folder in it is from a folder that was dropped.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page has no disk"))]
    pub fn from_bytes(mut files: Vec<(String, Vec<u8>)>) -> Result<Self> {
        files.retain(|(path, _)| !path.split('/').any(kinds::is_litter));
        files.sort_by(|one, other| Path::new(&one.0).cmp(Path::new(&other.0)));
        let mut pile = Self::default();
        for (path, bytes) in files {
            let given = if path.contains('/') { Given::WithOthers } else { Given::ByName };
            let read = |limit: limits::Limit| {
                limit.check(bytes.len() as u64, "size").map(|()| bytes).map_err(|it| it.at(&path))
            };
            pile.take(path.clone(), None, given, read, &mut zips::Allowance::for_an_outer_zip());
        }
        pile.check_that_it_is_not_empty().map(|()| pile)
    }

    pub fn files(&self) -> impl Iterator<Item = &HandIn> {
        self.files.iter().map(|file| &**file)
    }

    /// Those that have been read, and not passed over.
    pub fn files_on_the_disk(&self) -> Vec<PathBuf> {
        self.files().filter(|file| file.kind != FileKind::Other).filter_map(|file| file.on_the_disk.clone()).collect()
    }

    /// A file by a path that may lead on into a zip, as a match's report gives it.
    pub fn find(path: &Path) -> Option<Result<Document>> {
        let mut pile = Self::default();
        pile.add_a_file_from_the_disk(path.ancestors().find(|outer| outer.is_file())?, Given::ByName);
        pile.files().find(|file| Path::new(&file.path) == path).map(|file| file.document.clone())
    }

    /// Adds a file, a zip, or all that is in a folder. In a folder, the teacher's `own` files are passed over.
    pub fn add_from_the_disk(&mut self, path: &Path, own: &[PathBuf]) -> Result<()> {
        if !path.exists() {
            return Err(Error::input("there is no such file or folder", "check the path").at(path.display()));
        }
        if !path.is_dir() {
            self.add_a_file_from_the_disk(path, Given::ByName);
            return Ok(());
        }
        let mut found = Self::default();
        for file in disk::files_within(path, limits::HANDED_IN_FILES, &kinds::is_litter)? {
            if !own.iter().any(|own| disk::are_the_same(own, &file)) {
                found.add_a_file_from_the_disk(&file, Given::WithOthers);
            }
        }
        found.check_that_it_is_not_empty().map_err(|error| error.at(path.display()))?;
        self.files.extend(found.files);
        Ok(())
    }

    fn add_a_file_from_the_disk(&mut self, path: &Path, given: Given) {
        let read = |limit| read_a_plain_file(&Disk, path, limit);
        let label = with_forward_slashes(path);
        self.take(label, Some(path), given, read, &mut zips::Allowance::for_an_outer_zip());
    }

    /// Adds an entry that is built in.
    pub fn add_a_document(&mut self, document: Document) {
        self.files.push(Arc::new(HandIn::new(document.label(), FileKind::Text, Ok(document))));
    }

    /// Adds one file, or the files within it. It is `read` only if it could be an answer or a zip.
    fn take(
        &mut self,
        path: String,
        on_the_disk: Option<&Path>,
        given: Given,
        read: impl FnOnce(limits::Limit) -> Result<Vec<u8>>,
        allowance: &mut zips::Allowance,
    ) {
        let kind = match FileKind::of_a_name(&path) {
            FileKind::Other if given == Given::ByName => FileKind::Text,
            kind => kind,
        };
        let document = match kind {
            FileKind::Zip => {
                match read(allowance.of_a_zip()).and_then(|bytes| zips::unpack(&path, &bytes, allowance)) {
                    Ok(inner) => return self.files.extend(inner.files),
                    Err(error) => Err(error),
                }
            }
            FileKind::Text => read(limits::HANDED_IN_BYTES).and_then(|bytes| kinds::as_a_document(&path, &bytes)),
            other => Err(other.refusal(&path)),
        };
        let on_the_disk = on_the_disk.map(Path::to_owned);
        self.files.push(Arc::new(HandIn { on_the_disk, ..HandIn::new(path, kind, document) }));
    }

    /// Adds some late files. One that is here already is left out, and another of the same path is told apart.
    pub fn add_late(&mut self, late: Self) {
        for file in late.files {
            for path in numbered_labels(&file.path) {
                match self.files.iter().find(|old| old.path == path) {
                    Some(old) if !old.is_surely_the_same_as(&file) => continue,
                    Some(_) => {}
                    None => self.files.push(Arc::new(HandIn { path, ..(*file).clone() })),
                }
                break;
            }
        }
    }

    pub fn learners(&self) -> Vec<Learner> {
        learners::of(&self.files)
    }

    /// The paths of the files that are none of these learners'.
    pub fn passed_over(&self, learners: &[Learner]) -> Vec<String> {
        let theirs = BTreeSet::from_iter(learners.iter().flat_map(Learner::paths));
        self.files().map(|file| &file.path).filter(|path| !theirs.contains(path.as_str())).cloned().collect()
    }

    /// Refuses a pile that has no learner in it, or is just one zip that can't be opened.
    pub fn check_that_it_is_not_empty(&self) -> Result<()> {
        match &self.files[..] {
            [only] if only.kind == FileKind::Zip => only.document.as_ref().map(|_| ()).map_err(Error::clone),
            _ if self.learners().is_empty() => Err(Error::input(
                "there is nothing to mark in it",
                "give learners' .toml files, or a folder or a zip of those",
            )),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::teaching::feedback_names;

    fn pile(files: &[(&str, &[u8])]) -> Pile {
        Pile::from_bytes(files.iter().map(|&(path, bytes)| (path.to_owned(), bytes.to_vec())).collect()).unwrap()
    }

    fn names(pile: &Pile) -> Vec<String> {
        pile.learners().into_iter().map(|learner| learner.name).collect()
    }

    #[test]
    fn a_late_file_is_left_out_only_if_it_is_surely_there_already() {
        let mut all = pile(&[("a.toml", b"by = 'one'"), ("essay.pdf", b"%PDF-1 first")]);
        all.add_late(pile(&[("a.toml", b"by = 'one'"), ("essay.pdf", b"%PDF-1 second")]));
        assert_eq!(Vec::from_iter(all.files().map(|file| &*file.path)), ["a.toml", "essay.pdf", "essay.pdf (2)"]);
        assert_eq!(names(&all).len(), 3);
    }

    #[test]
    fn two_spellings_of_an_accent_are_one_name_and_never_share_a_file() {
        let both = pile(&[("a.toml", "by = 'caf\u{e9}'".as_bytes()), ("b.toml", "by = 'cafe\u{301}'".as_bytes())]);
        assert_eq!(names(&both), ["caf\u{e9} (a)", "caf\u{e9} (b)"]);
        assert_eq!(
            feedback_names(["caf\u{e9}", "cafe\u{301}"]),
            ["caf\u{e9}-feedback.html", "caf\u{e9}-2-feedback.html"]
        );
    }
}
