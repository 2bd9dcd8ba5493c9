//! Checking an expression's names and types, and making its code.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

use super::arguments::{Known, Mentioned};
use super::declarations::{Declarations, type_of};
use super::memory::{Action, Datum, Test};
use super::node::Node;
use super::syntax::{self, Form, Name, Style, Syntax};
use super::term::{Eval, Term, Written};
use super::types::{Points, Text, Type, Typed, with_type};
use super::word::Word;
use crate::brain::Check;
use crate::error::{Error, Result, shortened};
use crate::{limits, names};

pub(super) struct Checker<'a> {
    pub own: &'a Declarations<'a>,
    pub known: &'a Known,
    pub mentioned: Mentioned,
    /// Each `let` is checked once. It has no term while that is going on.
    lets: BTreeMap<Text, Option<Term>>,
    depth: u64,
}

/// The expression that is being checked.
pub(super) struct Line<'a> {
    pub text: &'a str,
    node: &'a Node<'a>,
}

impl Line<'_> {
    pub fn fail<T>(&self, at: usize, error: Error) -> Result<T> {
        Err(self.node.blame_at(at, error))
    }

    pub fn refuse<T>(&self, at: usize, cause: impl std::fmt::Display, fix: impl std::fmt::Display) -> Result<T> {
        self.fail(at, Error::input(cause, fix))
    }

    /// A piece of it, on one line.
    pub fn quote(&self, syntax: &Syntax) -> String {
        shortened(&self.text[syntax.span.clone()].split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

impl<'a> Checker<'a> {
    pub fn new(own: &'a Declarations<'a>, known: &'a Known) -> Result<Self> {
        let mut checker = Self { own, known, mentioned: Mentioned::default(), lets: BTreeMap::new(), depth: 0 };
        own.lets.iter().try_for_each(|(name, node)| checker.named_expression(name, node).map(drop))?;
        Ok(checker)
    }

    pub fn value<T: Typed>(&mut self, node: &Node) -> Result<Eval<T>> {
        Ok(self.line(node, Some(T::TYPE))?.eval())
    }

    pub fn test(&mut self, node: &Node) -> Result<Test> {
        let term = self.line(node, Some(Type::Flag))?;
        let (check, numbers) = (term.eval::<Check>(), term.numbers);
        Ok(Box::new(move |me| match me.is_explaining() {
            true => explain(&check, &numbers, me),
            false => check.get(me).unwrap_or(false.into()),
        }))
    }

    /// The list of actions under a key.
    pub fn actions(&mut self, owner: &Node, key: &str) -> Result<Option<Action>> {
        let terms = owner.items_of(key).into_iter().map(|node| Ok(self.line(&node, Some(Type::Action))?.perform()));
        let all: Vec<_> = terms.collect::<Result<_>>()?;
        Ok((!all.is_empty()).then(|| Box::new(move |me: &mut super::memory::Me| all.iter().for_each(|it| it(me))) as _))
    }

    fn line(&mut self, node: &Node, wanted: Option<Type>) -> Result<Term> {
        let text = match node.value {
            toml::Value::String(text) => text.clone(),
            toml::Value::Boolean(_) | toml::Value::Integer(_) | toml::Value::Float(_) => node.value.to_string(),
            _ => return node.not("an expression in quotes, such as \"after(2)\""),
        };
        let line = Line { text: &text, node };
        let syntax = syntax::parse(&text).or_else(|(at, error)| line.fail(at, error))?;
        match wanted {
            Some(wanted) => self.expect(&line, &syntax, wanted),
            None => self.term(&line, &syntax),
        }
    }

    fn expect(&mut self, line: &Line, syntax: &Syntax, wanted: Type) -> Result<Term> {
        if let Form::Assign(name, _) = &syntax.form
            && wanted != Type::Action
        {
            let at = line.text[name.at..].find('=').map_or(name.at, |place| name.at + place);
            return line.refuse(at, "`=` stores a value, and only an action may do that", "write `==` to compare");
        }
        let term = self.term(line, syntax)?;
        self.convert(line, syntax, term, ("", wanted))
    }

    pub fn term(&mut self, line: &Line, syntax: &Syntax) -> Result<Term> {
        let within = |limit: limits::Limit, asked: u64| {
            limit.check(asked, "").or_else(|error| line.fail(syntax.span.start, error.with_fix("make it simpler")))
        };
        self.depth += 1;
        within(limits::EXPRESSION_DEPTH, self.depth)?;
        let term = match &syntax.form {
            Form::Number(number) if !number.is_finite() => {
                line.refuse(syntax.span.start, "the number is too large", "use a smaller one")
            }
            &Form::Number(number) => Ok(Term::fixed(number).with_number(Written::Number(number))),
            Form::Text(text) => names::keep(text).map(Term::fixed).or_else(|error| line.fail(syntax.span.start, error)),
            Form::Name(name) => self.name(line, name),
            Form::Word(style, name, arguments) => self.word(line, *style, name, arguments),
            Form::Compare(left, sign, right) => self.comparison(line, left, sign, right),
            Form::Choice { yes, test, no } => self.choice(line, yes, test, no.as_deref()),
            Form::List(items) => self.list(line, items),
            Form::Assign(name, value) => self.assignment(line, name, value),
        }?;
        within(limits::EXPRESSION_PARTS, term.size)?;
        self.depth -= 1;
        Ok(term)
    }

    fn name(&mut self, line: &Line, &Name { ref text, at }: &Name) -> Result<Term> {
        let (own, kept) = (self.own, names::keep(text).or_else(|error| line.fail(at, error)));
        if let Some(place) = own.constants.iter().position(|constant| constant.key == *text) {
            let (kind, name) = (type_of(&own.constants[place]), kept?);
            let term = stored(kind, name, place, false);
            return Ok(if kind == Type::Number { term.with_number(Written::Constant(place, name)) } else { term });
        }
        if let Some(place) = own.memory.iter().position(|(name, _)| name == text) {
            return Ok(stored(own.memory[place].1, kept?, place, true));
        }
        if let Some((name, node)) = own.lets.iter().find(|(name, _)| name == text) {
            let circle = || line.refuse(at, format!("`{name}` is defined by way of itself"), "break the circle");
            return self.named_expression(name, node)?.map_or_else(circle, Ok);
        }
        let word = Word::all().find(|word| word.name == text && word.style == Style::Call);
        match (text.as_str(), word) {
            ("true" | "True", _) => Ok(Term::fixed(Check::from(true))),
            ("false" | "False", _) => Ok(Term::fixed(Check::from(false))),
            ("none" | "None", _) => Ok(Term::none()),
            ("self" | "me" | "this" | "memory" | "constants", _) => line.refuse(
                at,
                format!("there is no `{text}` here"),
                format!("leave out `{text}.`: names stand by themselves"),
            ),
            (_, Some(word)) => line.refuse(
                at,
                format!("`{text}` is a word, so it needs brackets"),
                format!("write `{}`", word.usage()),
            ),
            _ if self.known.species.contains(&&**text) => {
                line.refuse(at, format!("`{text}` is a species, so it needs quotes"), format!("write '{text}'"))
            }
            _ => {
                let fix = Error::suggestion(text, own.names())
                    .unwrap_or("declare it under `constants`, `memory` or `let`".into());
                line.refuse(at, format!("there is no constant, memory or `let` called `{}`", shortened(text)), fix)
            }
        }
    }

    /// There is none if it is needed to define itself.
    fn named_expression(&mut self, name: Text, node: &Node) -> Result<Option<Term>> {
        if !self.lets.contains_key(name) {
            self.lets.insert(name, None);
            let term = self.line(node, None)?;
            self.lets.insert(name, Some(term));
        }
        Ok(self.lets[name].clone())
    }

    fn choice(&mut self, line: &Line, yes: &Syntax, test: &Syntax, no: Option<&Syntax>) -> Result<Term> {
        fn choose<T: Typed>(test: Eval<Check>, yes: &Term, no: &Term) -> Term {
            let (yes, no) = (yes.eval::<T>(), no.eval::<T>());
            Term::computed(move |me| if holds(&test, me) { yes.get(me) } else { no.get(me) })
        }
        /// The explanation gives both the choice and the answer.
        fn choose_flag(test: Eval<Check>, yes: &Term, no: &Term) -> Term {
            let (yes, no) = (yes.eval::<Check>(), no.eval::<Check>());
            Term::computed(move |me| {
                let test = test.get(me)?;
                let answer = if test.holds() { &yes } else { &no }.get(me)?;
                Some(answer.following(test))
            })
        }
        fn holds(test: &Eval<Check>, me: &super::memory::Me) -> bool {
            test.get(me).is_some_and(|check| check.holds())
        }
        let (first, test) = (self.term(line, yes)?, self.expect(line, test, Type::Flag)?);
        let second = match no {
            Some(no) if first.kind == Type::None => self.term(line, no)?,
            Some(no) => self.expect(line, no, first.kind)?,
            None if first.kind == Type::Action => Term::none(),
            None => return line.refuse(line.text.len(), "the `if` has no `else`", "write `A if CONDITION else B`"),
        };
        let (kind, check) = (if first.kind == Type::None { second.kind } else { first.kind }, test.eval());
        let term = match kind {
            Type::Flag => choose_flag(check, &first, &second),
            Type::Action => {
                let (yes, no) = (first.perform(), second.perform());
                Term::action(move |me| if holds(&check, me) { yes(me) } else { no(me) })
            }
            _ => with_type!(kind, choose(check, &first, &second)).unwrap_or_else(Term::none),
        };
        Ok(term.made_of([&first, &test, &second]))
    }

    fn list(&mut self, line: &Line, items: &[Syntax]) -> Result<Term> {
        if let [Syntax { form: Form::Number(_), span }, ..] = items {
            return line.refuse(
                span.start,
                "a list holds points, and not numbers",
                "write `vec2(x, y)` for a point, or `span(low, high)`",
            );
        }
        let terms: Vec<_> = items.iter().map(|item| self.expect(line, item, Type::Point)).collect::<Result<_>>()?;
        let points: Vec<Eval<Vec2>> = terms.iter().map(Term::eval).collect();
        Ok(Term::computed::<Points>(move |me| Some(points.iter().filter_map(|it| it.get(me)).collect::<Arc<_>>()))
            .made_of(&terms))
    }

    fn assignment(&mut self, line: &Line, name: &Name, value: &Syntax) -> Result<Term> {
        fn assign<T: Typed>(place: usize, value: &Term) -> Term {
            let (value, may_be_none) = (value.eval::<T>(), matches!(T::TYPE, Type::Entity | Type::Moment));
            Term::action(move |me| {
                if let Some(datum) = value.get(me).and_then(T::to_datum).or(may_be_none.then_some(Datum::None)) {
                    me.memory.values[place] = datum;
                }
            })
        }
        let Name { text, at } = name;
        let Some(place) = self.own.memory.iter().position(|(name, _)| name == text) else {
            let declare = format!("declare one: memory = {{ {} = \"number\" }}", shortened(text));
            if self.own.names().any(|other| other == text) {
                return line.refuse(
                    *at,
                    format!("`{text}` can't be changed, as it is not a memory"),
                    "keep the value in a memory",
                );
            }
            let fix = Error::suggestion(text, self.own.memory.iter().map(|it| it.0)).unwrap_or(declare);
            return line.refuse(*at, format!("there is no memory called `{}`", shortened(text)), fix);
        };
        let (kind, at) = (self.own.memory[place].1, value.span.start);
        let value = self.expect(line, value, kind)?;
        if value.kind == Type::None && !matches!(kind, Type::Entity | Type::Moment) {
            return line.refuse(
                at,
                "only an entity or a moment can be `none` in a memory",
                format!("give it {}", kind.a()),
            );
        }
        Ok(with_type!(kind, assign(place, &value)).unwrap_or_else(Term::none).made_of([&value]))
    }
}

/// Works a condition out, with its limits called by their constants' names.
#[cold]
#[inline(never)]
fn explain(check: &Eval<Check>, numbers: &[Written], me: &super::memory::Me) -> Check {
    let value = |&written: &Written| match written {
        Written::Constant(place, name) => (f32::from_datum(&me.constants[place]).unwrap_or_default(), name),
        Written::Number(number) => (number, ""),
    };
    me.with_limits_named(numbers.iter().map(value).collect(), || check.get(me).unwrap_or(false.into()))
}

/// A constant or a memory. A flag says its name when it is explained.
fn stored(kind: Type, name: Text, place: usize, is_memory: bool) -> Term {
    fn read<T: Typed>(place: usize, is_memory: bool) -> Term {
        Term::of::<T>(Eval::Stored { place, is_memory })
    }
    let term = with_type!(kind, read(place, is_memory)).unwrap_or_else(Term::none);
    let flag = term.eval::<Check>();
    if kind == Type::Flag { Term::computed(move |me| Some(me.fact(name, flag.get(me)?.holds()))) } else { term }
}
