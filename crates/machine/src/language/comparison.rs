//! Comparisons, which explain themselves in the file's own words: `frights 2 > 3: no`.

use super::checker::{Checker, Expression};
use super::dialect::Dialect;
use super::host::Host;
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
        if matches!(left.form, Form::Compare(..)) && !line.text[left.span.clone()].starts_with('(') {
            return line.refuse(sign.at, "comparisons can't be chained", "write `a < b and b < c`");
        }
        let one = self.term(line, left)?;
        let mut other = self.term(line, right)?;
        let is_equality = matches!(&*sign.text, "==" | "!=");
        if is_equality && one.kind != other.kind && one.kind.fits(other.kind) {
            // The left side sets the type, so `none` or a name in quotes goes on the right.
            return self.comparison(line, right, sign, left);
        }
        let kind = if is_equality { one.kind } else { Type::of::<f32>() };
        let asks_if_missing = is_equality && other.kind == Type::None;
        let one = self.convert(line, left, one, &Parameter { name: "", kind })?;
        if !asks_if_missing {
            other = self.convert(line, right, other, &Parameter { name: "", kind })?;
        }
        self.check_the_name(left, &other).or_else(|error| line.fail(right.span.start, error))?;

        let words = format!("{} {} {}", line.quote(left), sign.text, line.quote(right));
        let instead = kind.value().and_then(|kind| kind.instead_of_comparing());
        let term = match kind.value().filter(|_| instead.is_none()) {
            Some(kind) if asks_if_missing => kind.is_missing(&one, sign.text == "==", words),
            _ if kind.is::<f32>() => numbers(line, (left, &one), &sign.text, (right, &other), words),
            Some(kind) if kind.blank().is_some() => kind.are_equal(&one, &other, sign.text == "==", words),
            _ => {
                let cause = format!("{} can't be compared", kind.in_words());
                return line.refuse(sign.at, cause, instead.unwrap_or("compare one of its parts"));
            }
        };
        Ok(term.made_of([&one, &other]))
    }

    /// Catches `load() == 'laef'` and the like, which could never hold.
    fn check_the_name(&self, left: &Syntax, right: &Term<H>) -> Result<()> {
        let known = match &left.form {
            Form::Word(_, word, _) => self.dialect.names_given_by(&word.text),
            Form::Name(name) => {
                let constant = self.own.constants.iter().find(|(key, _)| *key == name.text);
                constant.map(|(_, constant)| ("choice", constant.choices.clone()))
            }
            _ => None,
        };
        match known.zip(right.literal()) {
            Some(((what, choices), name)) if !choices.is_empty() && !choices.contains(&name) => {
                Err(Error::unknown(what, name, choices))
            }
            _ => Ok(()),
        }
    }
}

type Side<'a, H> = (&'a Syntax, &'a Term<H>);

fn numbers<H: Host>(line: &Expression, left: Side<H>, sign: &str, right: Side<H>, words: String) -> Term<H> {
    let (shown, holds): (_, fn(&f32, &f32) -> bool) = match sign {
        "<" => ("<", f32::lt),
        "<=" => ("≤", f32::le),
        ">" => (">", f32::gt),
        ">=" => ("≥", f32::ge),
        "==" => ("=", f32::eq),
        _ => ("≠", f32::ne),
    };
    // A plain number needs no name beside its value.
    let name_of = |side| Some(line.quote(side)).filter(|it| it.parse::<f32>().is_err()).unwrap_or_default();
    let (what, limit) = (name_of(left.0), name_of(right.0));
    let (one, other) = (left.1.eval::<f32>(), right.1.eval::<f32>());
    let missing = format!("{words}, where one is none");
    Term::computed(move |look| match (one.get(look), other.get(look)) {
        (Some(one), Some(other)) if H::is_explaining(look) => {
            Some(Check::comparison(holds(&one, &other), (&what, one), shown, (&limit, other)))
        }
        (Some(one), Some(other)) => Some(holds(&one, &other).into()),
        _ => Some(look.fact(&missing, false)),
    })
}
