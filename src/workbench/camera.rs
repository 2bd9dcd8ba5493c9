//! Which part of the world is on the screen. The screen is measured in egui's points, so HiDPI needs nothing here.

use egui::{Pos2, Rect};
use glam::Vec2;

use crate::space::Region;

#[derive(Clone, Copy)]
pub(super) struct Camera {
    pub centre: Vec2,
    /// How many points on the screen one pixel of the world covers.
    pub zoom: f32,
    /// Where on the screen the world is shown.
    pub view: Rect,
    /// Whether the camera keeps the whole world in view, as it does until the user pans or zooms.
    pub fitted: bool,
}

impl Camera {
    pub fn new() -> Self {
        Self {
            centre: Vec2::ZERO,
            zoom: 1.0,
            view: Rect::from_min_size(Pos2::ZERO, egui::Vec2::splat(1.0)),
            fitted: true,
        }
    }

    /// Takes this frame's area of the screen, and keeps the zoom and the centre within their limits.
    pub fn frame(&mut self, view: Rect, world: Region) {
        self.view = Rect::from_min_size(view.min, view.size().max(egui::Vec2::splat(1.0)));
        let fit = (0.97 * Vec2::new(self.view.width(), self.view.height()) / world.size()).min_element();
        if self.fitted {
            self.centre = world.centre();
            self.zoom = fit;
        }
        self.zoom = self.zoom.clamp(fit / 3.0, fit.max(12.0));
        self.centre = self.centre.clamp(world.min - 200.0, world.max + 200.0);
    }

    #[inline]
    pub fn to_screen(self, point: Vec2) -> Pos2 {
        let offset = (point - self.centre) * self.zoom;
        self.view.center() + egui::vec2(offset.x, offset.y)
    }

    pub fn to_world(self, point: Pos2) -> Vec2 {
        let offset = point - self.view.center();
        self.centre + Vec2::new(offset.x, offset.y) / self.zoom
    }

    pub fn rect_of(self, region: Region) -> Rect {
        Rect::from_min_max(self.to_screen(region.min), self.to_screen(region.max))
    }

    pub fn visible(self) -> Region {
        Region::between(self.to_world(self.view.min), self.to_world(self.view.max))
    }

    /// Moves the picture by so many points.
    pub fn pan(&mut self, by: egui::Vec2) {
        self.centre -= Vec2::new(by.x, by.y) / self.zoom;
        self.fitted = false;
    }

    /// Zooms so that whatever is under `anchor` stays there.
    pub fn zoom_at(&mut self, anchor: Pos2, factor: f32) {
        let held = self.to_world(anchor);
        self.zoom = (self.zoom * factor).min(self.zoom.max(12.0));
        self.pan(anchor - self.to_screen(held));
    }
}
