//! Speech bubbles, and the rings that spread from a shout.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::camera::Camera;
use super::scene::Drawn;
use super::session::Session;
use super::theme::{ACCENT, BACKDROP, TEXT};
use crate::space::{Address, Shout};
use crate::time::TICKS_PER_SECOND;
use crate::world::Talk;

const BUBBLE_SECONDS: f32 = 1.5;
const RING_SECONDS: f32 = 0.7;
/// The most bubbles, and the most rings, that are drawn. More could not be read, and many rings would flicker.
const MOST_AT_ONCE: usize = 30;

pub(super) fn draw(painter: &Painter, camera: Camera, drawn: Drawn, session: &Session) {
    let world = session.world();
    let age = |tick| (world.tick().ticks_since(tick) as f32 + drawn.blend) / TICKS_PER_SECOND;
    let mut speakers = Vec::new();
    let mut shouters = Vec::new();
    let mut bubbles = Vec::new();
    for line in session.run.history.lines().take_while(|line| age(line.tick) < BUBBLE_SECONDS) {
        let Some((id, species)) = line.who else { continue };
        match &line.what {
            Talk::Say(text) if speakers.len() < MOST_AT_ONCE && !speakers.contains(&id) => {
                if let Some(entity) = world.get(id).filter(|it| camera.visible().contains(it.location())) {
                    let lift = 0.4 * world.catalogue().species(species).look.size * camera.zoom + 4.0;
                    bubble(painter, camera.to_screen(drawn.at(entity)) - vec2(0.0, lift), text, &mut bubbles);
                    speakers.push(id);
                }
            }
            Talk::Send(message, Address::InRange(shout))
                if shouters.len() < MOST_AT_ONCE && age(line.tick) < RING_SECONDS && !shouters.contains(&id) =>
            {
                ring(painter, camera, shout, message.name, age(line.tick) / RING_SECONDS);
                shouters.push(id);
            }
            _ => {}
        }
    }
}

/// Draws a speech bubble, unless it would cover one of the rectangles that are already `taken`.
fn bubble(painter: &Painter, tip: Pos2, text: &str, taken: &mut Vec<Rect>) {
    let galley = painter.layout(text.to_owned(), FontId::proportional(13.0), BACKDROP, 170.0);
    let words = Align2::CENTER_BOTTOM.anchor_size(tip - vec2(0.0, 9.0), galley.size());
    let plate = words.expand2(vec2(7.0, 3.0));
    if !taken.iter().any(|other| other.intersects(plate)) {
        taken.push(plate);
        painter.rect_filled(plate, 7.0, TEXT);
        painter.add(Shape::convex_polygon(
            vec![tip, tip + vec2(-4.0, -7.0), tip + vec2(4.0, -7.0)],
            TEXT,
            Stroke::NONE,
        ));
        painter.galley(words.min, galley, BACKDROP);
    }
}

fn ring(painter: &Painter, camera: Camera, shout: &Shout, name: &str, share: f32) {
    let centre = camera.to_screen(shout.centre);
    let reach = (shout.range * camera.zoom).min(4000.0);
    let colour: Color32 = ACCENT.gamma_multiply(1.0 - share * share);
    painter.circle_stroke(centre, reach * share.sqrt(), Stroke::new(2.0, colour));
    painter.circle_stroke(centre, reach, Stroke::new(1.0, colour.gamma_multiply(0.5)));
    painter.text(centre + vec2(0.0, 26.0), Align2::CENTER_TOP, name, FontId::proportional(13.0), colour);
}
