//! What floats over the world: hints, warnings, errors, the end of a game, and the help.

use egui::{Align2, Area, Color32, Frame, Id, Margin, Pos2, Rect, RichText, ScrollArea, Stroke, Ui, vec2};

use super::widgets::prose;
use crate::space::Colony;
use crate::time::Tick;
use crate::workbench::host::HostKind;
use crate::workbench::keys;
use crate::workbench::numbers::clock_face;
use crate::workbench::session::{Session, Visit};
use crate::workbench::theme::{self, ACCENT, BAD, FAINT, GOOD, LINE, PANEL, TEXT};
use crate::workbench::tools::{Hand, Tool};
use crate::world::{FindingKind, Outcome, World};

fn card(edge: Color32) -> Frame {
    Frame::new().fill(PANEL).stroke(Stroke::new(1.0, edge)).corner_radius(8).inner_margin(Margin::symmetric(12, 7))
}

/// Shows a floating area that is as wide as its content, up to `width`.
fn float(
    ui: &Ui,
    name: &str,
    (pivot, at): (Align2, Pos2),
    width: f32,
    takes_clicks: bool,
    content: impl FnOnce(&mut Ui),
) {
    Area::new(Id::new(name)).pivot(pivot).fixed_pos(at).interactable(takes_clicks).show(ui.ctx(), |ui| {
        ui.set_max_width(width);
        content(ui);
    });
}

pub(in crate::workbench) fn float_over(
    ui: &Ui,
    view: Rect,
    session: &mut Session,
    hint: Option<String>,
    shows_help: bool,
) {
    let width = view.width() - 50.0;
    if width < 140.0 || view.height() < 150.0 {
        return;
    }
    float(ui, "warnings", (Align2::CENTER_TOP, view.center_top() + vec2(0.0, 10.0)), width, true, |ui| {
        warnings(ui, session)
    });
    if let Some(hint) = hint {
        float(ui, "hint", (Align2::CENTER_BOTTOM, view.center_bottom() - vec2(0.0, 10.0)), width, false, |ui| {
            card(LINE).show(ui, |ui| ui.label(hint));
        });
    }
    if shows_help {
        let screen = ui.ctx().content_rect();
        float(ui, "help", (Align2::CENTER_CENTER, screen.center()), screen.width(), true, |ui| {
            // A small window, or large text, may leave too little room.
            let room = screen.size() - vec2(50.0, 50.0);
            let list = ScrollArea::both().max_width(room.x).max_height(room.y).min_scrolled_height(room.y);
            card(ACCENT).inner_margin(18).show(ui, |ui| list.show(ui, |ui| help(ui, session.host.kind())));
        });
    }
}

pub(in crate::workbench) fn hint(session: &Session, hand: &Hand) -> Option<String> {
    let world = session.world();
    if let Some(message) = session.message() {
        return Some(message.to_owned());
    }
    if let Some(reached) = session.clock.lagging() {
        return Some(format!(
            "The simulation can't keep up: it reaches {reached:.2}× of the {}× asked for.",
            session.clock.speed()
        ));
    }
    if world.tick() < session.history.span().1 {
        return Some(
            "This is the past. Play on and the same future comes; change anything and it branches.".to_owned(),
        );
    }
    let tool = hand.tool_in_use(session);
    if tool == Tool::Inspect && world.entities_in_any_order().len() == 0 {
        return Some("Nobody lives here. Choose Drop to add a creature.".to_owned());
    }
    if tool == Tool::Place {
        return Some(hand.placing.name_and_hint().1.to_owned());
    }
    (tool != Tool::Inspect || session.selection.is_none()).then(|| tool.name_and_hint().1.to_owned())
}

