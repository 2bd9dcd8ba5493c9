//! Where everything goes. dagre does the layering, with no label over another, unless the states have places.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use dagre::graph::{Graph, GraphOptions};
use dagre::{EdgeLabel, LayoutOptions, NodeLabel};
use glam::{Vec2, vec2};

use super::arrows::{self, Arrow, End};
use crate::chart::{Chart, EdgeIndex, StateIndex};
use crate::error::{Error, Result};
use crate::geometry::Region;
use crate::limits;

/// How much a diagram shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Detail {
    /// For a narrow panel: no labels, and one arrow for all the edges between two states.
    Brief,
    /// An arrow and a label for every edge.
    Full(Build),
}

/// A diagram's proportions. Machines differ in shape, so each is laid out in whichever way fills its room best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Build {
    /// Neither narrow nor flat.
    Usual,
    /// Short lines in labels, and layers far apart.
    Narrow,
    /// Long lines in labels, and layers close together.
    Flat,
}

impl Build {
    /// Every build, for [`Layout::best_for`] to choose among.
    pub const ALL: [Self; 3] = [Self::Usual, Self::Narrow, Self::Flat];

    /// The most letters on a line of a label, unless one word has more.
    pub(super) fn letters(self) -> usize {
        [16, 9, 30][self as usize]
    }
}

impl Detail {
    pub(super) fn name_size(self) -> f32 {
        if self == Self::Brief { 12.5 } else { 15.0 }
    }
}

pub(super) const LABEL_SIZE: f32 = 12.0;

/// Where each part of a chart's diagram goes.
pub struct Layout {
    /// The whole diagram's width and height.
    pub size: Vec2,
    /// Where a state whose `at` is zero would be.
    pub origin: Vec2,
    pub(super) detail: Detail,
    /// By state: its pill, or a parent's whole box.
    pub boxes: Vec<Region>,
    /// Where each name is written, and each mark that is no state.
    pub places: BTreeMap<End, Region>,
    /// The arrows that are drawn.
    pub arrows: Vec<Arrow>,
}

/// The room for some lines of text. It is a guess, on the wide side, as an SVG's reader chooses the font.
pub(super) fn text_size(text: &str, size: f32) -> Vec2 {
    let width = |letter: char| match letter {
        'i' | 'j' | 'l' | 'I' | 'f' | 't' | 'r' | ' ' | '.' | ',' | '\'' => 0.36,
        ..'\u{1100}' => 0.6,
        _ => 1.0,
    };
    let widest = text.lines().map(|line| line.chars().map(width).sum()).fold(0.0, f32::max);
    vec2(widest, 1.2 * text.lines().count() as f32) * size
}

type Dagre = Graph<NodeLabel, EdgeLabel>;

impl Layout {
    /// Lays a chart out. `spare` is room to leave beside each name, for a count.
    pub fn new(chart: &Chart, detail: Detail, spare: f32) -> Result<Self> {
        let mut arrows = arrows::of(chart, detail);
        limits::ARROWS.check(arrows.len() as u64, "diagram")?;
        if detail != Detail::Brief && chart.innermost_states().any(|state| chart.state(state).at.is_some()) {
            return Ok(Self::placed(chart, detail, spare, arrows));
        }
        let mut graph = Dagre::with_options(GraphOptions { directed: true, multigraph: true, compound: true });
        let mut ends: Vec<End> = chart.outline().into_iter().map(End::State).collect();
        ends.extend(arrows.iter().flat_map(|arrow| [arrow.from, arrow.to]));
        for &end in &ends {
            add_node(&mut graph, chart, end, end.size(chart, detail, spare));
        }
        for (number, arrow) in arrows.iter().enumerate() {
            add_edge(&mut graph, arrow, number);
        }

        let (nodesep, ranksep, edgesep) = match detail {
            // A diagram with counts also shows a rate on each arrow, and those need room.
            Detail::Brief if spare > 0.0 => (12.0, 42.0, 18.0),
            Detail::Brief => (12.0, 15.0, 9.0),
            Detail::Full(Build::Usual) => (26.0, 52.0, 14.0),
            Detail::Full(Build::Narrow) => (14.0, 76.0, 5.0),
            Detail::Full(Build::Flat) => (30.0, 17.0, 16.0),
        };
        let options = LayoutOptions { nodesep, ranksep, edgesep, marginx: 8.0, marginy: 8.0, ..Default::default() };
        catch_unwind(AssertUnwindSafe(|| dagre::layout(&mut graph, Some(options))))
            .map_err(|_| Error::failure("the machine can't be laid out", "use its Mermaid diagram"))?;

        let places: BTreeMap<_, _> = ends.iter().map(|&end| (end, place_of(&graph, &format!("{end:?}")))).collect();
        let outline = |state: StateIndex| match chart.state(state).is_parent() {
            true => place_of(&graph, &box_name(state)),
            false => places[&End::State(state)],
        };
        let boxes: Vec<Region> = chart.all_states().map(outline).collect();
        for (number, arrow) in arrows.iter_mut().enumerate() {
            let [upper, lower] = arrow.downwards().map(|end| format!("{end:?}"));
            if let Some(edge) = graph.edge(&upper, &lower, Some(&number.to_string())) {
                let points = edge.points.iter().map(|point| vec2(point.x as f32, point.y as f32)).collect();
                arrow.lay_along(points, edge.x.zip(edge.y).map(|(x, y)| vec2(x as f32, y as f32)), &boxes);
            }
        }
        arrows.retain(|arrow| arrow.is_seen() && arrow.points.len() > 1);
        let corners = boxes.iter().chain(places.values()).map(|place| place.max);
        let reaches = arrows.iter().flat_map(|arrow| arrow.points.iter().copied().chain([arrow.label_box.max]));
        let size = corners.chain(reaches).fold(Vec2::ZERO, Vec2::max) + 8.0;
        Ok(Self { size, origin: Vec2::ZERO, detail, boxes, places, arrows })
    }

