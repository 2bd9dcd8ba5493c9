//! Copying, showing and storing a memory without knowing its type.

use std::any::Any;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

/// What a creature or a behaviour remembers: any type that derives `Clone`, `Default`, `Serialize` and
/// `Deserialize`. Those four are what let it be inspected, rewound and saved.
pub trait Memory: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static> Memory for T {}

const PACKED: &str = "$messagepack";

/// A `Memory` of any type.
pub(crate) trait AnyMemory: Any + Send + Sync {
    fn to_json(&self) -> serde_json::Result<Json>;
    /// As `to_json`, but what JSON can't hold exactly, such as an infinity, is wrapped as MessagePack.
    fn to_exact_json(&self) -> serde_json::Result<Json>;
    /// A field that the JSON lacks keeps its default, so a memory may grow without breaking old saves.
    fn read_json(&mut self, json: Json) -> serde_json::Result<()>;
    /// Appends bytes that differ whenever the memory does.
    fn digest(&self, bytes: &mut Vec<u8>);
}

impl<T: Memory> AnyMemory for T {
    fn to_json(&self) -> serde_json::Result<Json> {
        serde_json::to_value(self)
    }

    fn to_exact_json(&self) -> serde_json::Result<Json> {
        let packed = rmp_serde::to_vec_named(self).map_err(serde::ser::Error::custom)?;
        let is_exact = |json: &Json| {
            T::deserialize(json).is_ok_and(|read| rmp_serde::to_vec_named(&read).is_ok_and(|it| it == packed))
        };
        Ok(self.to_json().ok().filter(is_exact).unwrap_or_else(|| serde_json::json!({ PACKED: packed })))
    }

    fn read_json(&mut self, json: Json) -> serde_json::Result<()> {
        if let Some(packed) = json.get(PACKED) {
            *self = rmp_serde::from_slice(&serde_json::from_value::<Vec<u8>>(packed.clone())?)
                .map_err(serde::de::Error::custom)?;
            return Ok(());
        }
        *self = match (T::deserialize(&json), T::default().to_json()?, json) {
            (Ok(memory), _, _) => memory,
            (_, Json::Object(mut fields), Json::Object(saved)) => {
                fields.extend(saved);
                T::deserialize(Json::Object(fields))?
            }
            (_, _, Json::Null) => T::default(),
            (Err(error), _, _) => return Err(error),
        };
        Ok(())
    }

    fn digest(&self, bytes: &mut Vec<u8>) {
        // A memory that refuses to be written still adds what came before the refusal.
        let _ = rmp_serde::encode::write(bytes, self);
    }
}
