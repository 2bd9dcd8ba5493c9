//! Handing a task out, and an answer in: the bar that shows that a task is being edited, and the card that asks a name.

use egui::{Button, Id, Key, Modal, RichText, TextEdit, Ui};

use super::widgets::{name_widget, note, prose, title};
use crate::teaching::{Task, checked_name};
use crate::workbench::command::{Command, Keep, Open};
use crate::workbench::session::Session;
use crate::workbench::theme::{ACCENT, BACKDROP, BAD, TEXT};

pub(super) fn editing_a_task(ui: &mut Ui, session: &Session) {
    ui.visuals_mut().widgets.inactive.weak_bg_fill = BACKDROP;
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new("✏ You are editing the task.").color(ACCENT).strong());
        let try_it = ui.button("Try it").on_hover_text("Solve it in an answer of your own. The task stays as it is");
        if try_it.clicked() {
            session.send(Open::AnAnswer);
        }
        ui.menu_button("Hand out", |ui| ways_to_hand_out(ui, session));
        match session.jobs.verdict_on(session.scenario()) {
            Some(verdict) if verdict.is_a_pass() => {
                ui.colored_label(BAD, "Its starter passes every check, so it gives the answer away.")
            }
            _ => ui.colored_label(TEXT, "Its machines are what every learner starts from."),
        };
    });
}

fn ways_to_hand_out(ui: &mut Ui, session: &Session) {
    ui.set_width(260.0);
    let in_a_page = [("As a link", Keep::CopyALink), ("As a page", Keep::SaveAsAPage)];
    let ways = in_a_page.into_iter().filter(|_| session.is_in_a_page()).chain([("As a file", Keep::HandOut)]);
    for (name, command) in ways {
        if ui.button(name).clicked() {
            session.send(command);
        }
    }
    match Task::of(session.scenario()).check() {
        Ok(()) => note(ui, "Learners get no hidden check, no comment, and nothing of your own answer."),
        Err(error) => prose(ui, &format!("It can't be marked yet: {}", error.in_a_line()), 12.5, BAD),
    };
}

pub(super) struct NameCard {
    typed: String,
    /// Whether the name was asked for so that the level can be handed in.
    then_hands_in: bool,
}

impl NameCard {
    pub fn new(session: &Session, then_hands_in: bool) -> Self {
        Self { typed: session.author().unwrap_or_default(), then_hands_in }
    }

    /// Returns whether it is done with.
    pub fn show(&mut self, ui: &Ui, session: &Session) -> bool {
        let card = Modal::new(Id::new("name")).show(ui.ctx(), |ui| {
            ui.set_width(320.0);
            title(ui, "What is your name?");
            note(ui, "It goes into the files that you hand in, so that your teacher knows whose they are. It goes into no link.");
            let field = ui.add(TextEdit::singleline(&mut self.typed).char_limit(100).desired_width(f32::INFINITY));
            name_widget(ui, field.id, "Your name");
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            field.request_focus();
            ui.horizontal(|ui| self.buttons(ui, is_entered)).inner
        });
        let is_done = card.inner.is_some() || card.should_close();
        card.inner.into_iter().flatten().for_each(|command| session.send(command));
        is_done
    }

    fn buttons(&self, ui: &mut Ui, is_entered: bool) -> Option<Vec<Command>> {
        let is_a_name = checked_name(&self.typed).is_ok();
        let accept =
            Button::new(RichText::new(if self.then_hands_in { "Use this name" } else { "Keep it" }).color(ACCENT));
        if ui.add_enabled(is_a_name, accept).clicked() || (is_entered && is_a_name) {
            let hand_in = self.then_hands_in.then_some(Keep::HandIn);
            return Some([Keep::Sign(self.typed.clone())].into_iter().chain(hand_in).map(Command::from).collect());
        }
        if self.then_hands_in && ui.button("With no name").clicked() {
            return Some(vec![Keep::HandInWithNoName.into()]);
        }
        ui.button("Cancel").clicked().then(Vec::new)
    }
}
