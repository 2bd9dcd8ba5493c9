//! A value in the form that a memory or a constant keeps it.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::geometry::{Region, Span};
use crate::names;

/// Text in a machine. Each different text is [kept](crate::names::keep) once, for as long as the program runs.
pub type Text = &'static str;

/// A value in a memory or a constant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Datum {
    /// A value that is missing.
    None,
    /// A number.
    Number(f32),
    /// True or false.
    Flag(bool),
    /// Some text.
    Text(#[serde(deserialize_with = "names::read")] Text),
    /// A place or a direction.
    Point(Vec2),
    /// A range of numbers.
    Span(Span),
    /// An upright rectangle.
    Region(Region),
    /// A list, whose items are all of one type.
    List(Arc<Vec<Datum>>),
    /// A time, by the host's clock.
    Moment(f64),
    /// A host's own id for something.
    Handle(u64),
    /// Any other type of the host's, as JSON.
    Other(Arc<str>),
}

impl Datum {
    /// The bare value. A whole number is written as one, so that it can be read as an integer.
    pub(crate) fn to_json(&self) -> Json {
        match self {
            Self::None => Json::Null,
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 1e18 => json!(*number as i64),
            Self::Number(number) => json!(number),
            Self::Flag(flag) => json!(flag),
            Self::Text(text) => json!(text),
            Self::Point(point) => json!(point),
            Self::Span(span) => json!(span),
            Self::Region(region) => json!(region),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Moment(moment) => json!(moment),
            Self::Handle(handle) => json!(handle),
            Self::Other(json) => serde_json::from_str(json).unwrap_or_default(),
        }
    }
}
