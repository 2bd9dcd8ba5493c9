//! A species' own names: its constants, its memory and its `let`s.

use super::memory::Datum;
use super::node::Node;
use super::types::{Text, Type};
use crate::constants::{Applies, Constant, Kind, Names, Span, Unit, Value};
use crate::error::{Error, Result};
use crate::{limits, names};

const RESERVED: [&str; 12] = ["and", "or", "not", "if", "else", "is", "true", "false", "none", "True", "False", "None"];

pub(super) struct Declarations<'a> {
    pub constants: Vec<Constant>,
    pub memory: Vec<(Text, Type)>,
    pub lets: Vec<(Text, Node<'a>)>,
}

impl<'a> Declarations<'a> {
    pub fn read(species: &Node<'a>, known: &Names) -> Result<Self> {
        let mut own = Self { constants: Vec::new(), memory: Vec::new(), lets: Vec::new() };
        for (name, node) in species.entries_of("constants")? {
            if crate::brain::Numbers::NAMES.contains(&name) {
                return node.refuse("every species has this already", format!("set it at the top: SPECIES.{name} = 5"));
            }
            own.constants.push(constant(own.new_name(name, &node)?, &node, known)?);
        }
        for (name, node) in species.entries_of("memory")? {
            let types = "its type in quotes: number, flag, text, point, entity, moment, span, region or points";
            own.memory.push((own.new_name(name, &node)?, node.read(types)?));
        }
        for (name, node) in species.entries_of("let")? {
            own.lets.push((own.new_name(name, &node)?, node));
        }
        Ok(own)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let constants = self.constants.iter().map(|constant| &*constant.key);
        constants.chain(self.memory.iter().map(|it| it.0)).chain(self.lets.iter().map(|it| it.0))
    }

    fn new_name(&self, name: &str, node: &Node) -> Result<Text> {
        limits::OWN_NAMES.check(self.names().count() as u64 + 1, "").map_err(|error| node.blame(error))?;
        let is_a_name = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        if !is_a_name || name.starts_with(|letter: char| letter.is_ascii_digit()) || RESERVED.contains(&name) {
            return node.refuse(format!("`{name}` can't be used in an expression"), "use a name like `flee_speed`");
        }
        if self.names().any(|other| other == name) {
            return node.refuse(format!("`{name}` is already a constant or a memory"), "rename one of them");
        }
        node.keep(name)
    }
}

/// A bare value will do for a table with only that.
fn constant(name: Text, node: &Node, known: &Names) -> Result<Constant> {
    let mut written = node.clone();
    if node.value.is_table() {
        node.only(&["value", "range", "unit", "about", "whole", "point", "choices", "at_birth"])?;
        written = node.need("value", "5")?;
    }
    let (default, choices) =
        (written.read("a number, a pair, a list of points, true, false or a name")?, node.names_of("choices")?);
    let kind = match &default {
        Value::Flag(_) => Kind::Flag,
        Value::Number(_) if node.flag("whole")? => Kind::Count,
        Value::Number(_) => Kind::Number,
        Value::Text(_) if !choices.is_empty() => Kind::Choice(names::keep_list(&choices).map_err(|it| node.blame(it))?),
        Value::Text(text) if known.behaviours.contains(&&**text) => Kind::Behaviour,
        Value::Text(_) => Kind::Species,
        Value::List(list) if matches!(list.first(), None | Some(Value::List(_))) => Kind::Points,
        Value::List(_) if node.flag("point")? => Kind::Size,
        Value::List(_) => Kind::Span,
    };
    let is_signed = matches!(kind, Kind::Points | Kind::Size) || default.numbers().iter().any(|&number| number < 0.0);
    let [low, high] = node.maybe("range", "[low, high]")?.unwrap_or([if is_signed { -1e6 } else { 0.0 }, 1e6]);
    if !(-1e8 < low && low <= high && high < 1e8) {
        return node.refuse("its range is reversed or too wide", "write [low, high], within a hundred million");
    }
    let applies = if node.flag("at_birth")? { Applies::AtBirth } else { Applies::Now };
    let (key, meaning, unit) = (name.to_owned(), node.about()?.to_owned(), unit(node)?);
    let constant = Constant { key, meaning, default, kind, low, high, unit, applies };
    Ok(Constant {
        default: constant.check(&constant.default, known).map_err(|error| written.blame(error))?,
        ..constant
    })
}

fn unit(constant: &Node) -> Result<Unit> {
    let Some(node) = constant.get("unit") else { return Ok(Unit::Plain) };
    let name = node.name()?;
    let found = Unit::ALL.into_iter().find(|unit| unit.words() == name.replace("per second", "a second"));
    found.ok_or_else(|| node.blame(Error::unknown("unit", name, Unit::ALL[1..].iter().map(|unit| unit.words()))))
}

pub(super) fn type_of(constant: &Constant) -> Type {
    match constant.kind {
        Kind::Number | Kind::Count => Type::Number,
        Kind::Span => Type::Span,
        Kind::Size | Kind::Counts => Type::Point,
        Kind::Points => Type::Points,
        Kind::Flag => Type::Flag,
        Kind::Choice(_) | Kind::Species | Kind::Behaviour => Type::Text,
    }
}

/// The value has been checked against its constant.
pub(super) fn datum(kind: Type, value: &Value) -> Datum {
    let [low, high] = value.numbers().map(|number| number as f32);
    match kind {
        Type::Number => Datum::Number(low),
        Type::Span => Datum::Span(Span { low, high }),
        Type::Point => Datum::Point([low, high].into()),
        Type::Points => Datum::Points(value.points().into()),
        Type::Flag => Datum::Flag(*value == Value::Flag(true)),
        _ => names::keep(value.text()).map_or(Datum::None, Datum::Text),
    }
}
