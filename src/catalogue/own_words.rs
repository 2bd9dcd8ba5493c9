//! Words that a program adds for its own files.

use std::sync::Arc;

use antnest_machine::Words;
use antnest_machine::language::{ActionFn, SenseFn};

use super::Catalogue;
use crate::language::fair_play::{FairWords, SEARCH};
use crate::language::host::FromFile;
use crate::language::words::WORDS;

/// A closure that can be a word: see [`Catalogue::with_word`]. `Shape` only tells the kinds of closure apart.
#[diagnostic::on_unimplemented(
    message = "this closure can't be a word",
    note = "write every parameter's type, as in `|me: &FileMe, range: f32| …` or `|me: &mut FileMe| …`"
)]
pub trait WordFn<Shape> {
    #[doc(hidden)]
    fn added_to(self, words: Words<FromFile>, usage: &str, about: &'static str) -> Words<FromFile>;
}

pub struct SenseShape<Shape>(Shape);
pub struct ActionShape<Shape>(Shape);

impl<Shape, F: SenseFn<FromFile, Shape>> WordFn<SenseShape<Shape>> for F {
    fn added_to(self, words: Words<FromFile>, usage: &str, about: &'static str) -> Words<FromFile> {
        words.sense(usage, about, self)
    }
}

impl<Shape, F: ActionFn<FromFile, Shape>> WordFn<ActionShape<Shape>> for F {
    fn added_to(self, words: Words<FromFile>, usage: &str, about: &'static str) -> Words<FromFile> {
        words.action(usage, about, self)
    }
}

impl Catalogue {
    /// Adds a word for this program's files. It is checked, suggested and listed as the built-in ones are.
    ///
    /// `usage` is the word as a file writes it, with a name for each argument. A closure that takes `&FileMe` gives a
    /// value, and one that takes `&mut FileMe` is an action. Its arguments and its result may be numbers, `bool`,
    /// [`Check`](crate::Check), [`Vec2`](crate::Vec2), [`Id`](crate::Id), [`Tick`](crate::Tick), `&'static str`, a `Vec` of
    /// numbers, points or ids, or an `Option` of one of these.
    ///
    /// ```
    /// use antnest::{Catalogue, FileMe, Scenario};
    ///
    /// let catalogue = Catalogue::builtin()
    ///     .with_word("is_night()", "Holds in every second minute.", |me: &FileMe| me.now().seconds() % 120.0 >= 60.0)
    ///     .with_word("spin(degrees)", "Turns on the spot.", |me: &mut FileMe, degrees: f32| me.face(me.bearing(degrees)));
    /// Scenario::from_toml("species.ant.states.exploring.think = 'spin(5) if is_night()'", &catalogue)?;
    /// # Ok::<(), antnest::Error>(())
    /// ```
    pub fn with_word<Shape>(mut self, usage: &str, about: &'static str, code: impl WordFn<Shape>) -> Self {
        let words = self.vocabulary().clone().section("This program's own");
        // Whoever sets a task has written it, so fair play allows it. Its code may search, or look at any message.
        self.words = Some(Arc::new(code.added_to(words, usage, about).fair(SEARCH).reads_messages()));
        self
    }

    pub(super) fn vocabulary(&self) -> &Words<FromFile> {
        self.words.as_deref().unwrap_or(&WORDS)
    }
}
