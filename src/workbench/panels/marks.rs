//! The Tests view: each of the level's tests, and why it fails. They run again whenever the level changes.

use egui::{Label, Response, RichText, Ui};

use super::widgets::{boxed, note, section, title};
use crate::testing::Mark;
use crate::workbench::session::Session;
use crate::workbench::theme::{BAD, FAINT, GOOD, LINE, TEXT};

const EXAMPLE: &str = r#"[[tests]]
name = "an ant goes for a leaf"
entities = [
    { species = "ant", at = [100, 100] },
    { species = "leaf", at = [150, 100] },
]
expect = { to = "seeking" }"#;

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let (marks, are_fresh) = session.marks();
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
        boxed(ui, LINE, |ui| drop(ui.add(Label::new(RichText::new(EXAMPLE).monospace()).selectable(true))));
        note(ui, "Or click a creature, and press Test beside something that it has done.");
    } else {
        note(ui, "They run again after each change to the level.");
    }
    for mark in &marks.marks {
        line(ui, mark, are_fresh);
        if let Some(why) = &mark.failure {
            boxed(ui, LINE, |ui| {
                ui.add(Label::new(RichText::new(why).size(12.5)).wrap().selectable(true));
                mark.place.iter().for_each(|place| drop(note(ui, place)));
            });
        }
    }
    for (species, edges) in &marks.untested {
        section(ui, &format!("Edges of {species} with no passing test"));
        edges.iter().for_each(|edge| drop(note(ui, edge.replacen("->", "→", 1))));
    }
}

/// A check's name, after a sign that says how it did.
pub(super) fn line(ui: &mut Ui, mark: &Mark, is_fresh: bool) -> Response {
    let (sign, colour) = match (is_fresh, &mark.failure) {
        (false, _) => ("…", FAINT),
        (true, None) => ("✔", GOOD),
        (true, Some(_)) => ("✖", BAD),
    };
    let line = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.label(RichText::new(sign).color(colour));
        ui.label(RichText::new(&mark.name).color(TEXT));
    });
    line.response
}

#[test]
fn the_example_passes() {
    let scenario = crate::Scenario::from_toml(EXAMPLE, &crate::Catalogue::builtin()).unwrap();
    assert_eq!(crate::job::finish(crate::testing::Marks::of(&scenario, &crate::files::Disk)).passed(), 1);
}
