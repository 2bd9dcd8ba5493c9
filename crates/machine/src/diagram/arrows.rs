//! Which arrows a chart has, and their curves.

use std::collections::VecDeque;

use glam::{Vec2, vec2};

use super::Detail;
use super::layout::{LABEL_SIZE, text_size};
use crate::chart::{Chart, EdgeIndex, StateIndex, Target};
use crate::geometry::Region;

/// What an arrow may start or end at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    /// The dot that points to the first state.
    Start,
    /// The label that the edges from any state leave.
    Any,
    /// A state's pill, or a parent's title.
    State(StateIndex),
    /// The bottom of a parent's box.
    Foot(StateIndex),
    /// Wherever this state's back edges lead.
    Back(StateIndex),
}

impl End {
    /// What is written on it.
    pub fn text(self, chart: &Chart) -> String {
        match self {
            Self::Start | Self::Foot(_) => String::new(),
            Self::Any => "any state".to_owned(),
            Self::Back(_) => "back".to_owned(),
            Self::State(state) if chart.state(state).remembers => format!("{} (remembers)", chart.state(state).name),
            Self::State(state) => chart.state(state).name.to_owned(),
        }
    }

    /// Its width and height. `spare` is room to leave beside a state's name.
    pub fn size(self, chart: &Chart, detail: Detail, spare: f32) -> Vec2 {
        let padding = if detail == Detail::Brief { vec2(14.0, 6.0) } else { vec2(30.0, 16.0) };
        match self {
            Self::Start => Vec2::splat(8.0),
            Self::Foot(_) => Vec2::ONE,
            Self::Any | Self::Back(_) => text_size(&self.text(chart), LABEL_SIZE) + vec2(14.0, 6.0),
            Self::State(_) => text_size(&self.text(chart), detail.name_size()) + padding + vec2(spare, 0.0),
        }
    }
}

/// One arrow of a diagram.
pub struct Arrow {
    /// The edges that it stands for. The arrow to the start has none.
    pub edges: Vec<EdgeIndex>,
    /// Its text, which may have several lines.
    pub label: String,
    /// Its curve, from tail to head.
    pub points: Vec<Vec2>,
    /// Where its text goes.
    pub label_box: Region,
    pub(super) from: End,
    pub(super) to: End,
    goes_up: bool,
    /// The parents whose boxes it should start and end at.
    stops_at: [Option<StateIndex>; 2],
}

/// A chart's arrows, with no curves yet. Some are never drawn, and only steer the layout.
pub(super) fn of(chart: &Chart, detail: Detail) -> Vec<Arrow> {
    let order = top_to_bottom(chart);
    let place = |state: StateIndex| order.iter().position(|&other| other == state);
    let is_a_box = |state: &StateIndex| chart.state(*state).is_parent();
    let mut arrows = vec![Arrow {
        stops_at: [None, Some(Chart::START).filter(is_a_box)],
        ..Arrow::new(End::Start, End::State(Chart::START))
    }];
    for parent in chart.all_states().filter(is_a_box) {
        arrows.extend(chart.state(parent).first.map(|first| Arrow::new(End::State(parent), End::State(first))));
    }
    for edge in chart.all_edges() {
        let owner = chart.edge(edge).owner;
        let to = chart.edge(edge).to;
        let mut arrow = match (owner, to) {
            (Some(from), Target::State(to)) if chart.is_within(from, to) || chart.is_within(to, from) => {
                Arrow { goes_up: place(to) < place(from), ..Arrow::new(End::State(from), End::State(to)) }
            }
            (_, Target::State(to)) => {
                let arrow = Arrow::new(owner.map_or(End::Any, End::State), End::State(to));
                let goes_up = owner.is_some_and(|from| place(to) < place(from));
                Arrow { goes_up, stops_at: [owner.filter(is_a_box), Some(to).filter(is_a_box)], ..arrow }
            }
            (_, Target::Back) => {
                let from = owner.unwrap_or_default();
                Arrow { stops_at: [owner.filter(is_a_box), None], ..Arrow::new(End::State(from), End::Back(from)) }
            }
        };
        match (arrow.goes_up, arrow.stops_at) {
            (false, [Some(upper), _]) => arrow.from = End::Foot(upper),
            (true, [_, Some(upper)]) => arrow.to = End::Foot(upper),
            _ => {}
        }
        if let Detail::Full(build) = detail {
            arrow.label = label(chart, edge, build.letters());
        }
        let is_twin = |other: &&mut Arrow| (other.from, other.to) == (arrow.from, arrow.to) && !other.edges.is_empty();
        match arrows.iter_mut().find(is_twin).filter(|_| detail == Detail::Brief) {
            Some(twin) => twin.edges.push(edge),
            None => arrows.push(Arrow { edges: vec![edge], ..arrow }),
        }
    }
    // Unseen arrows keep the final states that any state leads to at the bottom, out of the way.
    let is_final = |state: StateIndex| chart.state(state).is_final;
    let mut shared = arrows.iter().filter(|arrow| arrow.from == End::Any).peekable();
    if shared.peek().is_some() && shared.all(|arrow| matches!(arrow.to, End::State(to) if is_final(to))) {
        let living: Vec<_> = order.iter().filter(|&&state| !is_final(state)).collect();
        if let Some(&&above) = living.get(living.len().saturating_sub(3)) {
            arrows.push(Arrow::new(End::State(above), End::Any));
        }
    }
    // More unseen arrows keep each foot below its parent's children.
    for parent in chart.all_states().filter(is_a_box) {
        let last = order.iter().rfind(|&&state| chart.is_within(state, parent));
        if arrows.iter().any(|arrow| [arrow.from, arrow.to].contains(&End::Foot(parent))) {
            arrows.extend(last.map(|&last| Arrow::new(End::State(last), End::Foot(parent))));
        }
    }
    arrows
}

