//! The Class view: many learners' files, marked by the open task.

use egui::{Align, Button, Label, Layout, RichText, Ui};

use super::widgets::{boxed, choose_files, name_widget, note, progress, prose, section, title};
use crate::teaching::{FileFlag, LevelRole, Marker, Pile, Row, Task};
use crate::testing::{Mark, USUAL_SEEDS};
use crate::text::{counted, some_of, visible};
use crate::workbench::command::{Alter, JobCommand, Keep, Open, Purpose};
use crate::workbench::session::{Class, Session};
use crate::workbench::theme::{ACCENT, BAD, FAINT, GOOD, LINE, TEXT};

#[derive(Default)]
pub(super) struct ClassView {
    /// What a class would be marked by now.
    marker: Option<Marker>,
    /// The learner and the check whose failure is shown.
    chosen: Option<(String, usize)>,
}

impl ClassView {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        let level = session.scenario();
        self.marker.take_if(|marker| !marker.task.is_that_of(level));
        title(ui, "Class");
        what_it_marks_by(ui, session, self.marker.get_or_insert_with(|| Marker::new(Task::of(level), USUAL_SEEDS)));
        ui.add_space(6.0);
        let Some(class) = &session.jobs.judging.class else {
            let words = RichText::new("Choose files to mark…").color(ACCENT);
            ui.horizontal(|ui| choose_files(ui, session, words, Purpose::Answers));
            note(ui, "Or drop them here. The zip that Moodle or Canvas gives will do as it is. Nothing is stored.");
            return;
        };
        state_of_the_marks(ui, session, class);
        let is_current = class.marker.task.is_that_of(level);
        ui.multiply_opacity(if is_current { 1.0 } else { 0.45 });
        for row in class.rows.so_far().iter() {
            boxed(ui, LINE, |ui| self.row(ui, session, row));
        }
        if !class.passed_over.is_empty() {
            note(ui, format!("Passed over, as they are neither .toml nor .txt: {}", some_of(&class.passed_over)));
        }
    }

    fn row(&mut self, ui: &mut Ui, session: &Session, row @ Row { learner, verdict, .. }: &Row) {
        ui.spacing_mut().item_spacing.y = 3.0;
        let [points, out_of] = verdict.points();
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            ui.label(RichText::new(format!("{points} of {out_of}")).color(if verdict.is_a_pass() {
                GOOD
            } else {
                TEXT
            }));
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.add(Label::new(RichText::new(visible(learner)).color(ACCENT)).wrap())
                    .on_hover_text(visible(&row.file));
            });
        });
        ui.horizontal_wrapped(|ui| {
            for (number, mark) in verdict.marks.marks.iter().enumerate().filter(|_| verdict.forfeit.is_none()) {
                self.check(ui, session, learner, number, mark);
            }
            for flag in row.flags() {
                let colour = if flag == FileFlag::Identical { ACCENT } else { BAD };
                ui.label(RichText::new(format!("⚑ {}", flag.name())).color(colour));
            }
        });
        let chosen = self.chosen.as_ref().filter(|(whose, _)| whose == learner);
        let failure = chosen.and_then(|&(_, number)| verdict.marks.marks.get(number)?.failure.as_ref());
        if let Some(why) = verdict.forfeit.as_ref().map(|(_, why)| why).or(failure) {
            ui.push_id(learner, |ui| super::marks::reason(ui, why));
        }
        for text in row.notes() {
            note(ui, visible(text));
        }
        if !verdict.left_out.is_empty() {
            note(ui, format!("Left out, as only the brain is marked: {}", some_of(&verdict.left_out)));
        }
    }

    fn check(&mut self, ui: &mut Ui, session: &Session, learner: &str, number: usize, mark: &Mark) {
        if mark.failure.is_none() {
            ui.label(RichText::new(format!("✔ {}", number + 1)).color(GOOD)).on_hover_text(&mark.name);
            return;
        }
        let this = (learner.to_owned(), number);
        let cross = RichText::new(format!("✖ {}", number + 1)).color(BAD);
        let button = ui.add(Button::new(cross).small().selected(self.chosen.as_ref() == Some(&this)));
        name_widget(ui, button.id, format_args!("{learner} fails check {}", number + 1));
        if button.on_hover_text(format!("{}\nClick to see why, and to watch it.", mark.name)).clicked() {
            self.chosen = Some(this);
            if let Some(scene) = mark.scene.clone() {
                let caption = format!("{}, in “{}”", visible(learner), mark.name);
                session.send(Alter::WatchACheck { caption, scene: Box::new(scene), has_own_machines: false });
            }
        }
    }
}

fn what_it_marks_by(ui: &mut Ui, session: &Session, marker: &Marker) {
    let checks = marker.checks();
    let hidden = checks.iter().filter(|check| check.is_hidden).count();
    let hidden = if hidden == 0 { "none hidden".to_owned() } else { format!("{hidden} of them hidden") };
    let (task, file) = (marker.task.title(), &marker.task.level.plan.name);
    let count = counted(checks.len() as u64, "check");
    prose(ui, &format!("It marks by “{task}”, as `{file}` has it: {count}, {hidden}."), 13.5, TEXT);
    for (number, Mark { name, points, is_hidden, .. }) in (1..).zip(&checks) {
        note(ui, format!("{number}. {name} ({points}{})", if *is_hidden { ", hidden" } else { "" }));
    }
    if LevelRole::of(session.scenario()) == LevelRole::Answer {
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new("Your own answer plays no part.").small().color(FAINT));
            if ui.small_button("Edit the task").clicked() {
                session.send(Open::TheTask);
            }
        });
    }
}

/// Says how far the marks can be trusted. They can be taken away only once they are whole and current.
fn state_of_the_marks(ui: &mut Ui, session: &Session, class: &Class) {
    let (done, all) = (class.rows.so_far().len(), counted(class.rows.total as u64, "learner"));
    let unfinished = match class.rows.progress() {
        _ if !class.marker.task.is_that_of(session.scenario()) => {
            Some(("These marks are out of date: the task is not the one that gave them.".to_owned(), "Mark again"))
        }
        Some(share) => {
            ui.label(format!("Marking: {done} of {all} so far."));
            return if progress(ui, share) {
                session.send(JobCommand::StopJudging)
            };
        }
        None if !class.rows.are_all_in() => {
            Some((format!("Stopped, with only {done} of {all} marked."), "Mark the rest"))
        }
        None => None,
    };
    if let Some((words, verb)) = &unfinished {
        boxed(ui, BAD, |ui| {
            prose(ui, words, 13.5, BAD);
            if ui.button(*verb).clicked() {
                session.send(JobCommand::Judge(Purpose::Answers, Ok(Pile::default())));
            }
        });
    }
    ui.horizontal_wrapped(|ui| {
        choose_files(ui, session, RichText::new("Add late files…").color(ACCENT), Purpose::Answers);
        ui.add_enabled_ui(unfinished.is_none() && !class.is_writing_feedback(), |ui| {
            if ui.button("Gradebook").on_hover_text("As CSV").clicked() {
                session.send(Keep::Gradebook);
            }
            if ui.button("Feedback").on_hover_text("A zip, with a page for each learner").clicked() {
                session.send(JobCommand::WriteFeedback);
            }
        });
        if ui.button("Clear").on_hover_text("Start again with another class").clicked() {
            session.send(JobCommand::ForgetTheClass);
        }
    });
    match class.is_writing_feedback() {
        true => section(ui, "Writing the feedback…"),
        false if unfinished.is_none() => section(ui, &format!("{all} marked. Click a ✖ to see why")),
        false => {}
    }
}
