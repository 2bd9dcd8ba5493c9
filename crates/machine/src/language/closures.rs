//! From a plain Rust closure to a word's types and code.
//!
//! Every argument is worked out first, so that one which is missing changes no later draw of the dice. A word whose
//! argument is missing is then missing too, and such an action does nothing, unless it takes an `Option`.

use super::host::{Acting, Call, Host, Looking, Skipped};
use super::passed::Passed;
use super::stand_in::{StandIn, argument};
use super::term::Term;
use super::types::Type;
use super::value::Value;

/// A closure that can be a sense: `|me: &Me, a: A, …| -> R`, with up to five arguments after `me`. They and the result
/// are [`Passed`].
#[diagnostic::on_unimplemented(
    message = "this closure can't be a sense",
    note = "write every parameter's type, as in `|me: &Enemy, range: f32| …`",
    note = "it may take and give numbers, `bool`, `[f32; 2]`, `&'static str`, a type from `value!`, or an `Option` of one"
)]
pub trait SenseFn<H: Host, Shape>: Clone + Send + Sync + 'static {
    /// Whether it is handed the game.
    const NEEDS_THE_GAME: bool;
    /// By argument, and then for its result: whether it is an `Option`.
    #[doc(hidden)]
    const MAY_BE_NONE: &[bool];
    /// The types of its arguments, and of its result.
    fn types() -> (Vec<Type<H>>, Type<H>);
    /// Its code for one call, whose arguments have been checked.
    fn build(self, call: Call, arguments: &[Term<H>]) -> Term<H>;
}

/// A closure that can be an action: `|me: &mut Me, a: A, …|`, with up to five [`Passed`] arguments after `me`.
#[diagnostic::on_unimplemented(
    message = "this closure can't be an action",
    note = "write every parameter's type, as in `|me: &mut Enemy, speed: f32| …`, and let it return `()`",
    note = "it may take numbers, `bool`, `[f32; 2]`, `&'static str`, a type from `value!`, or an `Option` of one"
)]
pub trait ActionFn<H: Host, Shape>: Clone + Send + Sync + 'static {
    /// Whether it is handed the game.
    const NEEDS_THE_GAME: bool;
    /// By argument: whether it is an `Option`.
    #[doc(hidden)]
    const MAY_BE_NONE: &[bool];
    /// The types of its arguments.
    fn types() -> Vec<Type<H>>;
    /// Its code for one call, whose arguments have been checked.
    fn build(self, call: Call, arguments: &[Term<H>]) -> Term<H>;
}

/// A closure that can be a [function](super::Words::function): `|a: A, …| -> R`, with up to five [`Passed`] arguments.
#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "this closure can't be a function",
    note = "write every parameter's type, and leave out `me`, as in `|a: Vec3, b: Vec3| a + b`",
    note = "it may take and give numbers, `bool`, `[f32; 2]`, `&'static str`, a type from `value!`, or an `Option` of one"
)]
pub trait PureFn<H: Host, Shape>: Clone + Send + Sync + 'static {
    /// By argument, and then for its result: whether it is an `Option`.
    #[doc(hidden)]
    const MAY_BE_NONE: &[bool];
    /// The types of its arguments, and of its result.
    fn types() -> (Vec<Type<H>>, Type<H>);
    /// Its code for one call, whose arguments have been checked.
    fn build(self, call: Call, arguments: &[Term<H>]) -> Term<H>;
}

/// The closure is handed the game, so a test stands in for it.
pub struct OfTheGame;
/// The closure is handed a [`Looking`] or an [`Acting`], and runs in a test as it does in a game.
pub struct OfTheMind;

