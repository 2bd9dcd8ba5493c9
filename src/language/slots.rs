//! The memory of a creature from a file, and how it is saved.

use std::sync::Arc;

use antnest_machine::language::{Datum, Text};
use serde::{Serialize, Serializer};
use serde_json::Value as Json;

use crate::brain::AnyMemory;
use crate::space::Id;
use crate::time::Tick;

/// One creature's memory.
#[derive(Clone)]
pub(super) struct Slots {
    pub values: Box<[Datum]>,
    pub declared: Arc<[Declared]>,
}

pub(super) struct Declared {
    pub name: Text,
    /// Its type, such as "a number".
    pub kind: String,
    /// Makes a value of that type, if the JSON is one.
    pub read: Box<dyn Fn(Json) -> Option<Datum> + Send + Sync>,
}

/// A value as a Rust creature's field of the same type would be written.
struct Bare<'a>(&'a Datum);

impl Serialize for Bare<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Datum::None | Datum::Other(_) => serializer.serialize_unit(),
            Datum::Number(number) => number.serialize(serializer),
            Datum::Flag(flag) => flag.serialize(serializer),
            Datum::Text(text) => text.serialize(serializer),
            Datum::Point(point) => point.serialize(serializer),
            Datum::Span(span) => span.serialize(serializer),
            Datum::Region(region) => region.serialize(serializer),
            Datum::Points(points) => points.serialize(serializer),
            Datum::Moment(tick) => Tick(*tick as u32).serialize(serializer),
            Datum::Handle(id) => Id::new(*id).serialize(serializer),
        }
    }
}

impl AnyMemory for Slots {
    fn to_json(&self) -> serde_json::Result<Json> {
        let field =
            |(declared, value): (&Declared, _)| Ok((declared.name.to_owned(), serde_json::to_value(Bare(value))?));
        self.declared.iter().zip(&self.values).map(field).collect::<serde_json::Result<_>>().map(Json::Object)
    }

    fn to_exact_json(&self) -> serde_json::Result<Json> {
        self.to_json()
    }

    /// It takes every value that fits, even if another does not.
    fn read_json(&mut self, json: Json) -> serde_json::Result<()> {
        let mut result = Ok(());
        for (Declared { name, kind, read }, value) in self.declared.iter().zip(&mut self.values) {
            match json.get(name).cloned().map(read) {
                Some(Some(read)) => *value = read,
                Some(None) => result = Err(serde::de::Error::custom(format!("`{name}` should be {kind}"))),
                None => {}
            }
        }
        result
    }

    fn digest(&self, bytes: &mut Vec<u8>) {
        // Writing plain data to memory can't fail.
        let _ = rmp_serde::Serializer::new(bytes).collect_seq(self.values.iter().map(Bare));
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.values)
    }
}
