//! The types of the language, each of which stands for a Rust type.

use std::any::TypeId;
use std::marker::PhantomData;
use std::sync::Arc;

use serde_json::Value as Json;

use super::datum::{Datum, Text};
use super::host::{Call, Host, Looking};
use super::term::{Compute, Eval, Holds, Store, Term};
use super::value::Value;
use super::words::Words;
use crate::check::Check;
use crate::error::Result;
use crate::file::NameKind;

pub(super) const NAMES_NOTHING: &str = "used a constant that has been set to the name of nothing";

/// A type of the language.
pub enum Type<H: Host> {
    /// That of `none`, which fits wherever a value does.
    None,
    /// That of an action, which gives no value.
    Action,
    /// That of any [`Value`].
    Value(&'static dyn AnyValue<H>),
}

impl<H: Host> Type<H> {
    /// The type that a Rust type stands for.
    pub fn of<T: Value<H>>() -> Self {
        Self::Value(&Of::<T>(PhantomData))
    }

    /// Whether `T` stands for it.
    pub fn is<T: Value<H>>(self) -> bool {
        self == Self::of::<T>()
    }

    pub(crate) fn value(self) -> Option<&'static dyn AnyValue<H>> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }

    /// What a file calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Action => "action",
            Self::Value(value) => value.name(),
        }
    }

    /// What a value of it is.
    #[doc(hidden)]
    pub fn about(self) -> &'static str {
        self.value().map_or("", AnyValue::about)
    }

    /// For a sentence: "a number".
    pub fn in_words(self) -> String {
        match self {
            Self::None => "none".to_owned(),
            Self::Action => "an action".to_owned(),
            Self::Value(value) => value.in_words(),
        }
    }

    /// What a memory of this type holds at first, if there can be one.
    pub fn blank(self) -> Option<Datum> {
        self.value()?.blank()
    }

    /// A value of this type, if the JSON is one. `null` gives `none`, or else the blank.
    pub fn read(self, json: Json) -> Option<Datum> {
        match json {
            Json::Null if self.value()?.may_be_none() => Some(Datum::None),
            Json::Null => self.blank(),
            json => self.value()?.read(json),
        }
    }

    /// A value from a save or from another machine, in this type's own form, if it is one.
    pub(crate) fn refit(self, datum: &Datum) -> Option<Datum> {
        match (datum, self.item()) {
            (Datum::None, _) => Some(Datum::None),
            (Datum::List(items), Some(item)) => {
                Some(Datum::List(Arc::new(items.iter().map(|it| item.refit(it)).collect::<Option<_>>()?)))
            }
            _ => self.value()?.refit(datum),
        }
    }

    /// The type of its items, if it is a list.
    #[doc(hidden)]
    pub fn item(self) -> Option<Self> {
        self.value()?.item_type()
    }

    /// Whether a term of this type may be given where `wanted` is needed.
    pub(super) fn fits(self, wanted: Self) -> bool {
        let is_a_name = self.is::<Text>() && wanted.value().is_some_and(AnyValue::is_named);
        self == wanted || (self == Self::None && !wanted.is::<Check>()) || is_a_name
    }
}

impl<H: Host> PartialEq for Type<H> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Value(one), Self::Value(other)) => one.id() == other.id(),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

impl<H: Host> Clone for Type<H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<H: Host> Copy for Type<H> {}

/// A [`Value`] with its Rust type forgotten: its facts, and the terms that work alike for every type.
pub trait AnyValue<H: Host>: Send + Sync {
    /// Several foreign types stand on one Rust type, so each has a number too.
    fn id(&self) -> (TypeId, usize);
    fn name(&self) -> &'static str;
    fn about(&self) -> &'static str;
    fn in_words(&self) -> String;
    fn is_named(&self) -> bool;
    /// The names that its values have, if it is an enum.
    fn variants(&self) -> &[Text];
    /// Whether a name is known to be that of one of its values.
    fn has_the_name(&self, name: &str) -> bool {
        self.read(name.into()).is_some()
    }
    fn names(&self) -> Option<NameKind>;
    fn instead_of_comparing(&self) -> Option<&'static str>;
    fn blank(&self) -> Option<Datum>;
    fn may_be_none(&self) -> bool;
    fn item_type(&self) -> Option<Type<H>>;
    fn read(&self, json: Json) -> Option<Datum>;
    fn refit(&self, datum: &Datum) -> Option<Datum>;
    fn bring_words(&self, words: Words<H>) -> Words<H>;

    fn named(&self, name: Text) -> Result<Term<H>>;
    /// The same for a name that is worked out as the machine runs.
    fn named_by(&self, text: &Term<H>) -> Term<H>;
    /// The same value, unless a test stands in for its call.
    fn unless_given(&self, value: &Term<H>, call: Call) -> Term<H>;
    fn witnessed(&self, value: &Term<H>, witness: Witness<H>) -> Term<H>;
    fn fixed(&self, datum: &Datum) -> Term<H>;
    fn stored(&self, store: Store, place: usize) -> Term<H>;
    fn choice(&self, test: &Term<H>, yes: &Term<H>, no: &Term<H>) -> Term<H>;
    /// The same value, worked out now. There is none if it is missing, so that a slip is still told of as it runs.
    fn folded(&self, value: &Term<H>) -> Option<Term<H>>;
    fn as_datum(&self, value: &Term<H>) -> Compute<H, Datum>;
    fn of_datum(&self, datum: Compute<H, Datum>) -> Term<H>;
    /// `one == other` if `wanted`, or else `one != other`, with no explanation.
    fn equality(&self, one: &Term<H>, other: &Term<H>, wanted: bool) -> Holds<H>;
    /// `value == none` if `wanted`, or else `value != none`. `words` explain it.
    fn is_missing(&self, value: &Term<H>, wanted: bool, words: String) -> Term<H>;
}

