//! What a word is, and the macro that declares one.

use super::memory::Me;
use super::syntax::Style;
use super::term::Term;
use super::types::{Query, Type};
use crate::brain::Search;

pub(super) struct Word {
    pub name: &'static str,
    pub style: Style,
    pub about: &'static str,
    /// A method's first is what stands before its dot.
    pub parameters: &'static [(&'static str, Type)],
    pub result: Type,
    /// The arguments' types have been checked.
    pub build: fn(&[Term]) -> Term,
}

/// Declares sections of words. One with no `->` is an action. A word whose argument is missing is missing too, and such
/// an action does nothing, unless the argument is an `Option`.
macro_rules! words {
    ($me:ident; $($section:literal {$(
        $(#[doc = $about:literal])+
        $style:ident $name:tt($($parameter:ident: $type:ty),*) $(-> $result:ty)? = $body:expr;
    )*})*) => {
        &[$(($section, &[$(Word {
            name: words!(@name $name),
            style: Style::$style,
            about: concat!($($about),+),
            parameters: &[$((stringify!($parameter), <$type as Passed>::Value::TYPE)),*],
            result: words!(@type $($result)?),
            build: |terms| {
                let [$($parameter),*] = terms else { unreachable!("the arguments have been counted") };
                $(let $parameter = $parameter.eval::<<$type as Passed>::Value>();)*
                words!(@build $me ($($parameter: $type),*) $(-> $result)? = $body)
            },
        }),*])),*]
    };
    (@name $name:ident) => { stringify!($name) };
    (@name $name:literal) => { $name };
    (@type) => { Type::Action };
    (@type $result:ty) => { <$result as Passed>::Value::TYPE };
    (@build $me:ident ($($parameter:ident: $type:ty),*) -> $result:ty = $body:expr) => {
        Term::computed(move |$me| {
            // All are worked out first, so that one which is missing changes no later draw.
            $(let $parameter = $parameter.get($me);)*
            $(let $parameter = <$type as Passed>::take($parameter)?;)*
            <$result as Passed>::give($body)
        })
    };
    (@build $me:ident ($($parameter:ident: $type:ty),*) = $body:expr) => {
        Term::action(move |$me| {
            $(let $parameter = $parameter.get($me);)*
            $(let Some($parameter) = <$type as Passed>::take($parameter) else { return };)*
            $body
        })
    };
}
pub(super) use words;

impl Word {
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        super::words::WORDS.iter().flat_map(|(_, words)| *words)
    }

    /// How it is written, with its parameters' names: `step(velocity)`, `point.distance(other)` or `a + b`.
    pub fn usage(&self) -> String {
        let (name, names) = (self.name, Vec::from_iter(self.parameters.iter().map(|&(name, _)| name)));
        match (self.style, &names[..]) {
            (Style::Method, [owner, rest @ ..]) => format!("{owner}.{name}({})", rest.join(", ")),
            (Style::Field, [owner]) => format!("{owner}.{name}"),
            (Style::Operator, [list, place]) if name == "[]" => format!("{list}[{place}]"),
            (Style::Operator, [left, right]) => format!("{left} {name} {right}"),
            (Style::Operator, [only]) => format!("{name}{}{only}", if name == "-" { "" } else { " " }),
            _ => format!("{name}({})", names.join(", ")),
        }
    }
}

impl Query {
    pub fn new(who: super::types::Whom, range: f32) -> Self {
        let (around, cone, to_edge, inside, reachable, through_walls) = Default::default();
        Self { who, range, around, cone, to_edge, inside, reachable, through_walls }
    }

    #[inline(always)]
    pub fn by<'a>(self, me: &Me<'a>) -> Search<'a> {
        let mut search = me.look_for(self.who, self.range);
        if let Some(centre) = self.around {
            search = search.around(centre);
        }
        if let Some(degrees) = self.cone {
            search = search.in_cone(degrees);
        }
        search = if self.to_edge { search.to_edge() } else { search };
        search = if self.inside { search.inside(me.nest()) } else { search };
        search = if self.reachable { search.reachable() } else { search };
        if self.through_walls { search.through_walls() } else { search }
    }
}
