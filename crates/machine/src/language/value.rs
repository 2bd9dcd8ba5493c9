//! The Rust types that stand for the language's.

use glam::Vec2;
use serde_json::{Value as Json, from_value};

use super::datum::{Datum, Text, infinity_in};
use super::host::{Call, Host, Looking};
use super::types::Type;
use super::words::Words;
use crate::check::Check;
use crate::error::{Error, Result};
use crate::file::NameKind;
use crate::geometry::{Region, Span};
use crate::names;

/// A Rust type that words may take and give. [`value!`](crate::value) implements this in a line for any type that has
/// `Serialize` and `Deserialize`. For another type, give just the two constants: words can then pass it to each other,
/// but a memory can't keep it.
pub trait Value<H: Host>: Clone + Send + Sync + 'static {
    /// What a file calls the type.
    const NAME: &'static str;
    /// What one is, for the page of words.
    const ABOUT: &'static str;
    /// Whether a name in quotes may stand for one.
    const IS_NAMED: bool = false;
    /// What such a name is the name of.
    #[doc(hidden)]
    const NAMES: Option<NameKind> = None;
    /// Whether it is the type of conditions.
    #[doc(hidden)]
    const IS_A_FLAG: bool = false;
    /// What to write in place of a comparison with one, if even one with `none` would mislead.
    const INSTEAD_OF_COMPARING: Option<&'static str> = None;

    /// The type, for a sentence: "a number".
    fn in_words() -> String {
        with_an_article(Self::NAME)
    }

    /// What a memory holds at first. If this is `None`, the type can't be kept, compared, or given in a test.
    fn blank() -> Option<Datum> {
        None
    }

    /// Whether a memory of this type can be given `none`.
    fn may_be_none() -> bool {
        Self::blank() == Some(Datum::None)
    }

    /// The type of its items, if it is a list.
    fn item_type() -> Option<Type<H>> {
        None
    }

    /// Adds the words that come with the type, when a vocabulary first meets it.
    #[doc(hidden)]
    fn bring_words(words: Words<H>) -> Words<H> {
        words
    }

    /// The value that a memory holds.
    fn from_datum(_: &Datum) -> Option<Self> {
        None
    }

    /// The value, for a memory.
    fn to_datum(self) -> Option<Datum> {
        None
    }

    /// Whether a file takes two values to be equal.
    #[doc(hidden)]
    #[inline]
    fn equals(self, other: Self) -> bool {
        self.to_datum() == other.to_datum()
    }

    /// A value that comes from a test, a save or the host.
    fn read(_: Json) -> Option<Self> {
        None
    }

    /// The value that a name in quotes stands for.
    fn named(name: Text) -> Result<Self> {
        Self::read(name.into()).ok_or_else(|| Error::unknown(Self::NAME, name, []))
    }

    /// The names that its values have, if it is an enum.
    #[doc(hidden)]
    fn variants() -> &'static [Text] {
        &[]
    }

    /// Checks each value that a word has worked out, and may replace it. This is what keeps a NaN out of a game.
    #[inline]
    fn vetted(value: Option<Self>, _: Looking<H>) -> Option<Self> {
        value
    }

    /// Whether it holds, if it is a flag.
    #[doc(hidden)]
    #[inline(always)]
    fn into_flag(self) -> bool {
        false
    }

    /// The same value, as the result of one of the host's words.
    #[inline]
    fn given_by(value: Option<Self>, _: &Call, _: Looking<H>) -> Option<Self> {
        value
    }
}

pub(super) fn with_an_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" })
}

