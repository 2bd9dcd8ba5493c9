//! The timeline: the past that can be reached, with marks on it, and one brain's states as a band. It knows no world.

use egui::{Color32, Painter, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::widgets::name_widget;
use crate::time::Tick;
use crate::workbench::numbers::clock_face;
use crate::workbench::theme::{ACCENT, BAD, CARD, LINE, TEXT};

pub(super) struct Timeline<'a> {
    /// The first and last ticks that can be reached.
    pub span: (Tick, Tick),
    pub now: Tick,
    pub stays: Vec<TimelineStay<'a>>,
    /// When something was changed from outside.
    pub edits: Vec<Tick>,
    /// Each finding's tick and text.
    pub findings: Vec<(Tick, &'a str)>,
    /// What to say of its marks, and of anything else.
    pub legend: String,
}

/// A time that a brain spent in one state.
pub(super) struct TimelineStay<'a> {
    pub ticks: [Tick; 2],
    pub state: &'a str,
    pub colour: Color32,
}

pub(super) enum Wanted {
    Tick(Tick),
    /// A finding, by its place in the list.
    Finding(usize),
}

#[derive(Clone, Copy)]
struct TimelineTrack {
    rect: Rect,
    start: Tick,
    ticks: f32,
}

impl TimelineTrack {
    fn x(self, tick: Tick) -> f32 {
        self.rect.left() + self.rect.width() * tick.ticks_since(self.start) as f32 / self.ticks
    }

    fn tick_at(self, x: f32) -> Tick {
        self.start.plus(((x - self.rect.left()) / self.rect.width() * self.ticks).round() as u32)
    }

    fn fill(self, painter: &Painter, [from, to]: [Tick; 2], colour: Color32) {
        painter.rect_filled(Rect::from_x_y_ranges(self.x(from)..=self.x(to), self.rect.y_range()), 0.0, colour);
    }
}

impl Timeline<'_> {
    /// Returns where the user asks to go.
    pub fn show(&self, ui: &mut Ui) -> Option<Wanted> {
        let size = vec2(ui.available_width().max(20.0), 22.0);
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        name_widget(ui, response.id, "The timeline");
        let (start, end) = self.span;
        let margin = vec2(9.0, if self.stays.is_empty() { 8.0 } else { 6.0 });
        let track = TimelineTrack { rect: rect.shrink2(margin), start, ticks: end.ticks_since(start).max(1) as f32 };
        self.paint(ui.painter(), track, rect);

        let pointer = response.interact_pointer_pos().or(response.hover_pos())?;
        let tick = track.tick_at(pointer.x);
        let finding = self.findings.iter().position(|&(tick, _)| (track.x(tick) - pointer.x).abs() < 6.0);
        let stay = self.stays.iter().find(|stay| (stay.ticks[0]..=stay.ticks[1]).contains(&tick));
        let wanted = match finding {
            Some(finding) if response.clicked() => Some(Wanted::Finding(finding)),
            _ => response.interact_pointer_pos().map(|_| Wanted::Tick(tick)),
        };
        response.on_hover_text_at_pointer(match (finding, stay) {
            (Some(finding), _) => format!("{}\nClick to go there.", self.findings[finding].1.replace('`', "")),
            (None, Some(stay)) => format!("{}: {}", clock_face(tick), stay.state),
            (None, None) => format!("Drag to rewind, as far back as {}. {}", clock_face(start), self.legend),
        });
        wanted
    }

    fn paint(&self, painter: &Painter, track: TimelineTrack, rect: Rect) {
        let (start, end) = self.span;
        track.fill(painter, [start, end], CARD);
        if self.stays.is_empty() {
            track.fill(painter, [start, self.now], LINE);
        }
        for stay in &self.stays {
            track.fill(painter, stay.ticks, stay.colour);
        }
        let mut edits = Vec::from_iter(self.edits.iter().map(|&tick| track.x(tick) as i32));
        edits.dedup();
        for x in edits {
            painter.vline(x as f32, track.rect.y_range().expand(3.0), Stroke::new(1.5, ACCENT));
        }
        let knob = pos2(track.x(self.now), rect.center().y);
        painter.circle(knob, 7.0, if self.now < end { ACCENT } else { TEXT }, Stroke::new(1.0, CARD));
        for tip in self.findings.iter().map(|&(tick, _)| pos2(track.x(tick), rect.top() + 7.0)) {
            let corners = vec![tip, tip + vec2(-6.0, -10.0), tip + vec2(6.0, -10.0)];
            painter.add(Shape::convex_polygon(corners, BAD, Stroke::NONE));
        }
    }
}
