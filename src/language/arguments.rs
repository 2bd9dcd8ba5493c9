//! Choosing the word that a call means, and fitting its arguments to it. A name in quotes is checked here.

use serde::Deserialize;
use serde::de::value::{Error as Refusal, StrDeserializer};

use super::checker::{Checker, Line};
use super::recipe::in_one_step;
use super::syntax::{Name, Style, Syntax};
use super::term::Term;
use super::types::{OwnNest, Text, Type, Whom};
use super::word::Word;
use crate::error::{Error, Result, shortened};
use crate::space::{Message, Pose, Scent, Side, Who};

/// What a machine may name.
pub(super) struct Known {
    pub species: Vec<Text>,
    pub behaviours: Vec<Text>,
    pub scents: Vec<Scent>,
}

/// What a machine's code has named, which a Rust species would list by hand.
#[derive(Default)]
pub(super) struct Mentioned {
    pub counts: Vec<Text>,
    pub brings: Vec<Text>,
    pub sends: Vec<Text>,
    pub hears: Vec<Text>,
    pub scents: Vec<Scent>,
}

const GROUPS: [(&str, Whom); 5] = [
    ("intruder", Who::Side(Side::Intruder)),
    ("nest", Who::Side(Side::Nest)),
    ("wild", Who::Side(Side::Wild)),
    ("rivals", Who::Rivals),
    ("enemies", Who::Enemies),
];

impl Known {
    pub fn who(&self, name: Text) -> Result<Whom, Error> {
        match GROUPS.iter().find(|(group, _)| *group == name) {
            _ if self.species.contains(&name) || name == "none" => Ok(Who::Species(name)),
            Some(&(_, group)) => Ok(group),
            None => Err(Error::unknown("species", name, self.species.iter().copied().chain(GROUPS.map(|it| it.0)))),
        }
    }
}

pub(super) fn pose_named(name: &str) -> Result<Pose, Error> {
    let unknown = |_: Refusal| Error::unknown("pose", name, ["walk", "idle", "fly", "jump", "fall", "dead"]);
    Pose::deserialize(StrDeserializer::new(name)).map_err(unknown)
}

fn fits(given: Type, wanted: Type) -> bool {
    let is_named = matches!(wanted, Type::Who | Type::Scent | Type::Pose | Type::Message);
    given == wanted || (given == Type::None && wanted != Type::Flag) || (given == Type::Text && is_named)
}

