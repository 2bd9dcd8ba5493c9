//! What the ant world adds to the checking of a file: its species, behaviours and scents, and its advice.

use antnest_machine::language::{self, Dialect, Node, Parameter, Term, Text, Type, Word};
use glam::Vec2;

use super::constants::{declared, type_of};
use super::examples::EXPECTED;
use super::fair_play::{BODY_KEYS_OF_A_STATE, Rule, rule_of};
use super::host::FromFile;
use super::recipe::in_one_step;
use super::types::{OwnNest, Query, Whom};
use crate::brain::{Check, Numbers};
use crate::constants::{Constant, Names};
use crate::error::{Error, Result};
use crate::space::{Id, Message, Region, Scent, Side, Who};
use crate::species::Written;

/// What a machine may name.
pub(super) struct Known {
    pub names: Names,
    pub scents: Vec<Scent>,
}

/// Checks one species' names, and notes what its code mentions, which a Rust species would list by hand.
pub(super) struct AntDialect<'a> {
    pub known: &'a Known,
    pub constants: Vec<Constant>,
    pub counts: Vec<Text>,
    pub brings: Vec<Text>,
    pub sends: Vec<Text>,
    pub hears: Vec<Text>,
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

impl Known {
    pub fn who(&self, name: Text) -> Result<Whom> {
        let species = &self.names.species;
        match GROUPS.iter().find(|(group, _)| *group == name) {
            _ if species.contains(&name) || name == "none" => Ok(Who::Species(name)),
            Some(&(_, group)) => Ok(group),
            None => Err(Error::unknown("species", name, species.iter().copied().chain(GROUPS.map(|it| it.0)))),
        }
    }
}

impl<'a> AntDialect<'a> {
    pub fn new(known: &'a Known) -> Self {
        Self {
            known,
            constants: Vec::new(),
            counts: Vec::new(),
            brings: Vec::new(),
            sends: Vec::new(),
            hears: Vec::new(),
            scents: Vec::new(),
            written: Written::default(),
        }
    }
}

impl Dialect<FromFile> for AntDialect<'_> {
    fn constant(&mut self, name: Text, node: &Node) -> Result<language::Constant<FromFile>> {
        if Numbers::NAMES.contains(&name) {
            return node.refuse("every species has this already", format!("set it at the top: SPECIES.{name} = 5"));
        }
        let constant = declared(name, node, &self.known.names)?;
        let kind = type_of(&constant);
        let choices = constant.choices(&self.known.names);
        self.constants.push(constant);
        // A slider or a nest may change it, so its value is not fixed.
        Ok(language::Constant { kind, value: None, choices })
    }

    fn quoted(&mut self, name: Text, parameter: &Parameter<FromFile>) -> Result<Option<Term<FromFile>>> {
        let Known { names, scents } = self.known;
        let among = |what: &str, known: &[Text]| match known.contains(&name) {
            true => Ok(()),
            false => Err(Error::unknown(what, name, known.iter().copied())),
        };
        match parameter.name {
            _ if parameter.kind.is::<Whom>() => return Ok(Some(Term::fixed(self.known.who(name)?))),
            _ if parameter.kind.is::<Scent>() => {
                among("scent", &Vec::from_iter(scents.iter().map(|scent| scent.name)))?;
                let scent = scents.iter().copied().rfind(|scent| scent.name == name);
                self.scents.extend(scent);
                return Ok(scent.map(Term::fixed));
            }
            _ if parameter.kind.is::<Message>() => {
                self.sends.push(name);
                return Ok(Some(Term::fixed(Message::new(name))));
            }
            "sent" => self.sends.push(name),
            "heard" | "cancelled" => self.hears.push(name),
            "state" => self.written.asks_about.push((name, true)),
            "word" => self.counts.push(name),
            "species" => {
                among("species", &names.species)?;
                self.brings.push(name);
            }
            "behaviour" => among("behaviour", &names.behaviours)?,
            "pick" => among("pick", &["oldest", "nearest"])?,
            _ => {}
        }
        Ok(None)
    }

    fn named_by(&self, text: &Term<FromFile>, wanted: Type<FromFile>) -> Option<Term<FromFile>> {
        let text = text.eval::<Text>();
        if wanted.is::<Message>() {
            return Some(Term::computed(move |look| text.get(look).map(Message::new)));
        }
        let groups = Vec::from_iter(GROUPS.into_iter().filter(|(name, _)| !self.known.names.species.contains(name)));
        let who = move |name| groups.iter().find(|it| it.0 == name).map_or(Who::Species(name), |it| it.1);
        wanted.is::<Whom>().then(|| Term::computed(move |look| text.get(look).map(&who)))
    }

    fn compared(&mut self, word: &str, name: Text) -> Result<()> {
        let species = &self.known.names.species;
        match word {
            "load" | "species_of" if !species.contains(&name) => {
                return Err(Error::unknown("species", name, species.iter().copied()));
            }
            "state_of" => self.written.asks_about.push((name, false)),
            "name" => self.hears.push(name),
            _ => {}
        }
        Ok(())
    }

    fn called(&mut self, word: &Word<FromFile>, here: &dyn Fn(Error) -> Error) -> u64 {
        let name = &word.usage.name;
        let rule = rule_of(word).unwrap_or(Rule::OF_AN_OWN_WORD);
        let refusal = |cause: String| here(Error::input(cause, "take it out"));
        match rule {
            Rule::Allowed(_) => {}
            Rule::NotInAContest => {
                let cause = format!("`{name}` is not allowed in a contest, where a load must be carried home");
                self.written.unsporting.get_or_insert_with(|| refusal(cause));
            }
            Rule::Refused(would) => {
                let cause = format!("`{name}` is not fair play, as it would {would}");
                self.written.unfair.get_or_insert_with(|| refusal(cause));
            }
        }
        self.written.words.insert(name.clone());
        rule.work()
    }

    fn state_keys(&self) -> &'static [&'static str] {
        &BODY_KEYS_OF_A_STATE
    }

    fn advice_for_a_name(&self, name: Text, wanted: Type<FromFile>) -> Option<String> {
        let search = format!("look_for('{name}', 60)");
        match wanted {
            _ if self.known.who(name).is_err() => None,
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

    fn shortcut(&self, word: &Word<FromFile>, arguments: &[Term<FromFile>]) -> Option<Term<FromFile>> {
        // A creature has only one nest, so there is nothing to work out.
        if word.gives.is::<OwnNest>() { Some(Term::fixed(OwnNest)) } else { in_one_step(&word.usage.name, arguments) }
    }
}
