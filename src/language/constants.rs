//! The constants of a species from a file, which get sliders and checks as a Rust species' do.

use antnest_machine::language::{Datum, List, Node, Text, Type};
use glam::Vec2;

use super::host::FromFile;
use crate::brain::Check;
use crate::constants::{Applies, Constant, Kind, Names, Span, Unit, Value};
use crate::error::{Error, Result};
use crate::names;

/// Reads a constant's declaration: `NAME = 5`, or `NAME = { value = 5, … }`.
pub(super) fn declared(name: Text, node: &Node, known: &Names) -> Result<Constant> {
    let mut written = node.clone();
    if node.value.is_table() {
        node.only(&["value", "range", "unit", "about", "whole", "point", "choices", "at_birth"])?;
        written = node.need("value", "5")?;
    }
    let default = written.read("a number, a pair, a list of points, true, false or a name")?;
    let choices = node.names_of("choices")?;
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
    let key = name.to_owned();
    let meaning = node.about()?.to_owned();
    let unit = unit(node)?;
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

pub(super) fn type_of(constant: &Constant) -> Type<FromFile> {
    match constant.kind {
        Kind::Number | Kind::Count => Type::of::<f32>(),
        Kind::Span => Type::of::<Span>(),
        Kind::Size | Kind::Counts => Type::of::<Vec2>(),
        Kind::Points => Type::of::<List<Vec2>>(),
        Kind::Flag => Type::of::<Check>(),
        Kind::Choice(_) | Kind::Species | Kind::Behaviour => Type::of::<Text>(),
    }
}

/// A constant's value as the language holds it. The value must already have been checked against its constant.
pub(super) fn datum(kind: Type<FromFile>, value: &Value) -> Datum {
    let [low, high] = value.numbers().map(|number| number as f32);
    match kind {
        _ if kind.is::<f32>() => Datum::Number(low),
        _ if kind.is::<Span>() => Datum::Span(Span { low, high }),
        _ if kind.is::<Vec2>() => Datum::Point([low, high].into()),
        _ if kind.is::<List<Vec2>>() => {
            Datum::List(Vec::from_iter(value.points().into_iter().map(Datum::Point)).into())
        }
        _ if kind.is::<Check>() => Datum::Flag(*value == Value::Flag(true)),
        _ => names::keep(value.text()).map_or(Datum::None, Datum::Text),
    }
}
