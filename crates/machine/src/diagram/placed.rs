//! The layout of a machine whose states have been given places. They stay there, and the arrows find room between them.

use std::collections::BTreeMap;

use glam::{Vec2, vec2};

use super::arrows::{Arrow, End};
use super::layout::{LABEL_SIZE, text_size};
use super::{Detail, Layout};
use crate::chart::{Chart, StateIndex};
use crate::geometry::Region;

/// Between a parent's box and its children's.
const PADDING: f32 = 16.0;
/// The least room between two states that are side by side.
const GAP: f32 = 14.0;
/// How much of an arrow shows beyond its label, at both ends together.
const STUBS: f32 = 50.0;
/// How far an arrow may bow, from the most liked to the least.
const BOWS: [f32; 13] = [0.0, 22.0, -22.0, 45.0, -45.0, 70.0, -70.0, 100.0, -100.0, 140.0, -140.0, 190.0, -190.0];

fn sized(centre: Vec2, size: Vec2) -> Region {
    Region::between(centre - size / 2.0, centre + size / 2.0)
}

fn bounding_box(all: impl IntoIterator<Item = Region>) -> Option<Region> {
    all.into_iter().reduce(|one, other| Region::between(one.min.min(other.min), one.max.max(other.max)))
}

impl Layout {
    pub(super) fn placed(chart: &Chart, detail: Detail, spare: f32, mut arrows: Vec<Arrow>) -> Self {
        let size = |end: End| end.size(chart, detail, spare);
        let boxes = boxes_of(chart, &arrows, &|state| size(End::State(state)));
        let mut places = BTreeMap::new();
        for state in chart.all_states() {
            let outline = boxes[state.index()];
            let name = size(End::State(state));
            places.insert(End::State(state), sized(vec2(outline.centre().x, outline.min.y + name.y / 2.0), name));
        }
        let whole = bounding_box(boxes.iter().copied()).unwrap_or(Region::around(Vec2::ZERO, 0.0));
        arrows.retain(Arrow::is_seen);
        for end in arrows.iter().flat_map(|arrow| [arrow.from, arrow.to]) {
            let centre = match end {
                End::Start => boxes[Chart::START.index()].min - vec2(18.0, 14.0),
                End::Any => vec2(whole.max.x + 70.0, whole.centre().y),
                End::Back(state) => boxes[state.index()].max + vec2(110.0, 20.0),
                End::State(_) | End::Foot(_) => continue,
            };
            places.insert(end, sized(centre, size(end)));
        }

        let mut layout = Self { size: Vec2::ZERO, origin: Vec2::ZERO, detail, boxes, places, arrows: Vec::new() };
        for arrow in arrows {
            let arrow = layout.routed(chart, arrow);
            layout.arrows.push(arrow);
        }
        layout.moved_into_view()
    }

    /// What an arrow starts or stops at. Within a parent, that is its title.
    fn outline_of(&self, chart: &Chart, end: End, other: End) -> Region {
        match (end, other) {
            (End::State(state), End::State(inner)) if chart.is_within(inner, state) => self.places[&end],
            (End::State(state) | End::Foot(state), _) => self.boxes[state.index()],
            _ => self.places[&end],
        }
    }

    fn routed(&self, chart: &Chart, mut arrow: Arrow) -> Arrow {
        let from = self.outline_of(chart, arrow.from, arrow.to);
        let to = self.outline_of(chart, arrow.to, arrow.from);
        let label = text_size(&arrow.label, LABEL_SIZE);
        let mut least = f32::INFINITY;
        for (bow, share) in BOWS.into_iter().flat_map(|bow| [0.5, 0.3, 0.7].map(|share| (bow, share))) {
            let points = if from == to { looped(from, bow) } else { bowed(from, to, bow) };
            let Some(&middle) = points.get((points.len() as f32 * share) as usize).filter(|_| points.len() > 1) else {
                continue;
            };
            let label_box = sized(middle, label);
            let cost = self.clutter(&points, label_box) + 0.1 * bow.abs() + 20.0 * (share - 0.5).abs();
            if cost < least {
                least = cost;
                arrow.points = points;
                arrow.label_box = label_box;
            }
        }
        if arrow.points.is_empty() {
            arrow.points = vec![from.centre(), to.centre()];
            arrow.label_box = sized(from.centre().midpoint(to.centre()), label);
        }
        arrow
    }

    /// How much an arrow and its label would lie over what is there already.
    fn clutter(&self, points: &[Vec2], label: Region) -> f32 {
        let labels = self.arrows.iter().filter(|arrow| !arrow.label.is_empty()).map(|arrow| arrow.label_box);
        let crossings =
            |points: &[Vec2], region: Region| points.iter().filter(|&&point| region.contains(point)).count() as f32;
        let over_text = self.places.values().copied().chain(labels).map(|taken| {
            1000.0 * f32::from(taken.grown(3.0).overlaps(label)) + 15.0 * crossings(points, taken.grown(-1.0))
        });
        over_text.chain(self.arrows.iter().map(|other| 15.0 * crossings(&other.points, label))).sum()
    }

