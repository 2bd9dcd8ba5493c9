//! Constants, each declared once. The file key, `--set`, the slider, validation and the reference page all come
//! from that declaration.

mod declare;
mod kind;
mod types;
mod value;

pub use antnest_machine::Span;
pub use kind::Kind;
pub(crate) use kind::Names;
pub use types::{BehaviourName, Pick, Setting, SpeciesName};
pub use value::ConstantValue;
pub(crate) use value::Settings;

/// A struct made by [`constants!`](crate::constants), or `()` for none. Do not implement it by hand.
pub trait Constants: Send + Sync + 'static {
    #[doc(hidden)]
    fn declare() -> Vec<Constant>;
    #[doc(hidden)]
    fn read(value_of: &dyn Fn(&str) -> ConstantValue) -> Self;
}

impl Constants for () {
    fn declare() -> Vec<Constant> {
        Vec::new()
    }

    fn read(_: &dyn Fn(&str) -> ConstantValue) {}
}

/// What a constant is measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// A plain number.
    Plain,
    /// A distance.
    Pixels,
    /// A speed.
    PixelsPerSecond,
    /// An acceleration.
    PixelsPerSecondSquared,
    /// A time.
    Seconds,
    /// A rate.
    PerSecond,
    /// An angle.
    Degrees,
    /// A rate of turn.
    DegreesPerSecond,
    /// Points of health.
    Health,
    /// Loads, as a nest's store counts them.
    Loads,
    /// Strength of scent.
    Scent,
}

impl Unit {
    pub(crate) const ALL: [Self; 11] = [
        Self::Plain,
        Self::Pixels,
        Self::PixelsPerSecond,
        Self::PixelsPerSecondSquared,
        Self::Seconds,
        Self::PerSecond,
        Self::Degrees,
        Self::DegreesPerSecond,
        Self::Health,
        Self::Loads,
        Self::Scent,
    ];

    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Plain => "",
            Self::Pixels => "pixels",
            Self::PixelsPerSecond => "pixels a second",
            Self::PixelsPerSecondSquared => "pixels a second²",
            Self::Seconds => "seconds",
            Self::PerSecond => "a second",
            Self::Degrees => "degrees",
            Self::DegreesPerSecond => "degrees a second",
            Self::Health => "health",
            Self::Loads => "loads",
            Self::Scent => "scent",
        }
    }
}

/// When a changed value takes effect in a running world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Applies {
    Now,
    AtBirth,
    AtRestart,
}

/// One constant's declaration.
#[derive(Clone, Debug)]
pub struct Constant {
    pub(crate) key: String,
    pub(crate) meaning: String,
    pub(crate) default: ConstantValue,
    pub(crate) kind: Kind,
    pub(crate) low: f64,
    pub(crate) high: f64,
    pub(crate) unit: Unit,
    pub(crate) applies: Applies,
}

#[doc(hidden)]
impl Constant {
    pub fn new<T: Setting>(key: &str, meaning: &str, default: T::Written) -> Self {
        Self {
            key: key.to_owned(),
            meaning: meaning.trim().to_owned(),
            default: T::write(default),
            kind: T::KIND,
            low: if T::KIND == Kind::Points { -1e6 } else { 0.0 },
            high: 1e6,
            unit: Unit::Plain,
            applies: Applies::Now,
        }
    }

    pub fn within<T: Into<f64>>(self, range: std::ops::RangeInclusive<T>, unit: Unit) -> Self {
        let (low, high) = range.into_inner();
        Self { low: low.into(), high: high.into(), unit, ..self }
    }

    pub fn at_birth(self) -> Self {
        Self { applies: Applies::AtBirth, ..self }
    }

    pub(crate) fn at_restart(self) -> Self {
        Self { applies: Applies::AtRestart, ..self }
    }
}

impl Constant {
    /// The part of the key before the dot, and the part after it.
    pub(crate) fn section_and_name(&self) -> (&str, &str) {
        self.key.split_once('.').unwrap_or(("", &self.key))
    }
}

/// Gives a constant's value by its name, without the part before the dot.
pub(crate) type Lookup<'a> = &'a dyn Fn(&str) -> ConstantValue;
