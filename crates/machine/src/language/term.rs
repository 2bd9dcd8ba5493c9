//! An expression that has been checked: its type, and the code that works it out.

use std::any::Any;
use std::sync::Arc;

use super::datum::Text;
use super::host::{Acting, Call, Host, Looking};
use super::origin::{Lineage, Makeup, WrittenNumber};
use super::types::{Type, Witness};
use super::value::Value;
use crate::check::Check;
use crate::file::NameKind;

pub(crate) type Compute<H, T> = Arc<dyn Fn(Looking<H>) -> Option<T> + Send + Sync>;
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

pub(super) type Holds<H> = Arc<dyn Fn(Looking<H>) -> bool + Send + Sync>;

/// The code of a condition, twice over: a tick needs only the answer, and an explanation wants its reasons too.
pub(super) struct FlagCode<H: Host> {
    holds: Holds<H>,
    explained: Eval<H, Check>,
}

impl<H: Host> FlagCode<H> {
    #[inline(always)]
    pub fn holds(&self, look: Looking<H>) -> bool {
        (self.holds)(look)
    }

    pub fn explain(&self, look: Looking<H>) -> Check {
        self.explained.get(look).unwrap_or(false.into())
    }
}

impl<H: Host> Clone for FlagCode<H> {
    fn clone(&self) -> Self {
        Self { holds: self.holds.clone(), explained: self.explained.clone() }
    }
}

/// An expression that has been checked.
pub struct Term<H: Host> {
    /// Its type.
    pub kind: Type<H>,
    /// The `Eval` of its type, or a `Perform`.
    pub(super) code: Arc<dyn Any + Send + Sync>,
    /// If it is a flag: the code for its bare answer.
    pub(super) holds: Option<Holds<H>>,
    /// Whether its value is known at loading.
    pub(crate) is_fixed: bool,
    /// If it is a constant of text that the host may set: the text that the file gives it.
    pub(super) declared_text: Option<Text>,
    pub(super) makeup: Makeup,
    pub(super) origin: Lineage,
    /// What it is the name of, if it comes straight from a word that gives names.
    pub(super) names: Option<NameKind>,
    /// The memory whose value it is.
    pub(super) memory: Option<(Store, usize)>,
    /// Whether it is missing only by saying so, as `none` and a memory are, and not because something was not found.
    pub(super) says_none: bool,
    /// Whether it holds only while a message that the machine listens for by name is heard.
    pub(super) needs_a_message: bool,
    /// Whatever [`Dialect::code_for`](super::Dialect::code_for) wants to know of it later.
    pub note: Option<Arc<dyn Any + Send + Sync>>,
}

impl<H: Host> Term<H> {
    fn new(kind: Type<H>, code: impl Any + Send + Sync) -> Self {
        Self {
            kind,
            code: Arc::new(code),
            holds: None,
            is_fixed: false,
            declared_text: None,
            makeup: Makeup { size: 1, work: 1, ..Makeup::default() },
            origin: Lineage::default(),
            names: None,
            memory: None,
            says_none: false,
            needs_a_message: false,
            note: None,
        }
    }

    pub(super) fn none() -> Self {
        Self { says_none: true, ..Self::new(Type::None, ()) }
    }

    pub(super) fn of<T: Value<H>>(eval: Eval<H, T>) -> Self {
        Self { is_fixed: matches!(eval, Eval::Fixed(_)), ..Self::new(Type::of::<T>(), eval) }
    }

    /// A value that is known at loading.
    pub fn fixed<T: Value<H>>(value: T) -> Self {
        Self::of(Eval::Fixed(Some(value)))
    }

    /// A value that is worked out each time.
    pub fn computed<T: Value<H>>(compute: impl Fn(Looking<H>) -> Option<T> + Send + Sync + 'static) -> Self {
        Self::of::<T>(Eval::Computed(Arc::new(move |look| T::vetted(compute(look), look))))
    }

