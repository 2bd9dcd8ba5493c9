//! Text that has been typed into the level's document. It becomes the level as soon as it has no mistake.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Session;
use crate::error::{Error, Result};
use crate::limits;

/// How long the typing must stop before the text is read.
const LULL: Duration = Duration::from_millis(400);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Draft {
    text: String,
    /// The level's text when the typing began. Other edits since then are merged with what was typed.
    original: String,
    /// When the user last typed, by the host's clock.
    #[serde(skip)]
    typed: Duration,
    /// Why the text was refused, once it has been read.
    #[serde(skip)]
    mistake: Option<Error>,
    /// Whether this text has been written to the shelf.
    #[serde(skip)]
    is_kept: bool,
}

impl Session {
    /// What the Text view shows.
    pub fn text(&self) -> &str {
        self.filing.draft.as_ref().map_or(self.scenario().document.text(), |draft| &draft.text)
    }

    pub fn mistake(&self) -> Option<&Error> {
        self.filing.draft.as_ref()?.mistake.as_ref()
    }

    pub fn type_text(&mut self, text: String) {
        let original = self.filing.draft.take().map_or_else(|| self.text().to_owned(), |draft| draft.original);
        self.filing.draft = Some(Draft { text, original, typed: self.host.now(), mistake: None, is_kept: false });
    }

    pub fn discard_the_draft(&mut self) {
        self.filing.draft = None;
    }

    /// Once the typing has paused, makes the draft the level, or records its mistake.
    pub(super) fn try_the_draft(&mut self, now: Duration) {
        let Some(mut draft) = self.filing.draft.take_if(|it| it.mistake.is_none() && now >= it.typed + LULL) else {
            return;
        };
        draft.mistake = self.take_up_text(&draft).err();
        self.filing.draft = draft.mistake.is_some().then_some(draft);
    }

    fn take_up_text(&mut self, draft: &Draft) -> Result<()> {
        let level = self.scenario();
        let original = level.document.with_text(&draft.original);
        let new = level.with_text(&draft.text, &*self.files)?.with_changes(&original, level, &*self.files)?;
        if new.document == level.document { Ok(()) } else { self.change_and_save("the change to the text", new, None) }
    }

    /// Each level has one place on the shelf for its draft.
    fn place_of_the_draft(&self) -> Option<PathBuf> {
        let name = self.saved().own_file().map_or(self.saved().plan.name.clone().into(), |it| self.files.resolve(it));
        let hash = xxhash_rust::xxh3::xxh3_64(name.as_os_str().as_encoded_bytes());
        Some(self.shelf.folder.as_ref()?.join(format!("draft-{hash:016x}.json")))
    }

    /// Writes the draft to the shelf, and removes a copy that is no longer needed.
    pub(super) fn keep_the_draft(&mut self) -> Result<()> {
        let place = self.filing.draft.as_ref().and_then(|_| self.place_of_the_draft());
        let old_place = std::mem::replace(&mut self.filing.draft_kept_at, place.clone());
        if let (Some(draft), Some(path), Some(folder)) = (&mut self.filing.draft, &place, &self.shelf.folder)
            && (!draft.is_kept || old_place != place)
        {
            self.files.make_folder(folder)?;
            self.files.write(path, &serde_json::to_vec(draft).unwrap_or_default())?;
            draft.is_kept = true;
        }
        if let Some(old) = old_place.filter(|old| Some(old) != place.as_ref()) {
            self.files.remove(&old);
        }
        Ok(())
    }

    /// Brings back what was left half typed when this level was last open.
    pub(super) fn find_the_draft(&mut self) {
        let place = self.place_of_the_draft();
        let bytes = place.as_ref().and_then(|path| self.files.read(path, limits::SAVE_BYTES).ok());
        self.filing.draft = bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok());
        if self.filing.draft.is_some() {
            self.filing.draft_kept_at = place;
            self.say("What you were typing last time is in the Text view.".to_owned());
        }
    }
}
