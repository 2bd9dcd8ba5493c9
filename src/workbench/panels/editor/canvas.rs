//! The editor's diagram, and the mouse gestures that edit it.

use std::sync::Arc;

use egui::{Align2, CursorIcon, FontId, PointerButton, Rect, Response, Sense, Stroke, Ui, vec2};
use glam::Vec2;

use super::super::diagram::{Fit, layout_of};
use super::super::widgets::note;
use crate::workbench::theme::{ACCENT, BACKDROP};
use antnest_machine::chart::{Chart, EdgeIndex, StateIndex};
use antnest_machine::diagram::{Build, Detail, Emphasis, End, Layout};
use antnest_machine::file::Edit;

pub(super) enum Gesture {
    ChooseNothing,
    ChooseState(StateIndex),
    ChooseEdge(EdgeIndex),
    AddState(Vec2),
    Join(StateIndex, StateIndex),
    Retarget(EdgeIndex, StateIndex),
    /// A state was dragged. `places` has the new position of each innermost state that moves with it.
    Move {
        state: StateIndex,
        parent: Option<StateIndex>,
        places: Vec<(StateIndex, Vec2)>,
    },
}

#[derive(Clone, Copy)]
pub(in crate::workbench::panels) enum DiagramPiece {
    State(StateIndex),
    Edge(EdgeIndex),
}

#[derive(Default)]
pub(super) struct Canvas {
    /// How many times the diagram has been doubled from the size that fits. It need not be whole.
    doublings: f32,
    shift: egui::Vec2,
    /// Where a drag from a state or an arrow began.
    grip: Option<egui::Pos2>,
    /// Where the last drag ended.
    resting_at: Option<egui::Pos2>,
    /// The chart and the layout that were drawn last.
    drawn: Option<(Arc<Chart>, Arc<Layout>)>,
}

/// A state that is dropped this far outside its parent's box leaves that parent.
const LEASH: f32 = 70.0;

