//! Marks over the world: labels, health, and what the selected creature senses and is after.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::camera::Camera;
use super::command::Tool;
use super::level_tools::{Grip, PULL, Placing};
use super::numbers::thousands;
use super::scene::{Drawn, Scene};
use super::session::Session;
use super::style::Appearance;
use super::theme::{self, ACCENT, BAD, FAINT, GOOD, TEXT};
use super::tools::{BRUSH, Hand, entity_under};
use crate::entity::Entity;
use crate::space::{Colony, Id, Region, Wall};
use crate::world::World;

/// More labels than this could not be read anyway.
const MOST_LABELS: usize = 150;

pub(super) fn draw(
    painter: &Painter,
    camera: Camera,
    drawn: Drawn,
    session: &Session,
    scene: &Scene,
    style: &Appearance,
) {
    let world = session.world();
    places(painter, world, camera);

    let shown = || scene.shown.iter().filter_map(|&id| world.get(id));
    let selected = session.playback.selection.map(|it| it.id);
    for entity in shown().take(MOST_LABELS) {
        routes(painter, world, entity, camera, selected);
    }
    let is_labelled = |entity: &&Entity| style.by_state && style.tint(world, entity).is_some();
    for entity in shown() {
        health_bar(painter, world, entity, camera, drawn);
    }
    if shown().filter(is_labelled).count() <= MOST_LABELS {
        let mut taken = Vec::new();
        for entity in shown().filter(is_labelled) {
            let state = world.catalogue().species(entity.species).chart.state(entity.brain.current());
            let below = camera.to_screen(drawn.at(entity)) + vec2(0.0, ring(world, entity, camera) + 4.0);
            label_if_free(painter, below, state.name, theme::colour(state.colour), &mut taken);
        }
    }

    if let Some(selection) = session.playback.selection {
        match world.get(selection.id) {
            Some(entity) => senses(painter, world, entity, camera, drawn),
            None if selection.last_seen.0 < world.tick() => {
                cross(painter, camera.to_screen(selection.last_seen.1), BAD)
            }
            None => {}
        }
    }
}

/// Draws a preview of what the current tool would do at the pointer.
pub(super) fn draw_tool(
    painter: &Painter,
    camera: Camera,
    drawn: Drawn,
    session: &Session,
    hand: &Hand,
    pointer: Pos2,
) {
    let world = session.world();
    let ghost = |from, to, thickness: f32| {
        let stroke = Stroke::new((thickness * camera.zoom).max(2.0), Color32::from_white_alpha(150));
        painter.line_segment([camera.to_screen(from), camera.to_screen(to)], stroke);
    };
    let handle = |point| _ = painter.circle(camera.to_screen(point), 4.0, ACCENT, Stroke::new(1.0, Color32::BLACK));
    if let Some(wall) = hand.grip.as_ref().map(|grip| grip.moved_to(hand.snapped)) {
        ghost(wall.from, wall.to, wall.thickness);
        return handle(hand.snapped);
    }
    match (hand.tool_in_use(session), hand.drawing_from) {
        (tool @ (Tool::Wall | Tool::Place), from) => {
            match (from, hand.placing) {
                (Some(from), _) if tool == Tool::Wall => ghost(from, hand.snapped, Wall::usual_thickness()),
                (Some(from), Placing::Goal) => {
                    let rect = camera.rect_of(Region::between(from, hand.snapped));
                    painter.rect_stroke(rect, 8.0, Stroke::new(2.0, ACCENT), egui::StrokeKind::Middle);
                }
                (Some(from), _) => ghost(from, hand.snapped, 0.0),
                (None, _) => {}
            }
            handle(hand.snapped);
        }
        (Tool::Scent | Tool::Erase, _) => {
            painter.circle_stroke(pointer, BRUSH, Stroke::new(1.5, TEXT));
        }
        (Tool::Inspect, _) => {
            if let Some(entity) = entity_under(world, camera, drawn, pointer).and_then(|id| world.get(id)) {
                let centre = camera.to_screen(drawn.at(entity));
                painter.circle_stroke(centre, ring(world, entity, camera), Stroke::new(1.5, TEXT));
                painter.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
            } else if let Some(Grip { wall, .. }) = Grip::at(world, camera.to_world(pointer), PULL / camera.zoom) {
                handle(wall.from);
                handle(wall.to);
                painter.ctx().set_cursor_icon(egui::CursorIcon::Grab);
            }
        }
        _ => painter.ctx().set_cursor_icon(egui::CursorIcon::Crosshair),
    }
}

/// The radius, in points, of a ring round an entity.
fn ring(world: &World, entity: &Entity, camera: Camera) -> f32 {
    (0.52 * super::scene::look_of(world, entity).size * camera.zoom).max(8.0)
}

fn label(painter: &Painter, centre: Pos2, text: &str, colour: Color32) {
    label_if_free(painter, centre, text, colour, &mut Vec::new());
}

/// Draws a label, unless it would cover one of the rectangles that are already `taken`.
fn label_if_free(painter: &Painter, centre: Pos2, text: &str, colour: Color32, taken: &mut Vec<Rect>) {
    let galley = painter.layout_no_wrap(text.to_owned(), FontId::proportional(11.5), colour);
    let rect = Align2::CENTER_CENTER.anchor_size(centre, galley.size());
    let plate = rect.expand2(vec2(4.0, 1.0));
    if !taken.iter().any(|other| other.intersects(plate)) {
        taken.push(plate);
        painter.rect_filled(plate, 5.0, Color32::from_black_alpha(215));
        painter.galley(rect.min, galley, colour);
    }
}

