//! The top bar, with the scenario and the tools, and the bottom bar, with the clock and the timeline.

use egui::{Align, Button, ComboBox, Layout, RichText, Ui};

use super::menu;
use crate::species::Catalogue;
use crate::workbench::keys::{Request, View, with_command_key};
use crate::workbench::level_tools::Placing;
use crate::workbench::numbers::clock_face;
use crate::workbench::session::Session;
use crate::workbench::style::Style;
use crate::workbench::theme::{ACCENT, BAD, FAINT};
use crate::workbench::tools::{Hand, Tool};

/// The states of those buttons in the top bar that neither the session nor the style keeps.
#[derive(Clone, Copy)]
pub(in crate::workbench) struct Switches {
    pub recording: bool,
    pub help: bool,
    pub view: Option<View>,
}

pub(super) fn top(
    ui: &mut Ui,
    session: &mut Session,
    hand: &mut Hand,
    style: &mut Style,
    switches: Switches,
) -> Option<Request> {
    ui.horizontal_wrapped(|ui| {
        let catalogue = session.world().catalogue().clone();
        let name = RichText::new(session.scenario().plan.name.chars().take(24).collect::<String>()).color(ACCENT);
        ComboBox::from_id_salt("scenario").width(130.0).height(420.0).selected_text(name).show_ui(ui, |ui| {
            if let Some(name) =
                catalogue.scenario_names().filter(|&name| ui.selectable_label(false, name).clicked()).last()
            {
                session.open(name.as_ref());
            }
        });
        let unsaved = if session.has_unsaved_work() && !session.is_in_a_page() {
            RichText::new("File •").color(ACCENT)
        } else {
            "File".into()
        };
        let mut request = ui.menu_button(unsaved, |ui| menu::file(ui, session)).inner.flatten();
        let arrows = [("⮪", "Undo", "Z", Request::Undo), ("⮫", "Redo", "Y", Request::Redo)];
        for ((sign, verb, key, asks), step) in arrows.into_iter().zip(session.undo_and_redo_names()) {
            let hint = format!("{verb} {} ({})", step.unwrap_or_default(), with_command_key(ui, key));
            let button = ui.add_enabled(step.is_some(), Button::new(sign)).on_hover_text(hint);
            request = request.or(button.clicked().then_some(asks));
        }
        ui.separator();

        let can_play = session.world().players().next().is_some();
        for tool in Tool::ALL.into_iter().filter(|&tool| tool != Tool::Play || can_play) {
            let (name, hint) = tool.name_and_hint();
            ui.selectable_value(&mut hand.tool, tool, name).on_hover_text(format!("{hint} ({})", tool.key().name()));
        }
        tool_options(ui, hand, &catalogue);
        ui.separator();

        ui.toggle_value(&mut style.by_state, "Show states").on_hover_text("Tint and label creatures by state (T)");
        let mut button = |response: egui::Response, hint: &str, asks: Request| {
            request = request.or(response.on_hover_text(hint).clicked().then_some(asks));
        };
        for (view, name, hint) in [
            (View::Machine, "Machine", "See and edit a state machine (M)"),
            (View::Text, "Text", "Edit the level as text (X)"),
            (View::Tests, "Tests", "Run the level's tests (U)"),
            (View::Check, "Check", "Look for bugs on many seeds (L)"),
        ] {
            button(ui.selectable_label(switches.view == Some(view), name), hint, Request::View(view));
        }
        button(ui.button("Fit"), "Show the whole world (F)", Request::Fit);
        ui.menu_button("Lessons", |ui| menu::lessons(ui, session));
        button(ui.selectable_label(switches.help, "Help"), "The keys (H)", Request::Help);
        if session.scenario().plan.contest().is_some() {
            let hint = "Choose a rival, climb the ladder, or play a match";
            button(ui.selectable_label(switches.view == Some(View::Arena), "Arena"), hint, Request::View(View::Arena));
        }
        if session.scenario().nearest_lesson().is_some() {
            let hint = "For a teacher: mark many files by this lesson";
            button(ui.selectable_label(switches.view == Some(View::Class), "Class"), hint, Request::View(View::Class));
        }
        if switches.recording {
            button(ui.button(RichText::new("⏺ Recording").color(BAD)), "Stop the GIF (G)", Request::Record);
        }
        request
    })
    .inner
}

/// Shows the list of species, scents or fixtures that the chosen tool works with.
fn tool_options(ui: &mut Ui, hand: &mut Hand, catalogue: &Catalogue) {
    if hand.tool == Tool::Drop && hand.species.index() < catalogue.species.len() {
        ComboBox::from_id_salt("species").height(420.0).selected_text(catalogue.species(hand.species).name).show_ui(
            ui,
            |ui| {
                for (index, species) in catalogue.all_species() {
                    ui.selectable_value(&mut hand.species, index, species.name);
                }
            },
        );
    } else if let scents @ [_, ..] = &catalogue.scents()[..]
        && hand.tool == Tool::Scent
    {
        // The chosen scent may have been removed from its file.
        hand.scent = hand.scent.min(scents.len() - 1);
        ComboBox::from_id_salt("scent").show_index(ui, &mut hand.scent, scents.len(), |number| scents[number].name);
    } else if hand.tool == Tool::Place {
        ComboBox::from_id_salt("fixture").width(70.0).selected_text(hand.placing.name_and_hint().0).show_ui(ui, |ui| {
            for placing in Placing::ALL {
                ui.selectable_value(&mut hand.placing, placing, placing.name_and_hint().0);
            }
        });
    }
}

pub(super) fn bottom(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        let button = |ui: &mut Ui, text: &str, hint: &str| {
            ui.add_sized([30.0, 22.0], Button::new(text)).on_hover_text(hint).clicked()
        };
        if button(ui, "⟲", "Restart (R)") {
            session.restart_on_the_same_seed();
        }
        if button(ui, "⏮", "One tick back (,)") {
            session.skip(-1);
        }
        if button(ui, if session.clock.paused { "▶" } else { "⏸" }, "Pause or play (Space)") {
            session.clock.paused = !session.clock.paused;
        }
        if button(ui, "⏭", "One tick on (.)") {
            session.skip(1);
        }
        ui.separator();
        if button(ui, "−", "Slower (-)") {
            session.clock.change_speed(-1);
        }
        ui.add_sized([44.0, 22.0], egui::Label::new(format!("{}×", session.clock.speed())));
        if button(ui, "+", "Faster (+)") {
            session.clock.change_speed(1);
        }
        ui.separator();

        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let world = session.world();
            ui.label(RichText::new(format!("seed {}", world.seed())).color(FAINT))
                .on_hover_text("The number that fixes this run's luck. The same seed gives the same run.");
            ui.label(
                RichText::new(format!("{}  tick {:<6}", clock_face(world.tick()), world.tick().count())).monospace(),
            );
            super::timeline::show(ui, session);
        });
    });
}
