//! Comparisons, which explain themselves in the file's own words: `frights 2 > 3: no`.

use super::checker::{Checker, Line};
use super::syntax::{Form, Name, Syntax};
use super::term::Term;
use super::types::{Text, Type, Typed, with_type};
use crate::error::{Error, Result};
use crate::space::{Id, Message};

const ASK_A_SEARCH: &str = "ask whether it finds anyone with `.any()`, or nobody with `not` and `.any()`";

impl Checker<'_> {
    pub fn comparison(&mut self, line: &Line, left: &Syntax, sign: &Name, right: &Syntax) -> Result<Term> {
        if matches!(left.form, Form::Compare(..)) && !line.text[left.span.clone()].starts_with('(') {
            return line.refuse(sign.at, "comparisons can't be chained", "write `a < b and b < c`");
        }
        let (one, mut other) = (self.term(line, left)?, self.term(line, right)?);
        if one.kind == Type::None && other.kind != Type::None && matches!(&*sign.text, "==" | "!=") {
            return self.comparison(line, right, sign, left);
        }
        let (is_equality, equal) = (matches!(&*sign.text, "==" | "!="), sign.text == "==");
        let words = format!("{} {} {}", line.quote(left), sign.text, line.quote(right));
        let kind = if is_equality { one.kind } else { Type::Number };
        let one = self.convert(line, left, one, ("", kind))?;
        if other.kind != Type::None || !is_equality {
            other = self.convert(line, right, other, ("", kind))?;
        }
        self.check_the_name(left, &other).or_else(|error| line.fail(right.span.start, error))?;

        let term = match kind {
            Type::Search => return line.refuse(sign.at, "a search can't be compared", ASK_A_SEARCH),
            Type::Message if other.kind == Type::None => Some(is_missing::<Message>(&one, equal, words)),
            Type::Nest | Type::Controls | Type::Message => None,
            _ if other.kind == Type::None && is_equality => with_type!(kind, is_missing(&one, equal, words)),
            Type::Number => Some(numbers(line, (left, &one), &sign.text, (right, &other), words)),
            Type::Text => Some(are_equal_as::<Text, _>(&one, &other, equal, words, Some)),
            Type::Entity => Some(are_equal_as::<Id, _>(&one, &other, equal, words, Some)),
            _ => with_type!(kind, are_equal(&one, &other, equal, words)),
        };
        let refusal = || line.refuse(sign.at, format!("{} can't be compared", kind.a()), "compare one of its parts");
        Ok(term.map_or_else(refusal, Ok)?.made_of([&one, &other]))
    }

    /// Catches `load() == 'laef'` and the like, which could never hold.
    fn check_the_name(&self, left: &Syntax, right: &Term) -> Result<(), Error> {
        let names =
            crate::constants::Names { species: self.known.species.clone(), behaviours: self.known.behaviours.clone() };
        let (what, choices) = match &left.form {
            Form::Word(_, word, _) if ["load", "species_of"].contains(&&*word.text) => ("species", names.species),
            Form::Name(name) => {
                let constant = self.own.constants.iter().find(|constant| constant.key == name.text);
                ("choice", constant.map(|constant| constant.choices(&names)).unwrap_or_default())
            }
            _ => return Ok(()),
        };
        match right.literal() {
            Some(name) if !choices.is_empty() && !choices.contains(&name) => Err(Error::unknown(what, name, choices)),
            _ => Ok(()),
        }
    }
}

fn is_missing<T: Typed>(value: &Term, wanted: bool, words: String) -> Term {
    let value = value.eval::<T>();
    Term::computed(move |me| Some(me.fact(&words, value.get(me).is_none() == wanted)))
}

fn are_equal<T: Typed>(one: &Term, other: &Term, wanted: bool, words: String) -> Term {
    are_equal_as(one, other, wanted, words, T::to_datum)
}

/// Compares what `key` makes of each. Making a `Datum` serves every type, but is slow.
fn are_equal_as<T: Typed, Key: PartialEq>(
    one: &Term,
    other: &Term,
    wanted: bool,
    words: String,
    key: impl Fn(T) -> Option<Key> + Send + Sync + 'static,
) -> Term {
    let (one, other) = (one.eval::<T>(), other.eval::<T>());
    Term::computed(move |me| {
        let both = one.get(me).and_then(&key).zip(other.get(me).and_then(&key));
        Some(me.fact(&words, both.is_some_and(|(one, other)| (one == other) == wanted)))
    })
}

fn numbers(line: &Line, left: (&Syntax, &Term), sign: &str, right: (&Syntax, &Term), words: String) -> Term {
    let (shown, holds): (_, fn(&f32, &f32) -> bool) = match sign {
        "<" => ("<", f32::lt),
        "<=" => ("≤", f32::le),
        ">" => (">", f32::gt),
        ">=" => ("≥", f32::ge),
        "==" => ("=", f32::eq),
        _ => ("≠", f32::ne),
    };
    // A plain number needs no name beside its value.
    let [what, limit] = [left.0, right.0]
        .map(|side| Some(line.quote(side)).filter(|it| it.parse::<f32>().is_err()).unwrap_or_default());
    let (one, other, missing) = (left.1.eval::<f32>(), right.1.eval::<f32>(), format!("{words}, where one is none"));
    Term::computed(move |me| match (one.get(me), other.get(me)) {
        (Some(one), Some(other)) => Some(me.compare_named(holds(&one, &other), (&what, one), shown, (&limit, other))),
        _ => Some(me.fact(&missing, false)),
    })
}
