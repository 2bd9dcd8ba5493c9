//! What floats over the world: hints, warnings, errors, the end of a game, and the help.

use egui::{Align2, Area, Color32, Frame, Id, Margin, Pos2, RichText, Stroke, Ui, vec2};

use crate::space::Tick;
use crate::window::keys::{BINDINGS, OTHERS};
use crate::window::theme::{ACCENT, BAD, FAINT, GOOD, LINE, PANEL};
use crate::window::tools::Tool;
use crate::window::workbench::Workbench;
use crate::world::{Flapping, Outcome, World};

const MESSAGE_SECONDS: f32 = 5.0;

/// The flapping that has been seen within the last second.
pub(in crate::window) fn flapping_now(world: &World) -> impl Iterator<Item = &Flapping> {
    world.flaps.found.iter().filter(|flap| world.tick().ticks_since(flap.last_tick) <= Tick::SECOND)
}

fn card(edge: Color32) -> Frame {
    Frame::new().fill(PANEL).stroke(Stroke::new(1.0, edge)).corner_radius(8).inner_margin(Margin::symmetric(12, 7))
}

/// An area that is as wide as its content, up to `width`.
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

pub(in crate::window) fn float_over(ui: &Ui, bench: &mut Workbench) {
    let view = bench.camera.view;
    let width = view.width() - 50.0;
    if width < 140.0 || view.height() < 150.0 {
        return;
    }
    float(ui, "warnings", (Align2::CENTER_TOP, view.center_top() + vec2(0.0, 10.0)), width, true, |ui| {
        warnings(ui, bench)
    });
    if let Some(hint) = hint(bench) {
        float(ui, "hint", (Align2::CENTER_BOTTOM, view.center_bottom() - vec2(0.0, 10.0)), width, false, |ui| {
            card(LINE).show(ui, |ui| ui.label(hint));
        });
    }
    if bench.panels.help {
        let screen = ui.ctx().content_rect();
        float(ui, "help", (Align2::CENTER_CENTER, screen.center()), screen.width(), true, |ui| {
            drop(card(ACCENT).inner_margin(18).show(ui, help))
        });
    }
}

fn hint(bench: &Workbench) -> Option<String> {
    let (session, world) = (&bench.session, bench.session.world());
    if let Some((message, _)) =
        session.message.as_ref().filter(|(_, given)| given.elapsed().as_secs_f32() < MESSAGE_SECONDS)
    {
        return Some(message.clone());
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
    let tool = bench.hand.tool_in_use(session);
    if tool == Tool::Inspect && world.entities.is_empty() {
        return Some("Nobody lives here. Choose Drop to add a creature.".to_owned());
    }
    (tool != Tool::Inspect || session.selection.is_none()).then(|| tool.name_and_hint().1.to_owned())
}

fn warnings(ui: &mut Ui, bench: &mut Workbench) {
    let session = &mut bench.session;
    if let Some(problem) = session.problem.clone() {
        card(BAD).show(ui, |ui| {
            ui.label(RichText::new(problem).monospace().color(BAD));
            if ui.button("Dismiss").clicked() {
                session.problem = None;
            }
        });
    }
    for flap in flapping_now(session.world()).take(3).cloned().collect::<Vec<_>>() {
        let ([one, other], [there, back]) = (&flap.states, &flap.reasons);
        let shown = card(ACCENT).show(ui, |ui| {
            ui.label(
                RichText::new(format!("⚠ {} {} is flapping. Click here to inspect it.", flap.species, flap.id))
                    .color(ACCENT),
            );
            ui.label(format!("{one} → {other}: {there}\n{other} → {one}: {back}"));
        });
        if shown.response.interact(egui::Sense::CLICK).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            session.select(flap.id);
            session.clock.paused = true;
        }
    }
    let world = session.world();
    world.notices.iter().take(2).for_each(|notice| drop(card(BAD).show(ui, |ui| ui.label(notice))));
    if let Some(outcome) = world.outcome() {
        let (title, colour) = if outcome == Outcome::Won { ("You won", GOOD) } else { ("You died", BAD) };
        card(colour).show(ui, |ui| {
            ui.label(RichText::new(title).size(26.0).color(colour));
            ui.label("Press R to play again, or [ to rewind a second.");
        });
    }
}

fn help(ui: &mut Ui) {
    ui.heading("Keys");
    ui.add_space(6.0);
    let lines: Vec<_> =
        BINDINGS.iter().map(|binding| (binding.label, binding.does)).chain(OTHERS.iter().copied()).collect();
    let (left, right) = lines.split_at(lines.len().div_ceil(2));
    egui::Grid::new("keys").spacing([16.0, 4.0]).show(ui, |ui| {
        for (number, first) in left.iter().enumerate() {
            for (key, does) in [first].into_iter().chain(right.get(number)) {
                ui.label(RichText::new(*key).monospace().color(ACCENT));
                ui.label(*does);
            }
            ui.end_row();
        }
    });
    ui.add_space(6.0);
    ui.label(
        RichText::new("Screenshots, GIFs, saves and exports go to the folder that antnest was started in.")
            .color(FAINT),
    );
}
