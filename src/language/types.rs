//! The types of the language, and the Rust types that stand for them.

use std::sync::Arc;

use glam::Vec2;
use serde::Deserialize;

use super::memory::{Datum, Me};
use crate::brain::Check;
use crate::constants::Span;
use crate::space::{Id, Message, Pose, Region, Scent, Who};
use crate::time::Tick;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Type {
    Number,
    Flag,
    Text,
    Point,
    Entity,
    Moment,
    Span,
    Region,
    Points,
    /// The rest can't be kept in a memory.
    #[serde(skip)]
    Nest,
    #[serde(skip)]
    Controls,
    #[serde(skip)]
    Search,
    #[serde(skip)]
    Message,
    #[serde(skip)]
    Who,
    #[serde(skip)]
    Scent,
    #[serde(skip)]
    Pose,
    /// That of `none`, which fits wherever a value does.
    #[serde(skip)]
    None,
    #[serde(skip)]
    Action,
}

impl Type {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// For a sentence.
    pub fn a(self) -> String {
        match self {
            Self::Flag => "a flag (true or false)".to_owned(),
            Self::Points => "a list of points".to_owned(),
            Self::Who => "a species or a side, in quotes".to_owned(),
            Self::Scent | Self::Pose => format!("a {}'s name, in quotes", self.name()),
            Self::Text | Self::None | Self::Controls => self.name(),
            Self::Entity | Self::Action => format!("an {}", self.name()),
            _ => format!("a {}", self.name()),
        }
    }
}

pub(super) type Text = &'static str;
pub(super) type Points = Arc<[Vec2]>;
pub(super) type Whom = Who<'static>;

/// A creature has one nest and one set of controls, so these need hold nothing.
#[derive(Clone, Copy)]
pub(super) struct OwnNest;
#[derive(Clone, Copy)]
pub(super) struct OwnControls;

/// A search that has not been made yet.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub who: Whom,
    pub range: f32,
    pub around: Option<Vec2>,
    pub cone: Option<f32>,
    pub to_edge: bool,
    pub inside: bool,
    pub reachable: bool,
    pub through_walls: bool,
}

pub(super) trait Typed: Clone + Send + Sync + 'static {
    const TYPE: Type;

    fn from_datum(_: &Datum) -> Option<Self> {
        None
    }

    /// With none, it can't be kept.
    fn to_datum(self) -> Option<Datum> {
        None
    }

    /// Has the last word on what a word has worked out. This is what keeps a NaN out of the world.
    #[inline]
    fn vetted(value: Option<Self>, _: &Me) -> Option<Self> {
        value
    }
}

macro_rules! typed {
    ($type:ty: $name:ident $(, kept if |$value:pat_param| $can_be_kept:expr)? $(, sane if |$sane:pat_param| $is_sane:expr)?) => {
        impl Typed for $type {
            const TYPE: Type = Type::$name;
            $(
                #[inline]
                fn from_datum(datum: &Datum) -> Option<Self> {
                    if let Datum::$name(value) = datum { Some(Clone::clone(value)) } else { None }
                }

                fn to_datum(self) -> Option<Datum> {
                    Some(self).filter(|$value| $can_be_kept).map(Datum::$name)
                }
            )?
            $(
                #[inline]
                fn vetted(value: Option<Self>, _: &Me) -> Option<Self> {
                    value.filter(|$sane| $is_sane)
                }
            )?
        }
    };
}

typed!(f32: Number, kept if |number| number.is_finite(), sane if |number| !number.is_nan());
typed!(Vec2: Point, kept if |_| true, sane if |point| point.abs().cmplt(Vec2::splat(1e8)).all());
typed!(Span: Span, kept if |_| true, sane if |span| span.low.abs() < 1e8 && span.high.abs() < 1e8);
typed!(Region: Region, kept if |_| true, sane if |region| region.min.abs().max(region.max.abs()).max_element() < 1e8);
typed!(Text: Text, kept if |_| true);
typed!(Id: Entity, kept if |_| true);
typed!(Tick: Moment, kept if |_| true);
typed!(Points: Points, kept if |_| true);
typed!(OwnNest: Nest);
typed!(OwnControls: Controls);
typed!(Query: Search);
typed!(Message: Message);
typed!(Whom: Who);
typed!(Scent: Scent);
typed!(Pose: Pose);

impl Typed for Check {
    const TYPE: Type = Type::Flag;

    fn from_datum(datum: &Datum) -> Option<Self> {
        Some((*datum == Datum::Flag(true)).into())
    }

    fn to_datum(self) -> Option<Datum> {
        Some(Datum::Flag(self.holds()))
    }

    /// A question about what is missing has the answer no.
    #[inline]
    fn vetted(value: Option<Self>, me: &Me) -> Option<Self> {
        value.or_else(|| Some(me.fact("what it asks about is there", false)))
    }
}

/// How a word takes or gives a value: as `T`, or as `Option<T>` if it deals with a missing one itself.
pub(super) trait Passed: Sized {
    type Value: Typed;

    fn take(value: Option<Self::Value>) -> Option<Self>;
    fn give(self) -> Option<Self::Value>;
}

impl<T: Typed> Passed for T {
    type Value = T;

    #[inline]
    fn take(value: Option<T>) -> Option<T> {
        value
    }

    #[inline]
    fn give(self) -> Option<T> {
        Some(self)
    }
}

impl<T: Typed> Passed for Option<T> {
    type Value = T;

    #[inline]
    fn take(value: Option<T>) -> Option<Self> {
        Some(value)
    }

    #[inline]
    fn give(self) -> Self {
        self
    }
}

/// Calls a generic function with the Rust type that stands for a [`Type`]. `none` and actions have none.
macro_rules! with_type {
    ($kind:expr, $function:ident $arguments:tt) => {
        with_type!($kind, $function $arguments; Number f32, Flag crate::brain::Check, Text super::types::Text,
            Point glam::Vec2, Entity crate::space::Id, Moment crate::time::Tick, Span crate::constants::Span,
            Region crate::space::Region, Points super::types::Points, Nest super::types::OwnNest,
            Controls super::types::OwnControls, Search super::types::Query, Message crate::space::Message,
            Who super::types::Whom, Scent crate::space::Scent, Pose crate::space::Pose)
    };
    ($kind:expr, $function:ident $arguments:tt; $($name:ident $type:ty),*) => {
        match $kind {
            $(Type::$name => Some($function::<$type> $arguments),)*
            Type::None | Type::Action => None,
        }
    };
}
pub(super) use with_type;
