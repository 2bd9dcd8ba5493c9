//! The entities: sprites in one batch when they are near, and one picture of dots when they are far.

use egui::Shape;
use glam::{Vec2, vec2};
use image::RgbaImage;

use super::art::{AtlasStrip, CELLS};
use super::layer::ink;
use super::{Blend, Frame, Layer, Texture, look_of};
use crate::entity::Entity;
use crate::space::{Colour, Pose, SpeciesIndex, direction};
use crate::species::Look;
use crate::workbench::camera::Camera;
use crate::workbench::theme;
use crate::world::World;

/// With more entities than this in view, they are drawn as dots.
const MOST_SPRITES: usize = 8000;
/// Below this zoom, entities are drawn as dots.
const LEAST_ZOOM: f32 = 0.22;
/// The pixels of the world that a walker covers in one frame of its walk.
const STRIDE: f32 = 4.5;

/// The entities in view, in the order in which to draw them, unless they are to be dots.
pub(super) fn near_enough_for_sprites(world: &World, camera: Camera) -> Option<Vec<&Entity>> {
    if camera.zoom < LEAST_ZOOM {
        return None;
    }
    // The margin lets in the cone of a creature that is just out of view.
    let visible = camera.visible().grown(170.0);
    let in_view = world.entities_in_any_order().filter(|entity| visible.contains(entity.location()));
    let in_view = in_view.filter(|entity| !look_of(world, entity).hidden);
    let mut near: Vec<&Entity> = in_view.take(MOST_SPRITES + 1).collect();
    let is_afoot = |it: &Entity| !world.catalogue().species(it.species).is_thing() && !it.body.is_dead();
    near.sort_by_cached_key(|it| (it.body.particulars().height > 0.0, is_afoot(it), it.id));
    Some(near).filter(|near| near.len() <= MOST_SPRITES)
}

/// The colour that an entity is drawn in, if that is not just its picture's own.
fn colour_of(frame: Frame, entity: &Entity, (look_index, look): (usize, &Look)) -> Option<Colour> {
    let of_its_state = look.paint.filter(|_| look_index > 0);
    let of_its_side = || theme::of_side(frame.world, entity.side(), frame.world.config_of(entity).colony);
    let chosen = of_its_state.or(entity.body.particulars().colour).or(look.paint);
    chosen.or_else(|| look.tinted.then(of_its_side)).or(look.pale.then_some(look.dot))
}

pub(super) fn sprites(frame: Frame, near: &[&Entity]) -> Layer {
    let typical =
        near.last().map_or(30.0, |it| frame.world.catalogue().species(it.species).look.size.clamp(28.0, 34.0));
    let pixels = typical * frame.camera.zoom * frame.pixels_per_point;
    let cell = CELLS.into_iter().find(|&side| side as f32 >= pixels).unwrap_or(CELLS[CELLS.len() - 1]);
    let mut layer = Layer::on(Texture::Atlas(cell));

    let visible = frame.camera.visible();
    let heaps = frame.world.view().nests.iter().zip(frame.world.heaps());
    for (nest, heap) in heaps.filter(|(nest, _)| visible.grown(nest.radius).contains(nest.centre)) {
        for &(load, at) in heap.iter().skip(heap.len().saturating_sub(nest.store as usize)) {
            // Each load's angle comes from its place, so the heap looks random and holds still.
            let facing = direction(at.x * 997.0 % 360.0);
            load_at(frame, &mut layer, load, at, facing, [0.62, 0.58, 0.5, 1.0]);
        }
    }
    for entity in near {
        creature(frame, &mut layer, entity);
    }
    layer
}

/// The frames that show a pose, if the sheet has them. An unreadable picture is replaced by a disc, which does not.
fn frames_of(look: &Look, sheet: &AtlasStrip, pose: Pose) -> Option<std::ops::Range<u32>> {
    let (_, frames) = look.poses.iter().rfind(|(known, _)| *known == pose)?;
    (!frames.is_empty() && frames.end <= sheet.frames).then(|| frames.clone())
}

fn load_at(frame: Frame, layer: &mut Layer, load: SpeciesIndex, at: Vec2, facing: Vec2, shade: [f32; 4]) {
    let look = &frame.world.catalogue().species(load).look;
    let sheet = frame.art.sheet(load, 0);
    let [cell, _] = frame.art.cells(sheet, frames_of(look, sheet, Pose::Dead).map_or(0, |frames| frames.start));
    let colour = ink(if look.pale { look.dot } else { [255; 3] }, 1.0);
    let colour = std::array::from_fn(|part| colour[part] * shade[part]);
    layer.sprite(frame.camera.to_screen(at), facing * 0.42 * look.size * frame.camera.zoom, cell, colour);
}

fn sprite_frame(frame: Frame, entity: &Entity, look: &Look, sheet: &AtlasStrip) -> u32 {
    let body = &entity.body;
    let own = frames_of(look, sheet, body.pose);
    let steps_per_tick = match body.pose {
        Pose::Dead => 0.0,
        Pose::Fly => 0.9,
        _ if body.came_from != body.location => {
            (body.came_from.distance(body.location).round() / STRIDE).clamp(0.25, 0.9)
        }
        _ if own.is_some() && body.pose != Pose::Walk => 0.2,
        _ => 0.0,
    };
    let frames = own.or_else(|| frames_of(look, sheet, Pose::Walk)).unwrap_or(0..sheet.frames);
    let age = (frame.world.tick().ticks_since(entity.born) % 3600) as f32;
    // The offset keeps creatures that were born together from walking in step.
    let offset = (entity.id.number() % 7) as f32;
    let ticks = age + frame.drawn.blend + offset;
    frames.start + (ticks * steps_per_tick) as u32 % (frames.end - frames.start)
}

