//! The open work's drafts: text that has been typed, and is not yet part of the level.

use std::time::Duration;

use crate::error::{Error, Result};
use crate::workbench::host::Platform;
use crate::workbench::works::{Digest, Draft, Field, Library, Line, WhichLine, WorkId};

/// How long the typing must stop before a whole text is read. Any other field is tried at each key.
const LULL: Duration = Duration::from_millis(400);

/// A field has two drafts if two tabs have each left one. The later is shown first, and the other once that has gone.
#[derive(Clone, Default)]
pub(crate) struct Drafts {
    /// Oldest first.
    held: Vec<HeldDraft>,
    /// The stored drafts that have been accepted, discarded or typed over.
    outdated: Vec<Digest>,
    /// The whole text that was last discarded. It can be brought back until more is typed there.
    discarded: Option<Draft>,
}

#[derive(Clone)]
pub(crate) struct HeldDraft {
    pub draft: Draft,
    /// Why the level can't take it, once that has been tried.
    pub mistake: Option<Error>,
    /// When it is to be tried, by the host's clock.
    pub(super) due: Option<Duration>,
    stored_as: Option<Digest>,
}

impl Drafts {
    pub(super) fn stored(library: &Library, work: WorkId) -> Self {
        let held =
            |(digest, draft)| HeldDraft { draft, mistake: None, due: Some(Duration::ZERO), stored_as: Some(digest) };
        Self { held: library.drafts_of(work).into_iter().map(held).collect(), ..Self::default() }
    }

    pub fn all(&self) -> &[HeldDraft] {
        &self.held
    }

    pub fn of(&self, field: &Field) -> Option<&HeldDraft> {
        self.held.iter().rfind(|held| held.draft.field == *field)
    }

    /// What each draft that its field shows is stored as.
    pub(super) fn shown(&self) -> Vec<Digest> {
        self.held.iter().filter_map(|held| self.of(&held.draft.field)?.stored_as).collect()
    }

    /// Has these drafts' fields show them, in the place of any others.
    pub(super) fn show(&mut self, drafts: &[Digest]) {
        self.held.sort_by_key(|held| held.stored_as.is_some_and(|digest| drafts.contains(&digest)));
    }

    /// Makes this the draft that its field shows. It is to be tried once `due` has come.
    pub(super) fn add(&mut self, draft: Draft, due: Duration) {
        self.held.push(HeldDraft { draft, mistake: None, due: Some(due), stored_as: None });
    }

    /// Notes that a field holds this text, where its file has `said` something.
    pub(super) fn type_in(&mut self, field: Field, text: String, said: String, host: &dyn Platform) {
        self.discarded.take_if(|draft| draft.field == field);
        let original = self.take(&field).map_or_else(|| said.clone(), |draft| draft.original);
        let wait = if field == Field::Text { LULL } else { Duration::ZERO };
        if text != said {
            self.add(Draft { field, text, original, typed: host.date() }, host.now() + wait);
        }
    }

    pub(super) fn due_by(&self, now: Duration) -> Vec<Field> {
        self.untried().filter(|&(_, due)| due <= now).map(|(field, _)| field.clone()).collect()
    }

    /// Every field that has a draft. A name goes last, as accepting it moves the other drafts of its state or edge.
    pub(super) fn in_order_of_accepting(&self) -> Vec<Field> {
        let mut fields = Vec::from_iter(self.held.iter().map(|held| held.draft.field.clone()));
        fields.sort_by_key(|field| matches!(field, Field::Line(_, Line { slot: WhichLine::Name, .. })));
        fields
    }

    /// Takes away the draft that a field shows.
    pub(super) fn take(&mut self, field: &Field) -> Option<Draft> {
        let held = self.held.remove(self.held.iter().rposition(|held| held.draft.field == *field)?);
        self.outdated.extend(held.stored_as);
        Some(held.draft)
    }

    pub(super) fn discard(&mut self, field: &Field) {
        if let Some(draft) = self.take(field).filter(|_| *field == Field::Text) {
            self.discarded = Some(draft);
        }
    }

    pub fn has_a_discarded_text(&self) -> bool {
        self.discarded.is_some()
    }

    pub(super) fn bring_back(&mut self) {
        if let Some(draft) = self.discarded.take() {
            self.add(draft, Duration::ZERO);
        }
    }

    pub(super) fn note_the_trial(&mut self, field: &Field, mistake: Option<Error>) {
        if let Some(held) = self.held.iter_mut().rfind(|held| held.draft.field == *field) {
            held.mistake = mistake;
            held.due = None;
        }
    }

    /// The fields whose drafts are waiting to be tried, each with when.
    pub(super) fn untried(&self) -> impl Iterator<Item = (&Field, Duration)> {
        self.held.iter().filter_map(|held| Some((&held.draft.field, self.of(&held.draft.field)?.due?)))
    }

    /// Moves each draft to the field that `new_place` gives, as when its state is renamed.
    pub(super) fn move_each(&mut self, new_place: impl Fn(&Draft) -> Option<Field>) {
        for held in &mut self.held {
            if let Some(field) = new_place(&held.draft).filter(|field| *field != held.draft.field) {
                held.draft.field = field;
                self.outdated.extend(held.stored_as.take());
            }
        }
    }

    /// A change to the level or to its files may have mended a draft's mistake, or made one.
    pub(super) fn try_again(&mut self) {
        for held in &mut self.held {
            held.due.get_or_insert(Duration::ZERO);
        }
    }

    pub(super) fn differ_from_the_store(&self) -> bool {
        !self.outdated.is_empty() || self.held.iter().any(|held| held.stored_as.is_none())
    }

    pub(super) fn store_the_new(&mut self, library: &Library, work: WorkId) -> Result<()> {
        for held in self.held.iter_mut().filter(|held| held.stored_as.is_none()) {
            held.stored_as = Some(library.put_draft(work, &held.draft)?);
        }
        Ok(())
    }

    pub(super) fn remove_the_outdated(&mut self, library: &Library, work: WorkId) {
        for digest in self.outdated.drain(..).filter(|&it| self.held.iter().all(|held| held.stored_as != Some(it))) {
            library.remove_draft(work, digest);
        }
    }

    /// For when the work is to be stored under another id.
    pub(super) fn forget_the_store(&mut self) {
        self.outdated.clear();
        for held in &mut self.held {
            held.stored_as = None;
        }
    }
}
