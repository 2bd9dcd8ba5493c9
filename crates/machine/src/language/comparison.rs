//! Comparisons, which explain themselves in the file's own words: `frights 2 > 3: no`.

use std::sync::Arc;

use super::checker::{Checked, Checker};
use super::dialect::Dialect;
use super::host::{Host, Looking};
use super::logic::second_side;
use super::mentions::MetQuestion;
use super::syntax::{Form, Name, Syntax};
use super::term::{Eval, Holds, Term};
use super::types::Type;
use super::word::Parameter;
use crate::check::Check;
use crate::error::{Error, Result};

impl<H: Host, D: Dialect<H>> Checker<'_, H, D> {
    pub(super) fn comparison(&mut self, line: &Checked, whole: &Syntax, sign: &Name) -> Result<Term<H>> {
        let [mut left, mut right] = whole.parts()[..] else { unreachable!("a comparison has two sides") };
        let mut one = self.term(line, left)?;
        let mut other = self.term(line, right)?;
        let is_equality = matches!(&*sign.text, "==" | "!=");
        let is_an_empty_list = |side: &Syntax| matches!(&side.form, Form::List(items) if items.is_empty());
        // The left side sets the type, so `none`, `[]` or a name in quotes goes on the right.
        let is_untyped = (one.kind != other.kind && one.kind.fits(other.kind))
            || (one.literal().is_some() && other.literal().is_none())
            || (is_an_empty_list(left) && !is_an_empty_list(right));
        if is_equality && is_untyped {
            std::mem::swap(&mut one, &mut other);
            std::mem::swap(&mut left, &mut right);
        }
        let kind = if is_equality { one.kind } else { Type::of::<f32>() };
        let wanted = sign.text == "==";
        let asks_if_missing = is_equality && other.kind == Type::None;
        let one = self.convert(line, left, one, &Parameter::of(kind))?;
        if is_an_empty_list(right) {
            other = self.expect(line, right, kind)?;
        } else if !asks_if_missing {
            other = self.convert(line, right, other, &Parameter::of(kind))?;
        }
        self.check_the_name(left, &one, &other).or_else(|error| line.fail(right.span.start, error))?;
        self.mention_compared(line, whole, if wanted { " or " } else { " and " }, [&one, &other]);

        let words = format!("{} {} {}", line.quote(left), sign.text, line.quote(right));
        let term = match kind.value().filter(|kind| kind.instead_of_comparing().is_none()) {
            Some(kind) if asks_if_missing => kind.is_missing(&one, wanted, words),
            _ if kind.is::<f32>() => Link::new(line, left, sign, right).between(one.eval(), other.eval()),
            _ => {
                comparable(kind).or_else(|error| line.fail(sign.at, error))?;
                equal_to_any(&one, std::slice::from_ref(&other), wanted, words, line.quote(left))
            }
        };
        Ok(term.made_of([&one, &other]))
    }

    /// `0 < x < 5`. As in Python, each side is worked out at most once, and none after a link that fails.
    pub(super) fn chain(&mut self, line: &Checked, sides: &[Syntax], signs: &[Name]) -> Result<Term<H>> {
        let mut terms = Vec::new();
        for side in sides {
            let term = self.term(line, side)?;
            if !term.kind.is::<f32>() {
                let cause = "only comparisons of numbers can be chained";
                return line.refuse(side.span.start, cause, "write `a == b and b == c`");
            }
            terms.push(term);
        }
        let links = sides.windows(2).zip(signs).map(|(pair, sign)| Link::new(line, &pair[0], sign, &pair[1]));
        let chain =
            Arc::new(Chain { first: terms[0].eval(), rest: links.zip(terms[1..].iter().map(Term::eval)).collect() });
        let explained = chain.clone();
        Ok(Term::of_a_flag(move |look| chain.holds(look), move |look| explained.explain(look)).made_of(&terms))
    }

    /// `load() in ['leaf', 'food']`, whose choices may be of any type that can be compared.
    pub(super) fn is_among(
        &mut self,
        line: &Checked,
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
            self.mention_compared(line, choice, ", ", [&term, &other]);
            others.push(other);
        }
        let words = line.quote(whole).replacen(" not in ", " in ", 1);
        Ok(equal_to_any(&term, &others, true, words, line.quote(item)).made_of(others.iter().chain([&term])))
    }

    /// Text that is compared with a name is a name of the same kind.
    fn mention_compared(
        &mut self,
        line: &Checked,
        question: &Syntax,
        joint: &'static str,
        [one, other]: [&Term<H>; 2],
    ) {
        for (name, text) in [(&one.origin, &other.origin), (&other.origin, &one.origin)] {
            if let Some(kind) = name.names {
                self.mention_quoted(
                    line,
                    kind,
                    text,
                    MetQuestion { span: question.span.clone(), joint, subjects: &name.subjects },
                );
            }
        }
    }

    /// Catches `load() == 'laef'` and the like, which could never hold.
    fn check_the_name(&mut self, left: &Syntax, one: &Term<H>, other: &Term<H>) -> Result<()> {
        let Some(name) = other.literal() else { return Ok(()) };
        if let Some(kind) = one.names {
            return self.dialect.compared(kind, name);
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
/// equal to `none`, and a whole list is worked out before it is searched.
fn equal_to_any<H: Host>(one: &Term<H>, others: &[Term<H>], wanted: bool, words: String, name: String) -> Term<H> {
    let one = &one.paying_for_passes(others.len());
    let words_if_missing = format!("{words}, where {name} is none");
    let explain = move |(is_there, is_equal): (bool, bool)| {
        Check::new(is_equal == wanted, true, || if is_there { words.clone() } else { words_if_missing.clone() })
    };
    if let (Some(text), [_]) = (others.first().and_then(Term::literal), others) {
        // Text against a name in quotes is by far the commonest, and needs no `Datum`. Kept names share an address.
        let one = one.eval::<&str>();
        let compare = move |look: Looking<H>| {
            one.get(look).map_or((false, false), |value| (true, std::ptr::eq(value, text) || value == text))
        };
        let holds = compare.clone();
        return Term::of_a_flag(move |look| holds(look).1 == wanted, move |look| explain(compare(look)));
    }
    let quick = match (one.kind.value(), others) {
        (Some(kind), [other]) => Some(kind.equality(one, other, wanted)),
        _ => None,
    };
    let one = one.datum();
    let others = Vec::from_iter(others.iter().map(Term::datum));
    let compare = move |look: Looking<H>| {
        let value = one(look);
        (value.is_some(), others.iter().filter(|other| other(look) == value).count() > 0)
    };
    let holds = compare.clone();
    let term = Term::of_a_flag(move |look| holds(look).1 == wanted, move |look| explain(compare(look)));
    // A tick compares two values with no `Datum`, which makes one with an entity in memory a fifth quicker.
    Term { holds: quick.or(term.holds.clone()), ..term }
}

struct Chain<H: Host> {
    first: Eval<H, f32>,
    /// Each link, with its right side.
    rest: Vec<(Link, Eval<H, f32>)>,
}

impl<H: Host> Chain<H> {
    fn holds(&self, look: Looking<H>) -> bool {
        let mut left = self.first.get(look);
        self.rest.iter().all(|(link, right)| {
            let right = right.get(look);
            link.relation.holds(std::mem::replace(&mut left, right), right)
        })
    }

    fn explain(&self, look: Looking<H>) -> Check {
        let mut left = self.first.get(look);
        let mut next = |(link, right): &(Link, Eval<H, f32>)| {
            let right = right.get(look);
            link.explain(std::mem::replace(&mut left, right), right)
        };
        let first = next(&self.rest[0]);
        self.rest[1..].iter().fold(first, |so_far, link| {
            let check = second_side(look, so_far.holds(), || next(link));
            so_far.and(check)
        })
    }
}

#[derive(Clone, Copy)]
enum Relation {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

impl Relation {
    /// `none` is equal only to `none`, and is neither less nor greater than anything.
    #[inline(always)]
    fn holds(self, left: Option<f32>, right: Option<f32>) -> bool {
        match (self, left, right) {
            (Self::Equal, ..) => left == right,
            (Self::Unequal, ..) => left != right,
            (Self::Less, Some(left), Some(right)) => left < right,
            (Self::AtMost, Some(left), Some(right)) => left <= right,
            (Self::Greater, Some(left), Some(right)) => left > right,
            (Self::AtLeast, Some(left), Some(right)) => left >= right,
            _ => false,
        }
    }

    /// Only for speed: the commonest condition, `x < 5`, with its sign and its limit built into its code.
    /// That takes about a tenth off the time of a plain tick.
    fn against<H: Host>(self, value: Eval<H, f32>, limit: f32) -> Holds<H> {
        match self {
            Self::Less => Arc::new(move |look| Self::Less.holds(value.get(look), Some(limit))),
            Self::AtMost => Arc::new(move |look| Self::AtMost.holds(value.get(look), Some(limit))),
            Self::Greater => Arc::new(move |look| Self::Greater.holds(value.get(look), Some(limit))),
            Self::AtLeast => Arc::new(move |look| Self::AtLeast.holds(value.get(look), Some(limit))),
            Self::Equal => Arc::new(move |look| Self::Equal.holds(value.get(look), Some(limit))),
            Self::Unequal => Arc::new(move |look| Self::Unequal.holds(value.get(look), Some(limit))),
        }
    }
}

/// One comparison of two numbers.
struct Link {
    relation: Relation,
    sign: &'static str,
    /// The two sides as they are written.
    sides: [String; 2],
}

impl Link {
    fn new(line: &Checked, left: &Syntax, sign: &Name, right: &Syntax) -> Self {
        let (sign, relation) = match &*sign.text {
            "<" => ("<", Relation::Less),
            "<=" => ("≤", Relation::AtMost),
            ">" => (">", Relation::Greater),
            ">=" => ("≥", Relation::AtLeast),
            "==" => ("=", Relation::Equal),
            _ => ("≠", Relation::Unequal),
        };
        Self { relation, sign, sides: [left, right].map(|side| line.quote(side)) }
    }

    fn between<H: Host>(self, left: Eval<H, f32>, right: Eval<H, f32>) -> Term<H> {
        let relation = self.relation;
        let [one, other] = [left.clone(), right.clone()];
        let quick =
            if let Eval::Fixed(Some(limit)) = right { Some(relation.against(left.clone(), limit)) } else { None };
        let term = Term::of_a_flag(
            move |look| relation.holds(one.get(look), other.get(look)),
            move |look| self.explain(left.get(look), right.get(look)),
        );
        Term { holds: quick.or(term.holds.clone()), ..term }
    }

    fn explain(&self, left: Option<f32>, right: Option<f32>) -> Check {
        let Self { relation, sign, sides: [one, other] } = self;
        let holds = relation.holds(left, right);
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
