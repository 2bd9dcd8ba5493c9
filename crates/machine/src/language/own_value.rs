//! A value of one of the host's own types, as a memory, a constant or a list keeps it.

use std::any::{Any, TypeId};
use std::fmt;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value as Json;

use super::packing::{self, pack, unpack};
use super::spelling;
use crate::error::KeyPath;
use crate::file::Node;

/// Room for an entity, a 3-D vector or a quaternion.
const LANES: usize = 4;

/// A value of a type from [`value!`](crate::value). It is saved as text.
#[doc(hidden)]
#[derive(Clone)]
pub struct OwnValue(Representation);

#[derive(Clone)]
enum Representation {
    Packed(&'static Packer, [u32; LANES]),
    /// It is too large to pack, or has no fixed size.
    Boxed(Arc<dyn Boxed>),
    /// It has been read from a save, which does not know its type.
    Text(Arc<str>),
    /// It has been read from a tape, which has its [spelling](super::spelling).
    Spelt(Arc<[u32]>),
}

/// What can be done with the lanes of one type.
struct Packer {
    type_id: TypeId,
    text: fn([u32; LANES]) -> serde_json::Result<String>,
    spell: fn([u32; LANES], &mut Vec<u32>),
    are_equal: fn([u32; LANES], [u32; LANES]) -> bool,
}

trait Boxed: Any + Send + Sync {
    fn text(&self) -> serde_json::Result<String>;
    fn spell(&self, out: &mut Vec<u32>);
}

impl<T: Serialize + DeserializeOwned + Send + Sync + 'static> Boxed for T {
    fn text(&self) -> serde_json::Result<String> {
        text_of(self)
    }

    fn spell(&self, out: &mut Vec<u32>) {
        spell(self, out);
    }
}

impl OwnValue {
    /// Keeps a value.
    #[inline]
    pub fn new<T: Serialize + DeserializeOwned + Send + Sync + 'static>(value: T) -> Self {
        let packer = &const {
            Packer {
                type_id: TypeId::of::<T>(),
                text: |lanes| text_of(&unpack::<T, LANES>(lanes)),
                spell: |lanes, out| spell(&unpack::<T, LANES>(lanes), out),
                are_equal: packing::are_equal::<T, LANES>,
            }
        };
        Self(match pack(&value) {
            Some(lanes) => Representation::Packed(packer, lanes),
            None => Representation::Boxed(Arc::new(value)),
        })
    }

    /// Whether two values would be equal once they were kept.
    #[inline]
    pub fn are_equal<T: Serialize + DeserializeOwned + Send + Sync + 'static>(one: T, other: T) -> bool {
        match pack(&one).zip(pack(&other)) {
            Some((one, other)) => packing::are_equal::<T, LANES>(one, other),
            None => Self::new(one) == Self::new(other),
        }
    }

    /// The value, if it is a `T` or can be read as one.
    #[inline]
    pub fn get<T: Clone + DeserializeOwned + 'static>(&self) -> Option<T> {
        match self.0 {
            Representation::Packed(packer, lanes) if packer.type_id == TypeId::of::<T>() => unpack(lanes),
            _ => self.get_unpacked(),
        }
    }

    #[inline(never)]
    fn get_unpacked<T: Clone + DeserializeOwned + 'static>(&self) -> Option<T> {
        match &self.0 {
            Representation::Boxed(boxed) if let Some(value) = (&**boxed as &dyn Any).downcast_ref::<T>() => {
                Some(value.clone())
            }
            _ => self.read_as().ok(),
        }
    }

    /// The value as any type that fits its text.
    pub(super) fn read_as<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        from_text(&self.text()?)
    }

    /// A value whose type is not known, from its text.
    pub(crate) fn of_text(text: &str) -> Self {
        Self(Representation::Text(text.into()))
    }

    pub(crate) fn of_spelling(spelling: &[u32]) -> Self {
        Self(Representation::Spelt(spelling.into()))
    }

    /// Adds its [spelling](super::spelling) to some lanes.
    pub(crate) fn spell(&self, out: &mut Vec<u32>) {
        match &self.0 {
            Representation::Packed(packer, lanes) => (packer.spell)(*lanes, out),
            Representation::Boxed(boxed) => (**boxed).spell(out),
            Representation::Text(text) => spelling::put_whole(text, out),
            Representation::Spelt(spelling) => out.extend_from_slice(spelling),
        }
    }

    pub(super) fn to_json(&self) -> Json {
        let in_toml = || Some(Node::new(KeyPath::default(), &self.text().ok()?.parse().ok()?).plain());
        let in_json = self.text().and_then(|text| serde_json::from_str(&text));
        in_json.ok().or_else(in_toml).unwrap_or_default()
    }

    fn text(&self) -> serde_json::Result<String> {
        match &self.0 {
            Representation::Packed(packer, lanes) => (packer.text)(*lanes),
            Representation::Boxed(boxed) => (**boxed).text(),
            Representation::Text(text) => Ok(text.to_string()),
            Representation::Spelt(spelling) => Ok(spelling::text_of(spelling)),
        }
    }
}

/// A value as JSON. That writes infinity and NaN as `null`, so a value that has one of those is written as TOML.
fn text_of<T: Serialize + DeserializeOwned>(value: &T) -> serde_json::Result<String> {
    let json = serde_json::to_string(value)?;
    if !json.contains("null") {
        return Ok(json);
    }
    match toml::Value::try_from(value) {
        Ok(toml) if super::datum::has_a_float(&toml, |float| !float.is_finite()) => Ok(toml.to_string()),
        _ => serde_json::from_str::<T>(&json).map(|_| json),
    }
}

fn spell<T: Serialize + DeserializeOwned>(value: &T, out: &mut Vec<u32>) {
    if !spelling::put(value, out) {
        spelling::put_whole(&text_of(value).unwrap_or_default(), out);
    }
}

/// Whether two values are equal, though one may have `5` where the other has `5.0`.
fn are_alike(one: &Json, other: &Json) -> bool {
    match (one, other) {
        (Json::Number(one), Json::Number(other)) if one.is_f64() || other.is_f64() => one.as_f64() == other.as_f64(),
        (Json::Array(one), Json::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| are_alike(one, other))
        }
        (Json::Object(one), Json::Object(other)) => {
            let is_in_both = |(key, one)| other.get::<String>(key).is_some_and(|other| are_alike(one, other));
            one.len() == other.len() && one.iter().all(is_in_both)
        }
        _ => one == other,
    }
}

fn from_text<T: DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    let in_toml = || text.parse::<toml::Value>().ok()?.try_into().ok();
    serde_json::from_str(text).or_else(|why| in_toml().ok_or(why))
}

impl PartialEq for OwnValue {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (&Representation::Packed(packer, one), &Representation::Packed(_, other)) => {
                one == other || (packer.are_equal)(one, other)
            }
            (Representation::Spelt(one), Representation::Spelt(other)) if one == other => true,
            _ => are_alike(&self.to_json(), &other.to_json()),
        }
    }
}

impl fmt::Debug for OwnValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text().unwrap_or_else(|why| format!("({why})")))
    }
}

impl Serialize for OwnValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text().map_err(serde::ser::Error::custom)?)
    }
}

impl<'de> Deserialize<'de> for OwnValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(|text| Self(Representation::Text(text)))
    }
}
