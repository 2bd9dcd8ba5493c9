//! Memory whose fields are declared as the program runs: that of a creature from a file, and what a colony shares.

use std::sync::Arc;

use antnest_machine::language::{Datum, Text};
use serde::{Serialize, Serializer};
use serde_json::Value as Json;

use super::Id;
use crate::time::Tick;

/// Some values, each with its name and its type.
#[derive(Clone, Default)]
pub struct Variables {
    pub(crate) values: Box<[Datum]>,
    pub(crate) declared: Arc<[DeclaredMemory]>,
}

#[derive(Clone)]
pub(crate) struct DeclaredMemory {
    pub name: Text,
    /// Its type, such as "a number".
    pub kind: String,
    /// Makes a value of that type, if the JSON is one.
    pub read: Arc<dyn Fn(Json) -> Option<Datum> + Send + Sync>,
}

/// A value as a Rust creature's field of the same type would be written.
struct AsAField<'a>(&'a Datum);

impl Serialize for AsAField<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Datum::None | Datum::Other(_) => serializer.serialize_unit(),
            // JSON has no infinity, so it is written as `inf`.
            Datum::Number(number) if number.is_infinite() => serializer.collect_str(number),
            Datum::Number(number) => number.serialize(serializer),
            Datum::Flag(flag) => flag.serialize(serializer),
            Datum::Text(text) => text.serialize(serializer),
            Datum::Point(point) => point.serialize(serializer),
            Datum::Span(span) => span.serialize(serializer),
            Datum::Region(region) => region.serialize(serializer),
            Datum::List(items) => serializer.collect_seq(items.iter().map(AsAField)),
            Datum::Moment(tick) => Tick(*tick as u32).serialize(serializer),
            Datum::Handle(id) => Id::new(*id).serialize(serializer),
        }
    }
}

impl Variables {
    /// The same with one more, which holds `blank` at first.
    pub(crate) fn with(self, declared: DeclaredMemory, blank: Datum) -> Self {
        Self {
            values: self.values.into_iter().chain([blank]).collect(),
            declared: self.declared.iter().cloned().chain([declared]).collect(),
        }
    }

    pub(crate) fn place_of(&self, name: &str) -> Option<usize> {
        self.declared.iter().position(|declared| declared.name == name)
    }

    pub(crate) fn fields(&self) -> serde_json::Map<String, Json> {
        let field = |(declared, value): (&DeclaredMemory, _)| {
            (declared.name.to_owned(), serde_json::to_value(AsAField(value)).unwrap_or_default())
        };
        self.declared.iter().zip(&self.values).map(field).collect()
    }

    /// It takes every value that fits, even if another does not.
    pub(crate) fn read_fields(&mut self, json: &Json) -> serde_json::Result<()> {
        let mut result = Ok(());
        for (DeclaredMemory { name, kind, read }, value) in self.declared.iter().zip(&mut self.values) {
            match json.get(name).map(|field| read(field.clone())) {
                Some(Some(read)) => *value = read,
                Some(None) => result = Err(serde::de::Error::custom(format!("`{name}` should be {kind}"))),
                None => {}
            }
        }
        result
    }

    pub(crate) fn write_values(&self, bytes: &mut Vec<u8>) {
        // Writing plain data to memory can't fail.
        let _ = rmp_serde::Serializer::new(bytes).collect_seq(self.values.iter().map(AsAField));
    }

    /// Roughly the memory that it takes.
    pub(crate) fn size(&self) -> usize {
        let items = |value: &Datum| if let Datum::List(items) = value { items.len() } else { 0 };
        size_of::<Self>() + size_of::<Datum>() * (self.values.len() + self.values.iter().map(items).sum::<usize>())
    }
}
