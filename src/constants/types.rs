//! The Rust types that a constant can have.

use antnest_machine::Span;
use std::ops::Deref;

use glam::Vec2;

use super::{ConstantValue, Kind};

/// A type that [`constants!`](crate::constants) accepts.
#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "a constant can't be a `{Self}`",
    note = "use f32, u32, bool, Span, Pick, SpeciesName, BehaviourName or Vec<Vec2>"
)]
pub trait Setting {
    /// How a default is written in the declaration.
    type Written;
    const KIND: Kind;
    fn write(default: Self::Written) -> ConstantValue;
    /// The value has been checked against `KIND`.
    fn read(value: &ConstantValue) -> Self;
}

/// Which of several candidates a creature goes for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick {
    /// The one with the lowest id.
    Oldest,
    /// The closest one.
    Nearest,
}

/// A constant that names a species, or `"none"`. It reads as a `&str`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpeciesName(String);

/// A constant that names a behaviour. It reads as a `&str`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BehaviourName(String);

macro_rules! setting {
    ($type:ty, $kind:expr, |$default:ident: $written:ty| $write:expr, |$value:ident| $read:expr) => {
        impl Setting for $type {
            type Written = $written;
            const KIND: Kind = $kind;

            fn write($default: $written) -> ConstantValue {
                $write
            }

            fn read($value: &ConstantValue) -> Self {
                $read
            }
        }
    };
}

setting!(f32, Kind::Number, |n: f64| ConstantValue::Number(n), |v| v.number() as f32);
setting!(u32, Kind::Count, |n: u32| ConstantValue::Number(n.into()), |v| v.number() as u32);
setting!(bool, Kind::Flag, |flag: bool| ConstantValue::Flag(flag), |v| *v == ConstantValue::Flag(true));
setting!(Vec2, Kind::Size, |pair: [f64; 2]| ConstantValue::pair(pair), |v| v.numbers().map(|n| n as f32).into());
setting!([u32; 2], Kind::Counts, |pair: [f64; 2]| ConstantValue::pair(pair), |v| v.numbers().map(|n| n as u32));
setting!(
    Vec<Vec2>,
    Kind::Points,
    |points: &'static [[f64; 2]]| ConstantValue::List(points.iter().copied().map(ConstantValue::pair).collect()),
    |v| v.points()
);
setting!(SpeciesName, Kind::Species, |name: &'static str| ConstantValue::Text(name.into()), |v| Self(v.text().into()));
setting!(BehaviourName, Kind::Behaviour, |name: &'static str| ConstantValue::Text(name.into()), |v| Self(
    v.text().into()
));
setting!(Span, Kind::Span, |pair: [f64; 2]| ConstantValue::pair(pair), |v| {
    let [low, high] = v.numbers().map(|n| n as f32);
    Self { low, high }
});
setting!(Pick, Kind::Choice(&["oldest", "nearest"]), |name: &'static str| ConstantValue::Text(name.into()), |v| {
    if v.text() == "nearest" { Self::Nearest } else { Self::Oldest }
});

impl Deref for SpeciesName {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Deref for BehaviourName {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}