fn cross(painter: &Painter, at: Pos2, colour: Color32) {
    for arm in [vec2(5.0, 5.0), vec2(5.0, -5.0)] {
        painter.line_segment([at - arm, at + arm], Stroke::new(2.0, colour));
    }
}

/// Draws the goal, the gates with their counts, and the names of rival nests, on the tile in the middle of the view.
fn places(painter: &Painter, world: &World, camera: Camera) {
    let tile = world.view().ground.tile_at(camera.centre);
    let origin = world.view().ground.tile(tile).min;
    if camera.zoom < 0.25 {
        return;
    }
    if let Some(region) = world.plan().goal.as_ref().and_then(|goal| goal.reach) {
        let rect = camera.rect_of(region.shifted(origin));
        painter.rect_stroke(rect, 8.0, Stroke::new(2.0, ACCENT), egui::StrokeKind::Middle);
        label(painter, rect.center_top(), "goal", ACCENT);
    }
    for (gate, count) in world.plan().gates.iter().zip(&world.census().gates) {
        let ends = [gate.from, gate.to].map(|end| camera.to_screen(end + origin));
        painter.extend(Shape::dashed_line(&ends, Stroke::new(1.5, TEXT), 5.0, 4.0));
        let text = format!("{}: {} crossed", gate.name, thousands(*count));
        label(painter, ends[0] + (ends[0] - ends[1]).normalized() * 16.0, &text, TEXT);
    }
    let colonies = world.plan().colonies();
    if colonies < 2 {
        return;
    }
    let nests = &world.view().nests[tile * colonies..][..colonies];
    for (colony, nest) in (0..).map(Colony).zip(nests) {
        let above = camera.to_screen(nest.centre) - vec2(0.0, nest.radius * camera.zoom + 16.0);
        label(painter, above, &world.plan().colony_name(colony), theme::colour(theme::of_colony(world, colony)));
    }
}

/// Draws each of an entity's routes, which are its constants that list points, as a closed dashed loop.
fn routes(painter: &Painter, world: &World, entity: &Entity, camera: Camera, selected: Option<Id>) {
    let colour = if selected == Some(entity.id()) { ACCENT } else { FAINT };
    let origin = world.nests()[entity.body.nest.index()].field.min;
    for route in world.config_of(entity).routes.iter().filter(|_| !entity.body.is_dead()) {
        let points: Vec<Pos2> = route.iter().map(|&point| camera.to_screen(origin + point)).collect();
        let mut drawn = Vec::new();
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            if !drawn.contains(&[to, from]) && from.distance(to) < 20_000.0 {
                painter.extend(Shape::dashed_line(&[from, to], Stroke::new(1.2, colour), 4.0, 7.0));
            }
            drawn.push([from, to]);
            painter.circle_stroke(from, 4.0, Stroke::new(1.2, colour));
        }
    }
}

fn health_bar(painter: &Painter, world: &World, entity: &Entity, camera: Camera, drawn: Drawn) {
    let species = world.catalogue().species(entity.species);
    let full = world.config_of(entity).health;
    let width = 0.7 * species.look.size * camera.zoom;
    let is_unhurt = entity.health() >= full;
    if entity.health() == 0 || (is_unhurt && !species.is_played) || species.look.pile || width < 12.0 {
        return;
    }
    let share = (entity.health() as f32 / full as f32).min(1.0);
    let above = camera.to_screen(drawn.at(entity)) - vec2(0.0, ring(world, entity, camera));
    let bar = Rect::from_center_size(above, vec2(width.min(70.0), 4.0));
    painter.rect_filled(bar.expand(1.0), 3.0, Color32::from_black_alpha(220));
    painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * share), 2.0, if share > 0.4 { GOOD } else { BAD });
}

fn senses(painter: &Painter, world: &World, entity: &Entity, camera: Camera, drawn: Drawn) {
    let at = camera.to_screen(drawn.at(entity));
    let senses = world.senses_of(entity);
    painter.circle_stroke(at, ring(world, entity, camera), Stroke::new(2.5, ACCENT));
    if let Some(sight) = senses.sight.filter(|_| senses.cone.is_none()) {
        painter.circle(
            at,
            sight * camera.zoom,
            Color32::from_white_alpha(8),
            Stroke::new(1.0, Color32::from_white_alpha(150)),
        );
    }
    for feeler in senses.feelers {
        let offset = camera.to_screen(feeler) - camera.to_screen(entity.location());
        painter.circle_filled(at + offset, 2.5, Color32::WHITE);
    }
    let destination = camera.to_screen(entity.destination());
    if !world.catalogue().species(entity.species).is_thing() && (12.0..20_000.0).contains(&destination.distance(at)) {
        painter.extend(Shape::dashed_line(&[at, destination], Stroke::new(1.2, TEXT), 5.0, 5.0));
        cross(painter, destination, TEXT);
    }
    if let Some(target) = senses.target.and_then(|id| world.get(id)) {
        painter.circle_stroke(camera.to_screen(drawn.at(target)), ring(world, target, camera), Stroke::new(2.0, BAD));
    }
}
