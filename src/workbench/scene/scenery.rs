//! What lies under the creatures: ground, nests, havens, cones of sight and walls.

use egui::epaint::CircleShape;
use egui::{Color32, Rect, Shape, Stroke, pos2};
use glam::Vec2;

use super::layer::{WHOLE, ink};
use super::{Frame, Layer, Texture, soil};
use crate::entity::Entity;
use crate::space::{Nest, Region};
use crate::workbench::theme;
use crate::world::GroundLook;

/// The pixels of the world that one repeat of the ground's texture covers.
const REPEAT: f32 = 768.0;
/// At most this many cones of sight, and this many havens, are drawn.
const MOST_CONES: usize = 200;
/// With more walls than this in view, they are drawn as plain lines.
const MOST_FINE_WALLS: usize = 1500;

/// A world with scent is shown at dusk, so that its trails glow. So is a contest, so that the sides' colours stand out.
fn daylight(frame: Frame, dusk: [f32; 4]) -> [f32; 4] {
    let has_scent = frame.world.species_taking_part().any(|(_, species)| !species.scents.is_empty());
    if has_scent || frame.world.plan().contest().is_some() { dusk } else { [1.0; 4] }
}

pub(super) fn ground(frame: Frame) -> Layer {
    let own = |name: &str| frame.world.catalogue().grounds.iter().enumerate().find(|(_, ground)| ground.name == name);
    let daylight = daylight(frame, [0.13, 0.15, 0.19, 1.0]);
    let (texture, side, lit) = match &frame.world.plan().ground {
        Some(GroundLook::Colour(colour)) => (Texture::Blank, REPEAT, ink(*colour, 1.0)),
        Some(GroundLook::Picture(name)) if let Some((number, ground)) = own(name) => {
            (Texture::OwnGround(number), ground.side, daylight)
        }
        _ => (Texture::Ground, REPEAT, daylight),
    };
    let mut layer = Layer::on(texture);
    let bounds = frame.world.view().ground.bounds();
    let visible = frame.camera.visible();
    // From far away the texture is stretched, or it would shimmer.
    let repeat = side * (0.45 / (frame.camera.zoom * frame.pixels_per_point)).log2().ceil().max(0.0).exp2();
    let mut add = |min: Vec2, max: Vec2, color| {
        let min = min.max(visible.min);
        let max = max.min(visible.max);
        if min.cmplt(max).all() {
            let part = Rect::from_min_max(pos2(min.x, min.y) / repeat, pos2(max.x, max.y) / repeat);
            layer.rect(frame.camera.rect_of(Region { min, max }), part, color);
        }
    };
    add(bounds.min, bounds.max, lit);
    // Beyond the edge the ground goes on in shade, because creatures come and go that way.
    let shade = [0.2 * lit[0], 0.2 * lit[1], 0.22 * lit[2], 1.0];
    let far = f32::INFINITY;
    add(Vec2::splat(-far), Vec2::new(far, 0.0), shade);
    add(Vec2::new(-far, bounds.max.y), Vec2::splat(far), shade);
    add(Vec2::new(-far, 0.0), Vec2::new(0.0, bounds.max.y), shade);
    add(Vec2::new(bounds.max.x, 0.0), Vec2::new(far, bounds.max.y), shade);
    layer
}

pub(super) fn mounds(frame: Frame) -> Layer {
    let (texture, share) = match frame.world.species_taking_part().find(|(_, species)| species.look.nest.is_some()) {
        Some((species, _)) => (Texture::Nest(species), 1.0),
        None => (Texture::Mound, soil::MOUND_SHARE),
    };
    let mut layer = Layer::on(texture);
    let visible = frame.camera.visible();
    let light = daylight(frame, [0.45, 0.45, 0.5, 1.0]);
    for nest in frame.world.view().nests.iter().filter(|nest| nest.radius * frame.camera.zoom > 1.5) {
        let square = Region::around(nest.centre, nest.radius / share);
        if square.overlaps(visible) {
            let own = if frame.world.plan().colonies() > 1 {
                ink(theme::of_colony(frame.world, nest.colony), 1.0)
            } else {
                light
            };
            layer.rect(frame.camera.rect_of(square), WHOLE, own);
        }
    }
    layer
}