fn warnings(ui: &mut Ui, session: &mut Session) {
    if let Some(problem) = session.problem.clone() {
        card(BAD).show(ui, |ui| {
            ui.label(RichText::new(problem).monospace().color(BAD));
            if ui.button("Dismiss").clicked() {
                session.problem = None;
            }
        });
    }
    if let Some(Visit { caption, .. }) = session.visit().cloned() {
        card(LINE).show(ui, |ui| {
            ui.label(format!("You are watching {caption}."));
            if ui.button("Back to your own level").clicked() {
                session.restart_on_the_same_seed();
            }
        });
    }
    let selected = session.selection.map(|it| it.id);
    for (finding, id) in session.findings_now().into_iter().filter(|&(_, id)| Some(id) != selected).take(2) {
        let what = match finding.kind {
            FindingKind::Loop => "in a loop".to_owned(),
            FindingKind::Stuck => format!("stuck in {}", finding.states.concat()),
            FindingKind::Futile => "acting in vain".to_owned(),
            kind => kind.to_string(),
        };
        let shown = card(ACCENT).show(ui, |ui| {
            ui.label(
                RichText::new(format!("⚠ {} is {what}. Click here to inspect it.", session.world().name_of(id)))
                    .color(ACCENT),
            );
            let details = finding.text.lines().skip(usize::from(finding.kind != FindingKind::Futile));
            for line in details.take(4) {
                prose(ui, line.trim(), 13.5, TEXT);
            }
        });
        if shown.response.interact(egui::Sense::CLICK).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            session.select(id);
            session.clock.paused = true;
        }
    }
    let world = session.world();
    for notice in world.notices().iter().take(2) {
        card(ACCENT).show(ui, |ui| prose(ui, notice, 13.5, TEXT));
    }
    match world.outcome() {
        Some(_) if world.plan().contest().is_some() => result_of_a_contest(ui, world),
        Some(outcome) => result_of_a_game(ui, session, outcome),
        None => {}
    }
}

fn result_of_a_game(ui: &mut Ui, session: &Session, outcome: Outcome) {
    let world = session.world();
    let time_limit = world.plan().goal.as_ref().and_then(|goal| goal.within);
    let is_late = time_limit.is_some_and(|seconds| world.tick() >= Tick::nearest(seconds.into()));
    let (title, colour) = match outcome {
        Outcome::Won => ("You won", GOOD),
        _ if !world.game().lost => ("You died", BAD),
        _ if is_late => ("Time is up", BAD),
        _ => ("You lost", BAD),
    };
    card(colour).show(ui, |ui| {
        ui.label(RichText::new(title).size(26.0).color(colour));
        if let Some((tick, score)) = world.game().ending {
            let score = score.filter(|_| outcome == Outcome::Won).map(|score| format!("    Score {score:.0}"));
            ui.label(RichText::new(format!("Time {}{}", clock_face(tick), score.unwrap_or_default())).size(17.0));
        }
        ui.label(if outcome == Outcome::Won {
            "Press R to play again."
        } else if session.scenario().lesson.is_some() {
            "Change the machine, and it starts again."
        } else {
            "Press B to go back to just before, or R to start again."
        });
    });
}

fn result_of_a_contest(ui: &mut Ui, world: &World) {
    let scores = world.scores();
    let winner = usize::from(scores[1] > scores[0]);
    let (title, colour) = if scores[0] == scores[1] {
        ("A draw".to_owned(), TEXT)
    } else {
        let name = &super::scoreboard::names(world)[winner];
        let title = format!("{name} wins, by {} to {}", scores[winner], scores[1 - winner]);
        (title, theme::colour(theme::of_colony(world, Colony(winner as u8))))
    };
    card(colour).show(ui, |ui| {
        ui.label(RichText::new(title).size(26.0).color(colour));
        ui.label("Drag along the timeline to see why, or press R to play again.");
    });
}

fn help(ui: &mut Ui, host: HostKind) {
    ui.heading("Keys");
    ui.add_space(6.0);
    let lines = keys::help(ui, host);
    let (left, right) = lines.split_at(lines.len().div_ceil(2));
    egui::Grid::new("keys").spacing([16.0, 4.0]).show(ui, |ui| {
        for (number, first) in left.iter().enumerate() {
            for (key, does) in [first].into_iter().chain(right.get(number)) {
                ui.label(RichText::new(key).monospace().color(ACCENT));
                ui.label(*does);
            }
            ui.end_row();
        }
    });
    ui.add_space(6.0);
    let files = match host {
        HostKind::Desktop => "Screenshots, GIFs, saves and exports go to the folder that antnest was started in.",
        HostKind::Page => "Each edit is kept in this browser at once. Screenshots, saves and exports are downloads.",
    };
    ui.label(RichText::new(files).color(FAINT));
}
