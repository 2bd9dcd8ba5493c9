//! Checking an expression's names and types, and making its code.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

use super::datum::{Datum, Text};
use super::declarations::Declarations;
use super::dialect::Dialect;
use super::host::{Acting, Host, Looking, Skipped};
use super::node::Node;
use super::syntax::{self, Form, Name, Style, Syntax};
use super::term::{Eval, Perform, Store, Term, Type, WrittenNumber};
use super::value::Value;
use super::word::Parameter;
use super::words::Words;
use crate::check::Check;
use crate::error::{Error, Result};
use crate::text::shortened;
use crate::{limits, names};

/// Checks the expressions of one machine against a vocabulary, and makes their code.
pub struct Checker<'a, H: Host, D> {
    /// The names that the machine declares.
    pub own: Declarations<'a, H>,
    /// The host's part in the checking.
    pub dialect: D,
    pub(super) words: &'a Words<H>,
    /// Every call so far, as it is written.
    pub(crate) calls: Vec<String>,
    /// The text of every action so far.
    pub actions_written: Vec<String>,
    /// Each `let` that has been met. One is `None` while it is being checked, which is how a circle is noticed.
    lets: BTreeMap<Text, Option<Term<H>>>,
    depth: u64,
}

/// The code of a condition.
pub struct Test<H: Host> {
    check: Eval<H, Check>,
    numbers: Vec<WrittenNumber>,
    /// What it costs, by its [dialect's reckoning](Dialect::called).
    pub work: u64,
}

impl<H: Host> Test<H> {
    /// Works the condition out.
    #[inline(always)]
    pub fn ask(&self, look: Looking<H>) -> Check {
        if H::is_explaining(look) { self.explain(look) } else { self.check.get(look).unwrap_or(false.into()) }
    }

    /// The same, with its limits called by their constants' names.
    #[cold]
    #[inline(never)]
    fn explain(&self, look: Looking<H>) -> Check {
        let named = |&written: &WrittenNumber| match written {
            WrittenNumber::Constant(place, name) => {
                (Eval::<H, f32>::Constant(place).get(look).unwrap_or_default(), name)
            }
            WrittenNumber::Number(number) => (number, ""),
        };
        let names = self.numbers.iter().map(named).collect();
        H::with_limits_named(look, names, || self.check.get(look).unwrap_or(false.into()))
    }
}

/// The code of a list of actions.
pub struct Actions<H: Host> {
    /// Each with its place among all that are written.
    all: Vec<(usize, Perform<H>)>,
    /// What they cost, by their [dialect's reckoning](Dialect::called).
    pub work: u64,
}

impl<H: Host> Actions<H> {
    pub(super) fn none() -> Self {
        Self { all: Vec::new(), work: 0 }
    }

    /// Does each in turn.
    #[inline]
    pub fn run(&self, acting: &mut Acting<H>) {
        for (number, action) in &self.all {
            H::perform(acting, *number, |acting| action(acting));
        }
    }
}

/// The expression that is being checked.
pub(super) struct Expression<'a> {
    pub text: &'a str,
    node: &'a Node<'a>,
}

