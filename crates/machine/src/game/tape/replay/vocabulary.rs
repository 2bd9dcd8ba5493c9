//! The game's words and types, made again from what a tape says of them.

use std::sync::Arc;

use super::playhead::{Site, Taped, WordRole};
use crate::error::{Error, Result};
use crate::game::tape::format::{Folded, OwnType, OwnWord, TypeEntry, WordEntry};
use crate::language::foreign::Foreign;
use crate::language::{BuildTerm, Type, Words};
use crate::{limits, names};

/// The most arguments that a word's closure can have.
const MOST_ARGUMENTS: usize = 5;

pub(super) struct Vocabulary {
    types: Vec<Type<Taped>>,
    /// The words that the game did not have to declare.
    standard: Words<Taped>,
    entries: Vec<WordEntry>,
    folded: Vec<Folded>,
}

fn nonsense(what: &str) -> Error {
    Error::input(format!("{what} makes no sense"), "record it again")
}

impl Vocabulary {
    pub fn of(type_entries: Vec<TypeEntry>, entries: Vec<WordEntry>, folded: Vec<Folded>) -> Result<Self> {
        limits::TAPE_WORDS.check((type_entries.len() + entries.len()) as u64, "")?;
        let mut standard = Taped::standard_words();
        let known = standard.types();
        let mut types = Vec::new();
        for (number, TypeEntry { name, own }) in type_entries.iter().enumerate() {
            let Some(own) = own else {
                let kind = known.iter().find(|kind| kind.name() == name);
                types.push(*kind.ok_or_else(|| Error::unknown("type", name, []))?);
                continue;
            };
            let item = own.item.map(|item| match type_entries.get(item) {
                Some(TypeEntry { name, own: Some(own @ OwnType { item: None, .. }) }) => foreign(item, name, own, None),
                _ => Err(nonsense("the type of a list's items")),
            });
            let kind = foreign(number, name, own, item.transpose()?)?;
            standard = standard.with_words_for(kind);
            types.push(kind.kind());
        }
        Ok(Self { types, standard, entries, folded })
    }

    /// The words, in the game's order. With no tick to answer for them, its functions give only what they gave at
    /// loading, and what is `also_known`.
    pub fn words(&self, also_known: Vec<Folded>) -> Result<Words<Taped>> {
        let known = Arc::<[Folded]>::from_iter(self.folded.iter().cloned().chain(also_known));
        let mut words = self.types.iter().copied().fold(Words::none(), Words::knowing);
        for (number, WordEntry { usage, takes, own }) in (0..).zip(&self.entries) {
            let takes = takes.iter().map(|&place| self.kind(place)).collect::<Result<Vec<_>>>()?;
            words = match own {
                Some(own) => self.with_a_word(words, number, usage, takes, own, &known)?,
                // One that is newer than this program is left out, which matters only if a machine uses it.
                None => {
                    words.with_one_of(&self.standard, |word| word.takes == takes && word.usage.to_string() == *usage)
                }
            };
        }
        Ok(words)
    }

    fn kind(&self, place: usize) -> Result<Type<Taped>> {
        self.types.get(place).copied().ok_or_else(|| nonsense("a word's type"))
    }

    fn with_a_word(
        &self,
        words: Words<Taped>,
        number: u32,
        usage: &str,
        takes: Vec<Type<Taped>>,
        own: &OwnWord,
        known: &Arc<[Folded]>,
    ) -> Result<Words<Taped>> {
        if takes.len() > MOST_ARGUMENTS {
            return Err(nonsense("a word's count of arguments"));
        }
        let gives = own.gives.map_or(Ok(Type::Action), |place| self.kind(place))?;
        let role = match own.gives {
            None => WordRole::Action,
            Some(_) if own.is_a_function => WordRole::Function(known.clone()),
            Some(_) => WordRole::Sense,
        };
        let (kinds, may_be_none) = (takes.clone(), own.may_be_none.clone());
        let build: BuildTerm<Taped> = Arc::new(move |call, terms| {
            Site::new(number, role.clone(), call, terms, (&kinds, gives), &may_be_none).code()
        });
        let words = words.section(names::keep(&own.section)?);
        let words = words.with(usage, names::keep(&own.about)?, (takes, gives), !own.is_a_function, build);
        let words = words.with_last(|word| word.facts.is_pure = own.is_a_function);
        let files = own.states_of.iter().map(|file| names::keep(file)).collect::<Result<Vec<_>>>()?;
        Ok(if files.is_empty() { words } else { words.naming_states_of(&files) })
    }
}

fn foreign(number: usize, name: &str, own: &OwnType, item: Option<&'static Foreign>) -> Result<&'static Foreign> {
    let kind = Foreign {
        number,
        name: names::keep(name)?,
        about: names::keep(&own.about)?,
        blank: own.blank.clone(),
        item,
        is_named: own.is_named,
        names: own.names.iter().map(|(name, _)| names::keep(name)).collect::<Result<_>>()?,
        values: own.names.iter().map(|(_, value)| value.clone()).collect(),
        has_no_other_names: own.is_an_enum,
        ..Foreign::default()
    };
    kind.kept()
}
