//! A lesson's task and its checks, at the top of the left panel.

use egui::{Align, Button, RichText, ScrollArea, Ui};

use super::widgets::{main_button, note, prose, report, section, title};
use crate::scenario::EditingBy;
use crate::workbench::briefing::Briefing;
use crate::workbench::checks::{CheckState, Checks, WhyFailed};
use crate::workbench::command::{Keep, Learn, Open};
use crate::workbench::session::Session;
use crate::workbench::theme::{ACCENT, CODE, GOOD, TEXT};
use crate::workbench::works::Provenance;

/// The most of a panel's height that the lesson takes.
const TALLEST_SHARE: f32 = 0.52;

#[derive(Default)]
pub(super) struct LessonPanel {
    /// The check whose facts have been asked for, by its place in the list.
    detailed: Option<usize>,
    /// How many hints there were in the last frame, and how many checks passed and failed. What is new is scrolled to.
    last_hints: usize,
    last_score: [usize; 2],
}

impl LessonPanel {
    /// Shows the level's lesson, if it has one, at the top of a panel.
    pub fn show_at_the_top(&mut self, ui: &mut Ui, session: &Session, editing_by: EditingBy) {
        let Some(briefing) = Briefing::of(session, editing_by) else { return };
        let lowest = ui.cursor().top() + TALLEST_SHARE * ui.available_height();
        ui.horizontal_wrapped(|ui| {
            title(ui, &briefing.title);
            buttons(ui, session, &briefing);
        });
        let tallest = lowest - ui.cursor().top();
        let area = ScrollArea::vertical().id_salt("lesson").min_scrolled_height(tallest).max_height(tallest);
        area.auto_shrink([false, true]).animated(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            self.instructions(ui, &briefing);
            self.checks(ui, session);
        });
        ui.separator();
    }

    fn instructions(&mut self, ui: &mut Ui, briefing: &Briefing) {
        prose(ui, &briefing.task, 13.5, TEXT);
        ui.add_space(2.0);
        for (number, step) in (1..).zip(&briefing.steps) {
            ui.horizontal_top(|ui| {
                ui.label(RichText::new(format!("{number}.")).color(ACCENT));
                prose(ui, step, 13.5, TEXT);
            });
        }
        let last = briefing.hints.iter().map(|hint| prose(ui, &format!("Hint: {hint}"), 13.0, CODE)).last();
        let is_new = std::mem::replace(&mut self.last_hints, briefing.hints.len()) < briefing.hints.len();
        if let Some(hint) = last.filter(|_| is_new) {
            hint.scroll_to_me(None);
        }
    }

    fn checks(&mut self, ui: &mut Ui, session: &Session) {
        let checks = Checks::of(session);
        let list = ui.scope(|ui| {
            section(ui, "It is done when");
            let first_failure = checks.rows.iter().position(|row| row.why.is_some());
            for (number, row) in checks.rows.iter().enumerate() {
                let is_detailed = self.detailed == Some(number);
                super::marks::line(ui, session, number, row, |ui| {
                    if row.why.is_some() && ui.add(Button::new("Why?").small().selected(is_detailed)).clicked() {
                        self.detailed = Some(number).filter(|_| !is_detailed);
                    }
                });
                if let Some(why) = row.why.as_ref().filter(|_| is_detailed || first_failure == Some(number)) {
                    explain(ui, why, row.standing, is_detailed);
                }
            }
            if checks.count(CheckState::Untried) > 0 && ui.small_button("Check now").clicked() {
                session.send(Learn::Check);
            }
            for caveat in &checks.caveats {
                note(ui, caveat);
            }
        });
        let score = [CheckState::Passes, CheckState::Fails].map(|standing| checks.count(standing));
        if score != [0, 0] && std::mem::replace(&mut self.last_score, score) != score {
            let is_too_tall = list.response.rect.height() > ui.clip_rect().height();
            list.response.scroll_to_me(is_too_tall.then_some(Align::Min));
        }
    }
}

fn explain(ui: &mut Ui, WhyFailed { advice, facts }: &WhyFailed, standing: CheckState, with_the_facts: bool) {
    ui.scope(|ui| {
        // An old reason fades and keeps its room, so that the diagram below does not jump.
        ui.multiply_opacity(if standing == CheckState::Fails { 1.0 } else { 0.3 });
        prose(ui, advice, 13.0, ACCENT);
        if with_the_facts && !facts.is_empty() {
            report(ui, &facts.join("\n"), TEXT);
        }
    });
}

fn buttons(ui: &mut Ui, session: &Session, briefing: &Briefing) {
    if briefing.is_done {
        ui.label(RichText::new("✔ Done!").color(GOOD));
    } else if briefing.hints_left > 0 && ui.button("Show a hint").clicked() {
        session.send(Learn::AnotherHint);
    }
    if let Some(next) = briefing.next
        && ui.add(main_button("Next lesson")).clicked()
    {
        session.send(Open::Lesson(next));
    }
    if !session.scenario().is_an_answer {
        return;
    }
    if !session.is_untried() && ui.button("Hand in").on_hover_text("Get the file to give to your teacher").clicked() {
        session.send(Keep::HandIn);
    }
    let is_in_a_file = !session.is_in_a_page() && session.scenario().base().own_file().is_some();
    if (is_in_a_file || matches!(session.work.origin(), Provenance::Answer(_)))
        && ui.button("Edit the task").on_hover_text("For its teacher. Your answer is kept").clicked()
    {
        session.send(Open::TheTask);
    }
}
