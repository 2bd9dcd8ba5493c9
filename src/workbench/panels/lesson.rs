//! A lesson's task and its checks, at the top of the left panel. They are marked again whenever the file changes.

use egui::{RichText, ScrollArea, Ui};

use super::widgets::{note, prose, title};
use crate::scenario::{LESSONS, Lesson};
use crate::teaching::Verdict;
use crate::workbench::command::{Keep, Open};
use crate::workbench::session::Session;
use crate::workbench::theme::{ACCENT, GOOD, TEXT};
use crate::workbench::works::Provenance;

/// The most of a panel's height that the lesson takes.
const TALLEST_SHARE: f32 = 0.52;

#[derive(Default)]
pub(super) struct LessonPanel {
    /// How many hints have been revealed.
    hints: usize,
}

impl LessonPanel {
    /// Shows the level's lesson, if it has one, at the top of a panel.
    pub fn show_at_the_top(&mut self, ui: &mut Ui, session: &Session) {
        let Some(lesson) = session.scenario().nearest_lesson() else { return };
        let tallest = TALLEST_SHARE * ui.available_height();
        let area = ScrollArea::vertical().id_salt("lesson").min_scrolled_height(tallest).max_height(tallest);
        area.auto_shrink([false, true]).show(ui, |ui| self.show(ui, session, lesson));
        ui.separator();
    }

    fn show(&mut self, ui: &mut Ui, session: &Session, lesson: &Lesson) {
        ui.spacing_mut().item_spacing.y = 3.0;
        let number = session.built_in_lesson().map(|place| format!("{}. ", place + 1)).unwrap_or_default();
        ui.horizontal_wrapped(|ui| {
            let setter = session.scenario().files_of_the_lesson().last().unwrap_or(session.scenario());
            title(ui, &(number + &setter.plan.about));
            self.next_step(ui, session, lesson);
            if session.scenario().is_an_answer {
                ways_on(ui, session);
            }
        });
        prose(ui, &Vec::from_iter(lesson.task.split_whitespace()).join(" "), 13.5, TEXT);
        for hint in lesson.hints.iter().take(self.hints) {
            prose(ui, &format!("Hint: {hint}"), 13.0, ACCENT);
        }
        ui.add_space(3.0);

        let (verdict @ Verdict { marks, .. }, are_fresh) = super::marks::of(session);
        if marks.marks.is_empty() && !are_fresh {
            note(ui, "Marking…");
        }
        let first_scene = marks.marks.iter().position(|mark| mark.scene.is_some());
        for (number, mark) in marks.marks.iter().enumerate() {
            let line = super::marks::line(ui, session, mark, are_fresh);
            // Of the failed scenes, the first is explained, and the others on hovering.
            match &mark.failure {
                Some(why) if first_scene == Some(number) || mark.scene.is_none() => {
                    ui.scope(|ui| {
                        // An old reason fades and keeps its room, so that the diagram below does not jump.
                        ui.multiply_opacity(if are_fresh { 1.0 } else { 0.3 });
                        super::marks::reason(ui, why, 4);
                    });
                }
                Some(why) => drop(line.on_hover_text(why.replace('`', ""))),
                None => {}
            }
        }
        super::marks::caveats(ui, verdict);
    }

    fn next_step(&mut self, ui: &mut Ui, session: &Session, lesson: &Lesson) {
        if !session.jobs.has_passed(session.scenario()) || !session.scenario().is_an_answer {
            if self.hints < lesson.hints.len() && ui.button("Show a hint").clicked() {
                self.hints += 1;
            }
            return;
        }
        ui.label(RichText::new("✔ Done!").color(GOOD));
        if let Some((next, _)) = session.built_in_lesson().and_then(|place| LESSONS.get(place + 1))
            && ui.button(RichText::new("Next lesson").color(GOOD)).clicked()
        {
            session.send(Open::Lesson(next));
        }
    }
}

/// The button that hands an answer in, and the way back to its task if the user has that too.
fn ways_on(ui: &mut Ui, session: &Session) {
    if ui.button("Hand in").on_hover_text("Get the file to give to your teacher").clicked() {
        session.send(Keep::HandIn);
    }
    let is_in_a_file = !session.is_in_a_page() && session.scenario().base().own_file().is_some();
    if (is_in_a_file || matches!(session.work.origin(), Provenance::Answer(_)))
        && ui.button("Edit the task").on_hover_text("For its teacher. Your answer is kept").clicked()
    {
        session.send(Open::TheTask);
    }
}
