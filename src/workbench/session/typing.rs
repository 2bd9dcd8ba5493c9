//! The life of typed text: it is kept as a draft, and becomes part of its document once it has no mistake.

use std::time::Duration;

use antnest_machine::file::Renaming;

use super::drafts::Drafts;
use crate::error::{Error, Result};
use crate::workbench::command::Typing;
use crate::workbench::host::Platform;
use crate::workbench::works::{Draft, Field};

/// A document that has fields to type in: the open level, or a file of a tape's game.
pub(super) trait TakesTyping {
    fn drafts(&mut self) -> &mut Drafts;

    /// What the document itself says in a field, if it has that field.
    fn text_in(&self, field: &Field) -> Option<String>;

    /// Why one line could not be made part of the document, if it could not.
    fn mistake_in(&self, draft: &Draft) -> Option<Error>;

    /// Makes a draft part of the document, and returns what that renames.
    fn take_a_draft(&mut self, draft: &Draft) -> Result<Option<Renaming>>;

    /// Is called once a draft has been taken and dropped, to keep the others with their own parts of a machine.
    fn follow_the_draft(&mut self, field: &Field, renaming: Option<Renaming>);

    fn take_typing(&mut self, command: Typing, host: &dyn Platform) {
        match command {
            Typing::Type(field, text) => {
                let said = self.text_in(&field).unwrap_or_default();
                self.drafts().type_in(field, text, said, host);
            }
            Typing::Accept(field) => self.accept(&field),
            Typing::Leave(field) => self.accept_unless_overtaken(&field),
            Typing::Discard(field) => self.drafts().discard(&field),
            Typing::BringBack => self.drafts().bring_back(),
        }
        self.try_the_drafts(host.now());
    }

    /// Tries each draft that is due. The whole text is accepted as soon as it can be, and a line waits for Enter.
    fn try_the_drafts(&mut self, now: Duration) {
        for field in self.drafts().due_by(now) {
            if field == Field::Text {
                self.accept(&field);
            } else if let Some(draft) = self.draft_in(&field) {
                let mistake = self.mistake_in(&draft);
                self.drafts().note_the_trial(&field, mistake);
            }
        }
    }

    /// Accepts all that can be accepted, so that a copy of the document has it.
    fn accept_the_drafts(&mut self) {
        self.try_the_drafts(Duration::MAX);
        for field in self.drafts().in_order_of_accepting() {
            self.accept_unless_overtaken(&field);
        }
    }

    /// Only Enter may write over a line that has changed since the typing began.
    fn accept_unless_overtaken(&mut self, field: &Field) {
        if self.draft_in(field).is_some_and(|draft| self.text_in(field) == Some(draft.original)) {
            self.accept(field);
        }
    }

    fn accept(&mut self, field: &Field) {
        let Some(draft) = self.draft_in(field) else { return };
        let says_nothing_new = *field != Field::Text && self.text_in(field).as_deref() == Some(draft.text.trim());
        match if says_nothing_new { Ok(None) } else { self.take_a_draft(&draft) } {
            Ok(renaming) => {
                self.drafts().take(field);
                self.follow_the_draft(field, renaming);
            }
            Err(mistake) => self.drafts().note_the_trial(field, Some(mistake)),
        }
    }

    fn draft_in(&mut self, field: &Field) -> Option<Draft> {
        self.drafts().of(field).map(|held| held.draft.clone())
    }
}
