//! Choosing the word that a call means, and fitting its arguments to it.

use std::collections::BTreeSet;

use glam::Vec2;

use super::checker::{Checked, Checker};
use super::datum::Text;
use super::dialect::Dialect;
use super::host::{Call, Host};
use super::lists::List;
use super::mentions::MetQuestion;
use super::origin::Lineage;
use super::syntax::{Name, Style, Syntax};
use super::term::Term;
use super::types::Type;
use super::word::{Parameter, Word};
use crate::check::Check;
use crate::error::{Error, Result};
use crate::file::{NameKind, Whose};
use crate::geometry::Span;
use crate::text::shortened;

impl<H: Host, D: Dialect<H>> Checker<'_, H, D> {
    pub(super) fn word(&mut self, line: &Checked, style: Style, name: &Name, call: &Syntax) -> Result<Term<H>> {
        let arguments = call.parts();
        let terms = arguments.iter().map(|argument| self.term(line, argument)).collect::<Result<Vec<_>>>()?;
        let owner = terms.first().map(|term| term.kind).filter(|_| matches!(style, Style::Method | Style::Field));
        let is_named = |word: &&Word<H>| word.usage.name == name.text && word.usage.style == style;
        let named = self.words.iter().filter(is_named).filter(|word| owner.is_none_or(|it| it.fits(word.takes[0])));
        let Some(first) = named.clone().next() else {
            return line.fail(name.at, self.no_such_word(style, &name.text, owner));
        };

        let fitting =
            |word: &Word<H>| terms.iter().zip(&word.takes).take_while(|(it, kind)| it.kind.fits(**kind)).count();
        let best = named.filter(|word| word.takes.len() == terms.len()).min_by_key(|word| terms.len() - fitting(word));
        let Some(word) = best else {
            let [wanted, given] = [first.takes.len(), terms.len()].map(|count| count - usize::from(owner.is_some()));
            let plural = if wanted == 1 { "" } else { "s" };
            let cause = format!("`{}` takes {wanted} argument{plural}, and has {given}", name.text);
            return line.refuse(name.at, cause, format!("write `{}`", first.usage));
        };
        let mut fitted = Vec::new();
        for ((syntax, term), parameter) in arguments.into_iter().zip(terms).zip(word.parameters()) {
            let term = self.convert(line, syntax, term, &parameter);
            fitted.push(term.map_err(|error| error.adding_to_cause(format!(", in `{}`", word.usage)))?);
        }
        if word.facts.changes_its_owner && fitted[0].memory.is_none() {
            let cause = format!("`{}` changes a list, and that one is not a memory", name.text);
            return line.refuse(name.at, cause, "keep the list in a memory");
        }
        self.dialect.called(word, &|error| line.blame(name.at, error));
        self.words_used.push(word);
        Ok(self.call(line, call, word, fitted))
    }

    /// The term for a call whose arguments fit its word.
    fn call(&mut self, line: &Checked, syntax: &Syntax, word: &Word<H>, mut arguments: Vec<Term<H>>) -> Term<H> {
        let facts = word.facts;
        let call = Call { word: word.usage.name.clone(), text: line.quote(syntax) };
        self.calls.push(call.clone());
        let mut term = self.dialect.code_for(word, &arguments, (word.build)(call.clone(), &arguments));
        if facts.rolls && !word.needs_the_game {
            term = term.kind.value().map(|kind| kind.unless_given(&term, call)).unwrap_or(term);
        }
        if facts.is_pure && !term.kind.is::<Check>() && arguments.iter().all(|argument| argument.is_fixed) {
            term = term.kind.value().and_then(|kind| kind.folded(&term)).unwrap_or(term);
        }
        if facts.first_guards_the_rest
            && let [guard, rest @ ..] = &mut arguments[..]
        {
            rest.iter_mut().for_each(|argument| argument.guard_with(guard));
        }

        let subjects = self.mention_arguments(line, syntax, word, &arguments);
        // An answer of yes or no leads to no creature.
        let subjects = if term.kind.is::<Check>() { BTreeSet::new() } else { subjects };
        term.origin = Lineage { names: facts.gives_a, quoted: Vec::new(), subjects };
        term.names = facts.gives_a;
        term.makeup.work += facts.extra_work;
        term.makeup.rolls = facts.rolls;
        let listens = facts.takes_a == Some(NameKind::HEARD);
        let knows_for_what = arguments.iter().all(|argument| argument.is_fixed);
        term.needs_a_message |= listens && knows_for_what;
        term.makeup.reads_any_message = facts.reads_messages || (listens && !knows_for_what);
        term.made_of(&arguments)
    }

    /// Notes the names among a call's arguments, and returns whom the call may be about.
    fn mention_arguments(
        &mut self,
        line: &Checked,
        call: &Syntax,
        word: &Word<H>,
        arguments: &[Term<H>],
    ) -> BTreeSet<Whose> {
        let mut subjects = BTreeSet::from_iter(word.facts.gives_itself.then_some(Whose::Itself));
        for (parameter, Term { origin, .. }) in word.parameters().zip(arguments) {
            subjects.extend(&origin.subjects);
            if parameter.names == Some(NameKind::SPECIES) {
                subjects.extend(origin.quoted.iter().map(|quoted| Whose::Named(quoted.text)));
            }
        }
        for (parameter, Term { origin, .. }) in word.parameters().zip(arguments) {
            if let Some(kind) = parameter.names {
                self.mention_quoted(
                    line,
                    kind,
                    origin,
                    MetQuestion { span: call.span.clone(), joint: " or ", subjects: &subjects },
                );
            }
        }
        subjects
    }

    fn no_such_word(&self, style: Style, text: &str, owner: Option<Type<H>>) -> Error {
        let brackets = if style == Style::Method { "()" } else { "" };
        let cause = match owner {
            Some(owner) => format!("{} has no `.{}{brackets}`", owner.in_words(), shortened(text)),
            None => format!("there is no word called `{}`", shortened(text)),
        };
        let takes_it = self.words.iter().filter(|word| owner.is_none() || word.takes.first() == owner.as_ref());
        let fix = match takes_it.clone().find(|word| word.usage.name == text) {
            _ if owner.is_none() && self.own.names().any(|name| name == text) => Some("leave out the brackets".into()),
            _ if let (None, Some(fix)) = (owner, self.dialect.meant_by(text)) => Some(fix),
            Some(word) => Some(format!("it is written `{}`", word.usage)),
            None if owner.is_some() => {
                let names = Vec::from_iter(takes_it.filter(|word| word.usage.is_dotted()).map(|it| &*it.usage.name));
                let all = (!names.is_empty()).then(|| format!("choose from {}", names.join(", ")));
                Error::suggestion(text, names.into_iter()).or(all)
            }
            None if let Some(habit) = super::habits::of_word(text) => return habit,
            None => {
                Error::suggestion(text, takes_it.filter(|it| it.usage.style == Style::Call).map(|it| &*it.usage.name))
            }
        };
        Error::input(cause, fix.unwrap_or(self.dialect.where_to_find_words().to_owned()))
    }

    /// Makes a term into what a parameter wants, or says why it can't be.
    pub(super) fn convert(
        &mut self,
        line: &Checked,
        syntax: &Syntax,
        term: Term<H>,
        parameter: &Parameter<H>,
    ) -> Result<Term<H>> {
        let at = syntax.span.start;
        let given = term.kind;
        let wanted = parameter.kind;
        if !given.fits(wanted) {
            let quoted = line.quote(syntax);
            let cause = format!("`{quoted}` is {}, where {} is needed", given.in_words(), wanted.in_words());
            let for_a_name = term.literal().and_then(|name| match self.own.memory_named(name) {
                Some((_, _, kind)) if kind == wanted => Some(format!("leave out the quotes: `{name}` is a memory")),
                _ => self.dialect.advice_for_a_name(name, wanted),
            });
            return line.refuse(at, cause, for_a_name.unwrap_or_else(|| self.advice(given, wanted)));
        }
        let named = wanted.value().filter(|_| given.is::<Text>() && given != wanted);
        let origin = term.origin.clone();
        if let Some(name) = term.literal() {
            let meant = match (self.dialect.quoted(name, parameter), named) {
                (Ok(None), Some(kind)) => kind.named(name),
                (meant, _) => meant.map(|meant| meant.unwrap_or(term)),
            };
            return meant.map(|meant| Term { origin, ..meant }).or_else(|error| line.fail(at, error));
        }
        let Some(named) = named else { return Ok(term) };
        if let Some(name) = term.declared_text {
            named.named(name).or_else(|error| line.fail(at, error))?;
            return Ok(named.named_by(&term).made_of([&term]));
        }
        match self.dialect.named_by(&term, wanted) {
            Some(meant) => Ok(Term { origin, ..meant.made_of([&term]) }),
            None => line.refuse(
                at,
                format!("{} is needed here", wanted.in_words()),
                "write its name in quotes, and put any `if` round the whole call",
            ),
        }
    }

    fn advice(&self, given: Type<H>, wanted: Type<H>) -> String {
        let advice = match self.dialect.advice(given, wanted) {
            _ if given == Type::Action => "a condition can only look: move the action to `then`, `entry` or `think`",
            _ if wanted == Type::Action && given.name() == "text" => {
                "leave out the quotes, or put the text in `say(…)`"
            }
            _ if wanted == Type::Action => "call a word that acts, or store the value with `NAME = …`",
            Some(advice) => advice,
            None if wanted.is::<Check>() => "compare it with something",
            None if given.is::<Span>() && wanted.is::<f32>() => "put it in `draw(…)`",
            None if given.is::<Span>() && wanted.is::<Vec2>() => {
                "declare a point as `{ value = [x, y], point = true }`"
            }
            None if given.name() == "moment" && wanted.is::<f32>() => "put it in `seconds_since(…)`",
            None if given.is::<List<f32>>() && wanted.is::<Span>() => "write `span(low, high)`",
            None if wanted.is::<Span>() => "write `span(90, 150)`, or give the constant two numbers, as in `[90, 150]`",
            None if (given.is::<f32>() || given.is::<List<f32>>()) && wanted.is::<Vec2>() => {
                "make a point with `vec2(x, y)`"
            }
            None => return format!("give it {}", wanted.in_words()),
        };
        advice.to_owned()
    }
}