pub(super) fn cones_and_walls(frame: Frame, near: &[&Entity]) -> Layer {
    let mut shapes = havens(frame);
    // Working out senses is costly, so only the first entity of each species is asked whether it has a cone.
    let mut has_cone = vec![None; frame.world.catalogue().species.len()];
    let watchers = near
        .iter()
        .filter(|it| *has_cone[it.species.index()].get_or_insert_with(|| frame.world.senses_of(it).cone.is_some()));
    for entity in watchers.filter(|it| !it.body.is_dead()).take(MOST_CONES) {
        cone(frame, entity, &mut shapes);
    }
    walls(frame, &mut shapes);
    Layer::of_shapes(shapes, frame.pixels_per_point)
}

/// The ground round each nest on which fair play keeps its ants from harm.
fn havens(frame: Frame) -> Vec<Shape> {
    let Some(haven) = frame.world.plan().fair_play().and_then(|limits| limits.haven) else { return Vec::new() };
    let visible = frame.camera.visible().grown(haven);
    let disc = |nest: &Nest| {
        let colour = theme::colour(theme::of_colony(frame.world, nest.colony));
        Shape::Circle(CircleShape {
            center: frame.camera.to_screen(nest.centre),
            radius: haven * frame.camera.zoom,
            fill: colour.gamma_multiply(0.015),
            stroke: Stroke::new(1.5, colour.gamma_multiply(0.45)),
        })
    };
    frame.world.nests().iter().filter(|nest| visible.contains(nest.centre)).take(MOST_CONES).map(disc).collect()
}

fn cone(frame: Frame, entity: &Entity, shapes: &mut Vec<Shape>) {
    let ends = frame.world.fan_of(entity);
    let [red, green, blue] =
        frame.world.catalogue().species(entity.species).chart.state(frame.steady.of(entity.id()).state).colour;
    let shade = |opacity: u8| Color32::from_rgba_unmultiplied(red, green, blue, opacity);
    let eye = frame.camera.to_screen(frame.drawn.at(entity));
    let outline: Vec<_> = [eye].into_iter().chain(ends.iter().map(|&end| frame.camera.to_screen(end))).collect();
    let mut fan = egui::Mesh::default();
    for (number, &point) in outline.iter().enumerate() {
        fan.colored_vertex(point, shade(if number == 0 { 130 } else { 45 }));
    }
    for ray in 1..ends.len() as u32 {
        fan.add_triangle(0, ray, ray + 1);
    }
    shapes.push(fan.into());
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    shapes.extend(edges.map(|(&from, &to)| Shape::line_segment([from, to], Stroke::new(1.0, shade(170)))));
}

/// Each wall is a shadow, a dark edge, a stone face and a highlight. All the walls get one coat before the next, so
/// that they join.
fn walls(frame: Frame, shapes: &mut Vec<Shape>) {
    let camera = frame.camera;
    let visible = camera.visible();
    let walls: Vec<_> =
        frame.world.view().walls.all().iter().filter(|wall| wall.bounds().grown(8.0).overlaps(visible)).collect();
    // Each coat has a width and a shift, both as shares of the wall's thickness, and a colour.
    let coats = [
        (1.1, Vec2::new(0.15, 0.25), Color32::from_rgb(58, 44, 32)),
        (1.0, Vec2::ZERO, Color32::from_rgb(66, 64, 62)),
        (0.78, Vec2::splat(-0.03), Color32::from_rgb(146, 144, 138)),
        (0.34, Vec2::splat(-0.14), Color32::from_rgb(176, 174, 166)),
    ];
    let is_fine = walls.len() <= MOST_FINE_WALLS;
    for &(share, shift, colour) in if is_fine { &coats[..] } else { &coats[2..3] } {
        for wall in &walls {
            let width = (wall.thickness * share * camera.zoom).max(share);
            let ends = [wall.from, wall.to].map(|end| camera.to_screen(end + shift * wall.thickness));
            shapes.push(Shape::line_segment(ends, Stroke::new(width, colour)));
            if is_fine {
                shapes.extend(ends.map(|end| Shape::circle_filled(end, width / 2.0, colour)));
            }
        }
    }
}
