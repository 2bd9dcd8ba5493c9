//! A machine's picture, fitted to a panel.

use std::sync::Arc;

use egui::{Align2, FontId, Painter, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, vec2};
use glam::Vec2;

use super::widgets::note;
use crate::error::Result;
use crate::workbench::theme::{BACKDROP, colour};
use antnest_machine::chart::{Chart, StateIndex};
use antnest_machine::diagram::{Detail, Emphasis, Layout, Shape};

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
    let height = (layout.size.y * (ui.available_width() / layout.size.x).min(1.0)).clamp(80.0, 290.0);
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK);
    let painter = ui.painter_at(area);
    let fit = Fit::new(&layout, area, 1.0);
    painter.rect_filled(area, 6.0, BACKDROP);
    fit.paint(&painter, layout.shapes(chart, emphasis));

    let state = layout.state_at(chart, fit.to_layout(response.hover_pos()?))?;
    let about = chart.state(state).about;
    let is_clicked = response.clicked();
    if !about.is_empty() {
        response.on_hover_text_at_pointer(about);
    }
    is_clicked.then_some(state)
}