    /// Of several layouts, the one that can be drawn largest in some room, up to its own size. A tie goes to the first.
    pub fn best_for<L: Borrow<Self>>(room: Vec2, mut layouts: impl Iterator<Item = Result<L>>) -> Result<L> {
        let scale = |layout: &L| (room / layout.borrow().size).min_element().min(1.0);
        let first = layouts.next().expect("there is a layout to choose")?;
        layouts
            .try_fold(first, |best, other| other.map(|other| if scale(&other) > scale(&best) { other } else { best }))
    }

    /// A whole chart, in whichever build can be drawn largest in some room.
    pub fn fitting(chart: &Chart, room: Vec2) -> Result<Self> {
        Self::best_for(room, Build::ALL.into_iter().map(|build| Self::new(chart, Detail::Full(build), 0.0)))
    }

    /// The edge whose arrow or label is at a point.
    pub fn edge_at(&self, point: Vec2) -> Option<EdgeIndex> {
        let near = self.arrows.iter().filter_map(|arrow| Some((arrow.distance_to(point), *arrow.edges.first()?)));
        near.filter(|&(distance, _)| distance < 6.0)
            .min_by(|one, other| one.0.total_cmp(&other.0))
            .map(|(_, edge)| edge)
    }

    /// The innermost state whose box holds a point.
    pub fn state_at(&self, chart: &Chart, point: Vec2) -> Option<StateIndex> {
        chart.outline().into_iter().rfind(|state| self.boxes[state.index()].contains(point))
    }
}

fn box_name(parent: StateIndex) -> String {
    format!("box {}", parent.0)
}

/// dagre can't join an arrow to a box, so a parent has a title and a foot inside its box to stand for it.
fn add_node(graph: &mut Dagre, chart: &Chart, end: End, size: Vec2) {
    let name = format!("{end:?}");
    graph.set_node(&name, Some(NodeLabel { width: size.x.into(), height: size.y.into(), ..NodeLabel::default() }));
    let around = match end {
        End::State(state) | End::Foot(state) if chart.state(state).is_parent() => Some(state),
        End::State(state) | End::Foot(state) | End::Back(state) => chart.state(state).parent,
        End::Start => chart.state(Chart::START).parent,
        End::Any => None,
    };
    let mut inner = name;
    for &parent in around.iter().flat_map(|&around| chart.path_to(around)).rev() {
        graph.set_node(box_name(parent), Some(NodeLabel::default()));
        graph.set_parent(&inner, Some(&box_name(parent)));
        inner = box_name(parent);
    }
}

fn add_edge(graph: &mut Dagre, arrow: &Arrow, number: usize) {
    let size = if arrow.label.is_empty() { Vec2::ZERO } else { text_size(&arrow.label, LABEL_SIZE) + vec2(8.0, 2.0) };
    let label = EdgeLabel {
        width: size.x.into(),
        height: size.y.into(),
        labelpos: dagre::layout::types::LabelPos::Center,
        ..Default::default()
    };
    let [upper, lower] = arrow.downwards().map(|end| format!("{end:?}"));
    graph.set_edge(upper, lower, Some(label), Some(&number.to_string()));
}

fn place_of(graph: &Dagre, name: &str) -> Region {
    let (centre, size) = graph.node(name).map_or_else(Default::default, |node| {
        (vec2(node.x.unwrap_or(0.0) as f32, node.y.unwrap_or(0.0) as f32), vec2(node.width as f32, node.height as f32))
    });
    Region::between(centre - size / 2.0, centre + size / 2.0)
}
