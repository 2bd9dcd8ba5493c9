//! A plain map of where a tape's brains are, if their game gave them places.

use egui::{Frame, Margin, Panel, Pos2, Rect, Sense, Stroke, Ui, pos2};
use glam::Vec2;

use super::super::widgets::name_widget;
use crate::workbench::command::OnTape;
use crate::workbench::session::{OpenTape, Session};
use crate::workbench::theme::{self, BACKDROP, LINE, TEXT};

/// The seconds of the chosen brain's way that are drawn behind it.
const TRAIL: f64 = 10.0;
/// How near a click must be to a brain, in points.
const REACH: f32 = 10.0;

#[derive(Default)]
pub(super) struct TapeMap {
    /// Once they are known: the corners of all the places on the tape, if there are any.
    corners: Option<Option<[Vec2; 2]>>,
}

impl TapeMap {
    pub fn show_at_the_bottom(&mut self, ui: &mut Ui, session: &Session, open: &OpenTape) {
        let corners = self.corners.get_or_insert_with(|| {
            let places = open.tape.stories.iter().flat_map(|story| story.places()).map(|&(_, place)| [place; 2]);
            places.reduce(|[min, max], [place, _]| [min.min(place), max.max(place)])
        });
        let Some([min, max]) = *corners else { return };
        let size = (max - min).max(Vec2::splat(1e-3));
        let height = (ui.available_width() * size.y / size.x).clamp(110.0, (0.45 * ui.available_height()).max(110.0));
        let frame = Frame::new().inner_margin(Margin { top: 8, ..Margin::ZERO });
        Panel::bottom("map").frame(frame).resizable(false).show_separator_line(false).exact_size(height).show(
            ui,
            |ui| {
                let (area, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK);
                name_widget(ui, response.id, "The map");
                let room = area.shrink(10.0).size();
                let scale = (room.x / size.x).min(room.y / size.y);
                let on_screen = |place: Vec2| {
                    let offset = (place - min.midpoint(max)) * scale;
                    pos2(area.center().x + offset.x, area.center().y + offset.y)
                };
                let dots = draw(ui, area, open, &on_screen);
                let Some(pointer) = response.hover_pos() else { return };
                // Brains of one creature share a place, so a second click goes on to the next.
                let nearest = dots.iter().map(|(_, dot)| dot.distance(pointer)).fold(REACH, f32::min);
                let near = Vec::from_iter(
                    dots.iter().filter(|(_, dot)| dot.distance(pointer) <= nearest + 0.5).map(|it| it.0),
                );
                let Some(&brain) = near.iter().find(|&&brain| brain > open.viewing.brain).or(near.first()) else {
                    return;
                };
                if response.on_hover_text_at_pointer(open.tape.stories[brain].name()).clicked() {
                    session.send(OnTape::Choose(brain));
                }
            },
        );
    }
}

/// Returns each brain that is drawn, and where.
fn draw(ui: &Ui, area: Rect, open: &OpenTape, on_screen: &dyn Fn(Vec2) -> Pos2) -> Vec<(usize, Pos2)> {
    let (tape, now) = (&open.tape, open.viewing.seconds);
    let painter = ui.painter_at(area);
    painter.rect_filled(area, 6.0, BACKDROP);
    let dot = |brain: usize| {
        let story = &tape.stories[brain];
        let stay = story.stay_at(now)?;
        Some((on_screen(story.place_at(now)?), theme::colour(tape.chart(stay.version).state(stay.state).colour)))
    };
    let radius = if tape.stories.len() > 50 { 2.2 } else { 3.5 };
    let dots = Vec::from_iter((0..tape.stories.len()).filter_map(|brain| Some((brain, dot(brain)?))));
    for &(_, (centre, colour)) in &dots {
        painter.circle_filled(centre, radius, colour);
    }
    if let Some((centre, colour)) = dot(open.viewing.brain) {
        let places = tape.stories[open.viewing.brain].places();
        let [start, end] = [now - TRAIL, now].map(|limit| places.partition_point(|&(time, _)| time <= limit));
        let trail = places[start..end].iter().map(|&(_, place)| on_screen(place)).chain([centre]);
        painter.line(trail.collect(), Stroke::new(1.2, LINE));
        painter.circle_filled(centre, 4.0, colour);
        painter.circle_stroke(centre, 7.5, Stroke::new(1.5, TEXT));
    }
    dots.into_iter().map(|(brain, (centre, _))| (brain, centre)).collect()
}
