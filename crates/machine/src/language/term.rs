//! An expression that has been checked: its type, and the code that works it out.

use std::any::{Any, TypeId};
use std::marker::PhantomData;
use std::sync::Arc;

use serde_json::Value as Json;

use super::datum::{Datum, Text};
use super::host::{Acting, Host, Looking};
use super::value::Value;
use crate::check::Check;
use crate::error::Result;

pub(super) type Compute<H, T> = Arc<dyn Fn(Looking<H>) -> Option<T> + Send + Sync>;
pub(super) type Perform<H> = Arc<dyn Fn(&mut Acting<H>) + Send + Sync>;

/// Where a machine's own name keeps its value.
#[derive(Clone, Copy, PartialEq)]
pub enum Store {
    /// The constants, which a machine can only read.
    Constants,
    /// One creature's own memory.
    Memory,
    /// Memory that several creatures have in common.
    Shared,
}

/// The code that works out a `T`. The commonest cases need no call.
pub enum Eval<H: Host, T> {
    /// A value that is known at loading.
    Fixed(Option<T>),
    /// A constant, by its place among them.
    Constant(usize),
    /// A memory, by its place among them.
    Memory(usize),
    /// Anything else, as a closure.
    Computed(Compute<H, T>),
}

impl<H: Host, T: Value<H>> Eval<H, T> {
    /// Works the value out. It is `None` if it is missing.
    #[inline(always)]
    pub fn get(&self, look: Looking<H>) -> Option<T> {
        match self {
            Self::Computed(compute) => compute(look),
            Self::Fixed(value) => value.clone(),
            &Self::Constant(place) => T::from_datum(H::constants(look).get(place)?),
            &Self::Memory(place) => T::from_datum(H::memory(look).get(place)?),
        }
    }
}

impl<H: Host> Eval<H, Check> {
    #[inline]
    pub(super) fn holds(&self, look: Looking<H>) -> bool {
        self.get(look).is_some_and(|check| check.holds())
    }
}

impl<H: Host, T: Clone> Clone for Eval<H, T> {
    fn clone(&self) -> Self {
        match self {
            Self::Fixed(value) => Self::Fixed(value.clone()),
            &Self::Constant(place) => Self::Constant(place),
            &Self::Memory(place) => Self::Memory(place),
            Self::Computed(compute) => Self::Computed(compute.clone()),
        }
    }
}

/// An expression that has been checked.
pub struct Term<H: Host> {
    /// Its type.
    pub kind: Type<H>,
    /// The `Eval` of its type, or a `Perform`.
    pub(super) code: Arc<dyn Any + Send + Sync>,
    /// The numbers that are written in it, for explanations.
    pub(super) numbers: Vec<WrittenNumber>,
    /// How many parts it has, with every `let` written out.
    pub(super) size: u64,
    /// What it costs to work out, by its [dialect's reckoning](super::Dialect::called).
    pub(super) work: u64,
    /// The word whose result it is.
    pub(super) word: Option<String>,
    /// The memory whose value it is.
    pub(super) memory: Option<(Store, usize)>,
    /// Whether it is missing only by saying so, as `none` and a memory are, and not because something was not found.
    pub(super) says_none: bool,
    /// Whatever a [`Dialect::shortcut`](super::Dialect::shortcut) wants to know of it later.
    pub note: Option<Arc<dyn Any + Send + Sync>>,
}

/// A number that is written in an expression.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum WrittenNumber {
    Constant(usize, Text),
    Number(f32),
}

impl<H: Host> Term<H> {
    fn new(kind: Type<H>, code: impl Any + Send + Sync) -> Self {
        Self {
            kind,
            code: Arc::new(code),
            numbers: Vec::new(),
            size: 1,
            work: 1,
            word: None,
            memory: None,
            says_none: false,
            note: None,
        }
    }

    pub(super) fn none() -> Self {
        Self { says_none: true, ..Self::new(Type::None, ()) }
    }

    fn of<T: Value<H>>(eval: Eval<H, T>) -> Self {
        Self::new(Type::of::<T>(), eval)
    }

    /// A value that is known at loading.
    pub fn fixed<T: Value<H>>(value: T) -> Self {
        Self::of(Eval::Fixed(Some(value)))
    }

    /// A value that is worked out each time.
    pub fn computed<T: Value<H>>(compute: impl Fn(Looking<H>) -> Option<T> + Send + Sync + 'static) -> Self {
        Self::of::<T>(Eval::Computed(Arc::new(move |look| T::vetted(compute(look), look))))
    }

