//! A machine drawn as states on a ring, with curved arrows between them.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::{seating, thousands};
use crate::brain::{Chart, EdgeIndex, StateIndex};
use crate::window::theme::{self, ACCENT, BACKDROP, BAD, CARD, FAINT, LINE, TEXT};

/// What to show on top of the bare machine.
#[derive(Default)]
pub(super) struct Marks<'a> {
    pub lit: Option<StateIndex>,
    pub last: Option<EdgeIndex>,
    /// States that have a breakpoint.
    pub stops: Vec<StateIndex>,
    /// By state.
    pub counts: Option<&'a [u64]>,
    /// By edge, a second.
    pub rates: Option<&'a [f32]>,
}

/// The edges between the same two states share one arrow. So do those from any state to the same one.
#[derive(Default)]
struct Arrow {
    is_last: bool,
    is_open: bool,
    rate: f32,
}

/// Returns the state that was clicked.
pub(super) fn show(ui: &mut Ui, chart: &Chart, marks: &Marks) -> Option<StateIndex> {
    let count = chart.states.len();
    let height = if count <= 2 { 80.0 } else { (90.0 + 17.0 * count as f32).min(600.0) };
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK);
    let painter = ui.painter_at(area);
    painter.rect_filled(area, 6.0, BACKDROP);

    let text = |number: usize| match marks.counts {
        Some(counts) => format!("{} {}", chart.states[number].name, thousands(counts[number])),
        None => chart.states[number].name.to_owned(),
    };
    let font = FontId::proportional(12.5);
    let sizes: Vec<Vec2> =
        (0..count).map(|n| painter.layout_no_wrap(text(n), font.clone(), TEXT).size() + vec2(14.0, 7.0)).collect();
    let seats = seating::seats(chart);
    let pill = |number: usize| {
        let way = if count == 1 { Vec2::ZERO } else { Vec2::angled(PI + TAU * seats[number] as f32 / count as f32) };
        Rect::from_center_size(
            area.center() + way * ((area.size() - sizes[number]) / 2.0 - vec2(20.0, 10.0)),
            sizes[number],
        )
    };

    let mut arrows: BTreeMap<(Option<StateIndex>, StateIndex), Arrow> = BTreeMap::new();
    for (number, edge) in chart.edges.iter().enumerate() {
        let arrow = arrows.entry(((!edge.from_any_state).then_some(edge.from), edge.to)).or_default();
        arrow.is_last |= marks.last == Some(EdgeIndex(number as u16));
        arrow.is_open |= marks.lit == Some(edge.from);
        arrow.rate += marks.rates.map_or(0.0, |rates| rates[number]);
    }
    let (pills, mut labels) = (Vec::from_iter((0..count).map(pill)), Vec::new());
    for (&(from, to), arrow) in &arrows {
        let end = pill(to.0.into());
        // Edges from any state come in from the nearest corner.
        let corner = area.center()
            + vec2((end.center().x - area.center().x).signum(), (end.center().y - area.center().y).signum())
                * (area.size() / 2.0 - vec2(18.0, 11.0));
        let start = from.map_or_else(
            || painter.text(corner, Align2::CENTER_CENTER, "any", FontId::proportional(11.5), FAINT),
            |from| pill(from.0.into()),
        );
        let colour = if arrow.is_last {
            ACCENT
        } else if arrow.is_open || arrow.rate > 0.0 {
            TEXT
        } else {
            LINE
        };
        let width = if arrow.is_last { 2.5 } else { 1.0 + (1.0 + arrow.rate).ln().min(3.0) / 2.0 };
        let middle = curve(&painter, start, end, &pills, Stroke::new(width, colour));
        labels.extend((arrow.rate > 0.0).then_some((middle, arrow.rate)));
    }
    for (middle, rate) in labels {
        let galley =
            painter.layout_no_wrap(format!("{rate:.*}", usize::from(rate < 10.0)), FontId::proportional(11.0), ACCENT);
        let rect = Align2::CENTER_CENTER.anchor_size(middle, galley.size());
        painter.rect_filled(rect.expand2(vec2(2.0, 0.0)), 3.0, BACKDROP);
        painter.galley(rect.min, galley, ACCENT);
    }

    let start = pill(0).left_center();
    painter.circle_filled(start - vec2(13.0, 0.0), 3.5, FAINT);
    painter.line_segment([start - vec2(13.0, 0.0), start], Stroke::new(1.2, FAINT));
    for (number, node) in chart.states.iter().enumerate() {
        let (state, colour, rect) = (StateIndex(number as u16), theme::colour(node.colour), pill(number));
        let (fill, ink) = if marks.lit == Some(state) { (colour, Color32::BLACK) } else { (CARD, TEXT) };
        painter.rect(rect, 10.0, fill, Stroke::new(1.2, colour), StrokeKind::Inside);
        painter.text(rect.center(), Align2::CENTER_CENTER, text(number), font.clone(), ink);
        if marks.stops.contains(&state) {
            painter.circle_filled(rect.right_top() + vec2(-3.0, 2.0), 4.5, BAD);
        }
    }
    let pointer = response.interact_pointer_pos().filter(|_| response.clicked())?;
    (0..count).find(|&number| pill(number).contains(pointer)).map(|number| StateIndex(number as u16))
}

/// Draws an arrow from the edge of one box to the edge of another, and returns its middle. It bends to its own
/// left, so that the arrow back does not lie on it, unless another of the `boxes` is in the way.
fn curve(painter: &Painter, from: Rect, to: Rect, boxes: &[Rect], stroke: Stroke) -> Pos2 {
    let (start, end) = (from.center(), to.center());
    let path = |bend: f32| {
        (0..=96).map(|step| step as f32 / 96.0).map(move |t| match from == to {
            true => start + vec2(0.0, 13.0) + Vec2::angled(TAU * t - PI / 2.0) * 13.0,
            false => start.lerp(end, t) + (end - start).normalized().rot90() * bend * 2.0 * t * (1.0 - t),
        })
    };
    let others = || boxes.iter().filter(|&&other| other != from && other != to);
    let is_clear = |&bend: &f32| !path(bend).any(|point| others().any(|other| other.expand(3.0).contains(point)));
    let points = path([22.0, 0.0, -50.0].into_iter().find(is_clear).unwrap_or(22.0));
    let points: Vec<Pos2> =
        points.filter(|&point| !from.expand(1.0).contains(point) && !to.expand(2.0).contains(point)).collect();
    let Some(&[before, tip]) = points.last_chunk() else { return start.lerp(end, 0.5) };
    let (back, middle) = ((before - tip).normalized() * (6.5 + stroke.width), points[points.len() / 2]);
    painter.add(Shape::line(points.into_iter().filter(|point| point.distance(tip) > 4.0).collect(), stroke));
    painter.add(Shape::convex_polygon(
        vec![tip, tip + back + back.rot90() * 0.45, tip + back - back.rot90() * 0.45],
        stroke.color,
        Stroke::NONE,
    ));
    middle
}
