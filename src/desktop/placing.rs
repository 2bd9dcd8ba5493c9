//! Giving the window a size and a place that fit its screen.

use ggez::winit::dpi::{LogicalSize, PhysicalPosition};
use ggez::winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use ggez::winit::window::Window;

use super::surface::LARGEST;
use crate::workbench::theme::USUAL_SIZE;

/// The points that a window's frame, a menu bar and a task bar or dock take from a screen.
const TRIMMINGS: egui::Vec2 = egui::vec2(40.0, 120.0);

/// Shows the window in the middle of its screen, shrunk to fit unless it `keeps_size`, as a recording does.
pub(super) fn place(window: &Window, keeps_size: bool) {
    let monitor = window.current_monitor().or_else(|| window.available_monitors().next());
    let monitor = monitor.filter(|monitor| monitor.size().height > 0);
    let scale = true_scale(window.scale_factor(), monitor.as_ref().map(|it| it.scale_factor()), is_on_wayland(window));
    let mut size = USUAL_SIZE.min(egui::Vec2::splat(LARGEST as f32 / scale));
    if let Some(monitor) = monitor {
        let screen = egui::vec2(monitor.size().width as f32, monitor.size().height as f32) / scale;
        if !keeps_size {
            size = size.min((screen - TRIMMINGS).max(screen / 2.0));
        }
        // The title bar takes the top of the margin, and a task bar the bottom.
        let margin = (screen - size).max(egui::Vec2::ZERO) * egui::vec2(0.5, 0.25) * scale;
        let corner = monitor.position();
        window.set_outer_position(PhysicalPosition::new(corner.x + margin.x as i32, corner.y + margin.y as i32));
    }
    let _ = window.request_inner_size(LogicalSize::new(size.x, size.y));
    window.set_visible(true);
}

pub(super) fn is_on_wayland(window: &Window) -> bool {
    window.window_handle().is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Wayland(_)))
}

/// Wayland rounds a monitor's scale up to a whole number, and tells a window the true one just after it has opened.
/// Elsewhere, a window that is still hidden may not have its monitor's scale yet.
fn true_scale(of_the_window: f64, of_the_monitor: Option<f64>, is_on_wayland: bool) -> f32 {
    of_the_monitor.filter(|_| !is_on_wayland).unwrap_or(of_the_window) as f32
}

#[test]
fn on_wayland_a_screen_at_125_percent_is_not_taken_for_one_at_200() {
    assert_eq!([true, false].map(|is_on_wayland| true_scale(1.25, Some(2.0), is_on_wayland)), [1.25, 2.0]);
}
