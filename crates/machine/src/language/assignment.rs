//! Actions that change a memory, or a part of one.

use std::sync::Arc;

use glam::Vec2;

use super::change::{Change, Within};
use super::checker::{Checked, Checker};
use super::datum::Datum;
use super::dialect::Dialect;
use super::host::{Host, Looking, Skipped};
use super::lists::THROUGH_A_LIST;
use super::syntax::{Assignment, Form, Name, Style, Syntax};
use super::term::{Compute, Eval, Store, Term};
use super::types::Type;
use crate::error::{Error, Result};
use crate::names;
use crate::text::shortened;

/// What an assignment changes.
struct Assignee<H: Host> {
    name: Name,
    store: Store,
    place: usize,
    /// The way from the memory to the part, from the outside in. It is empty for the whole memory.
    steps: Vec<Accessor<H>>,
    kind: Type<H>,
    /// The places that are worked out on the way.
    places: Vec<Term<H>>,
}

enum Accessor<H: Host> {
    Item(Eval<H, f32>),
    Coordinate(Within),
}

impl<H: Host, D: Dialect<H>> Checker<'_, H, D> {
    pub(super) fn assignment(&mut self, line: &Checked, assignment: &Assignment) -> Result<Term<H>> {
        let Assignment { target: written, sign, value, .. } = assignment;
        let target = self.target(line, written, value)?;
        let Some(sign) = sign else { return self.set(line, target, value) };
        let operation = |operands: Vec<Syntax>, start: usize| Syntax {
            span: start..value.span.end,
            form: Form::Word(Style::Operator, sign.clone(), operands),
        };
        let whole = operation(vec![written.clone(), value.clone()], written.span.start);
        if let Some(place) = target.places.iter().position(|place| place.makeup.rolls) {
            let cause = format!("`{}=` would draw its place twice, to read the item and to store it", sign.text);
            return line.refuse(written.parts()[place + 1].span.start, cause, "keep the place in a memory first");
        }
        // Others may change a shared memory in the same tick, so only the difference is handed over.
        let difference = match (&*sign.text, target.store) {
            ("+", Store::Shared) => value.clone(),
            ("-", Store::Shared) => operation(vec![value.clone()], value.span.start),
            _ => return self.set(line, target, &whole),
        };
        self.expect(line, &whole, target.kind)?;
        if !(target.kind.is::<f32>() || target.kind.is::<Vec2>()) {
            let (name, sign, kind) = (line.quote(written), &sign.text, target.kind.in_words());
            let cause = format!("`{name}` is {kind}, and `{sign}=` adds up only in a shared number or point");
            let fix = format!("write `{name} = {name} {sign} …`, of which one write in a frame wins");
            return line.refuse(written.span.start, cause, fix);
        }
        let term = self.expect(line, &difference, target.kind)?;
        let datum = term.datum();
        Ok(target.action(move |look| datum(look).map(Change::Add)).made_of([&term]))
    }

    fn set(&mut self, line: &Checked, target: Assignee<H>, value: &Syntax) -> Result<Term<H>> {
        let kind = target.kind;
        let term = self.expect(line, value, kind)?;
        let may_be_none = target.steps.is_empty() && kind.value().is_some_and(|kind| kind.may_be_none());
        if term.kind == Type::None && !may_be_none {
            let what = if target.steps.is_empty() { "a memory" } else { "a list or a point" };
            let cause = format!("{} can't be `none` in {what}", kind.in_words());
            return line.refuse(value.span.start, cause, format!("give it {}", kind.in_words()));
        }
        if let Some(stored) = &mut self.stored {
            stored.entry(names::keep(&target.name.text)?).or_default().add(&term.origin);
        }
        // A point that could not be worked out leaves the last one, so `seen = foe.location` keeps where it was seen.
        let takes_none = may_be_none && (term.says_none || !kind.is::<Vec2>());
        let datum = term.datum();
        Ok(target
            .action(move |look| datum(look).or(takes_none.then_some(Datum::None)).map(Change::Set))
            .made_of([&term]))
    }

    fn target(&mut self, line: &Checked, written: &Syntax, value: &Syntax) -> Result<Assignee<H>> {
        let (style, word, parts) = match &written.form {
            Form::Name(name) => return self.memory_to_change(line, name, value),
            Form::Word(style, word, parts) if *style == Style::Field || word.text == "[]" => (*style, word, parts),
            _ => {
                let cause = format!("`{}` can't be given a value, as it is not a memory", line.quote(written));
                return line.refuse(
                    written.span.start,
                    cause,
                    "put a memory's name before the `=`, or write `==` to compare",
                );
            }
        };
        if let (Form::Name(owner), Style::Field) = (&parts[0].form, style)
            && Self::is_meant_as_itself(&owner.text)
            && self.own.memory_named(&owner.text).is_none()
        {
            let fix = format!("leave out `{}.`: a memory stands by itself, as in `{} = …`", owner.text, word.text);
            return line.refuse(owner.at, format!("there is no `{}` here", owner.text), fix);
        }
        let mut target = self.target(line, &parts[0], value)?;
        let (step, kind) = match (&*word.text, target.kind.item()) {
            ("[]", Some(item)) => {
                let place = self.expect(line, &parts[1], Type::of::<f32>())?;
                let step = Accessor::Item(place.eval());
                target.places.push(place);
                (step, item)
            }
            ("x", _) if target.kind.is::<Vec2>() => (Accessor::Coordinate(Within::X), Type::of::<f32>()),
            ("y", _) if target.kind.is::<Vec2>() => (Accessor::Coordinate(Within::Y), Type::of::<f32>()),
            _ => {
                let cause = format!(
                    "`{}` is {}, and that part of one can't be set",
                    line.quote(&parts[0]),
                    target.kind.in_words()
                );
                return line.refuse(word.at, cause, "set the whole memory, a list's item, or a point's `x` or `y`");
            }
        };
        target.steps.push(step);
        Ok(Assignee { kind, ..target })
    }

    fn memory_to_change(&mut self, line: &Checked, name: &Name, value: &Syntax) -> Result<Assignee<H>> {
        let &Name { ref text, at } = name;
        if let Some((store, place, kind)) = self.own.memory_named(text) {
            self.mention_own(line, name);
            return Ok(Assignee { name: name.clone(), store, place, steps: Vec::new(), kind, places: Vec::new() });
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

impl<H: Host> Assignee<H> {
    /// The action that makes a change to it.
    fn action(self, change: impl Fn(Looking<H>) -> Option<Change> + Send + Sync + 'static) -> Term<H> {
        let Self { store, place, steps, places, .. } = self;
        if steps.is_empty() {
            return Term::change(store, place, change);
        }
        let of_the_part = move |look: Looking<H>| {
            steps.iter().rev().try_fold(change(look)?, |change, step| {
                let part = match step {
                    Accessor::Item(place) => Within::Item(place.get(look)? as i64),
                    Accessor::Coordinate(part) => *part,
                };
                Some(Change::Part(part, Box::new(change)))
            })
        };
        let mut term = Term::change(store, place, of_the_part).made_of(&places);
        term.makeup.work += THROUGH_A_LIST * places.len() as u64;
        term
    }
}

impl<H: Host> Term<H> {
    /// The code for its value as a memory would keep it.
    pub(crate) fn datum(&self) -> Compute<H, Datum> {
        self.kind.value().map_or(Arc::new(|_| None), |kind| kind.as_datum(self))
    }

    /// An action that makes a change to a memory, if there is one to make.
    pub(super) fn change(
        store: Store,
        place: usize,
        change: impl Fn(Looking<H>) -> Option<Change> + Send + Sync + 'static,
    ) -> Self {
        Self::action(move |acting| {
            let Some(change) = change(acting.look()) else { return H::note_skipped(acting.look(), Skipped::NoValue) };
            if store == Store::Shared {
                H::share(acting, place, change);
            } else if H::memory(acting.look())
                .get(place)
                .is_some_and(|kept| H::affords(acting.look(), change.work_on(kept)))
                && let Some(Err(slip)) = H::memory_mut(acting).get_mut(place).map(|kept| change.apply(kept))
            {
                H::note_slip(acting.look(), slip);
            }
        })
    }
}
