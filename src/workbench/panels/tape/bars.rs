//! A tape's bars: the top one with the game's files, the bottom one with the clock, and one for the diagram's chosen part.

use egui::{Align, Button, ComboBox, Label, Layout, RichText, Ui};

use super::super::widgets::{name_widget, note};
use crate::text::{counted, shortened};
use crate::workbench::command::{Alter, HostRequest, Keep, OnTape, Trigger};
use crate::workbench::keys::with_command_key;
use crate::workbench::numbers::precise_clock_face;
use crate::workbench::panels::transport::{sign, speed, step_and_pause};
use crate::workbench::session::{OpenTape, Session, times_of};
use crate::workbench::theme::{ACCENT, FAINT};

pub(super) fn top(ui: &mut Ui, session: &Session, open: &OpenTape, shows_the_text: &mut bool) {
    ui.horizontal_wrapped(|ui| {
        if ui.button("Close the tape").on_hover_text("Go back to the ants. Your edits are kept").clicked() {
            session.send(OnTape::Close);
        }
        let name = open.name.rsplit(['/', '\\']).next().unwrap_or_default();
        ui.label(RichText::new(shortened(name)).size(15.0).color(ACCENT));
        if open.tape.is_cut_short() {
            ui.label(RichText::new("cut short").color(FAINT)).on_hover_text("It stops with no end, as after a crash");
        }
        ui.separator();

        files(ui, session, open);
        ui.selectable_value(shows_the_text, false, "Diagram");
        ui.selectable_value(shows_the_text, true, "Text").on_hover_text("Edit the file as text (X)");
        let [can_undo, can_redo] = open.edits.has_steps();
        sign(ui, session, ("⮪", "Undo"), can_undo.then_some(Alter::Undo));
        sign(ui, session, ("⮫", "Redo"), can_redo.then_some(Alter::Redo));
        ui.separator();
        saving(ui, session, open);
    });
}

fn files(ui: &mut Ui, session: &Session, open: &OpenTape) {
    let files = open.edits.list();
    let name = |label: &str, is_unsaved: bool| format!("{}{}", shortened(label), if is_unsaved { " •" } else { "" });
    let shown =
        name(&open.edits.shown, files.iter().any(|&(label, is_unsaved)| label == open.edits.shown && is_unsaved));
    let list = ComboBox::from_id_salt("game's files").selected_text(shown).show_ui(ui, |ui| {
        for &(label, is_unsaved) in &files {
            if ui.selectable_label(label == open.edits.shown, name(label, is_unsaved)).clicked() {
                session.send(OnTape::ShowAFile(label.to_owned()));
            }
        }
    });
    name_widget(ui, list.response.id, "The game's files");
}

fn saving(ui: &mut Ui, session: &Session, open: &OpenTape) {
    let home = open.edits.file().home.as_ref();
    let (words, hint) = match home {
        _ if session.is_in_a_page() => ("Download the file", "Then put it in the place of the game's".to_owned()),
        Some(path) => ("Save", format!("Write it to {}", path.display())),
        None => (
            "Save to the game's file…",
            "Choose that file. One that has changed since the tape is left alone".to_owned(),
        ),
    };
    if ui.button(words).on_hover_text(format!("{hint} ({})", with_command_key(ui, "S"))).clicked() {
        session.send(Keep::Save);
    }
    if home.is_some() && ui.button("Save as…").clicked() {
        session.send(HostRequest::ChooseWhereToSave);
    }
    let others = open.edits.list().into_iter().filter(|&(label, is_unsaved)| is_unsaved && label != open.edits.shown);
    let others = Vec::from_iter(others.map(|(label, _)| label.to_owned()));
    if !others.is_empty() {
        ui.label(RichText::new(format!("Also edited: {}", crate::text::some_of(&others))).color(ACCENT));
    }
}

/// The command that goes to the next time that a trigger is set off, or to the last, if there is one.
fn jump(open: &OpenTape, to: Option<Trigger>, is_forward: bool) -> Option<OnTape> {
    open.viewing.next(&open.tape, to, is_forward).map(|_| OnTape::Jump { to, is_forward })
}

pub(super) fn bottom(ui: &mut Ui, session: &Session, open: &OpenTape) {
    let viewing = &open.viewing;
    ui.horizontal(|ui| {
        sign(ui, session, ("⏪", "The last transition (Left)"), jump(open, None, false));
        step_and_pause(ui, session, &viewing.clock);
        sign(ui, session, ("⏩", "The next transition (Right)"), jump(open, None, true));
        speed(ui, session, &viewing.clock);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(
                RichText::new(format!("{}  tick {:<6}", precise_clock_face(viewing.seconds), viewing.tick)).monospace(),
            );
            super::tick::show_the_timeline(ui, session, open);
        });
    });
}

/// How often the chosen brain took the edge or entered the state that is chosen in the diagram, and the way there.
pub(super) fn for_the_chosen_part(ui: &mut Ui, session: &Session, open: &OpenTape, chosen: Option<Trigger>) {
    ui.horizontal(|ui| {
        ui.set_min_height(22.0);
        let what = match chosen {
            Some(Trigger::State(name)) => format!("enters {name}"),
            Some(Trigger::Edge([.., reason])) => format!("takes “{reason}”"),
            None => {
                note(ui, "Click a state or an arrow, to go to the times when it was used or to edit it.");
                return;
            }
        };
        for (words, is_forward) in [("⏪ Last time", false), ("Next time ⏩", true)] {
            let command = jump(open, chosen, is_forward);
            if ui.add_enabled(command.is_some(), Button::new(words)).clicked() {
                command.into_iter().for_each(|command| session.send(command));
            }
        }
        let count = times_of(&open.tape, open.viewing.brain, chosen).count() as u64;
        let name = open.tape.stories[open.viewing.brain].name();
        let sentence = if count == 0 {
            format!("{name} never {what}")
        } else {
            format!("{name} {what} {}", counted(count, "time"))
        };
        ui.add(Label::new(sentence).truncate());
    });
}
