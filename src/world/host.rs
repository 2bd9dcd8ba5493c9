//! What a game's own loop reads in order to draw: memories, walls, nests and scent.

use glam::Vec2;
use serde::de::DeserializeOwned;

use super::World;
use crate::error::{Error, Result};
use crate::space::{Id, Nest, Wall};

impl World {
    /// One field of an entity's own or shared memory, as any Rust type that fits it. This reads a species from a file as well as
    /// one in Rust. An entity is an [`Id`], and a moment is a [`Tick`](crate::Tick). Ask for an `Option` if it may be `none`.
    pub fn recall<T: DeserializeOwned>(&self, id: Id, name: &str) -> Result<T> {
        let entity = self
            .get(id)
            .ok_or_else(|| Error::input(format!("there is no entity {id} now"), "use a living one's id"))?;
        let memory = self.fields_of(entity);
        let names = memory.keys().map(String::as_str);
        let value = memory.get(name).ok_or_else(|| Error::unknown("memory", name, names))?;
        // A file's numbers all have fractions, but a whole one can be read as an integer.
        let whole = value.as_f64().filter(|number| number.fract() == 0.0).map(|number| (number as i64).into());
        antnest_machine::language::from_json(value)
            .or_else(|why| whole.and_then(|whole| serde_json::from_value(whole).ok()).ok_or(why))
            .map_err(|why| {
                Error::input(format!("the memory `{name}` is {value}: {why}"), "ask for a type that fits it")
            })
    }

    /// Every wall.
    pub fn walls(&self) -> &[Wall] {
        self.view.walls.all()
    }

    /// Every nest, tile by tile. A scenario with none has one of radius 0 in each field.
    pub fn nests(&self) -> &[Nest] {
        &self.view.nests
    }

    /// The strength of a scent at a point: that of the colony with this nest's name, or else of all together.
    pub fn scent_at(&self, scent: &str, nest: Option<&str>, point: Vec2) -> Result<f32> {
        let trails = &self.view.trails;
        let only = nest.map(|name| self.plan.find_colony(name)).transpose()?;
        if trails.kinds.iter().all(|kind| kind.name != scent) {
            return Err(Error::unknown("scent", scent, trails.kinds.iter().map(|kind| kind.name)));
        }
        let smell = |layer| trails.smell(layer, point, [point], &self.view.walls)[0];
        Ok(trails.layers_named(scent, only).into_iter().map(smell).sum())
    }
}