impl Canvas {
    /// The edits that keep every state where it is drawn now.
    pub fn places(&self) -> Vec<Edit> {
        let Some((chart, layout)) = &self.drawn else { return Vec::new() };
        let places = chart.innermost_states().map(|state| (chart.state(state), place_in(layout, state)));
        let astray = places.filter(|(state, place)| state.at.is_none_or(|at| at.distance(*place) > 1.0));
        astray.map(|(state, place)| Edit::placing(state.name, place)).collect()
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        chart: &Arc<Chart>,
        mut emphasis: Emphasis,
        can_edit: bool,
        tooltip: &dyn Fn(&mut Ui, DiagramPiece),
    ) -> Option<Gesture> {
        let layouts = Build::ALL.into_iter().map(|build| layout_of(ui, chart, Detail::Full(build), true));
        let layout = Layout::best_for(<[f32; 2]>::from(ui.available_size()).into(), layouts)
            .map_err(|error| note(ui, error.in_a_line()))
            .ok()?;
        let (area, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let fit = Fit::new(&layout, area.shrink(6.0), 1.3).zoomed(self.doublings.exp2(), area, self.shift);
        let part_at = |point| part_at(&layout, chart, fit.to_layout(point));
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let under = pointer.and_then(part_at);
        let held = self.grip.and_then(part_at);
        let is_nesting = ui.input(|input| input.modifiers.shift);
        let drag = self.grip.zip(pointer).map(|(from, to)| [from, to].map(|point| fit.to_layout(point)));
        let on_release = held.zip(drag).and_then(|(piece, drag)| dropped(&layout, chart, piece, drag, is_nesting));
        self.drawn = Some((chart.clone(), layout.clone()));

        match (&on_release, under) {
            (Some(Gesture::Join(_, to) | Gesture::Retarget(_, to)), _) => emphasis.chosen = Some(*to),
            (Some(Gesture::Move { parent, .. }), _) => emphasis.chosen = *parent,
            (None, Some(DiagramPiece::Edge(edge))) => emphasis.edge = Some(edge),
            _ => {}
        }
        let painter = ui.painter_at(area);
        painter.rect_filled(area, 6.0, BACKDROP);
        fit.paint(&painter, layout.shapes(chart, &emphasis));
        fit.name_the_parts(ui, response.id, &layout, chart);
        if let (Some(from), Some(to)) = (self.grip, pointer) {
            if let Some(Gesture::Move { state, .. }) = on_release {
                let outline = layout.boxes[state.index()];
                let ghost =
                    Rect::from_min_max(fit.to_screen(outline.min), fit.to_screen(outline.max)).translate(to - from);
                painter.rect_stroke(ghost, 12.0, Stroke::new(2.0, ACCENT), egui::StrokeKind::Middle);
            } else {
                painter.line_segment([from, to], Stroke::new(2.0, ACCENT));
                painter.circle_filled(to, 4.0, ACCENT);
            }
            let caption = on_release.as_ref().map(|gesture| caption_of(gesture, chart)).unwrap_or_default();
            painter.text(
                area.center_bottom() - vec2(0.0, 6.0),
                Align2::CENTER_BOTTOM,
                caption,
                FontId::proportional(13.0),
                ACCENT,
            );
        } else if let Some(part) = under {
            ui.ctx().set_cursor_icon(if can_edit { CursorIcon::PointingHand } else { CursorIcon::Help });
            // While a field is typed in, or is about to be, a tooltip could cover it.
            if !ui.ctx().text_edit_focused() && self.resting_at != pointer {
                response.clone().on_hover_ui_at_pointer(|ui| {
                    // A tooltip would otherwise stay as narrow as the last thing that it showed.
                    ui.set_max_width(ui.spacing().tooltip_width);
                    tooltip(ui, part);
                });
            }
        }

        if response.drag_started_by(PointerButton::Primary) && can_edit {
            self.grip = ui.input(|input| input.pointer.press_origin()).filter(|&point| part_at(point).is_some());
        }
        self.look_about(ui, &response, area);
        if response.drag_stopped() {
            self.grip = None;
            self.resting_at = pointer;
            return on_release;
        }
        let here = pointer.map(|point| fit.to_layout(point) - layout.origin).unwrap_or_default();
        response.clicked().then(|| match under {
            Some(DiagramPiece::State(state)) => Gesture::ChooseState(state),
            Some(DiagramPiece::Edge(edge)) => Gesture::ChooseEdge(edge),
            None if response.double_clicked() => Gesture::AddState(here),
            None => Gesture::ChooseNothing,
        })
    }

    /// The wheel zooms, and a drag on the background pans as far as there is more to see.
    fn look_about(&mut self, ui: &Ui, response: &Response, area: Rect) {
        if let Some(pointer) = response.hover_pos() {
            let before = self.doublings;
            let change = ui.input(|input| input.smooth_scroll_delta.y / 250.0 + input.zoom_delta().log2());
            self.doublings = (before + change).clamp(0.0, 3.0);
            self.shift += (pointer - area.center() - self.shift) * (1.0 - (self.doublings - before).exp2());
        }
        if self.grip.is_none() {
            let slack = area.size() * (self.doublings.exp2() - 1.0) / 2.0;
            self.shift = (self.shift + response.drag_delta()).clamp(-slack, slack);
        }
    }
}

fn place_in(layout: &Layout, state: StateIndex) -> Vec2 {
    layout.boxes[state.index()].centre() - layout.origin
}

/// The gesture that ends a drag. Dropping a state on another's name joins the two with an edge, and dropping it
/// anywhere else moves it.
fn dropped(
    layout: &Layout,
    chart: &Chart,
    piece: DiagramPiece,
    [from, to]: [Vec2; 2],
    is_nesting: bool,
) -> Option<Gesture> {
    let state = match piece {
        DiagramPiece::Edge(edge) => return Some(Gesture::Retarget(edge, layout.state_at(chart, to)?)),
        DiagramPiece::State(state) => state,
    };
    let mut others = chart.outline().into_iter().filter(|&other| !chart.is_within(other, state));
    let under = others.rfind(|other| layout.boxes[other.index()].contains(to));
    let named = chart.all_states().find(|&other| other != state && layout.places[&End::State(other)].contains(to));
    if let Some(target) = named.filter(|_| !is_nesting) {
        return Some(Gesture::Join(state, target));
    }
    let near_its_own =
        chart.state(state).parent.filter(|parent| layout.boxes[parent.index()].grown(LEASH).contains(to));
    let parent = under.filter(|&under| near_its_own.is_none_or(|own| !chart.is_within(own, under))).or(near_its_own);
    let along = chart.innermost_states().filter(|&inner| chart.is_within(inner, state));
    Some(Gesture::Move {
        state,
        parent,
        places: along.map(|inner| (inner, place_in(layout, inner) + to - from)).collect(),
    })
}

fn caption_of(gesture: &Gesture, chart: &Chart) -> String {
    let name = |state: StateIndex| chart.state(state).name;
    match *gesture {
        Gesture::Join(_, to) => format!("An edge to {}. Hold Shift to put it within that.", name(to)),
        Gesture::Retarget(_, to) => format!("Lead it to {}", name(to)),
        Gesture::Move { state, parent, .. } if parent == chart.state(state).parent => "Move it here".to_owned(),
        Gesture::Move { parent: Some(parent), .. } => format!("Put it within {}", name(parent)),
        _ => "Take it out of its parent".to_owned(),
    }
}

/// The state or edge at a point. An innermost state wins over an arrow, and an arrow over a parent's box.
fn part_at(layout: &Layout, chart: &Chart, point: Vec2) -> Option<DiagramPiece> {
    let state = layout.state_at(chart, point);
    let edge = layout.edge_at(point).filter(|_| state.is_none_or(|state| chart.state(state).is_parent()));
    edge.map(DiagramPiece::Edge).or(state.map(DiagramPiece::State))
}
