//! What floats over the world: hints, warnings, errors, the end of a game, and the help.

use egui::{Align2, Area, Color32, Frame, Id, Margin, Pos2, Rect, RichText, ScrollArea, Stroke, Ui, vec2};

use super::widgets::prose;
use crate::space::Colony;
use crate::species::Species;
use crate::workbench::command::{Alter, Notice, Play, Show, Tool};
use crate::workbench::host::HostKind;
use crate::workbench::keys;
use crate::workbench::numbers::clock_face;
use crate::workbench::session::Session;
use crate::workbench::theme::{self, ACCENT, BAD, FAINT, GOOD, LINE, PANEL, TEXT};
use crate::workbench::tools::Hand;
use crate::world::{FindingKind, Outcome, World};

/// With less room than this over the world, in points, the cards float over the panels too.
const LEAST_ROOM: egui::Vec2 = vec2(300.0, 150.0);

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

pub(in crate::workbench) fn float_over(ui: &Ui, view: Rect, session: &Session, hand: &Hand, shows_help: bool) {
    let screen = ui.ctx().content_rect();
    let is_cramped = view.width() < LEAST_ROOM.x || view.height() < LEAST_ROOM.y;
    let room = if is_cramped { view.with_min_x((view.right() - 420.0).max(screen.left())) } else { view };
    let width = (room.width() - 50.0).max(1.0);
    float(ui, "warnings", (Align2::CENTER_TOP, room.center_top() + vec2(0.0, 10.0)), width, true, |ui| {
        problem(ui, session);
        warnings(ui, session, if is_cramped { 0 } else { 2 });
        game(ui, session);
    });
    let message = session.notices.message().map(|(message, _)| message.to_owned());
    let hints = Vec::from_iter(message.into_iter().chain(hints(session, hand).into_iter().filter(|_| !is_cramped)));
    if !hints.is_empty() {
        float(ui, "hint", (Align2::CENTER_BOTTOM, room.center_bottom() - vec2(0.0, 10.0)), width, false, |ui| {
            card(LINE).show(ui, |ui| {
                for (number, hint) in hints.iter().enumerate() {
                    prose(ui, hint, 13.5, if number == 0 { TEXT } else { FAINT });
                }
            });
        });
    }
    if shows_help {
        float(ui, "help", (Align2::CENTER_CENTER, screen.center()), screen.width(), true, |ui| {
            // A small window, or large text, may leave too little room.
            let room = screen.size() - vec2(50.0, 50.0);
            let list = ScrollArea::both().max_width(room.x).max_height(room.y).min_scrolled_height(room.y);
            card(ACCENT).inner_margin(18).show(ui, |ui| list.show(ui, |ui| help(ui, session)));
        });
    }
}

/// A tape has only an error and a message.
pub(in crate::workbench) fn float_over_a_tape(ui: &Ui, room: Rect, session: &Session) {
    let width = (room.width() - 50.0).max(1.0);
    float(ui, "warnings", (Align2::CENTER_TOP, room.center_top() + vec2(0.0, 10.0)), width, true, |ui| {
        problem(ui, session)
    });
    if let Some((message, _)) = session.notices.message() {
        float(ui, "hint", (Align2::CENTER_BOTTOM, room.center_bottom() - vec2(0.0, 14.0)), width, false, |ui| {
            card(LINE).show(ui, |ui| prose(ui, message, 13.5, TEXT));
        });
    }
}

/// How things stand, if that needs saying, and then what the keys or the mouse do.
fn hints(session: &Session, hand: &Hand) -> Vec<String> {
    let (world, clock) = (session.world(), &session.playback.clock);
    let state = if let Some(reached) = clock.lagging() {
        Some(format!("The simulation can't keep up: it reaches {reached:.2}× of the {}× asked for.", clock.speed()))
    } else {
        let past = "This is the past. Play on and the same future comes; change anything and it branches.";
        session.run.is_in_the_past().then(|| past.to_owned())
    };
    let player = world.players().next().and_then(|seen| world.get(seen.id)).filter(|_| hand.tool == Tool::Play);
    let tool = match (player, hand.tool_in_use(session)) {
        (Some(player), _) => {
            let is_held = clock.paused && !session.playback.awaits_the_player;
            let space = if is_held { "Space plays on, and until then a click inspects." } else { "Space pauses." };
            Some(format!("{} {space}", controls(world.catalogue().species(player.species))))
        }
        (None, Tool::Inspect) if world.entities_in_any_order().len() == 0 => {
            Some("Nobody lives here. Choose Drop to add a creature.".to_owned())
        }
        (None, Tool::Inspect) if session.playback.selection.is_some() => None,
        (None, Tool::Place) => Some(hand.placing.name_and_hint().1.to_owned()),
        (None, tool) => Some(tool.name_and_hint().1.to_owned()),
    };
    let is_worth_saying = player.is_some() || (state.is_none() && session.notices.message().is_none());
    state.into_iter().chain(tool.filter(|_| is_worth_saying)).collect()
}

