//! The words that a guard's file may use.

use antnest_machine::{Game, Words, value};
use bevy_ecs::prelude::*;
use glam::Vec3;

use crate::Place;

pub struct Heist;

/// One guard in its turn. It changes only itself, so any number can take their turns at once.
pub struct Guard<'a> {
    pub place: &'a mut Place,
    pub thieves: &'a [(Entity, Vec3)],
    pub seconds: f32,
}

impl Game for Heist {
    type Me<'a> = Guard<'a>;

    fn place(me: &Guard) -> Option<[f32; 2]> {
        Some([me.place.0.x, me.place.0.z])
    }
}

value!(Heist, Entity, "entity", "A thief or a guard.");
value!(Heist, Vec3, "place", "A place in the level.");

pub fn words() -> Words<Heist> {
    Words::<Heist>::standard()
        .sense("here()", "Where it is.", |me: &Guard| me.place.0)
        .sense("nearest_thief(range)", "The nearest thief within a range, or none.", nearest_thief)
        .sense("entity.place", "Where a thief is, or none if it has gone.", place_of)
        .function("place.distance(other)", "How far apart two places are.", Vec3::distance)
        .action("walk_to(place, speed)", "Takes a step.", walk_to)
}

fn nearest_thief(me: &Guard, range: f32) -> Option<Entity> {
    let distances = me.thieves.iter().map(|&(thief, place)| (thief, place.distance(me.place.0)));
    let nearest = distances.min_by(|(_, one), (_, other)| one.total_cmp(other));
    nearest.filter(|&(_, distance)| distance < range).map(|(thief, _)| thief)
}

fn place_of(me: &Guard, thief: Entity) -> Option<Vec3> {
    me.thieves.iter().find(|&&(other, _)| other == thief).map(|&(_, place)| place)
}

fn walk_to(me: &mut Guard, place: Vec3, speed: f32) {
    me.place.0 = me.place.0.move_towards(place, speed * me.seconds);
}
