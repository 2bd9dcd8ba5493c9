//! A lesson's task and its checks, at the top of the left panel. They are marked again whenever the file changes.

use egui::{RichText, ScrollArea, Ui};

use super::widgets::{note, prose, title};
use crate::scenario::{LESSONS, Lesson};
use crate::workbench::command::Open;
use crate::workbench::session::Session;
use crate::workbench::theme::{ACCENT, GOOD, TEXT};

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
        let Some(lesson) = session.scenario().lesson.as_ref() else { return };
        let tallest = TALLEST_SHARE * ui.available_height();
        let area = ScrollArea::vertical().id_salt("lesson").min_scrolled_height(tallest).max_height(tallest);
        area.auto_shrink([false, true]).show(ui, |ui| self.show(ui, session, lesson));
        ui.separator();
    }

    fn show(&mut self, ui: &mut Ui, session: &Session, lesson: &Lesson) {
        ui.spacing_mut().item_spacing.y = 3.0;
        let number = session.built_in_lesson().map(|place| format!("{}. ", place + 1)).unwrap_or_default();
        ui.horizontal_wrapped(|ui| {
            title(ui, &(number + &session.scenario().plan.about));
            self.next_step(ui, session, lesson);
        });
        prose(ui, &Vec::from_iter(lesson.task.split_whitespace()).join(" "), 13.5, TEXT);
        for hint in lesson.hints.iter().take(self.hints) {
            prose(ui, &format!("Hint: {hint}"), 13.0, ACCENT);
        }
        ui.add_space(3.0);

        let (marks, are_fresh) = super::marks::of(session);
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
        super::marks::left_out(ui, marks);
    }

    fn next_step(&mut self, ui: &mut Ui, session: &Session, lesson: &Lesson) {
        if !session.jobs.has_passed(session.scenario()) {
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
