//! A layout as plain shapes, with whatever is to stand out.

use glam::{Vec2, vec2};

use super::arrows::{Arrow, End};
use super::layout::LABEL_SIZE;
use super::{Detail, Layout};
use crate::chart::{Chart, Colour, EdgeIndex, StateIndex};
use crate::geometry::Region;

pub(super) const BACKDROP: Colour = [17, 15, 13];
const CARD: Colour = [45, 41, 36];
const LINE: Colour = [128, 119, 107];
const FAINT: Colour = [170, 161, 148];
const TEXT: Colour = [232, 224, 210];
const ACCENT: Colour = [245, 190, 85];
const STOP: Colour = [255, 110, 95];

const BADGE_SIZE: f32 = 11.0;

/// One thing to draw.
pub enum Shape {
    /// A rectangle with round corners.
    Box {
        /// Where it is.
        place: Region,
        /// The radius of its corners.
        radius: f32,
        /// The colour within it.
        fill: Colour,
        /// The colour of its outline.
        edge: Colour,
    },
    /// A line through some points.
    Line {
        /// The points, in order.
        points: Vec<Vec2>,
        /// How thick it is.
        width: f32,
        /// Its colour.
        colour: Colour,
    },
    /// An arrow's head.
    Triangle {
        /// Its corners, with the tip first.
        corners: [Vec2; 3],
        /// Its colour.
        colour: Colour,
    },
    /// One line of text.
    Text {
        /// Where its middle is.
        centre: Vec2,
        /// What it says.
        text: String,
        /// The size of its font.
        size: f32,
        /// Its colour.
        colour: Colour,
    },
}

/// What to show on top of the bare machine.
#[derive(Default)]
pub struct Emphasis {
    /// The state to light up, with its parents and their ways out.
    pub active: Option<StateIndex>,
    /// The edge to pick out.
    pub edge: Option<EdgeIndex>,
    /// The state to outline, as the one that is being edited.
    pub chosen: Option<StateIndex>,
    /// States that have a breakpoint.
    pub stops: Vec<StateIndex>,
    /// By state: shown in a badge.
    pub counts: Vec<String>,
    /// By edge: transitions a second.
    pub rates: Vec<f32>,
}

fn blend(from: Colour, to: Colour, share: f32) -> Colour {
    [0, 1, 2].map(|part| (f32::from(from[part]) * (1.0 - share) + f32::from(to[part]) * share) as u8)
}

fn dot(centre: Vec2, radius: f32, colour: Colour) -> Shape {
    Shape::Box { place: Region::around(centre, radius), radius, fill: colour, edge: colour }
}

impl Layout {
    /// The shapes in the order in which to draw them, so that later ones cover earlier ones.
    pub fn shapes(&self, chart: &Chart, emphasis: &Emphasis) -> Vec<Shape> {
        let mut shapes = Vec::new();
        let (parents, innermost): (Vec<_>, Vec<_>) =
            chart.outline().into_iter().partition(|&it| chart.state(it).is_parent());
        for state in parents {
            self.draw_state(chart, state, emphasis, &mut shapes);
        }
        for arrow in &self.arrows {
            draw_arrow(chart, arrow, emphasis, &mut shapes);
        }
        for arrow in &self.arrows {
            self.draw_label(chart, arrow, emphasis, &mut shapes);
        }
        for state in innermost {
            self.draw_state(chart, state, emphasis, &mut shapes);
        }
        for (&end, &place) in &self.places {
            match end {
                End::Start => shapes.push(dot(place.centre(), 4.0, FAINT)),
                End::Any | End::Back(_) => shapes.extend([
                    Shape::Box { place, radius: 3.0, fill: BACKDROP, edge: CARD },
                    Shape::Text { centre: place.centre(), text: end.text(chart), size: LABEL_SIZE, colour: FAINT },
                ]),
                End::State(_) | End::Foot(_) => {}
            }
        }
        shapes
    }

