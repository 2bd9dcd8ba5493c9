//! Memory that one species has in common, within one colony.

use std::marker::PhantomData;
use std::sync::Arc;

use antnest_machine::language::{Change, Datum};
use glam::Vec2;
use serde::de::DeserializeOwned;

use super::me::Role;
use super::{Me, Slip};
use crate::space::{Command, DeclaredMemory, Id, Variables};
use crate::time::Tick;

/// The name and the type of one shared memory. List it with [`Species::shares`](crate::Species::shares).
///
/// ```
/// use antnest::{Creature, Shared, Species, State, testing::Lab};
///
/// const BUZZES: Shared<f32> = Shared::new("buzzes");
///
/// #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
/// struct Bee;
///
/// static BUZZING: State<Bee> = State::<Bee>::new("buzzing").think(|bee| bee.add_to(BUZZES, 1.0));
/// # impl Creature for Bee {
/// #     type Constants = ();
/// #     const START: &'static State<Self> = &BUZZING;
/// # }
///
/// let mut lab = Lab::with(Species::new::<Bee>("bee").shares(BUZZES));
/// let bees = [lab.place("bee", [10.0, 10.0]), lab.place("bee", [90.0, 10.0])];
/// lab.step();
/// assert_eq!(lab.world().recall::<u32>(bees[0], "buzzes")?, 2);
/// # Ok::<(), antnest::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Shared<T> {
    name: &'static str,
    kind: PhantomData<T>,
}

impl<T: Shareable> Shared<T> {
    /// It starts as 0, `false` or `None`.
    pub const fn new(name: &'static str) -> Self {
        Self { name, kind: PhantomData }
    }

    pub(crate) fn added_to(self, others: Variables) -> Variables {
        let read = Arc::new(|json| serde_json::from_value(json).ok().and_then(T::to_datum));
        let declared = DeclaredMemory { name: self.name, kind: format!("a `{}`", std::any::type_name::<T>()), read };
        others.with(declared, T::default().to_datum().unwrap_or(Datum::None))
    }
}

/// What a [`Shared`] can hold: `f32`, `bool`, or an `Option` of a [`Vec2`], an [`Id`] or a [`Tick`].
pub trait Shareable: Default + DeserializeOwned + 'static {
    #[doc(hidden)]
    fn to_datum(self) -> Option<Datum>;
    #[doc(hidden)]
    fn from_datum(datum: &Datum) -> Self;
}

macro_rules! shareable {
    ($($type:ty: |$value:ident| $to:expr, $pattern:pat => $from:expr;)*) => {$(
        impl Shareable for $type {
            fn to_datum(self) -> Option<Datum> {
                let $value = self;
                $to
            }

            fn from_datum(datum: &Datum) -> Self {
                if let $pattern = *datum { $from } else { Self::default() }
            }
        }
    )*};
}

shareable! {
    f32: |number| number.is_finite().then_some(Datum::Number(number)), Datum::Number(number) => number;
    bool: |flag| Some(Datum::Flag(flag)), Datum::Flag(flag) => flag;
    Option<Vec2>: |point| point.map_or(Some(Datum::None), |it| it.is_finite().then_some(Datum::Point(it))),
        Datum::Point(point) => Some(point);
    Option<Id>: |id| Some(id.map_or(Datum::None, |id| Datum::Handle(id.number()))), Datum::Handle(id) => Id::new(id);
    Option<Tick>: |tick| Some(tick.map_or(Datum::None, |tick| Datum::Moment(tick.0.into()))),
        Datum::Moment(tick) => Some(Tick(tick as u32));
}

/// # Shared memory
///
/// All read what it held when the tick began. Writes land between ticks, in id order.
impl<R: Role> Me<'_, R> {
    /// What its species has in common, within its colony.
    pub fn shared<T: Shareable>(&self, shared: Shared<T>) -> T {
        self.place_of_shared(shared.name).map_or_else(T::default, |place| T::from_datum(&self.all_shared()[place]))
    }

    /// Writes a shared memory. Of several who do so in one tick, the youngest wins.
    pub fn share<T: Shareable>(&mut self, shared: Shared<T>, value: T) {
        if let Some((place, datum)) = self.place_of_shared(shared.name).zip(value.to_datum()) {
            self.change_shared(place, Change::Set(datum));
        }
    }

    /// Adds to a shared number. What several add in one tick adds up.
    pub fn add_to(&mut self, shared: Shared<f32>, amount: f32) {
        if let Some(place) = self.place_of_shared(shared.name) {
            self.change_shared(place, Change::Add(Datum::Number(amount)));
        }
    }

    pub(crate) fn change_shared(&mut self, place: usize, change: Change) {
        if !self.is_out_of_play() {
            self.ask(Command::Share(place, change));
        }
    }

    pub(crate) fn all_shared(&self) -> &[Datum] {
        self.shared_variables().map_or(&[], |shared| &shared.values)
    }

    fn shared_variables(&self) -> Option<&Variables> {
        self.turn.context.view.shared.get(&(self.turn.config.species, self.turn.config.colony))
    }

    fn place_of_shared(&self, name: &str) -> Option<usize> {
        let place = self.shared_variables().and_then(|shared| shared.place_of(name));
        if place.is_none() {
            self.turn.note_slip(Slip::Other(format!("has no shared memory `{name}`: list it with `Species::shares`")));
        }
        place
    }
}
