//! A lesson's task and its checks, above the world. They are marked again whenever the file changes.

use std::sync::Arc;
use std::thread::JoinHandle;

use egui::{Label, RichText, Ui};

use super::widgets::note;
use crate::scenario::{LESSONS, Lesson};
use crate::testing::Marks;
use crate::window::session::Session;
use crate::window::theme::{ACCENT, BAD, FAINT, GOOD, TEXT};

#[derive(Default)]
pub(super) struct LessonPanel {
    marks: Marks,
    /// Marking a goal takes a while, so it goes on beside the window.
    marking: Option<JoinHandle<Marks>>,
    /// Which reading of the file is marked, or being marked.
    marked: Option<Arc<Lesson>>,
    hints: usize,
}

impl LessonPanel {
    pub fn is_of(&self, session: &Session) -> bool {
        self.marked
            .as_ref()
            .zip(session.scenario.lesson.as_ref())
            .is_some_and(|(marked, lesson)| marked.task == lesson.task)
    }

    /// How many checks pass, and how many there are, once that is known.
    pub fn score(&self) -> Option<[usize; 2]> {
        (self.marked.is_some() && self.marking.is_none()).then(|| [self.marks.passed(), self.marks.marks.len()])
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, lesson: &Arc<Lesson>) {
        self.keep_up(session, lesson);
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.label(RichText::new(&session.scenario.plan.about).size(15.0).color(ACCENT));
        ui.add(Label::new(lesson.task.split_whitespace().collect::<Vec<_>>().join(" ")).wrap());
        for hint in lesson.hints.iter().take(self.hints) {
            ui.add(Label::new(RichText::new(format!("Hint: {hint}")).size(12.5).color(ACCENT)).wrap());
        }
        ui.add_space(3.0);
        let mut has_explained = false;
        for mark in &self.marks.marks {
            let (sign, colour) = match (&self.marking, &mark.failure) {
                (Some(_), _) => ("…", FAINT),
                (None, None) => ("✔", GOOD),
                (None, Some(_)) => ("✖", BAD),
            };
            let line = ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().interact_size.y = 16.0;
                ui.label(RichText::new(sign).color(colour));
                ui.label(RichText::new(&mark.name).color(TEXT));
            });
            // The first failure is explained, and the others on hovering.
            match &mark.failure {
                Some(why) if !std::mem::replace(&mut has_explained, true) => drop(note(ui, why)),
                Some(why) => drop(line.response.on_hover_text(why)),
                None => {}
            }
        }
        ui.horizontal(|ui| match self.score() {
            Some([passed, all]) if passed == all && all > 0 => {
                ui.label(RichText::new("Every check passes.").color(GOOD));
                let number =
                    LESSONS.iter().position(|(name, _)| *name == session.scenario.plan.name).map(|place| place + 1);
                if let Some(number) =
                    number.filter(|&number| number < LESSONS.len() && ui.button("Next lesson").clicked())
                {
                    session.open_lesson(number + 1);
                }
            }
            _ => self.hints += usize::from(self.hints < lesson.hints.len() && ui.button("Show a hint").clicked()),
        });
    }

    fn keep_up(&mut self, session: &Session, lesson: &Arc<Lesson>) {
        if let Some(marking) = self.marking.take_if(|marking| marking.is_finished()) {
            self.marks = marking.join().unwrap_or_default();
        }
        if self.marking.is_none() && self.marked.as_ref().is_none_or(|marked| !Arc::ptr_eq(marked, lesson)) {
            let scenario = session.scenario.clone();
            (self.marking, self.marked) =
                (Some(std::thread::spawn(move || Marks::of(&scenario))), Some(lesson.clone()));
        }
    }
}
