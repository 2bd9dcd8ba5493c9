//! The list of a tape's brains, with a search and their findings.

use egui::{Button, RichText, ScrollArea, TextEdit, Ui};

use super::super::widgets::{name_widget, note};
use crate::tapes::{Story, Tape};
use crate::text::counted;
use crate::workbench::command::OnTape;
use crate::workbench::session::{OpenTape, Session};
use crate::workbench::theme::{self, ACCENT, FAINT};

const ROW: f32 = 21.0;

#[derive(Default)]
pub(super) struct BrainList {
    search: String,
    only_with_findings: bool,
    /// The brain that was chosen in the last frame. The list scrolls to any other that becomes so.
    last_chosen: usize,
}

impl BrainList {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, open: &OpenTape) {
        let tape = &open.tape;
        let search = TextEdit::singleline(&mut self.search).hint_text("Search by name, state or finding");
        let search = ui.add(search.desired_width(f32::INFINITY));
        name_widget(ui, search.id, "Search the brains");
        match tape.stories.iter().filter(|story| !story.troubles.is_empty()).count() {
            0 => {
                note(ui, format!("{}, and no findings", counted(tape.stories.len() as u64, "brain")));
            }
            count => {
                ui.checkbox(&mut self.only_with_findings, format!("Only the {count} with findings"));
            }
        }

        let wanted = self.search.to_lowercase();
        let is_listed = |&brain: &usize| {
            let story = &tape.stories[brain];
            let has_the_word =
                |word: &str| words_for(tape, story, open.viewing.seconds).any(|it| it.to_lowercase().contains(word));
            (!self.only_with_findings || !story.troubles.is_empty()) && wanted.split_whitespace().all(has_the_word)
        };
        let listed = Vec::from_iter((0..tape.stories.len()).filter(is_listed));
        if listed.is_empty() {
            note(ui, "No brain has that in its name, its state or its findings.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::vertical().id_salt("brains").auto_shrink(false);
        let is_new = std::mem::replace(&mut self.last_chosen, open.viewing.brain) != open.viewing.brain;
        if let Some(row) = listed.iter().position(|&brain| brain == open.viewing.brain).filter(|_| is_new) {
            area = area.vertical_scroll_offset((row as f32 * ROW - ui.available_height() / 2.0).max(0.0));
        }
        area.show_rows(ui, ROW, listed.len(), |ui, rows| {
            for &brain in &listed[rows] {
                if row(ui, session, open, brain) {
                    self.last_chosen = brain;
                }
            }
        });
    }
}

/// What a search can find a brain by.
fn words_for(tape: &Tape, story: &Story, seconds: f64) -> impl Iterator<Item = String> {
    let state = story.stay_at(seconds).map(|stay| tape.chart(stay.version).state(stay.state).name.to_owned());
    [story.name()].into_iter().chain(state).chain(story.troubles.iter().map(|trouble| trouble.kind.to_string()))
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, session: &Session, open: &OpenTape, brain: usize) -> bool {
    let story = &open.tape.stories[brain];
    let is_chosen = brain == open.viewing.brain;
    let state = story.stay_at(open.viewing.seconds).map(|stay| open.tape.chart(stay.version).state(stay.state));
    let state = match state {
        Some(state) if is_chosen => RichText::new(state.name),
        Some(state) => RichText::new(state.name).color(theme::colour(state.colour)),
        None => RichText::new(if open.viewing.seconds < story.span[0] { "not yet" } else { "gone" }).color(FAINT),
    };
    // Each click on a brain's finding goes to its next.
    let later = story.troubles.iter().find(|trouble| is_chosen && trouble.at.tick > open.viewing.tick);
    let (chosen, found) = egui::Sides::new().height(ROW).shrink_left().show(
        ui,
        |ui| {
            let button = ui.add(Button::selectable(is_chosen, (story.name(), state.small())).truncate());
            name_widget(ui, button.id, story.name());
            button.clicked().then_some(OnTape::Choose(brain))
        },
        |ui| {
            let trouble = later.or(story.troubles.first())?;
            let button = ui.small_button(RichText::new(format!("⚠ {}", trouble.kind)).small().color(ACCENT));
            name_widget(ui, button.id, format_args!("{}: {}", story.name(), trouble.kind));
            let hint = format!("{}\nClick to go there.", trouble.text.replace('`', ""));
            button.on_hover_text(hint).clicked().then_some(OnTape::GoTo {
                brain,
                tick: trouble.at.tick,
                shows_the_edit: false,
            })
        },
    );
    chosen.or(found).map(|command| session.send(command)).is_some()
}
