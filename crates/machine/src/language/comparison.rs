//! Comparisons, which explain themselves in the file's own words: `frights 2 > 3: no`.

use super::checker::{Checker, Expression};
use super::dialect::Dialect;
use super::host::{Host, Looking};
use super::syntax::{Form, Name, Syntax};
use super::term::{Term, Type};
use super::word::Parameter;
use crate::check::Check;
use crate::error::{Error, Result};

impl<H: Host, D: Dialect<H>> Checker<'_, H, D> {
    pub(super) fn comparison(
        &mut self,
        line: &Expression,
        left: &Syntax,
        sign: &Name,
        right: &Syntax,
    ) -> Result<Term<H>> {
        let mut one = self.term(line, left)?;
        let mut other = self.term(line, right)?;
        let is_equality = matches!(&*sign.text, "==" | "!=");
        let is_an_empty_list = |side: &Syntax| matches!(&side.form, Form::List(items) if items.is_empty());
        // The left side sets the type, so `none`, `[]` or a name in quotes goes on the right.
        let is_untyped = (one.kind != other.kind && one.kind.fits(other.kind))
            || (one.literal().is_some() && other.literal().is_none())
            || (is_an_empty_list(left) && !is_an_empty_list(right));
        let (left, right) = if is_equality && is_untyped {
            std::mem::swap(&mut one, &mut other);
            (right, left)
        } else {
            (left, right)
        };
        let kind = if is_equality { one.kind } else { Type::of::<f32>() };
        let asks_if_missing = is_equality && other.kind == Type::None;
        let one = self.convert(line, left, one, &Parameter { name: "", kind })?;
        if is_an_empty_list(right) {
            other = self.expect(line, right, kind)?;
        } else if !asks_if_missing {
            other = self.convert(line, right, other, &Parameter { name: "", kind })?;
        }
        self.check_the_name(left, &one, &other).or_else(|error| line.fail(right.span.start, error))?;

        let words = format!("{} {} {}", line.quote(left), sign.text, line.quote(right));
        let wanted = sign.text == "==";
        let term = match kind.value().filter(|kind| kind.instead_of_comparing().is_none()) {
            Some(kind) if asks_if_missing => kind.is_missing(&one, wanted, words),
            _ if kind.is::<f32>() => {
                let link = Link::new(line, left, sign, right);
                let first = one.eval();
                let second = other.eval();
                Term::computed(move |look| Some(link.check(first.get(look), second.get(look), look)))
            }
            _ => {
                comparable(kind).or_else(|error| line.fail(sign.at, error))?;
                equal_to_any(&one, std::slice::from_ref(&other), wanted, words, line.quote(left))
            }
        };
        Ok(term.made_of([&one, &other]))
    }

    /// `0 < x < 5`. As in Python, each side is worked out once.
    pub(super) fn chain(&mut self, line: &Expression, sides: &[Syntax], signs: &[Name]) -> Result<Term<H>> {
        let mut terms = Vec::new();
        for side in sides {
            let term = self.term(line, side)?;
            if !term.kind.is::<f32>() {
                let cause = "only comparisons of numbers can be chained";
                return line.refuse(side.span.start, cause, "write `a == b and b == c`");
            }
            terms.push(term);
        }
        let numbers = Vec::from_iter(terms.iter().map(Term::eval::<f32>));
        let links = sides.windows(2).zip(signs).map(|(pair, sign)| Link::new(line, &pair[0], sign, &pair[1]));
        let links = Vec::from_iter(links);
        let term = Term::computed(move |look| {
            let mut left = numbers[0].get(look);
            let checks = links.iter().zip(&numbers[1..]).map(|(link, right)| {
                let right = right.get(look);
                link.check(std::mem::replace(&mut left, right), right, look)
            });
            checks.reduce(Check::and)
        });
        Ok(term.made_of(&terms))
    }

    /// `load() in ['leaf', 'food']`, whose choices may be of any type that can be compared.
    pub(super) fn is_among(
        &mut self,
        line: &Expression,
        whole: &Syntax,
        item: &Syntax,
        choices: &[Syntax],
    ) -> Result<Term<H>> {
        let term = self.term(line, item)?;
        comparable(term.kind).or_else(|error| line.fail(item.span.start, error))?;
        let mut others = Vec::new();
        for choice in choices {
            let other = self.expect(line, choice, term.kind)?;
            self.check_the_name(item, &term, &other).or_else(|error| line.fail(choice.span.start, error))?;
            others.push(other);
        }
        let words = line.quote(whole).replacen(" not in ", " in ", 1);
        Ok(equal_to_any(&term, &others, true, words, line.quote(item)).made_of(others.iter().chain([&term])))
    }

    /// Catches `load() == 'laef'` and the like, which could never hold.
    fn check_the_name(&mut self, left: &Syntax, one: &Term<H>, other: &Term<H>) -> Result<()> {
        let Some(name) = other.literal() else { return Ok(()) };
        if let Some(word) = &one.word {
            return self.dialect.compared(word, name);
        }
        let Form::Name(own) = &left.form else { return Ok(()) };
        match self.own.constants.iter().find(|(key, _)| *key == own.text).map(|(_, constant)| &constant.choices) {
            Some(choices) if !choices.is_empty() && !choices.contains(&name) => {
                Err(Error::unknown("choice", name, choices.iter().copied()))
            }
            _ => Ok(()),
        }
    }
}

