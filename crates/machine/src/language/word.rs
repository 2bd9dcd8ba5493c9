//! One word: how it is written, what it means, its types and its code.

use std::fmt;
use std::sync::Arc;

use super::datum::Text;
use super::host::{Call, Host};
use super::syntax::{self, Form, Style, Syntax};
use super::term::Term;
use super::types::Type;
use crate::file::NameKind;

pub(crate) type BuildTerm<H> = Arc<dyn Fn(Call, &[Term<H>]) -> Term<H> + Send + Sync>;

/// One word of a vocabulary.
pub struct Word<H: Host> {
    /// How it is written.
    pub usage: Usage,
    /// What it means.
    pub about: &'static str,
    /// The heading that it is listed under.
    pub section: &'static str,
    /// The types of its arguments. A method's first argument is what stands before its dot.
    pub takes: Vec<Type<H>>,
    /// The type of its result.
    pub gives: Type<H>,
    /// Whether its closure is handed the game, so that a test must stand in for it.
    pub(crate) needs_the_game: bool,
    /// The host's own rule for it, if it has been given one.
    #[doc(hidden)]
    pub rule: Option<H::Rule>,
    pub(crate) facts: Facts,
    pub(super) build: BuildTerm<H>,
}

/// The types that a word takes and gives.
pub(crate) type Signature<H> = (Vec<Type<H>>, Type<H>);

/// What the checker must know of a word beside its types.
#[derive(Clone, Copy, Default)]
pub(crate) struct Facts {
    /// It is one of this crate's, and not the host's.
    pub is_standard: bool,
    /// By argument, and then for its result: whether its closure has an `Option` there.
    pub may_be_none: &'static [bool],
    /// What it costs beyond one addition.
    pub extra_work: u64,
    /// What its text is the name of, if it takes any.
    pub takes_a: Option<NameKind>,
    /// What its result is the name of.
    pub gives_a: Option<NameKind>,
    pub gives_itself: bool,
    /// Its result follows from its arguments alone.
    pub is_pure: bool,
    pub rolls: bool,
    pub reads_messages: bool,
    /// It changes the memory that stands before its dot.
    pub changes_its_owner: bool,
    /// The files of the machines whose states its text names.
    pub states_of: &'static [Text],
    /// Its other arguments are worked out only if its first holds.
    pub first_guards_the_rest: bool,
}

/// What a word wants for one argument.
pub struct Parameter<'a, H: Host> {
    /// The parameter's name, which is empty for a value that is no word's argument.
    pub name: &'a str,
    /// The type that it wants.
    pub kind: Type<H>,
    /// What text that is given for it is the name of.
    #[doc(hidden)]
    pub names: Option<NameKind>,
}

impl<H: Host> Parameter<'_, H> {
    /// What is wanted of a value that is no word's argument.
    pub(super) fn of(kind: Type<H>) -> Self {
        Self { name: "", kind, names: kind.value().and_then(|kind| kind.names()) }
    }
}

impl<H: Host> Word<H> {
    /// What it wants for each argument.
    pub fn parameters(&self) -> impl Iterator<Item = Parameter<'_, H>> {
        self.usage.parameters.iter().zip(&self.takes).map(|(name, &kind)| match kind.is::<Text>() {
            true => Parameter { name, kind, names: self.facts.takes_a },
            false => Parameter { name, ..Parameter::of(kind) },
        })
    }

    /// The kind of name that its text is, and the files that have such names, if they are another machine's states.
    pub(crate) fn other_states(&self) -> Option<(NameKind, &'static [Text])> {
        self.facts.takes_a.filter(|_| !self.facts.states_of.is_empty()).map(|kind| (kind, self.facts.states_of))
    }

    /// Whether a test may give it its value.
    pub(crate) fn can_be_given(&self) -> bool {
        self.gives != Type::Action && (self.needs_the_game || self.facts.rolls)
    }

    /// Its code for some arguments that fit it.
    pub(crate) fn applied_to(&self, arguments: &[Term<H>]) -> Term<H> {
        (self.build)(Call { word: self.usage.name.clone(), text: self.usage.to_string() }, arguments)
    }

    /// Whether it is one of this crate's, and not the host's.
    #[doc(hidden)]
    pub fn is_standard(&self) -> bool {
        self.facts.is_standard
    }

    /// What its result is the name of.
    #[doc(hidden)]
    pub fn gives_a(&self) -> Option<NameKind> {
        self.facts.gives_a
    }
}

/// How a word is written. It prints as `step(velocity)`, `point.distance(other)` or `a + b`.
#[derive(Clone, Debug)]
pub struct Usage {
    /// Whether it is a call, a method, a field or an operator.
    pub style: Style,
    /// Its name, or an operator's sign.
    pub name: String,
    /// The parameters' names.
    pub parameters: Vec<String>,
}

impl Usage {
    /// Reads a usage as it prints. A bare name is a call with no arguments.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let name_of = |part: Syntax| if let Form::Name(name) = part.form { Some(name.text) } else { None };
        match syntax::parse(text).ok()?.form {
            Form::Name(name) => Some(Self { style: Style::Call, name: name.text, parameters: Vec::new() }),
            Form::Word(style, name, parts) => Some(Self {
                style,
                name: name.text,
                parameters: parts.into_iter().map(name_of).collect::<Option<_>>()?,
            }),
            _ => None,
        }
    }

    /// Whether it comes after a dot.
    pub fn is_dotted(&self) -> bool {
        matches!(self.style, Style::Method | Style::Field)
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = &self.name;
        match (self.style, &self.parameters[..]) {
            (Style::Method, [owner, rest @ ..]) => write!(f, "{owner}.{name}({})", rest.join(", ")),
            (Style::Field, [owner]) => write!(f, "{owner}.{name}"),
            (Style::Operator, [list, place]) if name == "[]" => write!(f, "{list}[{place}]"),
            (Style::Operator, [left, right]) => write!(f, "{left} {name} {right}"),
            (Style::Operator, [only]) => write!(f, "{name}{}{only}", if name == "not" { " " } else { "" }),
            (_, all) => write!(f, "{name}({})", all.join(", ")),
        }
    }
}
