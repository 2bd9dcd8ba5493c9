//! All the stored works, and which key of the store holds what.
//!
//! | Key | Holds |
//! |---|---|
//! | `works/ID/work.json` | The [`Work`] |
//! | `works/ID/files/DIGEST` | One of its files |
//! | `works/ID/drafts/DIGEST` | A [`Draft`]. Its key comes from its bytes, so no tab can write over another's |
//! | `works/ID/downloaded` | A digest of what was last downloaded |
//! | `works/ID/deleted` | When it was deleted, until it is restored or erased |
//! | `erased/ID` | Nothing. It stops a work of an earlier release from being brought across again |
//! | `bookmarks/DIGEST` | The [`Bookmark`] of a page that is opened with no link |
//! | `games/ID` | The [`GameEdit`] of a file on a tape. Its drafts are under `works/ID` |
//! | `finished/LESSON` | Nothing |
//! | `learner` | The user's name, for what they hand in |

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::work::{Digest, Provenance, Timestamp, Work, WorkId};
use crate::error::{Error, Result};
use crate::files::KeyStore;
use crate::text::numbered_labels;

/// For how long a deleted work can be restored.
const GRACE: Duration = Duration::from_secs(30 * 24 * 60 * 60);
const RECORD: &str = "work.json";

/// Which work was downloaded, and what it held then.
pub(crate) struct Download(WorkId, Digest);

#[derive(Clone)]
pub(crate) struct Library(pub Rc<dyn KeyStore>);

/// What a page had open, to come back to.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    /// The page's address. The bookmark holds for no other.
    pub address: Digest,
    pub work: WorkId,
    /// What to open if the work was never changed, and so was not stored.
    pub origin: Provenance,
    pub seed: u64,
    /// The drafts that the tab's fields showed. Another tab may have left later ones in the same fields.
    pub drafts: Vec<Digest>,
}

/// What the user has made of one of a game's files.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct GameEdit {
    pub text: String,
    /// Each text that has been saved to the disk, and that a later save may therefore replace.
    pub written: BTreeSet<Digest>,
}

/// One row of the list of works.
pub(crate) struct Listing {
    pub work: Work,
    /// Its name, with a number if an older work has that too.
    pub label: String,
    pub bytes: u64,
    pub safety: CopyStatus,
    pub is_deleted: bool,
}

/// What tells the open work from others of its name, and whether the user has a copy.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Tag {
    older_namesakes: usize,
    pub safety: CopyStatus,
}

impl Tag {
    /// A work's name, with a number if an older work has that too.
    pub fn label(self, name: &str) -> String {
        numbered_labels(name).nth(self.older_namesakes).unwrap_or_default()
    }
}

/// Whether the user has a work anywhere but in the store.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum CopyStatus {
    #[default]
    Unchanged,
    /// A download, or the user's own file, has all of it.
    Copied,
    OnlyHere,
}

impl CopyStatus {
    pub fn in_words(self, is_in_a_page: bool) -> &'static str {
        match (self, is_in_a_page) {
            (Self::Unchanged, _) => "unchanged",
            (Self::Copied, true) => "downloaded",
            (Self::Copied, false) => "saved",
            (Self::OnlyHere, true) => "not downloaded",
            (Self::OnlyHere, false) => "not saved",
        }
    }
}

fn key(id: WorkId, rest: impl std::fmt::Display) -> String {
    format!("works/{}/{rest}", id.0)
}

fn json(value: &impl Serialize) -> Result<Vec<u8>> {
    serde_json::to_vec(value).map_err(|error| Error::failure(format!("it can't be stored: {error}"), "save it instead"))
}