    fn moved_into_view(mut self) -> Self {
        let lines = self.arrows.iter().flat_map(|arrow| &arrow.points).map(|&point| Region::around(point, 0.0));
        let labels = self.arrows.iter().map(|arrow| arrow.label_box);
        let whole = bounding_box(self.boxes.iter().chain(self.places.values()).copied().chain(lines).chain(labels));
        let whole = whole.unwrap_or(Region::around(Vec2::ZERO, 0.0)).grown(12.0);
        self.size = whole.size();
        self.origin = -whole.min;
        for region in self.boxes.iter_mut().chain(self.places.values_mut()) {
            *region = region.shifted(self.origin);
        }
        for arrow in &mut self.arrows {
            arrow.label_box = arrow.label_box.shifted(self.origin);
            for point in &mut arrow.points {
                *point += self.origin;
            }
        }
        self
    }
}

/// Each state's box. A state with no place goes below the rest, and a parent's box goes round its children.
fn boxes_of(chart: &Chart, arrows: &[Arrow], size: &dyn Fn(StateIndex) -> Vec2) -> Vec<Region> {
    let given = |state: StateIndex| Some(sized(chart.state(state).at?, size(state)));
    let mut below = bounding_box(chart.innermost_states().filter_map(given))
        .map_or(Vec2::ZERO, |all| vec2(all.centre().x, all.max.y));
    let mut boxes = vec![Region::around(Vec2::ZERO, 0.0); chart.states.len()];
    for state in chart.innermost_states() {
        boxes[state.index()] = given(state).unwrap_or_else(|| {
            below.y += 90.0;
            sized(below, size(state))
        });
    }
    let parents = chart.outline().into_iter().rev().filter(|&state| chart.state(state).is_parent());
    for parent in parents.map(Some).chain([None]) {
        let children = Vec::from_iter(chart.all_states().filter(|&state| chart.state(state).parent == parent));
        keep_apart(chart, &children, &mut boxes);
        if let Some((parent, inner)) = parent.zip(bounding_box(children.iter().map(|child| boxes[child.index()]))) {
            let title = size(parent);
            let wider = vec2((title.x - inner.size().x).max(0.0) / 2.0, 0.0) + PADDING;
            let above = title.y - 8.0 + headroom(chart, parent, arrows);
            boxes[parent.index()] = Region::between(inner.min - wider - vec2(0.0, above), inner.max + wider);
        }
    }
    boxes
}

/// The room that a parent needs under its title, for the labelled arrows between that and its own children.
fn headroom(chart: &Chart, parent: StateIndex, arrows: &[Arrow]) -> f32 {
    let is_inside = |end| matches!(end, End::State(state) if state != parent && chart.is_within(state, parent));
    let joins_a_child = |arrow: &&Arrow| {
        [(arrow.from, arrow.to), (arrow.to, arrow.from)]
            .iter()
            .any(|&(one, other)| one == End::State(parent) && is_inside(other))
    };
    let labels = arrows.iter().filter(joins_a_child).filter(|arrow| !arrow.label.is_empty());
    labels.map(|arrow| text_size(&arrow.label, LABEL_SIZE).y + STUBS).fold(0.0, f32::max)
}

/// Moves each state aside, by the shortest way, until it overlaps no earlier sibling. Parents are placed first.
fn keep_apart(chart: &Chart, siblings: &[StateIndex], boxes: &mut [Region]) {
    let mut siblings = siblings.to_vec();
    siblings.sort_by_key(|state| !chart.state(*state).is_parent());
    for (place, &state) in siblings.iter().enumerate() {
        let earlier = Vec::from_iter(siblings[..place].iter().map(|other| boxes[other.index()].grown(GAP)));
        let own = boxes[state.index()];
        let escapes = earlier.iter().flat_map(|other| {
            let back = other.min - own.max - 1.0;
            let on = other.max - own.min + 1.0;
            [vec2(back.x, 0.0), vec2(on.x, 0.0), vec2(0.0, back.y), vec2(0.0, on.y)]
        });
        let is_free = |&by: &Vec2| earlier.iter().all(|other| !other.overlaps(own.shifted(by)));
        let by = escapes.chain([Vec2::ZERO]).filter(is_free).min_by_key(|by| by.length().to_bits()).unwrap_or_default();
        for inner in chart.all_states().filter(|&inner| chart.is_within(inner, state)) {
            boxes[inner.index()] = boxes[inner.index()].shifted(by);
        }
    }
}

/// A curve from the edge of one box to the edge of another.
fn bowed(from: Region, to: Region, bow: f32) -> Vec<Vec2> {
    let start = from.centre();
    let end = to.centre();
    let pull = start.midpoint(end) + (end - start).normalize_or_zero().perp() * 2.0 * bow;
    let steps = ((start.distance(pull) + pull.distance(end)) / 3.0).clamp(8.0, 200.0) as usize;
    let along = (0..=steps).map(|step| step as f32 / steps as f32);
    let curve = along.map(|share| start.lerp(pull, share).lerp(pull.lerp(end, share), share));
    curve.filter(|&point| !from.contains(point) && !to.contains(point)).collect()
}

/// An edge from a state to itself, on its right or on its left.
fn looped(outline: Region, bow: f32) -> Vec<Vec2> {
    let side = vec2(if bow < 0.0 { outline.min.x } else { outline.max.x }, outline.centre().y);
    let reach = 25.0_f32.copysign(bow) + bow;
    let along = (0..=40).map(|step| step as f32 / 20.0 - 1.0);
    along
        .map(|share| side + vec2(reach * (1.0 - share * share), 9.0 * share + 30.0 * share * (1.0 - share * share)))
        .collect()
}
