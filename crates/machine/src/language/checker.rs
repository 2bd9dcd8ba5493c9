//! Checking an expression's names and types, and making its code.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

use super::datum::{Datum, Text};
use super::declarations::Declarations;
use super::dialect::Dialect;
use super::host::{Call, Host, Looking, Skipped};
use super::origin::{Lineage, Quoted, WrittenNumber};
use super::syntax::{self, Form, Name, Style, Syntax};
use super::term::{Eval, Store, Term};
use super::types::Type;
use super::value::Value;
use super::word::{Parameter, Word};
use super::words::Words;
use crate::check::Check;
use crate::error::{Error, KeyPath, Result};
use crate::file::{Expression, MachineFile, Mention, NameKind};
use crate::text::shortened;
use crate::{limits, names};

/// Checks the expressions of one machine against a vocabulary, and makes their code.
pub struct Checker<'a, H: Host, D> {
    /// The names that the machine declares.
    pub own: Declarations<'a, H>,
    /// The host's part in the checking.
    pub dialect: D,
    pub(super) machine: &'a MachineFile,
    pub(super) words: &'a Words<H>,
    /// Every call so far, as it is written.
    pub(crate) calls: Vec<Call>,
    /// The word of each of those.
    #[doc(hidden)]
    pub words_used: Vec<&'a Word<H>>,
    /// The text of every action so far.
    pub actions_written: Vec<String>,
    /// Every use of a name so far.
    pub(crate) mentions: Vec<Mention>,
    /// By memory: where its values come from. It is kept only for [`Self::mentions_in`].
    pub(super) stored: Option<BTreeMap<Text, Lineage>>,
    /// Each `let` that has been met. One is `None` while it is being checked, which is how a circle is noticed.
    pub(super) lets: BTreeMap<Text, Option<Term<H>>>,
    pub(super) depth: u64,
}

/// The expression that is being checked.
pub(super) struct Checked<'a> {
    pub text: &'a str,
    pub path: &'a KeyPath,
}

impl Checked<'_> {
    pub fn blame(&self, at: usize, error: Error) -> Error {
        self.path.blame_at(at, error)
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

    /// Where some text in quotes is, leaving out any brackets round it.
    fn quoted(&self, text: Text, syntax: &Syntax) -> Quoted {
        let written = &self.text[syntax.span.clone()];
        let is_outside = |letter: char| letter == '(' || letter == ')' || letter.is_whitespace();
        let start = syntax.span.end - written.trim_start_matches(is_outside).len();
        Quoted {
            text,
            path: self.path.clone(),
            span: start..syntax.span.start + written.trim_end_matches(is_outside).len(),
        }
    }
}

impl<'a, H: Host, D: Dialect<H>> Checker<'a, H, D> {
    /// Checks a whole machine's constants, memory and `let`s. Every error's path starts at the machine.
    pub fn new(machine: &'a MachineFile, words: &'a Words<H>, mut dialect: D) -> Result<Self> {
        words.check()?;
        let mut checker = Self {
            own: Declarations::of(machine, words, &mut dialect)?,
            dialect,
            machine,
            words,
            calls: Vec::new(),
            words_used: Vec::new(),
            actions_written: Vec::new(),
            mentions: Vec::new(),
            stored: None,
            lets: BTreeMap::new(),
            depth: 0,
        };
        for (name, text) in checker.own.lets.clone() {
            checker.named_expression(name, text)?;
        }
        Ok(checker)
    }

    /// An expression of the host's own, which is at `path` and must give a `T`.
    pub fn value<T: Value<H>>(&mut self, path: &KeyPath, expression: &Expression) -> Result<Eval<H, T>> {
        Ok(self.expression(path, &expression.text, Some(Type::of::<T>()))?.eval())
    }

    /// The names of one kind that have been met so far, in order.
    #[doc(hidden)]
    pub fn names_of(&self, kind: NameKind) -> impl Iterator<Item = Text> {
        self.mentions.iter().filter(move |mention| mention.kind == kind).map(|mention| mention.name)
    }