macro_rules! closures {
    ($($argument:ident: $Type:ident $How:ident),*) => {
        impl<H: Host, F, R: Passed<H, How>, How, $($Type: Passed<H, $How>, $How),*>
            SenseFn<H, (OfTheGame, R, How, $($Type, $How),*)> for F
        where
            F: Fn(&H::Me<'_>, $($Type),*) -> R + Clone + Send + Sync + 'static,
        {
            const NEEDS_THE_GAME: bool = true;
            const MAY_BE_NONE: &[bool] = &[$($Type::MAY_BE_NONE,)* R::MAY_BE_NONE];

            fn types() -> (Vec<Type<H>>, Type<H>) {
                (vec![$(Type::of::<$Type::Value>()),*], Type::of::<R::Value>())
            }

            fn build(self, call: Call, arguments: &[Term<H>]) -> Term<H> {
                closures!(@evals arguments $($argument: $Type),*);
                let stand_in = StandIn::new(call.clone(), vec![$(argument::<H, $Type, $How>(&$argument)),*]);
                Term::of_a_word(Some(call), move |look| {
                    let Some(me) = look.me else { return stand_in.sense(look, R::MAY_BE_NONE) };
                    $(let $argument = $argument.get(look);)*
                    self(me, $($Type::take($argument, look)?),*).give(look)
                })
            }
        }

        impl<H: Host, F, R: Passed<H, How>, How, $($Type: Passed<H, $How>, $How),*>
            SenseFn<H, (OfTheMind, R, How, $($Type, $How),*)> for F
        where
            F: Fn(Looking<H>, $($Type),*) -> R + Clone + Send + Sync + 'static,
        {
            const NEEDS_THE_GAME: bool = false;
            const MAY_BE_NONE: &[bool] = &[$($Type::MAY_BE_NONE,)* R::MAY_BE_NONE];

            fn types() -> (Vec<Type<H>>, Type<H>) {
                (vec![$(Type::of::<$Type::Value>()),*], Type::of::<R::Value>())
            }

            fn build(self, _: Call, arguments: &[Term<H>]) -> Term<H> {
                closures!(@evals arguments $($argument: $Type),*);
                Term::of_a_word(None, move |look| {
                    $(let $argument = $argument.get(look);)*
                    self(look, $($Type::take($argument, look)?),*).give(look)
                })
            }
        }

        impl<H: Host, F, R: Passed<H, How>, How, $($Type: Passed<H, $How>, $How),*>
            PureFn<H, (R, How, $($Type, $How),*)> for F
        where
            F: Fn($($Type),*) -> R + Clone + Send + Sync + 'static,
        {
            const MAY_BE_NONE: &[bool] = &[$($Type::MAY_BE_NONE,)* R::MAY_BE_NONE];

            fn types() -> (Vec<Type<H>>, Type<H>) {
                (vec![$(Type::of::<$Type::Value>()),*], Type::of::<R::Value>())
            }

            fn build(self, call: Call, arguments: &[Term<H>]) -> Term<H> {
                closures!(@evals arguments $($argument: $Type),*);
                Term::of_a_word(Some(call), move |look| {
                    $(let $argument = $argument.get(look);)*
                    self($($Type::take($argument, look)?),*).give(look)
                })
            }
        }

        impl<H: Host, F, $($Type: Passed<H, $How>, $How),*> ActionFn<H, (OfTheGame, $($Type, $How),*)> for F
        where
            F: Fn(&mut H::Me<'_>, $($Type),*) + Clone + Send + Sync + 'static,
        {
            const NEEDS_THE_GAME: bool = true;
            const MAY_BE_NONE: &[bool] = &[$($Type::MAY_BE_NONE),*];

            fn types() -> Vec<Type<H>> {
                vec![$(Type::of::<$Type::Value>()),*]
            }

            fn build(self, call: Call, arguments: &[Term<H>]) -> Term<H> {
                closures!(@evals arguments $($argument: $Type),*);
                let stand_in = StandIn::new(call, vec![$(argument::<H, $Type, $How>(&$argument)),*]);
                Term::action(move |acting| {
                    let Some(me) = acting.me.as_deref_mut() else { return stand_in.act(acting.look()) };
                    closures!(@take Looking { mind: &*acting.mind, me: Some(&*me) }, $($argument: $Type),*);
                    self(me, $($argument),*)
                })
            }
        }

        impl<H: Host, F, $($Type: Passed<H, $How>, $How),*> ActionFn<H, (OfTheMind, $($Type, $How),*)> for F
        where
            F: Fn(&mut Acting<H>, $($Type),*) + Clone + Send + Sync + 'static,
        {
            const NEEDS_THE_GAME: bool = false;
            const MAY_BE_NONE: &[bool] = &[$($Type::MAY_BE_NONE),*];

            fn types() -> Vec<Type<H>> {
                vec![$(Type::of::<$Type::Value>()),*]
            }

            fn build(self, _: Call, arguments: &[Term<H>]) -> Term<H> {
                closures!(@evals arguments $($argument: $Type),*);
                Term::action(move |acting| {
                    closures!(@take acting.look(), $($argument: $Type),*);
                    self(acting, $($argument),*)
                })
            }
        }
    };
    (@take $look:expr, $($argument:ident: $Type:ident),*) => {
        $(let $argument = $argument.get($look);)*
        $(let Some($argument) = $Type::take($argument, $look) else {
            return H::note_skipped($look, Skipped::Missing(<$Type::Value as Value<H>>::NAME));
        };)*
    };
    (@evals $terms:ident $($argument:ident: $Type:ident),*) => {
        let [$($argument),*] = $terms else { unreachable!("the arguments have been counted") };
        $(let $argument = $argument.eval::<$Type::Value>();)*
    };
}

closures!();
closures!(a: A HowA);
closures!(a: A HowA, b: B HowB);
closures!(a: A HowA, b: B HowB, c: C HowC);
closures!(a: A HowA, b: B HowB, c: C HowC, d: D HowD);
closures!(a: A HowA, b: B HowB, c: C HowC, d: D HowD, e: E HowE);
