//! Copying, showing and storing a memory without knowing its type.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::behaviour::Held;
use crate::space::Variables;
use antnest_machine::chart::Chart;

/// What a creature or a behaviour remembers: any type that derives `Clone`, `Default`, `Serialize` and
/// `Deserialize`. Those four are what let it be inspected, rewound and saved.
pub trait Memory: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static> Memory for T {}

/// A creature's memory and its behaviour's, with their types forgotten so that one map can hold every species.
pub struct Memories(MemoryCell);

enum MemoryCell {
    Own(Box<dyn AnyStored>),
    /// Until its first turn, an entity with nothing to remember shares its species' blank, so a leaf takes no room
    /// beside its place in the map.
    Shared(Arc<Box<dyn AnyStored>>),
}

/// The empty memory that all of one species share, which is made when it is first needed.
#[derive(Default)]
pub(super) struct Blank(OnceLock<Arc<Box<dyn AnyStored>>>);

#[derive(Clone)]
pub(super) struct Stored<M> {
    pub creature: M,
    pub behaviour: Held,
    chart: Arc<Chart>,
}

trait AnyStored: Any + Send + Sync {
    fn read(&self) -> (&dyn AnyMemory, &Held);
    fn write(&mut self) -> (&mut dyn AnyMemory, &mut Held);
    fn chart(&self) -> &Chart;
    fn copy(&self) -> Box<dyn AnyStored>;
}

impl<M: AnyMemory + Clone> AnyStored for Stored<M> {
    fn read(&self) -> (&dyn AnyMemory, &Held) {
        (&self.creature, &self.behaviour)
    }

    fn write(&mut self) -> (&mut dyn AnyMemory, &mut Held) {
        (&mut self.creature, &mut self.behaviour)
    }

    fn chart(&self) -> &Chart {
        &self.chart
    }

    fn copy(&self) -> Box<dyn AnyStored> {
        Box::new(self.clone())
    }
}

impl Memories {
    pub(super) fn new(chart: Arc<Chart>, creature: impl AnyMemory + Clone) -> Self {
        Self(MemoryCell::Own(Box::new(Stored { creature, behaviour: None, chart })))
    }

    /// Swaps these memories for the species' shared blank, if they hold nothing.
    pub(super) fn or_blank<M>(self, blank: &Blank) -> Self {
        if size_of::<M>() > 0 || self.behaviour().is_some() {
            return self;
        }
        Self(MemoryCell::Shared(blank.0.get_or_init(|| Arc::new(self.stored().copy())).clone()))
    }

    fn stored(&self) -> &dyn AnyStored {
        match &self.0 {
            MemoryCell::Own(stored) => &**stored,
            MemoryCell::Shared(blank) => &***blank,
        }
    }

    #[inline]
    fn stored_mut(&mut self) -> &mut dyn AnyStored {
        match self {
            Self(MemoryCell::Own(stored)) => &mut **stored,
            shared => shared.stop_sharing(),
        }
    }

    #[cold]
    #[inline(never)]
    fn stop_sharing(&mut self) -> &mut dyn AnyStored {
        self.0 = MemoryCell::Own(self.stored().copy());
        self.stored_mut()
    }

    #[inline]
    pub(super) fn downcast<M: 'static>(&mut self) -> &mut Stored<M> {
        (self.stored_mut() as &mut dyn Any).downcast_mut().expect("an entity's memory is of its own species")
    }

    pub(super) fn chart(&self) -> &Chart {
        self.stored().chart()
    }

    pub(crate) fn creature(&self) -> &dyn AnyMemory {
        self.stored().read().0
    }

    pub(crate) fn creature_mut(&mut self) -> &mut dyn AnyMemory {
        self.stored_mut().write().0
    }

    pub(crate) fn behaviour(&self) -> &Held {
        self.stored().read().1
    }

    pub(crate) fn behaviour_mut(&mut self) -> &mut Held {
        self.stored_mut().write().1
    }

    #[inline]
    pub(crate) fn prefetch(&self) {
        if let MemoryCell::Own(stored) = &self.0 {
            crate::space::prefetch(&**stored);
        }
    }
}

impl Clone for Memories {
    fn clone(&self) -> Self {
        Self(match &self.0 {
            MemoryCell::Own(stored) => MemoryCell::Own(stored.copy()),
            MemoryCell::Shared(blank) => MemoryCell::Shared(blank.clone()),
        })
    }
}

/// The key under which a save holds a memory that JSON can't hold exactly.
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
    /// Roughly the memory that it takes, with all that it owns.
    fn bytes(&self) -> usize;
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

    fn bytes(&self) -> usize {
        super::footprint::bytes_of(self)
    }

    fn digest(&self, bytes: &mut Vec<u8>) {
        // A memory that refuses to be written still adds what came before the refusal.
        let _ = rmp_serde::encode::write(bytes, self);
    }
}

impl AnyMemory for Variables {
    fn to_json(&self) -> serde_json::Result<Json> {
        Ok(self.fields().into())
    }

    fn to_exact_json(&self) -> serde_json::Result<Json> {
        self.to_json()
    }

    fn read_json(&mut self, json: Json) -> serde_json::Result<()> {
        self.read_fields(&json)
    }

    fn digest(&self, bytes: &mut Vec<u8>) {
        self.write_values(bytes);
    }

    fn bytes(&self) -> usize {
        self.size()
    }
}