    /// The result of a word. If it is a bare yes or no, `call` explains it.
    pub(crate) fn of_a_word<T: Value<H>>(
        call: Option<Call>,
        answer: impl Fn(Looking<H>) -> Option<T> + Clone + Send + Sync + 'static,
    ) -> Self {
        if const { !T::IS_A_FLAG } {
            return Self::computed(answer);
        }
        let bare = answer.clone();
        let explained = Self::computed(move |look| match &call {
            Some(call) => T::given_by(answer(look), call, look),
            None => answer(look),
        });
        Self { holds: Some(Arc::new(move |look| bare(look).is_some_and(T::into_flag))), ..explained }
    }

    /// The same value, worked out in another way. A flag is still explained by the code that it had.
    #[doc(hidden)]
    pub fn with_quicker_code<T: Value<H>>(
        self,
        code: impl Fn(Looking<H>) -> Option<T> + Send + Sync + 'static,
    ) -> Self {
        if const { T::IS_A_FLAG } {
            return Self { holds: Some(Arc::new(move |look| code(look).is_some_and(T::into_flag))), ..self };
        }
        Self { code: Self::computed(code).code, ..self }
    }

    /// A flag. `explain` is used only while the host is explaining.
    pub(super) fn of_a_flag(
        holds: impl Fn(Looking<H>) -> bool + Send + Sync + 'static,
        explain: impl Fn(Looking<H>) -> Check + Send + Sync + 'static,
    ) -> Self {
        let holds: Holds<H> = Arc::new(holds);
        let bare = holds.clone();
        let check =
            move |look: Looking<H>| Some(if H::is_explaining(look) { explain(look) } else { bare(look).into() });
        Self { holds: Some(holds), ..Self::computed(check) }
    }

    pub(crate) fn action(perform: impl Fn(&mut Acting<H>) + Send + Sync + 'static) -> Self {
        Self::new(Type::Action, Arc::new(perform) as Perform<H>)
    }

    /// The same value or action, with a witness to each time that it is worked out.
    pub(crate) fn witnessed(&self, witness: Witness<H>) -> Self {
        let Some(kind) = self.kind.value() else {
            let perform = self.perform();
            return Self::action(move |acting| {
                (witness.before)(acting.look());
                perform(acting);
                (witness.after)(acting.look(), witness.number, None);
            });
        };
        kind.witnessed(self, witness)
    }

    pub(super) fn with_number(mut self, number: WrittenNumber) -> Self {
        self.makeup.numbers = vec![number];
        self
    }

    /// Notes what it is made of.
    pub(super) fn made_of<'a>(mut self, parts: impl IntoIterator<Item = &'a Self>) -> Self {
        for part in parts {
            self.makeup.add(&part.makeup);
        }
        self
    }

    /// Notes that it is worked out only if `guard` holds.
    pub(super) fn guard_with(&mut self, guard: &Self) {
        self.makeup.reads_any_message &= !guard.needs_a_message;
    }

    /// Its code. If its type is not `T`'s, as that of `none` is not, the value is always missing.
    pub fn eval<T: Value<H>>(&self) -> Eval<H, T> {
        self.code.downcast_ref().cloned().unwrap_or(Eval::Fixed(None))
    }

    /// Its code as a condition.
    pub(super) fn flag(&self) -> FlagCode<H> {
        let explained = self.eval::<Check>();
        let check = explained.clone();
        let holds =
            self.holds.clone().unwrap_or_else(|| Arc::new(move |look| check.get(look).is_some_and(|it| it.holds())));
        FlagCode { holds, explained }
    }

    /// Its code as an action. If the term is `none`, that does nothing.
    pub(super) fn perform(&self) -> Perform<H> {
        self.code.downcast_ref().cloned().unwrap_or(Arc::new(|_| {}))
    }

    /// Its value, if that is known at loading.
    pub(super) fn fixed_value<T: Value<H>>(&self) -> Option<T> {
        if let Eval::Fixed(value) = self.eval() { value } else { None }
    }

    /// Its text, if that is known at loading.
    pub(super) fn literal(&self) -> Option<Text> {
        self.fixed_value()
    }
}

impl<H: Host> Clone for Term<H> {
    fn clone(&self) -> Self {
        Self {
            code: self.code.clone(),
            holds: self.holds.clone(),
            makeup: self.makeup.clone(),
            origin: self.origin.clone(),
            note: self.note.clone(),
            ..*self
        }
    }
}
