//! What a game adds to the checking of a file.

use super::host::Game;
use super::tape::record::LoadingNotes;
use crate::error::{KeyPath, Result};
use crate::file::ConstantFile;
use crate::language::{Constant, Dialect, Parameter, Term, Text, Word};

pub(super) struct GameDialect<'a, G: Game> {
    /// The code is for a recorder if there are any.
    pub loading_notes: Option<&'a LoadingNotes<'a, G>>,
}

impl<G: Game> GameDialect<'_, G> {
    pub const PLAIN: Self = Self { loading_notes: None };
}

impl<G: Game> Dialect<G> for GameDialect<'_, G> {
    /// A game may set any constant, so each is read as the machine runs.
    fn constant(&mut self, _: Text, _: &ConstantFile, _: &KeyPath, usual: Constant<G>) -> Result<Constant<G>> {
        Ok(Constant { can_be_set: true, ..usual })
    }

    fn quoted(&mut self, name: Text, parameter: &Parameter<G>) -> Result<Option<Term<G>>> {
        if let Some(loading_notes) = self.loading_notes {
            loading_notes.note_a_name(name, parameter.kind);
        }
        Ok(None)
    }

    fn code_for(&self, word: &Word<G>, arguments: &[Term<G>], usual: Term<G>) -> Term<G> {
        match self.loading_notes {
            Some(loading_notes) => loading_notes.code_for(word, arguments, usual),
            None => usual,
        }
    }
}
