//! The timeline: the past that can be reached, with the user's changes, the findings, and the selected creature's states.

use egui::{Color32, Painter, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use crate::history::BUDGET;
use crate::time::Tick;
use crate::workbench::numbers::clock_face;
use crate::workbench::session::Session;
use crate::workbench::theme::{self, ACCENT, BAD, CARD, LINE, TEXT};

#[derive(Clone, Copy)]
struct Track {
    rect: Rect,
    start: Tick,
    ticks: f32,
}

impl Track {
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

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width().max(20.0), 22.0), Sense::CLICK | Sense::DRAG);
    let history = &session.history;
    let painter = ui.painter();
    let (start, end) = history.span();
    let now = history.world().tick();
    let margin = vec2(9.0, if session.selection.is_some() { 6.0 } else { 8.0 });
    let track = Track { rect: rect.shrink2(margin), start, ticks: end.ticks_since(start).max(1) as f32 };
    track.fill(painter, [start, end], CARD);
    let stays = stays(session);
    if stays.is_empty() {
        track.fill(painter, [start, now], LINE);
    }
    for &(ticks, _, colour) in &stays {
        track.fill(painter, ticks, colour);
    }

    let mut edits: Vec<i32> = history.edits().map(|tick| track.x(tick) as i32).collect();
    edits.dedup();
    for x in edits {
        painter.vline(x as f32, track.rect.y_range().expand(3.0), Stroke::new(1.5, ACCENT));
    }
    let knob = pos2(track.x(now), rect.center().y);
    painter.circle(knob, 7.0, if now < end { ACCENT } else { TEXT }, Stroke::new(1.0, CARD));
    let findings = history.findings().iter().filter(|finding| finding.tick >= start);
    for tip in findings.clone().map(|finding| pos2(track.x(finding.tick), rect.top() + 7.0)) {
        painter.add(Shape::convex_polygon(
            vec![tip, tip + vec2(-6.0, -10.0), tip + vec2(6.0, -10.0)],
            BAD,
            Stroke::NONE,
        ));
    }

    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let tick = track.tick_at(pointer.x);
    let finding = findings.clone().find(|finding| (track.x(finding.tick) - pointer.x).abs() < 6.0).cloned();
    let stay = stays.iter().find(|([from, to], ..)| (*from..=*to).contains(&tick));
    let is_clicked = response.clicked();
    let is_held = response.interact_pointer_pos().is_some();
    response.on_hover_text_at_pointer(match (&finding, stay) {
        (Some(finding), _) => format!("{}\nClick to go there.", finding.text),
        (None, Some((_, state, _))) => format!("{}: {state}", clock_face(tick)),
        (None, None) => format!(
            "Drag to rewind, as far back as {}. Gold marks are your changes, and red ones are findings.\nIt holds {} of at most {} MiB.",
            clock_face(start),
            history.bytes() >> 20,
            BUDGET >> 20
        ),
    });
    match finding {
        Some(finding) if is_clicked => session.go_to(&finding),
        _ if is_held => {
            session.clock.paused = true;
            session.history.seek(tick);
        }
        _ => {}
    }
}

/// Each of the selected creature's stays in a state: from when to when, the state, and its colour.
fn stays(session: &Session) -> Vec<([Tick; 2], &'static str, Color32)> {
    let Some(selection) = session.selection else { return Vec::new() };
    let history = &session.history;
    let chart = &session.world().catalogue().species(selection.species).chart;
    let colour = |name: &str| chart.state_named(name).map_or(LINE, |state| theme::colour(chart.state(state).colour));
    let (start, end) = history.span();
    let mut since = session.selected().map_or(start, |entity| entity.born);
    let mut stays = Vec::new();
    let mut state = session.selected().map(|entity| entity.brain.state());
    for transition in history.life_of(selection.id) {
        stays.push(([since, transition.tick], transition.from, colour(transition.from)));
        since = transition.tick;
        state = Some(transition.to);
    }
    let until = if session.selected().is_some() { end } else { selection.last_seen.0.max(since) };
    stays.extend(state.map(|state| ([since, until], state, colour(state))));
    stays
}