/// Is told of each call to one word.
pub struct Witness<H: Host> {
    /// Whatever it knows the word by.
    pub number: u32,
    pub before: fn(Looking<H>),
    /// It is handed the word's value unless that is missing, and within that its `Datum` if it has one.
    pub after: fn(Looking<H>, u32, Option<Option<&Datum>>),
}

impl<H: Host> Clone for Witness<H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<H: Host> Copy for Witness<H> {}

struct Of<T>(PhantomData<T>);

impl<H: Host, T: Value<H>> AnyValue<H> for Of<T> {
    fn id(&self) -> (TypeId, usize) {
        (TypeId::of::<T>(), 0)
    }

    fn name(&self) -> &'static str {
        T::NAME
    }

    fn about(&self) -> &'static str {
        T::ABOUT
    }

    fn in_words(&self) -> String {
        T::in_words()
    }

    fn is_named(&self) -> bool {
        T::IS_NAMED
    }

    fn variants(&self) -> &[Text] {
        T::variants()
    }

    fn names(&self) -> Option<NameKind> {
        T::NAMES
    }

    fn instead_of_comparing(&self) -> Option<&'static str> {
        T::INSTEAD_OF_COMPARING
    }

    fn blank(&self) -> Option<Datum> {
        T::blank()
    }

    fn may_be_none(&self) -> bool {
        T::may_be_none()
    }

    fn item_type(&self) -> Option<Type<H>> {
        T::item_type()
    }

    fn read(&self, json: Json) -> Option<Datum> {
        T::read(json)?.to_datum()
    }

    fn refit(&self, datum: &Datum) -> Option<Datum> {
        T::from_datum(datum)?.to_datum()
    }

    fn bring_words(&self, words: Words<H>) -> Words<H> {
        T::bring_words(words)
    }

    fn named(&self, name: Text) -> Result<Term<H>> {
        T::named(name).map(Term::fixed)
    }

    fn named_by(&self, text: &Term<H>) -> Term<H> {
        let text = text.eval::<Text>();
        Term::computed(move |look| {
            let named = T::named(text.get(look)?);
            named.inspect_err(|_| H::note_slip(look, NAMES_NOTHING)).ok()
        })
    }

    fn unless_given(&self, value: &Term<H>, call: Call) -> Term<H> {
        let value = value.eval::<T>();
        Term::computed(move |look| {
            let given = if look.me.is_none() { H::stand_in(look.mind, &call) } else { None };
            given.map_or_else(|| value.get(look), |given| T::from_datum(&given))
        })
    }

    fn witnessed(&self, value: &Term<H>, witness: Witness<H>) -> Term<H> {
        let value = value.eval::<T>();
        Term::of(Eval::Computed(Arc::new(move |look| {
            (witness.before)(look);
            let answer = value.get(look);
            let datum = answer.clone().map(T::to_datum);
            (witness.after)(look, witness.number, datum.as_ref().map(Option::as_ref));
            answer
        })))
    }

    fn fixed(&self, datum: &Datum) -> Term<H> {
        Term::of(Eval::Fixed(T::from_datum(datum)))
    }

    fn stored(&self, store: Store, place: usize) -> Term<H> {
        let term = match store {
            Store::Constants => return Term::of::<T>(Eval::Constant(place)),
            Store::Memory => Term::of::<T>(Eval::Memory(place)),
            Store::Shared => Term::computed(move |look| T::from_datum(H::shared_memory(look, place)?)),
        };
        Term { memory: Some((store, place)), says_none: true, ..term }
    }

    fn choice(&self, test: &Term<H>, yes: &Term<H>, no: &Term<H>) -> Term<H> {
        let test = test.flag();
        let yes = yes.eval::<T>();
        let no = no.eval::<T>();
        Term::computed(move |look| if test.holds(look) { yes.get(look) } else { no.get(look) })
    }

    fn folded(&self, value: &Term<H>) -> Option<Term<H>> {
        value.eval::<T>().get(Looking { mind: &H::Mind::default(), me: None }).map(Term::fixed)
    }

    fn as_datum(&self, value: &Term<H>) -> Compute<H, Datum> {
        let value = value.eval::<T>();
        Arc::new(move |look| value.get(look)?.to_datum())
    }

    fn of_datum(&self, datum: Compute<H, Datum>) -> Term<H> {
        Term::computed(move |look| T::from_datum(&datum(look)?))
    }

    fn equality(&self, one: &Term<H>, other: &Term<H>, wanted: bool) -> Holds<H> {
        let [one, other] = [one, other].map(Term::eval::<T>);
        Arc::new(move |look| match (one.get(look), other.get(look)) {
            (Some(one), Some(other)) => one.equals(other) == wanted,
            (one, other) => (one.is_none() && other.is_none()) == wanted,
        })
    }

    fn is_missing(&self, value: &Term<H>, wanted: bool, words: String) -> Term<H> {
        let value = value.eval::<T>();
        let holds = move |look: Looking<H>| value.get(look).is_none() == wanted;
        Term::of_a_flag(holds.clone(), move |look| look.fact(&words, holds(look)))
    }
}
