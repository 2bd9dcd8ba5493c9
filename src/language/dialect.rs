//! What the ant world adds to the checking of a file: its species, behaviours and scents, and its advice.

use antnest_machine::file::{ConstantFile, NameKind};
use antnest_machine::language::{self, Dialect, Parameter, Term, Text, Type, Word};
use glam::Vec2;

use super::constants::declared;
use super::examples::EXPECTED;
use super::host::{FromFile, Rule};
use super::recipe::in_one_step;
use super::seat::Seat;
use super::types::{OwnNest, Query, Whom};
use crate::brain::{Check, Numbers};
use crate::constants::{Constant, Names};
use crate::error::{Error, KeyPath, Result};
use crate::space::{Id, Message, Region, Scent, Side, Who};
use crate::species::Written;

// The kinds of name that the ant world adds to the language's own.
pub(super) const BEHAVIOUR: NameKind = NameKind("behaviour");
pub(crate) const CANCELLED: NameKind = NameKind("message that is cancelled");
pub(crate) const COUNT: NameKind = NameKind("count");
pub(super) const PICK: NameKind = NameKind("pick");
pub(crate) const SPAWNED: NameKind = NameKind("species that is spawned");

/// What a machine may name.
pub(crate) struct Known {
    pub names: Names,
    pub scents: Vec<Scent>,
}

/// Checks one species' names, and notes what its code needs.
pub(crate) struct AntDialect<'a> {
    known: &'a Known,
    seat: Seat,
    pub constants: Vec<Constant>,
    pub scents: Vec<Scent>,
    pub written: Written,
}

const GROUPS: [(&str, Whom); 6] = [
    ("intruder", Who::Side(Side::Intruder)),
    ("nest", Who::Side(Side::Nest)),
    ("wild", Who::Side(Side::Wild)),
    ("rivals", Who::Rivals),
    ("enemies", Who::Enemies),
    ("friends", Who::Friends),
];

impl<'a> AntDialect<'a> {
    pub fn new(known: &'a Known, seat: Seat) -> Self {
        Self { known, seat, constants: Vec::new(), scents: Vec::new(), written: Written::default() }
    }

    pub fn who(&self, name: Text) -> Result<Whom> {
        let species = &self.known.names.species;
        match GROUPS.iter().find(|(group, _)| *group == name) {
            _ if species.contains(&name) || name == "none" => Ok(Who::Species(self.seat.bind(name))),
            Some(&(_, group)) => Ok(group),
            None => Err(Error::unknown("species", name, species.iter().copied().chain(GROUPS.map(|it| it.0)))),
        }
    }

    /// Refuses a name of a kind whose names are all known, if it is none of them.
    pub fn check(&self, kind: NameKind, name: Text) -> Result<()> {
        let (what, known): (_, &[Text]) = match kind {
            NameKind::SPECIES | SPAWNED => ("species", &self.known.names.species),
            BEHAVIOUR => ("behaviour", &self.known.names.behaviours),
            PICK => ("pick", &["oldest", "nearest"]),
            _ => return Ok(()),
        };
        if known.contains(&name) { Ok(()) } else { Err(Error::unknown(what, name, known.iter().copied())) }
    }

    fn scent(&mut self, name: Text) -> Result<Scent> {
        let scents = &self.known.scents;
        let scent = scents.iter().copied().rfind(|scent| scent.name == name);
        self.scents.extend(scent);
        scent.ok_or_else(|| Error::unknown("scent", name, scents.iter().map(|scent| scent.name)))
    }
}