/// Breadth first from the start, with each parent's children just after it.
fn top_to_bottom(chart: &Chart) -> Vec<StateIndex> {
    let target = |edge: EdgeIndex| if let Target::State(to) = chart.edge(edge).to { Some(to) } else { None };
    let mut met = Vec::new();
    let mut waiting = VecDeque::from([Chart::START]);
    while let Some(state) = waiting.pop_front().or_else(|| chart.all_states().find(|state| !met.contains(state))) {
        if !met.contains(&state) {
            met.push(state);
            if let Some(first) = chart.state(state).first {
                waiting.push_front(first);
            }
            waiting.extend(chart.edges_of(Some(state)).filter_map(target));
        }
    }
    let first_met = |level: &StateIndex| met.iter().position(|&state| chart.is_within(state, *level));
    let mut order = met.clone();
    order.sort_by_cached_key(|&state| chart.path_to(state).iter().map(first_met).collect::<Vec<_>>());
    order
}

/// An edge's label: its reason and weight in short lines, after its number if its owner has several edges.
fn label(chart: &Chart, edge: EdgeIndex, letters: usize) -> String {
    let siblings: Vec<_> = chart.edges_of(chart.edge(edge).owner).collect();
    let number = (siblings.len() > 1).then(|| format!("{}.", edge.0 - siblings[0].0 + 1));
    let mut lines: Vec<String> = Vec::new();
    for word in number.as_deref().into_iter().chain(chart.label_of(edge).split_whitespace()) {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() <= letters) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}

impl Arrow {
    fn new(from: End, to: End) -> Self {
        Self {
            edges: Vec::new(),
            label: String::new(),
            points: Vec::new(),
            label_box: Region::around(Vec2::ZERO, 0.0),
            from,
            to,
            goes_up: false,
            stops_at: [None; 2],
        }
    }

    pub(super) fn downwards(&self) -> [End; 2] {
        if self.goes_up { [self.to, self.from] } else { [self.from, self.to] }
    }

    /// Whether the arrow is drawn. The others only keep the layers in order.
    pub(super) fn is_seen(&self) -> bool {
        !self.edges.is_empty() || self.from == End::Start
    }

    /// Rounds the corners of a line that runs downwards, and trims it to the boxes at its ends.
    pub(super) fn lay_along(&mut self, mut points: Vec<Vec2>, label: Option<Vec2>, boxes: &[Region]) {
        let Some(&middle) = points.get(points.len() / 2) else { return };
        let half = text_size(&self.label, LABEL_SIZE) / 2.0;
        self.label_box = Region::between(label.unwrap_or(middle) - half, label.unwrap_or(middle) + half);
        // It runs straight down through its label, so that rounding can't take it away from there.
        if let Some(place) = points.iter().position(|&point| Some(point) == label).filter(|_| self.from != self.to) {
            points.splice(
                place..=place,
                [-1.0, 1.0].map(|side| self.label_box.centre() + Vec2::Y * side * (half.y + 3.0)),
            );
        }
        if self.goes_up {
            points.reverse();
        }
        points = (0..4).fold(points, |points, _| rounded(&points));
        for stop in self.stops_at {
            let outline = stop.map(|parent| boxes[parent.index()]).filter(|it| !it.contains(self.label_box.centre()));
            if let Some(outline) = outline
                && let Some(out @ 1..) = points.iter().position(|&point| !outline.contains(point))
            {
                let border = points[out].clamp(outline.min, outline.max);
                points.splice(..out, [border]);
            }
            points.reverse();
        }
        points.dedup();
        self.points = points;
    }

    /// How far a point is from its curve or its label, whichever is nearer.
    pub fn distance_to(&self, point: Vec2) -> f32 {
        let to_label = point.clamp(self.label_box.min, self.label_box.max).distance(point);
        self.points.iter().map(|near| near.distance(point)).fold(to_label, f32::min)
    }
}

/// One round of Chaikin's corner cutting. The ends stay.
fn rounded(points: &[Vec2]) -> Vec<Vec2> {
    let cuts = points.windows(2).flat_map(|pair| [0.25, 0.75].map(|share| pair[0].lerp(pair[1], share)));
    points.first().copied().into_iter().chain(cuts).chain(points.last().copied()).collect()
}