impl Library {
    fn read<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_slice(&self.0.get(key)?).ok()
    }

    /// A work, even if it is deleted.
    pub fn find(&self, id: WorkId) -> Option<Work> {
        self.read(&key(id, RECORD))
    }

    fn all(&self) -> impl Iterator<Item = Work> {
        self.0
            .list("works/")
            .into_iter()
            .filter(|(key, _)| key.ends_with(RECORD))
            .filter_map(|(key, _)| self.read(&key))
    }

    /// Of the works that are not deleted, the one that fits and was touched last.
    pub fn latest(&self, fits: impl Fn(&Work) -> bool) -> Option<Work> {
        self.all().filter(|work| fits(work) && !self.is_deleted(work.id)).max_by_key(Work::last_touched)
    }

    /// An id for a new work. Tabs that open one link pick the same id, so that they share one work.
    pub fn free_id(&self, origin: &Provenance) -> Result<WorkId> {
        let Some(mut digest) = origin.way_back() else { return WorkId::random() };
        while self.find(WorkId(digest)).is_some() {
            digest = Digest::of(digest.to_string());
        }
        Ok(WorkId(digest))
    }

    /// Stores a work, which restores it if it was deleted. Its files go first, so that it is whole if this is cut short.
    pub fn put(&self, work: &Work, files: &BTreeMap<String, Rc<[u8]>>) -> Result<()> {
        let key_of = |digest: &Digest| key(work.id, format_args!("files/{digest}"));
        let present = Vec::from_iter(self.0.list(&key(work.id, "files/")).into_iter().map(|(key, _)| key));
        for (name, digest) in work.files.iter().filter(|(_, digest)| !present.contains(&key_of(digest))) {
            self.0.put(&key_of(digest), &files[name])?;
        }
        let old = self.find(work.id);
        self.0.put(&key(work.id, RECORD), &json(work)?)?;
        for replaced in old.iter().flat_map(|old| old.files.values()) {
            if !work.files.values().any(|digest| digest == replaced) {
                self.0.remove(&key_of(replaced));
            }
        }
        self.restore(work.id);
        Ok(())
    }

    pub fn files_of(&self, work: &Work) -> impl Iterator<Item = (String, Rc<[u8]>)> {
        let read = |digest: &Digest| self.0.get(&key(work.id, format_args!("files/{digest}")));
        work.files.iter().filter_map(move |(name, digest)| Some((name.clone(), read(digest)?.into())))
    }

    /// A work's drafts, oldest first, each with what it is stored as.
    pub fn drafts_of(&self, id: WorkId) -> Vec<(Digest, Draft)> {
        let stored = self.0.list(&key(id, "drafts/")).into_iter().filter_map(|(key, _)| self.0.get(&key));
        let drafts = stored.filter_map(|bytes| Some((Digest::of(&bytes), serde_json::from_slice(&bytes).ok()?)));
        let mut drafts: Vec<(Digest, Draft)> = drafts.collect();
        drafts.sort_by_key(|(_, draft)| draft.typed);
        drafts
    }

    pub fn put_draft(&self, id: WorkId, draft: &Draft) -> Result<Digest> {
        let bytes = json(draft)?;
        let digest = Digest::of(&bytes);
        self.0.put(&key(id, format_args!("drafts/{digest}")), &bytes).map(|()| digest)
    }

    pub fn remove_draft(&self, id: WorkId, digest: Digest) {
        self.0.remove(&key(id, format_args!("drafts/{digest}")));
    }

    /// A work as it is stored now.
    pub fn download_of(&self, id: WorkId) -> Option<Download> {
        self.find(id).map(|work| Download(id, self.contents(&work)))
    }

    /// Notes that the user has this copy.
    pub fn note_download(&self, download: Option<Download>) -> Result<()> {
        download.map_or(Ok(()), |Download(id, contents)| self.0.put(&key(id, "downloaded"), &json(&contents)?))
    }

    fn contents(&self, work: &Work) -> Digest {
        let drafts = self.drafts_of(work.id).into_iter().map(|(_, draft)| draft.text);
        Digest::of(drafts.fold(work.text.clone(), |all, draft| all + &draft))
    }

    /// Every work, the last that was touched first.
    pub fn list(&self) -> Vec<Listing> {
        let mut works = Vec::from_iter(self.all());
        works.sort_by_key(|work| (work.begun, work.id));
        let mut namesakes = BTreeMap::<String, u32>::new();
        let mut rows = Vec::from_iter(works.into_iter().map(|work| {
            let number = *namesakes.entry(work.name.clone()).and_modify(|count| *count += 1).or_insert(1);
            Listing {
                label: if number == 1 { work.name.clone() } else { format!("{} ({number})", work.name) },
                bytes: self.0.list(&key(work.id, "")).iter().map(|(_, bytes)| bytes).sum(),
                safety: self.copy_status_of(&work),
                is_deleted: self.is_deleted(work.id),
                work,
            }
        }));
        rows.sort_by_key(|row| std::cmp::Reverse(row.work.last_touched()));
        rows
    }

    /// A work that is not stored yet gets the number that it will have in the list once it is.
    pub fn tag_of(&self, id: WorkId, name: &str) -> Tag {
        let own = self.find(id);
        let is_older = |other: &Work| own.as_ref().is_none_or(|own| (other.begun, other.id) < (own.begun, own.id));
        Tag {
            older_namesakes: self.all().filter(|other| other.name == name && is_older(other)).count(),
            safety: own.as_ref().map_or(CopyStatus::Unchanged, |own| self.copy_status_of(own)),
        }
    }

    fn copy_status_of(&self, work: &Work) -> CopyStatus {
        let is_saved = work.saved_file().is_some() && self.drafts_of(work.id).is_empty();
        if is_saved || self.read(&key(work.id, "downloaded")) == Some(self.contents(work)) {
            CopyStatus::Copied
        } else if work.changed.is_none() && work.origin != Provenance::Earlier {
            CopyStatus::Unchanged
        } else {
            CopyStatus::OnlyHere
        }
    }

    /// Whether a work is stored, and is not deleted.
    pub fn lists(&self, id: WorkId) -> bool {
        self.0.get(&key(id, RECORD)).is_some() && !self.is_deleted(id)
    }

    pub fn is_deleted(&self, id: WorkId) -> bool {
        self.0.get(&key(id, "deleted")).is_some()
    }

    pub fn delete(&self, id: WorkId, now: Timestamp) -> Result<()> {
        self.0.put(&key(id, "deleted"), &json(&now)?)
    }

    pub fn restore(&self, id: WorkId) {
        if self.is_deleted(id) {
            self.0.remove(&key(id, "deleted"));
        }
    }

    /// Removes a work for good.
    pub fn erase(&self, id: WorkId) -> Result<()> {
        for (key, _) in self.0.list(&key(id, "")) {
            self.0.remove(&key);
        }
        self.0.put(&format!("erased/{}", id.0), &[])
    }

    pub fn has_ever_held(&self, id: WorkId) -> bool {
        self.0.get(&key(id, RECORD)).or_else(|| self.0.get(&format!("erased/{}", id.0))).is_some()
    }

    pub fn erase_what_was_deleted_long_ago(&self, now: Timestamp) -> Result<()> {
        let is_due = |work: &Work| self.read(&key(work.id, "deleted")).is_some_and(|when| now.since(when) > GRACE);
        self.all().filter(is_due).try_for_each(|work| self.erase(work.id))
    }

    pub fn bookmark(&self, address: Digest) -> Option<Bookmark> {
        self.read(&format!("bookmarks/{address}"))
    }

    pub fn put_bookmark(&self, bookmark: &Bookmark) -> Result<()> {
        self.0.put(&format!("bookmarks/{}", bookmark.address), &json(bookmark)?)
    }

    pub fn edit_of_a_game_file(&self, id: WorkId) -> Option<GameEdit> {
        self.read(&format!("games/{}", id.0))
    }

    /// With none, it forgets the edit.
    pub fn put_the_edit_of_a_game_file(&self, id: WorkId, edit: Option<&GameEdit>) -> Result<()> {
        let key = format!("games/{}", id.0);
        match edit {
            Some(edit) => self.0.put(&key, &json(edit)?)?,
            None => self.0.remove(&key),
        }
        Ok(())
    }

    pub fn learner(&self) -> Option<String> {
        self.read("learner")
    }

    pub fn note_the_learner(&self, name: &str) -> Result<()> {
        self.0.put("learner", &json(&name)?)
    }

    pub fn is_finished(&self, lesson: &str) -> bool {
        self.0.get(&format!("finished/{lesson}")).is_some()
    }

    pub fn note_finished(&self, lesson: &str) -> Result<()> {
        if self.is_finished(lesson) { Ok(()) } else { self.0.put(&format!("finished/{lesson}"), &[]) }
    }
}
