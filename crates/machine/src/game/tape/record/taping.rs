//! A second loading of a machine, whose words note their answers. A brain that nobody records pays nothing for that.

use std::cell::RefCell;
use std::sync::Arc;

use super::describe::Described;
use crate::check::Check;
use crate::error::Result;
use crate::game::host::Game;
use crate::game::message::Message;
use crate::game::mind::Mind;
use crate::game::program::Program;
use crate::game::tape::format::{Folded, WordAnswer, put_answer};
use crate::language::{Datum, Looking, Term, Text, Type, Witness, Word, Words};

thread_local! {
    /// The lanes of the tick that this thread is running. If a word ticks another brain, that one's follow.
    pub(super) static NOTES: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

pub(in crate::game) struct Taping<G: Game> {
    pub(super) program: Program<G>,
    pub(super) described: Arc<Described>,
}

impl<G: Game> Program<G> {
    pub(super) fn taping(&self, words: &Words<G>) -> &Result<Box<Taping<G>>> {
        self.taping.get_or_init(|| {
            let loading_notes = LoadingNotes { words, names: RefCell::default(), folded: RefCell::default() };
            // The checker tries some words out, and what they note is of no tick.
            let length = NOTES.with_borrow(Vec::len);
            let program = self.for_a_tape(words, &loading_notes);
            NOTES.with_borrow_mut(|notes| notes.truncate(length));
            Ok(Box::new(Taping { program: program?, described: Arc::new(Described::of(self, loading_notes)?) }))
        })
    }
}

/// What the game's code works out while a machine is loaded, which a tape must have in that code's place.
pub(in crate::game) struct LoadingNotes<'a, G: Game> {
    pub(super) words: &'a Words<G>,
    /// Each name in quotes, with the type that it is given as.
    pub(super) names: RefCell<Vec<(Text, Type<G>)>>,
    pub(super) folded: RefCell<Vec<Folded>>,
}

impl<G: Game> LoadingNotes<'_, G> {
    pub fn note_a_name(&self, name: Text, kind: Type<G>) {
        self.names.borrow_mut().push((name, kind));
    }

    /// The code for a call, which notes its answer if the word is the game's.
    pub fn code_for(&self, word: &Word<G>, arguments: &[Term<G>], usual: Term<G>) -> Term<G> {
        let number = self.words.iter().position(|other| std::ptr::eq(other, word));
        let Some(number) = number.filter(|_| !word.facts.is_standard).map(|number| number as u32) else { return usual };
        if word.facts.is_pure
            && !word.gives.is::<Check>()
            && arguments.iter().all(|argument| argument.is_fixed)
            && let Some(folded) = usual.kind.value().and_then(|kind| kind.folded(&usual))
        {
            let arguments = arguments.iter().map(super::describe::value_at_loading).collect();
            let value = super::describe::value_at_loading(&folded);
            self.folded.borrow_mut().push(Folded { word: number, arguments, value });
            return usual;
        }
        noting(number, usual)
    }
}

/// The same term, which notes what its word gives.
fn noting<G: Game>(word: u32, usual: Term<G>) -> Term<G> {
    if usual.kind.is::<Message>() {
        let message = usual.eval::<Message>();
        return Term::computed(move |look: Looking<G>| {
            look.mind.has_slipped.lower_while_looking();
            let message = message.get(look);
            note_the_answer(
                look.mind,
                word,
                message.as_ref().map_or(WordAnswer::Value(&Datum::None), WordAnswer::Message),
            );
            message
        });
    }
    usual.witnessed(Witness { number: word, before: |look| look.mind.has_slipped.lower_while_looking(), after: note })
}

fn note<G: Game>(look: Looking<G>, word: u32, value: Option<Option<&Datum>>) {
    let answer = value.unwrap_or(Some(&Datum::None)).map_or(WordAnswer::Hidden, WordAnswer::Value);
    note_the_answer(look.mind, word, answer);
}

#[inline(always)]
fn note_the_answer(mind: &Mind, word: u32, answer: WordAnswer) {
    let slip = if mind.has_slipped.is_raised() { *mind.slip.lock() } else { None };
    NOTES.with_borrow_mut(|notes| put_answer(word, answer, slip, notes));
}
