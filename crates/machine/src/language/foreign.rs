//! Another program's types, known only by what a tape says of them. Their values can be kept, shown and compared.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde_json::Value as Json;

use super::datum::{Datum, Text};
use super::host::{Call, Host};
use super::lists::{Item, List};
use super::own_value::OwnValue;
use super::term::{Compute, Holds, Store, Term};
use super::types::{AnyValue, Type, Witness};
use super::value::{Value, with_an_article};
use super::word::{BuildTerm, Word};
use super::words::Words;
use crate::error::{Error, Result};
use crate::file::NameKind;
use crate::{limits, names};

/// The one Rust type that stands for every foreign one.
#[derive(Clone)]
struct Opaque(Datum);

impl<H: Host> Value<H> for Opaque {
    const NAME: &'static str = "value";
    const ABOUT: &'static str = "";

    fn from_datum(datum: &Datum) -> Option<Self> {
        (!matches!(datum, Datum::None)).then(|| Self(datum.clone()))
    }

    fn to_datum(self) -> Option<Datum> {
        Some(self.0)
    }
}

impl<H: Host> Item<H> for Opaque {
    const LIST: &'static str = "values";
}

/// What is known of a foreign type.
#[derive(Default)]
pub(crate) struct Foreign {
    /// Its place among its program's types, which tells it from another of the same name.
    pub number: usize,
    pub name: Text,
    pub about: Text,
    pub blank: Option<Datum>,
    pub item: Option<&'static Foreign>,
    /// Whether a name in quotes may stand for one.
    pub is_named: bool,
    /// The names that are known to, and their values.
    pub names: Vec<Text>,
    pub values: Vec<Datum>,
    /// Whether there are no others, as it is an enum.
    pub has_no_other_names: bool,
    /// Its own address, once it has been kept.
    pub itself: OnceLock<&'static Foreign>,
}

impl Foreign {
    /// A [`Type`] must last for ever. Each different one is kept once, as names are, and counts against their limit.
    pub fn kept(self) -> Result<&'static Self> {
        static KEPT: Mutex<BTreeMap<Text, &'static Foreign>> = Mutex::new(BTreeMap::new());
        let Self { number, name, about, blank, item, is_named, names, values, has_no_other_names, .. } = &self;
        let item = item.map(std::ptr::from_ref);
        let key = (number, name, about, blank, item, is_named, names, values, has_no_other_names);
        let key = names::keep(&format!("{key:?}"))?;
        let mut all = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = *all.entry(key).or_insert_with(|| Box::leak(Box::new(self)));
        Ok(kept.itself.get_or_init(|| kept))
    }

    fn itself(&self) -> &'static Self {
        self.itself.get().expect("only a type that has been kept is used")
    }

    pub fn kind<H: Host>(&'static self) -> Type<H> {
        Type::Value(self)
    }

    /// The type whose code it uses.
    fn in_rust<H: Host>(&self) -> &'static dyn AnyValue<H> {
        let kind = if self.item.is_some() { Type::of::<List<Opaque>>() } else { Type::of::<Opaque>() };
        kind.value().expect("both are values")
    }

    /// A term of that type, as one of this.
    fn own<H: Host>(&self, term: Term<H>) -> Term<H> {
        Term { kind: self.itself().kind(), ..term }
    }

    fn value_named(&self, name: &str) -> Result<Datum> {
        match self.names.iter().zip(&self.values).find(|(known, _)| **known == name) {
            Some((_, value)) => Ok(value.clone()),
            None if self.has_no_other_names => Err(Error::unknown(self.name, name, self.names.iter().copied())),
            None => Ok(Datum::Other(OwnValue::of_text(&Json::from(name).to_string()))),
        }
    }
}

impl<H: Host> AnyValue<H> for Foreign {
    fn id(&self) -> (TypeId, usize) {
        (TypeId::of::<Self>(), self.number)
    }