    pub(super) fn expression(&mut self, path: &KeyPath, text: &str, wanted: Option<Type<H>>) -> Result<Term<H>> {
        let line = Checked { text, path };
        let syntax = syntax::parse(text).or_else(|(at, error)| line.fail(at, error))?;
        match wanted {
            Some(wanted) => self.expect(&line, &syntax, wanted),
            None => self.term(&line, &syntax),
        }
    }

    pub(super) fn expect(&mut self, line: &Checked, syntax: &Syntax, wanted: Type<H>) -> Result<Term<H>> {
        if let Form::Assign(assignment) = &syntax.form
            && wanted != Type::Action
        {
            let cause = "`=` stores a value, and only an action may do that";
            return line.refuse(assignment.at, cause, "write `==` to compare");
        }
        let term = match &syntax.form {
            Form::List(items) if wanted.item().is_some() => self.list(line, items, wanted.item())?,
            _ => self.term(line, syntax)?,
        };
        self.convert(line, syntax, term, &Parameter::of(wanted))
    }

    pub(super) fn term(&mut self, line: &Checked, syntax: &Syntax) -> Result<Term<H>> {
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
            Form::Text(text) => {
                let text = names::keep(text).or_else(|error| line.fail(syntax.span.start, error))?;
                let origin = Lineage { quoted: vec![line.quoted(text, syntax)], ..Lineage::default() };
                let mut term = Term { origin, ..Term::fixed(text) };
                term.makeup.work += super::lengths::work_of_text(text);
                Ok(term)
            }
            Form::Name(name) => self.name(line, name),
            Form::Word(Style::Operator, sign, parts)
                if let ("in", [item, Syntax { form: Form::List(choices), .. }]) = (&*sign.text, &parts[..]) =>
            {
                self.is_among(line, syntax, item, choices)
            }
            Form::Word(style, name, _) => self.word(line, *style, name, syntax),
            Form::Compare(_, sign, _) => self.comparison(line, syntax, sign),
            Form::Chain(sides, signs) => self.chain(line, sides, signs),
            Form::Choice { yes, test, no } => self.choice(line, yes, test, no.as_deref()),
            Form::List(items) => self.list(line, items, None),
            Form::Assign(assignment) => self.assignment(line, assignment),
        }?;
        within(limits::EXPRESSION_PARTS, term.makeup.size)?;
        self.depth -= 1;
        Ok(term)
    }

    fn name(&mut self, line: &Checked, name: &Name) -> Result<Term<H>> {
        let &Name { ref text, at } = name;
        if self.own.names().any(|own| own == text) {
            self.mention_own(line, name);
        }
        if let Some(place) = self.own.constants.iter().position(|(name, _)| name == text) {
            let (name, constant) = &self.own.constants[place];
            let term = constant.kind.value().map_or_else(Term::none, |kind| match &constant.value {
                Some(value) if !constant.can_be_set => kind.fixed(value),
                Some(Datum::Text(text)) => Term { declared_text: Some(text), ..kind.stored(Store::Constants, place) },
                _ => kind.stored(Store::Constants, place),
            });
            let is_a_number = constant.kind.is::<f32>();
            return Ok(if is_a_number {
                term.with_number(WrittenNumber::Constant(place, name))
            } else {
                labelled(term, name)
            });
        }
        if let Some((store, place, kind)) = self.own.memory_named(text) {
            let term = kind.value().map_or_else(Term::none, |kind| kind.stored(store, place)).paying_for_letters();
            let origin = self.stored.as_ref().and_then(|stored| stored.get(&**text)).cloned().unwrap_or_default();
            return Ok(labelled(Term { origin, ..term }, names::keep(text)?));
        }
        if let Some((name, text)) = self.own.lets.iter().find(|(name, _)| name == text).cloned() {
            let circle = || line.refuse(at, format!("`{name}` is defined by way of itself"), "break the circle");
            return self.named_expression(name, text)?.map_or_else(circle, Ok);
        }
        match text.as_str() {
            "true" | "True" => Ok(Term::fixed(Check::from(true))),
            "false" | "False" => Ok(Term::fixed(Check::from(false))),
            "none" | "None" => Ok(Term::none()),
            "pass" => Ok(Term::action(|_| {})),
            _ => line.fail(at, self.no_such_name(text)),
        }
    }

    /// Whether a name is one that other languages put in front of a field.
    pub(super) fn is_meant_as_itself(name: &str) -> bool {
        ["self", "me", "this", "memory", "constants"].contains(&name)
    }

    fn no_such_name(&self, text: &str) -> Error {
        if Self::is_meant_as_itself(text) {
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
        let is_one = |kind: &Type<H>| !kind.is::<Text>() && kind.value().is_some_and(|kind| kind.has_the_name(text));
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
    fn named_expression(&mut self, name: Text, text: &str) -> Result<Option<Term<H>>> {
        if !self.lets.contains_key(name) {
            self.lets.insert(name, None);
            let mut term = self.expression(&KeyPath::default().key("let").key(name), text, None)?;
            if term.makeup.rolls && term.kind.is::<f32>() {
                term.makeup.rolled_lets.insert(name);
            }
            self.lets.insert(name, Some(term));
        }
        Ok(self.lets[name].clone())
    }

    fn choice(&mut self, line: &Checked, yes: &Syntax, test: &Syntax, no: Option<&Syntax>) -> Result<Term<H>> {
        let mut first = self.term(line, yes)?;
        let test = self.expect(line, test, Type::of::<Check>())?;
        first.guard_with(&test);
        let second = match no {
            Some(no) if first.kind == Type::None => self.term(line, no)?,
            Some(no) => self.expect(line, no, first.kind)?,
            None if first.kind == Type::Action => {
                Term::action(|acting| H::note_skipped(acting.look(), Skipped::Unwanted))
            }
            None => return line.refuse(line.text.len(), "the `if` has no `else`", "write `A if CONDITION else B`"),
        };
        let check = test.flag();
        let kind = if first.kind == Type::None { second.kind } else { first.kind };
        let term = match kind {
            kind if kind.is::<Check>() => {
                let flags = [check, first.flag(), second.flag()];
                let [check, yes, no] = flags.clone();
                // The explanation gives both the choice and the answer.
                let explain = move |look: Looking<H>| {
                    let [check, yes, no] = &flags;
                    let test = check.explain(look);
                    if test.holds() { yes } else { no }.explain(look).following(test)
                };
                Term::of_a_flag(move |look| if check.holds(look) { yes.holds(look) } else { no.holds(look) }, explain)
            }
            Type::Value(kind) => kind.choice(&test, &first, &second),
            Type::Action => {
                let yes = first.perform();
                let no = second.perform();
                Term::action(move |acting| if check.holds(acting.look()) { yes(acting) } else { no(acting) })
            }
            Type::None => Term::none(),
        };
        let mut origin = first.origin.clone();
        origin.add(&second.origin);
        Ok(Term { says_none: first.says_none || second.says_none, origin, ..term }.made_of([&first, &test, &second]))
    }

    /// A list in square brackets. If `item` gives no type for its items, the first item's type is used.
    fn list(&mut self, line: &Checked, items: &[Syntax], item: Option<Type<H>>) -> Result<Term<H>> {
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
        let fit = |(syntax, term)| self.convert(line, syntax, term, &Parameter::of(item));
        let terms = items.iter().zip(terms).map(fit).collect::<Result<Vec<_>>>()?;
        let items = Vec::from_iter(terms.iter().map(Term::datum));
        let work = super::lengths::work_of_a_new_list(items.len());
        let list = move |look: Looking<H>| {
            H::affords(look, work).then(|| Datum::List(Arc::new(items.iter().flat_map(|it| it(look)).collect())))
        };
        let mut list = kind.of_datum(Arc::new(list));
        list.origin.subjects.extend(terms.iter().flat_map(|term| &term.origin.subjects));
        Ok(list.made_of(&terms))
    }
}

/// A flag that is a constant or a memory says its name when it is explained.
fn labelled<H: Host>(term: Term<H>, name: Text) -> Term<H> {
    if !term.kind.is::<Check>() {
        return term;
    }
    let flag = term.eval::<Check>();
    let holds = move |look: Looking<H>| flag.get(look).is_some_and(|check| check.holds());
    Term::of_a_flag(holds.clone(), move |look| look.fact(name, holds(look)))
}
