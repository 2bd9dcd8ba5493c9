//! A constant's declaration: `NAME = 5`, or `NAME = { value = 5, … }`.

use serde::Deserialize;

use super::{About, Items, Node, read};
use crate::error::{Error, KeyPath, Result};
use crate::limits;

/// One constant, as it is declared.
#[derive(Clone, Debug, PartialEq)]
pub struct ConstantFile {
    /// Its value.
    pub value: Literal,
    /// The least and the most that each of its numbers may be.
    pub range: Option<[f64; 2]>,
    /// What it is measured in.
    pub unit: Option<String>,
    /// The names that it may hold, if it is text.
    pub choices: Items<String>,
    /// Whether a pair is a point, and not a span.
    pub point: Option<bool>,
    /// Whether a number may have no fraction.
    pub whole: Option<bool>,
    /// Whether a change reaches only those who are born after it.
    pub at_birth: Option<bool>,
    /// What it means.
    pub about: Option<About>,
    /// Whether it is only a value, with no table round it.
    pub(super) is_bare: bool,
}

/// The value of a constant.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum Literal {
    /// True or false.
    Flag(bool),
    /// A number.
    Number(f64),
    /// A name.
    Text(String),
    /// A span or a point.
    Pair([f64; 2]),
    /// A list of points.
    Points(Vec<[f64; 2]>),
    /// A value of the type with this name, which may be the host's.
    #[serde(skip)]
    Typed(String, toml::Value),
}

impl Literal {
    /// Every number in it.
    pub fn numbers(&self) -> &[f64] {
        match self {
            Self::Flag(_) | Self::Text(_) | Self::Typed(..) => &[],
            Self::Number(number) => std::slice::from_ref(number),
            Self::Pair(pair) => pair,
            Self::Points(points) => points.as_flattened(),
        }
    }
}

impl ConstantFile {
    pub(super) fn read(node: &Node) -> Result<Self> {
        let is_bare = !node.value.is_table();
        let value = match is_bare {
            true => node.clone(),
            false if node.get("type").is_some() => {
                node.only(&["type", "value", "unit", "about", "at_birth"])?;
                node.need("value", "[1, 2, 3]")?
            }
            false => {
                node.only(&["value", "range", "unit", "about", "whole", "point", "choices", "at_birth"])?;
                node.need("value", "5")?
            }
        };
        let plain = "a number, a pair, a list of points, true, false or a name, or else `{ type = …, value = … }`";
        Ok(Self {
            value: match node.under("type", read::type_name)? {
                Some(kind) => Literal::Typed(kind, value.value.clone()),
                None => value.read(plain)?,
            },
            range: node.maybe("range", "[low, high]")?,
            unit: node.maybe("unit", "a unit in quotes, such as \"seconds\"")?,
            choices: read::items(node, "choices", Node::name)?,
            point: node.under("point", Node::flag)?,
            whole: node.under("whole", Node::flag)?,
            at_birth: node.under("at_birth", Node::flag)?,
            about: node.under("about", read::about)?,
            is_bare,
        })
    }

    /// The way to its value, given the way to itself.
    pub fn path_of_value(&self, own: &KeyPath) -> KeyPath {
        if self.is_bare { own.clone() } else { own.key("value") }
    }

    /// Refuses a value that the rest of the declaration rules out.
    pub(crate) fn check(&self) -> Result<()> {
        let [low, high] = self.range.unwrap_or([f32::MIN.into(), f32::MAX.into()]);
        let within = format!("write a number from {low} to {high}");
        for &number in self.value.numbers() {
            let (cause, fix) = match number {
                _ if !(number as f32).is_finite() => {
                    ("is no number that a constant can hold".to_owned(), "use a smaller one")
                }
                _ if (number as f32) < low as f32 => (format!("is below the limit of {low}"), &*within),
                _ if number as f32 > high as f32 => (format!("is above the limit of {high}"), &*within),
                _ => continue,
            };
            return Err(Error::input(format!("{number} {cause}"), fix));
        }
        match &self.value {
            Literal::Number(number) if self.whole == Some(true) && number.fract() != 0.0 => {
                Err(Error::input(format!("{number} is not a whole number"), "round it, or take `whole` out"))
            }
            Literal::Pair([from, to]) if self.point != Some(true) && from > to => Err(Error::input(
                "the span's ends are reversed",
                "write [low, high], or else `{ value = [x, y], point = true }` for a point",
            )),
            Literal::Points(points) => limits::LIST.check(points.len() as u64, ""),
            Literal::Text(name) if !self.choices.is_empty() && !self.choices.contains(name) => {
                Err(Error::unknown("choice", name, self.choices.iter().map(String::as_str)))
            }
            _ => Ok(()),
        }
    }
}