/// How much of a whole pile one is, from 0 to 1. Where a contest has windfalls, a new one of those is whole.
fn share_left_in(world: &World, pile: &Entity) -> f32 {
    let windfalls = world.plan().contest().and_then(|contest| contest.windfalls);
    let whole = windfalls.map_or(world.config_of(pile).health, |windfalls| windfalls.loads);
    (pile.body.health as f32 / whole.max(1) as f32).min(1.0)
}

/// An ant of a contest keeps its side's colour, and has its state's as a dot on its back.
pub(super) fn dots_of_state(frame: Frame, near: &[&Entity]) -> Layer {
    let mut shapes = Vec::new();
    for entity in near.iter().filter(|entity| is_a_contestant(entity) && !entity.body.is_dead()) {
        let state = frame.steady.of(entity.id()).state;
        let species = frame.world.catalogue().species(entity.species);
        let size = species.look_when(state).1.size;
        let centre = frame.camera.to_screen(frame.drawn.at(entity) - entity.body.facing * 0.24 * size);
        let of_its_side = theme::colour(theme::of_colony(frame.world, frame.world.config_of(entity).colony));
        let of_its_state = theme::colour(species.chart.state(state).colour);
        // The ring keeps a crowd, whose bodies are hidden under its dots, in its side's colour.
        for (share, colour) in
            [(0.25, theme::BACKDROP), (0.22, of_its_side), (0.14, theme::BACKDROP), (0.115, of_its_state)]
        {
            shapes.push(Shape::circle_filled(centre, share * size * frame.camera.zoom, colour));
        }
    }
    Layer::of_shapes(shapes, frame.pixels_per_point)
}

fn is_a_contestant(entity: &Entity) -> bool {
    entity.body.particulars().number.is_some()
}

fn creature(frame: Frame, layer: &mut Layer, entity: &Entity) {
    let body = &entity.body;
    let particulars = body.particulars();
    let shown = frame.steady.of(entity.id());
    let (look_index, look) = frame.world.catalogue().species(entity.species).look_when(entity.brain.current());
    let sheet = frame.art.sheet(entity.species, look_index);
    let left = if look.pile { share_left_in(frame.world, entity) } else { 1.0 };
    let forward = body.facing * look.size / 2.0 * (0.25 + 0.75 * left.sqrt()) * frame.camera.zoom;
    let at = frame.drawn.at(entity);
    let [sprite, silhouette] = frame.art.cells(sheet, sprite_frame(frame, entity, look, sheet));
    let centre = frame.camera.to_screen(at);

    let shadow = at + vec2(0.03, 0.05) * look.size + Vec2::Y * particulars.height;
    layer.sprite(frame.camera.to_screen(shadow), forward, silhouette, [0.0, 0.0, 0.0, 0.42]);
    let tint = frame.style.tint_in(shown.state, frame.world, entity);
    let opacity = if frame.style.highlight.is_some() && tint.is_none() { 0.4 } else { 1.0 };
    let colour = colour_of(frame, entity, (look_index, look));
    let is_pale = look.pale || look.tinted;
    layer.sprite(centre, forward, sprite, ink(colour.filter(|_| is_pale).unwrap_or([255; 3]), opacity));
    if let Some(colour) = colour.filter(|_| !is_pale) {
        layer.sprite(centre, forward, silhouette, ink(colour, 0.7 * opacity));
    }
    if let Some(tint) = tint.filter(|_| !is_a_contestant(entity)) {
        layer.sprite(centre, forward, silhouette, ink(tint, 0.8));
    }
    if shown.is_hurt {
        layer.sprite(centre, forward, silhouette, [1.0, 0.25, 0.2, 0.45]);
    }
    if let Some(load) = body.load {
        load_at(frame, layer, load, at + body.facing * 0.5 * look.size, body.facing.perp(), [1.0, 1.0, 1.0, opacity]);
    }
}

/// Draws each entity as one dot. In a crowd the dots are faint and add up, so the picture shows density.
pub(super) fn dots(frame: Frame) -> Layer {
    let view = frame.camera.view;
    let world = frame.world;
    let is_a_crowd = world.entities_in_any_order().len() > 20_000;
    let points_per_dot = if is_a_crowd { 1.5_f32 } else { 2.5 }.max(view.size().max_elem() / 1200.0);
    let width = (view.width() / points_per_dot) as u32 + 1;
    let height = (view.height() / points_per_dot) as u32 + 1;
    let origin = frame.camera.visible().min;
    let scale = frame.camera.zoom / points_per_dot;
    let weight = match (is_a_crowd, world.view().trails.is_in_use) {
        (false, _) => 255,
        (true, false) => 90,
        // Strays all but vanish, and those on a trail add up to a line.
        (true, true) => 22,
    };
    let mut picture = RgbaImage::new(width, height);
    for entity in world.entities_in_any_order() {
        let place = ((entity.location() - origin) * scale + 1.0).as_uvec2();
        if let Some(pixel) = picture.get_pixel_mut_checked(place.x.wrapping_sub(1), place.y.wrapping_sub(1)) {
            let (look_index, look) = world.catalogue().species(entity.species).look_when(entity.brain.current());
            let tint = frame.style.tint(world, entity);
            if !look.hidden && (tint.is_some() || frame.style.highlight.is_none()) {
                let [red, green, blue] =
                    tint.or_else(|| colour_of(frame, entity, (look_index, look))).unwrap_or(look.dot);
                pixel.0 = [red, green, blue, pixel[3].saturating_add(weight)];
            }
        }
    }
    let size = egui::vec2(width as f32, height as f32) * points_per_dot;
    Layer::of_picture(picture, egui::Rect::from_min_size(view.min, size), Blend::Over)
}
