//! A machine's picture, fitted to a panel.

use std::sync::Arc;

use egui::{Align2, FontId, Painter, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, vec2};
use glam::Vec2;

use super::widgets::{bounds_of, note};
use crate::error::Result;
use crate::workbench::theme::{BACKDROP, colour};
use antnest_machine::chart::{Chart, StateIndex};
use antnest_machine::diagram::{Detail, Emphasis, End, Layout, Shape};

/// The small diagram is shrunk to this height, in points, if it stays legible.
const USUAL_HEIGHT: f32 = 290.0;
/// The least scale at which a state can be read and clicked. A diagram that is too wide at this scale scrolls.
const LEGIBLE: f32 = 0.8;

/// A chart's layout, cached in egui's memory, as laying out is too slow to do on every frame.
pub(super) fn layout_of(ui: &Ui, chart: &Arc<Chart>, detail: Detail, has_counts: bool) -> Result<Arc<Layout>> {
    type Kept = (Arc<Chart>, Result<Arc<Layout>>);
    let id = egui::Id::new(("layout", detail, has_counts));
    if let Some((_, layout)) = ui.data(|data| data.get_temp::<Kept>(id)).filter(|kept| Arc::ptr_eq(&kept.0, chart)) {
        return layout;
    }
    let layout = Layout::new(chart, detail, if has_counts { 22.0 } else { 0.0 }).map(Arc::new);
    ui.data_mut(|data| data.insert_temp::<Kept>(id, (chart.clone(), layout.clone())));
    layout
}

/// Where a layout lies on the screen.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    origin: Pos2,
    scale: f32,
}

impl Fit {
    pub fn new(layout: &Layout, area: Rect, largest: f32) -> Self {
        let size = vec2(layout.size.x, layout.size.y);
        let scale = (area.size() / size).min_elem().clamp(0.05, largest);
        Self { origin: area.center() - size * scale / 2.0, scale }
    }

    /// This fit, scaled by `factor` about the centre of `area`, and then moved by `shift`.
    pub fn zoomed(self, factor: f32, area: Rect, shift: egui::Vec2) -> Self {
        Self { origin: area.center() + (self.origin - area.center()) * factor + shift, scale: self.scale * factor }
    }

    pub fn to_screen(self, point: Vec2) -> Pos2 {
        self.origin + vec2(point.x, point.y) * self.scale
    }

    pub fn to_layout(self, point: Pos2) -> Vec2 {
        Vec2::new(point.x - self.origin.x, point.y - self.origin.y) / self.scale
    }

    /// Tells a screen reader or a test, if one is listening, where each state and each edge's label is.
    pub fn name_the_parts(self, ui: &Ui, picture: egui::Id, layout: &Layout, chart: &Chart) {
        if ui.ctx().accesskit_node_builder(picture, |_| ()).is_none() {
            return;
        }
        let states = chart.all_states().map(|it| ("State", chart.state(it).name, layout.places[&End::State(it)]));
        let labelled = layout.arrows.iter().filter(|arrow| !arrow.label.is_empty());
        let edges = labelled.filter_map(|it| Some(("Edge", chart.edge(*it.edges.first()?).reason, it.label_box)));
        for (number, (kind, name, place)) in states.chain(edges).enumerate() {
            ui.ctx().accesskit_node_builder(picture.with(number), |node| {
                node.set_role(egui::accesskit::Role::GraphicsObject);
                node.set_label(format!("{kind} {name}"));
                node.set_bounds(bounds_of(Rect::from_min_max(self.to_screen(place.min), self.to_screen(place.max))));
            });
        }
    }

    pub fn paint(self, painter: &Painter, shapes: Vec<Shape>) {
        let on_screen = |points: &[Vec2]| points.iter().map(|&point| self.to_screen(point)).collect();
        for shape in shapes {
            match shape {
                Shape::Box { place, radius, fill, edge } => {
                    let rect = Rect::from_min_max(self.to_screen(place.min), self.to_screen(place.max));
                    painter.rect(
                        rect,
                        radius * self.scale,
                        colour(fill),
                        Stroke::new(1.2, colour(edge)),
                        StrokeKind::Middle,
                    );
                }
                Shape::Line { points, width, colour: ink } => {
                    painter.line(on_screen(&points), Stroke::new(width * self.scale.max(0.8), colour(ink)));
                }
                Shape::Triangle { corners, colour: ink } => {
                    painter.add(egui::Shape::convex_polygon(on_screen(&corners), colour(ink), Stroke::NONE));
                }
                Shape::Text { centre, text, size, colour: ink } => {
                    // egui rasterises each size of font separately, so sizes are rounded to half a point.
                    let font = FontId::proportional((2.0 * size * self.scale).round().max(2.0) / 2.0);
                    painter.text(self.to_screen(centre), Align2::CENTER_CENTER, text, font, colour(ink));
                }
            }
        }
    }
}

/// Shows the small diagram that the side panels use. Returns the state that was clicked.
pub(super) fn show(ui: &mut Ui, chart: &Arc<Chart>, emphasis: &Emphasis) -> Option<StateIndex> {
    let layout = layout_of(ui, chart, Detail::Brief, !emphasis.counts.is_empty());
    let layout = layout.map_err(|error| note(ui, error.in_a_line())).ok()?;
    let scale = (ui.available_width() / layout.size.x).min(USUAL_HEIGHT / layout.size.y).clamp(LEGIBLE, 1.0);
    let size = (vec2(layout.size.x, layout.size.y) * scale).max(vec2(ui.available_width(), 80.0));
    let scrolling = egui::ScrollArea::horizontal().id_salt("diagram");
    scrolling.show(ui, |ui| small_picture(ui, &layout, size, chart, emphasis)).inner
}

fn small_picture(
    ui: &mut Ui,
    layout: &Layout,
    size: egui::Vec2,
    chart: &Chart,
    emphasis: &Emphasis,
) -> Option<StateIndex> {
    let (area, response) = ui.allocate_exact_size(size, Sense::CLICK);
    let painter = ui.painter_at(area);
    let fit = Fit::new(layout, area, 1.0);
    painter.rect_filled(area, 6.0, BACKDROP);
    fit.paint(&painter, layout.shapes(chart, emphasis));
    fit.name_the_parts(ui, response.id, layout, chart);

    let state = layout.state_at(chart, fit.to_layout(response.hover_pos()?))?;
    let about = chart.state(state).about;
    let is_clicked = response.clicked();
    if !about.is_empty() {
        response.on_hover_text_at_pointer(about);
    }
    is_clicked.then_some(state)
}