impl Dialect<FromFile> for AntDialect<'_> {
    fn constant(
        &mut self,
        name: Text,
        file: &ConstantFile,
        path: &KeyPath,
        usual: language::Constant<FromFile>,
    ) -> Result<language::Constant<FromFile>> {
        if Numbers::NAMES.contains(&name) {
            return path.refuse("every species has this already", format!("set it at the top: SPECIES.{name} = 5"));
        }
        let constant = declared(name, file, &usual.choices, path, &self.known.names)?;
        let choices = constant.choices(&self.known.names);
        self.constants.push(constant);
        // A slider or a nest may change it, so its value is not fixed.
        Ok(language::Constant { value: None, choices, ..usual })
    }

    fn quoted(&mut self, name: Text, parameter: &Parameter<FromFile>) -> Result<Option<Term<FromFile>>> {
        match parameter.kind {
            kind if kind.is::<Whom>() => Ok(Some(Term::fixed(self.who(name)?))),
            kind if kind.is::<Scent>() => Ok(Some(Term::fixed(self.scent(name)?))),
            kind if kind.is::<Message>() => Ok(Some(Term::fixed(Message::new(name)))),
            _ => parameter.names.map_or(Ok(()), |kind| self.check(kind, name)).map(|()| None),
        }
    }

    fn named_by(&self, text: &Term<FromFile>, wanted: Type<FromFile>) -> Option<Term<FromFile>> {
        let text = text.eval::<Text>();
        if wanted.is::<Message>() {
            return Some(Term::computed(move |look| text.get(look).map(Message::new)));
        }
        let seat = self.seat;
        let groups = Vec::from_iter(GROUPS.into_iter().filter(|(name, _)| !self.known.names.species.contains(name)));
        let who = move |name| groups.iter().find(|it| it.0 == name).map_or(Who::Species(seat.bind(name)), |it| it.1);
        wanted.is::<Whom>().then(|| Term::computed(move |look| text.get(look).map(&who)))
    }

    fn compared(&mut self, kind: NameKind, name: Text) -> Result<()> {
        self.check(kind, name)
    }

    fn called(&mut self, word: &Word<FromFile>, here: &dyn Fn(Error) -> Error) {
        let name = &word.usage.name;
        let refusal = |cause: String| here(Error::input(cause, "take it out"));
        match word.rule {
            Some(Rule::Allowed) | None => {}
            Some(Rule::NotInAContest) => {
                let cause = format!("`{name}` is not allowed in a contest, where a load must be carried home");
                self.written.unfair_in_a_contest.get_or_insert_with(|| refusal(cause));
            }
            Some(Rule::Refused(would)) => {
                let cause = format!("`{name}` is not fair play, as it would {would}");
                self.written.unfair.get_or_insert_with(|| refusal(cause));
            }
        }
        self.written.words.insert(name.clone());
    }

    fn advice_for_a_name(&self, name: Text, wanted: Type<FromFile>) -> Option<String> {
        let search = format!("look_for('{name}', 60)");
        match wanted {
            _ if self.who(name).is_err() => None,
            _ if wanted.is::<Id>() => {
                Some(format!("`{search}.any()` asks whether one is near, and `{search}.nearest()` gives that one"))
            }
            _ if wanted.is::<Vec2>() => Some(format!("`{search}.nearest().location` is where the nearest one is")),
            _ if wanted.is::<Check>() || wanted.is::<f32>() => {
                Some(format!("`{search}.any()` asks whether one is within 60 pixels"))
            }
            _ => None,
        }
    }

    fn meant_by(&self, word: &str) -> Option<String> {
        let (_, example) = EXPECTED.into_iter().find(|(words, _)| words.split(' ').any(|it| it == word))?;
        Some(format!("try `{example}`"))
    }

    fn meaning_in_quotes(&self, name: &str) -> Option<&'static str> {
        self.known.names.species.contains(&name).then_some("a species")
    }

    fn advice(&self, given: Type<FromFile>, wanted: Type<FromFile>) -> Option<&'static str> {
        let all = [
            (Type::of::<Query>(), Type::of::<Check>(), "add `.any()`"),
            (Type::of::<Query>(), Type::of::<Id>(), "add `.nearest()`"),
            (Type::of::<Query>(), Type::of::<Vec2>(), "add `.nearest().location`"),
            (Type::of::<Query>(), Type::of::<f32>(), "add `.count()`"),
            (Type::of::<Id>(), Type::of::<Vec2>(), "add `.location`"),
            (Type::of::<Id>(), Type::of::<Check>(), "write `not is_gone(…)`, or compare it with `none`"),
            (Type::of::<OwnNest>(), Type::of::<Vec2>(), "add `.centre`"),
            (Type::of::<OwnNest>(), Type::of::<Region>(), "add `.field`"),
            (Type::of::<f32>(), Type::of::<Vec2>(), "make a point with `vec2(x, y)`, or with `facing() * 40`"),
        ];
        all.into_iter().find(|&(from, to, _)| from == given && to == wanted).map(|(_, _, advice)| advice)
    }

    fn where_to_find_words(&self) -> &'static str {
        "the list of words has them all"
    }

    fn code_for(&self, word: &Word<FromFile>, arguments: &[Term<FromFile>], usual: Term<FromFile>) -> Term<FromFile> {
        if self.seat != Seat::Entrant && word.gives_a() == Some(NameKind::SPECIES) {
            let (seat, species) = (self.seat, usual.eval::<Text>());
            return Term::computed(move |look| species.get(look).map(|name| seat.bind(name)));
        }
        // A creature has only one nest, so there is nothing to work out.
        if word.gives.is::<OwnNest>() { Term::fixed(OwnNest) } else { in_one_step(word, arguments, usual) }
    }
}