impl Checker<'_> {
    pub fn word(&mut self, line: &Line, style: Style, name: &Name, arguments: &[Syntax]) -> Result<Term> {
        let terms: Vec<Term> = arguments.iter().map(|argument| self.term(line, argument)).collect::<Result<_>>()?;
        let owner = terms.first().map(|term| term.kind).filter(|_| matches!(style, Style::Method | Style::Field));
        let is_for_owner = |word: &&Word| owner.is_none_or(|owner| fits(owner, word.parameters[0].1));
        let named = Word::all().filter(|word| word.name == name.text && word.style == style).filter(is_for_owner);
        let Some(first) = named.clone().next() else {
            return line.fail(name.at, self.no_such_word(style, name, owner));
        };

        let fitting =
            |word: &Word| terms.iter().zip(word.parameters).take_while(|(term, it)| fits(term.kind, it.1)).count();
        let best =
            named.filter(|word| word.parameters.len() == terms.len()).min_by_key(|word| terms.len() - fitting(word));
        let Some(word) = best else {
            let [wanted, given] =
                [first.parameters.len(), terms.len()].map(|count| count - usize::from(owner.is_some()));
            let cause = format!(
                "`{}` takes {wanted} argument{}, and has {given}",
                name.text,
                if wanted == 1 { "" } else { "s" }
            );
            return line.refuse(name.at, cause, format!("write `{}`", first.usage()));
        };
        let fitted = arguments.iter().zip(terms).zip(word.parameters).map(|((syntax, term), &parameter)| {
            self.convert(line, syntax, term, parameter)
                .map_err(|error| error.adding_to_cause(format!(", in `{}`", word.usage())))
        });
        let terms: Vec<Term> = fitted.collect::<Result<_>>()?;
        // A creature has only one nest, so there is nothing to work out.
        let quick = if word.result == Type::Nest { Some(Term::fixed(OwnNest)) } else { in_one_step(word, &terms) };
        Ok(quick.unwrap_or_else(|| (word.build)(&terms)).made_of(&terms))
    }

    fn no_such_word(&self, style: Style, Name { text, .. }: &Name, owner: Option<Type>) -> Error {
        let dotted = |word: &&Word| matches!(word.style, Style::Method | Style::Field);
        let own = Word::all().filter(dotted).filter(|word| Some(word.parameters[0].1) == owner);
        let what = owner.map_or(format!("there is no word called `{}`", shortened(text)), |owner| {
            format!("{} has no `.{}{}`", owner.a(), shortened(text), if style == Style::Method { "()" } else { "" })
        });
        // An action of the same name would only mislead someone who is asking about a search.
        let others = Word::all().filter(|_| owner != Some(Type::Search));
        let fix = match own.clone().chain(others).find(|word| word.name == text) {
            _ if owner.is_none() && self.own.names().any(|name| name == text) => {
                Some("leave out the brackets".to_owned())
            }
            Some(word) => Some(format!("it is written `{}`", word.usage())),
            None if owner.is_some() => {
                let names = Vec::from_iter(own.map(|word| word.name));
                let all = (!names.is_empty()).then(|| format!("choose from {}", names.join(", ")));
                Error::suggestion(text, names.into_iter()).or(all)
            }
            None => Error::suggestion(text, Word::all().filter(|word| word.style == Style::Call).map(|word| word.name)),
        };
        Error::input(what, fix.unwrap_or("`antnest words` lists them all".to_owned()))
    }

    /// Makes a term into what a parameter wants, or says why it can't be.
    pub fn convert(&mut self, line: &Line, syntax: &Syntax, term: Term, parameter: (&str, Type)) -> Result<Term> {
        let (at, given, wanted) = (syntax.span.start, term.kind, parameter.1);
        if !fits(given, wanted) {
            let cause = format!("`{}` is {}, where {} is needed", line.quote(syntax), given.a(), wanted.a());
            return line.refuse(at, cause, advice(given, wanted));
        }
        if let Some(name) = term.literal() {
            return Ok(self.named(name, parameter).or_else(|error| line.fail(at, error))?.unwrap_or(term));
        }
        let text = term.eval::<Text>();
        match (given, wanted) {
            (Type::Text, Type::Who) => {
                let groups = Vec::from_iter(GROUPS.into_iter().filter(|(name, _)| !self.known.species.contains(name)));
                let who = move |name| groups.iter().find(|it| it.0 == name).map_or(Who::Species(name), |it| it.1);
                Ok(Term::computed(move |me| text.get(me).map(&who)).made_of([&term]))
            }
            (Type::Text, Type::Message) => {
                Ok(Term::computed(move |me| text.get(me).map(Message::new)).made_of([&term]))
            }
            (Type::Text, Type::Scent | Type::Pose) => {
                line.refuse(at, format!("{} is needed here", wanted.a()), "put any `if` round the whole call")
            }
            _ => Ok(term),
        }
    }

    /// Checks and notes a name in quotes. It gives a term if the name stands for something that is not text.
    pub fn named(&mut self, name: Text, parameter: (&str, Type)) -> Result<Option<Term>, Error> {
        let among = |what: &str, known: &[Text]| match known.contains(&name) {
            true => Ok(()),
            false => Err(Error::unknown(what, name, known.iter().copied())),
        };
        match parameter {
            (_, Type::Who) => return Ok(Some(Term::fixed(self.known.who(name)?))),
            (_, Type::Pose) => return Ok(Some(Term::fixed(pose_named(name)?))),
            (_, Type::Scent) => {
                among("scent", &Vec::from_iter(self.known.scents.iter().map(|scent| scent.name)))?;
                let scent = self.known.scents.iter().copied().rfind(|scent| scent.name == name);
                self.mentioned.scents.extend(scent);
                return Ok(scent.map(Term::fixed));
            }
            (_, Type::Message) => {
                self.mentioned.sends.push(name);
                return Ok(Some(Term::fixed(Message::new(name))));
            }
            ("sent", _) => self.mentioned.sends.push(name),
            ("heard", _) => self.mentioned.hears.push(name),
            ("word", _) => self.mentioned.counts.push(name),
            ("species", _) => among("species", &self.known.species).map(|()| self.mentioned.brings.push(name))?,
            ("behaviour", _) => among("behaviour", &self.known.behaviours)?,
            ("pick", _) => among("pick", &["oldest", "nearest"])?,
            _ => {}
        }
        Ok(None)
    }
}

fn advice(given: Type, wanted: Type) -> String {
    match (given, wanted) {
        (Type::Action, _) => "a condition can only look: move the action to `then`, `entry` or `think`",
        (_, Type::Action) => "call a word that acts, or store the value with `NAME = …`",
        (Type::Search, Type::Flag) => "add `.any()`",
        (Type::Search, Type::Entity) => "add `.nearest()`",
        (Type::Search, Type::Point) => "add `.nearest().location`",
        (Type::Entity, Type::Point) => "add `.location`",
        (Type::Nest, Type::Point) => "add `.centre`",
        (Type::Nest, Type::Region) => "add `.field`",
        (Type::Entity, Type::Flag) => "write `not is_gone(…)`, or compare it with `none`",
        (_, Type::Flag) => "compare it with something",
        (Type::Span, Type::Number) => "put it in `draw(…)`",
        (Type::Moment, Type::Number) => "put it in `seconds_since(…)`",
        (Type::Number, Type::Point) => "make a point with `vec2(x, y)`, or with `facing() * SPEED`",
        _ => return format!("give it {}", wanted.a()),
    }
    .to_owned()
}
