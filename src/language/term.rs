//! An expression that has been checked: its type, and the code that works it out.

use std::any::Any;
use std::sync::Arc;

use super::memory::Me;
use super::recipe::Recipe;
use super::types::{Text, Type, Typed};

type Compute<T> = Arc<dyn Fn(&Me) -> Option<T> + Send + Sync>;
pub(super) type Perform = Arc<dyn Fn(&mut Me) + Send + Sync>;

/// The commonest cases need no call. With only three, telling them apart needs no jump table either.
#[derive(Clone)]
pub(super) enum Eval<T> {
    Fixed(Option<T>),
    Stored { place: usize, is_memory: bool },
    Computed(Compute<T>),
}

impl<T: Typed> Eval<T> {
    /// `None` is a value that is missing.
    #[inline(always)]
    pub fn get(&self, me: &Me) -> Option<T> {
        match self {
            Self::Computed(compute) => compute(me),
            Self::Fixed(value) => value.clone(),
            &Self::Stored { place, is_memory } => {
                T::from_datum(if is_memory { me.memory.values.get(place) } else { me.constants.get(place) }?)
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct Term {
    pub kind: Type,
    /// The `Eval` of its type, or a `Perform`.
    code: Arc<dyn Any + Send + Sync>,
    /// The numbers that are written in it, for explanations: a constant by its place, or a plain number.
    pub numbers: Vec<Written>,
    /// How many parts it has, with every `let` written out.
    pub size: u64,
    /// How it is made, if it is a plain search.
    pub recipe: Option<Arc<Recipe>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Written {
    Constant(usize, Text),
    Number(f32),
}

impl Term {
    fn new(kind: Type, code: impl Any + Send + Sync) -> Self {
        Self { kind, code: Arc::new(code), numbers: Vec::new(), size: 1, recipe: None }
    }

    pub fn none() -> Self {
        Self::new(Type::None, ())
    }

    pub fn of<T: Typed>(eval: Eval<T>) -> Self {
        Self::new(T::TYPE, eval)
    }

    pub fn fixed<T: Typed>(value: T) -> Self {
        Self::of(Eval::Fixed(Some(value)))
    }

    pub fn computed<T: Typed>(compute: impl Fn(&Me) -> Option<T> + Send + Sync + 'static) -> Self {
        Self::of(Eval::Computed(Arc::new(move |me| T::vetted(compute(me), me))))
    }

    pub fn action(perform: impl Fn(&mut Me) + Send + Sync + 'static) -> Self {
        Self::new(Type::Action, Arc::new(perform) as Perform)
    }

    pub fn with_number(self, number: Written) -> Self {
        Self { numbers: vec![number], ..self }
    }

    /// Notes what it is made of.
    pub fn made_of<'a>(mut self, parts: impl IntoIterator<Item = &'a Self>) -> Self {
        for part in parts {
            self.size += part.size;
            for &number in &part.numbers {
                if !self.numbers.contains(&number) {
                    self.numbers.push(number);
                }
            }
        }
        self
    }

    /// Its type has been checked: it is `T`'s, or else that of `none`.
    pub fn eval<T: Typed>(&self) -> Eval<T> {
        self.code.downcast_ref().cloned().unwrap_or(Eval::Fixed(None))
    }

    /// `none` does nothing.
    pub fn perform(&self) -> Perform {
        self.code.downcast_ref().cloned().unwrap_or(Arc::new(|_| {}))
    }

    /// Its text, if that is known before the world runs.
    pub fn literal(&self) -> Option<Text> {
        if let Eval::Fixed(text) = self.eval() { text } else { None }
    }
}