fn comparable<H: Host>(kind: Type<H>) -> Result<()> {
    let instead = kind.value().and_then(|kind| kind.instead_of_comparing());
    if kind.blank().is_some() && instead.is_none() {
        return Ok(());
    }
    Err(Error::input(format!("{} can't be compared", kind.in_words()), instead.unwrap_or("compare one of its parts")))
}

/// Asks whether `one` equals any of the others, or equals none of them if `wanted` is false. As in Python, `none` is
/// equal to `none`.
fn equal_to_any<H: Host>(one: &Term<H>, others: &[Term<H>], wanted: bool, words: String, name: String) -> Term<H> {
    let one = one.datum();
    let others = Vec::from_iter(others.iter().map(Term::datum));
    let words_if_missing = format!("{words}, where {name} is none");
    Term::computed(move |look| {
        let value = one(look);
        // All are worked out, so that the dice do not depend on which is equal.
        let matches = others.iter().filter(|other| other(look) == value).count();
        Some(look.fact(if value.is_some() { &words } else { &words_if_missing }, (matches > 0) == wanted))
    })
}

type Relation = fn(&Option<f32>, &Option<f32>) -> bool;

/// One comparison of two numbers.
struct Link {
    holds: Relation,
    sign: &'static str,
    /// The two sides as they are written.
    sides: [String; 2],
}

impl Link {
    fn new(line: &Expression, left: &Syntax, sign: &Name, right: &Syntax) -> Self {
        let (sign, holds): (_, Relation) = match &*sign.text {
            "<" => ("<", |a, b| a.zip(*b).is_some_and(|(a, b)| a < b)),
            "<=" => ("≤", |a, b| a.zip(*b).is_some_and(|(a, b)| a <= b)),
            ">" => (">", |a, b| a.zip(*b).is_some_and(|(a, b)| a > b)),
            ">=" => ("≥", |a, b| a.zip(*b).is_some_and(|(a, b)| a >= b)),
            "==" => ("=", Option::eq),
            _ => ("≠", Option::ne),
        };
        Self { holds, sign, sides: [left, right].map(|side| line.quote(side)) }
    }

    #[inline]
    fn check<H: Host>(&self, left: Option<f32>, right: Option<f32>, look: Looking<H>) -> Check {
        let holds = (self.holds)(&left, &right);
        if H::is_explaining(look) { self.explain(holds, left, right) } else { holds.into() }
    }

    #[cold]
    fn explain(&self, holds: bool, left: Option<f32>, right: Option<f32>) -> Check {
        let Self { sign, sides: [one, other], .. } = self;
        let Some((left, right)) = left.zip(right) else {
            let missing = if left.is_none() { one } else { other };
            return Check::new(holds, true, || format!("{one} {sign} {other}, where {missing} is none"));
        };
        // A plain number needs no name beside its value, and a sum must not run into its own.
        let name = |side: &String| match side.parse::<f32>() {
            Ok(_) => String::new(),
            Err(_) if side.contains(' ') && !side.ends_with(')') => format!("({side})"),
            Err(_) => side.clone(),
        };
        Check::comparison(holds, (&name(one), left), sign, (&name(other), right))
    }
}
