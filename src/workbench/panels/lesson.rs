//! A lesson's task and its checks, above the world. They are marked again whenever the file changes.

use egui::{Label, RichText, Ui};

use super::widgets::note;
use crate::scenario::{LESSONS, Lesson};
use crate::workbench::session::Session;
use crate::workbench::theme::{ACCENT, GOOD};

#[derive(Default)]
pub(super) struct LessonPanel {
    /// The task that it is showing.
    task: Option<String>,
    hints: usize,
}

impl LessonPanel {
    pub fn of(session: &Session) -> Self {
        Self { task: session.scenario().lesson.as_ref().map(|lesson| lesson.task.clone()), hints: 0 }
    }

    pub fn is_of(&self, session: &Session) -> bool {
        self.task.is_some() && self.task == Self::of(session).task
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, lesson: &Lesson) {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.label(RichText::new(&session.scenario().plan.about).size(15.0).color(ACCENT));
        ui.add(Label::new(lesson.task.split_whitespace().collect::<Vec<_>>().join(" ")).wrap());
        for hint in lesson.hints.iter().take(self.hints) {
            ui.add(Label::new(RichText::new(format!("Hint: {hint}")).size(12.5).color(ACCENT)).wrap());
        }
        ui.add_space(3.0);
        let mut has_explained = false;
        let (marks, are_fresh) = session.marks();
        for mark in &marks.marks {
            let line = super::marks::line(ui, mark, are_fresh);
            // The first failure is explained, and the others on hovering.
            match &mark.failure {
                Some(why) if !std::mem::replace(&mut has_explained, true) => drop(note(ui, why)),
                Some(why) => drop(line.on_hover_text(why)),
                None => {}
            }
        }
        ui.horizontal(|ui| match session.score() {
            Some([passed, all]) if passed == all && all > 0 => {
                ui.label(RichText::new("Every check passes.").color(GOOD));
                let number =
                    LESSONS.iter().position(|(name, _)| *name == session.scenario().plan.name).map(|place| place + 1);
                if let Some(number) =
                    number.filter(|&number| number < LESSONS.len() && ui.button("Next lesson").clicked())
                {
                    session.open_lesson(number + 1, session.world().seed());
                }
            }
            _ => self.hints += usize::from(self.hints < lesson.hints.len() && ui.button("Show a hint").clicked()),
        });
    }
}
