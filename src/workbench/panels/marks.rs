//! The Tests view: each of the level's tests, and why it fails. They run again whenever the level changes.

use egui::{Button, Label, RichText, Ui};

use super::widgets::{boxed, note, prose, report, section, title};
use crate::workbench::checks::{CheckRow, CheckState, Checks, verdict_of};
use crate::workbench::command::Learn;
use crate::workbench::session::Session;
use crate::workbench::theme::{ACCENT, BAD, FAINT, GOOD, LINE, TEXT};

const EXAMPLE: &str = r#"[[tests]]
name = "an ant goes for a leaf"
entities = [
    { species = "ant", at = [100, 100] },
    { species = "leaf", at = [150, 100] },
]
expect = { to = "seeking" }"#;

pub(super) fn show(ui: &mut Ui, session: &Session) {
    let (verdict, are_fresh) = verdict_of(session);
    let marks = &verdict.marks;
    let all = marks.marks.len();
    ui.horizontal(|ui| {
        title(ui, "Tests");
        if !are_fresh {
            ui.label(RichText::new("running…").color(FAINT));
        } else if all > 0 {
            let colour = if marks.passed() == all { GOOD } else { BAD };
            ui.label(RichText::new(format!("{} of {all} pass", marks.passed())).color(colour));
        }
    });
    if all == 0 && are_fresh {
        ui.label("This level has no tests yet. A test sets a small scene, and says what a creature must do in it.");
        note(ui, "Type one at the end of the Text view, like this:");
        boxed(ui, LINE, |ui| {
            ui.add(Label::new(RichText::new(EXAMPLE).monospace()).selectable(true));
        });
        note(ui, "Or click a creature, and press Test beside something that it has done.");
    } else {
        note(ui, "They run again after each change to the level.");
    }
    let checks = Checks::in_full(session);
    for (number, (row, mark)) in checks.rows.iter().zip(&marks.marks).enumerate() {
        line(ui, session, number, row, |_| {});
        if let Some(why) = &mark.failure {
            boxed(ui, LINE, |ui| {
                reason(ui, why);
                if let Some(place) = &mark.place {
                    note(ui, place);
                }
            });
        }
    }
    for caveat in checks.caveats {
        note(ui, caveat);
    }
    for (species, edges) in &marks.untested {
        section(ui, &format!("Edges of {species} with no passing test"));
        for edge in edges {
            note(ui, edge.replacen("->", "→", 1));
        }
    }
}

/// Shows a check's name, after a sign for its result. `more` adds to the end of the line.
pub(super) fn line(ui: &mut Ui, session: &Session, number: usize, row: &CheckRow, more: impl FnOnce(&mut Ui)) {
    let (sign, colour) = match row.standing {
        CheckState::Untried => ("☐", FAINT),
        CheckState::Marking => ("…", FAINT),
        CheckState::Passes => ("✔", GOOD),
        CheckState::Fails => ("✖", ACCENT),
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.label(RichText::new(sign).color(colour));
        prose(ui, &row.name, 13.5, TEXT);
        if row.is_hidden {
            ui.label(RichText::new("hidden").small().color(FAINT)).on_hover_text("Learners are not given this check");
        }
        if row.can_be_watched {
            let button = ui.add_enabled(row.standing == CheckState::Fails, Button::new("Show me").small());
            if button.on_hover_text("Play this check's scene").clicked() {
                session.send(Learn::Watch(number));
            }
        }
        more(ui);
    });
}

/// Shows why a check failed.
pub(super) fn reason(ui: &mut Ui, why: &str) {
    let (first, rest) = why.split_once('\n').unwrap_or((why, ""));
    prose(ui, &first.replace("->", "→"), 13.0, BAD);
    if !rest.is_empty() {
        report(ui, rest, FAINT);
    }
}

#[test]
fn the_example_passes() {
    let scenario = crate::Scenario::from_toml(EXAMPLE, &crate::Catalogue::builtin()).unwrap();
    assert_eq!(crate::job::finish(crate::testing::Marks::of(&scenario, &crate::files::Disk)).passed(), 1);
}
