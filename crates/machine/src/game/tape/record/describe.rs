//! Turning a machine and its words into data.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::taping::LoadingNotes;
use crate::error::{Error, Result};
use crate::game::host::Game;
use crate::game::message::Message;
use crate::game::program::Program;
use crate::game::tape::format::{
    Description, MachineKey, OwnType, OwnWord, TapePart, TypeEntry, WordEntry, plain_message,
};
use crate::language::{Datum, Looking, OwnValue, Term, Text, Type, Word, Words};
use crate::limits;

/// A machine's part of a tape, ready to be written.
pub(super) struct Described {
    /// Two machines that are described alike have one key, so a tape has just one of them.
    pub key: MachineKey,
    pub part: Vec<u8>,
}

impl Described {
    pub fn of<G: Game>(program: &Program<G>, LoadingNotes { words, names, folded }: LoadingNotes<G>) -> Result<Self> {
        let types = words.types();
        limits::TAPE_WORDS.check((words.iter().count() + types.len()) as u64, "")?;
        limits::TAPE_TICK_WORK.check(program.work, "").map_err(|error| error.at(program.outline.label))?;
        let standard = Words::<G>::standard().types();
        let mut names = names.into_inner();
        for declared in &program.constants {
            // Text in a constant may be given as a name too.
            if let Datum::Text(name) = declared.value {
                names.extend(types.iter().map(|&kind| (name, kind)));
            }
        }
        let entry = |&kind: &Type<G>| TypeEntry {
            name: kind.name().to_owned(),
            own: (!standard.contains(&kind)).then(|| own_type(kind, &types, &names)),
        };
        let description = Description {
            files: program.sheets.iter().map(|sheet| (sheet.label.clone(), sheet.text.clone())).collect(),
            types: types.iter().map(entry).collect(),
            words: words.iter().map(|word| word_entry(word, &types)).collect(),
            constants: program.constants.iter().map(|declared| declared.value.clone()).collect(),
            folded: folded.into_inner(),
        };
        let json = serde_json::to_vec(&description)
            .map_err(|why| Error::failure(format!("a constant can't be saved: {why}"), "give it a plain value"))?;
        let key = MachineKey(BuildHasherDefault::<DefaultHasher>::new().hash_one(&json));
        Ok(Self { key, part: TapePart::Machine(key, &json).bytes() })
    }
}

fn place_of<G: Game>(kind: Type<G>, types: &[Type<G>]) -> Option<usize> {
    types.iter().position(|&other| other == kind)
}

fn own_type<G: Game>(kind: Type<G>, types: &[Type<G>], quoted: &[(Text, Type<G>)]) -> OwnType {
    let value = kind.value().expect("a vocabulary knows only the types of values");
    let quoted = quoted.iter().filter(|(_, other)| *other == kind).map(|&(name, _)| name);
    let mut names: Vec<(String, Datum)> = Vec::new();
    for name in value.variants().iter().copied().chain(quoted).filter(|_| value.is_named()) {
        if names.iter().all(|(known, _)| known != name) {
            names.extend(value.named(name).map(|term| (name.to_owned(), value_at_loading(&term))));
        }
    }
    OwnType {
        about: kind.about().to_owned(),
        blank: kind.blank(),
        item: kind.item().and_then(|item| place_of(item, types)),
        is_named: value.is_named(),
        names,
        is_an_enum: !value.variants().is_empty(),
    }
}

fn word_entry<G: Game>(word: &Word<G>, types: &[Type<G>]) -> WordEntry {
    let own = || OwnWord {
        about: word.about.to_owned(),
        section: word.section.to_owned(),
        gives: place_of(word.gives, types),
        may_be_none: word.facts.may_be_none.to_vec(),
        is_a_function: word.facts.is_pure,
        states_of: word.facts.states_of.iter().map(|&file| file.to_owned()).collect(),
    };
    WordEntry {
        usage: word.usage.to_string(),
        takes: word.takes.iter().filter_map(|&kind| place_of(kind, types)).collect(),
        own: (!word.facts.is_standard).then(own),
    }
}

/// A value that is known at loading, in the form that a tape's reader has it.
pub(super) fn value_at_loading<G: Game>(term: &Term<G>) -> Datum {
    let look = Looking { mind: &Default::default(), me: None };
    match term.eval::<Message>().get(look) {
        Some(message) => Datum::Other(OwnValue::new(plain_message(message))),
        None if term.kind.value().is_some() && term.kind.blank().is_none() => Datum::Handle(0),
        None => term.datum()(look).unwrap_or(Datum::None),
    }
}
