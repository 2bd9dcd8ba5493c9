//! The ways in which a word's closure may take or give a value of the language.

use glam::Vec2;

use super::host::{Host, Looking};
use super::value::Value;
use crate::check::Check;

/// A type that a word's closure may take or give: any [`Value`], `bool`, `[f32; 2]` for a point, Rust's usual numbers,
/// a `Vec` of what a list can hold, or an `Option` of one of those if the word deals with `none` itself. `How` only
/// tells these apart.
#[diagnostic::on_unimplemented(note = "make a type of your own known with `antnest_machine::value!`")]
pub trait Passed<H: Host, How>: Sized {
    /// What the language sees.
    type Value: Value<H>;
    /// Whether it can stand for `none`.
    #[doc(hidden)]
    const MAY_BE_NONE: bool = false;

    /// Converts an argument. If this gives `None`, the word is not run.
    fn take(value: Option<Self::Value>, look: Looking<H>) -> Option<Self>;
    /// The word's result.
    fn give(self, look: Looking<H>) -> Option<Self::Value>;
}

pub struct AsItIs;
pub struct Converted;

impl<H: Host, T: Value<H>> Passed<H, AsItIs> for T {
    type Value = T;

    #[inline]
    fn take(value: Option<T>, _: Looking<H>) -> Option<T> {
        value
    }

    #[inline]
    fn give(self, _: Looking<H>) -> Option<T> {
        Some(self)
    }
}

impl<H: Host, How, T: Passed<H, How>> Passed<H, Option<How>> for Option<T> {
    type Value = T::Value;
    const MAY_BE_NONE: bool = true;

    #[inline]
    fn take(value: Option<T::Value>, look: Looking<H>) -> Option<Self> {
        Some(T::take(value, look))
    }

    #[inline]
    fn give(self, look: Looking<H>) -> Option<T::Value> {
        self?.give(look)
    }
}

macro_rules! converted {
    ($type:ty: $value:ty, $take:expr, $give:expr) => {
        impl<H: Host> Passed<H, Converted> for $type {
            type Value = $value;

            #[inline]
            fn take(value: Option<$value>, _: Looking<H>) -> Option<Self> {
                value.map($take)
            }

            #[inline]
            fn give(self, _: Looking<H>) -> Option<$value> {
                Some(self).map($give)
            }
        }
    };
}

converted!(bool: Check, |check| check.holds(), Check::from);
converted!([f32; 2]: Vec2, Vec2::into, Vec2::from);
converted!(f64: f32, f64::from, |number| number as f32);

/// Every whole number up to this one is exactly an `f32`.
const ALL_EXACT: u128 = 1 << f32::MANTISSA_DIGITS;

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl<H: Host> Passed<H, Converted> for $type {
            type Value = f32;

            #[inline]
            fn take(value: Option<f32>, look: Looking<H>) -> Option<Self> {
                let whole = value?.round();
                if !(Self::MIN as f32..=Self::MAX as f32).contains(&whole) {
                    H::note_slip(look, "gave a word a number outside its integer's range, so it got the nearest within");
                }
                Some(whole as Self)
            }

            #[inline]
            fn give(self, look: Looking<H>) -> Option<f32> {
                if (self as i128).unsigned_abs() <= ALL_EXACT || self as f32 as Self == self {
                    return Some(self as f32);
                }
                H::note_slip(look, "got an integer with too many digits for a number, and so none: an id needs `value!`");
                None
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64);