    fn draw_state(&self, chart: &Chart, state: StateIndex, emphasis: &Emphasis, shapes: &mut Vec<Shape>) {
        let node = chart.state(state);
        let place = self.boxes[state.index()];
        let is_lit = emphasis.active.is_some_and(|active| chart.is_within(active, state));
        let (fill, ink) = match (node.is_parent(), is_lit) {
            (true, _) => (blend(BACKDROP, node.colour, if is_lit { 0.2 } else { 0.07 }), node.colour),
            (false, true) => (node.colour, [0; 3]),
            (false, false) => (blend(CARD, node.colour, 0.1), TEXT),
        };
        let radius = if self.detail == Detail::Brief { 9.0 } else { 12.0 };
        if emphasis.chosen == Some(state) {
            shapes.push(Shape::Box { place: place.grown(3.0), radius: radius + 3.0, fill: ACCENT, edge: ACCENT });
        }
        shapes.push(Shape::Box { place, radius, fill, edge: node.colour });
        if node.is_final {
            shapes.push(Shape::Box { place: place.grown(-2.5), radius: radius - 2.5, fill, edge: node.colour });
        }
        let centre = self.places[&End::State(state)].centre();
        shapes.push(Shape::Text {
            centre,
            text: End::State(state).text(chart),
            size: self.detail.name_size(),
            colour: ink,
        });
        if node.parent.is_some_and(|parent| chart.state(parent).first == Some(state)) {
            shapes.push(dot(vec2(place.min.x, centre.y), 4.0, TEXT));
        }
        if let Some(count) = emphasis.counts.get(state.index()).filter(|count| *count != "0") {
            let half = super::layout::text_size(count, BADGE_SIZE) / 2.0 + vec2(4.5, 1.0);
            let centre = vec2(place.max.x - half.x + 3.0, place.min.y + 2.0);
            let badge = Region::between(centre - half, centre + half);
            shapes.push(Shape::Box { place: badge, radius: half.y, fill: node.colour, edge: BACKDROP });
            shapes.push(Shape::Text { centre, text: count.clone(), size: BADGE_SIZE, colour: BACKDROP });
        }
        if emphasis.stops.contains(&state) {
            shapes.push(dot(vec2(place.max.x - 3.0, place.min.y + 2.0), 4.5, STOP));
        }
    }

    fn draw_label(&self, chart: &Chart, arrow: &Arrow, emphasis: &Emphasis, shapes: &mut Vec<Shape>) {
        let rate = emphasis.rate_of(arrow);
        let centre = arrow.label_box.centre();
        let (text, colour) = match self.detail {
            Detail::Brief if rate > 0.0 => (format!("{rate:.*}", usize::from(rate < 10.0)), ACCENT),
            Detail::Brief => return,
            Detail::Full(_) => {
                (arrow.label.clone(), Some(emphasis.colour_of(chart, arrow)).filter(|&it| it != LINE).unwrap_or(FAINT))
            }
        };
        let half = super::layout::text_size(&text, LABEL_SIZE) / 2.0;
        let around = chart.outline().into_iter().rfind(|state| self.boxes[state.index()].contains(centre));
        let is_lit = |parent| emphasis.active.is_some_and(|active| chart.is_within(active, parent));
        let fill =
            around.map_or(BACKDROP, |it| blend(BACKDROP, chart.state(it).colour, if is_lit(it) { 0.2 } else { 0.07 }));
        shapes.push(Shape::Box { place: Region::between(centre - half, centre + half), radius: 3.0, fill, edge: fill });
        for (number, line) in text.lines().enumerate() {
            let centre = centre + vec2(0.0, (number as f32 + 0.5) * 1.2 * LABEL_SIZE - half.y);
            shapes.push(Shape::Text { centre, text: line.to_owned(), size: LABEL_SIZE, colour });
        }
    }
}

impl Emphasis {
    fn rate_of(&self, arrow: &Arrow) -> f32 {
        arrow.edges.iter().filter_map(|edge| self.rates.get(edge.index())).sum()
    }

    fn colour_of(&self, chart: &Chart, arrow: &Arrow) -> Colour {
        let mut ways_out = self.active.iter().flat_map(|&active| chart.ways_out(active));
        if self.edge.is_some_and(|edge| arrow.edges.contains(&edge)) {
            ACCENT
        } else if self.rate_of(arrow) > 0.0 || ways_out.any(|way| arrow.edges.contains(&way.edge)) {
            TEXT
        } else {
            LINE
        }
    }
}

fn draw_arrow(chart: &Chart, arrow: &Arrow, emphasis: &Emphasis, shapes: &mut Vec<Shape>) {
    let colour = emphasis.colour_of(chart, arrow);
    let width = if colour == ACCENT { 2.4 } else { 1.2 + (1.0 + emphasis.rate_of(arrow)).ln().min(3.0) / 2.0 };
    let Some(&tip) = arrow.points.last() else { return };
    let shaft = arrow.points.iter().rposition(|point| point.distance(tip) > 5.0).unwrap_or(0);
    let back = (arrow.points[shaft] - tip).normalize_or_zero() * (6.0 + width);
    let points = arrow.points[..=shaft].iter().copied().chain([tip + back * 0.6]).collect();
    shapes.push(Shape::Line { points, width, colour });
    shapes.push(Shape::Triangle {
        corners: [tip, tip + back + back.perp() * 0.45, tip + back - back.perp() * 0.45],
        colour,
    });
}
