//! The Tests view: each of the level's tests, and why it fails. They run again whenever the level changes.

use egui::{Button, Label, Response, RichText, Ui};

use super::widgets::{boxed, note, prose, report, section, title};
use crate::teaching::{Flag, Verdict};
use crate::testing::Mark;
use crate::workbench::command::{Change, Labour};
use crate::workbench::session::Session;
use crate::workbench::theme::{BAD, FAINT, GOOD, LINE, TEXT};

const EXAMPLE: &str = r#"[[tests]]
name = "an ant goes for a leaf"
entities = [
    { species = "ant", at = [100, 100] },
    { species = "leaf", at = [150, 100] },
]
expect = { to = "seeking" }"#;

/// The latest verdict, and whether it is on the level as it is now. If it is not, a new one is asked for.
pub(super) fn of(session: &Session) -> (&Verdict, bool) {
    if !session.jobs.has_begun_to_mark(session.scenario()) {
        session.send(Labour::Mark);
    }
    (&session.jobs.verdict, session.jobs.verdict_on(session.scenario()).is_some())
}

pub(super) fn show(ui: &mut Ui, session: &Session) {
    let (verdict @ Verdict { marks, .. }, are_fresh) = of(session);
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
        line(ui, session, mark, are_fresh);
        if let Some(why) = &mark.failure {
            boxed(ui, LINE, |ui| {
                reason(ui, why, usize::MAX);
                if let Some(place) = &mark.place {
                    note(ui, place);
                }
            });
        }
    }
    caveats(ui, verdict);
    for (species, edges) in &marks.untested {
        section(ui, &format!("Edges of {species} with no passing test"));
        for edge in edges {
            note(ui, edge.replacen("->", "→", 1));
        }
    }
}

/// Shows a check's name, after a sign for its result.
pub(super) fn line(ui: &mut Ui, session: &Session, mark: &Mark, is_fresh: bool) -> Response {
    let (sign, colour) = match (is_fresh, &mark.failure) {
        (false, _) => ("…", FAINT),
        (true, None) => ("✔", GOOD),
        (true, Some(_)) => ("✖", BAD),
    };
    let line = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.label(RichText::new(sign).color(colour));
        prose(ui, &mark.name, 13.5, TEXT);
        if mark.is_hidden {
            ui.label(RichText::new("hidden").small().color(FAINT)).on_hover_text("Learners are not given this check");
        }
        let button = Button::new("Show me").small();
        if let Some(scene) = &mark.scene
            && ui.add_enabled(is_fresh, button).on_hover_text("Play this check's scene").clicked()
        {
            let caption = format!("the check “{}”", mark.name);
            session.send(Change::WatchACheck { caption, scene: Box::new(scene.clone()), has_own_machines: true });
        }
    });
    line.response
}

/// Shows why a check failed: the first line of the reason, and at most `lines` more.
pub(super) fn reason(ui: &mut Ui, why: &str, lines: usize) {
    let (first, rest) = why.split_once('\n').unwrap_or((why, ""));
    prose(ui, &first.replace("->", "→"), 13.0, BAD);
    if !rest.is_empty() {
        report(ui, &Vec::from_iter(rest.lines().take(lines)).join("\n"), FAINT);
    }
}

/// What the checks have left out, and why they would earn nothing though they pass.
pub(super) fn caveats(ui: &mut Ui, Verdict { marks, left_out, forfeit, .. }: &Verdict) {
    if !left_out.is_empty() {
        let keys = Vec::from_iter(left_out.iter().take(8).map(|key| format!("`{key}`"))).join(", ");
        note(ui, format!("The checks use only the brain, so they leave out {keys}."));
    }
    if matches!(forfeit, Some((Flag::Unchanged, _))) && marks.passed() == marks.marks.len() {
        note(ui, "This is still the starter, which earns no points. Make it your own.");
    }
}

#[test]
fn the_example_passes() {
    let scenario = crate::Scenario::from_toml(EXAMPLE, &crate::Catalogue::builtin()).unwrap();
    assert_eq!(crate::job::finish(crate::testing::Marks::of(&scenario, &crate::files::Disk)).passed(), 1);
}