    fn name(&self) -> &'static str {
        self.name
    }

    fn about(&self) -> &'static str {
        self.about
    }

    fn in_words(&self) -> String {
        if self.item.is_some() { format!("a list of {}", self.name) } else { with_an_article(self.name) }
    }

    fn is_named(&self) -> bool {
        self.is_named
    }

    fn variants(&self) -> &[Text] {
        &self.names
    }

    fn has_the_name(&self, name: &str) -> bool {
        self.names.contains(&name)
    }

    fn names(&self) -> Option<NameKind> {
        None
    }

    fn instead_of_comparing(&self) -> Option<&'static str> {
        None
    }

    fn blank(&self) -> Option<Datum> {
        self.blank.clone()
    }

    fn may_be_none(&self) -> bool {
        self.blank == Some(Datum::None)
    }

    fn item_type(&self) -> Option<Type<H>> {
        self.item.map(Foreign::kind)
    }

    /// Nothing says what shape its values have, so any will do.
    fn read(&self, json: Json) -> Option<Datum> {
        match (self.item, json) {
            (Some(item), Json::Array(items)) if items.len() as u64 <= limits::LIST.most => {
                let items = items.into_iter().map(|json| AnyValue::<H>::read(item, json));
                Some(Datum::List(Arc::new(items.collect::<Option<_>>()?)))
            }
            (Some(_), _) => None,
            (None, Json::String(name)) => self.value_named(&name).ok(),
            (None, json) => Some(Datum::Other(OwnValue::of_text(&json.to_string()))),
        }
    }

    fn refit(&self, datum: &Datum) -> Option<Datum> {
        self.in_rust::<H>().refit(datum)
    }

    fn bring_words(&self, words: Words<H>) -> Words<H> {
        words
    }

    fn named(&self, name: Text) -> Result<Term<H>> {
        Ok(self.fixed(&self.value_named(name)?))
    }

    fn named_by(&self, text: &Term<H>) -> Term<H> {
        let (text, own) = (text.eval::<Text>(), self.itself());
        self.of_datum(Arc::new(move |look| {
            let named = own.value_named(text.get(look)?);
            named.inspect_err(|_| H::note_slip(look, super::types::NAMES_NOTHING)).ok()
        }))
    }

    fn unless_given(&self, value: &Term<H>, call: Call) -> Term<H> {
        self.own(self.in_rust().unless_given(value, call))
    }

    fn witnessed(&self, value: &Term<H>, witness: Witness<H>) -> Term<H> {
        self.own(self.in_rust().witnessed(value, witness))
    }

    fn fixed(&self, datum: &Datum) -> Term<H> {
        self.own(self.in_rust().fixed(datum))
    }

    fn stored(&self, store: Store, place: usize) -> Term<H> {
        self.own(self.in_rust().stored(store, place))
    }

    fn choice(&self, test: &Term<H>, yes: &Term<H>, no: &Term<H>) -> Term<H> {
        self.own(self.in_rust().choice(test, yes, no))
    }

    fn folded(&self, value: &Term<H>) -> Option<Term<H>> {
        self.in_rust().folded(value).map(|term| self.own(term))
    }

    fn as_datum(&self, value: &Term<H>) -> Compute<H, Datum> {
        self.in_rust().as_datum(value)
    }

    fn of_datum(&self, datum: Compute<H, Datum>) -> Term<H> {
        self.own(self.in_rust().of_datum(datum))
    }

    fn equality(&self, one: &Term<H>, other: &Term<H>, wanted: bool) -> Holds<H> {
        self.in_rust().equality(one, other, wanted)
    }

    fn is_missing(&self, value: &Term<H>, wanted: bool, words: String) -> Term<H> {
        self.in_rust().is_missing(value, wanted, words)
    }
}

impl<H: Host> Words<H> {
    /// Adds the words for a foreign type, if it is a list.
    pub(crate) fn with_words_for(mut self, list: &'static Foreign) -> Self {
        let Some(item) = list.item else { return self };
        let foreign = move |kind: Type<H>| match kind {
            _ if kind.is::<Opaque>() => item.kind(),
            _ if kind.is::<List<Opaque>>() => list.kind(),
            _ => kind,
        };
        for word in Self::none().with_lists_of::<Opaque>().iter() {
            let usual = word.build.clone();
            let build: BuildTerm<H> = Arc::new(move |call, arguments| {
                let term = usual(call, arguments);
                Term { kind: foreign(term.kind), ..term }
            });
            let takes = word.takes.iter().copied().map(foreign).collect();
            self.push(Arc::new(Word { usage: word.usage.clone(), takes, gives: foreign(word.gives), build, ..*word }));
        }
        self
    }
}
