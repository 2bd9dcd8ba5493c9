//! The workbench's colours, type and sizes.

use egui::{Color32, FontDefinitions, FontFamily, FontId, Stroke, TextStyle};

use crate::space::{Colony, Colour, Side};
use crate::world::World;

pub const BACKDROP: Color32 = Color32::from_rgb(17, 15, 13);
pub const PANEL: Color32 = Color32::from_rgb(31, 28, 25);
pub const CARD: Color32 = Color32::from_rgb(45, 41, 36);
pub const LINE: Color32 = Color32::from_rgb(104, 96, 86);
pub const TEXT: Color32 = Color32::from_rgb(232, 224, 210);
pub const FAINT: Color32 = Color32::from_rgb(158, 149, 136);
pub const ACCENT: Color32 = Color32::from_rgb(245, 190, 85);
pub const CODE: Color32 = Color32::from_rgb(150, 210, 245);
pub const GOOD: Color32 = Color32::from_rgb(135, 220, 135);
pub const BAD: Color32 = Color32::from_rgb(255, 110, 95);

/// The window's size in points, where there is room.
pub const USUAL_SIZE: egui::Vec2 = egui::vec2(1280.0, 720.0);
/// A window smaller than this, in points, is all world.
pub const LEAST_ROOM: egui::Vec2 = egui::vec2(640.0, 300.0);

const COLONIES: [Colour; 6] =
    [[255, 235, 210], [120, 195, 255], [255, 130, 170], [150, 235, 150], [210, 160, 255], [255, 245, 130]];

pub fn colour([red, green, blue]: Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn of_colony(world: &World, colony: Colony) -> Colour {
    let chosen = world.plan().nests.get(colony.index()).and_then(|nest| nest.colour);
    chosen.unwrap_or(COLONIES[colony.index() % COLONIES.len()])
}

pub fn of_side(world: &World, side: Side, colony: Colony) -> Colour {
    match side {
        Side::Nest => of_colony(world, colony),
        Side::Intruder => [90, 235, 255],
        Side::Wild => [170, 255, 110],
        Side::Neutral => [255; 3],
    }
}

pub fn bundled_fonts() -> FontDefinitions {
    // The monospace font has the arrows and signs that the other lacks.
    let mut fonts = FontDefinitions::default();
    let monospace = fonts.families[&FontFamily::Monospace][0].clone();
    fonts.families.entry(FontFamily::Proportional).or_default().push(monospace);
    fonts
}

pub fn apply(context: &egui::Context) {
    context.set_fonts(bundled_fonts());
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // Otherwise, after a slider is dragged, keys would still go to the search box.
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
    });
    context.all_styles_mut(|style| {
        for (kind, size) in
            [(TextStyle::Body, 13.5), (TextStyle::Button, 13.5), (TextStyle::Small, 11.5), (TextStyle::Heading, 18.0)]
        {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        style.spacing.button_padding = egui::vec2(7.0, 3.0);
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        let visuals = &mut style.visuals;
        // A cursor that blinked would need frames while nothing else does.
        visuals.text_cursor.blink = false;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.extreme_bg_color = BACKDROP;
        visuals.faint_bg_color = CARD;
        visuals.weak_text_color = Some(FAINT);
        visuals.selection.bg_fill = Color32::from_rgb(122, 88, 30);
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = TEXT;
        widgets.inactive.fg_stroke.color = TEXT;
        widgets.noninteractive.bg_stroke.color = Color32::from_rgb(58, 53, 47);
        widgets.inactive.weak_bg_fill = Color32::from_rgb(58, 53, 47);
        widgets.inactive.bg_fill = Color32::from_rgb(74, 68, 60);
    });
}
