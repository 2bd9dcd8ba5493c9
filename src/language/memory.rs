//! The memory and the constants of a creature from a file.

use std::sync::Arc;

use glam::Vec2;
use serde::Serialize;
use serde_json::{Value as Json, from_value};

use super::types::{Points, Text, Type, Typed};
use crate::brain::{AnyMemory, Check, Code, Role};
use crate::constants::Span;
use crate::names;
use crate::space::{Id, Region};
use crate::time::Tick;

/// What stands in the place of a Rust creature's type.
pub(super) struct FromFile;

pub(super) type Me<'a> = crate::brain::Me<'a, FromFile>;
pub(super) type Action = Box<dyn Fn(&mut Me) + Send + Sync>;
pub(super) type Test = Box<dyn Fn(&Me) -> Check + Send + Sync>;

impl Role for FromFile {
    type Memory = Slots;
    /// In the order in which they are declared.
    type Constants = Box<[Datum]>;
}

impl Code for FromFile {
    type Action = Action;
    type Test = Test;
}

/// A value that is kept.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(super) enum Datum {
    None,
    Number(f32),
    Flag(bool),
    Text(Text),
    Point(Vec2),
    Entity(Id),
    Moment(Tick),
    Span(#[serde(serialize_with = "as_a_pair")] Span),
    Region(Region),
    Points(Points),
}

fn as_a_pair<S: serde::Serializer>(span: &Span, serializer: S) -> Result<S::Ok, S::Error> {
    [span.low, span.high].serialize(serializer)
}

impl Datum {
    /// What a memory holds at birth.
    fn blank(kind: Type) -> Self {
        match kind {
            Type::Number => Self::Number(0.0),
            Type::Flag => Self::Flag(false),
            Type::Text => Self::Text(""),
            Type::Point => Self::Point(Vec2::ZERO),
            Type::Span => Self::Span(Span { low: 0.0, high: 0.0 }),
            Type::Region => Self::Region(Region::around(Vec2::ZERO, 0.0)),
            Type::Points => Self::Points(Points::default()),
            _ => Self::None,
        }
    }

    pub fn read(kind: Type, json: Json) -> Option<Self> {
        let is_sane = |points: &[Vec2]| points.iter().all(|point| point.abs().max_element() < 1e9);
        match kind {
            _ if json.is_null() => Some(Self::blank(kind)),
            Type::Number => from_value::<f32>(json).ok()?.to_datum(),
            Type::Flag => json.as_bool().map(Self::Flag),
            Type::Text => names::keep(json.as_str()?).ok().map(Self::Text),
            Type::Point => from_value(json).ok().filter(|&point| is_sane(&[point])).map(Self::Point),
            Type::Entity => from_value(json).ok().map(Self::Entity),
            Type::Moment => from_value(json).ok().map(Self::Moment),
            Type::Span => from_value(json)
                .ok()
                .filter(|&it| is_sane(&[it]))
                .map(|it: Vec2| Self::Span(Span { low: it.x, high: it.y })),
            Type::Region => from_value(json).ok().filter(|it: &Region| is_sane(&[it.min, it.max])).map(Self::Region),
            _ => from_value(json).ok().filter(|points: &Points| is_sane(points)).map(Self::Points),
        }
    }
}

/// One creature's memory.
#[derive(Clone)]
pub(super) struct Slots {
    pub values: Box<[Datum]>,
    declared: Arc<[(Text, Type)]>,
}

impl Slots {
    pub fn new(declared: &[(Text, Type)]) -> Self {
        Self { values: declared.iter().map(|&(_, kind)| Datum::blank(kind)).collect(), declared: declared.into() }
    }
}

impl AnyMemory for Slots {
    fn to_json(&self) -> serde_json::Result<Json> {
        let field = |((name, _), value): (&(Text, Type), &Datum)| Ok((name.to_string(), serde_json::to_value(value)?));
        self.declared.iter().zip(&self.values).map(field).collect::<serde_json::Result<_>>().map(Json::Object)
    }

    fn to_exact_json(&self) -> serde_json::Result<Json> {
        self.to_json()
    }

    /// It takes every value that fits, even if another does not.
    fn read_json(&mut self, json: Json) -> serde_json::Result<()> {
        let mut result = Ok(());
        for (&(name, kind), value) in self.declared.iter().zip(&mut self.values) {
            match json.get(name).map(|json| Datum::read(kind, json.clone())) {
                Some(Some(read)) => *value = read,
                Some(None) => result = Err(serde::de::Error::custom(format!("`{name}` should be {}", kind.a()))),
                None => {}
            }
        }
        result
    }

    fn digest(&self, bytes: &mut Vec<u8>) {
        // Writing plain data to memory can't fail.
        let _ = rmp_serde::encode::write(bytes, &self.values);
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.values)
    }
}