/// Makes one of your types a type of the language: `value!(GAME, TYPE, "NAME", "MEANING")`.
///
/// The type needs `Clone`, `Serialize` and `Deserialize`, and may be another crate's. Words can then take and give it,
/// and a file can compare it, declare a constant of it, and keep it in a memory, which starts as `none`. A plain variant
/// of an enum is written as its serde name in quotes. For lists of it too, add their name: `"NAME" / "PLURAL"`.
///
/// Two values are equal if all that serde writes of them is. Up to four 32-bit numbers or two 64-bit ones, such as an
/// entity or a `Vec3`, are kept in place. Storing anything larger allocates.
///
/// ```
/// use antnest_machine::{Game, Machine, Words, value};
///
/// #[derive(Clone, serde::Serialize, serde::Deserialize)]
/// #[serde(rename_all = "lowercase")]
/// enum Weapon { Knife, Rifle }
///
/// struct Soldier { weapon: Weapon }
///
/// impl Game for Soldier {
///     type Me<'a> = Soldier;
/// }
///
/// value!(Soldier, Weapon, "weapon" / "weapons", "Something to fight with.");
///
/// let words = Words::<Soldier>::standard()
///     .action("wield(weapon)", "Changes weapon.", |me: &mut Soldier, weapon: Weapon| me.weapon = weapon);
/// let text = |weapon| format!("start = 'armed'\nstates.armed.entry = \"wield('{weapon}')\"");
/// assert!(Machine::parse("soldier.toml", &text("rifle"), &words).is_ok());
/// assert!(Machine::parse("soldier.toml", &text("spoon"), &words).is_err());
///
/// let text = r#"
///     start = "armed"
///     constants.rack = { type = "weapons", value = ["knife", "rifle"] }
///     states.armed.entry = "wield(rack[1])"
/// "#;
/// let mut soldier = Soldier { weapon: Weapon::Knife };
/// Machine::parse("soldier.toml", text, &words)?.start(&mut soldier, 1);
/// assert!(matches!(soldier.weapon, Weapon::Rifle));
/// # Ok::<(), antnest_machine::Error>(())
/// ```
#[macro_export]
macro_rules! value {
    (@lists $game:ty, $list:literal) => {
        fn bring_words(words: $crate::Words<$game>) -> $crate::Words<$game> {
            words.with_lists_of::<Self>()
        }
    };
    ($game:ty, $type:ty, $name:literal $(/ $list:literal)?, $about:literal $(,)?) => {
        impl $crate::Value<$game> for $type {
            const NAME: &'static str = $name;
            const ABOUT: &'static str = $about;
            const IS_NAMED: bool = true;

            fn blank() -> Option<$crate::language::Datum> {
                Some($crate::language::Datum::None)
            }

            #[inline]
            fn from_datum(datum: &$crate::language::Datum) -> Option<Self> {
                let $crate::language::Datum::Other(value) = datum else { return None };
                value.get()
            }

            #[inline]
            fn to_datum(self) -> Option<$crate::language::Datum> {
                Some($crate::language::Datum::Other($crate::language::OwnValue::new(self)))
            }

            #[inline]
            fn equals(self, other: Self) -> bool {
                $crate::language::OwnValue::are_equal(self, other)
            }

            fn read(json: $crate::serde_json::Value) -> Option<Self> {
                $crate::language::from_json(&json).ok()
            }

            fn named(name: &'static str) -> ::std::result::Result<Self, $crate::Error> {
                $crate::language::from_name($name, name)
            }

            fn variants() -> &'static [&'static str] {
                $crate::language::variants_of::<Self>()
            }

            $($crate::value!(@lists $game, $list);)?
        }

        $(impl $crate::language::Item<$game> for $type {
            const LIST: &'static str = $list;
        })?
    };
}

/// A type that has a variant of its own in [`Datum`].
macro_rules! kept {
    ($type:ty, $variant:ident, $name:literal, $about:literal, blank $blank:expr, sane if |$value:pat_param| $is_sane:expr) => {
        impl<H: Host> Value<H> for $type {
            const NAME: &'static str = $name;
            const ABOUT: &'static str = $about;

            fn blank() -> Option<Datum> {
                Some($blank)
            }

            #[inline]
            fn from_datum(datum: &Datum) -> Option<Self> {
                if let Datum::$variant(value) = datum { Some(Clone::clone(value)) } else { None }
            }

            #[inline]
            fn to_datum(self) -> Option<Datum> {
                Some(Datum::$variant(self))
            }

            fn read(json: Json) -> Option<Self> {
                from_value(json).ok().filter(|$value: &Self| $is_sane)
            }

            #[inline]
            fn vetted(value: Option<Self>, look: Looking<H>) -> Option<Self> {
                const SLIP: &str =
                    concat!("got a ", $name, " with a NaN or a number of 100 million or more, and so none");
                value.filter(|$value| $is_sane || turn_away(look, SLIP))
            }
        }
    };
}

