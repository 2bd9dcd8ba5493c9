//! Actions that change a memory.

use std::sync::Arc;

use super::change::Change;
use super::checker::{Checker, Expression};
use super::datum::Datum;
use super::dialect::Dialect;
use super::host::{Host, Looking};
use super::syntax::{Form, Name, Syntax};
use super::term::{Compute, Store, Term, Type};
use crate::error::{Error, Result};
use crate::text::shortened;

impl<H: Host, D: Dialect<H>> Checker<'_, H, D> {
    pub(super) fn assignment(&mut self, line: &Expression, name: &Name, value: &Syntax) -> Result<Term<H>> {
        let (store, place, kind) = self.memory_to_change(line, name, value)?;
        let term = self.expect(line, value, kind)?;
        let may_be_none = kind.value().is_some_and(|kind| kind.may_be_none());
        if term.kind == Type::None && !may_be_none {
            let cause = format!("{} can't be `none` in a memory", kind.in_words());
            return line.refuse(value.span.start, cause, format!("give it {}", kind.in_words()));
        }
        // A point that could not be worked out leaves the last one, so `seen = foe.location` keeps where it was seen.
        let takes_none = kind.blank() == Some(Datum::None) || (may_be_none && term.says_none);
        let datum = term.datum();
        let change = move |look: Looking<H>| datum(look).or(takes_none.then_some(Datum::None)).map(Change::Set);
        Ok(Term::change(store, place, change).made_of([&term]))
    }

    /// `NAME += VALUE` and the like. `value` is the whole sum.
    pub(super) fn update(&mut self, line: &Expression, name: &Name, value: &Syntax) -> Result<Term<H>> {
        let whole = self.assignment(line, name, value)?;
        let (store, place, kind) = self.memory_to_change(line, name, value)?;
        let (Form::Word(style, sign, parts), Store::Shared) = (&value.form, store) else { return Ok(whole) };
        // Others may change it in the same tick, so only the difference is handed over.
        let difference = match &*sign.text {
            "+" => parts[1].clone(),
            "-" => Syntax { form: Form::Word(*style, sign.clone(), parts[1..].to_vec()), ..value.clone() },
            _ => return Ok(whole),
        };
        let term = self.expect(line, &difference, kind)?;
        let datum = term.datum();
        Ok(Term::change(store, place, move |look| datum(look).map(Change::Add)).made_of([&term]))
    }

    fn memory_to_change(&mut self, line: &Expression, name: &Name, value: &Syntax) -> Result<(Store, usize, Type<H>)> {
        let &Name { ref text, at } = name;
        if let Some(memory) = self.own.memory_named(text) {
            return Ok(memory);
        }
        if self.own.names().any(|other| other == text) {
            let cause = format!("`{text}` can't be changed, as it is not a memory");
            return line.refuse(at, cause, "keep the value in a memory");
        }
        let kind = self.term(line, value).ok().map(|term| term.kind).filter(|kind| kind.blank().is_some());
        let kind = kind.map_or("number", Type::name);
        let declare = format!("under the machine's `memory`, add `{} = \"{kind}\"`", shortened(text));
        let fix = Error::suggestion(text, self.own.memory_names()).unwrap_or(declare);
        line.refuse(at, format!("there is no memory called `{}`", shortened(text)), fix)
    }
}

impl<H: Host> Term<H> {
    /// The code for its value as a memory would keep it.
    pub(super) fn datum(&self) -> Compute<H, Datum> {
        self.kind.value().map_or(Arc::new(|_| None), |kind| kind.as_datum(self))
    }

    /// An action that makes a change to a memory, if there is one to make.
    pub(super) fn change(
        store: Store,
        place: usize,
        change: impl Fn(Looking<H>) -> Option<Change> + Send + Sync + 'static,
    ) -> Self {
        Self::action(move |acting| {
            let Some(change) = change(acting.look()) else { return };
            if store == Store::Shared {
                H::share(acting, place, change);
            } else if let Some(Err(slip)) = H::memory_mut(acting).get_mut(place).map(|kept| change.apply(kept)) {
                H::note_slip(acting.look(), slip);
            }
        })
    }
}