    pub(super) fn action(perform: impl Fn(&mut Acting<H>) + Send + Sync + 'static) -> Self {
        Self::new(Type::Action, Arc::new(perform) as Perform<H>)
    }

    pub(super) fn with_number(self, number: WrittenNumber) -> Self {
        Self { numbers: vec![number], ..self }
    }

    /// Notes what it is made of.
    pub(super) fn made_of<'a>(mut self, parts: impl IntoIterator<Item = &'a Self>) -> Self {
        for part in parts {
            self.size += part.size;
            self.work += part.work;
            for &number in &part.numbers {
                if !self.numbers.contains(&number) {
                    self.numbers.push(number);
                }
            }
        }
        self
    }

    /// Its code. If its type is not `T`'s, as that of `none` is not, the value is always missing.
    pub fn eval<T: Value<H>>(&self) -> Eval<H, T> {
        self.code.downcast_ref().cloned().unwrap_or(Eval::Fixed(None))
    }

    /// Its code as an action. If the term is `none`, that does nothing.
    pub(super) fn perform(&self) -> Perform<H> {
        self.code.downcast_ref().cloned().unwrap_or(Arc::new(|_| {}))
    }

    /// Its text, if that is known at loading.
    pub(super) fn literal(&self) -> Option<Text> {
        if let Eval::Fixed(text) = self.eval() { text } else { None }
    }
}

impl<H: Host> Clone for Term<H> {
    fn clone(&self) -> Self {
        Self {
            code: self.code.clone(),
            numbers: self.numbers.clone(),
            word: self.word.clone(),
            note: self.note.clone(),
            ..*self
        }
    }
}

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

    /// The type of its items, if it is a list.
    pub(super) fn item(self) -> Option<Self> {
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
    fn id(&self) -> TypeId;
    fn name(&self) -> &'static str;
    fn about(&self) -> &'static str;
    fn in_words(&self) -> String;
    fn is_named(&self) -> bool;
    fn instead_of_comparing(&self) -> Option<&'static str>;
    fn blank(&self) -> Option<Datum>;
    fn may_be_none(&self) -> bool;
    fn item_type(&self) -> Option<Type<H>>;
    fn read(&self, json: Json) -> Option<Datum>;

    fn named(&self, name: Text) -> Result<Term<H>>;
    fn fixed(&self, datum: &Datum) -> Term<H>;
    fn stored(&self, store: Store, place: usize) -> Term<H>;
    fn choice(&self, test: Eval<H, Check>, yes: &Term<H>, no: &Term<H>) -> Term<H>;
    fn as_datum(&self, value: &Term<H>) -> Compute<H, Datum>;
    fn of_datum(&self, datum: Compute<H, Datum>) -> Term<H>;
    /// `value == none` if `wanted`, or else `value != none`. `words` explain it.
    fn is_missing(&self, value: &Term<H>, wanted: bool, words: String) -> Term<H>;
}

struct Of<T>(PhantomData<T>);

impl<H: Host, T: Value<H>> AnyValue<H> for Of<T> {
    fn id(&self) -> TypeId {
        TypeId::of::<T>()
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

    fn named(&self, name: Text) -> Result<Term<H>> {
        T::named(name).map(Term::fixed)
    }

    fn fixed(&self, datum: &Datum) -> Term<H> {
        Term::of(Eval::Fixed(T::from_datum(datum)))
    }

    fn stored(&self, store: Store, place: usize) -> Term<H> {
        let term = match store {
            Store::Constants => return Term::of::<T>(Eval::Constant(place)),
            Store::Memory => Term::of::<T>(Eval::Memory(place)),
            Store::Shared => Term::computed(move |look| T::from_datum(H::shared(look).get(place)?)),
        };
        Term { memory: Some((store, place)), says_none: true, ..term }
    }

    fn choice(&self, test: Eval<H, Check>, yes: &Term<H>, no: &Term<H>) -> Term<H> {
        let yes = yes.eval::<T>();
        let no = no.eval::<T>();
        Term::computed(move |look| if test.holds(look) { yes.get(look) } else { no.get(look) })
    }

    fn as_datum(&self, value: &Term<H>) -> Compute<H, Datum> {
        let value = value.eval::<T>();
        Arc::new(move |look| value.get(look)?.to_datum())
    }

    fn of_datum(&self, datum: Compute<H, Datum>) -> Term<H> {
        Term::computed(move |look| T::from_datum(&datum(look)?))
    }

    fn is_missing(&self, value: &Term<H>, wanted: bool, words: String) -> Term<H> {
        let value = value.eval::<T>();
        Term::computed(move |look| Some(look.fact(&words, value.get(look).is_none() == wanted)))
    }
}
