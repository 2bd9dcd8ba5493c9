//! The File menu.

use egui::{Button, Ui};

use super::widgets::note;
use crate::scenario::{LESSONS, lesson_title};
use crate::window::keys::{Command, with_command_key};
use crate::window::session::Session;

pub(super) fn file(ui: &mut Ui, session: &mut Session) -> Option<Command> {
    ui.set_min_width(240.0);
    let items = [
        ("Open…", with_command_key("O"), Command::Open),
        ("Save the level", with_command_key("S"), Command::Save),
        ("Save the level as…", with_command_key("Shift+S"), Command::SaveAs),
        ("Save the running world", "F5".to_owned(), Command::SaveWorld),
        ("Screenshot", "P".to_owned(), Command::Screenshot),
        ("Record a GIF", "G".to_owned(), Command::Record),
    ];
    let chosen =
        items.into_iter().filter(|(name, key, _)| ui.add(Button::new(*name).shortcut_text(key)).clicked()).last();
    for (number, path) in session.shelf.recent().into_iter().enumerate() {
        if number == 0 {
            ui.separator();
            note(ui, "Recent");
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = if session.shelf.holds(&path) {
            format!("{} (left unsaved)", name.trim_end_matches(".toml"))
        } else {
            name.into_owned()
        };
        if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
            session.open(&path);
        }
    }
    chosen.map(|(.., command)| command)
}

pub(super) fn lessons(ui: &mut Ui, session: &mut Session) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    for (number, (_, text)) in (1..).zip(LESSONS) {
        if ui.button(format!("{number}. {}", lesson_title(text))).clicked() {
            session.open_lesson(number);
        }
    }
    note(ui, "Each is copied to the working folder. Your own copy is never replaced.");
}
