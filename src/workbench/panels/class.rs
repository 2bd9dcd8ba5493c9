//! The Class view: many learners' files, marked by the open lesson.

use egui::{Button, Grid, RichText, Ui};

use super::widgets::{boxed, note, progress, section, title};
use crate::experiment::gradebook;
use crate::testing::{Mark, Marks};
use crate::workbench::command::{Change, Errand, Keep, Labour, Purpose};
use crate::workbench::session::{Class, Session};
use crate::workbench::theme::{ACCENT, BAD, FAINT, GOOD, LINE};

/// The size of one mark in the table, in points.
const CELL: [f32; 2] = [26.0, 18.0];

#[derive(Default)]
pub(super) struct ClassView {
    /// The file and the check whose failure is shown.
    chosen: Option<(usize, usize)>,
}

impl ClassView {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        title(ui, "Class");
        ui.label(
            "Each file's brain is run in this lesson, against this lesson's checks. Nothing else in a file is used.",
        );
        match session.jobs.judging.class.as_ref().and_then(|class| class.files.progress()) {
            Some(done) if progress(ui, done) => session.send(Labour::StopJudging),
            Some(_) => {}
            None => self.buttons(ui, session),
        }
        let Some(class) = session.jobs.judging.class.as_ref() else { return };
        let is_newly_chosen = self.table(ui, class);
        let chosen = self.chosen.and_then(|(file, check)| {
            let files = class.files.so_far();
            let (name, marks) = files.get(file)?;
            Some((name.clone(), marks.marks.get(check)?.clone()))
        });
        if let Some((file, Mark { name, failure: Some(why), scene, .. })) = chosen {
            boxed(ui, LINE, |ui| {
                ui.label(RichText::new(format!("{file}: {name}")).color(ACCENT));
                super::marks::reason(ui, &why, usize::MAX);
            });
            if let Some(scene) = scene.filter(|_| is_newly_chosen) {
                let caption = format!("{file}, in “{name}”");
                session.send(Change::WatchACheck { caption, scene: Box::new(scene), has_own_machines: false });
            }
        }
    }

    fn buttons(&mut self, ui: &mut Ui, session: &Session) {
        ui.horizontal(|ui| {
            if ui.button(RichText::new("Choose files to mark…").color(ACCENT)).clicked() {
                self.chosen = None;
                session.send(Errand::ChooseFiles(Purpose::Answers));
            }
            if let Some(class) = session.jobs.judging.class.as_ref()
                && ui.button("Gradebook").on_hover_text("As CSV").clicked()
            {
                let bytes = gradebook(&class.checks, &class.files.so_far());
                session.send(Keep::HandOver("csv", Ok(bytes)));
            }
        });
    }

    /// Returns whether a failure was clicked.
    fn table(&mut self, ui: &mut Ui, class: &Class) -> bool {
        section(ui, "Checks");
        for (number, check) in (1..).zip(&class.checks) {
            note(ui, format!("{number}. {}", check.name));
        }
        section(ui, "Marks: click a failure to watch it");
        let mut clicked = None;
        let rows = |ui: &mut Ui| {
            ui.label("");
            for number in 1..=class.checks.len() {
                ui.add_sized(CELL, egui::Label::new(RichText::new(number.to_string()).color(FAINT)));
            }
            ui.end_row();
            for (file, (name, marks)) in class.files.so_far().iter().enumerate() {
                ui.label(String::from_iter(name.chars().take(24))).on_hover_text(name);
                for (check, mark) in marks.marks.iter().enumerate() {
                    let cross = Button::selectable(self.chosen == Some((file, check)), RichText::new("✖").color(BAD));
                    if mark.failure.is_none() {
                        ui.add_sized(CELL, egui::Label::new(RichText::new("✔").color(GOOD)));
                    } else if ui.add_sized(CELL, cross.small()).clicked() {
                        clicked = Some((file, check));
                    }
                }
                total(ui, marks);
                ui.end_row();
            }
        };
        egui::ScrollArea::horizontal()
            .show(ui, |ui| Grid::new("class").striped(true).min_col_width(20.0).show(ui, rows));
        self.chosen = clicked.or(self.chosen);
        clicked.is_some()
    }
}

fn total(ui: &mut Ui, marks: &Marks) {
    let [points, out_of] = marks.points();
    ui.label(format!("{points} of {out_of}"));
    if !marks.left_out.is_empty() {
        ui.label(RichText::new("parts left out").small().color(ACCENT))
            .on_hover_ui(|ui| super::marks::left_out(ui, marks));
    }
}
