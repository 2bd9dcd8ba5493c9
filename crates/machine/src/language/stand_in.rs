//! What happens in the place of a call to the host's code: in a test, which has no game, and in an explanation, which
//! must not change the game.

use std::sync::Arc;

use super::datum::Datum;
use super::host::{Call, Host, Looking, Skipped};
use super::passed::Passed;
use super::term::{Eval, Term};
use super::types::Type;
use super::value::Value;

/// Works out one argument. It gives `None` for a value that is there but can't be shown.
type WorkOutArgument<H> = Box<dyn Fn(Looking<H>) -> Result<Option<Datum>, Skipped> + Send + Sync>;

/// One call. Its arguments are worked out as in a game, so a test can't pass on a call that no game would make.
pub(crate) struct StandIn<H: Host> {
    call: Call,
    arguments: Vec<WorkOutArgument<H>>,
}

pub(super) fn argument<H: Host, T: Passed<H, How>, How>(code: &Eval<H, T::Value>) -> WorkOutArgument<H> {
    let code = code.clone();
    checked(move |look| code.get(look).map(Value::to_datum), <T::Value as Value<H>>::NAME, T::MAY_BE_NONE)
}

/// `value` gives nothing if the argument is missing, and within that its `Datum` if it has one.
fn checked<H: Host>(
    value: impl Fn(Looking<H>) -> Option<Option<Datum>> + Send + Sync + 'static,
    kind: &'static str,
    may_be_none: bool,
) -> WorkOutArgument<H> {
    Box::new(move |look| {
        H::swap_unknown(look.mind, false);
        match value(look) {
            Some(value) => Ok(value),
            None if H::swap_unknown(look.mind, false) => Ok(None),
            None if may_be_none => Ok(Some(Datum::None)),
            None => Err(Skipped::Missing(kind)),
        }
    })
}

impl<H: Host> StandIn<H> {
    pub(super) fn new(call: Call, arguments: Vec<WorkOutArgument<H>>) -> Arc<Self> {
        Arc::new(Self { call, arguments })
    }

    /// The same for a word that has no closure. Each argument comes with its type, and whether it may be `none`.
    pub fn of_terms<'a>(call: Call, arguments: impl Iterator<Item = (&'a Term<H>, Type<H>, bool)>) -> Arc<Self> {
        let argument = |(term, kind, may_be_none): (&Term<H>, Type<H>, bool)| {
            let value = term.datum();
            let is_shown = kind.blank().is_some();
            checked(move |look| if is_shown { value(look).map(Some) } else { Some(None) }, kind.name(), may_be_none)
        };
        Self::new(call, arguments.map(argument).collect())
    }

    /// All are worked out, even after one that is missing.
    fn arguments(&self, look: Looking<H>) -> Result<Vec<Option<Datum>>, Skipped> {
        let all = Vec::from_iter(self.arguments.iter().map(|argument| argument(look)));
        all.into_iter().collect()
    }

    /// A sense's value. `may_be_none` says whether the game's own code could give `none`.
    pub fn sense<T: Value<H>>(&self, look: Looking<H>, may_be_none: bool) -> Option<T> {
        T::from_datum(&self.given(look, may_be_none)?)
    }

    /// The same as a `Datum`. There is none if an argument is missing.
    #[cold]
    #[inline(never)]
    pub fn given(&self, look: Looking<H>, may_be_none: bool) -> Option<Datum> {
        let given = self.arguments(look).map(|_| H::stand_in(look.mind, &self.call));
        H::swap_unknown(look.mind, matches!(given, Ok(None)) && !may_be_none);
        Some(given.ok()?.unwrap_or(Datum::None))
    }

    #[cold]
    #[inline(never)]
    pub fn act(&self, look: Looking<H>) {
        match self.arguments(look) {
            Ok(arguments) => {
                H::stand_in(look.mind, &self.call);
                H::note_arguments(look.mind, &arguments);
            }
            Err(why) => H::note_skipped(look, why),
        }
    }
}