/// Tells of a value that can't be used. It returns `false`, for a filter.
#[cold]
#[inline(never)]
fn turn_away<H: Host>(look: Looking<H>, slip: &'static str) -> bool {
    H::note_slip(look, slip);
    false
}

#[inline]
pub(super) fn is_sane(point: Vec2) -> bool {
    point.abs().cmplt(Vec2::splat(1e8)).all()
}

kept!(Vec2, Point, "point", "A place or a way, with an `x` and a `y`.", blank Datum::None, sane if |point| is_sane(*point));
kept!(Span, Span, "span", "A range of numbers.", blank Datum::Span(Span { low: 0.0, high: 0.0 }),
    sane if |span| is_sane(Vec2::new(span.low, span.high)));
kept!(Region, Region, "region", "An upright rectangle.", blank Datum::Region(Region::around(Vec2::ZERO, 0.0)),
    sane if |region| is_sane(region.min) && is_sane(region.max));

impl<H: Host> Value<H> for f32 {
    const NAME: &'static str = "number";
    const ABOUT: &'static str = "A number, which may have a fraction.";

    fn blank() -> Option<Datum> {
        Some(Datum::Number(0.0))
    }

    #[inline]
    fn from_datum(datum: &Datum) -> Option<Self> {
        if let Datum::Number(number) = *datum { Some(number) } else { None }
    }

    #[inline]
    fn to_datum(self) -> Option<Datum> {
        (!self.is_nan()).then_some(Datum::Number(self))
    }

    fn read(json: Json) -> Option<Self> {
        let whole = json.as_i64().map(i128::from).or(json.as_u64().map(i128::from));
        let number = infinity_in(&json).or_else(|| from_value(json).ok().filter(|it: &f32| it.is_finite()))?;
        whole.is_none_or(|whole| number as i128 == whole).then_some(number)
    }

    #[inline]
    fn vetted(value: Option<Self>, look: Looking<H>) -> Option<Self> {
        value.filter(|number| !number.is_nan() || turn_away(look, "got a NaN for a number, and so none"))
    }
}

impl<H: Host> Value<H> for Text {
    const NAME: &'static str = "text";
    const ABOUT: &'static str = "Some letters in quotes.";

    fn in_words() -> String {
        "text".to_owned()
    }

    fn blank() -> Option<Datum> {
        Some(Datum::Text(""))
    }

    fn may_be_none() -> bool {
        true
    }

    #[inline]
    fn from_datum(datum: &Datum) -> Option<Self> {
        if let Datum::Text(text) = *datum { Some(text) } else { None }
    }

    fn to_datum(self) -> Option<Datum> {
        Some(Datum::Text(self))
    }

    fn read(json: Json) -> Option<Self> {
        names::keep(json.as_str()?).ok()
    }
}

impl<H: Host> Value<H> for Check {
    const NAME: &'static str = "flag";
    const ABOUT: &'static str = "True or false.";
    const IS_A_FLAG: bool = true;

    fn in_words() -> String {
        "a flag (true or false)".to_owned()
    }

    fn blank() -> Option<Datum> {
        Some(Datum::Flag(false))
    }

    #[inline]
    fn from_datum(datum: &Datum) -> Option<Self> {
        Some(matches!(datum, Datum::Flag(true)).into())
    }

    fn to_datum(self) -> Option<Datum> {
        Some(Datum::Flag(self.holds()))
    }

    fn read(json: Json) -> Option<Self> {
        json.as_bool().map(Self::from)
    }

    #[inline(always)]
    fn into_flag(self) -> bool {
        self.holds()
    }

    /// A question about what is missing has the answer no.
    #[inline]
    fn vetted(value: Option<Self>, look: Looking<H>) -> Option<Self> {
        value.or_else(|| Some(look.fact("what it asks about is there", false)))
    }

    /// A bare yes or no is explained by the call that gave it.
    #[inline(always)]
    fn given_by(value: Option<Self>, call: &Call, look: Looking<H>) -> Option<Self> {
        Some(if H::is_explaining(look) { explained_by(value, call) } else { value.unwrap_or(false.into()) })
    }
}

#[cold]
fn explained_by(answer: Option<Check>, call: &Call) -> Check {
    match answer {
        Some(check) if check.is_explained() => check,
        Some(check) => Check::new(check.holds(), true, || call.text.clone()),
        None => Check::new(false, true, || format!("{}, which is given none", call.text)),
    }
}
