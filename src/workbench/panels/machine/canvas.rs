//! The large picture, and what the mouse does in it.

use egui::{CursorIcon, PointerButton, Rect, Response, Sense, Stroke, Ui};

use super::super::colony::rates;
use super::super::diagram::{Fit, layout_of};
use super::super::widgets::note;
use super::{hover, place_of};
use crate::language::Place;
use crate::space::SpeciesIndex;
use crate::workbench::session::Session;
use crate::workbench::theme::{ACCENT, BACKDROP};
use crate::workbench::words::thousands;
use antnest_machine::chart::{Chart, EdgeIndex, StateIndex};
use antnest_machine::diagram::{Build, Detail, Emphasis, Layout};

pub(super) enum Gesture {
    ChooseNothing,
    ChooseState(StateIndex),
    ChooseEdge(EdgeIndex),
    AddState,
    Join(StateIndex, StateIndex),
    Retarget(EdgeIndex, StateIndex),
}

#[derive(Clone, Copy)]
enum Piece {
    State(StateIndex),
    Edge(EdgeIndex),
}

#[derive(Default)]
pub(super) struct Canvas {
    /// How many times it has doubled in size, from the size that fits.
    zoom: f32,
    shift: egui::Vec2,
    /// Where a drag from a state or an arrow began.
    grip: Option<egui::Pos2>,
}

impl Canvas {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        species: SpeciesIndex,
        chosen: &Place,
        can_edit: bool,
    ) -> Option<Gesture> {
        let chart = &session.world().catalogue().species(species).chart;
        let layouts = Build::ALL.into_iter().map(|build| layout_of(ui, chart, Detail::Full(build), true));
        let layout = Layout::best_for(<[f32; 2]>::from(ui.available_size()).into(), layouts)
            .map_err(|error| note(ui, error.in_a_line()))
            .ok()?;
        let (area, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let fit = Fit::new(&layout, area.shrink(6.0), 1.3).zoomed(self.zoom.exp2(), area, self.shift);
        let part_at = |point| part_at(&layout, chart, fit.to_layout(point));
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let (under, held) = (pointer.and_then(part_at), self.grip.and_then(part_at));
        let state_under = pointer.and_then(|point| layout.state_at(chart, fit.to_layout(point)));

        let mut emphasis = live(session, species);
        emphasis.edge = chart.all_edges().find(|&edge| place_of(chart, edge) == *chosen).or(emphasis.edge);
        emphasis.chosen = if let Place::State(name) = chosen { chart.state_named(name) } else { None };
        match (held, under) {
            (Some(_), _) => emphasis.chosen = state_under,
            (None, Some(Piece::Edge(edge))) => emphasis.edge = Some(edge),
            _ => {}
        }
        let painter = ui.painter_at(area);
        painter.rect_filled(area, 6.0, BACKDROP);
        fit.paint(&painter, layout.shapes(chart, &emphasis));
        if let (Some(from), Some(to)) = (self.grip, pointer) {
            painter.line_segment([from, to], Stroke::new(2.0, ACCENT));
            painter.circle_filled(to, 4.0, ACCENT);
        } else if let Some(part) = under {
            ui.ctx().set_cursor_icon(if can_edit { CursorIcon::PointingHand } else { CursorIcon::Help });
            response.clone().on_hover_ui_at_pointer(|ui| match part {
                Piece::State(state) => hover::state(ui, session, species, state),
                Piece::Edge(edge) => hover::edge(ui, session, species, edge),
            });
        }

        if response.drag_started_by(PointerButton::Primary) && can_edit {
            self.grip = ui.input(|input| input.pointer.press_origin()).filter(|&point| part_at(point).is_some());
        }
        self.look_about(ui, &response, area);
        if response.drag_stopped() {
            self.grip = None;
            return match (held?, state_under?) {
                (Piece::State(from), to) => (from != to).then_some(Gesture::Join(from, to)),
                (Piece::Edge(edge), to) => Some(Gesture::Retarget(edge, to)),
            };
        }
        response.clicked().then(|| match under {
            Some(Piece::State(state)) => Gesture::ChooseState(state),
            Some(Piece::Edge(edge)) => Gesture::ChooseEdge(edge),
            None if response.double_clicked() => Gesture::AddState,
            None => Gesture::ChooseNothing,
        })
    }

    /// The wheel zooms, and a drag on the background pans as far as there is more to see.
    fn look_about(&mut self, ui: &Ui, response: &Response, area: Rect) {
        if let Some(pointer) = response.hover_pos() {
            let before = self.zoom;
            self.zoom = (before + ui.input(|input| input.smooth_scroll_delta.y / 250.0 + input.zoom_delta().log2()))
                .clamp(0.0, 3.0);
            self.shift += (pointer - area.center() - self.shift) * (1.0 - (self.zoom - before).exp2());
        }
        if self.grip.is_none() {
            let slack = area.size() * (self.zoom.exp2() - 1.0) / 2.0;
            self.shift = (self.shift + response.drag_delta()).clamp(-slack, slack);
        }
    }
}

/// An innermost state wins over an arrow, and an arrow over a parent's box.
fn part_at(layout: &Layout, chart: &Chart, point: glam::Vec2) -> Option<Piece> {
    let state = layout.state_at(chart, point);
    let edge = layout.edge_at(point).filter(|_| state.is_none_or(|state| chart.state(state).is_parent()));
    edge.map(Piece::Edge).or(state.map(Piece::State))
}

/// The selected creature's path, or else how many are in each state.
fn live(session: &Session, species: SpeciesIndex) -> Emphasis {
    let (world, chart) = (session.world(), &session.world().catalogue().species(species).chart);
    match session.selected().filter(|entity| entity.species == species) {
        Some(entity) => {
            let latest = session.history.transitions_of(entity.id()).next();
            let edge = latest.and_then(|it| chart.edge_taken([it.from, it.to, it.reason]));
            Emphasis { active: Some(entity.brain.current()), edge, ..Emphasis::default() }
        }
        None => Emphasis {
            counts: chart.all_states().map(|state| thousands(world.census().of(species).count_in(state))).collect(),
            rates: rates(&session.history, species),
            ..Emphasis::default()
        },
    }
}
