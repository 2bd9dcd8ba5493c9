//! Spreading out creatures that stand on one spot, in the drawing alone, so that a crowd looks like a crowd.

use std::collections::HashMap;

use glam::{IVec2, Vec2};

use crate::entity::Entity;
use crate::space::{Id, IdMap, direction};
use crate::world::World;

/// Creatures within one square of this side count as being on one spot.
const SPOT: f32 = 6.0;
/// About how far apart they are then drawn.
const APART: f32 = 4.5;
/// Seeds at this angle to each other fill a disc evenly, as a sunflower's do.
const GOLDEN_ANGLE: f32 = 137.508;

/// How far from its true location each creature is drawn.
#[derive(Default)]
pub(crate) struct Spread(IdMap<Vec2>);

impl Spread {
    /// Moves each creature towards its place in its crowd. `pull` is the share of the way that it goes in this frame.
    pub fn update(&mut self, world: &World, in_view: &[Id], pull: f32) {
        let mut crowds = HashMap::<IVec2, f32>::new();
        let creatures = in_view
            .iter()
            .filter_map(|&id| world.get(id))
            .filter(|it| !world.catalogue().species(it.species).is_thing());
        let offsets = creatures.map(|entity| {
            let earlier = crowds.entry((entity.location() / SPOT).as_ivec2()).or_default();
            let place = direction(GOLDEN_ANGLE * *earlier % 360.0) * APART * earlier.sqrt();
            *earlier += 1.0;
            (entity.id(), self.0.get(&entity.id()).map_or(place, |old| old.lerp(place, pull)))
        });
        self.0 = offsets.collect();
    }
}

/// All that is needed to work out where an entity is drawn in this frame.
#[derive(Clone, Copy)]
pub(crate) struct Drawn<'a> {
    /// How far the frame is between the previous tick and the latest, from 0 to 1.
    pub blend: f32,
    pub spread: &'a Spread,
}

impl Drawn<'_> {
    /// Where to draw an entity: between its last two locations, lifted by its height, and aside from any crowd.
    #[inline]
    pub fn at(self, entity: &Entity) -> Vec2 {
        let aside = self.spread.0.get(&entity.id()).copied().unwrap_or_default();
        entity.location_at(self.blend) - Vec2::Y * entity.body.particulars().height + aside
    }
}

#[test]
fn a_crowd_on_one_spot_is_drawn_apart_and_one_alone_is_drawn_where_it_is() {
    let mut lab = crate::testing::Lab::new();
    let alone = lab.place("ant", [50.0, 50.0]);
    let ids = Vec::from_iter([alone].into_iter().chain((0..82).map(|_| lab.place("ant", [200.0, 200.0]))));
    let mut spread = Spread::default();
    spread.update(lab.world(), &ids, 1.0);
    let places = Vec::from_iter(ids.iter().map(|&id| Drawn { blend: 1.0, spread: &spread }.at(lab.entity(id))));
    assert_eq!(places[0], lab.entity(alone).location());
    assert!(
        places.iter().enumerate().all(|(number, one)| places[..number].iter().all(|other| one.distance(*other) > 4.0))
    );
}
