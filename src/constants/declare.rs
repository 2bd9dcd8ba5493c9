//! The `constants!` macro.

/// Declares a struct of constants, each with its meaning, default, range and [`Unit`](crate::Unit).
///
/// A constant is an `f32`, a `u32`, a [`Span`](crate::Span), a `bool`, a [`Pick`](crate::Pick), a [`SpeciesName`](crate::SpeciesName), a [`BehaviourName`](crate::BehaviourName), or
/// a `Vec<Vec2>`, which is a list of points that the window draws as a route.
/// Numbers need a range and a unit. Add `at_birth` to one that a creature reads only when it is born, so that
/// its slider says so.
///
/// ```
/// antnest::constants! {
///     pub struct SnailConstants {
///         /// How fast a snail crawls.
///         speed: antnest::Span = [4.0, 9.0], 0.0..=100.0, PixelsPerSecond;
///         /// The health it is born with.
///         health: u32 = 3, 1..=100, Health, at_birth;
///         /// Whether it hides from ants.
///         shy: bool = true;
///         /// Where it goes.
///         route: Vec<antnest::Vec2> = &[[40.0, 40.0], [200.0, 60.0]];
///     }
/// }
/// ```
#[macro_export]
macro_rules! constants {
    (
        $(#[$about:meta])*
        $visible:vis struct $name:ident {$(
            $(#[doc = $meaning:literal])*
            $field:ident: $type:ty = $default:expr $(, $range:expr, $unit:ident $(, $applies:ident)?)?;
        )*}
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug)]
        $visible struct $name {$(
            $(#[doc = $meaning])*
            pub $field: $type,
        )*}

        impl $crate::Constants for $name {
            fn declare() -> Vec<$crate::__private::Constant> {
                vec![$(
                    $crate::__private::Constant::new::<$type>(stringify!($field), $crate::constants!(@meaning $field $($meaning)*), $default)
                        $(.within($range, $crate::Unit::$unit) $(.$applies())?)?,
                )*]
            }

            fn read(_value_of: &dyn Fn(&str) -> $crate::__private::ConstantValue) -> Self {
                Self {$(
                    $field: $crate::__private::Setting::read(&_value_of(stringify!($field))),
                )*}
            }
        }
    };
    (@meaning $field:ident) => {
        compile_error!(concat!("the constant `", stringify!($field), "` needs a `///` comment above it that says what it means"))
    };
    (@meaning $field:ident $($line:literal)+) => {
        concat!($($line),+)
    };
    ($(#[$about:meta])* $visible:vis struct $name:ident { $($constants:tt)* }) => {
        $crate::constants!(@find_the_mistake $($constants)*);
    };
    (@find_the_mistake $(#[doc = $meaning:literal])* $field:ident: $type:ty = $default:expr $(, $range:expr, $unit:ident $(, $applies:ident)?)?; $($rest:tt)*) => {
        $crate::constants!(@find_the_mistake $($rest)*);
    };
    (@find_the_mistake $(#[$($attribute:tt)*])* pub $field:ident $($rest:tt)*) => {
        compile_error!(concat!("remove `pub` from the constant `", stringify!($field), "`: every constant is public"));
    };
    (@find_the_mistake $(#[$($attribute:tt)*])* $field:ident $($rest:tt)*) => {
        compile_error!(concat!(
            "write the constant `", stringify!($field), "` as `NAME: TYPE = DEFAULT;`, or for a number as ",
            "`NAME: f32 = 5.0, 0.0..=100.0, Pixels;`: with a range, a unit and a semicolon, and only `///` comments above"
        ));
    };
    ($($anything:tt)*) => {
        compile_error!("`constants!` takes one `struct NAME { … }`, with a `NAME: TYPE = DEFAULT;` for each constant");
    };
}
