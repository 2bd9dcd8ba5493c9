//! Preparing a frame: the world as a few batches of triangles. Nothing here touches the graphics card.

mod art;
mod creatures;
mod layer;
mod scenery;
mod scent;
mod soil;
mod spread;
mod steady;

use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;

use self::art::Art;
pub(crate) use self::art::{Texture, thumbnail};
pub(crate) use self::layer::{Blend, Layer};
pub(crate) use self::spread::{Drawn, Spread};
use self::steady::Steady;
use super::camera::Camera;
use super::style::Appearance;
use crate::catalogue::Catalogue;
use crate::entity::Entity;
use crate::error::{Error, Result};
use crate::space::Id;
use crate::species::Look;
use crate::world::World;

pub(crate) struct Scene {
    pub art: Art,
    /// What the art was made from.
    pub catalogue: Arc<Catalogue>,
    /// The layers to draw, the lowest first.
    pub layers: Vec<Layer>,
    /// The entities that are drawn as sprites. It is empty when they are dots.
    pub shown: Vec<Id>,
    steady: Steady,
    afterglow: Option<scent::Afterglow>,
}

/// What every part of a frame is prepared from.
#[derive(Clone, Copy)]
struct Frame<'a> {
    world: &'a World,
    camera: Camera,
    drawn: Drawn<'a>,
    pixels_per_point: f32,
    style: &'a Appearance,
    art: &'a Art,
    steady: &'a Steady,
}

impl Scene {
    pub fn new(catalogue: &Arc<Catalogue>) -> Result<Self> {
        Ok(Self {
            art: Art::new(catalogue)?,
            catalogue: catalogue.clone(),
            layers: Vec::new(),
            shown: Vec::new(),
            steady: Steady::default(),
            afterglow: None,
        })
    }

    /// Drops what is carried from frame to frame, so that nothing of an old world shows in a new one.
    pub fn forget(&mut self) {
        self.steady = Steady::default();
        self.afterglow = None;
    }

    /// Makes the art again if the catalogue has changed. If a sprite can't be read, every species becomes a plain disc
    /// and the error is returned.
    pub fn keep_up_with(&mut self, catalogue: &Arc<Catalogue>) -> Result<()> {
        if Arc::ptr_eq(catalogue, &self.catalogue) {
            return Ok(());
        }
        self.catalogue = catalogue.clone();
        self.steady = Steady::default();
        match Art::new(catalogue) {
            Ok(art) => self.art = art,
            Err(error) => {
                let mut plain = Catalogue::clone(catalogue);
                for species in &mut plain.species {
                    species.look = Look::disc(species.look.dot, species.look.size);
                    species.state_looks.clear();
                }
                self.art = Art::new(&plain)?;
                return Err(error);
            }
        }
        Ok(())
    }

    pub(super) fn prepare(
        &mut self,
        world: &World,
        camera: Camera,
        drawn: Drawn,
        pixels_per_point: f32,
        style: &Appearance,
        now: Duration,
    ) {
        let near = creatures::near_enough_for_sprites(world, camera);
        self.steady.update(near.as_deref().unwrap_or_default(), world.tick(), now);
        let frame = Frame { world, camera, drawn, pixels_per_point, style, art: &self.art, steady: &self.steady };
        self.layers = vec![scenery::ground(frame)];
        self.layers.extend(scent::glow(frame, &mut self.afterglow, now));
        self.layers.push(scenery::mounds(frame));
        self.layers.push(scenery::cones_and_walls(frame, near.as_deref().unwrap_or_default()));
        self.layers.push(near.as_ref().map_or_else(|| creatures::dots(frame), |near| creatures::sprites(frame, near)));
        if let Some(near) = near.as_ref().filter(|_| world.plan().contest().is_some()) {
            self.layers.push(creatures::dots_of_state(frame, near));
        }
        self.shown = near.into_iter().flatten().map(Entity::id).collect();
    }
}

/// How an entity looks in its present state.
#[inline]
pub(super) fn look_of<'a>(world: &'a World, entity: &Entity) -> &'a Look {
    world.catalogue().species(entity.species).look_when(entity.brain.current()).1
}

/// Encodes a screenshot as a PNG file.
pub(crate) fn png_of(picture: &image::RgbaImage) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let written = picture.write_with_encoder(image::codecs::png::PngEncoder::new(&mut bytes));
    written.map(|()| bytes).map_err(|error| Error::failure(error, "use your system's screenshot key"))
}

/// Prepares frames with no window, for the benchmarks.
pub struct FrameBench(Scene);

impl FrameBench {
    /// Reads the world's sprites.
    pub fn new(world: &World) -> Result<Self> {
        Scene::new(world.catalogue()).map(Self)
    }

    /// Prepares a frame of 1280 × 720 round a point, and returns how many vertices it has.
    pub fn prepare(&mut self, world: &World, centre: Vec2, zoom: f32) -> usize {
        let view = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 720.0));
        self.0.prepare(
            world,
            Camera { centre, zoom, view, fitted: false },
            Drawn { blend: 0.5, spread: &Spread::default() },
            1.0,
            &Appearance::default(),
            Duration::ZERO,
        );
        self.0.layers.iter().map(|layer| layer.vertices.len()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Lab;
    use crate::{Condition, Creature, Species, State};

    #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
    struct Firefly;

    static DARK: State<Firefly> =
        State::<Firefly>::new("dark").check_conditions(&[Condition::after(&LIT, "on", |_| 1.0)]);
    static LIT: State<Firefly> =
        State::<Firefly>::new("lit").check_conditions(&[Condition::after(&DARK, "off", |_| 1.0)]);

    impl Creature for Firefly {
        type Constants = ();
        const START: &'static State<Self> = &DARK;
    }

    #[test]
    fn a_creature_with_no_side_and_no_health_is_tinted_and_things_are_not() {
        let mut lab = Lab::with(Species::new::<Firefly>("firefly"));
        let style = Appearance { by_state: true, ..Appearance::default() };
        for (species, is_tinted) in
            [("firefly", true), ("ant", true), ("leaf", false), ("food", false), ("shot", false)]
        {
            let id = lab.place(species, [9.0, 9.0]);
            assert_eq!(style.tint(lab.world(), lab.entity(id)).is_some(), is_tinted, "{species}");
        }
    }
}