/// The controls that a played species answers to. What one in Rust does with the mouse can't be seen from here.
fn controls(species: &Species) -> String {
    let may_use = |control: &str| species.written.words.is_empty() || species.written.words.contains(control);
    let others = [
        (may_use("aim"), " The mouse aims."),
        (may_use("fire"), " A click shoots."),
        (species.hears.contains(&"call"), " E makes a noise."),
    ];
    others.into_iter().filter(|&(has_it, _)| has_it).fold("W, A, S and D walk.".to_owned(), |all, (_, more)| all + more)
}

fn problem(ui: &mut Ui, session: &Session) {
    if let Some(problem) = session.notices.problem() {
        card(BAD).show(ui, |ui| {
            ui.label(RichText::new(problem).monospace().color(BAD));
            if ui.button("Dismiss").clicked() {
                session.send(Notice::Dismiss);
            }
        });
    }
}

/// Says what is being watched, and shows up to `most` each of the findings and the notices.
fn warnings(ui: &mut Ui, session: &Session, most: usize) {
    if let Some(visit) = &session.run.visit {
        card(LINE).show(ui, |ui| {
            ui.label(format!("You are watching {}.", visit.caption));
            if ui.button("Back to your own level").clicked() {
                session.send(Alter::BackToTheLevel);
            }
        });
    }
    let selected = session.playback.selection.map(|it| it.id);
    for (finding, id) in
        session.playback.findings_now(session.world()).into_iter().filter(|&(_, id)| Some(id) != selected).take(most)
    {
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
            session.send(Play::PauseOn(id));
        }
    }
    // What a starter lacks is what its lesson is about.
    for notice in session.world().notices().iter().take(if session.is_untried() { 0 } else { most }) {
        card(ACCENT).show(ui, |ui| prose(ui, notice, 13.5, TEXT));
    }
}

/// Shows the goal of a game that is waiting to start, or the result of one that is over.
fn game(ui: &mut Ui, session: &Session) {
    let world = session.world();
    match world.outcome() {
        Some(_) if world.plan().contest().is_some() => result_of_a_contest(ui, session),
        Some(_) if session.is_untried() => {}
        Some(outcome) => result_of_a_game(ui, session, outcome),
        None if session.playback.awaits_the_player => {
            card(ACCENT).show(ui, |ui| {
                let goal = world.plan().goal.as_ref().map(super::tallies::way_to_win).unwrap_or_default();
                ui.label(RichText::new(format!("To win, {goal}")).size(20.0).color(ACCENT));
                if !world.plan().about.is_empty() {
                    ui.label(&world.plan().about);
                }
                ui.label(RichText::new("Press W, A, S or D to start.").color(FAINT));
            });
        }
        None => {}
    }
}

/// How a game or a contest has ended, if it has.
pub(in crate::workbench) fn result_in_words(world: &World) -> Option<String> {
    let outcome = world.outcome()?;
    if world.plan().contest().is_some() {
        let scores = world.scores();
        let winner = usize::from(scores[1] > scores[0]);
        let name = &super::scoreboard::names(world)[winner];
        let win = format!("{name} wins, by {} to {}", scores[winner], scores[1 - winner]);
        return Some(if scores[0] == scores[1] { "A draw".to_owned() } else { win });
    }
    let is_late = world.plan().deadline().is_some_and(|end| world.tick() >= end);
    let words = match outcome {
        Outcome::Won => "You won",
        _ if !world.game().lost => "You died",
        _ if is_late => "Time is up",
        _ => "You lost",
    };
    Some(words.to_owned())
}

fn result_of_a_game(ui: &mut Ui, session: &Session, outcome: Outcome) {
    let world = session.world();
    let title = result_in_words(world).unwrap_or_default();
    let colour = if outcome == Outcome::Won { GOOD } else { BAD };
    card(colour).show(ui, |ui| {
        ui.label(RichText::new(title).size(26.0).color(colour));
        if let Some((tick, score)) = world.game().ending {
            let score = score.filter(|_| outcome == Outcome::Won).map(|score| format!("    Score {score:.0}"));
            ui.label(RichText::new(format!("Time {}{}", clock_face(tick), score.unwrap_or_default())).size(17.0));
        }
        ui.label(if outcome == Outcome::Won {
            "Press R to play again."
        } else if session.scenario().nearest_lesson().is_some() {
            "Change the machine, and it starts again."
        } else {
            "Press B to go back to just before, or R to start again."
        });
    });
}

fn result_of_a_contest(ui: &mut Ui, session: &Session) {
    let world = session.world();
    let scores = world.scores();
    let winner = Colony(u8::from(scores[1] > scores[0]));
    let title = result_in_words(world).unwrap_or_default();
    let colour = if scores[0] == scores[1] { TEXT } else { theme::colour(theme::of_colony(world, winner)) };
    card(colour).show(ui, |ui| {
        ui.label(RichText::new(title).size(26.0).color(colour));
        if ui.button("See why").clicked() {
            session.send(Show::Report);
        }
        ui.label("Press R to play it again.");
    });
}

fn help(ui: &mut Ui, session: &Session) {
    let host = session.host.kind();
    ui.horizontal(|ui| {
        ui.heading("Keys and touch");
        if ui.button("Close").on_hover_text("Esc").clicked() {
            session.send(Show::Help);
        }
    });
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
        HostKind::Page => {
            "Screenshots, saves and exports are downloads. Tab leaves the workbench, unless you are typing."
        }
    };
    ui.label(RichText::new(files).color(FAINT));
}
