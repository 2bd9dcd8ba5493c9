//! `and`, `or` and `not`. As in Python, the first two stop as soon as they have their answer.

use std::sync::Arc;

use super::host::{Host, Looking};
use super::term::Term;
use super::types::Type;
use super::word::BuildTerm;
use super::words::Words;
use crate::check::Check;

impl<H: Host> Words<H> {
    pub(super) fn with_logic(self) -> Self {
        let flag = Type::of::<Check>();
        let operator = |words: Self, usage, about, count, build: fn(&[Term<H>]) -> Term<H>| {
            let build: BuildTerm<H> = Arc::new(move |_, parts| build(parts));
            words.with(usage, about, (vec![flag; count], flag), false, build)
        };
        let words = self.section("Conditions");
        let words = operator(words, "a and b", "Holds if both do. If `a` does not, `b` is not worked out.", 2, and);
        let words = words.with_last(|word| word.facts.first_guards_the_rest = true);
        let words = operator(words, "a or b", "Holds if either does. If `a` does, `b` is not worked out.", 2, or);
        operator(words, "not a", "Holds if it does not.", 1, not)
    }
}

fn and<H: Host>(parts: &[Term<H>]) -> Term<H> {
    let [a, b] = [0, 1].map(|place| parts[place].flag());
    let [why_a, why_b] = [a.clone(), b.clone()];
    let term = Term::of_a_flag(
        move |look| a.holds(look) && b.holds(look),
        move |look| {
            let first = why_a.explain(look);
            let second = second_side(look, first.holds(), || why_b.explain(look));
            first.and(second)
        },
    );
    Term { needs_a_message: parts.iter().any(|part| part.needs_a_message), ..term }
}

fn or<H: Host>(parts: &[Term<H>]) -> Term<H> {
    let [a, b] = [0, 1].map(|place| parts[place].flag());
    let [why_a, why_b] = [a.clone(), b.clone()];
    let term = Term::of_a_flag(
        move |look| a.holds(look) || b.holds(look),
        move |look| {
            let first = why_a.explain(look);
            let second = second_side(look, !first.holds(), || why_b.explain(look));
            first.or(second)
        },
    );
    Term { needs_a_message: parts.iter().all(|part| part.needs_a_message), ..term }
}

fn not<H: Host>(parts: &[Term<H>]) -> Term<H> {
    let a = parts[0].flag();
    let why = a.clone();
    Term::of_a_flag(move |look| !a.holds(look), move |look| !why.explain(look))
}

/// An explanation shows a side that a tick would not work out, but nothing comes of working it out.
pub(super) fn second_side<H: Host>(look: Looking<H>, is_needed: bool, explain: impl FnOnce() -> Check) -> Check {
    if is_needed { explain() } else { Check::not_needed(H::aside(look, explain)) }
}
