//! The constants of a species from a file, which get sliders and checks as a Rust species' do.

use antnest_machine::file::{ConstantFile, Literal};
use antnest_machine::language::{Datum, List, Text, Type};
use glam::Vec2;

use super::host::FromFile;
use crate::brain::Check;
use crate::constants::{Applies, Constant, ConstantValue, Kind, Names, Span, Unit};
use crate::error::{Error, KeyPath, Result};
use crate::names;

/// The constant that a file declares at `path`. Its slider needs a range, so one with none is given the usual.
pub(super) fn declared(
    name: Text,
    file: &ConstantFile,
    choices: &[Text],
    path: &KeyPath,
    known: &Names,
) -> Result<Constant> {
    let (kind, default) = match &file.value {
        Literal::Flag(flag) => (Kind::Flag, ConstantValue::Flag(*flag)),
        Literal::Number(number) => {
            (if file.whole == Some(true) { Kind::Count } else { Kind::Number }, ConstantValue::Number(*number))
        }
        Literal::Text(text) => {
            (kind_of_text(text, choices, known).map_err(|it| path.blame(it))?, ConstantValue::Text(text.clone()))
        }
        Literal::Pair(pair) => {
            (if file.point == Some(true) { Kind::Size } else { Kind::Span }, ConstantValue::pair(*pair))
        }
        Literal::Points(points) => {
            (Kind::Points, ConstantValue::List(points.iter().copied().map(ConstantValue::pair).collect()))
        }
        Literal::Typed(..) => {
            let fix = "leave `type` out, or else keep the value in a memory, and set that in `born`";
            return path
                .key("type")
                .refuse("a constant here has a slider, so the shape of its value tells its type", fix);
        }
    };
    let is_signed =
        matches!(kind, Kind::Points | Kind::Size) || file.value.numbers().iter().any(|&number| number < 0.0);
    let [low, high] = file.range.unwrap_or([if is_signed { -1e6 } else { 0.0 }, 1e6]);
    if !(-1e8 < low && low <= high && high < 1e8) {
        return path.refuse("its range is reversed or too wide", "write [low, high], within a hundred million");
    }
    let constant = Constant {
        key: name.to_owned(),
        meaning: Vec::from_iter(file.about.iter().flat_map(|about| about.0.split_whitespace())).join(" "),
        default,
        kind,
        low,
        high,
        unit: file.unit.as_deref().map_or(Ok(Unit::Plain), unit).map_err(|error| path.key("unit").blame(error))?,
        applies: if file.at_birth == Some(true) { Applies::AtBirth } else { Applies::Now },
    };
    let default = constant.check(&constant.default, known).map_err(|error| file.path_of_value(path).blame(error))?;
    Ok(Constant { default, ..constant })
}

fn kind_of_text(text: &str, choices: &[Text], known: &Names) -> Result<Kind> {
    match choices {
        [] if known.behaviours.contains(&text) => Ok(Kind::Behaviour),
        [] => Ok(Kind::Species),
        _ => names::keep_list(choices).map(Kind::Choice),
    }
}

fn unit(name: &str) -> Result<Unit> {
    let found = Unit::ALL.into_iter().find(|unit| unit.words() == name.replace("per second", "a second"));
    found.ok_or_else(|| Error::unknown("unit", name, Unit::ALL[1..].iter().map(|unit| unit.words())))
}

/// A constant's value as a file declares it. The value must already have been checked against its constant.
pub(crate) fn literal(value: &ConstantValue) -> Literal {
    match value {
        ConstantValue::Flag(flag) => Literal::Flag(*flag),
        ConstantValue::Number(number) => Literal::Number(*number),
        ConstantValue::Text(text) => Literal::Text(text.clone()),
        ConstantValue::List(items) if matches!(items[..], [ConstantValue::Number(_), ..]) => {
            Literal::Pair(value.numbers())
        }
        ConstantValue::List(points) => Literal::Points(points.iter().map(ConstantValue::numbers).collect()),
    }
}

/// A constant's value as the language holds it. The value must already have been checked against its constant.
pub(super) fn datum(kind: Type<FromFile>, value: &ConstantValue) -> Datum {
    let [low, high] = value.numbers().map(|number| number as f32);
    match kind {
        _ if kind.is::<f32>() => Datum::Number(low),
        _ if kind.is::<Span>() => Datum::Span(Span { low, high }),
        _ if kind.is::<Vec2>() => Datum::Point([low, high].into()),
        _ if kind.is::<List<Vec2>>() => {
            Datum::List(Vec::from_iter(value.points().into_iter().map(Datum::Point)).into())
        }
        _ if kind.is::<Check>() => Datum::Flag(*value == ConstantValue::Flag(true)),
        _ => names::keep(value.text()).map_or(Datum::None, Datum::Text),
    }
}
