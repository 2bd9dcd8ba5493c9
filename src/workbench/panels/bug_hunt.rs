//! The Check view: many seeds of the level, and each different finding once.

use egui::{CursorIcon, DragValue, ProgressBar, RichText, Sense, Ui};

use super::widgets::{boxed, note, prose, section, seeds, title};
use crate::testing::Survey;
use crate::text::counted;
use crate::time::Tick;
use crate::workbench::command::{Alter, JobCommand};
use crate::workbench::session::{BugHunt, Session};
use crate::workbench::theme::{ACCENT, BAD, GOOD, TEXT};
use crate::world::{Edge, Finding};

pub(super) struct BugHuntView {
    seeds: u64,
    seconds: u32,
}

impl Default for BugHuntView {
    fn default() -> Self {
        Self { seeds: 20, seconds: 120 }
    }
}

impl BugHuntView {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        title(ui, "Check");
        ui.label("It runs the level on many seeds, and looks for creatures that are stuck, flapping or in a loop.");
        ui.add_space(4.0);
        ui.horizontal(|ui| match session.jobs.bug_hunt.as_ref().and_then(BugHunt::progress) {
            Some(done) => {
                if ui.button("Cancel").clicked() {
                    session.send(JobCommand::CancelTheHunt);
                }
                ui.add(ProgressBar::new(done).show_percentage());
            }
            None => {
                if ui.button(RichText::new("Look for bugs").color(ACCENT)).clicked() {
                    session.send(JobCommand::HuntBugs { seeds: self.seeds, length: Tick(self.seconds * Tick::SECOND) });
                }
                ui.label("on");
                seeds(ui, &mut self.seeds, 1000);
                ui.label("of");
                ui.add(DragValue::new(&mut self.seconds).range(1..=3600).suffix(" s"));
            }
        });
        let chosen = match session.jobs.bug_hunt.as_ref() {
            Some(BugHunt { survey: Some(Ok(survey)), seeds, .. }) => report(ui, survey, *seeds),
            Some(BugHunt { survey: Some(Err(error)), .. }) => {
                prose(ui, &error.in_a_line(), 13.5, BAD);
                None
            }
            _ => None,
        };
        if let Some(finding) = chosen {
            session.send(Alter::Replay(finding));
        }
    }
}

/// Returns the finding that is clicked.
fn report(ui: &mut Ui, survey: &Survey, seeds: u64) -> Option<Finding> {
    let seeds = counted(seeds, "seed");
    let mut chosen = None;
    ui.add_space(6.0);
    if survey.findings.is_empty() {
        ui.label(RichText::new(format!("✔ No findings in {seeds}.")).color(GOOD));
    }
    for (finding, count) in &survey.findings {
        let card = boxed(ui, ACCENT, |ui| {
            ui.label(RichText::new(format!("⚠ {}, in {count} of {seeds}", finding.kind)).color(ACCENT));
            prose(ui, &finding.text, 12.5, TEXT);
            note(ui, format!("Click to go to {:.1} s of seed {}.", finding.tick.seconds(), finding.seed));
        });
        if card.interact(Sense::CLICK).on_hover_cursor(CursorIcon::PointingHand).clicked() {
            chosen = Some(finding.clone());
        }
    }
    let never_fired = survey.edges.never_fired();
    if !never_fired.is_empty() {
        section(ui, "Edges that never fired, which may be no fault");
    }
    for edge @ Edge { species, from, to, reason, .. } in never_fired {
        note(ui, format!("{species}: {from} → {to} ({reason}): {}", edge.why_it_never_fired()));
    }
    chosen
}
