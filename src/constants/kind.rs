//! Checking a value against its constant's declaration.

use super::{Constant, ConstantValue};
use crate::error::{Error, Result};
use crate::limits;
use crate::text::shortened;

/// The shape of a constant's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    Count,
    /// `[low, high]`. One number stands for both.
    Span,
    /// `[width, height]`.
    Size,
    /// `[columns, rows]`.
    Counts,
    /// `[[x, y], [x, y], …]`.
    Points,
    Flag,
    Choice(&'static [&'static str]),
    Species,
    Behaviour,
}

/// The names that a constant may choose from.
pub(crate) struct Names {
    pub species: Vec<&'static str>,
    pub behaviours: Vec<&'static str>,
}

impl Constant {
    /// The words that this constant accepts; none unless it is a choice.
    pub(crate) fn choices(&self, names: &Names) -> Vec<&'static str> {
        match self.kind {
            Kind::Choice(choices) => choices.to_vec(),
            Kind::Species => ["none"].into_iter().chain(names.species.iter().copied()).collect(),
            Kind::Behaviour => names.behaviours.clone(),
            _ => Vec::new(),
        }
    }

    /// What this constant accepts, in words.
    pub(crate) fn accepts(&self, names: &Names) -> String {
        let range = format!("from {} to {} {}", self.low, self.high, self.unit.words());
        let range = range.trim_end();
        match self.kind {
            Kind::Number => format!("a number {range}"),
            Kind::Count => format!("a whole number {range}"),
            Kind::Span => format!("[low, high], each {range}"),
            Kind::Size => format!("[width, height], each {range}"),
            Kind::Counts => format!("[columns, rows], each {range}"),
            Kind::Points => "a list of points, such as [[40, 40], [200, 60]]".to_owned(),
            Kind::Flag => "true or false".to_owned(),
            Kind::Choice(_) | Kind::Species | Kind::Behaviour => format!("one of {}", self.choices(names).join(", ")),
        }
    }

    /// The value in its standard form, or why it is refused.
    pub(crate) fn check(&self, value: &ConstantValue, names: &Names) -> Result<ConstantValue> {
        self.standard(value, names).map_err(|cause| {
            let fix = match value {
                ConstantValue::Text(text) if text.contains(['“', '”', '‘', '’']) => {
                    "replace the curly quotes with straight ones".into()
                }
                ConstantValue::Text(text) if text.contains(',') && text.replace(',', ".").parse::<f64>().is_ok() => {
                    format!("use a decimal point, not a comma: {}", text.replace(',', "."))
                }
                ConstantValue::List(list) if list.len() > 2 && self.kind != Kind::Points => {
                    format!("use {}, with decimal points and not decimal commas", self.accepts(names))
                }
                _ => format!("use {}", self.accepts(names)),
            };
            Error::input(format!("{} {cause}", shortened(&value.to_string())), fix).about(&self.key)
        })
    }

    /// The value in its standard form, or the end of a sentence that says why it is refused.
    fn standard(&self, value: &ConstantValue, names: &Names) -> Result<ConstantValue, String> {
        match (self.kind, value) {
            (Kind::Number | Kind::Count, _) => self.in_range(value).map(ConstantValue::Number),
            (Kind::Span, ConstantValue::Number(_)) => {
                self.in_range(value).map(|number| ConstantValue::pair([number; 2]))
            }
            (Kind::Span | Kind::Size | Kind::Counts, ConstantValue::List(list)) if list.len() == 2 => {
                let end = |value| self.in_range(value).map_err(|cause| format!("holds a value that {cause}"));
                let pair = [end(&list[0])?, end(&list[1])?];
                if self.kind == Kind::Span && pair[0] > pair[1] {
                    return Err("is reversed: its minimum is above its maximum".into());
                }
                Ok(ConstantValue::pair(pair))
            }
            (Kind::Span | Kind::Size | Kind::Counts, _) => Err("is not a pair of numbers".into()),
            (Kind::Points, ConstantValue::List(points)) if points.len() as u64 > limits::LIST.most => {
                Err(format!("has more than {} points", limits::LIST.most))
            }
            (Kind::Points, ConstantValue::List(points)) => {
                let pair = Self { kind: Kind::Size, ..self.clone() };
                let holds = |cause| format!("holds an item that {cause}");
                points
                    .iter()
                    .map(|it| pair.standard(it, names).map_err(holds))
                    .collect::<Result<_, _>>()
                    .map(ConstantValue::List)
            }
            (Kind::Points, _) => Err("is not a list".into()),
            (Kind::Flag, ConstantValue::Flag(_)) => Ok(value.clone()),
            (Kind::Flag, _) => Err("is neither true nor false".into()),
            (_, ConstantValue::Text(text)) if self.choices(names).contains(&text.as_str()) => Ok(value.clone()),
            _ => Err("is not one of the choices".into()),
        }
    }

    fn in_range(&self, value: &ConstantValue) -> Result<f64, String> {
        let whole = matches!(self.kind, Kind::Count | Kind::Counts);
        match *value {
            ConstantValue::Number(number) if !number.is_finite() => Err("is not a finite number".into()),
            ConstantValue::Number(number) if number < 0.0 && self.low >= 0.0 => Err("is negative".into()),
            ConstantValue::Number(number) if number < self.low => Err(format!("is below the limit of {}", self.low)),
            ConstantValue::Number(number) if number > self.high => Err(format!("is above the limit of {}", self.high)),
            ConstantValue::Number(number) if whole && number.fract() != 0.0 => Err("is not a whole number".into()),
            // Adding zero turns -0 into 0.
            ConstantValue::Number(number) => Ok(number + 0.0),
            _ => Err("is not a number".into()),
        }
    }
}
