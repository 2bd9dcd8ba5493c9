//! What happens in the place of a call to the host's code: in a test, which has no game, and in an explanation, which
//! must not change the game.

use std::sync::Arc;

use super::datum::Datum;
use super::host::{Call, Host, Looking, Skipped};
use super::passed::Passed;
use super::term::Eval;
use super::value::Value;

/// Works out one argument. It gives `None` for a value that is there but can't be shown.
type Argument<H> = Box<dyn Fn(Looking<H>) -> Result<Option<Datum>, Skipped> + Send + Sync>;

/// One call. Its arguments are worked out as in a game, so a test can't pass on a call that no game would make.
pub(super) struct StandIn<H: Host> {
    call: Call,
    arguments: Vec<Argument<H>>,
}

pub(super) fn argument<H: Host, T: Passed<H, How>, How>(code: &Eval<H, T::Value>) -> Argument<H> {
    checked(code.clone(), T::MAY_BE_NONE)
}

fn checked<H: Host, T: Value<H>>(code: Eval<H, T>, may_be_none: bool) -> Argument<H> {
    Box::new(move |look| {
        H::swap_unknown(look.mind, false);
        match code.get(look) {
            Some(value) => Ok(value.to_datum()),
            None if H::swap_unknown(look.mind, false) => Ok(None),
            None if may_be_none => Ok(Some(Datum::None)),
            None => Err(Skipped::Missing(T::NAME)),
        }
    })
}

impl<H: Host> StandIn<H> {
    pub fn new(call: Call, arguments: Vec<Argument<H>>) -> Arc<Self> {
        Arc::new(Self { call, arguments })
    }

    /// All are worked out, even after one that is missing.
    fn arguments(&self, look: Looking<H>) -> Result<Vec<Option<Datum>>, Skipped> {
        let all = Vec::from_iter(self.arguments.iter().map(|argument| argument(look)));
        all.into_iter().collect()
    }

    /// A sense's value. `may_be_none` says whether the game's own code could give `none`.
    #[cold]
    #[inline(never)]
    pub fn sense<T: Value<H>>(&self, look: Looking<H>, may_be_none: bool) -> Option<T> {
        let given = self.arguments(look).map(|_| H::stand_in(look.mind, &self.call));
        H::swap_unknown(look.mind, matches!(given, Ok(None)) && !may_be_none);
        T::from_datum(&given.ok()?.unwrap_or(Datum::None))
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
