//! A searchable list of the words of machine files, each with its meaning and an example to insert.

use egui::{Button, RichText, TextEdit, Ui, Window};

use super::super::widgets::{note, prose, scrolling, section};
use super::WordList;
use crate::catalogue::ListedWord;
use crate::workbench::theme::{ACCENT, CODE, TEXT};

#[derive(Default)]
pub(super) struct Glossary {
    pub is_open: bool,
    was_open: bool,
    search: String,
}

impl Glossary {
    /// Shows the list in a window. Returns the example that was clicked.
    pub fn show(&mut self, ui: &Ui, place: egui::Pos2, words: &dyn WordList, can_insert: bool) -> Option<String> {
        let mut chosen = None;
        let was_open = std::mem::replace(&mut self.was_open, self.is_open);
        let window = Window::new("Words").open(&mut self.is_open).collapsible(false).default_pos(place);
        window.default_size([380.0, 480.0]).show(ui.ctx(), |ui| {
            let search = TextEdit::singleline(&mut self.search).hint_text("Search, such as: walk");
            let search = ui.add(search.desired_width(f32::INFINITY));
            if !was_open || ui.is_sizing_pass() {
                search.request_focus();
            }
            note(
                ui,
                if can_insert {
                    "Click an example to put it in your field."
                } else {
                    "Click in a field, and then on an example."
                },
            );
            scrolling(ui, "words", |ui| {
                let words = words.about(&self.search);
                if words.is_empty() {
                    note(ui, "No word has that in its name or its meaning.");
                }
                let mut last_section = "";
                for word in &words {
                    if self.search.trim().is_empty() && word.section != last_section {
                        section(ui, word.section);
                        last_section = word.section;
                    }
                    if entry(ui, word, can_insert) {
                        chosen = Some(word.example.clone());
                    }
                }
            });
        });
        chosen
    }
}

/// Returns whether its example was clicked.
fn entry(ui: &mut Ui, word: &ListedWord, can_insert: bool) -> bool {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.add_space(5.0);
    ui.label(RichText::new(&word.usage).monospace().color(ACCENT));
    prose(ui, word.about, 12.5, TEXT);
    let example = Button::new(RichText::new(&word.example).monospace().size(11.5).color(CODE)).wrap();
    ui.add(example).clicked() && can_insert
}
