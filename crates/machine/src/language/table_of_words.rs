//! The macro `words!`.

/// Adds a whole table of words to a vocabulary, with their meanings as doc comments. It suits a large one.
///
/// The first line gives the vocabulary, a name for `me`, and its types in a sense and in an action. Each word is a
/// `Call`, a `Method`, a `Field` or an `Operator`, and one with no `->` is an action.
///
/// ```
/// use antnest_machine::{Game, Words, words};
///
/// struct Guard { ammo: u32 }
///
/// impl Game for Guard {
///     type Me<'a> = Guard;
/// }
///
/// let words = words! { Words::<Guard>::standard(), me: &Guard, &mut Guard;
///     "Guns" {
///         /// Rounds left in its gun.
///         Call ammo() -> u32 = me.ammo;
///         /// Fills its gun.
///         Call load(rounds: u32) = me.ammo = rounds;
///     }
/// };
/// assert!(words.page().contains("`load(rounds)`"));
/// ```
#[macro_export]
macro_rules! words {
    ($start:expr, $me:ident: $looking:ty, $acting:ty; $($section:literal {$(
        $(#[doc = $about:literal])+
        $style:ident $name:tt($($parameter:ident: $type:ty),*) $(-> $result:ty)? = $body:expr
        $(, $fact:ident($($value:expr),*))*;
    )*})*) => {{
        let mut words = $start;
        $(
            words = words.section($section);
            $(
                let usage = $crate::language::Usage {
                    style: $crate::language::syntax::Style::$style,
                    name: stringify!($name).trim_matches('"').to_owned(),
                    parameters: vec![$(stringify!($parameter).to_owned()),*],
                };
                #[allow(unused_variables)]
                let code = $crate::words!(@code $me $looking, $acting, ($($parameter: $type),*) $(-> $result)? = $body);
                words = $crate::words!(@add $($result)?)(words, &usage.to_string(), concat!($($about),+), code);
                $(words = words.$fact($($value),*);)*
            )*
        )*
        words
    }};
    (@code $me:ident $looking:ty, $acting:ty, ($($parameter:ident: $type:ty),*) -> $result:ty = $body:expr) => {
        |$me: $looking, $($parameter: $type),*| -> $result { $body }
    };
    (@code $me:ident $looking:ty, $acting:ty, ($($parameter:ident: $type:ty),*) = $body:expr) => {
        |$me: $acting, $($parameter: $type),*| { $body; }
    };
    (@add $result:ty) => { $crate::Words::sense };
    (@add) => { $crate::Words::action };
}