impl Expression<'_> {
    pub fn blame(&self, at: usize, error: Error) -> Error {
        self.node.blame_at(at, error)
    }

    pub fn fail<T>(&self, at: usize, error: Error) -> Result<T> {
        Err(self.blame(at, error))
    }

    pub fn refuse<T>(&self, at: usize, cause: impl std::fmt::Display, fix: impl std::fmt::Display) -> Result<T> {
        self.fail(at, Error::input(cause, fix))
    }

    /// A piece of it, on one line.
    pub fn quote(&self, syntax: &Syntax) -> String {
        shortened(&self.text[syntax.span.clone()].split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

impl<'a, H: Host, D: Dialect<H>> Checker<'a, H, D> {
    /// Reads and checks a machine's constants, memory and `let`s.
    pub fn new(machine: &Node<'a>, words: &'a Words<H>, mut dialect: D) -> Result<Self> {
        words.check()?;
        let own = Declarations::read(machine, words, &mut dialect)?;
        let mut checker = Self {
            own,
            dialect,
            words,
            calls: Vec::new(),
            actions_written: Vec::new(),
            lets: BTreeMap::new(),
            depth: 0,
        };
        for (name, node) in checker.own.lets.clone() {
            checker.named_expression(name, &node)?;
        }
        Ok(checker)
    }

    /// An expression that must give a `T`.
    pub fn value<T: Value<H>>(&mut self, node: &Node) -> Result<Eval<H, T>> {
        Ok(self.expression(node, Some(Type::of::<T>()))?.eval())
    }

    pub(super) fn test(&mut self, node: &Node) -> Result<Test<H>> {
        let term = self.expression(node, Some(Type::of::<Check>()))?;
        Ok(Test { check: term.eval(), work: term.work, numbers: term.numbers })
    }

    /// The list of actions under a key, if it has any.
    pub fn actions(&mut self, owner: &Node, key: &str) -> Result<Option<Actions<H>>> {
        let mut actions = Actions::none();
        for node in owner.items_of(key) {
            let term = self.expression(&node, Some(Type::Action))?;
            actions.all.push((self.actions_written.len(), term.perform()));
            actions.work += term.work;
            self.actions_written.push(shortened(node.value.as_str().unwrap_or_default().trim()));
        }
        Ok((!actions.all.is_empty()).then_some(actions))
    }

    fn expression(&mut self, node: &Node, wanted: Option<Type<H>>) -> Result<Term<H>> {
        let text = match node.value {
            toml::Value::String(text) => text.clone(),
            toml::Value::Boolean(_) | toml::Value::Integer(_) | toml::Value::Float(_) => node.value.to_string(),
            _ => return node.not("an expression in quotes, such as \"after(2)\""),
        };
        let line = Expression { text: &text, node };
        let syntax = syntax::parse(&text).or_else(|(at, error)| line.fail(at, error))?;
        match wanted {
            Some(wanted) => self.expect(&line, &syntax, wanted),
            None => self.term(&line, &syntax),
        }
    }

    pub(super) fn expect(&mut self, line: &Expression, syntax: &Syntax, wanted: Type<H>) -> Result<Term<H>> {
        if let Form::Assign(name, _) | Form::Update(name, _) = &syntax.form
            && wanted != Type::Action
        {
            let at = line.text[name.at..].find('=').map_or(name.at, |place| name.at + place);
            return line.refuse(at, "`=` stores a value, and only an action may do that", "write `==` to compare");
        }
        let term = match &syntax.form {
            Form::List(items) if wanted.item().is_some() => self.list(line, items, wanted.item())?,
            _ => self.term(line, syntax)?,
        };
        self.convert(line, syntax, term, &Parameter { name: "", kind: wanted })
    }

    pub(super) fn term(&mut self, line: &Expression, syntax: &Syntax) -> Result<Term<H>> {
        let within = |limit: limits::Limit, asked: u64| {
            limit.check(asked, "").or_else(|error| line.fail(syntax.span.start, error.with_fix("make it simpler")))
        };
        self.depth += 1;
        within(limits::EXPRESSION_DEPTH, self.depth)?;
        let term = match &syntax.form {
            Form::Number(number) if !number.is_finite() => {
                line.refuse(syntax.span.start, "the number is too large", "use a smaller one")
            }
            &Form::Number(number) => Ok(Term::fixed(number).with_number(WrittenNumber::Number(number))),
            Form::Text(text) => names::keep(text).map(Term::fixed).or_else(|error| line.fail(syntax.span.start, error)),
            Form::Name(name) => self.name(line, name),
            Form::Word(Style::Operator, sign, parts)
                if let ("in", [item, Syntax { form: Form::List(choices), .. }]) = (&*sign.text, &parts[..]) =>
            {
                self.is_among(line, syntax, item, choices)
            }
            Form::Word(style, name, _) => self.word(line, *style, name, syntax),
            Form::Compare(left, sign, right) => self.comparison(line, left, sign, right),
            Form::Chain(sides, signs) => self.chain(line, sides, signs),
            Form::Choice { yes, test, no } => self.choice(line, yes, test, no.as_deref()),
            Form::List(items) => self.list(line, items, None),
            Form::Assign(name, value) => self.assignment(line, name, value),
            Form::Update(name, value) => self.update(line, name, value),
        }?;
        within(limits::EXPRESSION_PARTS, term.size)?;
        self.depth -= 1;
        Ok(term)
    }

    fn name(&mut self, line: &Expression, &Name { ref text, at }: &Name) -> Result<Term<H>> {
        if let Some(place) = self.own.constants.iter().position(|(name, _)| name == text) {
            let (name, constant) = &self.own.constants[place];
            let term = constant.kind.value().map_or_else(Term::none, |kind| match &constant.value {
                Some(value) => kind.fixed(value),
                None => kind.stored(Store::Constants, place),
            });
            let is_a_number = constant.kind.is::<f32>();
            return Ok(if is_a_number {
                term.with_number(WrittenNumber::Constant(place, name))
            } else {
                labelled(term, name)
            });
        }
        if let Some((store, place, kind)) = self.own.memory_named(text) {
            let term = kind.value().map_or_else(Term::none, |kind| kind.stored(store, place));
            return Ok(labelled(term, names::keep(text)?));
        }
        if let Some((name, node)) = self.own.lets.iter().find(|(name, _)| name == text).cloned() {
            let circle = || line.refuse(at, format!("`{name}` is defined by way of itself"), "break the circle");
            return self.named_expression(name, &node)?.map_or_else(circle, Ok);
        }
        match text.as_str() {
            "true" | "True" => Ok(Term::fixed(Check::from(true))),
            "false" | "False" => Ok(Term::fixed(Check::from(false))),
            "none" | "None" => Ok(Term::none()),
            "pass" => Ok(Term::action(|_| {})),
            _ => line.fail(at, self.no_such_name(text)),
        }
    }

    fn no_such_name(&self, text: &str) -> Error {
        if ["self", "me", "this", "memory", "constants"].contains(&text) {
            let fix = format!("leave out `{text}.`: names stand by themselves");
            return Error::input(format!("there is no `{text}` here"), fix);
        }
        if let Some(word) = self.words.iter().find(|word| word.usage.name == text && word.usage.style == Style::Call) {
            return Error::input(
                format!("`{text}` is a word, so it needs brackets"),
                format!("write `{}`", word.usage),
            );
        }
        if let Some(habit) = super::habits::of_word(text) {
            return habit;
        }
        let is_one = |kind: &Type<H>| !kind.is::<Text>() && kind.read(text.into()).is_some();
        let meaning = self.dialect.meaning_in_quotes(text).map(str::to_owned);
        if let Some(meaning) = meaning.or_else(|| self.words.types().into_iter().find(is_one).map(Type::in_words)) {
            return Error::input(format!("`{text}` is {meaning}, so it needs quotes"), format!("write '{text}'"));
        }
        let question = self.words.iter().find(|word| word.usage.name.strip_prefix("is_") == Some(text));
        let placeholder = self.words.iter().flat_map(|word| word.parameters()).find(|it| it.name == text);
        let fix = Error::suggestion(text, self.own.names())
            .or(question.map(|word| format!("write `{}`", word.usage)))
            .or(placeholder.map(|it| self.advice_for_a_placeholder(it.kind)))
            .or_else(|| self.dialect.meant_by(text));
        Error::input(
            format!("there is no constant, memory or `let` called `{}`", shortened(text)),
            fix.unwrap_or("declare it under `constants`, `memory` or `let`".into()),
        )
    }

    fn advice_for_a_placeholder(&self, wanted: Type<H>) -> String {
        match self.own.memory.iter().find(|&&(_, kind)| kind == wanted) {
            Some((name, _)) => format!("put {} in its place, such as the memory `{name}`", wanted.in_words()),
            None => format!("put {} in its place, or declare it", wanted.in_words()),
        }
    }

    /// A `let`'s term, which is checked only once. It is `None` if the `let` is defined by way of itself.
    fn named_expression(&mut self, name: Text, node: &Node) -> Result<Option<Term<H>>> {
        if !self.lets.contains_key(name) {
            self.lets.insert(name, None);
            let term = self.expression(node, None)?;
            self.lets.insert(name, Some(term));
        }
        Ok(self.lets[name].clone())
    }

    fn choice(&mut self, line: &Expression, yes: &Syntax, test: &Syntax, no: Option<&Syntax>) -> Result<Term<H>> {
        let first = self.term(line, yes)?;
        let test = self.expect(line, test, Type::of::<Check>())?;
        let second = match no {
            Some(no) if first.kind == Type::None => self.term(line, no)?,
            Some(no) => self.expect(line, no, first.kind)?,
            None if first.kind == Type::Action => {
                Term::action(|acting| H::note_skipped(acting.look(), Skipped::Unwanted))
            }
            None => return line.refuse(line.text.len(), "the `if` has no `else`", "write `A if CONDITION else B`"),
        };
        let check = test.eval::<Check>();
        let kind = if first.kind == Type::None { second.kind } else { first.kind };
        let term = match kind {
            kind if kind.is::<Check>() => {
                let yes = first.eval::<Check>();
                let no = second.eval::<Check>();
                // The explanation gives both the choice and the answer.
                Term::computed(move |look| {
                    let test = check.get(look)?;
                    let answer = if test.holds() { &yes } else { &no }.get(look)?;
                    Some(answer.following(test))
                })
            }
            Type::Value(kind) => kind.choice(check, &first, &second),
            Type::Action => {
                let yes = first.perform();
                let no = second.perform();
                Term::action(move |acting| if check.holds(acting.look()) { yes(acting) } else { no(acting) })
            }
            Type::None => Term::none(),
        };
        Ok(Term { says_none: first.says_none || second.says_none, ..term }.made_of([&first, &test, &second]))
    }

    /// A list in square brackets. If `item` gives no type for its items, the first item's type is used.
    fn list(&mut self, line: &Expression, items: &[Syntax], item: Option<Type<H>>) -> Result<Term<H>> {
        let terms = items.iter().map(|syntax| self.term(line, syntax)).collect::<Result<Vec<_>>>()?;
        let item = item.or(terms.first().map(|first| first.kind)).unwrap_or(Type::of::<Vec2>());
        let lists = Vec::from_iter(self.words.types().into_iter().filter(|kind| kind.item().is_some()));
        let Some(kind) = lists.iter().find(|kind| kind.item() == Some(item)).and_then(|kind| kind.value()) else {
            let names = Vec::from_iter(lists.iter().map(|kind| kind.name())).join(", ");
            let at = items.first().map_or(0, |first| first.span.start);
            return line.refuse(
                at,
                format!("a list can't hold {}", item.in_words()),
                format!("make it one of {names}"),
            );
        };
        let fit = |(syntax, term)| self.convert(line, syntax, term, &Parameter { name: "", kind: item });
        let terms = items.iter().zip(terms).map(fit).collect::<Result<Vec<_>>>()?;
        let items = Vec::from_iter(terms.iter().map(Term::datum));
        let list = move |look: Looking<H>| Some(Datum::List(Arc::new(items.iter().flat_map(|it| it(look)).collect())));
        Ok(kind.of_datum(Arc::new(list)).made_of(&terms))
    }
}

/// A flag that is a constant or a memory says its name when it is explained.
fn labelled<H: Host>(term: Term<H>, name: Text) -> Term<H> {
    if !term.kind.is::<Check>() {
        return term;
    }
    let flag = term.eval::<Check>();
    Term::computed(move |look| Some(look.fact(name, flag.holds(look))))
}
