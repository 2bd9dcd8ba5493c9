//! The File and Lessons menus.

use std::path::Path;

use egui::{Button, RichText, ScrollArea, Ui};

use super::widgets::note;
use crate::scenario::{LESSONS, lesson_title};
use crate::workbench::keys::{Request, with_command_key};
use crate::workbench::session::Session;
use crate::workbench::theme::GOOD;

pub(super) fn file(ui: &mut Ui, session: &mut Session) -> Option<Request> {
    ui.set_min_width(240.0);
    let key = |key: &str| with_command_key(ui, key);
    let items = match session.is_in_a_page() {
        false => [
            ("Open…", key("O"), Request::Open),
            ("Save the level", key("S"), Request::Save),
            ("Save the level as…", key("Shift+S"), Request::SaveAs),
            ("Save the running world", "F5".to_owned(), Request::SaveWorld),
            ("Screenshot", "P".to_owned(), Request::Screenshot),
            ("Record a GIF", "G".to_owned(), Request::Record),
        ],
        true => [
            ("Open…", key("O"), Request::Open),
            ("Download the level", key("S"), Request::Save),
            ("Copy a link", String::new(), Request::Link),
            ("Save as a page", String::new(), Request::Page),
            ("Download the running world", "V".to_owned(), Request::SaveWorld),
            ("Screenshot", "P".to_owned(), Request::Screenshot),
        ],
    };
    let chosen =
        items.into_iter().filter(|(name, key, _)| ui.add(Button::new(*name).shortcut_text(key)).clicked()).last();
    let recent = session.shelf.recent();
    if !recent.is_empty() {
        ui.separator();
        note(ui, if session.is_in_a_page() { "Kept in this browser" } else { "Recent" });
        let list = ScrollArea::vertical().min_scrolled_height(210.0).max_height(210.0);
        list.show(ui, |ui| {
            for path in &recent {
                recent_file(ui, session, path);
            }
        });
    }
    if session.is_in_a_page() && recent.iter().any(|path| session.file() != Some(path)) {
        ui.menu_button("Delete from this browser", |ui| {
            for path in recent.iter().filter(|&path| session.file() != Some(path)) {
                if ui.button(path.display().to_string()).on_hover_text("This can't be undone").clicked() {
                    session.shelf.files.remove(path);
                }
            }
        });
    }
    chosen.map(|(.., request)| request)
}

fn recent_file(ui: &mut Ui, session: &mut Session, path: &Path) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = match session.shelf.holds(path) {
        true => format!("{} (left unsaved)", name.trim_end_matches(".toml")),
        false => name.into_owned(),
    };
    if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
        session.open(path);
    }
}

pub(super) fn lessons(ui: &mut Ui, session: &mut Session) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    for (number, (name, text)) in (1..).zip(LESSONS) {
        let tick = RichText::new(if session.shelf.is_finished(name) { "✔" } else { "" }).color(GOOD);
        if ui.add(Button::new(format!("{number}. {}", lesson_title(text))).right_text(tick)).clicked() {
            session.open_lesson(name.as_ref(), session.world().seed());
        }
    }
    note(ui, "You get a copy of each to work in, which is never replaced.");
}
